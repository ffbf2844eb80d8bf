"""Where a text could well mean something else: how it was read, and how to say otherwise."""

import re
from collections import Counter
from collections.abc import Iterator

from puzzlekit.text.words import counted
from puzzlekit.tiling.grids import SQUARE, Grid
from puzzlekit.tiling.notation.drawings import GAPS, Drawing, by_symbol, count_marks, spacing
from puzzlekit.tiling.notation.sections import Guess, Line, Section, is_plain
from puzzlekit.tiling.puzzle import Puzzle

DOTS = ".·•"
LETTER_ROW = re.compile(r"[\w.]( [\w.])++|[A-Z0-9. ]++|[a-z0-9.]++")


def skipped_title(title: list[Line]) -> Iterator[Guess]:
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


def blank_lines(section: Section, spare_blanks: int) -> Iterator[Guess]:
    """A blank line does not end the drawing of one tile or one area."""
    breaks = [row for row in section.rows[1:] if row.blanks > spare_blanks]
    if breaks and section.kind in ("tile", "area"):
        heading = section.line.quoted()
        yield breaks[0].note(
            f"The blank line above this row was ignored, so all that is under {heading} "
            f"is one shape. For two, write '{section.kind}' above this row."
        )


def only_gaps(section: Section, spare_blanks: int) -> Iterator[Guess]:
    """A drawing with no cell in it is left out. It may be an empty board, drawn in dots."""
    rows = section.rows
    if section.kind == "bare" and len(rows[0].text.strip()) > 1:
        end = next((n for n in range(1, len(rows)) if rows[n].blanks > spare_blanks), len(rows))
        if not any(count_marks(row.text) for row in rows[:end]):
            yield rows[0].note(
                "This drawing has only gaps, and was left out. If it is the board, "
                "draw # for each of its cells."
            )


def board_or_tiles(first: Line, areas: int, tiles: int) -> Iterator[Guess]:
    """With no headings, a first drawing in several pieces may be the tiles."""
    if areas > 1 and tiles:
        yield first.note(
            f"There are no headings, so this first drawing was read as a board of {areas:,} areas, "
            f"and the rest as {counted(tiles, 'tile')}. To say otherwise, write 'tiles' above the "
            "tiles and 'board' above the board."
        )
    elif areas > 1:
        yield first.note(
            f"There are no headings, so this drawing was read as a board of {areas:,} areas, with "
            "no tiles. To say otherwise, draw the board under the line 'board', and the tiles "
            "under the line 'tiles'."
        )


def picture_of_tiles(rows: list[Line], drawing: Drawing) -> Iterator[Guess]:
    """In a picture with a letter for each tile, some signs may mean "empty" or "blocked"."""
    for gap in GAPS:
        found = [row for row in rows if gap in row.text]
        if found and (gap not in DOTS or _fills_a_side(rows, gap)):
            yield found[0].note(
                f"Each {gap!r} was read as off the board, so the board has only the "
                f"{counted(len(drawing), 'cell')} under the tiles. If they are cells to fill, "
                "draw the whole board in # under the line 'board', and its tiles under 'tiles'."
            )
    tiles = by_symbol(drawing)
    among_digits = sum(not symbol.isdigit() for symbol in tiles) == 1
    for symbol in "XO":
        if symbol in tiles and (among_digits or len(tiles[symbol]) == 1):
            mark = min(tiles[symbol].values())
            yield mark.line.note(
                f"{mark.character!r} was read as a tile. If it marks a cell that stays "
                "uncovered, type . in its place."
            )


def _fills_a_side(rows: list[Line], gap: str) -> bool:
    """Is a whole row or outer column drawn in this gap? The tiles alone would not need it."""
    texts = [row.text.replace(" ", "") for row in rows]
    sides = texts[0], texts[-1], [text[0] for text in texts], [text[-1] for text in texts]
    return any(set(side) == {gap} for side in sides)


def gaps_as_cells(puzzle: Puzzle, rows: list[Line]) -> Iterator[Guess]:
    """Many people draw the free cells as dots. That shows when the dots match the tiles."""
    needed, cells = sum(map(len, puzzle.tiles.values())), len(puzzle.cells)
    if not needed or (needed == cells and len(puzzle.areas) == 1):
        return
    drawn = Counter("".join(row.text.strip() for row in rows))
    size = counted(needed, puzzle.geometry.cell_name)
    for gap in GAPS + " " * (puzzle.geometry is SQUARE and spacing(rows) == 1):
        if drawn[gap] == needed and gap in DOTS:
            yield rows[0].note(
                f"The dots were read as gaps, but they would match the tiles, which cover {size}. "
                "If the dots are the board, draw # for each of them, and . for the rest."
            )
        elif drawn[gap] == needed and (gap != " " or needed != cells):
            yield rows[0].note(
                f"Each {gap!r} was read as a gap, but they would match the tiles, which cover "
                f"{size}. If they are the board, draw # for each of them, and . for the rest."
            )
        elif drawn[gap] and drawn[gap] + cells == needed:
            yield rows[0].note(
                f"Each {gap!r} was read as off the board, but with them it would match the tiles, "
                f"which cover {size}. If they are cells too, draw # for each of them."
            )


def labels_as_copies(puzzle: Puzzle, tiles: list[tuple[Section, int]]) -> Iterator[Guess]:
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


def grid_from_letters(grid: Grid, sections: list[Section]) -> Iterator[Guess]:
    """A and V may be triangles that point up and down, or two tiles."""
    rows = [row for section in sections for row in section.rows]
    if grid is not SQUARE and not any(re.search("[\\^▲△▼▽]", row.text) for row in rows):
        yield rows[0].note(
            "A and V were read as triangles that point up and down. If they are two tiles of "
            "squares, add the line 'grid: square'. If not, 'grid: triangle' ends this note."
        )


def code_page(puzzle: Puzzle, text: str) -> Iterator[Guess]:
    """A file that is not in UTF-8 does not say which letters its accents are."""
    for word in map(str, [puzzle.name, *puzzle.tiles]):
        if not word.isascii():
            yield Guess(
                len(text[: text.find(word) + 1].splitlines()) or 1,
                f"The file is not in UTF-8, so its letters had to be guessed, as in {word!r}. "
                "If that is misspelt, save the file as UTF-8.",
            )
            return
