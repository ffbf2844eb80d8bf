"""The designs that the designer saves, keeps and opens. Saving never writes over a file.

Every design is also kept as it is painted, so that none is lost for want of saving. Its file is
named after its token, so two designers never share one.
"""

import hashlib
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

from puzzlekit import saving
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.notation import read_file
from puzzlekit.widgets.designer.draft import Draft
from puzzlekit.widgets.designer.scene import preview

SUFFIX = ".txt"
HIDDEN_FOLDER = ".puzzlekit-designs"
PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .()-]{0,79}", re.IGNORECASE)
MOST_PREVIEWS = 60  # Older files, and big ones, are listed by name alone.
BIG_FILE = 100_000  # Bytes.

Entry = dict[str, Any]  # What the page shows of a design that can be opened.


class DesignFiles:
    """`wish` is the file that was asked for. If that is taken, saving adds a number."""

    def __init__(self, wish: Path) -> None:
        self.wish = with_suffix(wish)
        self.safe = True  # Has a disk taken the latest change?
        self.folder_key = hashlib.sha256(os.fsencode(Path.cwd())).hexdigest()[:16]
        self._hidden = [Path.cwd() / HIDDEN_FOLDER]
        with suppress(RuntimeError):  # There may be no home.
            self._hidden.append(Path.home() / HIDDEN_FOLDER / self.folder_key)

    def rename(self, typed: str) -> None:
        """Take a name from the page. It must work on every system, and name no folder."""
        if not PLAIN_NAME.fullmatch(typed.strip()):
            raise PuzzleError(
                "Give the file a plain name, such as fish.txt: letters, digits, - and _."
            )
        name = typed.strip().rstrip(". ")
        self.wish = self.wish.with_name(name if self._is_puzzle(name) else name + SUFFIX)

    def keep(self, draft: Draft, name: str) -> None:
        """Write into the notebook's folder or, if that cannot be written, into the user's home."""
        for folder in self._hidden:
            with suppress(OSError):
                saving.write(folder / f"{draft.token}.json", draft.to_json(name).encode("utf-8"))
                self.safe = True
                return
        self.safe = False

    def open(self, path: Path) -> Draft:
        """The design behind an entry. Its name becomes the one to save under."""
        if path.parent not in self._hidden:
            draft, self.wish = Draft.of(read_file(path)), path
            return draft
        draft, name = Draft.from_json(path.read_bytes())
        with suppress(PuzzleError):
            self.rename(name)
        return draft

    def latest(self, unless: Draft) -> Entry | None:
        """The design that was changed last, if it is not the one on the page."""
        draft, entry = next(self._kept(), (unless, None))
        return None if draft == unless else entry

    def gallery(self) -> dict[str, list[Entry]]:
        """All that can be opened."""
        files = []
        for number, (_, path) in enumerate(_newest_first([self.wish.parent], self._is_puzzle)):
            draft = None
            with suppress(PuzzleError, OSError):  # Opening it will tell what is wrong.
                if number < MOST_PREVIEWS and path.stat().st_size < BIG_FILE:
                    draft = Draft.of(read_file(path))
            files.append(_entry(path, path.name, draft))
        return {"files": files, "kept": [entry for _, entry in self._kept()]}

    def _kept(self) -> Iterator[tuple[Draft, Entry]]:
        for when, path in _newest_first(self._hidden, lambda name: name.endswith(".json")):
            try:
                draft, _ = Draft.from_json(path.read_bytes())
            except (OSError, ValueError, LookupError, TypeError):
                continue  # A damaged file must not keep the others from opening.
            yield draft, _entry(path, time.strftime("%Y-%m-%d %H:%M", time.localtime(when)), draft)

    def _is_puzzle(self, name: str) -> bool:
        suffixes = SUFFIX, self.wish.suffix.lower()
        return not name.startswith(".") and name.lower().endswith(suffixes)


def _entry(path: Path, title: str, draft: Draft | None) -> Entry:
    note, picture = (draft.describe(), preview(draft)) if draft else ("", None)
    return {"path": str(path), "title": title, "note": note, "preview": picture}


def _newest_first(folders: list[Path], wanted: Callable[[str], bool]) -> list[tuple[float, Path]]:
    """The files with wanted names, each with the time at which it was last changed."""
    found = []
    for folder in folders:
        with suppress(OSError):
            files = [file for file in folder.iterdir() if wanted(file.name) and file.is_file()]
            found += [(file.stat().st_mtime, file) for file in files]
    return sorted(found, reverse=True)


def with_suffix(path: Path) -> Path:
    """The path, with .txt if it has no suffix of its own."""
    return path if path.suffix else path.with_suffix(SUFFIX)


def first_free(path: Path, text: str) -> Path:
    """For fish.txt: that, or else fish-2.txt, and so on. A file with this very text will do."""
    names = chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))
    return next(name for name in names if not os.path.lexists(name) or _holds(name, text))


def save_new(path: Path, text: str) -> Path:
    """Write the text under the first free name, and return that."""
    free = first_free(path, text)
    if not _holds(free, text):
        saving.write_new(free, text.encode("utf-8"))
    return free


def _holds(path: Path, text: str) -> bool:
    data = text.encode("utf-8")
    with suppress(OSError):
        return 0 < len(data) == path.stat().st_size and path.read_bytes() == data
    return False
