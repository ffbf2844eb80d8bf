"""Teach search and simulation with two games: Ubongo Trigo and DING!"""

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.counting import count
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import search, solve, tilings

__all__ = ["Board", "Puzzle", "PuzzleError", "count", "search", "solve", "tilings"]
