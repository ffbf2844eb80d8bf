"""The same games in several processes and on a Dask cluster, and in little memory."""

import gc
import tracemalloc

import pytest
from joblib.externals.loky import get_reusable_executor

from puzzlekit import ding

NOTEBOOK = """
import random
from random import choice
from puzzlekit import ding

def dice(view):
    return random.choice(view.playable)

class Counter(ding.Bot):
    turns = 0
    def choose(self, view):
        self.turns += 1
        return choice(view.playable[: self.turns])

favourite = ding.card("blue 7")
def fan(view):
    return favourite if favourite in view.playable else view.playable[0]

def cheat(view):
    print("hello")
    return view.top

rules = ding.Rules(conditions={"white 3": ding.Condition("a 7", lambda v: v.top.number == 7)})
"""


def check_same_games(jobs):
    names = {"__name__": "__main__"}
    exec(NOTEBOOK, names)
    mine = [names["dice"], names["Counter"], names["fan"], "hasty"]
    for players, rules in [(4, None), (mine, names["rules"])]:
        alone, shared = (ding.simulate(25, players, rules, 5, j, rotate=True) for j in (1, jobs))
        assert alone.columns() == shared.columns()
        assert alone.fire_rates() == shared.fire_rates()
        assert shared.game(24).turns == shared.turns[24]
    with pytest.raises(ding.IllegalMove, match="'cheat' .* of seed 5"):
        ding.simulate(5, [names["cheat"], "random"], seed=5, jobs=jobs)


def test_jobs_change_no_game_even_with_notebook_bots():
    try:
        check_same_games(2)
    finally:
        get_reusable_executor().shutdown()


def test_the_same_call_runs_on_a_dask_cluster(tmp_path):
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=2, **options) as cluster,
        distributed.Client(cluster, timeout=120) as client,
    ):
        with distributed.get_task_stream(client) as tasks:
            ding.simulate(40, jobs=client)
        assert tasks.data
        check_same_games(client)


def test_a_game_leaves_under_100_bytes_behind():
    """So a million fit in 100 MB. The benchmark can run the whole million."""
    kept, runs = [], []
    tracemalloc.start()
    try:
        for seed in (1, 2):  # the first run fills the caches, whose size is fixed
            runs.append(ding.simulate(2000, rules=ding.Rules(max_turns=2), seed=seed))
            gc.collect()
            kept.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert 0 < (kept[1] - kept[0]) / 2000 < 100, kept
