"""From a file or a text to a puzzle, with a note wherever its meaning had to be guessed."""

import os
import warnings
from itertools import chain, count
from pathlib import Path

from puzzlekit.text.decoding import decode
from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import HEX, TRIANGLE, Grid, as_grid
from puzzlekit.tiling.notation import drawings, guesses
from puzzlekit.tiling.notation.drawings import FILLED, Drawing, spacing, tidy
from puzzlekit.tiling.notation.sections import (
    MAX_BYTES,
    UNCLEAR_BLANK,
    Block,
    Note,
    Section,
    read_label,
    split_sections,
)
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.validation import Label

MOST_NOTES = 5


class ReadingNote(UserWarning):
    """The reader had to guess. This says how it read the text, and how to say otherwise."""


def load(path: str | os.PathLike[str]) -> Puzzle:
    """The puzzle in a text file. Each guess at its meaning is a warning, and is in `.notes`."""
    if not isinstance(path, str | os.PathLike) or "\n" in str(path):
        raise PuzzleError(f"load needs a file's name, not {brief(path)}. For text, use parse.")
    with Path(path).expanduser().open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        if len(data) > MAX_BYTES:
            raise PuzzleError(f"The file is too big: the limit is {MAX_BYTES:,} bytes.")
        text = decode(data)
        is_unicode = text.encode() in data or b"\0" in data  # UTF-8, or else UTF-16 or UTF-32.
        return _read(text, str(path), is_unicode)
    except PuzzleError as problem:
        raise PuzzleError(f"{Path(path).name}: {problem}") from None


def read_file(path: str | os.PathLike[str]) -> Puzzle:
    """As `load`, but with no warnings, for a caller that shows the notes itself."""
    with warnings.catch_warnings(action="ignore", category=ReadingNote):
        return load(path)


def parse(text: str) -> Puzzle:
    """The puzzle that a text describes. A PuzzleError names the line that is wrong, and why.

    Each guess at the text's meaning is a warning, and is in the puzzle's `.notes`.
    """
    if not isinstance(text, str):
        raise PuzzleError(f"parse needs text, not {brief(text)}. For a file, use load.")
    return _read(text, "<puzzle>")


def _read(text: str, source: str, is_unicode: bool = True) -> Puzzle:
    settings, title, sections = split_sections(text)
    grid = as_grid(settings["grid"]) if "grid" in settings else drawings.guess_grid(sections)
    reader = Reader(grid, sections)
    flip, name = settings.get("flip", True), settings.get("name", "")
    puzzle = Puzzle(grid, reader.areas, reader.labelled_tiles(), flip, name)

    notes = [*reader.notes, *guesses.skipped_title(title), *guesses.skipped_rows(sections)]
    if "grid" not in settings:
        notes += guesses.grid_from_letters(grid, sections)
    if "version" not in settings and not reader.is_picture:  # The kit's own files have a version.
        notes += guesses.gaps_as_cells(puzzle, reader.board_rows)
        notes += guesses.labels_as_copies(puzzle, [(s, len(t)) for s, _, t in reader.tiles])
    if not is_unicode:
        notes += guesses.code_page(puzzle, text)
    for line, note in sorted(notes)[:MOST_NOTES]:
        puzzle.notes += (f"Line {line}: {note}",)
        # Unlike `warn`, this names the puzzle's line, and is shown every time.
        warnings.warn_explicit(note, ReadingNote, source, line, module=__name__)
    return puzzle


