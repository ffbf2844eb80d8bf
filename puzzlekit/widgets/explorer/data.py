"""Pack a search tree for the explorer's page.

A big tree repeats the same few moves and sentences, so each is sent once, and then by number.
"""

from collections.abc import Collection, Hashable, Iterable
from typing import Any, TypeVar

from puzzlekit.pictures.palette import text_colour, tile_colours
from puzzlekit.tiling.board import Move
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.outlines import bounds, middle_cell, outline
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import shift, step_home
from puzzlekit.tiling.trees.narration import narrate
from puzzlekit.tiling.trees.tree import SearchTree

Thing = TypeVar("Thing", bound=Hashable)


def page_data(tree: SearchTree) -> dict[str, Any]:
    """Everything that the page draws. A step that takes a tile back has its node negated."""
    nodes, shapes = tree.nodes, PageShapes(tree.puzzle)
    moves, move_numbers = numbered(node.move for node in nodes)
    looks, look_numbers = numbered((n.outcome, n.why, n.choice, n.untried) for n in nodes)
    sentences, words = numbered(sentence for step in narrate(tree) for sentence in step)
    return {
        "title": tree.title(),
        "totals": tree.totals(),
        "ending": tree.ending() + ("" if tree.checked else f" {tree.findings()[-1]}"),
        "cutOff": tree.cut_off,
        "box": shapes.box(tree.puzzle.cells),
        "cells": [shapes.loops([cell])[0] for cell in tree.puzzle.reading_order],
        "areas": [loop for area in tree.puzzle.areas for loop in shapes.loops(area)],
        "start": [shapes.tile(Move(*pair)) for pair in tree.start.placed.items()],
        "tiles": [move and shapes.tile(move) for move in moves],
        "looks": [
            {
                "outcome": outcome,
                "why": why and why.short,
                "marked": shapes.loops(why.cells if why else []),
                "chosen": shapes.loops([choice]) if isinstance(choice, tuple) else None,
                "untried": untried,
            }
            for outcome, why, choice, untried in looks
        ],
        "parent": [node.parent for node in nodes],
        "tile": move_numbers,
        "look": look_numbers,
        "unfinished": [number for number, node in enumerate(nodes) if node.unfinished],
        "steps": [-node if event == "back" else node for event, node in tree.steps],
        "sentences": sentences,
        "words": words,
        "faults": [{"node": f.node, "kind": f.kind, "sentence": f.sentence} for f in tree.faults],
    }


def numbered(things: Iterable[Thing]) -> tuple[list[Thing], list[int]]:
    """Each different thing once, and for every thing its place in that list.

    >>> numbered("abba")
    (['a', 'b'], [0, 1, 1, 0])
    """
    numbers: dict[Thing, int] = {}
    places = [numbers.setdefault(thing, len(numbers)) for thing in things]
    return list(numbers), places


class PageShapes:
    """Cells as points on the page, slid home because the page's numbers are floats."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.grid, self.colours = puzzle.geometry, tile_colours(puzzle)
        self.home = step_home(self.grid, puzzle.cells)

    def loops(self, cells: Collection[Cell]) -> list[list[list[float]]]:
        """The outline of some cells."""
        return [list(map(_short, loop)) for loop in outline(self.grid, shift(cells, self.home))]

    def box(self, cells: Collection[Cell]) -> list[float]:
        """Their left, top, right and bottom."""
        return _short(bounds(self.grid, shift(cells, self.home)))

    def middle(self, cells: Collection[Cell]) -> list[float]:
        """The centre of their middle cell."""
        return _short(self.grid.centre(middle_cell(self.grid, shift(cells, self.home))))

    def tile(self, move: Move) -> dict[str, Any]:
        """A tile where it lies."""
        colour = self.colours[move.label]
        return {
            "label": str(move.label),
            "loops": self.loops(move.cells),
            "at": self.middle(move.cells),
            "colour": colour,
            "ink": text_colour(colour),
        }


def _short(numbers: Iterable[float]) -> list[float]:
    return [round(number, 3) for number in numbers]
