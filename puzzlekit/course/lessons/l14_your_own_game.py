"""Checks and hints for lesson 14, Your own game."""

import ast
import csv
import io
import re
from contextlib import redirect_stdout, suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from numbers import Integral, Real
from random import Random
from types import FrameType
from typing import Any

from puzzlekit import ding
from puzzlekit.course.checking.definitions import code_of, definition, names_used, namespace_of
from puzzlekit.course.exercise import Bug, Exercise, Function, Ordering, Prediction, Reading
from puzzlekit.course.guard import LINES, Guard, Stopped, Trouble, untraced
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.values import shown

answers = Solutions(__name__)

Rows = list[dict[str, Any]]

GAMES, FAIR_GAMES = 1000, 4000
#: There are several rules for a 95% interval. They differ by less than this share of its width.
#: For a very one-sided game, as a learner's may be, they differ by less than four games.
LEEWAY = 0.07
REPLAYS, TURNS_SHOWN, MOST_CALLS = 20, 6, 2000
FAIR = (0.45, 0.55)
PLAYED = (
    "The games end, each player wins some, and a seed gives the same game again. "
    "The check does not know your rules, so compare them with the game below."
)
DATA = (Real, str, dict, list, tuple, set)
REPEATING = (ast.For, ast.While, ast.comprehension, ast.FunctionDef)


def race(seed: int, goal: int = 20) -> dict[str, int]:
    """The lesson's game."""
    luck, places, turns = Random(seed), [0, 0], 0
    while max(places) < goal:
        places[turns % 2] += luck.randint(1, 6)
        turns += 1
    return {"winner": 2 - turns % 2, "turns": turns}


