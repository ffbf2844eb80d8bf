"""From a file or a text to a puzzle, with a note wherever its meaning had to be guessed."""

import os
import re
import warnings
from collections import Counter
from itertools import chain, count
from pathlib import Path

from puzzlekit.text.decoding import decode
from puzzlekit.text.words import brief, counted
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import HEX, SQUARE, TRIANGLE, Grid, as_grid
from puzzlekit.tiling.notation.drawings import (
    FILLED,
    ONLY_TRIANGLES,
    Drawing,
    read_drawing,
    spacing,
    tidy,
)
from puzzlekit.tiling.notation.sections import (
    GAPS,
    MAX_BYTES,
    UNCLEAR_BLANK,
    Block,
    Line,
    Section,
    is_plain,
    read_label,
    split_sections,
)
from puzzlekit.tiling.puzzle import Puzzle, as_label
from puzzlekit.tiling.shapes import Label

MOST_NOTES = 5
DOTS = ".·•"
LETTER_ROW = re.compile(r"[\w.]( [\w.])++|[A-Z0-9. ]++|[a-z0-9.]++")  # Such as A A B, or aab.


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
    reader = Reader(text)
    puzzle = reader.puzzle()
    accented = [word for word in map(str, [puzzle.name, *puzzle.tiles]) if not word.isascii()]
    if accented and not is_unicode:
        reader.note(
            Line(len(text[: text.find(accented[0]) + 1].splitlines()) or 1, ""),
            f"The file is not in UTF-8, so its letters had to be guessed, as in {accented[0]!r}. "
            "If that is misspelt, save the file as UTF-8.",
        )
    for line, note in sorted(reader.notes)[:MOST_NOTES]:
        puzzle.notes += (f"Line {line}: {note}",)
        # Unlike `warn`, this names the puzzle's line, and is shown every time.
        warnings.warn_explicit(note, ReadingNote, source, line, module=__name__)
    return puzzle


