"""Sort the lines into a title, settings, and sections that each hold a drawing."""

import re
from collections import Counter
from typing import Any

from puzzlekit.tiling.notation.lines import Line
from puzzlekit.tiling.notation.words import (
    CHOICES,
    SETTING,
    VERSION,
    Section,
    read_heading,
    read_setting,
    suggestion,
)

LONGEST_TITLE = 100  # Lines.
PLAIN_ROW = re.compile(r"[\W_01]*+|[\W_xo]*+|[\W_av]*+", re.IGNORECASE)
PROSE = re.compile(r"[A-Z][a-z]|[:!?'\"()]|[^\x00-\x7f·…]")


def split_sections(lines: list[Line]) -> tuple[dict[str, Any], list[Section]]:
    """The settings by name, and the sections in order. Rows above any heading are "bare"."""
    check_version(lines)
    settings: dict[str, Any] = {}
    sections = [Section(Line(1, ""), "bare")]
    for line in lines:
        if setting := read_setting(line):
            key, value = setting
            if settings.setdefault(key, value) != value:
                raise line.error(f"{key} is set twice. A file holds one puzzle.")
            if len(sections) == 2 and sections[1].label is not None and not sections[1].rows:
                sections.pop()  # It was a title, such as "Tile puzzle".
        elif section := read_heading(line):
            sections.append(section)
        else:
            sections[-1].rows.append(line)
    bare, *headed = sections
    if [section.kind for section in headed[:2]] == ["tile", "board"] and not headed[0].rows:
        del headed[0]  # A title again.
    has_board = any(section.kind in ("board", "area", "areas") for section in headed)
    bare.rows = without_title(bare.rows, has_board)
    if not bare.rows:
        return settings, headed
    bare.line = bare.rows[0]
    if has_board:
        raise bare.line.error("this drawing needs a heading above it, such as 'area' or 'tile'.")
    return settings, [bare, *headed]


def check_version(lines: list[Line]) -> None:
    """Refuse another version first of all, since its other lines may mean something else."""
    for line in lines:
        match = SETTING.match(line.text.strip())
        if match and match[1].lower() == "version":
            _, version = read_setting(line) or ("version", VERSION)
            if version != VERSION:
                raise line.error(
                    f"this puzzle is written in version {version} of the notation, and this "
                    f"puzzlekit reads version {VERSION}. A later version needs a newer puzzlekit."
                )


def without_title(rows: list[Line], has_board: bool) -> list[Line]:
    """What is left of the rows above the first heading, once the title has gone."""
    for position, row in enumerate(rows[:LONGEST_TITLE]):
        below = rows[position + 1] if position + 1 < len(rows) else None
        is_underline = position > 0 and re.fullmatch(r"\s*+[-_*]{3,}", row.text) and has_board
        if is_underline or re.fullmatch(r"\s*+-{3,}", row.text):
            continue
        refuse_misspelt_setting(row)
        if PLAIN_ROW.fullmatch(row.text) or not (has_board or is_title(row, below)):
            return rows[position:]
    return rows[LONGEST_TITLE:]


def refuse_misspelt_setting(row: Line) -> None:
    """A line such as `flpi: no` must not pass for a title."""
    if match := re.fullmatch(r"\s*+[\w ]++\s*+([:=]?)\s*+(\w*+)", row.text):
        *start, last = re.findall(r"\w+", row.text.lower()) or [""]
        is_choice = last in CHOICES["grid"] or (last in CHOICES["flip"] and len(last) > 1)
        looks_close = suggestion(row) and len(start) == 1
        if (match[1] and is_choice) or (looks_close and (is_choice or match[1])):
            raise row.error(
                f"{row.quoted()} is not a setting."
                + (suggestion(row) or " The settings are version, name, grid and flip.")
            )


def is_title(row: Line, below: Line | None) -> bool:
    """Tell words from a row of a picture with a letter for each tile.

    In such a picture a letter comes again, in its row or the next. In words many do not.
    """
    letters = Counter(row.text)
    under = below.text if below else ""
    lonely = [c for c in letters if c.isalnum() and letters[c] == 1 and c not in under]
    if len(lonely) < 2 and not re.search("[A-Z][a-z]{2}", row.text):
        return False
    if not below or below.blanks or PLAIN_ROW.fullmatch(under) or PROSE.search(row.text):
        return True
    raise row.error(
        f"{row.quoted()} could be a title or a row of the picture. "
        "Put a line that says 'board' just above the picture."
    )
