"""The DING! table on screen. The page is only ever sent what the learner's own seat may see."""

from collections.abc import Callable
from typing import Any, ClassVar

import traitlets

from puzzlekit.ding.deck.happenings import HAPPENINGS
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.live.clock import PACES
from puzzlekit.ding.live.opponents import YOU
from puzzlekit.ding.live.table import Table
from puzzlekit.ding.view import View
from puzzlekit.pictures.ding.table import plot_table
from puzzlekit.pictures.picture import Picture
from puzzlekit.text.words import counted
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity, Message
from puzzlekit.widgets.felt import scene as ding_scene
from puzzlekit.widgets.felt.scene import Scene

DEEDS = [{"name": h.name, "text": h.text, "aimed": h.aimed} for h in HAPPENINGS.values()]


class TableWidget(Activity):
    """What `ding.play()` gives. `.game` is the game in play."""

    _esm = script("ding_table/table.js")
    _css = styles("felt/felt.css", "ding_table/table.css")
    scene = traitlets.Dict().tag(sync=True)
    choices = traitlets.Dict({"paces": list(PACES), "deeds": DEEDS}).tag(sync=True)
    latest: ClassVar[Table | None] = None  # the table last played at, for `ding.replay()`

    def __init__(self, table: Table, coach: bool = False) -> None:
        self.table, self.coach = table, bool(coach)
        self._notice = (0, "")  # a remark, and the moment of the game that it is about
        super().__init__(scene=self._scene())
        self._remember()

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def problem(self) -> Exception | None:
        """The error of a bot or a condition, if one has stopped the game."""
        return self.table.problem

    def describe(self) -> str:
        bots = counted(len(self.table.players), "bot")
        return f"DING! table: you against {bots}. {self.scene['prompt']}"

    def picture(self) -> Picture:
        return plot_table(self.scene)

    # Messages from the page

    def on_tick(self, message: Message) -> None:
        self.table.catch_up()
        self.scene = self._scene()

    def on_play(self, message: Message) -> None:
        self._try(self.table.play, message["card"])

    def on_draw(self, message: Message) -> None:
        self._try(self.table.draw)

    def on_call(self, message: Message) -> None:
        self._try(self.table.call, message["card"], message.get("seen"))

    def on_do(self, message: Message) -> None:
        self._try(self.table.do, message["what"], message.get("target"))

    def on_provoke(self, message: Message) -> None:
        event = self._try(self.table.provoke, message["target"], message["what"])
        if event and event.kind == "provoke":
            self._remark(f"{self.table.names[event.target]} did not fall for it.")

    def on_next(self, message: Message) -> None:
        if not self._try(self.table.step) and not self.table.stopped:
            self._remark("Nobody calls. They are all waiting for you.")

    def on_pause(self, message: Message) -> None:
        self._try(self.table.pause)

    def on_resume(self, message: Message) -> None:
        self._try(self.table.resume)

    def on_pace(self, message: Message) -> None:
        self._try(self.table.set_pace, message["pace"])

    def on_coach(self, message: Message) -> None:
        self.coach = bool(message["on"])
        self._remark("")

    def on_deal(self, message: Message) -> None:
        self._try(self.table.deal)

    def _try(self, action: Callable[..., Any], *arguments: Any) -> Any:
        """Do what the learner asked, or say why not."""
        result, remark = None, ""
        try:
            result = action(*arguments)
        except IllegalMove as refusal:
            remark = str(refusal)
        finally:
            self._remember()
            self._remark(remark)
        return result

    def _remember(self) -> None:
        """Become the latest table, unless nothing has happened here and something has there."""
        latest = TableWidget.latest
        if self.table.started or not (latest and any(game.moment for game in latest.games)):
            TableWidget.latest = self.table

    def _remark(self, text: str) -> None:
        self._notice = (self.game.moment, text)
        self.scene = self._scene()

    # What the page is told

    def _scene(self) -> Scene:
        table, rules, view = self.table, self.game.rules, self.game.view(YOU)
        moment, remark = self._notice
        return ding_scene.felt(view, table.names, rules, self.game.over) | {
            "deal": len(table.games),
            "styles": ["", *map(str, table.players)],
            "hand": ding_scene.hand(view, self.coach and not table.stopped, rules.dings),
            "mustDraw": self.coach and view.turn == YOU and not (table.stopped or view.playable),
            "prompt": self._prompt(view),
            "remark": remark if moment == self.game.moment else "",
            "bait": None if table.stopped else bait(view, table.names),
            "wanted": [c.condition.after for c in view.hand if c.condition.after in HAPPENINGS],
            "calls": rules.dings,
            "mayProvoke": table.may_provoke,
            "coach": self.coach,
            "pace": table.time.pace,
            "started": table.started,
            "paused": table.time.paused,
            "stopped": table.stopped,
            "ticking": table.needs_ticks,
        }

    def _prompt(self, view: View) -> str:
        table = self.table
        if table.problem:
            return (
                f"A bot or a condition failed ({type(table.problem).__name__}). "
                "To see why, write table = ding.play(...), and afterwards raise table.problem"
            )
        if self.game.over:
            return "To see every hand, run ding.replay() in a new cell."
        if table.time.paused and not table.time.untimed:
            return "Paused." if table.started else "Read your cards, then press Start."
        if view.turn != YOU:
            return f"{table.names[view.turn]}’s turn." + " Press Next." * table.time.untimed
        if self.coach and not view.playable:
            return f"Your turn. Nothing matches the {view.top}, so draw a card."
        return f"Your turn. Play any {view.top.colour} card or any {view.top.number}, or else draw."


def bait(view: View, names: tuple[str, ...]) -> Scene | None:
    """A bot's try at provoking the learner, which stands until the learner does something."""
    for event in reversed(view.log):
        if event.seat == YOU:
            break
        if event.hoping_for and event.target == YOU:
            return {"text": event.describe(names), "what": event.hoping_for, "target": event.seat}
    return None
