"""Checks and hints for lesson 14, Your own game."""

import ast
import csv
import io
from contextlib import redirect_stdout
from copy import copy
from dataclasses import dataclass
from functools import partial
from numbers import Integral, Real
from random import Random
from typing import Any

from puzzlekit import ding
from puzzlekit.course.checking.definitions import code_of, definition, names_used, namespace_of
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.course.guard import untraced
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.practice.tasks import Bug, Ordering, Prediction, Reading
from puzzlekit.course.values import shown

answers = Solutions(__name__)

Rows = list[dict[str, Any]]

GAMES, FAIR_GAMES = 1000, 4000
#: There are several rules for a 95% interval. They differ by less than this share of its width.
LEEWAY = 0.07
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

    def summary(self) -> list[tuple[str, str]]:
        """What a pass shows, since the check cannot know whether these are the rules you meant."""
        won = f"player 1: {wins(self.results, 1)}, player 2: {wins(self.results, 2)}"
        turns = [result["turns"] for result in self.results]
        return [("Games won", won), ("Turns", f"from {min(turns)} to {max(turns)}")]


def seeds_then_all(seeds: int) -> list[int | None]:
    """One game for each seed, so that a fault comes with its seed. `None` stands for a playtest."""
    return [*range(seeds), None]


def try_out(games: int, game: Function, seed: int | None) -> Any:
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


def judge_game(yours: Any, seed: int | None) -> str | None:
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
        return "Every seed gives the same winner and turns. Luck must have a say."
    if winners == {0}:
        return "Every game is a draw. Somebody must be able to win."
    for player in {1, 2} - winners:
        return f"Player {player} never wins. The players are 1 and 2, and 0 stands for a draw."
    if all(winner == turns for winner, turns in outcomes):
        return 'In every game, `"turns"` is the same number as `"winner"`.'
    if not playtest.may_loop or max(turns for _, turns in outcomes) == 1:
        return "A game needs a loop that plays turn after turn, and counts them."
    if all(race(seed) == {"winner": w, "turns": t} for seed, (w, t) in enumerate(outcomes[:50])):
        return "That is the lesson's race. Give it a rule of your own, or invent another game."
    return None


def judge_fair_game(yours: Any, seed: int | None) -> str | None:
    if (fault := judge_game(yours, seed)) or seed is not None:
        return fault
    winners = [result["winner"] for result in yours.results]
    share = ding.proportion(winners.count(1), len(winners) - winners.count(0))
    if FAIR[0] <= share.low and share.high <= FAIR[1]:
        return None
    return f"Player 1 wins {share} of the decided games. That is not all between 45% and 55%."


def race_for_a_prize(seed: int) -> dict[str, Any]:
    return race(seed + 50) | {"prize": ["cake", "tea"][seed % 2]}


def tables() -> list[Rows]:
    mixed = [{"winner": 1, "turns": 9}, {"turns": 12, "winner": 2}]
    comma = [{"winner": 2, "turns": 8, "prize": "tea, with cake"}]
    plain = [answers.play_many(race, games) for games in (1, 3)]
    return [*plain, answers.play_many(race_for_a_prize, 12), mixed, comma]


def judge_csv(text: Any, rows: Rows) -> str | None:
    if not isinstance(text, str):
        return "Return the table as one piece of text. `file.getvalue()` gives that."
    lines = list(filter(None, csv.reader(text.splitlines(), skipinitialspace=True)))
    if not lines or sorted(lines[0]) != sorted(rows[0]):
        return f"The first line must name the columns: `{','.join(rows[0])}`."
    names, *body = lines
    if len(body) != len(rows):
        return f"Below the names there must be one line for each game: {len(rows)} here."
    for line, row in zip(body, rows, strict=True):
        if len(line) > len(names) and any("," in str(value) for value in row.values()):
            return "A comma inside a value has split it in two. `csv.writer` takes care of that."
        values = [str(row[name]) for name in names]
        if sorted(line) == sorted(names):
            return "The names come again. A loop over a row gives its keys: `row[name]` is a value."
        if line != values and sorted(line) == sorted(values):
            return (
                f"The line `{','.join(line)}` has its values in the wrong columns. A row's keys "
                "may come in any order, so look each value up by its name: `row[name]`."
            )
        if line != values:
            return f"The line `{','.join(line)}` does not have its game's values under their names."
    return None


