"""Every design is kept as it is painted, so that none is lost for want of saving.

Each design has a file of its own, named after its token, so two designers never share one.
"""

import hashlib
import json
import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from puzzlekit import saving
from puzzlekit.tiling.grids import as_grid
from puzzlekit.tiling.notation import read_text
from puzzlekit.tiling.validation import as_cell
from puzzlekit.widgets.designer.draft import Draft

HIDDEN_FOLDER = ".puzzlekit-designs"

# What no disk would take: for each notebook's folder, {token: (time, text)}.
_in_memory: defaultdict[Path, dict[str, tuple[float, str]]] = defaultdict(dict)


class KeptDesign(NamedTuple):
    """A design, the name that it was to be saved under, and when it was last changed."""

    token: str
    draft: Draft
    name: str
    time: float


class Autosave:
    """Writes into the notebook's folder or, if that cannot be written, into the user's home."""

    def __init__(self, folder: Path) -> None:
        self.key = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]  # Stands for the folder.
        self.folders = [folder / HIDDEN_FOLDER]
        with suppress(RuntimeError):  # There may be no home.
            self.folders.append(Path.home() / HIDDEN_FOLDER / self.key)
        self._memory = _in_memory[folder]

    def keep(self, draft: Draft, name: str) -> bool:
        """Put a design away. False means that it will last only as long as the kernel."""
        text = as_text(draft, name)
        for folder in self.folders:
            with suppress(OSError):
                saving.write(folder / f"{draft.token}.json", text.encode("utf-8"))
                self._memory.pop(draft.token, None)
                return True
        self._memory[draft.token] = time.time(), text
        return False

    def designs(self) -> Iterator[KeptDesign]:
        """The designs, newest first. Each draft has a new token: changing it spoils nothing."""
        found: list[tuple[float, str, Path | str]] = [
            (when, token, text) for token, (when, text) in self._memory.items()
        ]
        for folder in self.folders:
            with suppress(OSError):
                found += [(file.stat().st_mtime, file.stem, file) for file in folder.glob("*.json")]
        seen = set()
        for when, token, source in sorted(found, key=lambda each: each[:2], reverse=True):
            if token in seen:
                continue
            try:
                text = source.read_text(encoding="utf-8") if isinstance(source, Path) else source
                draft, name = from_text(text)
            except (OSError, ValueError, LookupError, TypeError):
                continue  # A damaged file must not keep the others from opening.
            seen.add(token)
            yield KeptDesign(token, draft, name, when)


def as_text(draft: Draft, name: str) -> str:
    """A draft may not be a puzzle yet, so the notation cannot hold it."""
    return json.dumps(
        {
            "name": name,
            "grid": draft.grid.name,
            "flip": draft.flip,
            "areas": [[number, sorted(cells)] for number, cells in draft.areas().items()],
            "tiles": [[label, sorted(cells)] for label, cells in draft.tiles.items()],
            "start": draft.start and draft.start.to_text(),
        }
    )


def from_text(text: str) -> tuple[Draft, str]:
    data = json.loads(text)
    area_of = {as_cell(cell, "An area"): int(n) for n, cells in data["areas"] for cell in cells}
    tiles = {
        label: frozenset(as_cell(cell, "A tile") for cell in cells)
        for label, cells in data["tiles"]
    }
    start = read_text(data["start"]) if data["start"] else None
    draft = Draft(as_grid(data["grid"]), bool(data["flip"]), area_of, tiles, start)
    return draft, str(data["name"])
