"""Lines of code that the learner drags into order, and has checked."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import traitlets

from puzzlekit.text.words import counted
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity, Message

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


class Sorter(Activity):
    """`order` lists the places in `lines`, from top to bottom.

    `judge` is given the lines, and gives the feedback as HTML, with the learner's text escaped.
    """

    _esm = script("sorter/sorter.js")
    _css = styles("sorter/sorter.css")
    LABEL = "Lines to put in order"
    head = traitlets.Unicode().tag(sync=True)
    lines = traitlets.List(traitlets.Unicode()).tag(sync=True)
    order = traitlets.List(traitlets.Int()).tag(sync=True)
    feedback = traitlets.Unicode().tag(sync=True)
    hints_shown = traitlets.List(traitlets.Unicode()).tag(sync=True)
    has_hint = traitlets.Bool().tag(sync=True)

    def __init__(
        self,
        name: str,
        head: str,
        lines: Sequence[str],
        judge: Callable[[Sequence[str]], str],
        hints: Sequence[str] = (),
    ) -> None:
        order = list(range(len(lines)))
        super().__init__(head=head, lines=list(lines), order=order, has_hint=bool(hints))
        self.name, self._judge, self._hints = name, judge, list(hints)

    @property
    def ordered(self) -> list[str]:
        return [self.lines[place] for place in self.order]

    def on_arrange(self, message: Message) -> None:
        if sorted(message["order"]) != sorted(self.order):
            raise ValueError("An order must have each line once.")
        if message["order"] != self.order:
            with self.hold_sync():
                self.order, self.feedback = message["order"], ""

    def on_check(self, message: Message) -> None:
        self.feedback = self._judge(self.ordered)

    def on_hint(self, message: Message) -> None:
        self.hints_shown = self._hints[: len(self.hints_shown) + 1]
        self.has_hint = len(self.hints_shown) < len(self._hints)

    def describe(self) -> str:
        return f"{counted(len(self.lines), 'line')} of {self.name} to put in order"

    def shown_state(self) -> object:
        return [self.head, self.ordered, self.feedback, self.hints_shown]

    def picture(self) -> "Picture":
        from puzzlekit.pictures.sketches import plot_listing

        return plot_listing(self.describe(), "\n".join([self.head, *self.ordered]))