@dataclass(frozen=True)
class DrawnBars:
    """What was drawn: each bar's middle, width and height from left to right, and the words."""

    bars: list[tuple[float, float, float]]
    labels: tuple[str, str]

    def __repr__(self) -> str:
        return f"bars of heights [{', '.join(f'{height:g}' for *_, height in self.bars)}]"


def run_drawing(draw: Function, rows: Rows) -> DrawnBars:
    with untraced():
        from puzzlekit.pictures.picture import Picture

        chart = Picture("The chart that is checked").add_subplot()
    draw(rows, chart)
    boxes = [patch.get_bbox() for patch in chart.patches if hasattr(patch, "get_bbox")]
    bars = sorted((box.x0 + box.width / 2, box.width, box.height) for box in boxes)
    return DrawnBars(bars, (chart.get_xlabel(), chart.get_ylabel()))


def judge_chart(chart: DrawnBars, rows: Rows) -> str | None:
    if not chart.bars:
        return (
            "There are no bars on the `chart` that you were given. Make no new one, but draw on "
            "that with `chart.hist` or `chart.bar`."
        )
    if sum(height for *_, height in chart.bars) != len(rows):
        return (
            f"Each game must count once, so the heights must add up to {len(rows)}. If you give "
            "`bins`, they must reach from the shortest game to the longest."
        )
    places = [(middle, width) for middle, width, height in chart.bars for _ in range(round(height))]
    turns = sorted(row["turns"] for row in rows)
    if any(
        abs(n - middle) > 0.75 * width for n, (middle, width) in zip(turns, places, strict=False)
    ):
        return f"The bars do not show the turns, which go from {turns[0]} to {turns[-1]} here."
    if not all(label.strip() for label in chart.labels):
        return "The bars are right. Now label both axes, so that a stranger can read them."
    if chart.labels[0].lower().strip() == "games" and "turn" in chart.labels[1].lower():
        return "The bars are right, but the labels are swapped: the turns go along the bottom."
    if chart.labels[0] == "total of two dice":
        return "The bars are right, but that label is the lesson's. Say what your own axes show."
    return None


def scores() -> list[Rows]:
    """Wins of player 1, wins of player 2, and draws. None is near the edge of its interval."""
    tallies = [(130, 70, 0), (70, 130, 0), (106, 94, 0), (94, 106, 0), (120, 80, 100)]
    winners = [[1] * a + [2] * b + [0] * draws for a, b, draws in [*tallies, (810, 690, 0)]]
    return [[{"winner": w, "turns": 9, "seed": s} for s, w in enumerate(ws)] for ws in winners]


def wins(rows: Rows, player: int) -> int:
    return sum(row["winner"] == player for row in rows)


def judge_findings(yours: Any, rows: Rows) -> str | None:
    if not isinstance(yours, dict) or not {"low", "high", "favours"} <= yours.keys():
        return 'Return a dictionary with the keys `"low"`, `"high"` and `"favours"`.'
    low, high = yours["low"], yours["high"]
    if not all(isinstance(end, Real) and 0 <= float(end) <= 1 for end in (low, high)):
        return "The ends of the interval must be numbers from 0 to 1, such as 0.47."

    def is_near(share: ding.Estimate) -> bool:
        return max(abs(low - share.low), abs(high - share.high)) < LEEWAY * (share.high - share.low)

    share = ding.proportion(wins(rows, 1), wins(rows, 1) + wins(rows, 2))
    if not is_near(share):
        if is_near(ding.proportion(wins(rows, 1), len(rows))):
            return "That interval counts the draws as games that player 1 lost. Leave them out."
        return f"The interval does not fit these games, in which player 1 wins {share}."
    favours = "player 1" if low > 0.5 else "player 2" if high < 0.5 else "cannot tell"
    if yours["favours"] != favours:
        return f'With an interval from {low:.1%} to {high:.1%}, the honest answer is `"{favours}"`.'
    return None


