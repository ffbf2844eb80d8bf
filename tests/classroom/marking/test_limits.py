"""Hand-ins that are huge, or that would lead out of their folder."""

from class_work import GOOD, RIGHT, notebook, write, zipped

from puzzlekit.classroom.marking import work
from puzzlekit.classroom.marking.downloads import read_download


def read(folder, files):
    [hand_in] = read_download(write(folder, files)).hand_ins
    return work.Work(hand_in.entries)


def test_size_costs_no_marks(tmp_path):
    huge = notebook(RIGHT, output="x" * 100_000_000)
    found = read(tmp_path, {"Ada.zip": zipped({"film.mp4": bytes(60_000_000), "a.ipynb": huge})})
    assert [each.cells for each in found.notebooks] == [[RIGHT]] and not found.problems
    assert "film.mp4" in found.notes[0] and sum(map(len, found.files.values())) < 1000


def test_code_and_endless_zips_have_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(work, "MOST_UNPACKED", 20_000_000)
    deep = zipped({"a.txt": ""})
    for _ in range(6):
        deep = zipped({"z.zip": deep})
    files = {
        "a.ipynb": GOOD,
        "long.py": "#" * 6_000_000,
        "deep.zip": deep,
        "big.zip": bytes(30_000_000),
    }
    found = read(tmp_path, {"Ada.zip": zipped(files)})
    assert [each.path for each in found.notebooks] == ["Ada.zip/a.ipynb"]
    for reason in ("too many zips", "unpacks to over 20 MB", "limit of 5 MB"):
        assert reason in " ".join(found.problems)


def test_a_zip_cannot_write_outside_the_scratch_folder(tmp_path):
    names = ["../../a.py", "..\\..\\b.py", "/c.py", "C:\\d.py", "x/../../../e.py"]
    found = read(tmp_path, {"Ada.zip": zipped(dict.fromkeys(names, ""))})
    paths = ["a.py", "b.py", "c.py", "C_/d.py", "x/e.py"]
    assert set(found.files) == {f"Ada.zip/{path}" for path in paths}
