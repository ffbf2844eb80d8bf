"""What a question is, and the ways to throw dice that several kinds share."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Literal, TypeVar

from puzzlekit.pictures.exhibits import Exhibit
from puzzlekit.text.words import listing
from puzzlekit.tiling.grids import SQUARE, Cell, Grid
from puzzlekit.tiling.shapes import Shape, border

LETTERS = "ABCDEF"
Thing = TypeVar("Thing")
Form = Literal["number", "letter", "letters"]
INSTRUCTIONS = {
    "number": "Give a whole number.",
    "letter": "Give one letter.",
    "letters": "Give every letter that is right. There may be one, or more.",
}


@dataclass
class QuizQuestion:
    title: str
    text: str
    form: Form
    #: A number, or letters in the order of the alphabet.
    answer: str
    why: str
    #: Lines that are set like code, below the text and the pictures.
    lines: list[str] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)

    @property
    def instruction(self) -> str:
        return INSTRUCTIONS[self.form]

    def as_asked(self) -> str:
        """All that a pupil is shown."""
        return repr((self.text, self.lines, self.exhibits))


Maker = Callable[[Random], QuizQuestion]


def lettered(choices: Iterable[object]) -> list[str]:
    return [f"{letter}:  {choice}" for letter, choice in zip(LETTERS, choices, strict=False)]


def letters_of(choices: Sequence[Thing], right: Collection[Thing]) -> str:
    return "".join(LETTERS[n] for n, choice in enumerate(choices) if choice in right)


def each_letter(facts: Iterable[object]) -> str:
    """A fact about each choice, for the key."""
    return listing(f"{letter}: {fact}" for letter, fact in zip(LETTERS, facts, strict=False))


def shuffled(dice: Random, things: Iterable[Thing]) -> list[Thing]:
    row = list(things)
    dice.shuffle(row)
    return row


def block(rows: int, columns: int) -> Shape:
    return frozenset((row, col) for row in range(rows) for col in range(columns))


def blob(dice: Random, grid: Grid, size: int, room: Collection[Cell]) -> Shape:
    """A shape in one piece, within the room. It is smaller if it runs out of room."""
    cells, room = frozenset([dice.choice(sorted(room))]), frozenset(room)
    while len(cells) < size and (free := _free_beside(grid, cells, room)):
        cells |= {dice.choice(free)}
    return cells


@lru_cache(maxsize=50_000)
def _free_beside(grid: Grid, cells: Shape, room: Shape) -> list[Cell]:
    return sorted(border(grid, cells) & room)


def squares(dice: Random, size: int, rows: int, columns: int) -> Shape:
    """An area of squares without a hole, which could be taken for a part of it."""
    room = block(rows, columns)
    while True:
        area = blob(dice, SQUARE, size, room)
        if all(row in (0, rows - 1) or col in (0, columns - 1) for row, col in room - area):
            return area