class Reader:
    """Collects the areas and the tiles, one section after another."""

    def __init__(self, text: str) -> None:
        self.settings, self.title, self.sections = split_sections(text)
        self.notes: list[tuple[int, str]] = []
        self.grid = as_grid(self.settings.get("grid") or self.guess_grid())
        self.areas: list[Drawing] = []
        self.tiles: list[tuple[Section, Label | None, Drawing]] = []
        self.lists_tiles = any(section.kind in ("tile", "tiles") for section in self.sections)
        self.is_picture = False  # Is the board a picture with a letter for each tile?
        self.board, self.board_rows = Drawing(self.grid), Block()  # All the areas so far.
        self.right_end = 0  # The board's last column.
        self.open_shape: Drawing | None = None  # What an `and at` would add to.

    def puzzle(self) -> Puzzle:
        """Read every section, each with the method that is named after its heading."""
        blocks = [[tidy(rows, self.grid) for rows in each.blocks()] for each in self.sections]
        self.spacing = spacing([row for rows in chain(*blocks) for row in rows]) or 1
        for section, its_blocks in zip(self.sections, blocks, strict=True):
            if section.kind != "and":
                self.open_shape = None
            getattr(self, f"read_{section.kind}")(section, *its_blocks)
            self.note_skipped_rows(section)
        flip, name = self.settings.get("flip", True), self.settings.get("name", "")
        puzzle = Puzzle(self.grid, self.areas, self.labelled_tiles(), flip, name)
        self.note_skipped_title()
        if "version" not in self.settings and not self.is_picture:  # `to_text` writes a version.
            self.note_gaps_that_match(puzzle)
            self.note_labels_that_match(puzzle)
        return puzzle

    def read_bare(self, section: Section, board: Block, *tiles: Block) -> None:
        """With no headings, the first drawing is the board and the others are its tiles."""
        self.read_board(section, board)
        has_tiles = self.is_picture or self.lists_tiles
        if not has_tiles:
            self.read_tiles(section, *tiles)
        if tiles and (has_tiles or sum(len(tile) for *_, tile in self.tiles) != len(self.board)):
            if section.line.number < board[0].number:
                raise section.line.error(
                    "this row has only gaps. Draw # for each cell of the board, and write 'board' "
                    "above the board and 'tiles' above the tiles."
                )
            raise tiles[0][0].error(UNCLEAR_BLANK)
        if len(self.areas) > 1 and not has_tiles:
            self.note(
                board[0],
                f"There are no headings, so this drawing was read as a board of {len(self.areas):,}"
                f" areas, with {counted(len(self.tiles), 'tile') if tiles else 'no tiles'}. "
                "To say otherwise, write 'tiles' above the tiles and 'board' above the board.",
            )
        if section.line.number < board[0].number and len(section.line.text.strip()) > 1:
            advice = "If it is the board, draw # for each of its cells."
            self.note(section.line, f"This drawing has only gaps, and was left out. {advice}")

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
            self.note_odd_signs(rows, drawing)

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
        return read_drawing(self.grid, rows, self.spacing)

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
        wanted = [labels_of(section, label) for section, label, _ in self.tiles]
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

    # Where the text could well mean something else, a note says how it was read.

    def note(self, line: Line, text: str) -> None:
        self.notes.append((line.number, text))

    def guess_grid(self) -> Grid:
        """Without a `grid` line, ^ and v are triangles and anything else is squares."""
        rows = [row for section in self.sections for row in section.rows]
        symbols = set().union(*(row.text.upper() for row in rows))
        if symbols & ONLY_TRIANGLES:
            return TRIANGLE
        if {symbol for symbol in symbols if symbol.isalnum() or symbol in FILLED} != {"A", "V"}:
            return SQUARE
        self.note(
            rows[0],
            "A and V were read as triangles that point up and down. If they are two tiles of "
            "squares, add the line 'grid: square'. If not, 'grid: triangle' ends this note.",
        )
        return TRIANGLE

    def note_skipped_title(self) -> None:
        """A title is skipped in silence, unless it looks like a drawing."""
        for row in self.title:
            letters = re.sub("[. ]", "", row.text)
            repeats = 0 < 2 * len(set(letters)) <= len(letters)  # As in a picture, not a word.
            if is_plain(row) or (repeats and LETTER_ROW.fullmatch(row.text.strip())):
                how = f"{row.quoted()} was read as part of a title, and left out."
                advice = "If it belongs to a drawing, write 'board' or 'tiles' above that drawing."
                self.note(row, f"{how} {advice}")
                return

    def note_skipped_rows(self, section: Section) -> None:
        """A blank line may have been meant to end a shape."""
        breaks = [row for row in section.rows[1:] if row.blanks]
        if breaks and section.kind in ("tile", "area"):
            self.note(
                breaks[0],
                "The blank line above this row was ignored, so all that is under "
                f"{section.line.quoted()} is one shape. For two, write '{section.kind}' above "
                "this row.",
            )

    def note_odd_signs(self, rows: Block, picture: Drawing) -> None:
        """In a picture with a letter for each tile, some signs may mean "empty" or "blocked"."""
        texts = [row.text.replace(" ", "") for row in rows]
        sides = texts[0], texts[-1], [text[0] for text in texts], [text[-1] for text in texts]
        for gap in GAPS:
            found = [row for row in rows if gap in row.text]
            fills_a_side = {gap} in map(set, sides)  # The tiles alone would not need that side.
            if found and (fills_a_side or gap not in DOTS):
                self.note(
                    found[0],
                    f"Each {gap!r} was read as off the board, so the board has only the "
                    f"{counted(len(picture), 'cell')} under the tiles. If they are cells to fill, "
                    "draw the whole board in # under 'board', and its tiles under 'tiles'.",
                )
        tiles = picture.letters()
        among_digits = sum(not symbol.isdigit() for symbol in tiles) == 1
        for symbol, tile in tiles.items():
            if symbol in "XO" and (among_digits or len(tile) == 1):
                how = f"{tile.first.character!r} was read as a tile."
                advice = "If it marks a cell that stays uncovered, type . in its place."
                self.note(tile.first.line, f"{how} {advice}")

    def note_gaps_that_match(self, puzzle: Puzzle) -> None:
        """Many people draw the free cells as dots. That shows when the dots match the tiles."""
        needed, cells = sum(map(len, puzzle.tiles.values())), len(puzzle.cells)
        if not needed or (needed == cells and len(puzzle.areas) == 1):
            return
        drawn = Counter("".join(row.text.strip() for row in self.board_rows))
        spaces_count = self.grid is SQUARE and spacing(self.board_rows) == 1 and needed != cells
        for gap in GAPS + " " * spaces_count:
            if drawn[gap] and needed in (drawn[gap], drawn[gap] + cells):
                name = "dots" if gap in DOTS else f"characters {gap!r}"
                self.note(
                    self.board_rows[0],
                    f"The {name} were read as off the board, but "
                    f"{'they' if drawn[gap] == needed else 'with them it'} would match the tiles, "
                    f"which cover {counted(needed, self.grid.cell_name)}. "
                    "Draw # for each cell to fill, and . for the rest.",
                )

    def note_labels_that_match(self, puzzle: Puzzle) -> None:
        """The number in `tile 4` is a label, even if four copies would match the board."""
        numbered, total = [], 0
        for section, _, tile in self.tiles:
            number = re.fullmatch("([0-9]{1,5})x?", str(section.label))
            total += len(tile) * (int(number[1]) if number else section.copies)
            numbered += [(section.line, number[1])] if number and int(number[1]) > 1 else []
        if numbered and puzzle.size_problem() and total == len(puzzle.cells):
            line, copies = numbered[0]
            how = f"{line.quoted()} was read as one tile with a label."
            self.note(line, f"{how} For {copies} copies, write 'tile x {copies}'.")


def labels_of(section: Section, first: Label | None) -> list[Label]:
    """The labels of a tile and its copies: 4, 5, 6 or L1, L2, L3. None gives no labels."""
    if first is None:
        return []
    copies = range(section.copies)
    labels = [first + n if isinstance(first, int) else f"{first}{n + 1}" for n in copies]
    try:
        return list(map(as_label, labels if section.copies > 1 else [first]))
    except PuzzleError as problem:
        raise section.line.error(str(problem)) from None
