"""The DING! table and the replay, in a notebook."""

import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import traitlets

from puzzlekit.ding.game import Game
from puzzlekit.ding.lab.simulation import Results
from puzzlekit.ding.live import Table
from puzzlekit.ding.saved import load_games
from puzzlekit.text.arguments import whole
from puzzlekit.text.language import _
from puzzlekit.text.words import counted
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity, Message
from puzzlekit.widgets.ding_table.scene import STYLES, open_hands
from puzzlekit.widgets.ding_table.session import TableSession

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


class DingWidget(Activity):
    _esm = script("ding_table/widget.js")
    _css = styles(*STYLES, "ding_table/table.css")
    TRANSLATED = True
    scene = traitlets.Dict().tag(sync=True)

    def picture(self) -> "Picture":
        from puzzlekit.pictures.ding.cards import plot_table

        return plot_table(self.scene)


class TableWidget(DingWidget):
    """What `ding.play()` gives. `.game` is the game in play."""

    LABEL = _("DING! table")
    latest: ClassVar[Table | None] = None  # the table last played at, for `ding.replay()`
    choices = traitlets.Dict().tag(sync=True)
    replay = traitlets.Dict().tag(sync=True)

    def __init__(self, table: Table, coach: bool = False) -> None:
        self.table, self.session = table, TableSession(table, coach)
        super().__init__(scene=self.session.scene(), choices=self.session.choices())
        self._remember()

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def problem(self) -> Exception | None:
        """The error of a bot or a condition, if one has stopped the game."""
        return self.table.problem

    def apply(self, message: Message) -> None:
        self.session.receive(message)
        self.scene, self.replay = self.session.scene(), self.session.replay
        if message["type"] != "tick":
            self._remember()

    def _remember(self) -> None:
        """Become the latest table, unless nothing has happened here and something has there."""
        latest = TableWidget.latest
        if self.table.started or not (latest and any(game.moment for game in latest.games)):
            TableWidget.latest = self.table

    def describe(self) -> str:
        bots = counted(len(self.table.players), "bot")
        return f"DING! table: you against {bots}. {self.scene['prompt']}"


class Replay(DingWidget):
    """What `ding.replay(...)` gives. Step 0 is the deal, and each event is one step more."""

    LABEL = _("DING! replay")

    def __init__(self, game: Game, step: int = 0) -> None:
        self.game = copy.copy(game)  # If the game goes on, this copy stays as it is.
        last = self.game.moment
        step = whole("step", step, -last - 1, last) % (last + 1)
        super().__init__(scene=open_hands(self.game, step))

    @property
    def step(self) -> int:
        return self.scene["moment"]

    def on_go(self, message: Message) -> None:
        self.scene = open_hands(self.game, int(message["step"]))

    def describe(self) -> str:
        told = self.scene["log"][0]["text"]
        return f"DING! replay, step {self.step} of {self.game.moment}. {told}"


def find_game(source: Any, number: int | None) -> Game:
    """The game meant by the arguments of `ding.replay`."""
    if isinstance(source, str | Path) and Path(source).suffix:
        source = load_games(source)[0]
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
