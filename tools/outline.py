"""A lesson as a learner meets it: sitting by sitting, first the lesson and then its exercises."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from puzzlekit.course import lessons
from puzzlekit.course.cells import SITTING_TAG, SOLUTION_TAG, answered_in
from puzzlekit.course.exercise import Exercise, Practice
from puzzlekit.text.notebooks import read_cells

ROOT = Path(__file__).resolve().parents[1]
START = "00-start"
SECTION = re.compile(r"^#{1,2} (.*)", re.M)
EXTENSION = re.compile(r"\b(extension|challenge)\b", re.I)
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)
SETS_A_TASK = re.compile(r"\b(?:predict|simulate_for_class|put_in_order|check)\(\s*[\"']?(\w+)")


@dataclass
class Cell:
    lesson: str
    folder: str  # "notebooks" or "solutions"
    number: int
    is_code: bool
    source: str
    outputs: list[dict[str, str]]  # each by its types, such as "text/plain"
    is_handed_out: bool
    answers: list[str]  # the names in its exercise tags
    sitting: int
    is_extension: bool

    def __str__(self) -> str:
        return f"{self.folder}/{self.lesson} cell {self.number}"

    @property
    def names_set(self) -> list[str]:
        return list(dict.fromkeys(SETS_A_TASK.findall(self.source))) if self.is_code else []

    @property
    def practice(self) -> list[Practice]:
        listed = [] if self.lesson == START else lessons.kit().lessons[self.lesson].practice
        return [task for task in listed if task.name in self.names_set]

    @property
    def exercises(self) -> list[Exercise]:
        """The exercises that are answered here."""
        return [e for e in lessons.all_exercises() if e.name in self.answers]

    @property
    def source_shown(self) -> list[str]:
        """The kit's code that `show_source` displays here."""
        shown = [output.get("text/markdown", "") for output in self.outputs]
        return [code for text in shown for _, code in FENCED.findall(text)]


@cache
def cells(lesson: str) -> list[Cell]:
    both = [*read(lesson, "notebooks"), *read(lesson, "solutions")]
    return sorted(both, key=lambda cell: cell.sitting)


def read(lesson: str, folder: str, root: Path = ROOT) -> Iterator[Cell]:
    path, sittings, is_extension = root / folder / f"{lesson}.ipynb", 0, False
    for number, cell in enumerate(read_cells(path.read_bytes()) if path.exists() else []):
        sittings += SITTING_TAG in cell.tags
        if headings := SECTION.findall("" if cell.is_code else FENCED.sub("", cell.source)):
            is_extension = bool(EXTENSION.search(headings[-1]))
        outputs = [
            {kind: "".join(text) for kind, text in output.get("data", {}).items()}
            for output in cell.outputs
        ]
        yield Cell(
            lesson,
            folder,
            number,
            cell.is_code,
            cell.source,
            outputs,
            is_handed_out=SOLUTION_TAG not in cell.tags,
            answers=answered_in(cell),
            sitting=max(sittings, 1),
            is_extension=is_extension,
        )


def strands() -> dict[str, list[str]]:
    """The lessons of each strand. A learner may follow one strand without the other."""
    found: dict[str, list[str]] = {}
    for lesson in lessons.names():
        found.setdefault(_stated(lesson, r"<!-- strand: (.*) -->"), []).append(lesson)
    return found


def title(lesson: str) -> str:
    return _stated(lesson, r"# Lesson \d+: (.*)")


def aim(lesson: str) -> str:
    return _stated(lesson, r"<!-- you will: (.*) -->")


def sittings(lesson: str) -> list[str]:
    """The title of each sitting."""
    prose = "\n".join(cell.source for cell in read(lesson, "notebooks") if not cell.is_code)
    return re.findall(r"^## Sitting \d: (.*)", prose, re.M)


@cache
def _stated(lesson: str, pattern: str) -> str:
    if found := re.search(pattern, next(read(lesson, "notebooks")).source):
        return found[1]
    raise ValueError(f"The first cell of notebooks/{lesson}.ipynb needs a line like {pattern}")
