"""What a site publishes. Libraries are left out here, as is JupyterLite in all tests but one."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml
from own_work import WEEK, save

from puzzlekit import saving
from puzzlekit.classroom.desktop import folder
from puzzlekit.classroom.site import building, catalogue, packing, pyodide
from puzzlekit.classroom.web import server
from puzzlekit.cli import main
from puzzlekit.cli.parser import make_parser
from puzzlekit.course import lessons
from puzzlekit.text.notebooks import read_cells

ROOT = Path(__file__).parents[3]
REAL_LITE = building.build_lite


@pytest.fixture(autouse=True)
def quick_builds(monkeypatch, tmp_path):
    def stand_in(work, site):
        building.put(site, {"lab/index.html": b"</head>"})

    def stop(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(pyodide, "gather", lambda copy: ({}, [], {}))
    monkeypatch.setattr(packing, "library_files", lambda name: {})
    monkeypatch.setattr(building, "build_lite", stand_in)
    monkeypatch.setattr(server, "Server", stop)
    monkeypatch.chdir(tmp_path)


def site(*options):
    return main(["site", "7b", *options])


def unpacked(files):
    """Every file, with those inside archives too."""
    found = dict(files)
    for name, content in files.items():
        if content.startswith(b"PK\3\4"):
            with zipfile.ZipFile(io.BytesIO(content)) as packed:
                found |= unpacked({f"{name}/{n}": packed.read(n) for n in packed.namelist()})
    return found


def published():
    return unpacked(catalogue.files_in(Path("7b")))


def lessons_found():
    """The lessons of which the site holds a file, or any byte-for-byte trace of their own text."""
    files = published()
    numbered = (re.search(r"(?:^|/)l?(\d\d)[-_][a-z]", name) for name in files)
    found = {int(match[1]) for match in numbered if match} - {0}
    everything = b"\n".join(files.values())
    for name in lessons.names():
        hints = [each.hints[-1] for each in lessons.exercises(name)]
        title = read_cells((ROOT / "exercises" / f"{name}.ipynb").read_bytes())[0].source
        traces = [title.splitlines()[0], *(hint[:50] for hint in hints if len(hint) > 50)]
        if any(trace.encode() in everything for trace in traces):
            found.add(lessons.number(name))
    return found


def has_answers():
    return any(re.match("files/(solutions|guides)/", name) for name in published())


def test_a_site_holds_nothing_of_other_lessons_or_of_the_teachers_tools(monkeypatch):
    monkeypatch.setattr(building, "build_lite", REAL_LITE)
    assert site("--lessons", "1") == 0
    assert lessons_found() == {1} and not has_answers()
    assert not [name for name in published() if re.search(r"/(classroom|cli)/.*\.py", name)]
    assert b"class-copy" not in Path("7b/api/contents/all.json").read_bytes()
    page = Path("7b/lab/index.html").read_text(encoding="utf-8")
    assert "page/main.js" in page and "config-utils" not in page


def test_the_search_for_lessons_finds_those_that_are_there():
    site()
    assert lessons_found() == set(range(1, 15)) and not has_answers()


@pytest.mark.parametrize("chosen", ["0", "5", "12"])
def test_the_packed_course_works_without_the_other_lessons(chosen, tmp_path):
    site("--lessons", chosen)
    shutil.unpack_archive("7b/python/kit.zip", "kit")
    code = "from puzzlekit.course import lessons as l; print([n[:2] for n in l.kit().lessons])"
    env = os.environ | {"PYTHONPATH": str(tmp_path / "kit")}
    said = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert said.strip() == str([chosen.zfill(2)] if chosen != "0" else [])


@pytest.mark.parametrize("again", [[], ["--class"], ["--serve"], ["--room"], ["--lessons", "2"]])
def test_answers_stay_only_while_they_are_asked_for(again, capsys):
    assert site("--with-answers", "--lessons", "1") == 0
    assert has_answers() and lessons_found() == {1} and "SOLUTIONS" in capsys.readouterr().out
    site(*again)
    assert not has_answers() and "taken out" in capsys.readouterr().out
    assert site("--class", "--with-answers") == 2 and not has_answers()


@pytest.mark.parametrize("for_class", [True, False])
def test_a_site_of_the_first_release_is_built_again_before_it_is_served(for_class):
    """Its kit held every lesson's answers, and so did what a killed build left behind."""
    place, record = Path("7b"), ROOT / "tests/release/ecb6f9d-site" / building.RECORD
    folder.init(place / "files", for_class, ["1-2"], {"week.ipynb": b'{"cells": []}'})
    shutil.copy(record, place)
    answers = (ROOT / "solutions" / "05-backtracking.ipynb").read_bytes()
    for left in ["python", ".building-x/site"]:
        saving.write(place / left / "05-backtracking.ipynb", answers)
    saving.write(place / ".git" / "HEAD", b"mine")
    site("--serve")
    assert lessons_found() == {1, 2} and not has_answers()
    assert {"files/exercises/week.ipynb", ".git/HEAD"} <= set(published())


