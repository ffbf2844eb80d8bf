"""The kit's colours, shared by pictures, widgets and printed sheets."""

from collections.abc import Collection
from itertools import count

from puzzlekit.tiling.shapes import Label

ACCENT = "#59C5C7"  # The colour of the Ubongo Trigo box.
INK = "#22303A"
MUTED = "#66757F"
LINE = "#B9C3C9"
EMPTY = "#F4F1E8"
GOOD = "#00795A"
BAD = "#C4321A"
FAULT = "#7A1FA2"  # A mistake in a learner's search.

# Okabe and Ito's seven colours, which people with colour blindness can tell apart.
# Five paler ones follow, for puzzles with more tiles.
TILE_COLOURS = [
    *("#E69F00", "#56B4E9", "#009E73", "#F0E442", "#0072B2", "#D55E00", "#CC79A7"),
    *("#BBCCEE", "#CCDDAA", "#FFCCCC", "#AAAAAA", "#B5A0E0"),
]
CARD_COLOURS = {
    "red": "#C62828",
    "orange": "#F5921E",
    "yellow": "#FBE23B",
    "green": "#1E7B45",
    "blue": "#1F63C6",
    "pink": "#F7A8CD",
    "white": "#FFFFFF",
    "grey": "#A4A9AE",
    "black": "#1B1B1F",
}


def tile_colour(number: int) -> str:
    """The colour of tile 1, 2, 3, ..."""
    return TILE_COLOURS[(number - 1) % len(TILE_COLOURS)]


def colours_of(labels: Collection[Label]) -> dict[Label, str]:
    """A colour for each label. A number always has the same one; words get the spare ones."""
    spare = (number for number in count(1) if number not in labels)
    return {
        label: tile_colour(label if isinstance(label, int) else next(spare)) for label in labels
    }


def text_colour(background: str) -> str:
    """Black or white, whichever reads better on a colour such as "#0072B2"."""
    red, green, blue = ((value / 255) ** 2.2 for value in bytes.fromhex(background[1:]))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#FFFFFF"
