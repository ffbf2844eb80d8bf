"""What the pupils' version holds, and what a teacher is told about their notebook."""

import json
from pathlib import Path

import nbformat
import pytest
from learner_cells import run_cell
from own_work import IMPORTS, NEIGHBOURS, SET_NEIGHBOURS, WEEK, code_of, exercise, save

from puzzlekit.classroom.authoring.cells import read_cells
from puzzlekit.classroom.authoring.handout import read_handout
from puzzlekit.cli import main
from puzzlekit.course import handouts

NO_MARKS = NEIGHBOURS.replace("    # BEGIN SOLUTION\n", "").replace("    # END SOLUTION", "")


def everything_in(notebook):
    return notebook.decode() + json.dumps(handouts.unpack(handouts.found_in(code_of(notebook))[1]))


def test_the_pupils_version_holds_no_answer_and_no_hidden_case(tmp_path):
    sources = [
        *WEEK,
        "## Task\nDo it.\n# BEGIN SOLUTION\nsecret words\n# END SOLUTION\nGood luck.",
        "# set_exercise(neighbours, hidden=[(7177, 1)])",
        "# BEGIN SOLUTION\nsecret = 1\n# END SOLUTION",
        "secret = 2",
    ]
    page = json.loads(save(tmp_path / "week.ipynb", sources).read_bytes())
    page["metadata"]["widgets"] = {"state": "secret"}
    page["cells"][-1]["metadata"]["tags"] = ["solution"]
    page["cells"][0]["attachments"] = {"gone.png": {"image/png": "secret"}}
    page["cells"][2] |= {"outputs": [{"text": "secret"}], "metadata": {"note": "secret"}}
    (tmp_path / "week.ipynb").write_text(json.dumps(page), encoding="utf-8")
    notebook = read_handout(tmp_path / "week.ipynb").notebook()
    nbformat.validate(nbformat.reads(notebook.decode(), 4))
    held = everything_in(notebook)
    assert "Good luck" in held and "Four." in held
    assert "secret" not in held and " 7177" not in held and "set_exercise" not in held


@pytest.mark.parametrize(
    "retyped",
    [
        lambda cell: cell.replace("# BEGIN", "### BEGIN").replace("# END", "### END"),
        lambda cell: cell.replace("# BEGIN SOLUTION", "#begin solution:"),
        lambda cell: cell.replace("    # ", "# "),
        lambda cell: cell.replace("\n", "\r\n"),
        lambda cell: cell.replace("    ", "\t"),
    ],
)
def test_marks_may_be_typed_in_other_ways(tmp_path, retyped):
    [cell] = read_cells(save(tmp_path / "week.ipynb", [retyped(NEIGHBOURS)]))
    assert cell.for_pupils().expandtabs(4).endswith("= cell\n    ...  # your code here")


@pytest.mark.parametrize(
    ("cells", "number", "words"),
    [
        ([NEIGHBOURS.replace("# END SOLUTION", ""), SET_NEIGHBOURS], 3, "no `# END SOLUTION`"),
        ([NEIGHBOURS.replace("# BEGIN SOLUTION", ""), SET_NEIGHBOURS], 3, "no `# BEGIN"),
        ([NEIGHBOURS.replace("BEGIN SOL", "START SOL"), SET_NEIGHBOURS], 3, "looks like a mark"),
        ([f"{NEIGHBOURS}\n{SET_NEIGHBOURS}"], 3, "a cell of its own"),
        ([NO_MARKS, SET_NEIGHBOURS], 3, "would get the whole of `neighbours`"),
        ([NEIGHBOURS, SET_NEIGHBOURS, NO_MARKS], 5, "is in cell 3 too"),
        (
            [
                "mine = [(9, 9)]",
                NEIGHBOURS.replace("= cell", "= cell or mine"),
                "set_exercise(neighbours, [(0, 0)], hidden=mine[:5])",
            ],
            3,
            "Pupils need `mine`",
        ),
        (
            [NEIGHBOURS, "set_exercise(neighbours, [(0, 0)], judge=lambda r, c: r-neighbours(c))"],
            4,
            "cannot use `neighbours`",
        ),
        (
            [
                exercise("once(words)", "return [*{*words}]"),
                "set_exercise(once, [['red', 'blue', 'red']])",
            ],
            4,
            "order of a set",
        ),
        ([NEIGHBOURS, SET_NEIGHBOURS, "area = 6 * 7  # SOLUTION"], 5, "another tool's mark"),
        ([NEIGHBOURS, SET_NEIGHBOURS, "### BEGIN HIDDEN TESTS\nassert 1"], 5, "another tool's"),
        ([NEIGHBOURS, SET_NEIGHBOURS, "# HIDDEN\nassert 1"], 5, "another tool's"),
        ([NEIGHBOURS, SET_NEIGHBOURS, "## Why?\n**SOLUTION:**\nSo."], 5, "another tool's"),
        ([NEIGHBOURS, "set_exercise(neighbours, [(0, 0), 5])"], 4, "own `neighbours(5)` fails"),
        ([NEIGHBOURS, "1 / 0", SET_NEIGHBOURS], 4, "ZeroDivisionError"),
        (
            [
                NEIGHBOURS.replace("in secret_steps", "in STEPS"),
                f"STEPS = [(0, 1)]\n{SET_NEIGHBOURS}",
            ],
            3,
            "does not pass in the pupils' version",
        ),
    ],
)
def test_a_fault_names_its_cell_and_nothing_is_written(tmp_path, capsys, cells, number, words):
    save(tmp_path / "week.ipynb", ["# Squares", IMPORTS, *cells])
    assert main(["handout", "week.ipynb"]) == 2
    said = capsys.readouterr().err
    assert f"Cell {number} (" in said and words in said
    assert not Path("week-pupils.ipynb").exists()


