"""Imagine a move before making it."""

from puzzlekit.ding.deck.vocabulary import Card, left_of
from puzzlekit.ding.events import UPHELD, Event
from puzzlekit.ding.view import View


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
        log=view.events.followed_by(event),
    )
