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
        "attention": ui.FloatSlider(
            max=1, step=0.05, readout_format=".0%", **look("Its attention")
        ),
        "reaction": ui.FloatSlider(
            min=0.1, max=3, readout_format=".1f", **look("Its seconds to call")
        ),
        "false_calls": ui.FloatSlider(
            max=0.2, step=0.01, readout_format=".0%", **look("Its false calls")
        ),
        "others": ui.Dropdown(options=bots, value="random", **look("The others")),
        "hand_size": ui.IntSlider(8, min=1, max=20, **look("Hand size")),
        "dings": ui.Checkbox(True, indent=False, **look("DING! calls allowed")),
        "penalty": ui.IntSlider(1, min=0, max=8, **look("Penalty cards")),
        "after_false_call": ui.Dropdown(options=follows, **look("After a false call")),
        "liveliness": ui.FloatSlider(
            1, min=0, max=10, step=0.5, readout_format=".1f", **look("Coughs etc. ×")
        ),
    }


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
