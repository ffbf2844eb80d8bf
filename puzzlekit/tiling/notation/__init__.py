"""Puzzles as text that looks like the puzzle.

>>> puzzle = parse('''
...     board
...     ###
...     ###
...
...     tile x 2
...     #
...     ##
... ''')
>>> puzzle
<Puzzle: 1 area of 6 squares; tiles 1 and 2>
>>> parse(to_text(puzzle)) == puzzle
True

Reading goes from bytes to `lines`, to `sections`, to `drawings`, to a puzzle in `reading`.
"""

from puzzlekit.tiling.notation.printout import board_text
from puzzlekit.tiling.notation.reading import load, parse
from puzzlekit.tiling.notation.writing import to_text

__all__ = ["board_text", "load", "parse", "to_text"]