EXERCISES = [
    Exercise(
        answers.my_game,
        run=partial(try_out, GAMES),
        judge=judge_game,
        summary=Playtest.summary,
        cases=seeds_then_all(GAMES),
        describe=lambda seed: f"{GAMES:,} games together" if seed is None else f"my_game({seed})",
        lines=20_000_000,
        hints=[
            "Begin with `def my_game(seed):` and `luck = Random(seed)`. Then make one variable for "
            "each thing that you would need on the table, and `turns = 0`.",
            "Write `while`, and what is true as long as the game goes on. Under it, play one turn "
            "and add 1 to `turns`. `turns % 2` tells you whose turn it is.",
            "After the loop, work out who won, and return the dictionary. "
            "`step_through(my_game, 1)` shows one game.",
        ],
    ),
    Exercise(
        answers.play_many,
        cases=lambda: [(game, n) for n in (1, 2, 3, 8) for game in (race, race_for_a_prize)],
        mistakes={
            lambda game, games: [game(seed) for seed in range(games)]: (
                'The games are right, but each row needs its `"seed"` too.'
            ),
        },
        hints=[
            "Begin with `def play_many(game, games):`. The seeds are `range(games)`.",
            'Call `game(seed)`, not `my_game(seed)`. `row["seed"] = seed` adds a key to a row.',
        ],
    ),
    Exercise(
        answers.as_csv,
        judge=judge_csv,
        cases=tables,
        hints=[
            "Make a file and a writer as in the lesson. `list(rows[0])` is the list of the names.",
            "Write the names first. Then for each row, write a list of `row[name]` for each name.",
        ],
    ),
    Exercise(
        answers.draw_turns,
        run=run_drawing,
        judge=judge_chart,
        cases=lambda: [answers.play_many(race, 6), answers.play_many(race_for_a_prize, 60)],
        describe=lambda rows: f"draw_turns(rows, chart), with {len(rows)} races",
        hints=[
            'Begin with `def draw_turns(rows, chart):`. Make a list of each row\'s `"turns"`.',
            "Give that list to `chart.hist`. Then call `chart.set` with `xlabel` and `ylabel`.",
        ],
    ),
    Exercise(
        answers.findings,
        judge=judge_findings,
        cases=scores,
        describe=lambda rows: (
            f"{wins(rows, 1)} wins for player 1, {wins(rows, 2)} for player 2, "
            f"and {wins(rows, 0)} draws"
        ),
        hints=[
            "Make a list of the winners. `.count(1)` and `.count(2)` give each player's wins.",
            "`ding.proportion(wins, decided)` has a `.low` and a `.high`.",
            "It favours player 1 if even `low` is above 0.5, and player 2 if even `high` is below.",
        ],
    ),
    Exercise(
        answers.fair_game,
        extension=True,
        run=partial(try_out, FAIR_GAMES),
        judge=judge_fair_game,
        summary=Playtest.summary,
        cases=seeds_then_all(100),
        describe=lambda seed: (
            f"{FAIR_GAMES:,} games together" if seed is None else f"fair_game({seed})"
        ),
        lines=20_000_000,
        hints=[
            "Copy your game under the new name. Give the weaker player a small head start.",
            "Or give both the same number of turns, and call it a draw if they finish together.",
        ],
    ),
]

PRACTICE = [
    Reading(
        "same_seed_twice",
        usual=True,
        why="""Both dice were made with the seed 7, so they roll the same numbers in the same
        order. That is how you can play any game again, to see what happened in it.""",
    ),
    Bug(
        '''
        def rolls_for_a_six(seed):
            """How many rolls it takes to get a six, or 50 if it never comes."""
            rolls = 0
            roll = 0
            while roll != 6 and rolls < 50:
                luck = Random(seed)
                roll = luck.randint(1, 6)
                rolls += 1
            return rolls
        ''',
        fix=(
            "while roll != 6 and rolls < 50:\n        luck = Random(seed)",
            "luck = Random(seed)\n    while roll != 6 and rolls < 50:",
        ),
        given={"Random": Random},
        cases=range(8),
        hints=["Print each roll. What does a new die with the same seed always roll first?"],
    ),
    Prediction(
        "comma_in_a_cell",
        usual=3,
        why="""The writer puts quotes round a value that has a comma in it, so a spreadsheet keeps
        it in one column. Joined with commas by hand, the line would fill four.""",
    ),
    Ordering(
        '''
        def one_column(rows, name):
            """The values under one name, from the first row to the last."""
            values = []
            for row in rows:
                values.append(row[name])
            return values
        ''',
        cases=[
            (answers.play_many(race, games), name) for games in (2, 3) for name in ("turns", "seed")
        ],
        hints=["The list must be there before the loop, and is returned when it is full."],
    ),
    Prediction(
        "head_start",
        usual=602,
        why="""The whole interval is above 50%, so the race favours player 1. When both need the
        same number of rolls, player 1 gets there first.""",
    ),
]
