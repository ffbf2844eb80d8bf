"""What every widget of the kit shares: messages, errors, and a picture to stand in for it."""

import base64
import json
import sys
import uuid
from collections import ChainMap
from typing import TYPE_CHECKING, Any, ClassVar

import anywidget
import ipywidgets
import traitlets
from ipywidgets.widgets.trait_types import TypedTuple

from puzzlekit.text.words import digest
from puzzlekit.widgets import homes
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.shared.words import FRAME_WORDS, NOT_RUNNING, RUN_TO_PLAY

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

Message = dict[str, Any]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Pictured:
    """Gives a widget a repr that follows its state, and a picture for when it is not running."""

    model_id: str

    def describe(self) -> str:
        """What the widget shows now, in a few words."""
        raise NotImplementedError

    def picture(self) -> "Picture":
        """What a notebook shows in the widget's place until its cell is run."""
        raise NotImplementedError

    def shown_state(self) -> object:
        """Everything that decides what the page shows, as data that JSON can hold."""
        raise NotImplementedError

    @property
    def _frame(self) -> "Pictured":
        """The widget whose script looks after this one on the page."""
        return self

    def __repr__(self) -> str:
        state = json.loads(json.dumps(self.shown_state()), parse_float=_rounded)
        return f"<{self.describe()} [state {digest(json.dumps(state, sort_keys=True))}]>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        data: dict[str, Any] = {"text/plain": repr(self), WIDGET_VIEW: view}
        metadata: dict[str, Any] = {"banner": {"text": NOT_RUNNING, "share": 0}}
        # A browser would have to fetch matplotlib first, only to draw what nobody sees yet.
        if sys.platform != "emscripten" or "matplotlib" in sys.modules:
            picture = self.picture()
            png, share = picture.png_under_banner(RUN_TO_PLAY)
            data["text/plain"] += f"\n{picture!r}"
            data["image/png"] = base64.b64encode(png).decode()
            banner = {"text": RUN_TO_PLAY, "share": share}
            metadata = {"image/png": {"alt": picture.description}, "banner": banner}
        homes.move_in(self._frame, data, metadata)
        return data, metadata


class Activity(Pictured, anywidget.AnyWidget):
    """A widget whose page only draws and reports. Python judges, and only Python writes state.

    The page sends {"type": "undo", ...}, and the method `on_undo(message)` is called.
    `WORDS` holds all that the page says by itself, as whole sentences with {named} blanks.
    A subclass's words are added to those of its bases.
    """

    WORDS: ClassVar[dict[str, str]] = {}
    _words = traitlets.Dict().tag(sync=True)
    _frame_words = traitlets.Dict(FRAME_WORDS).tag(sync=True)
    _id = traitlets.Unicode().tag(sync=True)  # anywidget does not tell a page its model's id.
    _homes = traitlets.Dict().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        words = ChainMap(*(vars(base).get("WORDS", {}) for base in type(self).__mro__))
        model_id = traits.pop("model_id", None) or uuid.uuid4().hex
        super().__init__(model_id=model_id, _id=model_id, _words=dict(words), **traits)
        self.on_msg(lambda _widget, message, _buffers: self._answer(message))

    def _answer(self, message: Message) -> None:
        """Sort the frame's messages from the activity's. A receipt says that one was not lost."""
        receipt = message.pop("receipt", None)
        if "type" in message:
            self.receive(message)
        elif "left_cell" in message:
            homes.move_out(self, message["left_cell"])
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


class BoxFrame(Activity):
    """A hidden child of an ActivityBox. It gives the box the frame that an Activity has."""

    _esm = script("shared/box.js")
    _css = styles()

    def describe(self) -> str:
        return "The frame of a box"


def _with_frame(children: tuple[ipywidgets.Widget, ...], box: "ActivityBox") -> list[str]:
    """The frame comes first, because a box redraws every child after one that has changed."""
    return ipywidgets.widget_serialization["to_json"]([box._frame, *children], box)


class ActivityBox(Pictured, ipywidgets.VBox):
    """A box of plain ipywidgets that greys out, comes back and takes keys as an Activity does."""

    children = TypedTuple(traitlets.Instance(ipywidgets.Widget)).tag(sync=True, to_json=_with_frame)

    def __init__(self, *children: Any, **traits: Any) -> None:
        self._box_frame = BoxFrame()
        super().__init__(*children, **traits)

    @property
    def _frame(self) -> BoxFrame:
        return self._box_frame


def _rounded(number: str) -> float:
    """The last digits of a float may differ between computers."""
    return round(float(number) + 1.234e-7, 4)
