"""Experiments on DING! without code: set the sliders, press Run, and read the chart."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as ui

from puzzlekit import saving
from puzzlekit.ding.bots import BOTS, Bot, Player, as_bot
from puzzlekit.ding.lab.comparison import MEASURES, Comparison, company, compare
from puzzlekit.ding.lab.simulation import Results, as_code, as_csv, simulate
from puzzlekit.ding.live import own_bots
from puzzlekit.ding.rules import Rules
from puzzlekit.text.arguments import as_seed, whole
from puzzlekit.text.spreadsheet import for_excel
from puzzlekit.text.words import counted
from puzzlekit.widgets.base import ActivityBox

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


Settings = dict[str, Any]

QUESTIONS = {
    "What happens?": "simulate",
    "Is the first bot better?": "bots",
    "Do my house rules matter?": "rules",
}
HOUSE_RULES = ("hand_size", "dings", "penalty", "after_false_call", "liveliness")
HABITS = ("attention", "reaction", "false_calls")
CUSTOM = "custom"  # the bot that is made from the sliders
CHARTS = {
    "Who wins": "wins",
    "Wins by seat": "seats",
    "Length of a game": "turns",
    "Calls in a game": "calls",
    "Conditions that fire": "conditions",
    "Unfinished games": "unfinished",
}
GAMES = (20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
GROUPS = {
    "House rules": HOUSE_RULES,
    "Players": ("players", "bot", "others", *HABITS),
    "Experiment": ("games", "seed", "rotate"),
}
# Jupyter's own spacing would leave the sliders too short for a finger.
SPACING = """<style>
.pk-panel .widget-tab-contents { padding: 6px !important; }
.pk-panel .widget-readout { min-width: 48px; max-width: 48px; }
</style>"""
ONLY_WITH_CALLS = ("penalty", "after_false_call", "liveliness", *HABITS)
BOLD = "font-weight: 600"
LARGEST_SEED = 10**15  # A page would round a much larger number.
EXPORT = Path("ding-games.csv")  # The files are numbered, so that none is ever replaced.


class Panel(ActivityBox):
    """What `ding.panel()` gives. `.result` is the Results or Comparison that it shows."""

    def __init__(self, bots: Sequence[Player] = (), games: int = 200, seed: int | None = 1) -> None:
        self.bots: dict[str, Player] = {**own_bots(bots, [CUSTOM]), **{name: name for name in BOTS}}
        games = whole("games", games, 1)
        seed = whole("seed", as_seed(seed), -LARGEST_SEED, LARGEST_SEED)
        self.controls = make_controls(list(self.bots), games, seed)
        snug = {"width": "auto", "flex": "none"}
        self.run_button = ui.Button(
            description="Run", button_style="primary", icon="play", layout=snug
        )
        self.save_button = ui.Button(description="Save games", layout=snug)
        self.chart = ui.Dropdown(description="Show", style={"description_width": "initial"})
        self.progress = ui.FloatProgress(max=1, layout={"width": "auto", "flex": "1"})
        self.image = ui.Image(layout={"max_width": "min(100%, 560px)", "margin": "0"})
        self.finding = ui.HTML()
        self.status, self.figures, self.code = ui.HTML(), ui.HTML(), ui.HTML()
        super().__init__([self._arranged()], layout={"max_width": "1060px"})
        self.add_class("pk-panel")
        self._copy_habits()
        self._run()
        self.controls["bot"].observe(lambda _: self._copy_habits(), "value")
        for habit in HABITS:
            self.controls[habit].observe(lambda _: self._customise(), "value")
        for control in self.controls.values():
            control.observe(lambda _: self._adjust(), "value")
        self.chart.observe(lambda _: self._guarded(self._show), "value")
        self.run_button.on_click(lambda _: self.run())
        self.save_button.on_click(lambda _: self._guarded(self._save))

    def _arranged(self) -> ui.Widget:
        """The settings stand beside the answer, or above it where there is no room."""
        question = ui.HBox([self.controls["question"], self.run_button], layout={"flex": "none"})
        spacing = ui.HTML(SPACING, layout={"display": "none"})
        settings = ui.VBox([question, tabs(self.controls), spacing], layout={"flex": "1 1 370px"})
        window = ui.Box([self.image], layout={"max_height": "324px", "display": "block"})
        tools = ui.HBox([self.chart, self.save_button, self.progress])
        answer = [tools, self.status, self.finding, window, self.figures, self.code]
        return ui.HBox(
            [settings, ui.VBox(answer, layout={"flex": "100 1 480px", "min_width": "0"})],
            layout={"flex_flow": "row wrap", "grid_gap": "4px 12px"},
        )

    @property
    def settings(self) -> Settings:
        return {name: control.value for name, control in self.controls.items()}

    def run(self) -> None:
        """Play the games. If that fails, say why, and keep the result from before."""
        self.run_button.disabled, self.status.value = True, paragraph("Playing…")
        self._guarded(self._run)
        self.run_button.disabled, self.progress.layout.visibility = False, "hidden"

    def _run(self) -> None:
        settings = self.settings
        self.progress.value, self.progress.layout.visibility = 0, "visible"
        function, arguments = call_for(settings, self.bots)
        self.result: Results | Comparison = function(**arguments, progress=self._advance)
        self.progress.layout.visibility = "hidden"
        self._ran, options = settings, charts(settings)
        if list(self.chart.options) != list(options.items()):
            self.chart.options = list(options.items())
            self.chart.index = 0
        self.code.value = block(code(function, arguments), "The same in code")
        self._show()
        self._adjust()

    def _advance(self, done: int, games: int) -> None:
        self.progress.value = done / games

    def _show(self) -> None:
        if self.chart.value is None:  # Its options are being changed.
            return
        if isinstance(self.result, Comparison):
            self.result = self.result.by(self.chart.value)
        self.image.value = self.picture().png()
        self.finding.value = paragraph(finding(self.result, self.chart.value), BOLD)
        self.figures.value = block(repr(self.result), "In figures")

    def _save(self) -> None:
        """Write the games that the chart shows to a new file."""
        path = saving.write_numbered(EXPORT, for_excel(as_csv(self.result.recipe_columns())))
        self.status.value = paragraph(f"The games in the chart are saved as {path}.")

    def _copy_habits(self) -> None:
        """Set the three sliders to the habits of the bot that was chosen."""
        self._copying = True
        if player := self.bots.get(self.controls["bot"].value):
            for habit in HABITS:
                self.controls[habit].value = getattr(as_bot(player), habit)
        self._copying = False

    def _customise(self) -> None:
        if not self._copying:
            self.controls["bot"].value = CUSTOM

    def _adjust(self) -> None:
        """Offer only what can be played, and say when the chart is out of date."""
        controls, settings = self.controls, self.settings
        controls["hand_size"].max = min(20, 80 // settings["players"])
        always_rotates = QUESTIONS[settings["question"]] != "simulate"
        controls["rotate"].layout.visibility = "hidden" if always_rotates else "visible"
        for name in ONLY_WITH_CALLS:
            controls[name].disabled = not settings["dings"]
        stale = self.settings != self._ran
        self.status.value = paragraph(self._advice(stale), BOLD if stale else "")
        self.image.layout.border = "2px dashed grey" if stale else "2px solid transparent"

    def _advice(self, stale: bool) -> str:
        if stale:
            return "The settings have changed. Press Run."
        if self._penalty_is_idle():
            return "Nobody called falsely, so the rules on false calls did nothing."
        return "Change a setting, then press Run."

    def _penalty_is_idle(self) -> bool:
        results = self.result.a if isinstance(self.result, Comparison) else self.result
        rules = ("penalty", "after_false_call")
        changed = any(getattr(results.rules, rule) != getattr(Rules(), rule) for rule in rules)
        return changed and not any(results.false_calls)

    def _guarded(self, action: Callable[[], None]) -> None:
        """Jupyter would hide an exception from a control, so show it."""
        try:
            action()
        except (Exception, KeyboardInterrupt) as problem:
            notes = getattr(problem, "__notes__", [])
            text = " ".join([f"{type(problem).__name__}: {problem}", *notes])
            self.status.value = paragraph(text, "color: var(--jp-error-color1, #c4321a)", "alert")

    def describe(self) -> str:
        return f"DING! experiment panel. {self._ran['question']}"

    def picture(self) -> "Picture":
        if isinstance(self.result, Comparison):
            return self.result.plot()
        return self.result.plot(self.chart.value)

    def shown_state(self) -> object:
        return [self.settings, self.chart.value, self.figures.value, self.code.value]


def paragraph(text: str, style: str = "", role: str = "status") -> str:
    style = f"line-height: 1.3; overflow-wrap: anywhere; {style}"
    return f'<div role="{role}" style="{style}">{escape(text)}</div>'


def block(text: str, title: str) -> str:
    """Text that stays folded until its title is pressed."""
    style = "margin: 0; font-size: 12px; line-height: 1.35; white-space: pre-wrap"
    summary = f'<summary style="cursor: pointer; line-height: 22px">{title}</summary>'
    return f'<details>{summary}<pre style="{style}">{escape(text)}</pre></details>'


# The sliders and menus


def make_controls(bots: list[str], games: int, seed: int) -> dict[str, Any]:
    """One control for each setting. Those for house rules have the names that Rules gives them."""
    follows = {"the caller’s left": "left", "the turn resumes": "resume"}
    return {
        "question": ui.Dropdown(options=list(QUESTIONS), **look("Question", "initial")),
        "games": ui.SelectionSlider(options=sorted({*GAMES, games}), value=games, **look("Games")),
        "seed": ui.IntText(seed, **look("Seed")),
        "rotate": ui.Checkbox(False, indent=False, **look("Change seats after each game")),
        "players": ui.IntSlider(4, min=2, max=7, **look("Players")),
        "bot": ui.Dropdown(options=[*bots, CUSTOM], **look("First bot")),
        "attention": slider("Its attention", 0, 1, 0.05, ".0%"),
        "reaction": slider("Its seconds to call", 0.1, 3, 0.1, ".1f"),
        "false_calls": slider("Its false calls", 0, 0.2, 0.01, ".0%"),
        "others": ui.Dropdown(options=bots, value="random", **look("The others")),
        "hand_size": ui.IntSlider(8, min=1, max=20, **look("Hand size")),
        "dings": ui.Checkbox(True, indent=False, **look("DING! calls allowed")),
        "penalty": ui.IntSlider(1, min=0, max=8, **look("Penalty cards")),
        "after_false_call": ui.Dropdown(options=follows, **look("After a false call")),
        "liveliness": slider("Coughs etc. ×", 0, 10, 0.5, ".1f", value=1),
    }


def slider(label: str, least: float, most: float, step: float, form: str, value: float = 0) -> Any:
    return ui.FloatSlider(value, min=least, max=most, step=step, readout_format=form, **look(label))


def look(description: str, width: str = "120px") -> dict[str, Any]:
    layout, style = {"width": "auto", "flex": "1"}, {"description_width": width}
    return {"description": description, "layout": layout, "style": style}


def tabs(controls: dict[str, Any]) -> ui.Tab:
    """A tab for each group, with as many columns as there is room for."""
    columns = {"grid_template_columns": "repeat(auto-fill, minmax(270px, 1fr))"}
    pages = [
        ui.GridBox([controls[name] for name in names], layout=columns) for names in GROUPS.values()
    ]
    return ui.Tab(pages, titles=list(GROUPS))


# The questions, as calls, and their answers in plain words


def call_for(settings: Settings, bots: Mapping[str, Any]) -> tuple[Callable, dict[str, Any]]:
    """The function that answers the question, and its arguments."""
    rules = Rules(**{name: settings[name] for name in HOUSE_RULES})
    custom = Bot(name=CUSTOM, **{habit: round(settings[habit], 2) for habit in HABITS})
    first, other = bots.get(settings["bot"], custom), bots[settings["others"]]
    others = [other] * (settings["players"] - 1)
    size = {"games": settings["games"], "seed": settings["seed"]}
    match QUESTIONS[settings["question"]]:
        case "bots":
            return compare, {"a": first, "b": other, "players": others, "rules": rules, **size}
        case "rules":
            return compare, {"a": rules, "b": Rules(), "players": [first, *others], **size}
    rotate = settings["rotate"]
    return simulate, {"players": [first, *others], "rules": rules, "rotate": rotate, **size}


def code(function: Callable, arguments: dict[str, Any]) -> str:
    """What a learner would type to run the same experiment."""
    lines = [f"    {name}={typed(value)}," for name, value in arguments.items()]
    return "\n".join([f"ding.{function.__name__}(", *lines, ")"])


def typed(value: object) -> str:
    """An argument, as a learner would type it."""
    if isinstance(value, list):
        return f"[{', '.join(map(typed, value))}]"
    if isinstance(value, Bot) and value.name == CUSTOM:
        return f"ding.{as_code(value)}"
    return f"ding.{value}" if isinstance(value, Rules) else repr(value)


def charts(settings: Settings) -> dict[str, str]:
    """What can be shown of the answer, with the most telling first."""
    kind = QUESTIONS[settings["question"]]
    if kind == "simulate":
        return CHARTS
    first = "wins" if kind == "bots" else "turns"
    return {MEASURES[name].capitalize(): name for name in (first, *MEASURES)}


def finding(result: Results | Comparison, chart: str) -> str:
    """The sentence above a chart."""
    if isinstance(result, Comparison):
        return result.verdict
    fair = f"A fair share is {result.fair_share:.1%}."
    match chart:
        case "wins":
            rate, others = result.win_rate(0).value, company(result.experiment.bots[1:])
            first = f"The first bot, {result.names[0]},"
            return f"{first} won {rate:.1%} of these games against {others}. {fair}"
        case "seats":
            rate = result.winners.count(result.rules.starter) / result.games
            return f"Whoever started won {rate:.1%} of these games. {fair}"
        case "turns":
            return f"These games lasted {result.average('turns').value:.1f} turns on average."
        case "calls":
            return f"These games had {result.average('calls').value:.1f} upheld calls on average."
        case "conditions" if any(result.calls):
            card, fired = next(iter(result.fire_rates().items()))
            how_often = f"in {fired.value:.1%} of games"
            return f"No card was rightly called more often than the {card}: {how_often}."
        case "conditions":
            return "No call was upheld in these games."
    if not result.unfinished:
        return "Every one of these games had a winner."
    games, cap = counted(result.unfinished, "game"), counted(result.rules.max_turns, "turn")
    return f"In {games}, nobody had won after {cap}."
