"""The questions that the panel can ask of DING!, as calls, and their answers in plain words."""

from collections.abc import Callable, Mapping
from typing import Any

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.lab.comparison import MEASURES, Comparison, company, compare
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


def code(function: Callable, arguments: dict[str, Any]) -> str:
    """What a learner would type to run the same experiment."""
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
    """The sentence above a chart."""
    if isinstance(result, Comparison):
        return result.verdict
    fair = f"A fair share is {result.fair_share:.1%}."
    match chart:
        case "wins":
            rate, others = result.win_rate(0).value, company(result.experiment.bots[1:])
            first = f"The first bot, {result.names[0]},"
            return f"{first} won {rate:.1%} of these games against {others}. {fair}"
        case "seats":
            rate = result.winners.count(result.rules.starter) / result.games
            return f"Whoever started won {rate:.1%} of these games. {fair}"
        case "turns":
            return f"These games lasted {result.average('turns').value:.1f} turns on average."
        case "calls":
            return f"These games had {result.average('calls').value:.1f} upheld calls on average."
        case "conditions" if any(result.calls):
            card, fired = next(iter(result.fire_rates().items()))
            how_often = f"in {fired.value:.1%} of games"
            return f"No card was rightly called more often than the {card}: {how_often}."
        case "conditions":
            return "No call was upheld in these games."
    if not result.unfinished:
        return "Every one of these games had a winner."
    games, cap = counted(result.unfinished, "game"), counted(result.rules.max_turns, "turn")
    return f"In {games}, nobody had won after {cap}."
