"""What every widget of the kit shares: messages, errors, and a picture to stand in for it."""

import base64
import json
import sys
import uuid
from typing import TYPE_CHECKING, Any, ClassVar

import anywidget
import ipywidgets
import traitlets
from IPython import get_ipython

from puzzlekit.text.language import _, chosen_language, page_words, translate
from puzzlekit.text.words import digest
from puzzlekit.widgets.assets import script, styles

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

Message = dict[str, Any]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
RUN_TO_PLAY = _("This is only a picture. Run this cell to play.")
NOT_RUNNING = _("Run this cell to play.")  # where there is no picture
_shown_in: dict[str, list["Activity"]] = {}  # The widgets that each cell shows, by the cell's id.


class Pictured:
    """Gives a widget a repr that follows its state, and a picture for when it is not running."""

    model_id: str

    @property
    def _frame(self) -> "Activity":
        """The widget whose script frames this one on the page."""
        raise NotImplementedError

    def describe(self) -> str:
        """What the widget shows now, in a few words."""
        raise NotImplementedError

    def picture(self) -> "Picture":
        """What a notebook shows in the widget's place until its cell is run."""
        raise NotImplementedError

    def shown_state(self) -> object:
        """Everything that decides what the page shows, as data that JSON can hold."""
        raise NotImplementedError

    def __repr__(self) -> str:
        state = json.loads(json.dumps(self.shown_state()), parse_float=_rounded)
        return f"<{self.describe()} [state {digest(json.dumps(state, sort_keys=True))}]>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        data: dict[str, Any] = {"text/plain": repr(self), WIDGET_VIEW: view}
        not_running, run_to_play = translate([NOT_RUNNING, RUN_TO_PLAY], self._frame._language)
        metadata: dict[str, Any] = {"banner": {"text": not_running, "share": 0}}
        # A browser would have to fetch matplotlib first, only to draw what nobody sees yet.
        if sys.platform != "emscripten" or "matplotlib" in sys.modules:
            picture = self.picture()
            png, share = picture.png_under_banner(run_to_play)
            data["text/plain"] += f"\n{picture!r}"
            data["image/png"] = base64.b64encode(png).decode()
            banner = {"text": run_to_play, "share": share}
            metadata = {"image/png": {"alt": picture.description}, "banner": banner}
        self._frame._remember_output(data, metadata)
        return data, metadata


class Activity(Pictured, anywidget.AnyWidget):
    """A widget whose page only draws and reports. Python judges, and only Python writes state.

    The page sends {"type": "undo", ...}, and the method `on_undo(message)` is called.
    A screen reader calls the widget by its `LABEL`. A `TRANSLATED` one keeps the language that it
    began in.
    """

    LABEL: ClassVar[str] = ""
    TRANSLATED: ClassVar[bool] = False
    _label = traitlets.Unicode().tag(sync=True)
    _words = traitlets.Dict().tag(sync=True)
    _language = traitlets.Unicode().tag(sync=True)
    _id = traitlets.Unicode().tag(sync=True)  # anywidget does not tell a page its model's id.
    _outputs = traitlets.Dict().tag(sync=True)  # By cell id. See jupyter/outputs.js.
    error = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        language = chosen_language() if self.TRANSLATED else "en"
        traits |= {"_language": language, "_words": page_words(language), "_label": self.LABEL}
        model_id = traits.pop("model_id", None) or uuid.uuid4().hex
        super().__init__(model_id=model_id, _id=model_id, **traits)
        self.on_msg(lambda _widget, message, _buffers: self._answer(message))

    def get_state(self, *args: Any, **options: Any) -> dict[str, Any]:
        """All that goes to the page passes through here."""
        return translate(super().get_state(*args, **options), self._language)

    @property
    def _frame(self) -> "Activity":
        return self

    def _remember_output(self, data: dict[str, Any], metadata: dict[str, Any]) -> None:
        """Note which cell shows this widget, so that a reloaded page can show it there again."""
        shell = get_ipython()
        request = shell.get_parent() if hasattr(shell, "get_parent") else {}
        if cell := request.get("metadata", {}).get("cellId"):
            if not _shown_in:
                shell.events.register("pre_run_cell", _before_running_a_cell)
            _shown_in.setdefault(cell, []).append(self)
            metadata = metadata | {"request": request["header"]["msg_id"]}
            output = {"output_type": "display_data", "data": data, "metadata": metadata}
            self._outputs = self._outputs | {cell: output}

    def _forget_output(self, cell: str) -> None:
        self._outputs = {other: shown for other, shown in self._outputs.items() if other != cell}

    def _answer(self, message: Message) -> None:
        """Act on a message, and send back its receipt so that the page knows it arrived."""
        receipt = message.pop("receipt", None)
        if "type" in message:
            self.receive(message)
        elif "cleared_cell" in message:
            self._forget_output(message["cleared_cell"])
        if receipt:
            self.send({"receipt": receipt})

    def receive(self, message: Message) -> None:
        """Act on a message from the page. Jupyter would hide an exception, so show it."""
        try:
            self.apply(message)
            self.error = ""
        except Exception as problem:
            self.error = f"{type(problem).__name__}: {problem}"

    def apply(self, message: Message) -> None:
        """Call the method that the message names."""
        getattr(self, f"on_{message['type']}")(message)

    def shown_state(self) -> object:
        inherited = anywidget.AnyWidget.class_trait_names()
        state = self.get_state()
        return {key: state[key] for key in state if key not in inherited and key[0] != "_"}


class BoxFrame(Activity):
    """A hidden child of an ActivityBox. It gives the box the frame that an Activity has."""

    _esm = script("jupyter/frame.js")
    _css = styles()
    TRANSLATED = True

    def describe(self) -> str:
        return "The frame of a box"


def _with_frame(children: tuple[ipywidgets.Widget, ...], box: "ActivityBox") -> list[str]:
    """The frame comes first, because a box redraws every child after one that has changed."""
    return ipywidgets.widget_serialization["to_json"]([box._frame, *children], box)


class ActivityBox(Pictured, ipywidgets.VBox):
    """A box of plain ipywidgets that greys out, comes back and takes keys as an Activity does."""

    children = traitlets.Tuple().tag(sync=True, to_json=_with_frame)

    def __init__(self, *children: Any, **traits: Any) -> None:
        self._box_frame = BoxFrame()
        super().__init__(*children, **traits)

    @property
    def _frame(self) -> BoxFrame:
        return self._box_frame


def _before_running_a_cell(run: Any) -> None:
    """Running a cell again clears its output."""
    widgets = _shown_in.get(run.cell_id, [])
    while widgets:
        widgets.pop()._forget_output(run.cell_id)


def _rounded(number: str) -> float:
    """The last digits of a float may differ between computers."""
    return round(float(number) + 1.234e-7, 4)
