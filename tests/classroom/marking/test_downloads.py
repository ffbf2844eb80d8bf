"""Whose each file is: the platforms' downloads, and class lists."""

import unicodedata

import pytest
from class_work import write, zipped

from puzzlekit.classroom.marking.class_lists import Listed, enrol, read_roster
from puzzlekit.classroom.marking.downloads import Download, HandIn, read_download
from puzzlekit.classroom.marking.platforms import LAYOUTS
from puzzlekit.cli.classes import LAYOUTS as OFFERED

#: For each download: its layout, and each file with its pupil's name, id and own name for it.
DOWNLOADS = {
    "moodle": {
        "Ada King_11_assignsubmission_file/a_1.ipynb": ("Ada King", "11", "a_1.ipynb"),
        "Ada King_11_assignsubmission_onlinetext/t.html": ("Ada King", "11", "t.html"),
        "Ada King_12_assignsubmission_file_/x/a.ipynb": ("Ada King", "12", "x/a.ipynb"),
    },
    "moodle flat": {
        "Łucja Żak_7_assignsubmission_file_my_work.ipynb": ("Łucja Żak", "7", "my_work.ipynb"),
        "Łucja Żak_7_assignsubmission_file_tools.py": ("Łucja Żak", "7", "tools.py"),
    },
    "canvas": {
        "kingada_11_901_02_1_a.ipynb": ("kingada", "11", "02_1_a.ipynb"),
        "kingada_11_902_a-1.ipynb": ("kingada", "11", "a-1.ipynb"),
        "kingada_LATE_12_903_a.zip": ("kingada", "12", "a.zip"),
        "żakłucja_13_text.html": ("żakłucja", "13", "text.html"),
    },
    "teams": {
        "Submitted files/Ada/W 1/Version 1/a.py": ("Ada", "", "W 1/Version 1/a.py"),
        "Submitted files/Ada/W 1/Version 2/a.py": ("Ada", "", "W 1/Version 2/a.py"),
        "Submitted files/Bo/W 1/a.py": ("Bo", "", "W 1/a.py"),
    },
    "teams in Polish": {
        "Przesłane pliki/Ada/Z/Wersja 1/a.py": ("Ada", "", "Z/Wersja 1/a.py"),
        "Przesłane pliki/Bo/Z/Wersja 2/a.py": ("Bo", "", "Z/Wersja 2/a.py"),
    },
    "teams in any language": {
        "Faili/Ada/Z/Toleo 1/a.py": ("Ada", "", "Z/Toleo 1/a.py"),
        "Faili/Bo/Z/Toleo 1/a.py": ("Bo", "", "Z/Toleo 1/a.py"),
    },
    "github": {
        "week-1-submissions/week-1-ada-k/a.ipynb": ("ada-k", "ada-k", "a.ipynb"),
        "week-1-submissions/week-1-bo/x/a.ipynb": ("bo", "bo", "x/a.ipynb"),
    },
    "google": {
        "Ada King - Week 1 - triangles": ("Ada King", "", "Week 1 - triangles"),
        "Ada King - b.ipynb": ("Ada King", "", "b.ipynb"),
        "J. Doe - a.ipynb": ("J. Doe", "", "a.ipynb"),
    },
}
PACKINGS = {
    "folder": lambda files: ("in", {f"in/{name}": b"" for name in files}),
    "two folders": lambda files: ("in", {f"in/a/b/{name}": b"" for name in files}),
    "zip": lambda files: ("in.zip", {"in.zip": zipped(dict.fromkeys(files, b""))}),
    "zip from a Mac": lambda files: (
        "in.zip",
        {
            "in.zip": zipped(
                {
                    unicodedata.normalize("NFD", f"{top}/{name}"): b""
                    for name in files
                    for top in ("a", "__MACOSX")
                }
            )
        },
    ),
    "zip in a folder": lambda files: ("in", {"in/a/b.zip": zipped(dict.fromkeys(files, b""))}),
}


def read(folder, names, **options):
    return read_download(write(folder, dict.fromkeys(names, b"")), **options)


