"""How a check looks and behaves in a real kernel."""

import nbformat
import pytest

ANSWERS = {
    "wrong": "return [cell, (0, 1)]",
    "markup": "return '<b>$x$</b>'",
    "error": "row, col = cell\n    return rw",
    "exit": "exit()",
    "input": "return input()",
    "loop": "while True: pass",
    "wild": "return [(0, 0), (10**9, 'x')]",
}


@pytest.fixture(scope="module")
def outputs(refresh, tmp_path_factory):
    sources = [f"def neighbours(cell):\n    {b}\ncheck(neighbours)" for b in ANSWERS.values()]
    sources = ["from puzzlekit.course import check", *sources]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    refresh.execute(notebook, tmp_path_factory.mktemp("kernel"))
    shown = [[output.data for output in cell.outputs] for cell in notebook.cells[1:]]
    return dict(zip(ANSWERS, shown, strict=True))


def test_feedback_is_shown_once_and_then_drawn(outputs):
    words, picture = outputs["wrong"]
    assert "neighbours((0, 0))" in words["text/plain"]
    assert "neighbours((0, 0))" in words["text/html"]
    assert "step_through(neighbours)" in words["text/plain"]
    assert "image/png" in picture


def test_a_learners_text_stays_text(outputs):
    assert "&lt;b&gt;<span>$</span>x" in outputs["markup"][0]["text/html"]


@pytest.mark.parametrize(
    ("answer", "phrase"),
    [
        ("error", "Your line 3  return rw"),
        ("exit", "`exit()`"),
        ("input", "`input()`"),
        ("loop", "took too long"),
        ("wild", "Not wanted"),
    ],
)
def test_the_kernel_lives_on(outputs, answer, phrase):
    assert phrase in outputs[answer][0]["text/plain"]
