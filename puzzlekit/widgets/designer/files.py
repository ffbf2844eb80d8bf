"""The files that the designer saves and opens. It never writes over one."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from puzzlekit import saving
from puzzlekit.tiling.errors import PuzzleError

SUFFIX = ".txt"
PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .()-]{0,79}", re.IGNORECASE)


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


def save(path: Path, text: str) -> Path:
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
