"""One person's seat at a DING! table: what their page is told, and what its messages do.

It needs no widget. The page is only ever sent what that seat may see.
"""

import math
from typing import Any, NamedTuple

from puzzlekit.ding.bots import BOTS
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.happenings import HAPPENINGS
from puzzlekit.ding.live import NAMES, YOU, Table, own_bots
from puzzlekit.text.language import _, joined
from puzzlekit.widgets.ding_table.scene import Scene, choices, open_hands, seat_scene

Message = dict[str, Any]
READING = 3.0  # table seconds for which a refusal is mentioned, however fast the game moves on
PACE_NAMES = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "untimed": _("Untimed")}
BOT_STYLES = {  # A seat shows its bot's name, so that is translated too.
    _("random"): _("random: plays any card that fits"),
    _("sleepy"): _("sleepy: slow, and easy to trick"),
    _("hasty"): _("hasty: quick, and sometimes wrong"),
    _("planner"): _("planner: keeps its options open"),
    _("cheeky"): _("cheeky: tries to trick you"),
    _("sharp"): _("sharp: quick, and hard to trick"),
}


class Remark(NamedTuple):
    """An answer to the learner, which stands until the game moves on."""

    text: str = ""
    moment: int = 0
    refused_at: float = -math.inf  # the table's time, if it is the reason for a refusal


