"""From a file or a text to a puzzle, with a note wherever its meaning had to be guessed."""

import os
import re
import warnings
from itertools import count
from pathlib import Path

from puzzlekit.text.decoding import decode
from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import HEX, SQUARE, TRIANGLE, Cell, Grid, as_grid
from puzzlekit.tiling.notation import guesses
from puzzlekit.tiling.notation.drawings import (
    FILLED,
    Drawing,
    add_apart,
    by_symbol,
    check_one_piece,
    column,
    count_marks,
    is_lettered,
    joined,
    labels_for,
    moved,
    read_drawing,
    slid,
    spacing,
    step_past,
    stray,
    tidy,
)
from puzzlekit.tiling.notation.sections import (
    MAX_BYTES,
    Guess,
    Line,
    Section,
    read_label,
    split_lines,
    split_sections,
)
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import pieces, step_home
from puzzlekit.tiling.validation import MAX_CELLS, MAX_TILES, Label

MOST_NOTES = 5

Block = list[Line]  # The rows of one drawing.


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
    for guess in guessed:  # Unlike `warn`, this names the puzzle's line, and is shown every time.
        warnings.warn_explicit(guess.text, ReadingNote, source, guess.line, module=__name__)
    return puzzle


def _load(path: str | os.PathLike[str]) -> tuple[Puzzle, list[Guess]]:
    if not isinstance(path, str | os.PathLike) or "\n" in str(path):
        raise PuzzleError(f"load needs a file's name, not {brief(path)}. For text, use parse.")
    with Path(path).expanduser().open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        if len(data) > MAX_BYTES:
            raise PuzzleError(f"The file is too big: the limit is {MAX_BYTES:,} bytes.")
        text = decode(data)
        is_unicode = text.encode() in data or b"\0" in data  # UTF-8, or else UTF-16 or UTF-32.
        return _parse(text, in_code_page=not is_unicode)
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
    puzzle.notes = tuple(f"Line {line}: {text}" for line, text in guessed)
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


