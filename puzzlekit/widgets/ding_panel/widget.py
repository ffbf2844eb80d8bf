"""Experiments on DING! without code: set the sliders, press Run, and read the chart."""

from collections.abc import Sequence
from html import escape
from typing import Any

import ipywidgets as ui

from puzzlekit.ding.bots import BOTS
from puzzlekit.ding.lab.comparison import Comparison
from puzzlekit.ding.lab.results import Results
from puzzlekit.ding.lab.seating import Player, as_bot
from puzzlekit.pictures.picture import Picture
from puzzlekit.text.arguments import whole
from puzzlekit.widgets.base import Pictured
from puzzlekit.widgets.ding_panel.questions import (
    CUSTOM,
    HABITS,
    HOUSE_RULES,
    QUESTIONS,
    Settings,
    charts,
    code,
    experiment,
)

GAMES = (20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
GROUPS = {
    "Experiment": ("games", "seed", "rotate"),
    "Players": ("players", "bot", *HABITS, "others"),
    "House rules": HOUSE_RULES,
}
ONLY_WITH_CALLS = ("penalty", "after_false_call", "liveliness", *HABITS)


def make_controls(bots: list[str], games: int, seed: int) -> dict[str, Any]:
    """One control for each setting. Those for house rules have the names that Rules gives them."""

    def look(description: str) -> dict[str, Any]:
        layout, style = {"width": "auto", "flex": "none"}, {"description_width": "112px"}
        return {"description": description, "layout": layout, "style": style}

    follows = {"the caller’s left": "left", "the turn resumes": "resume"}
    return {
        "question": ui.Dropdown(options=list(QUESTIONS), **look("Question")),
        "games": ui.SelectionSlider(options=sorted({*GAMES, games}), value=games, **look("Games")),
        "seed": ui.IntText(seed, **look("Seed")),
        "rotate": ui.Checkbox(False, **look("Rotate the seats")),
        "players": ui.IntSlider(4, min=2, max=7, **look("Players")),
        "bot": ui.Dropdown(options=[*bots, CUSTOM], **look("First bot")),
        "attention": ui.FloatSlider(
            max=1, step=0.05, readout_format=".0%", **look("its attention")
        ),
        "reaction": ui.FloatSlider(
            min=0.1, max=3, readout_format=".1f", **look("its reaction (s)")
        ),
        "false_calls": ui.FloatSlider(
            max=0.2, step=0.01, readout_format=".0%", **look("its false calls")
        ),
        "others": ui.Dropdown(options=bots, value="random", **look("The others")),
        "hand_size": ui.IntSlider(8, min=1, max=20, **look("Hand size")),
        "dings": ui.Checkbox(True, **look("DING! calls allowed")),
        "penalty": ui.IntSlider(1, min=0, max=8, **look("False call: cards")),
        "after_false_call": ui.Dropdown(options=follows, **look("False call: next")),
        "liveliness": ui.FloatSlider(
            1, min=0, max=10, step=0.5, readout_format=".1f", **look("Coughs etc. ×")
        ),
    }


class Panel(Pictured, ui.VBox):
    """What `ding.panel()` gives. `.result` is the Results or Comparison that it shows."""

    def __init__(self, bots: Sequence[Player] = (), games: int = 200, seed: int = 1) -> None:
        self.bots = named(bots)
        games, seed = whole("games", games, 1), whole("seed", seed, 0, 10**15)
        self.controls = make_controls(list(self.bots), games, seed)
        self.run_button = ui.Button(description="Run", button_style="primary", icon="play")
        self.chart = ui.Dropdown(description="Show", style={"description_width": "initial"})
        self.progress = ui.FloatProgress(max=1, layout={"width": "auto", "flex": "1"})
        self.image = ui.Image(layout={"max_width": "100%", "align_self": "flex-start"})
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

    def _arranged(self) -> ui.Widget:
        column = [self.controls["question"]]
        for title, names in GROUPS.items():
            column += [ui.HTML(f"<b>{title}</b>"), *[self.controls[name] for name in names]]
        answer = [ui.HBox([self.run_button, self.chart, self.progress]), self.status]
        answer += [self.image, self.figures, self.code]
        left = ui.VBox(column, layout={"flex": "0 0 360px", "margin": "0 16px 0 0"})
        right = ui.VBox(answer, layout={"flex": "1 1 480px", "min_width": "0"})
        return ui.HBox([left, right], layout={"flex_flow": "row wrap"})

    @property
    def settings(self) -> Settings:
        return {name: control.value for name, control in self.controls.items()}

    def run(self) -> None:
        """Play the games. If that fails, say why, and keep the result from before."""
        self.run_button.disabled, self.status.value = True, "Playing…"
        self._guarded(self._run)
        self.run_button.disabled, self.progress.layout.visibility = False, "hidden"

    def _run(self) -> None:
        settings = self.settings
        self.progress.value, self.progress.layout.visibility = 0, "visible"
        self.result: Results | Comparison = experiment(settings, self.bots, self._advance)
        self.progress.layout.visibility = "hidden"
        self._ran, options = settings, charts(settings)
        if list(self.chart.options) != list(options.items()):
            self.chart.options = list(options.items())
            self.chart.index = 0
        self.code.value = block(code(settings, self.bots), "The same in code", folded=True)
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
        self.figures.value = block(repr(self.result), "In figures")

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
        self.status.value = "<b>The settings have changed. Press Run.</b>" if stale else ""
        if not stale and self._penalty_is_idle():
            self.status.value = "Nobody called falsely, so the rules on false calls did nothing."
        self.image.layout.border = "2px dashed grey" if stale else "2px solid transparent"

    def _penalty_is_idle(self) -> bool:
        results = self.result.a if isinstance(self.result, Comparison) else self.result
        changed = (results.rules.penalty, results.rules.after_false_call) != (1, "left")
        return changed and not any(results.false_calls)

    def _guarded(self, action: Any) -> None:
        """Jupyter would hide an exception from a control, so show it."""
        try:
            action()
        except (Exception, KeyboardInterrupt) as problem:
            notes = getattr(problem, "__notes__", [])
            text = escape(" ".join([f"{type(problem).__name__}: {problem}", *notes]))
            style = "color: var(--jp-error-color1, #c4321a); line-height: 1.4"
            self.status.value = f'<div role="alert" style="{style}">{text}</div>'

    def describe(self) -> str:
        return f"DING! experiment panel. {self._ran['question']}"

    def picture(self) -> Picture:
        if isinstance(self.result, Comparison):
            return self.result.plot()
        return self.result.plot(self.chart.value)

    def shown_state(self) -> object:
        return [self.settings, self.chart.value, self.figures.value, self.code.value]


def named(players: Sequence[Player]) -> dict[str, Player]:
    """The learner's bots and then ours, each under a name of its own."""
    bots: dict[str, Player] = {}
    for bot in map(as_bot, players):
        name = str(bot)
        while name in (*bots, *BOTS, CUSTOM):
            name += " (yours)"
        bots[name] = bot
    return bots | {name: name for name in BOTS}


def block(text: str, title: str, folded: bool = False) -> str:
    style = "margin: 0; font-size: 12px; line-height: 1.35; white-space: pre-wrap"
    summary = f'<summary style="cursor: pointer">{title}</summary>'
    opening = "<details>" if folded else "<details open>"
    return f'{opening}{summary}<pre style="{style}">{escape(text)}</pre></details>'