class TableSession:
    """Send the page `choices()` once, and `scene()` and `replay` after each message."""

    def __init__(self, table: Table, coach: bool = False, seat: int = YOU) -> None:
        self.table, self.coach, self.seat = table, bool(coach), seat
        self.replay: Scene = {}  # empty, unless a replay takes the table's place
        self._bots = own_bots([bot for bot in table.players if bot not in BOTS.values()]) | BOTS
        self._said = Remark()

    @property
    def game(self) -> Game:
        return self.table.game

    def receive(self, message: Message) -> None:
        """Call the method that the message names, such as `on_draw`, or say why not."""
        try:
            if message["type"] != "tick":
                self._said = Remark()
            self.check(message)
            getattr(self, f"on_{message['type']}")(message)
        except IllegalMove as refusal:
            self._said = Remark(refusal.args[0], self.game.moment, self.table.time.now)

    def check(self, message: Message) -> None:
        """A table of several people has further reasons to refuse a move."""

    def on_tick(self, message: Message) -> None:
        self.table.catch_up()

    def on_play(self, message: Message) -> None:
        self.table.play(message["card"], message.get("seen"), self.seat)

    def on_draw(self, message: Message) -> None:
        self.table.draw(message.get("seen"), self.seat)

    def on_call(self, message: Message) -> None:
        self.table.call(message["card"], message.get("seen"), self.seat)

    def on_do(self, message: Message) -> None:
        self.table.do(message["what"], message.get("target"), self.seat)

    def on_provoke(self, message: Message) -> None:
        event = self.table.provoke(message["target"], message["what"], self.seat)
        if event.kind == "provoke":
            self._remark(_("{name} did not fall for it.", name=self.table.names[message["target"]]))

    def on_next(self, message: Message) -> None:
        if self.game.over:
            self._remark(_("The game is over. Press Replay or Play again."))
        elif not self.table.step() and not self.table.stopped:
            self._remark(_("Nobody calls. They are all waiting for you."))

    def on_pause(self, message: Message) -> None:
        self.table.pause()

    def on_resume(self, message: Message) -> None:
        self.table.resume()

    def on_pace(self, message: Message) -> None:
        self.table.set_pace(message["pace"])

    def on_coach(self, message: Message) -> None:
        self.coach = bool(message["on"])

    def on_deal(self, message: Message) -> None:
        self.replay = {}
        self.table.deal()

    def on_seat(self, message: Message) -> None:
        self.replay = {}
        self.table.seat([self._bots[name] for name in message["bots"]])

    def on_leave_replay(self, message: Message) -> None:
        self.replay = {}

    def on_go(self, message: Message) -> None:
        """Show a step of the game with all hands open, which takes a game that is over."""
        if self.game.over:
            self.replay = open_hands(self.table.seen_by(self.seat), int(message["step"]))
            self.replay["reader"] = self.seat
        else:
            self._remark(_("The hands stay hidden until the game is over."))

    def _remark(self, text: str) -> None:
        self._said = Remark(text, self.game.moment)

    def choices(self) -> Scene:
        return choices(self.game.rules) | {
            "paces": list(PACE_NAMES.items()),
            "seats": NAMES[1:],
            "bots": [(name, BOT_STYLES.get(name, name)) for name in self._bots],
        }

    def scene(self) -> Scene:
        table = self.table
        scene = seat_scene(table.seen_by(self.seat), self.seat, self.coach and not table.stopped)
        prompt, bots = self._prompt(scene), table.opponents.bots
        easiest_first = sorted(table.opponents.seats, key=lambda seat: -bots[seat].gullibility)
        return scene | {
            "deal": len(table.games),
            "styles": [
                *[""] * len(table.people),
                *(_(str(bot)) if bot in BOTS.values() else str(bot) for bot in table.players),
            ],
            "seated": [n for bot in table.players for n, each in self._bots.items() if each is bot],
            "yourTurn": scene["yourTurn"] and not table.stopped,
            "main": self._main_button(),
            "prompt": prompt,
            "remark": self._standing_remark(prompt),
            "provocation": None if table.stopped else self._provocation(),
            "wanted": [
                {"what": card.condition.after, "card": str(card)}
                for card in self.game.hands[self.seat]
                if card.condition.after in HAPPENINGS
            ],
            "targets": [{"seat": seat, "name": table.names[seat]} for seat in easiest_first],
            "mayProvoke": self.seat not in table.provoked,
            "coach": self.coach,
            "pace": table.time.pace,
            "started": table.started,
            "stopped": table.stopped,
            "ticking": table.needs_ticks,
        }

    def _prompt(self, scene: Scene) -> str:
        table = self.table
        if table.problem:
            return _(
                "A bot or a condition failed ({error}). "
                "To see why, write table = ding.play(...), and afterwards raise table.problem",
                error=type(table.problem).__name__,
            )
        if table.game.over:
            return _("The game is over. Press Replay to see every hand, or Play again.")
        if table.time.paused and not table.time.untimed:
            return _("Paused.") if table.started else _("Read your cards, then press Start.")
        waits = table.time.untimed and not scene["yourTurn"]
        return joined([scene["prompt"], _("Press Next.")]) if waits else scene["prompt"]

    def _main_button(self) -> dict[str, str] | None:
        """What the first button says, and the type of the message that it sends."""
        table = self.table
        if table.stopped:
            return {"label": _("Play again"), "type": "deal"}
        if table.time.untimed:
            return {"label": _("Next"), "type": "next"}
        if table.time.paused:
            return {"label": _("Resume") if table.started else _("Start"), "type": "resume"}
        return {"label": _("Pause"), "type": "pause"}

    @property
    def is_remark_fresh(self) -> bool:
        return self.table.time.now < self._said.refused_at + READING

    def _standing_remark(self, prompt: str) -> str:
        """Once the game has moved on, the reason for a refusal may be untrue. The fact is not."""
        if self._said.moment == self.game.moment:
            return self._said.text
        if self.is_remark_fresh and not self.table.stopped:
            return joined([_("Your last move did not count."), prompt])
        return ""

    def _provocation(self) -> Scene | None:
        """A bot's try at provoking the learner, which stands until the learner does something."""
        for event in reversed(self.game.log):
            if event.seat == self.seat:
                break
            if event.hoping_for and event.target == self.seat:
                text = event.describe(self.table.names)
                return {"text": text, "what": event.hoping_for, "target": event.seat}
        return None
