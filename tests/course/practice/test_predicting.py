"""`predict`, with the guesses that beginners make."""

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from puzzlekit.course import predict
from puzzlekit.course.practice.predicting import how_far

pytestmark = pytest.mark.usefixtures("sample_tasks")


@pytest.fixture
def said(capsys):
    def say(*arguments):
        predict(*arguments)
        return capsys.readouterr().out

    return say


def printing(*things):
    return lambda: print(*things, sep="\n")


@pytest.mark.parametrize("guess", [..., "...", "", None, (1, 0), "1,000", "25%", "lots", True, [5]])
def test_without_a_guess_at_the_number_nothing_is_given_away(said, guess):
    text = said("boards", guess, 41_503, "the picture")
    assert "Guess one number" in text
    assert not [secret for secret in ("41", "503", "multiplies", "picture") if secret in text]


@pytest.mark.parametrize("guess", [..., "...", " ... ", ""])
def test_code_to_read_prints_nothing_before_the_guess(said, guess):
    text = said("gives", guess, printing("secret"))
    assert "between quotes" in text and "secret" not in text and "line by line" not in text


def test_the_request_does_not_tell_what_kind_of_value_the_code_gives(said):
    asked = {said("gives", ..., answer).split("[answer")[0] for answer in (3, True, "3", [3], None)}
    assert len(asked) == 1


def test_the_saved_text_changes_with_the_answer_and_with_what_follows_it(said):
    cases = [(1, "a"), (2, "a"), (1, "b"), (1, "a")]
    assert len({said("boards", ..., *case) for case in cases}) == 3


def test_a_guess_is_set_beside_the_answer_and_then_comes_the_rest(said):
    assert said("boards", 400, 41_503, "the picture").splitlines() == [
        "Your guess and the answer",
        "    Your guess  400",
        "    The answer  41,503",
        "  The answer is about 100 times as big as your guess.",
        "  Each tile multiplies them.",
        "the picture",
    ]


def test_an_explanation_is_left_out_when_the_learner_has_changed_the_answer(said):
    text = said("boards", 400, 7)
    assert "multiplies" not in text and "left out" in text


@pytest.mark.parametrize(
    ("guess", "answer"),
    [
        ("3", 3),
        (3.0, 3),
        (0.3, 0.1 + 0.2),
        ("true", True),
        (False, np.False_),
        (None, None),
        ([1, 2], np.array([1, 2])),
        ([1, 2], [1.0, 2.0]),
        ("[1,2]", [1, 2]),
        ({2, 1}, frozenset({1, 2})),
        ({"b": 2, "a": 1}, {"a": 1, "b": 2}),
        ("3 2 go", printing(3, 2, "go")),
        ("3, 2, go", printing(3, 2, "go")),
        ((3, 2, "go"), printing(3, 2, "go")),
        (12345, printing(12345)),
        (1 / 3, printing(1 / 3)),
        ('["a", "b"]', printing(["a", "b"])),
        ({9, 10, 8}, printing("{8, 10, 9}")),
        ("( 1, 2 )", printing((1, 2))),
        (6, lambda: 2 * 3),
        ("", ""),
    ],
)
def test_a_right_reading_passes_however_it_is_written(said, guess, answer):
    assert said("gives", guess, answer).startswith("You were right")


@pytest.mark.parametrize(
    ("guess", "answer"),
    [
        (1, True),
        (0, None),
        ({}, set()),
        ([1, 2], (1, 2)),
        ([2, 1], [1, 2]),
        ([1], [1, 1]),
        (["1"], [1]),
        (100_000_001, 100_000_000),
        (10**400, 3),
        ("321", printing(3, 2, 1)),
        ("1 2 3", printing(3, 2, 1)),
        ("Go", "go"),
        ("three", 3),
        (print, 3),
    ],
)
def test_a_wrong_reading_is_told_so_with_the_reason(said, guess, answer):
    text = said("gives", guess, answer)
    assert text.startswith("It gives something else") and "line by line" in text


def test_a_choice_may_be_typed_loosely_but_must_be_one_of_them(said):
    assert "You were right" in said("winner", " fox ", "Fox")
    assert "Your guess and the answer" in said("winner", "owl", "Fox")
    assert "You were right" in said("corners", 3, 3)
    assert "Your guess and the answer" in said("corners", "more", 3)
    text = said("winner", "me", "Fox")
    assert '`"Fox"` or `"Owl"`' in text and "starts" not in text


def test_a_question_of_true_or_false_asks_again_after_any_other_guess(said):
    assert "`True` or `False`" in said("is_safe", "no", False)
    assert "You were right" in said("is_safe", "false", False)


@pytest.mark.parametrize(
    ("guess", "answer", "words"),
    [
        (10, 12, "too low"),
        (0, 12, "too low"),
        (-5, -9, "too high"),
        (10**400, 5, "too high"),
        (25, 0.25, "guess is about 100 times"),
        (3, 1_000_000, "answer is about 330,000 times"),
    ],
)
def test_how_far_a_guess_is_out(guess, answer, words):
    assert words in how_far(guess, answer)


def test_a_changed_name_is_explained():
    with pytest.raises(LookupError, match="Keep the name"):
        predict("halvings", 1, 1)


def test_run_all_shows_no_answer_and_a_guess_shows_it_as_text(pytestconfig):
    cells = [
        "from sample_tasks import start_session\nfrom puzzlekit.course import predict\n"
        "start_session()",
        "my_guess = ...\npredict('boards', my_guess, 41_503, {'the': 'picture'})",
        "predict('gives', '<b>$1$</b>', 41_503)",
        "predict('boards', 5, 41_503, {'the': 'picture'})",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook).execute(cwd=pytestconfig.rootpath / "tests")
    _, [asked], [read], [box, more] = (cell.outputs for cell in notebook.cells)
    assert "503" not in str(asked) and "picture" not in str(asked)
    assert "[answer" in asked.data["text/plain"] and "[answer" not in asked.data["text/html"]
    assert "&lt;b&gt;<span>$</span>1" in read.data["text/html"]
    assert "41,503" in box.data["text/html"] and "picture" in more.data["text/plain"]
