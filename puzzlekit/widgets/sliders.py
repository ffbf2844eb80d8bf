"""A picture that is drawn again whenever one of its sliders moves."""

from collections.abc import Callable, Iterable
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as ui

from puzzlekit.widgets.base import ActivityBox

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


class Sliders(ActivityBox):
    """What `course.sliders` gives. `.controls` has each slider by its name."""

    def __init__(self, draw: Callable[..., "Picture"], choices: dict[str, Iterable[Any]]) -> None:
        self.draw = draw
        self.controls = {
            name: ui.SelectionSlider(options=list(values), description=name)
            for name, values in choices.items()
        }
        self.caption = ui.HTML()
        self.image = ui.Image(layout={"max_width": "100%", "align_self": "flex-start"})
        settings = ui.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([settings, self.caption, self.image])
        self._show()
        for control in self.controls.values():
            control.observe(lambda _: self._follow(), "value")

    @property
    def settings(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _show(self) -> None:
        self._picture = self.draw(**self.settings)
        self.image.value = self._picture.png()
        self._say(self._picture.description)

    def _follow(self) -> None:
        """Jupyter would hide an exception from a slider, so show it."""
        try:
            self._show()
        except Exception as problem:
            self._say(f"{type(problem).__name__}: {problem}")

    def _say(self, text: str) -> None:
        self.caption.value = f'<b role="status" style="line-height: 1.3">{escape(text)}</b>'

    def describe(self) -> str:
        settings = ", ".join(f"{name} = {value}" for name, value in self.settings.items())
        return f"Sliders: {settings}"

    def picture(self) -> "Picture":
        return self._picture

    def shown_state(self) -> object:
        options = [list(map(str, control.options)) for control in self.controls.values()]
        return [options, self.describe(), self.caption.value]