class Reader:
    """Collects the areas and the tiles, one section after another."""

    def __init__(self, grid: Grid, sections: list[Section]) -> None:
        self.grid = grid
        self.areas: list[Drawing] = []
        self.tiles: list[tuple[Section, Label | None, Drawing]] = []
        self.notes: list[Note] = []
        self.lists_tiles = any(section.kind in ("tile", "tiles") for section in sections)
        self.is_picture = False  # Is the board a picture with a letter for each tile?
        self.board, self.board_rows = Drawing(grid), Block()  # All the areas so far.
        self.right_end = 0  # The board's last column.
        self.open_shape: Drawing | None = None  # What an `and at` would add to.
        blocks = [[tidy(rows, grid) for rows in section.blocks()] for section in sections]
        self.spacing = spacing([row for rows in chain(*blocks) for row in rows]) or 1
        for section, each in zip(sections, blocks, strict=True):
            if section.kind != "and":
                self.open_shape = None
            getattr(self, f"read_{section.kind}")(section, *each)  # One of the methods below.

    def read_bare(self, section: Section, board: Block, *tiles: Block) -> None:
        """With no headings, the first drawing is the board and the others are its tiles."""
        self.read_board(section, board)
        has_tiles = self.is_picture or self.lists_tiles
        if not has_tiles:
            self.read_tiles(section, *tiles)
            self.notes += guesses.board_or_tiles(board[0], len(self.areas), len(self.tiles))
        if tiles and (has_tiles or sum(len(tile) for *_, tile in self.tiles) != len(self.board)):
            if section.line.number < board[0].number:
                raise section.line.error(
                    "this row has only gaps. Draw # for each cell of the board, and write 'board' "
                    "above the board and 'tiles' above the tiles."
                )
            raise tiles[0][0].error(UNCLEAR_BLANK)

    def read_board(self, section: Section, rows: Block, *more: Block) -> None:
        """Each separate piece is an area. With letters it is a solved picture of the tiles."""
        if more:
            raise more[0][0].error(UNCLEAR_BLANK)
        drawing = self.on_board(section, rows)
        self.areas += drawing.pieces()
        if drawing.is_lettered():
            if self.lists_tiles:
                raise rows[0].error(
                    "these letters could be tiles or areas. For areas, write 'areas' above "
                    "them. For tiles, leave out the list of tiles."
                )
            self.add_lettered_tiles(section, drawing)
            self.is_picture = True
            self.notes += guesses.picture_of_tiles(rows, drawing)

    def read_areas(self, section: Section, *blocks: Block) -> None:
        """Each letter is an area. Without letters, each separate piece is one."""
        for rows in blocks:
            drawing = self.on_board(section, rows)
            self.areas += drawing.letters().values() if drawing.is_lettered() else drawing.pieces()

    def read_area(self, section: Section, rows: Block) -> None:
        """One area, even if it is in pieces."""
        self.open_shape = self.on_board(section, rows).plain()
        self.areas.append(self.open_shape)

    def read_tile(self, section: Section, rows: Block) -> None:
        """One tile, perhaps with copies."""
        self.open_shape = self.drawing(rows).plain().moved(section)
        self.tiles.append((section, section.label, self.open_shape))

    def read_and(self, section: Section, rows: Block) -> None:
        """More of the area or tile above, somewhere else."""
        if self.open_shape is None or section.at is None:
            raise section.line.error("'and at' needs two numbers, and an 'area' or 'tile' above.")
        is_area = self.areas and self.open_shape is self.areas[-1]
        more = self.on_board(section, rows) if is_area else self.drawing(rows).moved(section)
        self.open_shape.add(more.plain())

    def read_tiles(self, section: Section, *blocks: Block) -> None:
        """Several tiles, told apart by letters, blank lines or empty columns."""
        if section.at:
            raise section.line.error("'at' places one tile: write 'tile', not 'tiles'.")
        drawn = list(map(self.drawing, blocks))
        symbols = {mark.symbol for drawing in drawn for mark in drawing.values()}
        named = self.grid is not TRIANGLE and len(symbols) > 1 and symbols.isdisjoint(FILLED)
        for rows, drawing in zip(blocks, drawn, strict=True):
            if drawing.is_lettered() or named:
                self.add_lettered_tiles(section, drawing)
            elif self.spacing == 1 and spacing(rows) == 2 and self.grid is not HEX:
                raise rows[0].error(
                    "these could be several thin tiles, or one that is spaced out. "
                    "Take out the spaces, or put dots between the tiles."
                )
            else:
                groups = drawing.side_by_side(2 if self.grid is HEX else 1)
                self.tiles += [(section, None, tile.home()) for tile in groups]

    def add_lettered_tiles(self, section: Section, drawing: Drawing) -> None:
        for letter, tile in drawing.letters().items():
            self.tiles.append((section, read_label(letter, section.line), tile.home()))

    def drawing(self, rows: Block) -> Drawing:
        return drawings.read_drawing(self.grid, rows, self.spacing)

    def on_board(self, section: Section, rows: Block) -> Drawing:
        """Put a drawing where its heading says, or else to the right of all the others."""
        drawing = self.drawing(rows).moved(section)
        if self.board and not section.at:
            drawing = drawing.past(self.right_end)
        self.right_end = max(drawing.columns() + ([self.right_end] if self.board else []))
        self.board.add(drawing)
        self.board_rows += rows
        return drawing

    def labelled_tiles(self) -> dict[Label, Drawing]:
        """The tiles in order. Those without a label get the lowest numbers that are free."""
        wanted = [section.labels_from(label) for section, label, _ in self.tiles]
        taken = set(chain(*wanted))
        free = (number for number in count(1) if number not in taken)
        found: dict[Label, Drawing] = {}
        for (section, _, tile), labels in zip(self.tiles, wanted, strict=True):
            for label in labels or [next(free) for _ in range(section.copies)]:
                if label in found:
                    first, again = found[label].first.line, tile.first.line
                    raise again.error(f"there is already a tile {label}, in line {first.number}.")
                found[label] = tile
            self.check_one_piece(label, tile)
        return found

    def check_one_piece(self, label: Label, tile: Drawing) -> None:
        """Refuse a tile that falls apart."""
        start, *loose = [piece.first for piece in tile.pieces()]
        if loose:
            advice = "Cells must share an edge; meeting at a point is not enough."
            if self.is_picture:
                advice = (
                    f"If {start.character!r} marks cells that stay uncovered, type . in its place. "
                    "If these are different tiles, give each a single letter or digit of its own."
                )
            raise loose[0].line.error(
                f"tile {label} is in {len(loose) + 1} pieces: a cell here is not joined to the "
                f"first one in line {start.line.number}. {advice}"
            )
