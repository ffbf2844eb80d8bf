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

A text is split into `sections`, their `drawings` become cells, and `reading` makes the puzzle.
"""

from puzzlekit.tiling.notation.reading import load, parse, read_file
from puzzlekit.tiling.notation.writing import board_text, to_text

__all__ = ["board_text", "load", "parse", "read_file", "to_text"]
