"""The questions that the panel can ask of DING!, as calls, and their answers in plain words."""

from collections.abc import Callable, Mapping
from typing import Any

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.lab.comparison import MEASURES, Comparison, company, compare
from puzzlekit.ding.lab.seating import Player
from puzzlekit.ding.lab.simulation import Results, simulate
from puzzlekit.ding.rules import Rules
from puzzlekit.text.words import counted

Settings = dict[str, Any]

QUESTIONS = {
    "What happens?": "simulate",
    "Is the first bot better?": "bots",
    "Do my house rules matter?": "rules",
}
HOUSE_RULES = ("hand_size", "dings", "penalty", "after_false_call", "liveliness")
HABITS = ("attention", "reaction", "false_calls")
CUSTOM = "custom"  # the bot that is made from the sliders
CHARTS = {
    "Who wins": "wins",
    "Wins by seat": "seats",
    "Length of a game": "turns",
    "Calls in a game": "calls",
    "Conditions that fire": "conditions",
    "Unfinished games": "unfinished",
}


def call_for(settings: Settings, bots: Mapping[str, Any]) -> tuple[Callable, dict[str, Any]]:
    """The function that answers the question, and its arguments."""
    rules = Rules(**{name: settings[name] for name in HOUSE_RULES})
    custom = Bot(name=CUSTOM, **{habit: round(settings[habit], 2) for habit in HABITS})
    first, other = bots.get(settings["bot"], custom), bots[settings["others"]]
    others = [other] * (settings["players"] - 1)
    size = {"games": settings["games"], "seed": settings["seed"]}
    match QUESTIONS[settings["question"]]:
        case "bots":
            return compare, {"a": first, "b": other, "players": others, "rules": rules, **size}
        case "rules":
            return compare, {"a": rules, "b": Rules(), "players": [first, *others], **size}
    rotate = settings["rotate"]
    return simulate, {"players": [first, *others], "rules": rules, "rotate": rotate, **size}


def experiment(
    settings: Settings, bots: Mapping[str, Player], progress: Callable[[int, int], None]
) -> Results | Comparison:
    function, arguments = call_for(settings, bots)
    return function(**arguments, progress=progress)


def code(settings: Settings, bots: Mapping[str, Player]) -> str:
    """What a learner would type to run the same experiment."""
    function, arguments = call_for(settings, bots)
    lines = [f"    {name}={as_code(value)}," for name, value in arguments.items()]
    return "\n".join([f"ding.{function.__name__}(", *lines, ")"])


def as_code(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(as_code, value))}]"
    if isinstance(value, Bot) and value.name == CUSTOM:
        habits = ", ".join(f"{habit}={getattr(value, habit)}" for habit in HABITS)
        return f"ding.Bot(name={CUSTOM!r}, {habits})"
    return "ding." * isinstance(value, Rules) + repr(value)


def charts(settings: Settings) -> dict[str, str]:
    """What can be shown of the answer, with the most telling first."""
    kind = QUESTIONS[settings["question"]]
    if kind == "simulate":
        return CHARTS
    first = "wins" if kind == "bots" else "turns"
    return {MEASURES[name].capitalize(): name for name in (first, *MEASURES)}


def finding(result: Results | Comparison, chart: str) -> str:
    return result.verdict if isinstance(result, Comparison) else FINDINGS[chart](result)


def wins(results: Results) -> str:
    rate, others = results.win_rate(0).value, company(results.experiment.bots[1:])
    return (
        f"The first bot, {results.names[0]}, won {rate:.1%} of these games against {others}. "
        f"A fair share is {results.fair_share:.1%}."
    )


def seats(results: Results) -> str:
    rate, fair = results.winners.count(results.rules.starter) / results.games, results.fair_share
    return f"Whoever started won {rate:.1%} of these games. A fair share is {fair:.1%}."


def turns(results: Results) -> str:
    return f"These games lasted {results.average('turns').value:.1f} turns on average."


def calls(results: Results) -> str:
    return f"These games had {results.average('calls').value:.1f} upheld calls on average."


def conditions(results: Results) -> str:
    card, rate = next(iter(results.fire_rates().items()))
    if not rate.value:
        return "No call was upheld in these games."
    return f"No card was rightly called more often than the {card}: in {rate.value:.1%} of games."


def unfinished(results: Results) -> str:
    if not results.unfinished:
        return "Every one of these games had a winner."
    games, cap = counted(results.unfinished, "game"), counted(results.rules.max_turns, "turn")
    return f"In {games}, nobody had won after {cap}."


FINDINGS = {each.__name__: each for each in (wins, seats, turns, calls, conditions, unfinished)}
