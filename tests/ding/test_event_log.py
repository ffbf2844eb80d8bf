"""A log is a plain tuple to its reader, and a turn costs the same however long the game."""

import copy
import gc
import json
import pickle
import tracemalloc
from dataclasses import replace

import pytest

from puzzlekit import ding
from puzzlekit.ding.event_log import PAGE, EventLog


@pytest.mark.parametrize("length", [0, 1, PAGE, PAGE + 1, 3 * PAGE + 5])
def test_pages_hold_what_a_tuple_would(length):
    events = tuple(ding.Event("cough", seat) for seat in range(length))
    log = EventLog.of(events)
    assert tuple(log) == events and bool(log) == bool(events)
    assert [log[i] for i in range(-length, length)] == [*events, *events]
    for part in (slice(None, None, -1), slice(-3, None), slice(5, 150, 7), slice(900, None)):
        assert log[part] == events[part]
    assert log.recent == events
    assert tuple(pickle.loads(pickle.dumps(log))) == tuple(copy.deepcopy(log)) == events
    with pytest.raises(IndexError):
        log[length]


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


def test_one_more_event_copies_little_however_long_the_game():
    def cost_after(events):
        game = ding.Game()
        for _ in range(events):
            game.happen(1, "cough")
        gc.collect()  # Or Python reuses spare tuples in one run, and not in the other.
        tracemalloc.start()
        game.happen(1, "cough")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert cost_after(100 * PAGE + 10) < 2 * cost_after(10 * PAGE + 10)
