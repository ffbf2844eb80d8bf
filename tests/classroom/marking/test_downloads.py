"""Whose each file is, in the platforms' downloads and the site's, with and without a class list."""

import json
import random
import unicodedata

import pytest
from class_work import write, zipped

from puzzlekit.classroom.marking.class_lists import read_roster
from puzzlekit.classroom.marking.downloads import LAYOUTS, read_download
from puzzlekit.classroom.marking.owners import Listed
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
    assert len(download.hand_ins) == pupils and f"of {pupils} pupil" in download.notices[0]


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
    assert "read.pdf" in download.notices[1] and "“Untitled(1)”. To settle" in download.notices[2]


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
    files = ["Zoe.zip", from_a_mac, "Łucja.zip", "J. Doe/a.ipynb", "ada.zip"]
    (tmp_path / "Empty").mkdir()
    expected = ["ada", "Empty", "J. Doe", "Łucja", "Żaneta", "Zoe"]
    assert names_in(read(tmp_path, files)) == expected


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("cp852", ["Łucja Żółć"]),
        ("cp852", ["Michał"]),
        ("cp852", ["Jiří Dvořák"]),
        ("cp850", ["José Muñoz", "María Peña"]),
        ("cp850", ["Zoë Müller"]),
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


def owners(folder, files, roster=(), **options):
    """What each row's files hold, by its label. A label that ends in ? is not clear."""
    if not isinstance(files, dict):
        files = {name: str(n).encode() for n, name in enumerate(files)}
    if isinstance(roster, str):
        roster = read_roster(write(folder, {"list.csv": roster.encode()}) / "list.csv")
    download = read_download(write(folder / "in", files), roster=roster, **options)
    rows = {
        each.label + "?" * ("not clear" in "".join(each.problems)): "".join(
            sorted(
                "z" if e.suffix == ".zip" and e.size > 9 else e.read().decode()
                for e in each.entries
            )
        )
        for each in download.hand_ins
    }
    for label in rows:
        assert not label.endswith("?") or f"“{label[:-1]}”" in download.notices[-1]
    return rows


def moodle(*prefixes, folder=""):
    return [f"{folder}{prefix}_assignsubmission_file/a.py" for prefix in prefixes]


def from_site(pupil, id, folder=""):
    record = json.dumps({"format": 1, "pupil": pupil, "id": id, "saved": "2026-05-04T09:00:00Z"})
    return zipped({f"{folder}puzzlekit-work.json": record, f"{folder}exercises/a.py": ""})


