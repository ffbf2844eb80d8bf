"""Which lessons a folder has been given so far, and its links to those that it has not."""

import re
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from puzzlekit.course.copies import CHOICE
from puzzlekit.saving import read, write
from puzzlekit.text.decoding import decode

NOTE = """Only these lessons have been handed out so far. While this file is here, puzzlekit adds no
others by itself. To add lesson 5: puzzlekit init FOLDER --lessons 5
"""
START = "00-start"
LESSON = re.compile(r"\d\d-[\w-]+")
LINK = re.compile(rb"\[([^][]*)\]\((?:\.\./\w+/)?(\d\d-[\w-]+)\.(?:ipynb|md)(?:#[^)\n]*)?\)")


def lesson_of(file: str) -> str:
    """The lesson that a file belongs to, or "" if every copy of the course has it.

    >>> lesson_of("guides/05-backtracking.md"), lesson_of("notebooks/look-up.ipynb")
    ('05-backtracking', '')
    """
    stem = PurePosixPath(file).stem
    return stem if LESSON.fullmatch(stem) and stem != START else ""


def read_choice(folder: Path) -> list[str] | None:
    """The lessons that are handed out, or None if all are."""
    try:
        content = read(folder / CHOICE)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return LESSON.findall(decode(content))


def write_choice(folder: Path, lessons: Collection[str]) -> None:
    write(folder / CHOICE, "\n".join([NOTE, *sorted(lessons), ""]).encode())


def only(files: dict[str, bytes], lessons: Collection[str] | None) -> dict[str, bytes]:
    """The files of some lessons, with no link to any other."""
    if lessons is None:
        return files
    kept = {"", *lessons}
    return {name: unlinked(files[name], lessons) for name in files if lesson_of(name) in kept}


def unlinked(content: bytes, but: Collection[str] = ()) -> bytes:
    """A file in which the links to lessons are plain words.

    >>> unlinked(b"[One](01-one.ipynb), [Two](../exercises/02-two.ipynb#Recap)", but=["01-one"])
    b'[One](01-one.ipynb), Two'
    """
    kept = {lesson.encode() for lesson in [START, *but]}
    return LINK.sub(lambda link: link[0] if link[2] in kept else link[1], content)
