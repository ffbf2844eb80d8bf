"""What each of the counter's tricks buys: the time without it, over the time with it.

python benchmarks/counting_tricks.py
"""

from functools import partial
from math import inf
from statistics import geometric_mean
from unittest.mock import patch

from boards import OTHERS, PUBLISHED, pairs, rectangle, spiral
from measure import cpu_seconds, print_header, print_machine, print_row

import puzzlekit as pk
from puzzlekit.tiling.counting import plan, sweep

DOMINOES = {"Dominoes 16x16": rectangle(16, 16), "Dominoes, a spiral": spiral(9, 4)}
CASES = PUBLISHED | OTHERS | {name: pairs("square", area) for name, area in DOMINOES.items()}
step = plan.Plan.step

WITHOUT = {
    "Symmetry": patch.object(plan, "symmetries", lambda layout: []),
    "Dropping pockets": patch.object(sweep, "MANY", inf),
    "Ripple orders": patch.object(plan, "ripples", lambda layout: plan.keys(layout.views)),
    "Small batches": patch.object(sweep, "BATCH_BYTES", inf),
    "Dropping states with a tile overdue": patch.object(
        plan.Plan, "step", lambda self, turn: step(self, turn)._replace(due=0)
    ),
}


def seconds(puzzle: pk.Puzzle) -> float:
    """The time of one count."""
    return cpu_seconds(partial(pk.count, puzzle, progress=False), 0.1)[1]


def main() -> None:
    print_machine("numpy")
    print_header("Trick", "Geometric mean", "Most", "On")
    for trick, switched_off in WITHOUT.items():
        ratios = {}
        for name, case in CASES.items():
            usual = seconds(case.puzzle())
            with switched_off:
                ratios[name] = seconds(case.puzzle()) / usual
        best = max(ratios, key=ratios.__getitem__)
        print_row([trick, f"{geometric_mean(ratios.values()):.2f}x", f"{ratios[best]:.1f}x", best])


if __name__ == "__main__":
    main()
