"""What a chart of the panel shows, in a plain sentence or two."""

from puzzlekit.ding.lab.comparison import Comparison, company
from puzzlekit.ding.lab.simulation import Results
from puzzlekit.text.words import counted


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