GROUPS = """Kennung,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar
Teilnehmer/in12,Zed Zulu,Abgegeben,R&D,,"10,00",Ja
Teilnehmer/in13,Ada King,Abgegeben,Zed,,"10,00",Ja
Teilnehmer/in14,Bo Li,Abgegeben,Zed,,"10,00",Ja
Teilnehmer/in15,Cy Ng,Abgegeben,Standard-Gruppe,,"10,00",Ja
"""
WORKSHEET = """Identifier,Full name,Status,Grade,Maximum Grade
Participant 11,Ada King,Submitted,,10
Participant 12,Bo Li,Submitted,,10
"""
TWO = "Name\nAda King\nBo Li"
CASES = {
    "absent and unmatched": (
        moodle("zaklucja_5", "Cy_6"),
        "Łucja Żak\nAda King",
        {"Ada King": "", "Łucja Żak (5)": "0", "Cy (6)?": "1"},
    ),
    "namesakes with their numbers": (
        moodle("Ada King_12", "Ada King_11"),
        "Name,ID\nAda King,11\nAda King,12",
        {"Ada King (12)": "0", "Ada King (11)": "1"},
    ),
    "namesakes with row numbers": (
        moodle("Ada King_2"),
        "ID,Name\n1,Ada King\n2,Ada King",
        {"Ada King": "", "Ada King (2)?": "0"},
    ),
    "two numbers for one name": (
        moodle("Ada King_7", "Ada King_8"),
        TWO,
        {"Ada King": "", "Bo Li": "", "Ada King (7)?": "0", "Ada King (8)?": "1"},
    ),
    "the school's own numbers": (
        moodle("Ada King_22", "Cy Ng_21"),
        "Name,ID\nAda King,21\nBo Li,22",
        {"Ada King (22)": "0", "Bo Li": "", "Cy Ng (21)?": "1"},
    ),
    "numbers alone": (
        moodle("Cy Ng_21", "Di Oh_22"),
        "Name,ID\nAda King,21\nBo Li,22",
        {"Ada King": "", "Bo Li": "", "Cy Ng (21)?": "0", "Di Oh (22)?": "1"},
    ),
    "a file named by a number": (
        ["22.py"],
        "Name,ID\nAda King,21\nBo Li,22",
        {"Ada King": "", "Bo Li": "", "22?": "0"},
    ),
    "a number with a name that contradicts it": (
        moodle("Ada Li_11", "Bo Jan Li_12"),
        WORKSHEET,
        {"Ada King": "", "Bo Li (12)": "1", "Ada Li (11)?": "0"},
    ),
    "last week's worksheet": (
        moodle("Ada King_12", "Bo Li_13"),
        WORKSHEET,
        {"Ada King (12)": "0", "Bo Li (13)": "1"},
    ),
    "blind marking": (
        moodle("Uczestnik_12", "Uczestnik_11"),
        WORKSHEET,
        {"Ada King (11)": "1", "Bo Li (12)": "0"},
    ),
    "groups": (
        moodle("Zed_12", "RD_13", "Standard-Gruppe"),
        GROUPS,
        {"Zed Zulu (12)": "1", "Ada King (13)": "0", "Bo Li (14)": "0", "Cy Ng (15)": "2"},
    ),
    "groups in an older Moodle": (
        moodle("Zed-Ada King_13", "RD-Zed Zulu_12", "Zed-Bo Li_14"),
        GROUPS,
        {"Zed Zulu (12)": "1", "Ada King (13)": "0", "Bo Li (14)": "2", "Cy Ng": ""},
    ),
    "a user name": (
        ["w-submissions/w-ada-k/a.py"],
        "Name,Username\nAda King,Ada-K",
        {"Ada King (ada-k)": "0"},
    ),
    "settled by the teacher": (
        ["ada.py", "22.py", "Untitled.py", "Bo Li.py"],
        "Name,Handed in as\nAda King,ada; Untitled\nBo Li,22",
        {"Ada King": "02", "Bo Li": "13"},
    ),
    "a name at either end": (
        ["Magic Squares - Ada King.py", "Magic Squares - bo li.py", "Ada King - Fun Shapes.py"],
        TWO,
        {"Ada King": "02", "Bo Li": "1"},
    ),
    "names last, with no list": (
        ["sums - Ada King.py", "sums - Bo Li.py", "shapes - Cy Ng.py"],
        (),
        {"Ada King": "0", "Bo Li": "1", "Cy Ng": "2"},
    ),
    "either end may be the name": (
        ["Big Sums - Ada King.py", "Big Sums - Bo Li.py", "Fun Shapes - Cy Ng.py"],
        (),
        {"Big Sums - Ada King?": "0", "Big Sums - Bo Li?": "1", "Fun Shapes - Cy Ng?": "2"},
    ),
    "files under a name that two share": (
        ["Ada King - a.py", "Ada King - b.py", "Bo Li - a.py"],
        f"{TWO}\nAda King",
        {"Ada King": "", "Bo Li": "2", "Ada King - a.py?": "0", "Ada King - b.py?": "1"},
    ),
    "second downloads": (
        ["Ada.zip", "Ada (1).zip", "Ada(2)/a.py", "Bo Li (1).ipynb", "Bo Li.ipynb"],
        (),
        {"Ada": "012", "Bo Li": "34"},
    ),
    "second downloads of namesakes": (
        ["Ada King.zip", "Ada King (1).zip"],
        "Ada King\nAda King",
        {"Ada King": "", "Ada King.zip?": "0", "Ada King (1).zip?": "1"},
    ),
    "titles that a browser has numbered": (
        ["homework.zip", "homework (1).zip", "sums.py", "sums (1).py"],
        (),
        {"sums": "2", "sums (1)": "3", "homework?": "0", "homework (1)?": "1"},
    ),
    "a folder for each week": (
        ["Week 1/Ada.zip", "Week 1/Bo.zip", "Week 2/Ada.zip", "Week 2/Bo (1).zip"],
        (),
        {"Ada": "02", "Bo": "13"},
    ),
    "folders of any name, with a list": (
        ["maj/Ada King.py", "maj/Bo Li.py", "czerwiec/king ada.py", "czerwiec/Bo Li/a.py"],
        TWO,
        {"Ada King": "02", "Bo Li": "13"},
    ),
    "two weeks from Moodle": (
        moodle("Ada King_1", "Bo Li_2", folder="a/")
        + moodle("Ada King_12", "Bo Li_11", folder="b/"),
        (),
        {"Ada King": "02", "Bo Li": "13"},
    ),
    "two weeks from Canvas": (
        {
            "a.zip": zipped({"kingada_1_100_a.py": "0", "libo_2_101_a.py": "1"}),
            "b.zip": zipped({"kingada_1_200_a.py": "2", "libo_2_201_a.py": "3"}),
        },
        (),
        {"kingada (1)": "02", "libo (2)": "13"},
    ),
    "two weeks, of which one has a single hand-in": (
        {
            "all/a.zip": zipped(dict(zip(moodle("Ada King_1", "Bo Li_2"), "01", strict=True))),
            "all/late/b.zip": zipped({moodle("Bo Li_7")[0]: "2"}),
            "notes.txt": b"",
        },
        (),
        {"Ada King (1)": "0", "Bo Li": "12"},
    ),
    "drafts in Teams, in Polish": (
        [f"Przesłane/{name}/Tydzień 2/Wersja 1/a.py" for name in ("Ada King", "Bo Li")]
        + [f"Robocze/{name}/Tydzień 2/a.py" for name in ("Ada King", "Bo Li")],
        TWO,
        {"Ada King": "0", "Bo Li": "1"},
    ),
    "a pupil's own folders for each week": (
        ["Ada/week 1/Big Sums.py", "Ada/week 1/Fun Shapes.py", "Bo/a.py"],
        (),
        {"Ada": "01", "Bo": "2"},
    ),
    "a zip with endless folders": (
        {"Ada.zip": zipped({"x/" * 3000 + "a.py": ""}), "Bo.py": b"1"},
        (),
        {"Ada": "z", "Bo": "1"},
    ),
    "two classes with one name in common": (
        moodle("A_1", "B_2", "C_3", folder="7a/") + moodle("A_4", "D_5", "E_6", folder="7b/"),
        (),
        {"A (1)": "0", "B (2)": "1", "C (3)": "2", "A (4)": "3", "D (5)": "4", "E (6)": "5"},
    ),
    "the site's downloads, whatever they are called": (
        {
            "Bo Li.zip": from_site("Ada King", "a"),
            "Week 2/Cy Ng - x.zip": from_site("Ada King", "a", folder="repacked/"),
            "download (3).zip": from_site("Bo Li", "b"),
            "Bo Li (1).zip": zipped({"exercises/a.py": "from an earlier site"}),
        },
        (),
        {"Ada King": "zz", "Bo Li": "zz"},
    ),
    "one pupil on two computers": (
        {"a.zip": from_site("Ada King", "a"), "b.zip": from_site("king, ada", "b")},
        TWO,
        {"Ada King": "zz", "Bo Li": ""},
    ),
    "a first name inside, and the whole name outside": (
        {"Ada King.zip": from_site("Ada", "a"), "Bo Li.zip": from_site("Cy", "b")},
        TWO,
        {"Ada King": "z", "Bo Li": "", "Cy?": "z"},
    ),
    "a classmate's download, handed in on a platform": (
        {
            "Ada King_11_assignsubmission_file/a.zip": from_site("ada", "a"),
            "Bo Li_12_assignsubmission_file/a.zip": from_site("ada", "a"),
        },
        WORKSHEET,
        {"Ada King (11)": "z", "Bo Li": "", "Bo Li (12)?": "z"},
    ),
    "a damaged record": (
        {"Ada.zip": zipped({"puzzlekit-work.json": '{"pupil": 3}', "a.py": ""})},
        (),
        {"Ada": "z"},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_work_goes_to_its_pupil_or_has_its_own_row(case, tmp_path):
    files, roster, expected = CASES[case]
    assert owners(tmp_path, files, roster) == expected


def test_what_the_teacher_is_told_to_copy_settles_it(tmp_path):
    files = {"a.zip": from_site("Sam", "1"), "b.zip": from_site("Sam", "2"), "Untitled.py": b"u"}
    labels = [label.removesuffix("?") for label in owners(tmp_path, files)]
    roster = [Listed(f"Pupil {n}", aliases=(label,)) for n, label in enumerate(labels)]
    assert owners(tmp_path, files, roster) == {"Pupil 0": "z", "Pupil 1": "z", "Pupil 2": "u"}


def test_a_download_from_the_site_may_be_unpacked_or_be_marked_alone(tmp_path):
    write(tmp_path, {"x.zip": from_site("Ada King", "a")})
    assert names_in(read_download(tmp_path / "x.zip")) == ["Ada King"]
    files = {
        "puzzlekit-work.json": b'{"pupil": "Ada", "id": "a"}',
        "exercises/a.py": b"",
        "Bo.py": b"",
    }
    assert names_in(read_download(write(tmp_path / "in", files))) == ["Ada", "Bo"]
    inside = {f"in/folder/{name}": content for name, content in files.items()}
    assert names_in(read_download(write(tmp_path / "b", inside) / "in")) == ["Ada"]


def test_no_numbering_of_the_list_gives_work_to_another_pupil(tmp_path):
    dice, names = random.Random(1), ["Ada King", "Ada Li", "Bo Li", "Bo King", "Cy Ng"]
    for trial in range(60):
        numbers = {name: n for n, name in enumerate(dice.sample(names, 4), start=1)}
        files = {moodle(f"{name}_{n}")[0]: name.encode() for name, n in numbers.items()}
        platform = dice.choice(["", "moodle"])
        roster = [
            Listed(name, (str(dice.randint(1, 4)),), platform) for name in dice.sample(names, 4)
        ]
        rows = owners(tmp_path / str(trial), files, roster)
        assert all(label.startswith(work) for label, work in rows.items())
        assert sorted(filter(None, rows.values())) == sorted(numbers)


def test_teams_marks_the_assignment_that_was_asked_for(tmp_path):
    files = [f"Submitted files/{each}/Version 1/a.py" for each in ("Ada/W 2", "Ada/W 3", "Bo/W 3")]
    assert owners(tmp_path, files, assignment="w 2") == {"Ada": "0", "Bo": ""}
    assert "W 2 and W 3. Choose with --assignment" in read_download(tmp_path / "in").notices[1]
    with pytest.raises(ValueError, match="W 2 and W 3"):
        owners(tmp_path, files, assignment="W 4")
