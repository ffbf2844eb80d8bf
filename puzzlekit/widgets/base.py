"""What every widget of the kit shares: messages, errors, and a picture to stand in for it."""

import json
from collections import ChainMap
from typing import Any, ClassVar

import anywidget
import traitlets

from puzzlekit.pictures.picture import Picture, digest

Message = dict[str, Any]


class Pictured:
    """Gives a widget a repr that follows its state, and a picture for when it is not running."""

    def describe(self) -> str:
        """What the widget shows now, in a few words."""
        raise NotImplementedError

    def picture(self) -> Picture:
        """What a notebook shows in the widget's place until its cell is run."""
        raise NotImplementedError

    def shown_state(self) -> object:
        """Everything that decides what the page shows, as data that JSON can hold."""
        raise NotImplementedError

    def __repr__(self) -> str:
        state = json.loads(json.dumps(self.shown_state()), parse_float=_rounded)
        return f"<{self.describe()} [state {digest(json.dumps(state, sort_keys=True))}]>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.picture()._repr_mimebundle_()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}  # type: ignore[attr-defined]
        data["text/plain"] = f"{self!r}\n{data['text/plain']}"
        data["application/vnd.jupyter.widget-view+json"] = view
        return data, metadata


class Activity(Pictured, anywidget.AnyWidget):
    """A widget whose page only draws and reports. Python judges, and only Python writes state.

    The page sends {"type": "undo", ...}, and the method `on_undo(message)` is called.
    `WORDS` holds all that the page says by itself, as whole sentences with {named} blanks.
    A subclass's words are added to those of its bases.
    """

    WORDS: ClassVar[dict[str, str]] = {}
    _words = traitlets.Dict().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        words = ChainMap(*(vars(base).get("WORDS", {}) for base in type(self).__mro__))
        super().__init__(_words=dict(words), **traits)
        self.on_msg(lambda _widget, message, _buffers: self._answer(message))

    def _answer(self, message: Message) -> None:
        """The receipt tells the page that its message was not lost."""
        receipt = message.pop("receipt", None)
        self.receive(message)
        if receipt:
            self.send({"receipt": receipt})

    def receive(self, message: Message) -> None:
        """Act on a message from the page. Jupyter would hide an exception, so show it."""
        try:
            getattr(self, f"on_{message['type']}")(message)
            self.error = ""
        except Exception as problem:
            self.error = f"{type(problem).__name__}: {problem}"

    def shown_state(self) -> object:
        inherited = anywidget.AnyWidget.class_trait_names()
        state = self.get_state()
        return {key: state[key] for key in state if key not in inherited and key[0] != "_"}


def _rounded(number: str) -> float:
    """The last digits of a float may differ between computers."""
    return round(float(number) + 1.234e-7, 4)