def names_in(download):
    return [hand_in.name for hand_in in download.hand_ins]


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("platform", DOWNLOADS)
def test_each_file_goes_to_its_pupil(platform, packing, tmp_path):
    top, files = PACKINGS[packing](DOWNLOADS[platform])
    download = read_download(write(tmp_path, files) / top)
    found = [(h.name, h.id, entry.path) for h in download.hand_ins for entry in h.entries]
    assert sorted(found) == sorted(DOWNLOADS[platform].values())
    assert download.layout == platform.split()[0]
    pupils = len({owner[:2] for owner in found})
    assert len(download.hand_ins) == pupils and f"Found {pupils} pupil" in download.notices[0]


@pytest.mark.parametrize(
    "names",
    [
        ["class_7_1_ada.ipynb", "class_7_2_bo.ipynb"],
        ["Ada/hw_12_345_a.ipynb", "Bo/hw_12_346_a.ipynb"],
        ["Homework - Ada.ipynb", "Homework - Bo.ipynb", "Cy - a.ipynb"],
        ["Zadanie 1 - Ada.py", "Zadanie 1 - Bo.py", "Zadanie 2 - Cy.py", "Zadanie 2 - Di.py"],
        ["Ada/my/work/week 1/a.py", "Bo/my/work/week 1/a.py"],
        ["Ada/my/work/week 1/a.py", "Bo/a.py"],
        ["Ada/my/work/version 2/a.py", "Bo.ipynb"],
    ],
)
def test_a_folder_that_only_resembles_a_platforms_is_not_merged(names, tmp_path):
    download = read(tmp_path, names)
    assert download.layout == "plain" and len(download.hand_ins) == len(names)


def test_work_without_a_name_gets_its_own_row_and_a_word(tmp_path):
    names = ["Ada K - a.py", "Bo L - a.py", "Cy M - a.py", "Untitled", "Untitled(1)", "read.pdf"]
    download = read(tmp_path, names)
    assert names_in(download) == ["Ada K", "Bo L", "Cy M", "Untitled", "Untitled(1)"]
    assert all(hand_in.problems for hand_in in download.hand_ins[3:])
    assert "Untitled and Untitled(1)" in download.notices[1] and "read.pdf" in download.notices[2]


def test_a_folder_added_to_a_download_is_marked_but_teamss_drafts_are_not(tmp_path):
    assert names_in(read(tmp_path / "a", [*DOWNLOADS["moodle"], "Cy/a.py"]))[-1] == "Cy"
    download = read(tmp_path / "b", [*DOWNLOADS["teams"], "Working files/Cy/W 1/a.py"])
    assert names_in(download) == ["Ada", "Bo"] and "Working files" in download.notices[1]


def test_the_teacher_can_name_the_layout(tmp_path):
    assert set(OFFERED) == set(LAYOUTS)
    assert len(read(tmp_path, DOWNLOADS["google"], layout="plain").hand_ins) == 3
    with pytest.raises(ValueError, match="Moodle"):
        read_download(tmp_path, "moodle")


def test_names_are_whole_distinct_and_in_order(tmp_path):
    from_a_mac = unicodedata.normalize("NFD", "Żaneta.ipynb")
    files = ["Zoe.zip", from_a_mac, "Łucja.zip", "J. Doe/a.ipynb", "ada.zip", "ada.ipynb"]
    (tmp_path / "Empty").mkdir()
    expected = ["ada.ipynb", "ada.zip", "Empty", "J. Doe", "Łucja", "Żaneta", "Zoe"]
    assert names_in(read(tmp_path, files)) == expected


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("cp852", ["Łucja Żółć"]),
        ("cp852", ["Michał"]),
        ("cp852", ["Jiří Dvořák"]),
        ("cp850", ["José Muñoz", "Zoë Müller"]),
        ("cp850", ["Søren Ågård"]),
        ("cp437", ["Hélène François"]),
        ("cp866", ["Иван Петров"]),
        ("cp857", ["Ayşe Yıldız"]),
        ("cp1250", ["Łucja Żółć"]),
        ("utf-8", ["Łucja Żółć"]),
    ],
)
def test_a_zip_is_read_in_its_code_page(page, names, tmp_path):
    blanks = {
        letter * len(name.encode(page)): name for letter, name in zip("QW", names, strict=False)
    }
    data = zipped({f"{blank}.py": "" for blank in blanks})
    for blank, name in blanks.items():
        data = data.replace(blank.encode(), name.encode(page))
    assert names_in(read_download(write(tmp_path, {"in.zip": data}) / "in.zip")) == names


