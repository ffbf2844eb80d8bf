import json

import pytest
import sample_searches as learner
from sample_searches import DOMINO, dominoes

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.widgets.explorer import widget as module

B12 = ubongo.card("B12")


def test_each_step_shows_the_board_that_the_search_had():
    explorer = pk.explore(B12, whole=True)
    boards = [step.board.copy() for step in pk.search(B12) if step.move]
    for step, board in enumerate(boards, start=1):
        explorer.receive({"type": "step", "step": step})
        assert explorer.board == board
    assert len(explorer.data["steps"]) == len(boards) + 1 == len(explorer.data["words"]) / 3


def test_it_starts_from_a_play_widget_without_disturbing_it():
    game = pk.play(B12)
    game.board.place(*pk.solve(B12).placed.popitem())
    explorer = pk.explore(game)
    assert explorer.board == game.board and len(game.history) == 1
    assert len(explorer.data["start"]) == 1


def test_it_opens_at_a_fault():
    tree = pk.trace(learner.forgets_to_take_back, B12)
    assert pk.explore(tree).node == tree.faults[0].node > 0


def test_going_on_keeps_the_place_and_two_clicks_count_once(monkeypatch):
    monkeypatch.setattr(module, "MOST_NODES", 50)
    explorer = pk.explore(dominoes(4, 4), whole=True, budget=20)
    explorer.step = 7
    for _click in range(2):
        explorer.receive({"type": "go_on", "nodes": 20})
    assert (len(explorer.data["parent"]), explorer.step, explorer.error) == (40, 7, "")
    assert explorer.data["cutOff"] and "further" not in explorer.data
    assert "This is the last budget" in explorer.data["ending"][-1]
    with pytest.raises(pk.PuzzleError, match="the explorer takes 50"):
        pk.explore(explorer.tree.go_on())


def test_the_repr_follows_the_state():
    one, other = pk.explore(B12), pk.explore(B12)
    assert repr(one) == repr(other)
    other.node = 3
    assert repr(one) != repr(other)


def test_far_off_cells_reach_the_page_as_small_numbers():
    far = pk.Puzzle("square", [[(10**17, 0), (10**17, 1)]], [DOMINO])
    assert json.loads(json.dumps(pk.explore(far).data))["puzzle"]["board"]["box"] == [0, 0, 2, 1]


def test_the_picture_at_the_start_does_not_give_the_search_away():
    explorer = pk.explore(B12)
    assert repr(explorer.picture()) == repr(pk.Board(B12).plot())
    explorer.node = 3
    assert repr(explorer.picture()) == repr(explorer.tree.plot(focus=3))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"budget": 500_001}, "budget must be a whole number from 1 to 500,000"),
        ({"budget": 0}, "budget must be"),
        ({"budget": "many"}, "budget must be"),
        ({"whole": "no"}, "whole must be"),
        ({"prune": "pockets"}, "not a way to prune"),
        ({"budgit": 5}, "but not budgit"),
    ],
)
def test_a_bad_argument_is_refused_before_any_search(options, words):
    asked = []
    with pytest.raises((pk.PuzzleError, TypeError), match=words):
        pk.explore(B12, asked.append, **options)
    assert not asked


def test_bad_input_is_named():
    explorer = pk.explore(B12)
    with pytest.raises(pk.PuzzleError, match="no step -1"):
        explorer.step = -1
    with pytest.raises(pk.PuzzleError, match="recorded already"):
        pk.explore(explorer.tree, "tile_by_tile")
