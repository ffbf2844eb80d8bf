"""The notebook that `puzzlekit new` starts a teacher with."""

from contextlib import suppress
from pathlib import Path

from puzzlekit import saving
from puzzlekit.text.notebooks import NotebookCell, notebook_file

INTRODUCTION = """# {title}

Run the first cell of code. If you are stuck on an exercise, run `hint(mirror)`, or the name of
another exercise, in a new cell."""
IMPORTS = """import puzzlekit as pk
from puzzlekit import ding
from puzzlekit.course import check, hint, set_exercise"""
MIRROR_TASK = """## 1. Mirror

A shape is a set of squares, each written `(row, col)`. Return its mirror image, in which column 1
becomes column -1, and so on. `mirror({(0, 0), (0, 1)})` gives `{(0, 0), (0, -1)}`."""
MIRROR = '''def mirror(shape):
    """The shape, mirrored in column 0."""
    # BEGIN SOLUTION
    return {(row, -col) for row, col in shape}
    # END SOLUTION'''
MIRROR_CASES = """# Pupils get neither this cell, nor what stands between the two marks above.
# For another exercise, copy the three cells: the task, the function and this one.
# When you have saved the notebook, `puzzlekit handout` makes the pupils' version.
set_exercise(
    mirror,
    # The smallest first: pupils are shown the first case that they get wrong.
    cases=[{(0, 1)}, {(0, 0), (0, 1)}, {(0, 1), (1, 1), (1, 2)}],
    # These stay with you, and count in marking.
    hidden=[set(), {(2, -3), (2, -2), (-1, 0)}],
    hints=["The row of a square stays as it is.", "Build a new set, one square at a time."],
    grid="square",  # or "triangle" or "hex", to have the cells drawn
)"""
COLOUR_TASK = """## 2. One colour

Return a list of the cards in the hand that have this colour. A card has a `.colour` and a
`.number`."""
COLOUR = '''def of_colour(hand, colour):
    """The cards in the hand that have the colour."""
    found = []
    # BEGIN SOLUTION
    for card in hand:
        if card.colour == colour:
            found.append(card)
    # END SOLUTION
    return found'''
COLOUR_CASES = """set_exercise(
    of_colour,
    # This function takes two arguments, so each case is a pair.
    cases=[
        (ding.cards("red 1, blue 7"), "red"),
        (ding.cards("red 1, blue 7, blue 2"), "blue"),
        (ding.cards("pink 4"), "green"),
    ],
    hidden=[([], "red"), (ding.cards("grey 9, red 9, grey 1, grey 5"), "grey")],
    hints=["Loop over the hand.", "Compare `card.colour` with `colour`."],
    any_order=True,
)"""


def start_notebook(path: Path) -> Path:
    """Write a notebook with two exercises to change, and say where it is."""
    if path.suffix.lower() != ".ipynb":
        path = path.with_name(f"{path.name}.ipynb")
    title = " ".join(path.stem.replace("-", " ").replace("_", " ").split())
    texts = [INTRODUCTION.format(title=title[:1].upper() + title[1:]), MIRROR_TASK, COLOUR_TASK]
    sources = [texts[0], IMPORTS, texts[1], MIRROR, MIRROR_CASES, texts[2], COLOUR, COLOUR_CASES]
    cells = [NotebookCell("markdown" if each in texts else "code", each) for each in sources]
    with suppress(FileExistsError):
        saving.write_new(path, notebook_file(cells))
        return path
    raise ValueError(f"{path} exists already, and is kept. Give the new notebook another name.")
