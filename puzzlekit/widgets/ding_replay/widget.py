"""A game of DING!, step by step, with all hands open."""

import copy
from typing import Any

import traitlets

from puzzlekit.ding.game import Game
from puzzlekit.ding.lab.results import Results
from puzzlekit.pictures.ding.table import plot_open_hands
from puzzlekit.pictures.picture import Picture
from puzzlekit.text.arguments import whole
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity, Message
from puzzlekit.widgets.ding_table.widget import TableWidget
from puzzlekit.widgets.felt import scene as ding_scene


class Replay(Activity):
    """What `ding.replay(...)` gives. Step 0 is the deal, and each event is one step more."""

    _esm = script("ding_replay/replay.js")
    _css = styles("felt/felt.css", "ding_replay/replay.css")
    scene = traitlets.Dict().tag(sync=True)

    def __init__(self, game: Game, step: int = 0) -> None:
        super().__init__()
        self.game = copy.copy(game)  # If the game goes on, this copy's log stays as it is.
        last = self.game.moment
        self.go(whole("step", step, -last - 1, last) % (last + 1))

    @property
    def step(self) -> int:
        return self.scene["moment"]

    def go(self, step: int) -> None:
        """Show the table just after this step, or after the nearest one that there is."""
        game = self.game
        step = min(max(0, step), game.moment)
        position, log = game.positions[step], game.log[: step + 1]
        views = [position.view(seat, log) for seat in range(game.players)]
        over = game.over and step == game.moment
        self.scene = ding_scene.felt(views[0], game.names, game.rules, over, everyone=True) | {
            "hands": [ding_scene.hand(view, not over, game.rules.dings) for view in views],
            "last": game.moment,
            "callSteps": [moment for moment, event in enumerate(game.log) if event.verdict],
        }

    def on_go(self, message: Message) -> None:
        self.go(int(message["step"]))

    def on_step(self, message: Message) -> None:
        self.go(self.step + int(message["by"]))

    def on_next_call(self, message: Message) -> None:
        self.go(min([s for s in self.scene["callSteps"] if s > self.step], default=self.step))

    def on_previous_call(self, message: Message) -> None:
        self.go(max([s for s in self.scene["callSteps"] if s < self.step], default=self.step))

    def describe(self) -> str:
        told = self.scene["log"][0]["text"]
        return f"DING! replay, step {self.step} of {self.game.moment}. {told}"

    def picture(self) -> Picture:
        return plot_open_hands(self.scene)


def find_game(source: Any, number: int | None) -> Game:
    """The game meant by the arguments of `ding.replay`."""
    if isinstance(source, Results):
        return source.game(0 if number is None else number)
    if isinstance(source, Game):
        if number is not None:
            raise ValueError("That is a single game, so leave out the number. Did you mean step=?")
        return source
    if source is not None and not isinstance(source, TableWidget):
        raise ValueError(
            "Replay a table from ding.play(), the results of ding.simulate() or a Game, "
            f"not {type(source).__name__!r}. For a comparison, give its .a or its .b."
        )
    table = TableWidget.latest if source is None else source.table
    if table is None:
        raise ValueError("There is no game to replay yet. Play one first, with ding.play().")
    if number is not None:
        return table.games[whole("The game's number", number, 0, len(table.games) - 1)]
    # Straight after "New game", it is the game before that is wanted.
    return next((game for game in reversed(table.games) if game.moment), table.game)
