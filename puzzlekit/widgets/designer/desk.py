"""Where designs go and come from: the name to save under, the folder's files, and the drawer."""

import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.notation import read_file
from puzzlekit.widgets.designer import files
from puzzlekit.widgets.designer.draft import Draft
from puzzlekit.widgets.designer.drawer import Drawer, KeptDesign
from puzzlekit.widgets.designer.scene import preview

MOST_PREVIEWS = 60  # Older files, and big ones, are listed by name alone.
BIG_FILE = 100_000  # Bytes.


class Desk:
    """`wish` is the name that was asked for, and `file` the free one that saving will use."""

    def __init__(self, wish: Path) -> None:
        self.wish = self.file = files.with_suffix(wish)
        self.drawer = Drawer(Path.cwd())
        self.safe = True  # Has a disk taken the latest change?

    def keep(self, draft: Draft) -> None:
        """Put the design in the drawer."""
        if not draft.is_blank():
            self.safe = self.drawer.keep(draft, self.wish.name)

    def rename(self, typed: str) -> None:
        """Take a name from the page."""
        if typed != self.file.name:
            self.wish = self.file = files.renamed(self.wish, typed)

    def name_for(self, text: str) -> str:
        """The name that `save` will give to this text."""
        if not files.is_free(self.file, text):
            self.file = files.first_free(self.wish, text)
        return self.file.name

    def save(self, text: str) -> Path:
        """Write the text, and return where."""
        self.name_for(text)
        self.file = files.save(self.file, text)
        return self.file

    def open(self, entry: dict[str, str]) -> Draft:
        """The design behind an entry of the gallery. Its name becomes the one to save under."""
        if "file" in entry:
            for path in files.beside(self.wish):
                if path.name == entry["file"]:
                    draft = Draft.of(read_file(path))
                    self.wish = self.file = path
                    return draft
        else:
            for kept in self.drawer.designs():
                if kept.token == entry["kept"]:
                    with suppress(PuzzleError):
                        self.rename(kept.name)
                    return kept.draft
        raise PuzzleError("That design is not there any more.")

    def latest(self, unless: Draft) -> dict[str, Any] | None:
        """The entry of the design that was changed last, if it is not the one on the page."""
        for kept in islice(self.drawer.designs(), 1):
            if kept.draft != unless:
                return _kept_entry(kept)
        return None

    def gallery(self) -> dict[str, list[dict[str, Any]]]:
        """All that can be opened."""
        paths = files.beside(self.wish)
        return {
            "files": [_file_entry(path, n < MOST_PREVIEWS) for n, path in enumerate(paths)],
            "kept": [_kept_entry(kept) for kept in self.drawer.designs()],
        }


def _kept_entry(kept: KeptDesign) -> dict[str, Any]:
    return {
        "entry": {"kept": kept.token},
        "title": time.strftime("%Y-%m-%d %H:%M", time.localtime(kept.time)),
        "note": kept.draft.describe(),
        "preview": preview(kept.draft),
    }


def _file_entry(path: Path, with_preview: bool) -> dict[str, Any]:
    entry = {"entry": {"file": path.name}, "title": path.name, "note": "", "preview": None}
    with suppress(PuzzleError, OSError):  # Opening it will tell what is wrong.
        if with_preview and path.stat().st_size < BIG_FILE:
            draft = Draft.of(read_file(path))
            return entry | {"note": draft.describe(), "preview": preview(draft)}
    return entry
