"""What widgets share is tested on tests/activities.py, so no widget may be missing there."""

import importlib
import pkgutil
import sys

from activities import CELLS, SAMPLES
from learner_cells import run_cell

from puzzlekit import widgets
from puzzlekit.widgets.base import Pictured


def kinds_of(base):
    return {kind for child in base.__subclasses__() for kind in {child} | kinds_of(child)}


def test_every_kind_of_widget_has_a_sample(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for module in pkgutil.walk_packages(widgets.__path__, "puzzlekit.widgets."):
        importlib.import_module(module.name)
    names = run_cell("\n".join(CELLS), {})
    made = [names[name] for name in SAMPLES]
    made += [child for box in made for child in (box._frame, *getattr(box, "children", ()))]
    ours = [kind for kind in kinds_of(Pictured) if kind.__module__.startswith("puzzlekit.")]
    # traitlets makes a subclass of the same name for each widget.
    ours = {getattr(sys.modules[kind.__module__], kind.__name__) for kind in ours}
    assert [kind for kind in ours if not any(isinstance(each, kind) for each in made)] == []
