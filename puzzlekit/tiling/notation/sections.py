"""Sort the lines into a title, settings, and sections that each hold a drawing."""

import re
from collections import Counter
from typing import Any

from puzzlekit.tiling.notation.keywords import (
    CHOICES,
    SETTING,
    VERSION,
    Section,
    read_heading,
    read_setting,
    suggestion,
)
from puzzlekit.tiling.notation.lines import Line

LONGEST_TITLE = 100  # Lines.
PLAIN_ROW = re.compile(r"[\W_01]*+|[\W_xo]*+|[\W_av]*+", re.IGNORECASE)
CELL = re.compile("[#^]|^[ .XO]+$|^[ .xo]+$|^[ .01]+$")
PROSE = re.compile(r"[A-Z][a-z]|[:!?'\"()]|[^\x00-\x7f·…]")


def split_sections(lines: list[Line]) -> tuple[dict[str, Any], list[Line], list[Section]]:
    """The settings, the title and the sections. A drawing above all headings is "bare"."""
    check_version(lines)
    settings: dict[str, Any] = {}
    sections = [Section(Line(1, ""), "bare")]
    first_setting = 0
    for line in lines:
        if setting := read_setting(line):
            key, value = setting
            if settings.setdefault(key, value) != value:
                raise line.error(f"{key} is set twice. A file holds one puzzle.")
            first_setting = first_setting or line.number
        elif section := read_heading(line):
            sections.append(section)
        else:
            sections[-1].rows.append(line)
    bare, *headed = sections
    if len(headed) > 1 and only_looks_like_heading(headed[0], headed[1], first_setting):
        del headed[0]
    if any(section.kind in ("board", "area", "areas") for section in headed):
        check_only_title(bare.rows, first_setting)
    elif rows := without_title(bare.rows):
        return settings, bare.rows[: -len(rows)], [Section(rows[0], "bare", rows=rows), *headed]
    return settings, bare.rows, headed


def only_looks_like_heading(first: Section, second: Section, first_setting: int) -> bool:
    """Is the first heading really a title, such as "Tile puzzle" or "Area 51"?"""
    if first.line.number < first_setting < second.line.number:
        return all(row.number < first_setting and not is_plain(row) for row in first.rows)
    is_word = isinstance(first.label, str) and len(first.label) > 2
    return is_word and not first.rows and second.kind == "board"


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


def is_plain(row: Line) -> bool:
    """Is this row surely part of a drawing?"""
    return bool(PLAIN_ROW.fullmatch(row.text) and CELL.search(row.text))


def check_only_title(rows: list[Line], first_setting: int) -> None:
    """Where the board has a heading, a drawing above all headings would be lost."""
    for row in rows[:LONGEST_TITLE]:
        refuse_misspelt_setting(row)
    for row in rows:
        if row.number > first_setting and is_plain(row):
            raise row.error("this drawing needs a heading above it, such as 'area' or 'tile'.")


def without_title(rows: list[Line]) -> list[Line]:
    """What is left of the rows above the first heading, once the title has gone."""
    for position, row in enumerate(rows[:LONGEST_TITLE]):
        below = rows[position + 1] if position + 1 < len(rows) else None
        refuse_misspelt_setting(row)
        if re.fullmatch(r"\s*+-{3,}", row.text):
            continue  # It underlines the title.
        if PLAIN_ROW.fullmatch(row.text) or not is_title(row, below):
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
    if len(lonely) < 2 and not re.search("[A-Z][a-z]{2}|^[^#]*:", row.text[:200]):
        return False
    if not below or below.blanks:
        return True
    starts_as_drawing = row.text.lstrip()[0] in "#^."
    if not starts_as_drawing and (PLAIN_ROW.fullmatch(under) or PROSE.search(row.text)):
        return True
    raise row.error(
        f"{row.quoted()} could be a title or a row of the picture. "
        "Put a line that says 'board' just above the picture."
    )
