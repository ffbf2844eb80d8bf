"""The lines that are words and not drawings: settings and headings."""

import json
import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from puzzlekit.text.words import brief
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.notation.lines import Line
from puzzlekit.tiling.validation import Label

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
EXAMPLES = ["version: 1", "name: Fish", "grid: hex", "flip: no", "board", "area", "areas"]
KEYWORDS = {line.split(":")[0]: line for line in EXAMPLES} | {"tile": "tile 3", "tiles": "tiles"}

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
        return key, int(number[1])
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
