"""Judge a game that a learner has invented, by what must be true of any game."""

import ast
import io
from contextlib import redirect_stdout
from copy import copy
from dataclasses import dataclass
from numbers import Integral, Real
from random import Random
from typing import Any

from puzzlekit import ding
from puzzlekit.course.checking.definitions import code_of, definition, names_used, namespace_of
from puzzlekit.course.checking.values import shown
from puzzlekit.course.exercise import Case, Function

REPLAYS = 20
FAIR = (0.45, 0.55)
REPEATING = (ast.For, ast.While, ast.comprehension, ast.FunctionDef)


def race(seed: int) -> dict[str, int]:
    """The lesson's game."""
    luck, places, turns = Random(seed), [0, 0], 0
    while max(places) < 20:
        places[turns % 2] += luck.randint(1, 6)
        turns += 1
    return {"winner": 2 - turns % 2, "turns": turns}


@dataclass(frozen=True)
class Playtest:
    """The results for the seeds from 0 up, and for the first of those seeds once more."""

    results: list[Any]
    replays: list[Any]
    may_loop: bool

    def __repr__(self) -> str:
        lines = [f"seed {seed}: {shown(result)}" for seed, result in enumerate(self.results[:3])]
        return "\n".join(lines)


def seeds_then_all(seeds: int) -> list[Case]:
    """One game for each seed, so that a fault comes with its seed. The empty case is a playtest."""
    return [*((seed,) for seed in range(seeds)), ()]


def try_out(games: int, game: Function, seed: int | None = None) -> Any:
    if seed is not None:
        return game(seed)
    with redirect_stdout(io.StringIO()):  # A game may tell its story, and so many would be a flood.
        results = [copy(game(seed)) for seed in [*range(games), *range(REPLAYS)]]
    return Playtest(results[:games], results[games:], may_loop(game))


def may_loop(game: Function) -> bool:
    """False only if it has no loop, and calls no function or class that could have one."""
    tree, names = definition(code_of(game)), namespace_of(game)
    if tree is None or any(isinstance(n, REPEATING) and n is not tree for n in ast.walk(tree)):
        return True
    helpers = filter(callable, map(names.get, names_used(game)))
    return any(getattr(helper, "__module__", "") != "random" for helper in helpers)


def fault_in(result: Any) -> str | None:
    if not isinstance(result, dict) or not {"winner", "turns"} <= result.keys():
        return 'Return a dictionary with the keys `"winner"` and `"turns"`.'
    if isinstance(result["winner"], bool) or result["winner"] not in (0, 1, 2):
        return "The winner must be the number 1 or 2, or 0 for a draw."
    if not isinstance(result["turns"], Integral) or result["turns"] < 1:
        return "The turns must be a whole number, 1 or more."
    for key, value in result.items():
        if not isinstance(value, Real | str):
            return (
                f'The value of `"{key}"` must be one number or some text, so that it fits one cell '
                "of a table. If it has several parts, give each a key of its own."
            )
    return None


def judge_game(yours: Any, seed: int | None = None) -> str | None:
    return judge_playtest(yours) if seed is None else fault_in(yours)


def judge_playtest(playtest: Playtest) -> str | None:
    results = playtest.results
    for seed, result in enumerate(results):
        if fault := fault_in(result):
            return f"Seed {seed} gives `{shown(result)}`. {fault}"
        if result.keys() != results[0].keys():
            return f"Seeds 0 and {seed} give different keys. A table needs the same in every row."
    for seed, replay in enumerate(playtest.replays):
        if replay != results[seed]:
            return (
                f"Seed {seed} gave two different games. Take all luck from `Random(seed)`, and "
                "set up everything inside your function."
            )
    outcomes = [(result["winner"], result["turns"]) for result in results]
    winners = {winner for winner, _ in outcomes}
    if len(set(outcomes)) == 1:
        return "Every seed gives the same winner and turns. Does luck have a say, and is it seeded?"
    if winners == {0}:
        return "Every game is a draw. Somebody must be able to win."
    if winners == {0, 1}:
        return "Player 2 never wins. The players are 1 and 2, and 0 stands for a draw."
    if not playtest.may_loop or max(turns for _, turns in outcomes) == 1:
        return "A game needs a loop that plays turn after turn, and counts them."
    if all(race(seed) == {"winner": w, "turns": t} for seed, (w, t) in enumerate(outcomes[:50])):
        return "That is the lesson's race. Give it a rule of your own, or invent another game."
    return None


def judge_fair_game(yours: Any, seed: int | None = None) -> str | None:
    if (fault := judge_game(yours, seed)) or seed is not None:
        return fault
    winners = [result["winner"] for result in yours.results]
    share = ding.proportion(winners.count(1), len(winners) - winners.count(0))
    if FAIR[0] <= share.low and share.high <= FAIR[1]:
        return None
    return f"Player 1 wins {share} of the decided games. That is not all between 45% and 55%."
