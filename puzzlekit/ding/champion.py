"""The top of the ladder. It imagines each move and the calls that could follow, and takes the best.

It knows that a call on its own turn costs it that turn, and that a call kept in reserve can save it
from drawing. It never makes a false call. `tools/train_champion.py` works out its weights.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from math import tanh

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.deck.cards import DECK
from puzzlekit.ding.events import UPHELD, Event
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card, left_of

#: About how often it gets to make its next call before anybody else changes the table.
UNDISTURBED = 0.85
LONGEST_PLAN = 4  # calls in a row

Features = Iterator[tuple[str, float]]  # each has a name and an amount


@cache
def weights() -> dict[str, list[float]]:
    """For each feature: its weight, and a further one that counts more as the hand gets smaller."""
    return json.loads(files(__package__).joinpath("champion.json").read_text(encoding="utf-8"))


def chance(view: View) -> float:
    """My chance of winning, if I now keep quiet and let the others play."""
    known, fewness, score = weights(), 1 / len(view.hand), 0.0
    for feature, amount in features(view):
        always, when_few = known.get(feature, (0, 0))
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


def after(view: View, card: Card, move: str = "play") -> View:
    """What I would see just after I "play" this card, or rightly "call" with it."""
    seat, counts = view.seat, view.counts
    event = Event(move, seat, card, verdict=UPHELD if move == "call" else None)
    return View(
        seat=seat,
        hand=tuple([held for held in view.hand if held is not card]),
        discards=(*view.discards, card),
        counts=(*counts[:seat], counts[seat] - 1, *counts[seat + 1 :]),
        turn=left_of(seat, len(counts)),
        left_to_draw=view.left_to_draw,
        recent=(event,),
        just=(move,),
        log=(*view.log, event),
    )


def features(view: View) -> Features:
    """What the champion judges its chances by. All comes from the view, and from the deck."""
    waiting = (view.seat - view.turn) % len(view.counts)  # so many play before I do
    yield f"I hold {min(len(view.hand), 9)}", 1
    yield f"I wait for {waiting}", 1
    yield f"I match the top, and wait for {waiting}", bool(view.playable)
    yield from my_conditions(view, waiting)
    yield from the_others(view, waiting)
    yield from unseen_cards(view)


def my_conditions(view: View, waiting: int) -> Features:
    provokable = 0
    for card in view.hand:
        condition = card.condition
        if condition.kind == "table":
            provokable += 1
            yield f"provokable card {min(provokable, 4)}", 1
            continue
        yield str(card), 1
        if not condition.after and condition.holds(view):
            sort = "top cards" if condition.depth else f"{condition.kind}/{condition.watches}"
            yield f"a call in reserve on {sort}", 1
            yield f"a call in reserve on {sort}, for each wait", waiting - 1
        elif condition.watches == "hand":
            smaller = (
                replace(view, hand=tuple([held for held in view.hand if held is not other]))
                for other in view.hand
                if other is not card
            )
            yield "a call is one card away", any(map(condition.holds, smaller))
    yield "all can be provoked", provokable == len(view.hand)


def the_others(view: View, waiting: int) -> Features:
    for place, count in enumerate(reversed(view.others), start=1):
        when = "next" if place == waiting else "before me" if place < waiting else "after me"
        yield f"{min(count, 7)} cards play {when}", 1


def unseen_cards(view: View) -> Features:
    """The others hold some of the cards that I cannot see, and will play them."""
    seen = {(card.colour, card.number) for card in view.hand + view.discards}
    unseen = [card for card in DECK if (card.colour, card.number) not in seen]
    colours, numbers = {card.colour for card in view.hand}, {card.number for card in view.hand}
    mine = [card.colour in colours or card.number in numbers for card in unseen]
    yield "I could follow", sum(mine) / len(unseen)

    top, next_holds = view.top, view.counts[view.turn]
    fitting = [follow for card, follow in zip(unseen, mine, strict=True) if card.matches(top)]
    can_play = 1 - (1 - len(fitting) / len(unseen)) ** next_holds
    yield f"the next can play, holding {min(next_holds, 3)}", can_play
    yield "I could follow the next", can_play * sum(fitting) / max(1, len(fitting))

    open_calls = sum(card.condition.holds(view) for card in unseen if card.condition.depth > 1)
    yield "calls that the pile gives away", open_calls * sum(view.others) / len(unseen)