class Reader:
    """Collects the areas and the tiles, one section after another."""

    def __init__(self, grid: Grid, sections: list[Section], spare: int) -> None:
        self.grid = grid
        self.areas: list[Drawing] = []
        self.tiles: list[tuple[Section, Label | None, Drawing]] = []
        self.lists_tiles = any(section.kind in ("tile", "tiles") for section in sections)
        self.covered: Drawing = {}
        self.right_end: Cell | None = None
        self.open_shape: Drawing | None = None  # What an `and at` would add to.
        self.board_rows: Block = []
        self.is_picture = False  # Is the board a picture with a letter for each tile?
        self.guessed: list[Guess] = []
        blocks = [
            [tidy(rows, grid is HEX) for rows in split_blocks(section, spare)]
            for section in sections
        ]
        self.spacing = spacing([row for each in blocks for rows in each for row in rows]) or 1
        for section, each in zip(sections, blocks, strict=True):
            if section.kind != "and":
                self.open_shape = None
            if section.kind in ("board", "area", "areas"):
                self.board_rows += [row for rows in each for row in rows]
            self.guessed += guesses.blank_lines(section, spare)
            self.guessed += guesses.only_gaps(section, spare)
            getattr(self, f"read_{section.kind}")(section, each)  # One of the methods below.

    def read_bare(self, section: Section, blocks: list[Block]) -> None:
        """With no headings, the first drawing is the board and the others are its tiles."""
        self.board_rows += blocks[0]
        self.read_board(section, blocks[:1])
        if len(blocks) > 1:
            if self.tiles or self.lists_tiles:
                raise needs_headings(section, blocks)
            self.read_tiles(section, blocks[1:])
            if sum(len(tile) for _, _, tile in self.tiles) != len(self.covered):
                raise needs_headings(section, blocks)
        if not (self.is_picture or self.lists_tiles):
            self.guessed += guesses.board_or_tiles(blocks[0][0], len(self.areas), len(self.tiles))

    def read_board(self, section: Section, blocks: list[Block]) -> None:
        """Each separate piece is an area. With letters it is a solved picture of the tiles."""
        drawing = self.on_board(self.whole(blocks[0]), section)
        self.areas += [{c: drawing[c] for c in piece} for piece in pieces(self.grid, drawing)]
        if is_lettered(self.grid, list(drawing.values())):
            if self.lists_tiles:
                raise blocks[0][0].error(
                    "these letters could be tiles or areas. For areas, write 'areas' above "
                    "them. For tiles, leave out the list of tiles."
                )
            for letter, tile in by_symbol(drawing).items():
                self.add_tile(section, read_label(letter, section.line), tile)
            self.is_picture = True
            self.guessed += guesses.picture_of_tiles(blocks[0], drawing)

    def read_areas(self, section: Section, blocks: list[Block]) -> None:
        """Each letter is an area. Without letters, each separate piece is one."""
        for rows in blocks:
            drawing = self.on_board(self.whole(rows), section)
            if is_lettered(self.grid, list(drawing.values())):
                self.areas += by_symbol(drawing).values()
            else:
                self.areas += [{c: drawing[c] for c in p} for p in pieces(self.grid, drawing)]

    def read_area(self, section: Section, blocks: list[Block]) -> None:
        """One area, even if it is in pieces."""
        self.open_shape = self.on_board(self.plain(blocks[0]), section)
        self.areas.append(self.open_shape)

    def read_tile(self, section: Section, blocks: list[Block]) -> None:
        """One tile, perhaps with copies."""
        self.open_shape = moved(self.grid, self.plain(blocks[0]), section)
        self.tiles.append((section, section.label, self.open_shape))

    def read_and(self, section: Section, blocks: list[Block]) -> None:
        """More of the area or tile above, somewhere else."""
        if self.open_shape is None or section.at is None:
            raise section.line.error("'and at' needs two numbers, and an 'area' or 'tile' above.")
        drawing = self.plain(blocks[0])
        if self.areas and self.open_shape is self.areas[-1]:
            self.open_shape.update(self.on_board(drawing, section))
        else:
            add_apart(self.open_shape, moved(self.grid, drawing, section))

    def read_tiles(self, section: Section, blocks: list[Block]) -> None:
        """Several tiles, told apart by letters, blank lines or empty columns."""
        if section.at:
            raise section.line.error("'at' places one tile: write 'tile', not 'tiles'.")
        drawn = [read_drawing(self.grid, rows, self.spacing) for rows in blocks]
        symbols = {m.symbol for groups in drawn for group in groups for m in group.values()}
        named = self.grid is not TRIANGLE and len(symbols) > 1 and symbols.isdisjoint(FILLED)
        for rows, groups in zip(blocks, drawn, strict=True):
            drawing = joined(groups)
            if is_lettered(self.grid, list(drawing.values())) or named:
                for letter, tile in by_symbol(drawing).items():
                    self.add_tile(section, read_label(letter, section.line), tile)
                continue
            if self.spacing == 1 and spacing(rows) == 2 and self.grid is not HEX:
                raise rows[0].error(
                    "these could be several thin tiles, or one that is spaced out. "
                    "Take out the spaces, or put dots between the tiles."
                )
            for tile in groups:
                self.add_tile(section, None, tile)

    def add_tile(self, section: Section, label: Label | None, tile: Drawing) -> None:
        self.tiles.append((section, label, slid(tile, step_home(self.grid, tile))))

    def whole(self, rows: Block) -> Drawing:
        drawing = joined(read_drawing(self.grid, rows, self.spacing))
        if not drawing:
            raise rows[0].error("this drawing is empty. Draw # for each cell: . and 0 are gaps.")
        return drawing

    def plain(self, rows: Block) -> Drawing:
        """A drawing of one thing, so all in one character."""
        drawing = self.whole(rows)
        marks = sorted(drawing.values())
        if is_lettered(self.grid, marks):
            odd = next(mark for mark in marks if mark.symbol != marks[0].symbol)
            raise stray(odd, "For several shapes in one drawing, write 'tiles' or 'areas'.")
        return drawing

    def on_board(self, drawing: Drawing, section: Section) -> Drawing:
        """Put a drawing where its heading says, or else to the right of all the others."""
        drawing = moved(self.grid, drawing, section)
        if self.right_end and not section.at:
            drawing = slid(drawing, step_past(self.grid, drawing, self.right_end))
        add_apart(self.covered, drawing)
        ends = [*drawing, self.right_end] if self.right_end else drawing
        self.right_end = max(ends, key=lambda cell: column(self.grid, cell))
        return drawing

    def labelled_tiles(self) -> dict[Label, Drawing]:
        """The tiles in order. Those without a label get the lowest numbers that are free."""
        if sum(section.copies * len(tile) for section, _, tile in self.tiles) > MAX_CELLS:
            raise PuzzleError(f"The tiles have too many cells: the limit is {MAX_CELLS:,}.")
        wanted = [labels_for(section, label) for section, label, _ in self.tiles]
        taken = {label for labels in wanted for label in labels}
        free = (number for number in count(1) if number not in taken)
        found: dict[Label, Drawing] = {}
        for (section, _, tile), labels in zip(self.tiles, wanted, strict=True):
            for label in labels or [next(free) for _ in range(section.copies)]:
                if label in found:
                    first, again = min(found[label].values()).line, min(tile.values()).line
                    raise again.error(f"there is already a tile {label}, in line {first.number}.")
                found[label] = tile
            check_one_piece(self.grid, label, tile, in_picture=self.is_picture)
        return found


