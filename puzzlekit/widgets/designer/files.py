"""Save a design without ever writing over a file."""

import re
from itertools import count
from pathlib import Path

from puzzlekit.tiling.errors import PuzzleError

PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .()-]{0,79}", re.IGNORECASE)


def plain_name(typed: str) -> str:
    """A name typed on the page. It must work on every system, and may not lead to a folder."""
    if not PLAIN_NAME.fullmatch(typed.strip()):
        raise PuzzleError("Give the file a plain name, such as fish.txt: letters, digits, - and _.")
    return typed.strip().rstrip(". ")


def write_new(path: Path, text: str) -> Path:
    """Write fish.txt, or else fish-2.txt, ... A file that already has this very text will do."""
    first = path = path if path.suffix else path.with_suffix(".txt")
    numbered = (first.with_stem(f"{first.stem}-{number}") for number in count(2))
    data = text.encode("utf-8")
    while True:
        try:
            with path.open("xb") as file:
                file.write(data)
            return path
        except (FileExistsError, PermissionError):  # Windows gives the second for a folder.
            if not path.exists() and not path.is_symlink():
                raise
            if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
                return path
        path = next(numbered)
