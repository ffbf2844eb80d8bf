"""A log is a plain tuple, and a view keeps the log as it was."""

import copy
import json
from dataclasses import replace

import pytest

from puzzlekit import ding


def test_an_old_view_keeps_the_log_as_it_was():
    game = ding.Game()
    view = game.view(0)
    game.happen(1, "cough")
    assert (len(view.log), len(game.log), game.view(0, 0)) == (1, 2, view)


@pytest.mark.parametrize("owner", [lambda game: game, lambda game: game.view(0)])
def test_a_log_is_a_real_tuple_that_saves_as_rows(owner):
    game = ding.Game()
    before = owner(game).log
    game.happen(1, "cough")
    log = owner(game).log
    rows = json.loads(json.dumps(log, default=str))
    assert [row[:2] for row in rows] == [["deal", 0], ["cough", 1]]
    assert type(log) is tuple and log[:1] == before
    events = tuple(position.event for position in game.positions)
    assert log == events == log and hash(log) == hash(events)
    assert log + events == events + log == 2 * events


def test_a_view_can_be_copied_or_given_another_log():
    game = ding.Game()
    game.happen(1, "cough")
    view = game.view(0)
    shorter = replace(view, log=view.log[:1])
    assert shorter.log == game.log[:1] and shorter != view
    assert replace(view) == copy.copy(view) == copy.deepcopy(view) == view


def test_assigning_to_a_misspelt_part_of_a_view_is_an_error():
    with pytest.raises(AttributeError, match="hnad"):
        ding.Game().view(0).hnad = ()
