"""A lesson as a learner meets it: sitting by sitting, first the lesson and then its exercises."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from puzzlekit.course import lessons
from puzzlekit.course.checking import worked
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.practice.tasks import Practice

ROOT = Path(__file__).resolve().parents[1]
START = "00-start"
SITTING = re.compile(r"^#{1,2} Sitting (\d)\b", re.M)
SECTION = re.compile(r"^#{1,2} (.*)", re.M)
EXTENSION = re.compile(r"\b(extension|challenge)\b", re.I)
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)
SETS_A_TASK = re.compile(r"\b(?:predict|put_in_order|check)\(\s*[\"']?(\w+)")


@dataclass
class Cell:
    lesson: str
    folder: str  # "notebooks" or "solutions"
    number: int
    is_code: bool
    source: str
    outputs: list[dict[str, str]]  # each by its types, such as "text/plain"
    is_handed_out: bool
    sitting: int
    is_extension: bool

    def __str__(self) -> str:
        return f"{self.folder}/{self.lesson} cell {self.number}"

    @property
    def names_set(self) -> list[str]:
        return list(dict.fromkeys(SETS_A_TASK.findall(self.source))) if self.is_code else []

    @property
    def practice(self) -> list[Practice]:
        listed = [] if self.lesson == START else lessons.practice(self.lesson)
        return [task for task in listed if task.name in self.names_set]

    @property
    def exercises(self) -> list[Exercise]:
        """The exercises that are answered here."""
        if not worked.SOLUTION.search(self.source):
            return []
        defined = re.findall(r"^def (\w+)", self.source, re.M)
        return [e for e in lessons.exercises(self.lesson) if e.name in defined]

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
    path, sitting, is_extension = root / folder / f"{lesson}.ipynb", 1, False
    stored = json.loads(path.read_text(encoding="utf-8"))["cells"] if path.exists() else []
    for number, cell in enumerate(stored):
        source, is_code = "".join(cell["source"]), cell["cell_type"] == "code"
        prose = "" if is_code else FENCED.sub("", source)
        if begun := SITTING.search(prose):
            sitting = int(begun[1])
        if headings := SECTION.findall(prose):
            is_extension = bool(EXTENSION.search(headings[-1]))
        outputs = [
            {kind: "".join(text) for kind, text in output.get("data", {}).items()}
            for output in cell.get("outputs", [])
        ]
        handed_out = "solution" not in cell["metadata"].get("tags", [])
        yield Cell(
            lesson, folder, number, is_code, source, outputs, handed_out, sitting, is_extension
        )