def split_blocks(section: Section, spare_blanks: int) -> list[Block]:
    """The rows of each drawing in a section. Up to `spare_blanks` blank lines do not end one."""
    blocks: list[Block] = []
    for row in section.rows:
        if not blocks or (
            row.blanks > spare_blanks and section.kind not in ("tile", "area", "and")
        ):
            blocks.append([])
        blocks[-1].append(row)
    blocks = [rows for rows in blocks if any(count_marks(row.text) for row in rows)]
    if not blocks:
        name = "board" if section.kind == "bare" else section.line.quoted()
        raise section.line.error(f"{name} is empty. Draw # for each cell: . and 0 are gaps.")
    if len(blocks) > 1 and section.kind == "board":
        raise split_board(blocks[1][0])
    return blocks


def split_board(row: Line) -> Exception:
    """The error for a blank line that may or may not cut a board in two."""
    return row.error(
        "the blank line above this row could end the drawing, or mean nothing. Take it out, "
        "or put a heading such as 'area' or 'tiles' above each drawing."
    )


def needs_headings(section: Section, blocks: list[Block]) -> Exception:
    """The error for drawings without headings that are not a board and then its tiles."""
    *others, last = (sum(count_marks(row.text) for row in rows) for rows in blocks)
    if section.rows[0].number < blocks[0][0].number and not count_marks(section.rows[0].text):
        return section.rows[0].error(
            "this row has only gaps. Draw # for each cell of the board, and write 'board' "
            "above the board and 'tiles' above the tiles."
        )
    if len(others) > 1 and sum(others) == last:
        return blocks[-1][0].error(
            "this drawing is as big as all the others together. If it is the board, write "
            "'board' above it, and 'tiles' above the first drawing."
        )
    return split_board(blocks[1][0])


def spare_blanks(lines: list[Line], sections: list[Section]) -> int:
    """1 if the file is double-spaced, or else 0."""
    gaps = {line.blanks for line in lines[1:]}
    if not gaps or 0 in gaps:
        return 0
    for section in sections:
        if len(gaps) == 1 and could_be_one_row_each(section):
            raise split_board(section.rows[1])
    return min(gaps)


def could_be_one_row_each(section: Section) -> bool:
    """Might every row of this section be a drawing of its own?"""
    if section.kind == "bare":
        board, *tiles = (count_marks(row.text) for row in section.rows)
        letters = {c for row in section.rows for c in row.text if c.isalpha()}
        return board == sum(tiles) > 0 and len(letters) <= 1
    return section.kind in ("tiles", "areas") and len(section.rows) > 1
