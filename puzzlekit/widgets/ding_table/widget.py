"""The DING! table on screen. The page is only ever sent what the learner's own seat may see."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import traitlets

from puzzlekit.ding.bots import BOTS
from puzzlekit.ding.events import Names
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.happenings import HAPPENINGS
from puzzlekit.ding.live import NAMES, YOU, Table, own_bots
from puzzlekit.ding.view import View
from puzzlekit.text.words import counted
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity, Message
from puzzlekit.widgets.ding_replay.rewinding import REPLAY_WORDS, Rewinding, open_hands
from puzzlekit.widgets.ding_table import guidance
from puzzlekit.widgets.ding_table.words import ACTS, BOT_STYLES, PACE_NAMES, TABLE_WORDS
from puzzlekit.widgets.felt.scene import Scene, felt, hand

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

READING = 3.0  # table seconds for which a refusal is mentioned, however fast the game moves on


class Remark(NamedTuple):
    """An answer to the learner, which stands until the game moves on."""

    text: str = ""
    moment: int = 0
    refused_at: float = -math.inf  # the table's time, if it is the reason for a refusal


class TableWidget(Rewinding, Activity):
    """What `ding.play()` gives. `.game` is the game in play."""

    _esm = script("ding_table/table.js")
    _css = styles("felt/felt.css", "ding_table/table.css", "ding_replay/replay.css")
    WORDS = REPLAY_WORDS | TABLE_WORDS
    scene = traitlets.Dict().tag(sync=True)
    choices = traitlets.Dict().tag(sync=True)
    replay = traitlets.Dict().tag(sync=True)  # empty, unless a replay takes the table's place
    latest: ClassVar[Table | None] = None  # the table last played at, for `ding.replay()`

    def __init__(self, table: Table, coach: bool = False) -> None:
        self.table, self.coach = table, bool(coach)
        self._bots = own_bots([bot for bot in table.players if bot not in BOTS.values()]) | BOTS
        self._said = Remark()
        super().__init__(scene=self._scene(), choices=self._choices())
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

    def picture(self) -> "Picture":
        from puzzlekit.pictures.ding.cards import plot_table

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
        if self.game.over:
            self._remark("The game is over. Press Replay or Play again.")
        elif not self._try(self.table.step) and not self.table.stopped:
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
        self.replay = {}
        self._try(self.table.deal)

    def on_seat(self, message: Message) -> None:
        self.replay = {}
        self._try(self.table.seat, [self._bots[name] for name in message["bots"]])

    def on_leave_replay(self, message: Message) -> None:
        self.replay = {}

    @property
    def _replayed(self) -> Scene:
        return self.replay or open_hands(self.game, 0)

    def go(self, step: int) -> None:
        """Show this step of the game with all hands open, which takes a game that is over."""
        if self.game.over:
            self.replay = open_hands(self.game, step)
        else:
            self._remark("The hands stay hidden until the game is over.")

    def _try(self, action: Callable[..., Any], *arguments: Any) -> Any:
        """Do what the learner asked, or say why not."""
        try:
            result = action(*arguments)
        except IllegalMove as refusal:
            result, self._said = None, Remark(str(refusal), self.game.moment, self.table.time.now)
        else:
            self._said = Remark()
        self._remember()
        self.scene = self._scene()
        return result

    def _remember(self) -> None:
        """Become the latest table, unless nothing has happened here and something has there."""
        latest = TableWidget.latest
        if self.table.started or not (latest and any(game.moment for game in latest.games)):
            TableWidget.latest = self.table

    def _remark(self, text: str) -> None:
        self._said = Remark(text, self.game.moment)
        self.scene = self._scene()

    # What the page is told

    def _choices(self) -> Scene:
        """What the menus offer, and the words that depend on the rules."""
        rules = self.game.rules
        return {
            "paces": list(PACE_NAMES.items()),
            "deeds": [
                {"name": name, "text": happening.text, "act": ACTS[name]}
                for name, happening in HAPPENINGS.items()
            ],
            "seats": NAMES[1:],
            "bots": [(name, BOT_STYLES.get(name, name)) for name in self._bots],
            "welcome": guidance.welcome(rules),
            "howToPlay": guidance.how_to_play(rules),
            "keys": guidance.keys(rules),
        }

    def _scene(self) -> Scene:
        table, game, view = self.table, self.game, self.game.view(YOU)
        your_turn = view.turn == YOU and not table.stopped
        return felt(game, game.moment, YOU) | {
            "deal": len(table.games),
            "styles": ["", *map(str, table.players)],
            "seated": [n for bot in table.players for n, each in self._bots.items() if each is bot],
            "hand": hand(view, self.coach and not table.stopped, game.rules.dings),
            "yourTurn": your_turn,
            "mustDraw": self.coach and your_turn and not view.playable,
            "main": guidance.main_button(table),
            "prompt": guidance.prompt(table, self.coach),
            "remark": self._standing_remark(),
            "bait": None if table.stopped else bait(view, table.names),
            "wanted": [
                {"what": card.condition.after, "card": str(card)}
                for card in view.hand
                if card.condition.after in HAPPENINGS
            ],
            "targets": [{"seat": seat, "name": table.names[seat]} for seat in table.easiest_first],
            "calls": game.rules.dings,
            "mayProvoke": table.may_provoke,
            "coach": self.coach,
            "pace": table.time.pace,
            "started": table.started,
            "stopped": table.stopped,
            "ticking": table.needs_ticks,
        }

    def _standing_remark(self) -> str:
        """Once the game has moved on, the reason for a refusal may be untrue. The fact is not."""
        if self._said.moment == self.game.moment:
            return self._said.text
        if self.table.time.now < self._said.refused_at + READING and not self.table.stopped:
            return f"Your last move did not count. {guidance.prompt(self.table, self.coach)}"
        return ""


def bait(view: View, names: Names) -> Scene | None:
    """A bot's try at provoking the learner, which stands until the learner does something."""
    for event in reversed(view.log):
        if event.seat == YOU:
            break
        if event.hoping_for and event.target == YOU:
            return {"text": event.describe(names), "what": event.hoping_for, "target": event.seat}
    return None
