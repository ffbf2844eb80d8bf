"""Going through a game step by step: the part that the replay and a finished table share."""

from puzzlekit.ding.game import Game
from puzzlekit.widgets.base import Message
from puzzlekit.widgets.felt.scene import FELT_WORDS, Scene, felt, hand

REPLAY_WORDS = FELT_WORDS | {
    "autoplay": "Play",
    "pause": "Pause",
    "toDeal": "Deal",
    "previousCall": "« Call",
    "stepBack": "‹ Back",
    "stepOn": "Step ›",
    "nextCall": "Call »",
    "toEnd": "End",
    "slider": "Step",
    "counter": "Step {step} of {last}",
    "replayPrompt": "Press Step to go on. Point at a card to read it.",
    "canBePlayed": "can be played",
    "canBeCalled": "can be called",
    "justDrawn": "just drawn",
    "space": "Space",
    "keyStep": "step",
    "keyCalls": "calls",
    "keyEnds": "deal, end",
    "keyAutoplay": "play, pause",
    "keyPile": "pile",
}


def open_hands(game: Game, step: int) -> Scene:
    """The table just after this step, or after the nearest one that there is."""
    step = min(max(0, step), game.moment)
    scene = felt(game, step, reader=None)
    views = [game.view(seat, step) for seat in range(game.players)]
    return scene | {
        "hands": [hand(view, scene["ending"] is None, game.rules.dings) for view in views],
        "last": game.moment,
        "callSteps": [moment for moment, event in enumerate(game.log) if event.verdict],
    }


class Rewinding:
    """Answers the replay's buttons. A widget says what it shows, and how to `go` elsewhere."""

    @property
    def _replayed(self) -> Scene:
        raise NotImplementedError

    def go(self, step: int) -> None:
        raise NotImplementedError

    def on_go(self, message: Message) -> None:
        self.go(int(message["step"]))

    def on_step(self, message: Message) -> None:
        self.go(self._replayed["moment"] + int(message["by"]))

    def on_next_call(self, message: Message) -> None:
        step, calls = self._replayed["moment"], self._replayed["callSteps"]
        self.go(min([call for call in calls if call > step], default=step))

    def on_previous_call(self, message: Message) -> None:
        step, calls = self._replayed["moment"], self._replayed["callSteps"]
        self.go(max([call for call in calls if call < step], default=step))
