"""The colours of the DING! cards, for pictures and widgets alike."""

from puzzlekit.pictures import palette

FILL = {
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
INK = {colour: palette.text_colour(fill) for colour, fill in FILL.items()}
