"""What the page is told of a game of DING!.

Everything here is made from a View, so it cannot hold a card that the seat may not see.
"""

from collections.abc import Sequence
from typing import Any

from puzzlekit.ding.deck.happenings import HAPPENINGS
from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.events import FALSE, TOO_LATE, UPHELD, Event
from puzzlekit.ding.rules import Rules
from puzzlekit.ding.view import View
from puzzlekit.pictures.ding.cards import FILL, INK
from puzzlekit.text.words import counted

Scene = dict[str, Any]
LOG_LINES = 40


def face(card: Card) -> Scene:
    return {
        "name": str(card),
        "number": card.number,
        "colour": card.colour,
        "symbol": card.symbol,
        "condition": str(card.condition),
        "fill": FILL[card.colour],
        "ink": INK[card.colour],
    }


def hand(view: View, marked: bool, calls: bool) -> list[Scene]:
    """A hand in the order of the deck. Marks say what can be played or called right now."""
    playable = view.playable if marked and view.turn == view.seat else []
    callable_ = view.callable if marked and calls else []
    latest = view.recent[0]
    drawn = view.hand[len(view.hand) - latest.drew :] if latest.seat == view.seat else ()
    order = list(FILL)
    return [
        face(card)
        | {"playable": card in playable, "callable": card in callable_, "new": card in drawn}
        for card in sorted(view.hand, key=lambda card: (order.index(card.colour), card.number))
    ]


def felt(
    view: View, names: Sequence[str], rules: Rules, over: bool, everyone: bool = False
) -> Scene:
    """All that lies open on the table, and what has been said there.

    A call that came too late is only a line in the log, unless it is the viewer's own
    or the scene is for `everyone`.
    """
    move = next(moment for moment, event in newest_first(view) if event is view.recent[0])
    return {
        "moment": len(view.log) - 1,
        "seats": [
            {"name": name, "count": view.counts[seat], "says": says(view, seat, names)}
            for seat, name in enumerate(names)
        ],
        "turn": None if over else view.turn,
        "pile": [face(card) for card in view.discards],
        "toDraw": view.left_to_draw,
        "move": motion(view, rules) | {"moment": move},
        "log": [
            {
                "moment": moment,
                "text": event.describe(names),
                "why": event.why,
                "counts": moment >= move and event.verdict != TOO_LATE,
            }
            for moment, event in newest_first(view)[:LOG_LINES]
        ],
        "verdict": verdict(view, names, rules, move, everyone),
        "ending": ending(view, names) if over else None,
    }


def newest_first(view: View) -> list[tuple[int, Event]]:
    return list(enumerate(view.log))[::-1]


def motion(view: View, rules: Rules) -> Scene:
    """The latest move: which cards should be seen to fly, and whether the turn jumped."""
    event = view.recent[0]
    return {
        "seat": event.seat,
        "laid": event.kind == "play" or event.verdict == UPHELD,
        "drew": event.drew,
        "called": event.kind == "call",
        "jumped": event.kind == "call" and next_seat(event, view, rules) is not None,
    }


def says(view: View, seat: int, names: Sequence[str]) -> str:
    """The words in a seat's speech bubble: what they have just done, but for laying a card."""
    words = []
    for event in [event for event in view.recent if event.seat == seat]:
        target = "" if event.target is None else lower_you(names[event.target])
        if event.kind in HAPPENINGS:
            words.append(HAPPENINGS[event.kind].did.format(target))
        elif event.kind == "provoke":
            words.append(f"provoked {target}")
        elif event.kind == "draw":
            words.append("drew a card" if event.drew else "passed")
    return ", ".join(list(dict.fromkeys(words))[-2:])


def verdict(
    view: View, names: Sequence[str], rules: Rules, move: int, everyone: bool
) -> Scene | None:
    """The latest call, why it was judged so, and what came of it."""
    for moment, event in newest_first(view):
        also_ran = event.verdict == TOO_LATE and event.seat != view.seat and not everyone
        if event.verdict and not also_ran:
            then = consequence(event, names, next_seat(event, view, rules))
            return {
                "moment": moment,
                "verdict": event.verdict,
                "fresh": moment >= move,
                "who": f"{names[event.seat]} called with the {event.card}",
                "why": event.why,
                "then": then if moment >= move else "",
            }
    return None


def next_seat(call: Event, view: View, rules: Rules) -> int | None:
    """The seat that this call passed the turn to, if it did."""
    resumed = call.verdict == FALSE and rules.after_false_call == "resume"
    if resumed or call.verdict == TOO_LATE or not view.counts[call.seat]:
        return None
    return (call.seat + 1) % len(view.counts)


def consequence(call: Event, names: Sequence[str], onward: int | None) -> str:
    if call.verdict == TOO_LATE:
        return "There is no penalty, and play goes on."
    penalty = f"Penalty: {counted(call.drew, 'card')}. " if call.drew else ""
    if onward is None:
        return f"{penalty}Play goes on where it was." if call.verdict == FALSE else ""
    whose = "your" if names[call.seat] == "You" else f"{names[call.seat]}’s"
    return f"{penalty}Play jumps to {whose} left: {lower_you(names[onward])}."


def ending(view: View, names: Sequence[str]) -> str:
    if 0 not in view.counts:
        return "Out of turns: nobody won."
    return f"{names[view.counts.index(0)]} won!"


def lower_you(name: str) -> str:
    return "you" if name == "You" else name
