"""What a blank line means: the end of a drawing under `tiles` and `areas`, and else nothing."""

from puzzlekit.tiling.notation.characters import count_marks
from puzzlekit.tiling.notation.keywords import Section
from puzzlekit.tiling.notation.lines import Line


def split_blocks(section: Section, spare_blanks: int) -> list[list[Line]]:
    """The rows of each drawing in a section. In a double-spaced file one blank line is spare."""
    blocks: list[list[Line]] = []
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


def needs_headings(section: Section, blocks: list[list[Line]]) -> Exception:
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
