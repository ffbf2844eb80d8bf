"""From a file or a text to a puzzle, with a note wherever its meaning had to be guessed."""

import os
import re
import warnings
from pathlib import Path

from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import SQUARE, TRIANGLE, Grid, as_grid
from puzzlekit.tiling.notation import guesses
from puzzlekit.tiling.notation.blocks import spare_blanks
from puzzlekit.tiling.notation.characters import FILLED, count_marks
from puzzlekit.tiling.notation.guesses import Guess
from puzzlekit.tiling.notation.keywords import Section
from puzzlekit.tiling.notation.lines import MAX_BYTES, decode, split_lines
from puzzlekit.tiling.notation.reader import Reader
from puzzlekit.tiling.notation.sections import split_sections
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.validation import MAX_CELLS, MAX_TILES

MOST_NOTES = 5


class ReadingNote(UserWarning):
    """The reader had to guess. This says how it read the text, and how to say otherwise."""


def load(path: str | os.PathLike[str]) -> Puzzle:
    """The puzzle in a text file. Each guess at its meaning is a warning, and is in `.notes`."""
    return _with_warnings(*_load(path), str(path))


def parse(text: str) -> Puzzle:
    """The puzzle that a text describes. A PuzzleError names the line that is wrong, and why.

    Each guess at the text's meaning is a warning, and is in the puzzle's `.notes`.
    """
    return _with_warnings(*_parse(text), "<puzzle>")


def read_file(path: str | os.PathLike[str]) -> Puzzle:
    """As `load`, but with no warnings, for a caller that shows the notes itself."""
    return _load(path)[0]


def read_text(text: str) -> Puzzle:
    """As `parse`, but with no warnings."""
    return _parse(text)[0]


def _with_warnings(puzzle: Puzzle, guessed: list[Guess], source: str) -> Puzzle:
    for guess in guessed:  # Unlike `warn`, this names the puzzle's line, and speaks every time.
        warnings.warn_explicit(guess.text, ReadingNote, source, guess.line, module=__name__)
    return puzzle


def _load(path: str | os.PathLike[str]) -> tuple[Puzzle, list[Guess]]:
    if not isinstance(path, str | os.PathLike) or "\n" in str(path):
        raise PuzzleError(f"load needs a file's name, not {brief(path)}. For text, use parse.")
    with Path(path).expanduser().open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return _parse(*decode(data))
    except PuzzleError as problem:
        raise PuzzleError(f"{Path(path).name}: {problem}") from None


def _parse(text: str, in_code_page: bool = False) -> tuple[Puzzle, list[Guess]]:
    if not isinstance(text, str):
        raise PuzzleError(f"parse needs text, not {brief(text)}. For a file, use load.")
    lines = split_lines(text)
    settings, title, sections = split_sections(lines)
    if not any(section.kind in ("bare", "board", "area", "areas") for section in sections):
        if re.fullmatch(r".{1,200}\.[a-z]+", text):
            raise PuzzleError("There is no board. To read a file, use load.")
        raise PuzzleError("There is no board. Write the line 'board', and draw it below with #.")
    check_size(sections)
    grid = as_grid(settings["grid"]) if "grid" in settings else guess_grid(sections)
    reader = Reader(grid, sections, spare_blanks(lines, sections))
    flip, name = settings.get("flip", True), settings.get("name", "")
    puzzle = Puzzle(grid, reader.areas, reader.labelled_tiles(), flip, name)

    guessed = [*guesses.skipped_title(title), *reader.guessed]
    if "grid" not in settings:
        guessed += guesses.grid_from_letters(grid, sections)
    if "version" not in settings and not reader.is_picture:  # The kit's own files have a version.
        guessed += guesses.gaps_as_cells(puzzle, reader.board_rows)
        guessed += guesses.labels_as_copies(puzzle, [(s, len(t)) for s, _, t in reader.tiles])
    if in_code_page:
        guessed += guesses.code_page(puzzle, text)
    guessed = sorted(guessed)[:MOST_NOTES]
    puzzle.notes = tuple(map(str, guessed))
    return puzzle, guessed


def check_size(sections: list[Section]) -> None:
    """Refuse a puzzle that is far too big before any work is spent on it."""
    cells = tiles = 0
    for section in sections:
        tiles += section.copies if section.kind == "tile" else 0
        if tiles > MAX_TILES:
            raise section.line.error(f"too many tiles: the limit is {MAX_TILES:,}.")
        for row in section.rows:
            cells += count_marks(row.text) * section.copies
            if cells > 2 * MAX_CELLS:
                raise row.error(
                    f"too many cells: the limit is {MAX_CELLS:,} in the areas, "
                    "and as many in the tiles."
                )


def guess_grid(sections: list[Section]) -> Grid:
    """Without a `grid` line, ^ and v are triangles and anything else is squares."""
    symbols = set().union(*(row.text.upper() for section in sections for row in section.rows))
    letters = {symbol for symbol in symbols if symbol.isalnum() or symbol in FILLED}
    return TRIANGLE if symbols.intersection("^▲△▼▽") or letters == {"A", "V"} else SQUARE
