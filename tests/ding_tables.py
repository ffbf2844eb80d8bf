"""What the tests of the DING! table share."""

from contextlib import suppress

from puzzlekit import ding


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def quiet_scene(hands, discards="blue 7", draw_pile=(), **rules):
    """A game in which no bot coughs of its own accord."""
    return ding.arrange(hands, discards, draw_pile, ding.Rules(liveliness=0, **rules))


def send(widget, kind, **more):
    """Do as the page does, and give the scene that it gets back."""
    widget.receive({"type": kind, **more})
    assert widget.error == ""
    return widget.scene


def sensible_message(game):
    """What a careful learner would do now, as the page would report it; or None."""
    view = game.view(0)
    if game.over:
        return None
    if game.rules.dings and view.callable:
        return {"type": "call", "card": str(view.callable[0])}
    if game.turn != 0:
        return None
    return {"type": "play", "card": str(view.playable[0])} if view.playable else {"type": "draw"}


def sensible_move(table):
    if message := sensible_message(table.game):
        with suppress(ding.IllegalMove):  # Untimed, a bot may get its call in first.
            getattr(table, message.pop("type"))(*message.values())
