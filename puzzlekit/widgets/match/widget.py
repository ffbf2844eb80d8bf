"""`ubongo.play`: the set-up panel, and then a match or the solo game."""

import html
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import ipywidgets as ui

from puzzlekit.text.arguments import as_seed
from puzzlekit.text.language import READER, _, translate
from puzzlekit.text.words import brief, listing
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.ubongo import match as rules
from puzzlekit.ubongo.bots import PACES
from puzzlekit.ubongo.cards import as_side, card
from puzzlekit.ubongo.match import Clock, Match, Solo, Stopwatch
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import ActivityBox, Message
from puzzlekit.widgets.match.race import MatchMat
from puzzlekit.widgets.tiles.widget import MatWidget

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

VARIANTS = {
    "standard": _("Standard: {rounds} rounds", rounds=rules.ROUNDS),
    "advanced": _("Advanced: fastest only"),
    "solo": _("Solo: {minutes} minutes", minutes=rules.SECONDS // 60),
}
OCCUPANTS = [_("person"), _("slow bot"), _("medium bot"), _("fast bot"), _("nobody")]


class Choices(NamedTuple):
    """All that the players agree on. A seed of None shuffles anew for each game."""

    side: str
    seats: list[str]
    seconds: float  # of the count
    variant: str
    seed: int | None

    def game(self, clock: Clock) -> Match | Solo:
        """A new game with these choices."""
        if self.variant == "solo":
            return Solo(self.side, seed=self.seed, clock=clock)
        advanced = self.variant == "advanced"
        return Match(self.seats, self.side, self.seconds, advanced, seed=self.seed, clock=clock)


def as_choices(
    side: str, seats: int | Sequence[str] | None, count: Any, variant: Any, seed: Any
) -> Choices:
    """Check the arguments. One person alone plays solo."""
    side, variant = as_side(side), variant.strip().lower() if isinstance(variant, str) else variant
    if variant not in list(VARIANTS):
        known = listing(map(repr, VARIANTS))
        raise PuzzleError(f"There is no variant {brief(variant)}: the variants are {known}.")
    taken = rules.as_seats(2 if seats is None else seats)
    if len(taken) == 1 and not taken[0].bot and variant == "standard":
        variant = "solo"
    if variant == "solo" and seats is not None and (len(taken) > 1 or taken[0].bot):
        raise PuzzleError("The solo game is for one person: leave the seats out.")
    seed = None if seed is None else as_seed(seed, error=PuzzleError)
    names = [seat.bot or seat.name for seat in taken]
    return Choices(side, names, rules.as_count(count, side), variant, seed)


def dropdown(label: str, texts: dict[str, str], value: str, **traits: Any) -> ui.Dropdown:
    options = [(translate(text), value) for value, text in texts.items()]
    return ui.Dropdown(description=translate(label), options=options, value=value, **traits)


class SetupPanel(ui.VBox):
    """Ordinary controls. `begin` gets the choices when Start is pressed."""

    def __init__(
        self, choices: Choices, begin: Callable[[Choices], None], go_back: Callable[[], None]
    ) -> None:
        self.begin = begin
        self.variant = dropdown(_("Variant"), VARIANTS, choices.variant)
        self.side = dropdown(_("Side"), {"A": _("A: easy"), "B": _("B: hard")}, choices.side)
        self.count = ui.BoundedFloatText(
            choices.seconds, max=rules.LONGEST_COUNT, step=1, description=translate(_("Count (s)"))
        )
        seed = "" if choices.seed is None else str(choices.seed)
        tip = translate(_("same seed, same cards"))
        self.seed = ui.Text(seed, description=translate(_("Seed")), placeholder=tip)
        names = choices.seats + [""] * (rules.MOST_SEATS - len(choices.seats))
        self.seats = [SeatRow(number, name) for number, name in enumerate(names, start=1)]
        self.start = ui.Button(description=translate(_("Start")), button_style="primary")
        self.back = ui.Button(description=translate(_("Back to the game")))
        self.problem = ui.HTML(style={"text_color": "var(--jp-error-color1, #c4321a)"})

        self.side.observe(self._follow_side, "value")
        self.variant.observe(self._follow_variant, "value")
        self.start.on_click(self._press_start)
        self.back.on_click(lambda button: go_back())
        self._follow_variant()
        settings = ui.VBox([self.variant, self.side, self.count, self.seed])
        columns = ui.Box([settings, ui.VBox(self.seats)], layout={"flex_flow": "row wrap"})
        title = ui.Label("Ubongo Trigo", style={"font_size": "20px", "font_weight": "bold"})
        tip = ui.HTML(translate(_("Choose who plays, and press Start. The youngest takes seat 1.")))
        frame = {"border": "1px solid #59C5C7", "padding": "10px", "max_width": "980px"}
        buttons = ui.HBox([self.start, self.back])
        super().__init__([title, tip, columns, buttons, self.problem], layout=frame)

    def typed(self) -> list[Any]:
        """The controls' values, in the order of `Choices`."""
        seats = [name for row in self.seats if (name := row.occupant())]
        seed = self.seed.value.strip()
        return [self.side.value, seats, self.count.value, self.variant.value, seed]

    def _follow_side(self, change: Any) -> None:
        if self.count.value == rules.COUNTS[change.old]:  # A count that was agreed on stays.
            self.count.value = rules.COUNTS[change.new]

    def _follow_variant(self, change: Any = None) -> None:
        self.count.disabled = self.variant.value != "standard"
        for row in self.seats:
            row.who.disabled = row.name.disabled = self.variant.value == "solo"

    def _press_start(self, button: ui.Button) -> None:
        side, seats, count, variant, seed = self.typed()
        try:
            seed = int(seed) if seed.removeprefix("-").isdecimal() else seed or None
            self.begin(as_choices(side, None if variant == "solo" else seats, count, variant, seed))
            self.problem.value = ""
        except ValueError as problem:
            why = translate(problem.args[0])
            self.problem.value = html.escape(why, quote=False)  # A Label cannot wrap.


class SeatRow(ui.HBox):
    """Who sits here: nobody, a bot, or a person with a name."""

    def __init__(self, number: int, name: str) -> None:
        who = name if name in PACES else "person" if name else "nobody"
        label, texts = _("Seat {number}", number=number), {str(each): each for each in OCCUPANTS}
        self.who = dropdown(label, texts, who, layout={"width": "205px"})
        self.name = ui.Text(
            translate(name) if who == "person" else "",
            placeholder=translate(_("Player {number}", number=number)),
            layout={"width": "110px"},
        )
        self.who.observe(self._follow_who, "value")
        self._follow_who()
        super().__init__([self.who, self.name])

    def occupant(self) -> str | None:
        """The seat as `ubongo.play(seats=...)` takes it."""
        if self.who.value == "person":
            name = self.name.value.strip() or self.name.placeholder
            return READER if name == translate(READER) else name
        return None if self.who.value == "nobody" else self.who.value

    def _follow_who(self, change: Any = None) -> None:
        self.name.layout.visibility = "visible" if self.who.value == "person" else "hidden"


class Race(MatWidget):
    """A game that is under way."""

    _esm = script("match/widget.js")
    _css = styles("tiles/tiles.css", "match/match.css")
    LABEL = "Ubongo Trigo"
    mat: MatchMat

    def receive(self, message: Message) -> None:
        with self.hold_sync():
            earlier = self.error if message.get("type") == "tick" else ""
            super().receive(message)
            self.error = self.error or earlier  # The next tick must not wipe an error away.


class Ubongo(ActivityBox):
    """Shows the set-up panel or the race. `game` is the latest match or solo game."""

    def __init__(self, choices: Choices, clock: Clock, at_once: bool) -> None:
        Stopwatch(clock)  # Refuse a bad clock now, not when Start is pressed.
        super().__init__()
        self.clock = clock
        self.race: Race | None = None
        self.panel = SetupPanel(choices, self.begin, self.go_back)
        self.set_up()
        if at_once:
            self.begin(choices)

    @property
    def game(self) -> Match | Solo | None:
        """The latest game, once there is one."""
        return self.race.mat.game if self.race else None

    def set_up(self) -> None:
        """Show the panel. A game that is left waits behind it, until another one begins."""
        self.panel.back.layout.display = None if self.game else "none"
        self.children = (self.panel,)

    def go_back(self) -> None:
        """Show the game that was left. Its clock did not stop."""
        if self.race:
            self.race.receive({"type": "tick"})
            self.children = (self.race,)

    def begin(self, choices: Choices) -> None:
        """Show a new game, with the first card still face down."""
        old, self.race = self.race, Race(MatchMat(choices.game(self.clock), self.set_up))
        self.children = (self.race,)
        if old:
            old.close()

    def describe(self) -> str:
        side, seats, _, variant, _ = self.panel.typed()
        stage = "set-up" if self.panel in self.children else "game"
        if variant == "solo":
            return f"Ubongo {stage}: side {side}, solo"
        return f"Ubongo {stage}: side {side}, {variant}, {listing(seats)}"

    def shown_state(self) -> object:
        return [self.panel.typed(), self.race and self.race.shown_state()]

    def picture(self) -> "Picture":
        from puzzlekit.pictures.tiling.boards import plot_board

        if self.race and self.race.mat.game.card_name:
            return self.race.picture()
        example = card(f"{self.panel.side.value}1")
        return plot_board(Board(example), description=f"{self.describe()}. An example card")


def play(
    side: str = "A",
    seats: int | Sequence[str] | None = None,
    count: float | None = None,
    variant: str = "standard",
    seed: int | None = None,
    clock: Clock = time.monotonic,
) -> Ubongo:
    """Play Ubongo Trigo. With `seats`, or `variant="solo"`, the set-up panel is skipped.

    A seat is a person's name, or "slow bot", "medium bot" or "fast bot". The variant is
    "standard", "advanced" or "solo". The same seed deals the same cards.
    """
    choices = as_choices(side, seats, count, variant, seed)
    return Ubongo(choices, clock, at_once=seats is not None or choices.variant == "solo")
