"""The course's files are complete, linked, readable without a kernel, and give nothing away."""

import re
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from puzzlekit.course import lessons
from puzzlekit.course.cells import DISPLAY_TAG, EXERCISE_TAG, SOLUTION, SOLUTION_TAG

ROOT = Path(__file__).parents[2]
LINK = re.compile(r"\]\(([^)\s]+)|(?:href|src)=\"([^\"]+)")


def files(*patterns):
    return [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def every(*patterns):
    return pytest.mark.parametrize("path", files(*patterns), ids=short)


def short(path):
    return f"{path.parent.name}/{path.stem}"


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(path):
    return [cell for cell in read(path).cells if cell.cell_type == "code"]


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


def links(path):
    text = re.sub(r"```.*?```|`[^`\n]*`", "", prose(path), flags=re.S)
    return [unquote(markdown or html) for markdown, html in LINK.findall(text)]


def squeezed(code):
    return re.sub(r"#.*|\s", "", code)


def test_each_lesson_has_exercises_solutions_checks_and_a_guide():
    start, *course = [path.stem for path in files("notebooks/[0-9]*.ipynb")]
    assert start == "00-start"
    assert [lessons.number(name) for name in course] == list(range(1, max(len(course), 14) + 1))
    assert lessons.names() == course
    for pattern in ("exercises/*.ipynb", "solutions/*.ipynb", "guides/[0-9]*.md"):
        assert [path.stem for path in files(pattern) if path.stem != start] == course


def test_pytest_validates_every_notebook_strictly(pytestconfig):
    options = pytestconfig.getini("addopts")
    assert "--nbval" in options
    assert not [option for option in options if "lax" in option or "sanitize" in option]
    assert {"notebooks", "solutions"} <= set(pytestconfig.getini("testpaths"))


@every("notebooks/*.ipynb", "solutions/*.ipynb")
def test_no_cell_is_exempt_from_validation_or_saved_unrun(path):
    for number, cell in enumerate(code_cells(path), start=1):
        assert cell.execution_count == number, "run tools/refresh.py"
        assert not re.search("NBVAL_|PYTEST_VALIDATE", cell.source)
        for tag in cell.metadata.get("tags", []):
            assert tag in (SOLUTION_TAG, DISPLAY_TAG) or tag.startswith(EXERCISE_TAG)


@every("notebooks/*.ipynb", "solutions/*.ipynb")
def test_saved_outputs_show_without_a_kernel_and_pictures_have_alt_text(path, refresh):
    assert "widgets" not in read(path).metadata
    assert not re.search(r"!\[\s*\]|<img(?![^>]*alt=\"[^\"])", prose(path))
    for output in (output for cell in code_cells(path) for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        data = output.get("data", {})
        assert refresh.WIDGET_VIEW not in data
        if "image/png" in data:
            assert output.metadata.get("image/png", {}).get("alt")
            assert "[picture " in data["text/plain"], "nbval cannot see into this picture"


@every("notebooks/*.ipynb", "exercises/*.ipynb", "solutions/*.ipynb", "guides/*.md")
def test_links_resolve_in_a_learners_copy(path):
    for link in links(path):
        if not link.startswith(("https:", "#")):
            target = (path.parent / link.partition("#")[0]).resolve()
            assert target.exists(), link
            part = target.relative_to(ROOT.resolve()).parts[0]
            assert part in ("notebooks", "exercises", "solutions", "guides"), link


@every("notebooks/[0-9]*.ipynb")
def test_a_lesson_has_a_picture_and_links_to_its_exercises_and_the_next_lesson(path):
    outputs = [output for cell in code_cells(path) for output in cell.outputs]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    wanted = files(f"exercises/{path.name}")
    if lessons.number(path.name) < 14:  # A lesson beyond the projects is found from the start page.
        wanted += files(f"notebooks/{lessons.number(path.name) + 1:02}-*.ipynb")
    linked = {(path.parent / link.partition("#")[0]).resolve() for link in links(path)}
    assert {target.resolve() for target in wanted} <= linked


@every("solutions/*.ipynb")
def test_exercises_have_not_drifted_from_solutions(path, refresh):
    generated = refresh.exercises_from(read(path))
    assert read(ROOT / "exercises" / path.name) == generated, "run tools/refresh.py"


@every("solutions/*.ipynb")
def test_no_answer_leaks_into_the_exercises(path):
    handed_out = read(ROOT / "exercises" / path.name).cells
    text = "\n".join(cell.source for cell in handed_out)
    assert not re.search(r"(BEGIN|END)\s*SOLUTION", text, re.I), "a mark is misspelt or unpaired"
    assert not any(cell.get("outputs") for cell in handed_out)
    for cell in code_cells(path):
        answer = "".join(squeezed(region) for _, region in SOLUTION.findall(cell.source))
        assert len(answer) < 20 or answer not in squeezed(text), cell.source


@every("solutions/*.ipynb")
def test_solutions_check_every_exercise_in_order_and_end_with_full_marks(path):
    names = [exercise.name for exercise in lessons.exercises(path.stem)]
    cells = code_cells(path)
    checked = re.findall(r"\bcheck\(\"?(\w+)\"?\)", "\n".join(cell.source for cell in cells))
    assert [name for name in dict.fromkeys(checked) if name not in lessons.kit().tasks] == names
    assert f"{len(names)} of {len(names)} passed" in cells[-1].outputs[0].data["text/plain"]


@every("exercises/*.ipynb")
def test_exercises_run_unanswered_without_an_error(path, refresh):
    notebook = read(path)
    refresh.execute(notebook, path.parent)
    summary = [cell for cell in notebook.cells if cell.cell_type == "code"][-1].outputs[0]
    assert summary.data["text/plain"].count("not started") == len(lessons.exercises(path.stem))
