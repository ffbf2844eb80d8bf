"""The choices before a game of Ubongo, and the panel that asks for them."""

import html
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as ui

from puzzlekit.text.arguments import as_seed
from puzzlekit.text.language import READER, _, translate
from puzzlekit.text.words import brief, listing
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.ubongo.bots import PACES
from puzzlekit.ubongo.cards import as_side
from puzzlekit.ubongo.match import (
    COUNTS,
    LONGEST_COUNT,
    MOST_SEATS,
    ROUNDS,
    SECONDS,
    Clock,
    Match,
    Solo,
    as_count,
    as_seats,
)

VARIANTS = {
    "standard": _("Standard: {rounds} rounds", rounds=ROUNDS),
    "advanced": _("Advanced: fastest only"),
    "solo": _("Solo: {minutes} minutes", minutes=SECONDS // 60),
}
OCCUPANTS = [_("person"), _("slow bot"), _("medium bot"), _("fast bot"), _("nobody")]


@dataclass
class Choices:
    """All that the players agree on. A seed of None shuffles anew for each game."""

    side: str
    seats: list[str]
    count: float
    variant: str
    seed: int | None

    def game(self, clock: Clock) -> Match | Solo:
        """A new game with these choices."""
        if self.variant == "solo":
            return Solo(self.side, seed=self.seed, clock=clock)
        advanced = self.variant == "advanced"
        return Match(self.seats, self.side, self.count, advanced, seed=self.seed, clock=clock)


def as_choices(
    side: str, seats: int | Sequence[str] | None, count: Any, variant: Any, seed: Any
) -> Choices:
    """Check the arguments. One person alone plays solo."""
    side, variant = as_side(side), variant.strip().lower() if isinstance(variant, str) else variant
    if variant not in list(VARIANTS):
        known = listing(map(repr, VARIANTS))
        raise PuzzleError(f"There is no variant {brief(variant)}: the variants are {known}.")
    taken = as_seats(2 if seats is None else seats)
    if len(taken) == 1 and not taken[0].bot and variant == "standard":
        variant = "solo"
    if variant == "solo" and seats is not None and (len(taken) > 1 or taken[0].bot):
        raise PuzzleError("The solo game is for one person: leave the seats out.")
    seed = None if seed is None else as_seed(seed, error=PuzzleError)
    names = [seat.bot or seat.name for seat in taken]
    return Choices(side, names, as_count(count, side), variant, seed)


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
            choices.count, max=LONGEST_COUNT, step=1, description=translate(_("Count (s)"))
        )
        seed = "" if choices.seed is None else str(choices.seed)
        tip = translate(_("same seed, same cards"))
        self.seed = ui.Text(seed, description=translate(_("Seed")), placeholder=tip)
        names = [*choices.seats, *[""] * MOST_SEATS]
        self.seats = [SeatRow(number, names[number - 1]) for number in range(1, MOST_SEATS + 1)]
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

    def offer_way_back(self, offered: bool) -> None:
        """Show or hide the button that returns to the game that was left."""
        self.back.layout.display = None if offered else "none"

    def typed(self) -> list[Any]:
        """The controls' values, in the order of `Choices`."""
        seats = [name for row in self.seats if (name := row.occupant())]
        return [
            self.side.value,
            seats,
            self.count.value,
            self.variant.value,
            self.seed.value.strip(),
        ]

    def _follow_side(self, change: Any) -> None:
        if self.count.value == COUNTS[change.old]:  # A count that was agreed on stays.
            self.count.value = COUNTS[change.new]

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