SHEET = """<worksheet xmlns="x"><row><c r="B1" t="s"><v>0</v></c></row><row><c r="A2"><v>1</v></c>
<c r="B2" t="s"><v>1</v></c></row><row><c r="B3" t="inlineStr"><is><t>Łucja Żak</t></is></c></row>
</worksheet>"""
STRINGS = '<sst xmlns="x"><si><t>Name</t></si><si><r><t>Ada </t></r><r><t>King</t></r></si></sst>'


@pytest.mark.parametrize(
    "content",
    [
        "Ada King\nŁucja Żak\n".encode(),
        "Name\r\n Ada  King \r\n\r\nŁucja\xa0Żak".encode("utf-16"),
        "Class 7B;;\nNr;Nazwisko;Imię\n1;King;Ada\n2;Żak;Łucja\n;;\n".encode("cp1250"),
        "sep=;\nEmail;Student name\na@x.org;Ada King\nl@x.org;Łucja Żak\n".encode("utf-8-sig"),
        "Name\tSurname\tClass\nAda\tKing\tBlue\nŁucja\tŻak\tBlue\n".encode(),
        "1,Ada,King\n2,Łucja,Żak\n".encode(),
        zipped({"xl/worksheets/sheet1.xml": SHEET, "xl/sharedStrings.xml": STRINGS}),
    ],
    ids=range(7),
)
def test_a_class_list_is_read_as_teachers_save_it(content, tmp_path):
    roster = read_roster(write(tmp_path, {"list": content}) / "list")
    assert [pupil.name for pupil in roster] == ["Ada King", "Łucja Żak"]


def enrolled(hand_ins, roster, layout="moodle"):
    """Each row's name and id, and whether there is a problem with it."""
    download = Download(layout, [HandIn(*hand_in) for hand_in in hand_ins], [])
    enrol(download, [Listed(name, tuple(ids)) for name, *ids in roster])
    return [(h.name, h.id, bool(h.problems)) for h in download.hand_ins]


def test_the_absent_get_a_row_and_unmatched_work_is_listed():
    rows = enrolled([("zaklucja", "5"), ("Cy", "6")], [("Łucja Żak",), ("King, Ada",)])
    assert rows == [("King, Ada", "", True), ("Łucja Żak", "5", False), ("Cy", "6", True)]


def test_namesakes_are_told_apart_by_their_ids_or_not_at_all():
    roster = [("Ada King", "11"), ("Ada King", "12")]
    assert enrolled([("Ada King", "12")], roster) == [
        ("Ada King", "", True),
        ("Ada King", "12", False),
    ]
    assert all(problem for *_, problem in enrolled([("Ada King", "12")], [("Ada King",)] * 2))


def test_a_schools_own_numbers_are_not_taken_for_the_platforms():
    rows = enrolled([("Ada King", "2"), ("Cy Ng", "1")], [("Ada King", "1"), ("Bo Li", "2")])
    assert rows == [("Ada King", "2", False), ("Bo Li", "", True), ("Cy Ng", "1", True)]


def test_a_user_name_is_found_in_the_class_list():
    assert enrolled([("ada-k", "ada-k")], [("Ada King", "Ada-K")]) == [("Ada King", "ada-k", False)]


def test_files_under_a_name_that_two_pupils_share_are_not_merged(tmp_path):
    download = read(tmp_path, DOWNLOADS["google"])
    enrol(download, [Listed("Ada King"), Listed("Ada King"), Listed("J. Doe")])
    assert [len(hand_in.entries) for hand_in in download.hand_ins] == [0, 0, 1, 1, 1]
