"""The top of the ladder. It imagines each move and the calls that could follow, and takes the best.

It knows that a call on its own turn costs it that turn, and that a call kept in reserve can save it
from drawing. It never makes a false call. `tools/train_champion.py` works out its weights.
"""

import json
from functools import cache
from importlib.resources import files
from math import tanh

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.rivals.foresight import after
from puzzlekit.ding.rivals.signs import signs
from puzzlekit.ding.view import View

#: About how often it gets to make its next call before anybody else changes the table.
UNDISTURBED = 0.85
LONGEST_PLAN = 4  # calls in a row


@cache
def weights() -> dict[str, list[float]]:
    """For each sign: its weight, and a further one that counts more as the hand gets smaller."""
    return json.loads(files(__package__).joinpath("weights.json").read_text(encoding="utf-8"))


def chance(view: View) -> float:
    """My chance of winning, if I now keep quiet and let the others play."""
    known, fewness, score = weights(), 1 / len(view.hand), 0.0
    for sign, amount in signs(view):
        always, when_few = known.get(sign, (0, 0))
        score += amount * (always + when_few * fewness)
    return (1 + tanh(score / 2)) / 2  # the logistic curve


def worth(view: View, card: Card, move: str, calls: int = LONGEST_PLAN) -> float:
    """My chance of winning after this move, with the best of the calls that it opens."""
    view = after(view, card, move)
    if not view.hand:
        return 1.0
    quiet = chance(view)
    onward = [worth(view, each, "call", calls - 1) for each in view.callable] if calls else []
    return quiet + UNDISTURBED * (max([quiet, *onward]) - quiet)


class Champion(Bot):
    name = "champion"

    def choose(self, view: View) -> Card:
        first, *others = view.playable
        return max(view.playable, key=lambda card: worth(view, card, "play")) if others else first

    def call(self, view: View) -> Card | None:
        calls = {card: worth(view, card, "call") for card in view.callable}
        if not calls:
            return None
        if view.turn == view.seat:
            quiet = max([worth(view, card, "play") for card in view.playable], default=0)
        else:
            quiet = chance(view)
        best = max(calls, key=lambda card: calls[card])
        return best if calls[best] >= quiet else None

    def provoke(self, view: View) -> str | None:
        waiting = [card for card in view.hand if card.condition.kind == "table"]
        if len(waiting) > 1:
            waiting.sort(key=lambda card: -worth(view, card, "call"))
        return waiting[0].condition.after if waiting else None
