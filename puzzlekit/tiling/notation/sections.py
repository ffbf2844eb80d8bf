"""Split a text into numbered lines, and those into a title, settings and sections."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NamedTuple

from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.puzzle import MAX_CELLS, MAX_TILES
from puzzlekit.tiling.shapes import Label

MAX_BYTES = 10_000_000
MAX_LINES = 400_000

GAPS = ".·•-–—_0□"
DOCUMENTS = "{\\rtf", "PK\x03\x04", "%PDF"  # How the files of word processors begin.
INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\x1a]")
ODD_SPACE = re.compile(r"[^\S \t]")
#: All that comes before a `// comment`. Between quotes, or in http://, two slashes start none.
BEFORE_COMMENT = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^"/]|(?<=\S)/|/(?!/))*+(?=//)')
#: A line such as `# a comment`, but not a row of cells such as `# # X`.
HASH_COMMENT = re.compile(r"\s*+#\s++[^\W_].*?(?<=[^\W_xo01])[^\W_]", re.IGNORECASE)
RULER = re.compile(r"\s*+(={3,}|~{3,}|```\w*)$")


class Line(NamedTuple):
    """A line with something on it. `blanks` is how many blank lines lie just above it."""

    number: int
    text: str
    blanks: int = 0

    def error(self, cause: str) -> PuzzleError:
        """An error that names this line."""
        return PuzzleError(f"Line {self.number}: {cause}")

    def quoted(self) -> str:
        """The line, kept short, for use in a message."""
        return brief(self.text.strip())

    @property
    def cells(self) -> int:
        """How many cells it draws at most, without looking at them one by one."""
        return len(self.text) - sum(map(self.text.count, GAPS + " \t,;…"))


Block = list[Line]  # The rows of one drawing.


def split_lines(text: str) -> list[Line]:
    """The lines that say something, without comments and trailing spaces."""
    if len(text) > MAX_BYTES:
        raise PuzzleError(f"The text is too long: the limit is {MAX_BYTES:,} characters.")
    if "\0" in text or text.startswith(DOCUMENTS):
        raise PuzzleError("This is not plain text. Save the puzzle as a plain text (.txt) file.")
    rows = INVISIBLE.sub("", text).replace("\r\r\n", "\n").splitlines()
    if len(rows) > MAX_LINES:
        raise PuzzleError(f"The text has too many lines: the limit is {MAX_LINES:,}.")
    lines = []
    blanks = run = 0
    for number, row in enumerate(rows, start=1):
        row = ODD_SPACE.sub(" ", row).rstrip()
        if not row or RULER.match(row):
            run += 1
            continue
        blanks, run = max(blanks, run), 0  # Blank lines above and below a comment count once.
        if "//" in row and (kept := BEFORE_COMMENT.match(row)):
            row = kept[0].rstrip()
        if row and not HASH_COMMENT.match(row):
            lines.append(Line(number, row, blanks))
            blanks = 0
    return lines


# Settings and headings

VERSION = 1
LONGEST_HEADING = 400

CHOICES: dict[str, dict[str, str | bool]] = {
    "grid": {
        **dict.fromkeys(["triangle", "triangles", "triangular"], "triangle"),
        **dict.fromkeys(["square", "squares"], "square"),
        **dict.fromkeys(["hex", "hexes", "hexagon", "hexagons", "hexagonal"], "hex"),
    },
    "flip": {
        **dict.fromkeys(["yes", "y", "true", "on", "1"], True),
        **dict.fromkeys(["no", "n", "false", "off", "0"], False),
    },
}
EXPECTED = {"grid": "triangle, square or hex", "flip": "yes or no", "version": "a whole number"}
#: Each word that may start a line, with an example of such a line.
KEYWORDS = {"version": "version: 1", "name": "name: Fish", "grid": "grid: hex", "flip": "flip: no"}
KEYWORDS |= {"board": "board", "area": "area", "areas": "areas", "tile": "tile 3", "tiles": "tiles"}

SETTING = re.compile(
    r"(version|name|grid|flip)(?:ping|s)?(?:\s*+([:=])|\s|$)\s*+(.*)", re.IGNORECASE | re.ASCII
)
NO_FLIPPING = re.compile(r"no\s+flip(ping|s)?[.!]?", re.IGNORECASE)
HEADING = re.compile(
    r"""(?P<kind>board|areas?|tiles?|pieces?|and(?=\s++at\b))
    (?:(?:\s*+:\s*+|\s++)(?P<label>"(?:[^"\\]|\\.)*+"|[“„][^“”]*+[“”]|'[^']*+'|-?\w[\w-]*+))??
    (?:\s++[x×*]\s*+(?P<copies>[0-9]++))?
    (?:\s++at[\s(]++(?P<a>-?[0-9]++)[\s,;]++(?P<b>-?[0-9]++)\s*+\)?)?
    \s*+:?(?:\s*+\#\s.*)?""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass
class Section:
    """A heading, such as `tile 3 x 2 at 0, 5`, with the rows that are drawn under it."""

    line: Line
    kind: str  # "board", "area", "areas", "tile", "tiles", "and", or "bare" for no heading.
    label: Label | None = None
    copies: int = 1
    at: Cell | None = None
    rows: list[Line] = field(default_factory=list)

    def blocks(self) -> list[Block]:
        """The rows of each drawing that has a cell. Some headings take only one drawing."""
        blocks: list[Block] = []
        for row in self.rows:
            if not blocks or (row.blanks and self.kind not in ("tile", "area", "and")):
                blocks.append([])
            blocks[-1].append(row)
        if blocks := [rows for rows in blocks if any(row.cells for row in rows)]:
            return blocks
        name = "board" if self.kind == "bare" else self.line.quoted()
        raise self.line.error(f"{name} is empty. Draw # for each cell: . and 0 are gaps.")


def read_setting(line: Line) -> tuple[str, str | int] | None:
    """The name and the value in a line such as `flip: no`. None for any other kind of line."""
    if NO_FLIPPING.fullmatch(line.text.strip()):
        return "flip", False
    if not (match := SETTING.match(line.text.strip())):
        return None
    key, colon, value = match[1].lower(), match[2], match[3]
    if key == "name":
        return (key, unquoted(value, line)) if colon else None
    word = value.partition("#")[0].strip(" \t\"'“”.,;").lower()
    if key == "version" and (number := re.fullmatch(r"v?([0-9]{1,9})(\.0)?", word)):
        if int(number[1]) == VERSION:
            return key, VERSION
        raise line.error(
            f"this puzzle is written in version {int(number[1])} of the notation, and this "
            f"puzzlekit reads version {VERSION}. A later version needs a newer puzzlekit."
        )
    if word in CHOICES.get(key, {}):
        return key, CHOICES[key][word]
    if not colon and len(word.split()) > 1 and word.split()[0] not in CHOICES.get(key, {}):
        return None  # A title, such as "Flip the fish".
    raise line.error(f"{key} should be {EXPECTED[key]}, not {brief(value)}.")


def read_heading(line: Line) -> Section | None:
    """The section that a line such as `tile 3` opens. None for any other kind of line."""
    text = line.text.strip()
    if len(text) > LONGEST_HEADING or not (match := HEADING.fullmatch(text)):
        return None
    kind = match["kind"].casefold().replace("piece", "tile")
    if kind not in (*KEYWORDS, "and") or (match["label"] and kind in ("tiles", "areas")):
        return None
    section = Section(line, kind)
    if match["label"]:
        section.label = read_label(match["label"], line)
    if match["a"]:
        section.at = int(match["a"]), int(match["b"])
    if match["copies"]:
        section.copies = int(match["copies"])
        if kind != "tile" or section.copies == 0:
            raise line.error("only one tile can have copies, and at least 1, as in 'tile x 3'.")
    return section


def read_label(word: str, line: Line) -> Label:
    """Digits are a number, a single letter is a capital, and quotes keep anything as it is."""
    if re.fullmatch("-?[0-9]+", word):
        return int(word)
    return word.upper() if re.fullmatch("[a-z]", word) else unquoted(word, line)


def unquoted(text: str, line: Line) -> str:
    """The text inside quotes, if it has any. Straight double quotes follow JSON's rules."""
    if len(text) > 1 and text[0] == text[-1] == '"':
        try:
            return str(json.loads(text))
        except ValueError:
            raise line.error('between quotes, write \\" for " and \\\\ for \\.') from None
    return text[1:-1] if len(text) > 1 and text[0] in "“„'" and text[-1] in "“”'" else text


def suggestion(line: Line) -> str:
    """A question to add to a message, if the line starts with something like a keyword."""
    word = re.match(r"\s*+([a-z]{3,12})\b", line.text.lower())
    close = get_close_matches(word[1], KEYWORDS, n=1, cutoff=0.74) if word else []
    return f" Did you mean a line such as '{KEYWORDS[close[0]]}'?" if close else ""


# Titles and sections

LONGEST_TITLE = 100  # Lines.
#: A row with no letters or digits but 0 and 1, or X and O, or A and V.
PLAIN_ROW = re.compile(r"[\W_01]*+|[\W_xo]*+|[\W_av]*+", re.IGNORECASE)
CELL = re.compile("[#^]|^[ .XO]+$|^[ .xo]+$|^[ .01]+$")
PROSE = re.compile(r"[A-Z][a-z]|[:!?'\"()]|[^\x00-\x7f·…]")
BOARDS = ("bare", "board", "area", "areas")
UNCLEAR_BLANK = (
    "the blank line above this row could end the drawing, or mean nothing. Take it out, "
    "or put a heading such as 'board', 'area' or 'tiles' above each drawing."
)


def split_sections(text: str) -> tuple[dict[str, Any], list[Line], list[Section]]:
    """The settings, the title and the sections. A drawing above all headings is "bare"."""
    lines = split_lines(text)
    for line in lines:  # The version comes first: in another, the rest may mean something else.
        if line.text.lstrip().lower().startswith("version"):
            read_setting(line)
    settings: dict[str, Any] = {}
    title: list[Line] = []
    sections: list[Section] = []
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
            (sections[-1].rows if sections else title).append(line)
    if len(sections) > 1 and only_looks_like_heading(sections[0], sections[1], first_setting):
        del sections[0]
    if any(section.kind in BOARDS for section in sections):
        check_only_title(title, first_setting)
    elif rows := without_title(title):
        title, sections = title[: -len(rows)], [Section(rows[0], "bare", rows=rows), *sections]
    elif re.fullmatch(r".{1,200}\.[a-z]+", text):  # Such as "fish.txt".
        raise PuzzleError("There is no board. To read a file, use load.")
    else:
        raise PuzzleError("There is no board. Write the line 'board', and draw it below with #.")
    check_size(sections)
    gaps = {line.blanks for line in lines[1:]}
    if gaps and 0 not in gaps:
        for section in sections:
            undo_double_spacing(section, gaps)
    return settings, title, sections


def check_size(sections: list[Section]) -> None:
    """Refuse a puzzle that is far too big before any work is spent on it."""
    cells = tiles = 0
    for section in sections:
        tiles += section.copies if section.kind == "tile" else 0
        if tiles > MAX_TILES:
            raise section.line.error(f"too many tiles: the limit is {MAX_TILES:,}.")
        for row in section.rows:
            cells += row.cells * section.copies
            if cells > 2 * MAX_CELLS:
                limit = f"{MAX_CELLS:,} in the areas, and as many in the tiles"
                raise row.error(f"too many cells: the limit is {limit}.")


def undo_double_spacing(section: Section, gaps: set[int]) -> None:
    """If there are blank lines between all lines, only a wider gap than the usual one counts."""
    could_be_one_row_each = section.kind in ("tiles", "areas") and len(section.rows) > 1
    if section.kind == "bare":
        board, *tiles = (row.cells for row in section.rows)
        letters = {c for row in section.rows for c in row.text if c.isalpha()}
        could_be_one_row_each = board == sum(tiles) > 0 and len(letters) <= 1
    if len(gaps) == 1 and could_be_one_row_each:
        raise section.rows[1].error(UNCLEAR_BLANK)
    usual = min(gaps)
    section.rows = [row._replace(blanks=row.blanks - usual) for row in section.rows]


def only_looks_like_heading(first: Section, second: Section, first_setting: int) -> bool:
    """Is the first heading really a title, such as "Tile puzzle" or "Area 51"?"""
    if first.line.number < first_setting < second.line.number:
        return all(row.number < first_setting and not is_plain(row) for row in first.rows)
    is_word = isinstance(first.label, str) and len(first.label) > 2
    return is_word and not first.rows and second.kind == "board"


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
