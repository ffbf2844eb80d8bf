"""Where a text could well mean something else: how it was read, and how to say otherwise."""

import re
from collections import Counter
from collections.abc import Iterator

from puzzlekit.text.words import counted
from puzzlekit.tiling.grids import SQUARE, Grid
from puzzlekit.tiling.notation.drawings import ONLY_TRIANGLES, Drawing, spacing
from puzzlekit.tiling.notation.sections import GAPS, Block, Line, Note, Section, is_plain
from puzzlekit.tiling.puzzle import Puzzle

DOTS = ".·•"
LETTER_ROW = re.compile(r"[\w.]( [\w.])++|[A-Z0-9. ]++|[a-z0-9.]++")


def skipped_title(title: Block) -> Iterator[Note]:
    """A title is skipped in silence, unless it looks like a drawing."""
    for row in title:
        letters = re.sub("[. ]", "", row.text)
        repeats = 0 < 2 * len(set(letters)) <= len(letters)  # As in a picture, not a word.
        if is_plain(row) or (repeats and LETTER_ROW.fullmatch(row.text.strip())):
            yield row.note(
                f"{row.quoted()} was read as part of a title, and left out. If it belongs to a "
                "drawing, write 'board' or 'tiles' above that drawing."
            )
            return


def skipped_rows(sections: list[Section]) -> Iterator[Note]:
    """A blank line may have been meant to end a shape, and dots alone may be an empty board."""
    for section in sections:
        breaks = [row for row in section.rows[1:] if row.blanks]
        if breaks and section.kind in ("tile", "area"):
            yield breaks[0].note(
                "The blank line above this row was ignored, so all that is under "
                f"{section.line.quoted()} is one shape. For two, write '{section.kind}' above "
                "this row."
            )
        first = section.rows[0]
        if section.kind == "bare" and first < section.blocks()[0][0] and first.text.strip()[1:]:
            yield first.note(
                "This drawing has only gaps, and was left out. If it is the board, "
                "draw # for each of its cells."
            )


def board_or_tiles(first: Line, areas: int, tiles: int) -> Iterator[Note]:
    """With no headings, a first drawing in several pieces may be the tiles."""
    if areas > 1:
        yield first.note(
            f"There are no headings, so this drawing was read as a board of {areas:,} areas, with "
            f"{counted(tiles, 'tile') if tiles else 'no tiles'}. To say otherwise, write 'tiles' "
            "above the tiles and 'board' above the board."
        )


def picture_of_tiles(rows: Block, drawing: Drawing) -> Iterator[Note]:
    """In a picture with a letter for each tile, some signs may mean "empty" or "blocked"."""
    texts = [row.text.replace(" ", "") for row in rows]
    sides = texts[0], texts[-1], [text[0] for text in texts], [text[-1] for text in texts]
    for gap in GAPS:
        found = [row for row in rows if gap in row.text]
        fills_a_side = {gap} in map(set, sides)  # The tiles alone would not need that side.
        if found and (fills_a_side or gap not in DOTS):
            yield found[0].note(
                f"Each {gap!r} was read as off the board, so the board has only the "
                f"{counted(len(drawing), 'cell')} under the tiles. If they are cells to fill, "
                "draw the whole board in # under the line 'board', and its tiles under 'tiles'."
            )
    tiles = drawing.letters()
    among_digits = sum(not symbol.isdigit() for symbol in tiles) == 1
    for symbol, tile in tiles.items():
        if symbol in "XO" and (among_digits or len(tile) == 1):
            yield tile.first.line.note(
                f"{tile.first.character!r} was read as a tile. If it marks a cell that stays "
                "uncovered, type . in its place."
            )


def gaps_as_cells(puzzle: Puzzle, rows: Block) -> Iterator[Note]:
    """Many people draw the free cells as dots. That shows when the dots match the tiles."""
    needed, cells = sum(map(len, puzzle.tiles.values())), len(puzzle.cells)
    if not needed or (needed == cells and len(puzzle.areas) == 1):
        return
    drawn = Counter("".join(row.text.strip() for row in rows))
    spaces_count = puzzle.geometry is SQUARE and spacing(rows) == 1 and needed != cells
    for gap in GAPS + " " * spaces_count:
        if drawn[gap] and needed in (drawn[gap], drawn[gap] + cells):
            name = "dots" if gap in DOTS else f"characters {gap!r}"
            yield rows[0].note(
                f"The {name} were read as off the board, but "
                f"{'they' if drawn[gap] == needed else 'with them it'} would match the tiles, "
                f"which cover {counted(needed, puzzle.geometry.cell_name)}. "
                "Draw # for each cell to fill, and . for the rest."
            )


def labels_as_copies(puzzle: Puzzle, tiles: list[tuple[Section, int]]) -> Iterator[Note]:
    """The number in `tile 4` is a label. `tiles` has each tile's heading and size."""
    numbered, total = [], 0
    for section, size in tiles:
        number = re.fullmatch("([0-9]{1,5})x?", str(section.label))
        total += size * (int(number[1]) if number else section.copies)
        numbered += [(section, number[1])] if number and int(number[1]) > 1 else []
    if numbered and puzzle.size_problem() and total == len(puzzle.cells):
        section, copies = numbered[0]
        yield section.line.note(
            f"{section.line.quoted()} was read as one tile with a label. "
            f"For {copies} copies, write 'tile x {copies}'."
        )


def grid_from_letters(grid: Grid, sections: list[Section]) -> Iterator[Note]:
    """A and V may be triangles that point up and down, or two tiles."""
    rows = [row for section in sections for row in section.rows]
    if grid is not SQUARE and all(ONLY_TRIANGLES.isdisjoint(row.text) for row in rows):
        yield rows[0].note(
            "A and V were read as triangles that point up and down. If they are two tiles of "
            "squares, add the line 'grid: square'. If not, 'grid: triangle' ends this note."
        )


def code_page(puzzle: Puzzle, text: str) -> Iterator[Note]:
    """A file that is not in UTF-8 does not say which letters its accents are."""
    if words := [word for word in map(str, [puzzle.name, *puzzle.tiles]) if not word.isascii()]:
        yield (
            len(text[: text.find(words[0]) + 1].splitlines()) or 1,
            f"The file is not in UTF-8, so its letters had to be guessed, as in {words[0]!r}. "
            "If that is misspelt, save the file as UTF-8.",
        )
