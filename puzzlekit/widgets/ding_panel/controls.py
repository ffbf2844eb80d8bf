"""The panel's sliders and menus, and the tabs that hold them."""

from typing import Any

import ipywidgets as ui

from puzzlekit.widgets.ding_panel.questions import CUSTOM, HABITS, HOUSE_RULES, QUESTIONS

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