@dataclass(frozen=True)
class Playtest:
    """The results for the seeds from 0 up, and for the first of those seeds once more."""

    results: list[Any]
    replays: list[Any]
    game: Function

    def __repr__(self) -> str:
        lines = [f"seed {seed}: {shown(result)}" for seed, result in enumerate(self.results[:3])]
        return "\n".join(lines)

    def summary(self) -> list[tuple[str, str]]:
        """What a pass shows, since the check cannot know whether these are the rules you meant."""
        won = f"player 1: {wins(self.results, 1)}, player 2: {wins(self.results, 2)}"
        turns = [result["turns"] for result in self.results]
        rows = [("Games won", won), ("Turns", f"from {min(turns)} to {max(turns)}")]
        seed = turns.index(sorted(turns)[len(turns) // 2])  # a game of the usual length
        with suppress(Exception, Stopped):
            rows += turn_by_turn(self.game, seed, turns[seed])
        return [*rows, (f"Seed {seed} gives", shown(self.results[seed]))]


def turn_by_turn(game: Function, seed: int, turns: int) -> list[tuple[str, str]]:
    """The variables that change, after each round of the loop that runs about `turns` times."""
    code, seen = code_of(game), []

    def watch(frame: FrameType, event: str, value: Any) -> None:
        if frame.f_code is code and event in ("line", "return"):
            data = [(k, v) for k, v in frame.f_locals.items() if isinstance(v, DATA)]
            seen.append((frame.f_lineno, frame.f_lasti, {k: shown(v, 40) for k, v in data}))

    def before_each_round(loop: ast.For | ast.While) -> list[dict[str, str]]:
        steps = [n for n, (line, *_) in enumerate(seen) if line == loop.body[0].lineno]
        return [seen[n - 1][2] for n in steps if seen[n][1] == seen[steps[0]][1]]

    Guard(LINES / 50, watcher=watch).run(lambda: game(seed))
    nodes = ast.walk(definition(code) or ast.Pass())
    loops = [before_each_round(node) for node in nodes if isinstance(node, ast.For | ast.While)]
    states = [*min(loops, key=lambda rounds: abs(len(rounds) - turns)), seen[-1][2]]
    names = [name for name in states[-1] if any(s.get(name) != states[0].get(name) for s in states)]
    word = "turn" if len(states) == turns + 1 else "round"
    texts = [", ".join(f"{name} = {s[name]}" for name in names if name in s) for s in states]
    rows = [(f"After {word} {n}" if n else f"Seed {seed} starts", t) for n, t in enumerate(texts)]
    return rows if len(rows) <= TURNS_SHOWN + 3 else [*rows[: TURNS_SHOWN + 1], ("…", ""), rows[-1]]


def try_out(games: int, game: Function, seed: int | None) -> Any:
    """One game, so that a fault comes with its seed. The seed `None` stands for a playtest."""
    if seed is not None:
        return game(seed)
    with redirect_stdout(io.StringIO()):  # A game may tell its story, and so many would be a flood.
        results = [copy(game(seed)) for seed in [*range(games), *range(REPLAYS)]]
    return Playtest(results[:games], results[games:], game)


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
    if not may_loop(playtest.game) or max(turns for _, turns in outcomes) == 1:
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
    return [*plain, answers.play_many(race_for_a_prize, 12), mixed, comma, plain[1] * 100]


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
class Study:
    """What a function made of the rows of a game: the learner's own, if that is ready."""

    result: Any
    rows: Rows
    is_own: bool

    def __repr__(self) -> str:
        return shown(self.result)

    def summary(self) -> list[tuple[str, str]]:
        ours = "the kit's race, because no my_game that passes has been run here"
        return [("Tried on", f"{GAMES:,} games of {'your own game' if self.is_own else ours}")]


def study(work: Function, function: Function, rows: Rows | None) -> Any:
    """`work(function, rows)`. With no rows given, use the game in the learner's notebook."""
    if rows is not None:
        return work(function, rows)
    with untraced():
        own: Rows = []
        with suppress(Exception, Stopped):  # An unfinished game must not hold up the other work.
            game = namespace_of(function)["my_game"]
            playtest = Guard(5 * LINES).run(partial(try_out, GAMES, game, None))
            own = [] if judge_playtest(playtest) else playtest.results
        results = own or [race(seed, goal=1 + seed % 150) for seed in range(GAMES)]
        rows = [result | {"seed": seed} for seed, result in enumerate(results)]
        given = [dict(row) for row in rows]
    return Study(work(function, given), rows, bool(own))


def drawn(draw: Function, rows: Rows) -> Any:
    with untraced():
        from puzzlekit.course.lessons.histograms import read_chart
        from puzzlekit.pictures.picture import Picture

        chart = Picture("The chart that is checked").add_subplot()
        turns = [row["turns"] for row in rows]

    def uncounted(method: Function, *arguments: Any, **options: Any) -> Any:
        """matplotlib runs thousands of lines for each bar, and those are not the learner's."""
        if len(chart.containers) > MOST_CALLS:
            raise Stopped(Trouble.TOO_SLOW)
        with untraced():
            return method(*arguments, **options)

    for name in ("hist", "bar", "barh"):
        setattr(chart, name, partial(uncounted, getattr(chart, name)))
    draw(rows, chart)
    with untraced():
        return read_chart(chart, turns)


def judge_chart(yours: Study, _: None) -> str | None:
    chart, turns = yours.result, [row["turns"] for row in yours.rows]
    games = f"The {GAMES:,} games of {'your game' if yours.is_own else 'our race'}"
    games += f" took from {min(turns)} to {max(turns)} turns."
    if chart.total is None:
        return "There are no bars on the `chart` that you were given. Draw on that, not a new one."
    if not chart.is_true and chart.total in range(2, GAMES):
        return f"{games} Your chart counts only {chart.total:g}. `bins` must reach past both ends."
    if not chart.is_true:
        return f"{games} Your chart does not show how many of them took each number of turns."
    if not all(label.strip() for label in chart.labels):
        return "The chart is right. Now label both axes, so that a stranger can read it."
    if re.fullmatch(r"(number of )?turns( in a game)?", chart.labels[1].lower().strip()):
        return "The chart is right, but the labels are swapped: the axis of the games says turns."
    if chart.labels[0] == "total of two dice":
        return "The chart is right, but that label is the lesson's. Say what your own axes show."
    return None


def scores() -> list[Rows]:
    """Wins of player 1, wins of player 2, and draws. None is near the edge of its interval."""
    tallies = [(130, 70, 0), (70, 130, 0), (106, 94, 0), (94, 106, 0), (120, 80, 100)]
    winners = [[1] * a + [2] * b + [0] * draws for a, b, draws in [*tallies, (810, 690, 0)]]
    return [[{"winner": w, "turns": 9, "seed": s} for s, w in enumerate(ws)] for ws in winners]


def wins(rows: Rows, player: int) -> int:
    return sum(row["winner"] == player for row in rows)


def describe_scores(rows: Rows | None) -> str:
    if rows is None:
        return f"findings(rows), with {GAMES:,} games of your own if they are ready"
    return f"{wins(rows, 1)} wins for player 1, {wins(rows, 2)} for player 2, {wins(rows, 0)} draws"


def judge_findings(yours: Any, given: Rows | None) -> str | None:
    yours, rows = (yours, given) if given else (yours.result, yours.rows)
    if not isinstance(yours, dict) or not {"low", "high", "favours"} <= yours.keys():
        return 'Return a dictionary with the keys `"low"`, `"high"` and `"favours"`.'
    low, high = yours["low"], yours["high"]
    if not all(isinstance(end, Real) and 0 <= float(end) <= 1 for end in (low, high)):
        return "The ends of the interval must be numbers from 0 to 1, such as 0.47."

    def is_near(share: ding.Estimate) -> bool:
        leeway = max(LEEWAY * (share.high - share.low), 0 if given else 4 / len(rows))
        return max(abs(low - share.low), abs(high - share.high)) < leeway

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
        praise=PLAYED,
        summary=Playtest.summary,
        cases=[*range(GAMES), None],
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
        cases=lambda: [(game, n) for n in (1, 2, 3, 300) for game in (race, race_for_a_prize)],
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
        run=partial(study, drawn),
        judge=judge_chart,
        cases=[None],
        describe=lambda _: f"draw_turns(rows, chart), with {GAMES:,} rows",
        praise="The chart shows every game at its number of turns, and both axes have a label.",
        summary=Study.summary,
        hints=[
            'Begin with `def draw_turns(rows, chart):`. Make a list of each row\'s `"turns"`.',
            "Give that list to `chart.hist`. Then call `chart.set` with `xlabel` and `ylabel`.",
        ],
    ),
    Exercise(
        answers.findings,
        run=partial(study, lambda findings, rows: findings(rows)),
        judge=judge_findings,
        cases=lambda: [*scores(), None],
        describe=describe_scores,
        summary=Study.summary,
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
        praise=f"Player 1's whole interval lies between 45% and 55%. {PLAYED}",
        summary=Playtest.summary,
        cases=[*range(100), None],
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
        "mine_and_yours",
        formerly="same_seed_twice",
        usual=True,
        why="""Both dice were made with the seed 7, so they roll the same numbers in the same
        order. That is how you can play any game again, to see what happened in it.""",
    ),
    Bug(
        answers.source("rolls_for_a_six"),
        fix=(
            "while roll != 6 and rolls < 50:\n        luck = Random(seed)",
            "luck = Random(seed)\n    while roll != 6 and rolls < 50:",
        ),
        given={"Random": Random},
        cases=range(8),
        hints=["Print each roll. What does a new die with the same seed always roll first?"],
    ),
    Prediction(
        "line_of_the_fish",
        formerly="comma_in_a_cell",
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
        "race_to_twenty",
        formerly="head_start",
        usual=602,
        why="""The whole interval is above 50%, so the race favours player 1. When both need the
        same number of rolls, player 1 gets there first.""",
    ),
    Reading(
        "race_to_two",
        usual=5,
        why="""Player 1 must roll a 1, and then player 2 must roll 2, 3, 4, 5 or 6. So player 2
        wins with a chance of 5 in 36, or 13.9%. Is that inside the simulator's interval below?""",
    ),
]
