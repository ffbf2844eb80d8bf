"""Teach search and simulation with two games: Ubongo Trigo and DING!"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from puzzlekit.text.language import set_language
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.counting import count
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.notation import load, parse
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import Step, search, solve, tilings
from puzzlekit.tiling.trees.sizes import (
    StrategyComparison,
    TreeEstimate,
    compare_strategies,
    compare_trees,
    estimate_tree,
)
from puzzlekit.tiling.trees.tracing import hand_tree, trace
from puzzlekit.tiling.trees.tree import Fault, SearchTree, search_tree

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture
    from puzzlekit.pictures.tiling.boards import plot_boards, plot_cells, plot_shapes
    from puzzlekit.widgets.designer.widget import design
    from puzzlekit.widgets.explorer.widget import explore
    from puzzlekit.widgets.tiles.widget import play

__all__ = [
    "Board",
    "Fault",
    "Move",
    "Picture",
    "Puzzle",
    "PuzzleError",
    "SearchTree",
    "Step",
    "StrategyComparison",
    "TreeEstimate",
    "compare_strategies",
    "compare_trees",
    "count",
    "design",
    "estimate_tree",
    "explore",
    "hand_tree",
    "load",
    "parse",
    "play",
    "plot_boards",
    "plot_cells",
    "plot_shapes",
    "search",
    "search_tree",
    "set_language",
    "solve",
    "tilings",
    "trace",
]

# matplotlib and the widgets are slow to load, so these names are imported on first use.
_LAZY = {
    "Picture": "pictures.picture",
    "design": "widgets.designer.widget",
    "explore": "widgets.explorer.widget",
    "play": "widgets.tiles.widget",
    "plot_boards": "pictures.tiling.boards",
    "plot_cells": "pictures.tiling.boards",
    "plot_shapes": "pictures.tiling.boards",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'puzzlekit' has no attribute {name!r}")
    return getattr(import_module(f"puzzlekit.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
