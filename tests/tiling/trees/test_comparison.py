"""A wrong strategy never wins, and its faults are shown in the learner's own lines."""

import pytest

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.tiling import pieces

CARDS = [ubongo.card(name) for name in ("A28", "B7")]


def small_pocket(board):
    return min(map(len, pieces("triangle", board.empty))) < 6


WAYS = {
    "always": ("fewest_options", lambda board: True),
    "guess": ("first_empty_cell", small_pocket),
    "right": "first_empty_cell",
}


def test_the_unsolved_puzzles_come_first_and_the_wrong_strategies_last():
    comparison = pk.compare_strategies(CARDS, WAYS)
    for name, (branch, prune) in list(WAYS.items())[:2]:
        assert comparison.solved[name] == [bool(pk.solve(card, branch, prune)) for card in CARDS]
    guess, always, _, right, *wrong = repr(comparison).splitlines()
    assert guess.startswith("guess failed to solve 1 puzzle") and guess.endswith(": B7.")
    assert always.endswith(": A28 and B7.") and right.startswith("right: median")
    assert all("not ranked" in line and "median" not in line for line in wrong)
    chart = comparison.plot()
    assert chart.get_suptitle() == f"{guess}\n{always}"
    assert chart.axes[0].get_yticklabels()[0].get_text() == "right"


def test_a_loss_is_found_with_no_rival_and_is_told_from_other_failures():
    assert pk.compare_strategies(CARDS, [WAYS["always"]]).lost.popitem()[1] == [True, True]
    assert "within the budget: B7." in repr(pk.compare_strategies(CARDS[1], budget=3))
    hopeless = pk.compare_strategies(pk.parse("board\n###\n.#.\ntile x 2\n##"), WAYS)
    assert hopeless.failures() == ["There is no solution to 1 puzzle: puzzle 1."]


def test_compared_trees_begin_with_the_failures():
    warnings, totals = pk.compare_trees(CARDS[1], WAYS).description.split("Trees on one scale. ")
    assert "always failed to solve" in warnings and "guess failed to solve" in warnings
    assert totals.startswith("right: ")


def divides(board):
    return 1 / 0


def forgets(board):
    min(board.empty)


@pytest.mark.parametrize(
    ("way", "kind", "line"),
    [
        ({"prune": divides}, ZeroDivisionError, "return 1 / 0"),
        ({"branch": forgets}, pk.PuzzleError, "def forgets(board):"),
    ],
)
@pytest.mark.parametrize("call", [pk.solve, pk.search_tree])
def test_a_fault_shows_the_learners_line(call, way, kind, line):
    with pytest.raises(kind) as caught:
        call(CARDS[0], **way)
    shown = "\n".join(caught.value._render_traceback_())
    assert line in shown and len(shown.splitlines()) < 6


@pytest.mark.parametrize(
    "call",
    [
        lambda way: pk.compare_strategies(CARDS, [way, "nonsense"]),
        lambda way: pk.compare_trees(CARDS[0], [way], budget=0),
        lambda way: pk.estimate_tree(CARDS[0], way, seed=0.5),
        lambda way: pk.trace(way, CARDS[0], budget=0),
    ],
)
def test_arguments_are_checked_before_the_work(call):
    with pytest.raises(pk.PuzzleError):
        call(divides)
