"""Collect the areas and the tiles from the sections of a text."""

from itertools import count

from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import HEX, TRIANGLE, Cell, Grid
from puzzlekit.tiling.notation import guesses
from puzzlekit.tiling.notation.blocks import needs_headings, split_blocks
from puzzlekit.tiling.notation.characters import FILLED, spacing, tidy
from puzzlekit.tiling.notation.drawings import Drawing, by_symbol, is_lettered, read_drawing, stray
from puzzlekit.tiling.notation.guesses import Guess
from puzzlekit.tiling.notation.keywords import Section, read_label
from puzzlekit.tiling.notation.lines import Line
from puzzlekit.tiling.notation.placing import (
    add_apart,
    check_one_piece,
    column,
    joined,
    labels_for,
    moved,
    slid,
    step_past,
)
from puzzlekit.tiling.shapes import pieces, step_home
from puzzlekit.tiling.validation import MAX_CELLS, Label

Block = list[Line]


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
            getattr(self, f"read_{section.kind}")(section, each)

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
