"""The check of the order of teaching, and the estimate of minutes, on lessons made to fail."""

import json
import re

import pytest

from puzzlekit.course import lessons
from tools import minutes, outline, review, syntax

LESSON = "02-where-is-a-triangle"
LOOP = "while 1 < 0:\n    pass"
TEACH = "md <!-- teaches: while --> A new kind of loop."


def tags_for(text):
    names = re.findall(r"^def (\w+)", text, re.M) if "BEGIN SOLUTION" in text else []
    return ["sitting"] if "## Sitting" in text else [f"exercise:{name}" for name in names]


@pytest.fixture
def lesson(tmp_path):
    """Cells from texts. Those that begin with "md " are Markdown."""

    def make(*texts):
        stored = [
            {
                "cell_type": "markdown" if text.startswith("md ") else "code",
                "source": text.removeprefix("md "),
                "metadata": {"tags": tags_for(text) + ["sitting"] * (number == 0)},
            }
            for number, text in enumerate(texts)
        ]
        (tmp_path / f"{LESSON}.ipynb").write_text(json.dumps({"cells": stored}), encoding="utf-8")
        return list(outline.read(LESSON, ".", tmp_path))

    return make


def problems(cells, known=()):
    return " ".join(syntax.too_early(cells, set(known)))


@pytest.mark.parametrize(
    "texts",
    [
        [LOOP],
        [LOOP, TEACH],
        ["md Use `while todo` here."],
        ["md Use `while` here."],
        [f"md ```python\n{LOOP}\n```"],
        [f"%time pass\n{LOOP}"],
        ["md ## Extension", TEACH, "md ## Sitting 2: More", LOOP],
    ],
)
def test_python_that_comes_too_early_is_found(lesson, texts):
    assert "not taught yet: while" in problems(lesson(*texts))


@pytest.mark.parametrize(
    "texts",
    [
        [TEACH, LOOP],
        ["md ## Challenge", TEACH, LOOP],
        ["md Wait a while.", "print('while')  # while"],
        ["def f(x):\n    for y in [x]:\n        if y:\n            return y + 1"],
    ],
)
def test_python_that_was_taught_or_is_known_is_let_through(lesson, texts):
    assert problems(lesson(*texts)) == ""


def test_a_misspelt_mark_is_found(lesson):
    assert "no piece of Python is called 'whlie'" in problems(lesson("md <!-- teaches: whlie -->"))


def test_worked_answers_and_hints_are_looked_into(lesson, monkeypatch):
    monkeypatch.setattr(lessons.find("is_up"), "hints", ["Try `cell[1:]`."])
    found = problems(lesson("def is_up(c):\n    # BEGIN SOLUTION\n    zip(c)\n    # END SOLUTION"))
    assert "cell 0: not taught yet: zip" in found
    assert "a hint for is_up: not taught yet: slice" in found


def test_one_strand_does_not_count_on_the_other():
    assert syntax.known_before("09-can-i-play") == syntax.known_before("01-ubongo")


def test_the_minutes_are_those_worked_out_by_hand(lesson):
    answer = "def is_up(c):\n    # BEGIN SOLUTION\n    a = 1\n    return a\n    # END SOLUTION"
    cells = lesson(
        "md " + "word " * 300 + "<!-- not read -->",  # 3
        "md <!-- minutes: 7 -->",  # 7
        "import math\n\n# Roots\nx = 1\nprint(x)",  # 0.5 + 2 * 0.25
        f"{answer}\n\n\ncheck(is_up)",  # 0.5 + 0.25 + 3 + 2 * 1.5
        "x",  # 0.5 + 0.25, and 4 for its widget
        "md **Predict:**",  # 1.5
    )
    cells[4].outputs = [{"text/plain": "<A game [state 12345678]>"}]
    assert minutes.minutes(cells) == 24


@pytest.mark.parametrize(
    ("heading", "fits"),
    [("## More", False), ("### Extension", False), ("## Extension", True), ("## Sitting 2", True)],
)
def test_a_core_that_is_too_long_fails_the_review(lesson, monkeypatch, capsys, heading, fits):
    half = "md " + "word " * 2500
    cells = lesson(half, f"md {heading}", half)
    monkeypatch.setattr(outline, "cells", lambda name: cells)
    assert review.review(LESSON) == fits
    assert ("too long" in capsys.readouterr().out) != fits