@pytest.mark.parametrize(("old", "new"), [(b'"code"', b'"CODE"'), (b"]", b",]"), (b"cells", b"x")])
def test_a_damaged_notebook_is_refused(tmp_path, old, new):
    path = save(tmp_path / "week.ipynb", WEEK)
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(ValueError, match="damaged, or is not a notebook"):
        read_handout(path)


def test_what_may_be_a_slip_is_pointed_out(tmp_path):
    answer = "## Like so\n`return not neighbours(cell) & shape`\n\n![map](map.png)"
    remarks = read_handout(
        save(tmp_path / "w.ipynb", [*WEEK, answer, "len(neighbours((0, 0)))"])
    ).remarks
    assert [remark[:6] for remark in remarks] == ["Cell 7", "Cell 7", "Cell 8"]
    assert "whole answer to `is_lonely`" in remarks[0] and "map.png" in remarks[1]


def test_the_template_is_sound_and_nothing_is_overwritten(capsys):
    assert main(["new", "week 1"]) == 0
    mine = Path("week 1.ipynb").read_bytes()
    assert main(["new", "week 1.ipynb"]) == 2
    assert main(["handout", "week 1.ipynb", "-o", "week 1.ipynb"]) == 2
    assert main(["handout", "week 1.ipynb"]) == 0
    assert main(["handout", "week 1-pupils.ipynb"]) == 2
    said = capsys.readouterr()
    assert "look at these" not in said.out and "is a pupils' version" in said.err
    assert Path("week 1.ipynb").read_bytes() == mine


def test_data_that_only_hidden_cases_need_stays_and_an_older_file_is_kept(tmp_path):
    for name in ("open.txt", "secret.txt", "cases.txt", "unrelated.txt"):
        Path(name).write_text("open.txt" if name == "cases.txt" else name, encoding="utf-8")
    size = exercise("size(name)", "return len(open(name).read())")
    setter = "set_exercise(size, [open('cases.txt').read(), 'open.txt'], hidden=['secret.txt'])"
    handout = read_handout(save(tmp_path / "week.ipynb", [IMPORTS, size, setter]))
    assert (list(handout.files), list(handout.hidden_files)) == (["open.txt"], ["secret.txt"])
    assert "secret" not in everything_in(handout.notebook())
    Path("open.txt").write_text("last week's", encoding="utf-8")
    run_cell(code_of(handout.notebook())[0], {})
    assert sorted(path.read_text() for path in Path().glob("open*")) == ["last week's", "open.txt"]


def test_a_notebook_in_the_class_folder_is_moved_out_and_no_false_claim_is_made(capsys):
    assert main(["init", "7b", "--class", "--lessons", "1"]) == 0
    mine = save(Path("7b/exercises/week.ipynb"), [*WEEK, "## Try\n`neighbours((7177, -4))`"])
    save(mine.parent / ".ipynb_checkpoints/week-checkpoint.ipynb", WEEK)
    content = mine.read_bytes()
    assert main(["handout", str(mine)]) == 0
    assert Path("7b-teacher/week.ipynb").read_bytes() == content
    assert [path for path in Path("7b").rglob("*.ipynb") if b"secret" in path.read_bytes()] == []
    said = capsys.readouterr().out
    assert "can read the hidden case" in said and "no hidden case" not in said
    assert Path("7b/exercises/week-pupils.ipynb").exists() and "7b-teacher" in said.splitlines()[-1]
