"""Remember which cell shows which widget, so that a reloaded page can put it back there.

A widget's `_homes` maps a cell's id to that cell's code and output. shared/homes.js reads it.
"""

from typing import Any

from IPython import get_ipython

_residents: dict[str, list[Any]] = {}  # By the id of their cell.


def move_in(widget: Any, data: dict[str, Any], metadata: dict[str, Any]) -> None:
    """Note that the running cell shows `widget`, if the front end said which cell that is."""
    shell = get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    cell = request.get("metadata", {}).get("cellId")
    if not cell:
        return
    if not _residents:
        shell.events.register("pre_run_cell", _vacate)
    _residents.setdefault(cell, []).append(widget)
    marked = metadata | {"request": request["header"]["msg_id"]}
    output = {"output_type": "display_data", "data": data, "metadata": marked}
    widget._homes = widget._homes | {cell: {"code": request["content"]["code"], "output": output}}


def move_out(widget: Any, cell: str) -> None:
    """Forget that this cell showed `widget`."""
    widget._homes = {other: home for other, home in widget._homes.items() if other != cell}


def _vacate(run: Any) -> None:
    """Running a cell again wipes its output."""
    residents = _residents.get(run.cell_id, [])
    while residents:
        move_out(residents.pop(), run.cell_id)
