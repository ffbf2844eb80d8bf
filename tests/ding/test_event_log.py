"""A log reads like a tuple, and a long game costs no more for each turn than a short one."""

import copy
import gc
import pickle
import tracemalloc

import pytest

from puzzlekit import ding
from puzzlekit.ding.event_log import PAGE, EventLog


@pytest.mark.parametrize("length", [0, 1, PAGE, PAGE + 1, 3 * PAGE + 5])
def test_a_log_reads_like_a_tuple(length):
    events = tuple(ding.Event("cough", seat) for seat in range(length))
    log = EventLog.of(events)
    assert log == events == log and hash(log) == hash(events) and bool(log) == bool(events)
    assert [log[i] for i in range(-length, length)] == [*events, *events]
    for part in (slice(None, None, -1), slice(-3, None), slice(5, 150, 7), slice(900, None)):
        assert log[part] == events[part]
    assert log + events == events + log == 2 * events and log.recent == events
    assert pickle.loads(pickle.dumps(log)) == copy.deepcopy(log) == log
    with pytest.raises(IndexError):
        log[length]


def test_an_old_view_keeps_the_log_as_it_was():
    game = ding.Game()
    view = game.view(0)
    game.happen(1, "cough")
    assert (len(view.log), len(game.log), game.view(0, 0)) == (1, 2, view)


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