@pytest.mark.parametrize("writes", [0, 1, 4, 12, 30])
def test_a_build_that_is_killed_leaves_nothing_that_was_not_asked_for(writes, monkeypatch):
    site("--lessons", "1")
    for script in Path("7b").rglob("*.js"):
        script.write_bytes(b"of an earlier version")
    write, done = saving.write, []

    def write_or_die(path, content):
        if path.is_relative_to("7b") and len(done) >= writes:
            shutil.copytree("7b", "as it was")  # A killed process tidies nothing up.
            raise KeyboardInterrupt
        done.extend([path] * path.is_relative_to("7b"))
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(saving, "write", write_or_die)
        site("--lessons", "3")
    if Path("as it was").exists():
        shutil.rmtree("7b")
        Path("as it was").rename("7b")
    assert {1} <= lessons_found() <= {1, 3} and not has_answers()
    assert site("--lessons", "3") == 0 and lessons_found() == {1, 3}


def test_saved_output_is_one_text_so_that_no_commas_get_between_its_lines():
    site("--lessons", "1")
    cells = json.loads(published()["files/notebooks/01-ubongo.ipynb"])["cells"]
    printed = [out["text"] for cell in cells for out in cell.get("outputs", []) if "text" in out]
    assert any("{1, 2, 3, 4}\na & b" in text for text in printed)


def test_a_teachers_files_are_listed_and_stay_and_unchanged_files_keep_their_date():
    notes = save(Path("Notes é.ipynb"), ["# Sums", "1 + 1"])
    notes.write_bytes(notes.read_text(encoding="utf-8").encode("utf-16"))
    Path("data.csv").write_bytes(b"\xff1,2")
    site("--lessons", "1", "--files", str(notes), "data.csv")
    dates = {path: path.stat().st_mtime_ns for path in Path("7b").rglob("*.js")}
    site("--lessons", "3")
    files = published()
    assert files["files/exercises/data.csv"] == b"\xff1,2"
    assert json.loads(files["files/exercises/Notes é.ipynb"].decode())["cells"]
    assert [row["title"] for row in json.loads(files["catalogue.json"])["own"]] == [
        "Sums",
        "data.csv",
    ]
    assert dates == {path: path.stat().st_mtime_ns for path in dates}
    Path("7b/files/exercises/data.csv").unlink()
    site()
    assert b"data.csv" not in published()["catalogue.json"] and lessons_found() == {1, 3}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("week.ipynb", WEEK, "holds answers"),
        ("01-Ubongo.ipynb", ["1"], "The kit has a lesson called"),
        ("cut.ipynb", b'{"cells": [', "damaged"),
        ("100%.csv", b"", "Rename"),
        (".secret", b"", "Rename"),
        ("missing.csv", None, "missing.csv"),
    ],
)
def test_a_file_that_cannot_be_published_is_refused(name, content, cause, capsys):
    if content is not None:
        save(Path(name), content) if isinstance(content, list) else Path(name).write_bytes(content)
    assert site("--files", name) == 2
    assert cause in capsys.readouterr().err and not Path("7b").exists()


def test_the_website_workflow_passes_its_inputs_on(monkeypatch):
    workflow = yaml.safe_load((ROOT / ".github/workflows/pages.yml").read_bytes())
    [step] = [step for step in workflow["jobs"]["publish"]["steps"] if "run" in step]
    monkeypatch.setattr(subprocess, "call", lambda command: make_parser().parse_args(command[2:]))

    def run(*values):
        for name, value in zip(step["env"], values, strict=True):
            monkeypatch.setenv(name, value)
        with pytest.raises(SystemExit) as ended:
            exec(step["run"], {})
        args = ended.value.code
        return args.lessons, args.exercises, args.files, args.with_answers

    assert run("all", "", "", "false") == (["all"], [], [], False)
    own = [Path("week 1.ipynb"), Path("b.ipynb")]
    assert run("1-3, 9 11", "week 1.ipynb, b.ipynb", "$a.csv", "true") == (
        ["1-3", "9", "11"],
        own,
        [Path("$a.csv")],
        True,
    )
