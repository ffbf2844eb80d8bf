"""The designs that the designer saves and opens. It never writes over a file."""

import os
import re
import time
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import Any

from puzzlekit import saving
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.notation import read_file
from puzzlekit.widgets.designer.autosave import Autosave, KeptDesign
from puzzlekit.widgets.designer.draft import Draft
from puzzlekit.widgets.designer.scene import preview

SUFFIX = ".txt"
PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .()-]{0,79}", re.IGNORECASE)
MOST_PREVIEWS = 60  # Older files, and big ones, are listed by name alone.
BIG_FILE = 100_000  # Bytes.


class DesignFiles:
    """`wish` is the name that was asked for, and `file` the free one that saving will use."""

    def __init__(self, wish: Path) -> None:
        self.wish = self.file = with_suffix(wish)
        self.autosave = Autosave(Path.cwd())
        self.safe = True  # Has a disk taken the latest change?

    def keep(self, draft: Draft) -> None:
        """Keep a design without being asked."""
        if not draft.is_blank():
            self.safe = self.autosave.keep(draft, self.wish.name)

    def rename(self, typed: str) -> None:
        """Take a name from the page."""
        if typed != self.file.name:
            self.wish = self.file = renamed(self.wish, typed)

    def name_for(self, text: str) -> str:
        """The name that `save` will give to this text."""
        if not is_free(self.file, text):
            self.file = first_free(self.wish, text)
        return self.file.name

    def save(self, text: str) -> Path:
        """Write the text, and return where."""
        self.name_for(text)
        self.file = save_new(self.file, text)
        return self.file

    def open(self, entry: dict[str, str]) -> Draft:
        """The design behind an entry of the gallery. Its name becomes the one to save under."""
        if "file" in entry:
            for path in beside(self.wish):
                if path.name == entry["file"]:
                    draft = Draft.of(read_file(path))
                    self.wish = self.file = path
                    return draft
        else:
            for kept in self.autosave.designs():
                if kept.token == entry["kept"]:
                    with suppress(PuzzleError):
                        self.rename(kept.name)
                    return kept.draft
        raise PuzzleError("That design is not there any more.")

    def latest(self, unless: Draft) -> dict[str, Any] | None:
        """The entry of the design that was changed last, if it is not the one on the page."""
        for kept in islice(self.autosave.designs(), 1):
            if kept.draft != unless:
                return _kept_entry(kept)
        return None

    def gallery(self) -> dict[str, list[dict[str, Any]]]:
        """All that can be opened."""
        paths = beside(self.wish)
        return {
            "files": [_file_entry(path, n < MOST_PREVIEWS) for n, path in enumerate(paths)],
            "kept": [_kept_entry(kept) for kept in self.autosave.designs()],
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


def with_suffix(path: Path) -> Path:
    """The path, with .txt if it has no suffix of its own."""
    return path if path.suffix else path.with_suffix(SUFFIX)


def renamed(path: Path, typed: str) -> Path:
    """The path with a name from the page. That must work on every system, and name no folder."""
    if not PLAIN_NAME.fullmatch(typed.strip()):
        raise PuzzleError("Give the file a plain name, such as fish.txt: letters, digits, - and _.")
    name = typed.strip().rstrip(". ")
    return path.with_name(name if _goes_with(path, name) else name + SUFFIX)


def is_free(path: Path, text: str) -> bool:
    """Would writing the text here lose nothing? A file that has this very text will do."""
    data = text.encode("utf-8")
    with suppress(OSError):
        if data and path.is_file() and path.stat().st_size == len(data):
            return path.read_bytes() == data
    return not os.path.lexists(path)


def first_free(path: Path, text: str) -> Path:
    """For fish.txt: that, or else fish-2.txt, fish-3.txt, ..."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return path if is_free(path, text) else next(it for it in numbered if is_free(it, text))


def save_new(path: Path, text: str) -> Path:
    """Write the text under the first free name, and return that."""
    while True:
        free = first_free(path, text)
        if free.exists() and is_free(free, text):
            return free
        try:
            saving.write_new(free, text.encode("utf-8"))
            return free
        except FileExistsError:
            if not os.path.lexists(free):  # Otherwise another designer was quicker.
                raise


def beside(path: Path) -> list[Path]:
    """The files in the same folder that may be puzzles, newest first."""
    found = []
    with suppress(OSError):
        for file in path.parent.iterdir():
            with suppress(OSError):
                if _goes_with(path, file.name) and file.is_file():
                    found.append((file.stat().st_mtime, file))
    return [file for _, file in sorted(found, reverse=True)]


def _goes_with(path: Path, name: str) -> bool:
    return not name.startswith(".") and name.lower().endswith((SUFFIX, path.suffix.lower()))
