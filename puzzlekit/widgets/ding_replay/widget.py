"""A game of DING!, step by step, with all hands open."""

import copy
from typing import TYPE_CHECKING, Any

import traitlets

from puzzlekit.ding.game import Game
from puzzlekit.ding.lab.simulation import Results
from puzzlekit.text.arguments import whole
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity
from puzzlekit.widgets.ding_replay.rewinding import REPLAY_WORDS, Rewinding, open_hands
from puzzlekit.widgets.ding_table.widget import TableWidget
from puzzlekit.widgets.felt.scene import Scene

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


class Replay(Rewinding, Activity):
    """What `ding.replay(...)` gives. Step 0 is the deal, and each event is one step more."""

    _esm = script("ding_replay/replay.js")
    _css = styles("felt/felt.css", "ding_replay/replay.css")
    WORDS = REPLAY_WORDS | {"label": "DING! replay"}
    scene = traitlets.Dict().tag(sync=True)

    def __init__(self, game: Game, step: int = 0) -> None:
        self.game = copy.copy(game)  # If the game goes on, this copy stays as it is.
        self.game.positions = list(game.positions)
        last = self.game.moment
        step = whole("step", step, -last - 1, last) % (last + 1)
        super().__init__(scene=open_hands(self.game, step))

    @property
    def step(self) -> int:
        return self.scene["moment"]

    @property
    def _replayed(self) -> Scene:
        return self.scene

    def go(self, step: int) -> None:
        """Show the table just after this step, or after the nearest one that there is."""
        self.scene = open_hands(self.game, step)

    def describe(self) -> str:
        told = self.scene["log"][0]["text"]
        return f"DING! replay, step {self.step} of {self.game.moment}. {told}"

    def picture(self) -> "Picture":
        from puzzlekit.pictures.ding.cards import plot_table

        return plot_table(self.scene)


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
