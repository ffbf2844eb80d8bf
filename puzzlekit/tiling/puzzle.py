"""A puzzle: areas to cover, and the tiles to cover them with."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from puzzlekit.text.language import _
from puzzlekit.text.words import brief, counted, listing, noun_for
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell, Grid, as_grid
from puzzlekit.tiling.places import Kind, PlaceIndex, sort_into_kinds
from puzzlekit.tiling.shapes import Label, Shape, bounds, pieces, shift, step_home

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


Cells = Iterable[Sequence[int]]

MAX_CELLS = 50_000  # In all the areas together, and again in all the tiles together.
MAX_TILES = 25_000
MAX_EXTENT = 50_000  # From one end of the board to the other, along either coordinate.
MAX_COORDINATE = 10**18
MAX_LABEL_LENGTH = 40


class Puzzle:
    """Cover every area exactly, using every tile once. A tile lies within one area.

    Tiles may be turned, and flipped too unless `flip` is False. A puzzle never changes:
    moves are made on a `Board`.

    >>> domino = [(0, 0), (0, 1)]
    >>> Puzzle("square", areas=[[(0, 0), (0, 1), (1, 0), (1, 1)]], tiles=[domino, domino])
    <Puzzle: 1 area of 4 squares; tiles 1 and 2>
    """

    notes: tuple[str, ...] = ()  # Where `load` or `parse` had to guess: how it read the text.

    def __init__(
        self,
        grid: Grid | str,
        areas: Iterable[Cells],
        tiles: Iterable[Cells] | Mapping[Any, Cells],
        flip: bool = True,
        name: str = "",
    ) -> None:
        if flip not in (True, False):
            raise PuzzleError(f"flip should be True or False, not {brief(flip)}.")
        self.geometry = as_grid(grid)
        self.grid = self.geometry.name
        self.areas = as_areas(self.geometry, areas)
        self.tiles = as_tiles(self.geometry, tiles)
        self.flip = bool(flip)
        self.name = str(name)
        self.cells: Shape = frozenset().union(*self.areas)
        self._tile_cells = sum(map(len, self.tiles.values()))

    @cached_property
    def reading_order(self) -> list[Cell]:
        """The cells of the board from top to bottom, and from left to right."""
        return sorted(self.cells, key=self.geometry.reading_order)

    @cached_property
    def kinds(self) -> list[Kind]:
        """The tiles in groups of the same shape, each with all the places where it fits."""
        return sort_into_kinds(self.geometry, self.areas, self.tiles, self.flip)

    @cached_property
    def place_index(self) -> PlaceIndex:
        """All those places, numbered so that a board can look them up quickly."""
        return PlaceIndex(self.reading_order, self.kinds)

    @cached_property
    def kinds_by_label(self) -> dict[Label, Kind]:
        """The group of each tile."""
        return {label: kind for kind in self.kinds for label in kind.labels}

    def kind_of(self, label: Label) -> Kind:
        """The group that a tile belongs to."""
        if not isinstance(label, (int, str)) or label not in self.tiles:
            tiles = listing(map(repr, self.tiles)) or "none"
            raise PuzzleError(f"There is no tile {brief(label)}. This puzzle's tiles: {tiles}.")
        return self.kinds_by_label[label]

    def orientations(self, label: Label) -> list[Shape]:
        """Every different way that a tile may lie, each slid home to (0, 0)."""
        return list(self.kind_of(label).orientations)

    def placements(self, label: Label) -> list[Shape]:
        """Every set of cells that a tile could cover on the empty board."""
        return list(self.kind_of(label).places)

    def size_problem(self) -> str | None:
        """A sentence with both sizes, if the tiles are not as big as the board."""
        if self._tile_cells == len(self.cells):
            return None
        covered, n = self.geometry.n_cells(self._tile_cells), len(self.cells)
        return _("The tiles cover {covered}, but the board has {n:,}.", covered=covered, n=n)

    def to_text(self) -> str:
        """The puzzle in the notation that `parse` and `load` read."""
        from puzzlekit.tiling.notation import to_text  # The notation needs this class first.

        return to_text(self)

    def plot(self) -> "Picture":
        """A picture of the areas and the tiles."""
        from puzzlekit.pictures.tiling.boards import plot_puzzle

        return plot_puzzle(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.plot()._repr_mimebundle_(**options)

    def __deepcopy__(self, memo: object) -> "Puzzle":
        return self  # A puzzle never changes, so it can be shared.

    def __eq__(self, other: object) -> bool:
        """Puzzles are equal when all but their names are."""
        return isinstance(other, Puzzle) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def _content(self) -> tuple[object, ...]:
        return self.grid, frozenset(self.areas), frozenset(self.tiles.items()), self.flip

    def describe(self) -> str:
        """The puzzle in a few words."""
        sizes = listing(len(area) for area in self.areas)
        cells = noun_for(len(self.cells), self.geometry.cell_name)
        areas = f"{counted(len(self.areas), 'area')} of {sizes} {cells}"
        tiles = f"tiles {listing(self.tiles)}" if self.tiles else "no tiles"
        title = f"Puzzle {self.name}" if self.name else "Puzzle"
        return f"{title}: {areas}; {tiles}{'' if self.flip else '; no flipping'}"

    def __repr__(self) -> str:
        return f"<{self.describe()}>"


def require_puzzle(puzzle: object) -> Puzzle:
    """The puzzle itself, or an error that tells how to get one."""
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(
            f"Expected a puzzle, not {brief(puzzle)}. "
            'Get one with ubongo.card("A1"), pk.load(path) or pk.Puzzle(...).'
        )
    return puzzle


# Turn what a user typed into cells, areas and tiles, or say exactly what is wrong with it.


def as_list(things: Any, name: str, most: int) -> list[Any]:
    """A list of at most `most` things. An endless generator is refused too."""
    if isinstance(things, str | bytes) or not isinstance(things, Iterable):
        raise PuzzleError(f"{name} should be a list, not {brief(things)}.")
    found = list(islice(things, most + 1))
    if len(found) > most:
        raise PuzzleError(f"{name}: too many, the limit is {most:,}.")
    return found


def as_cell(cell: Any, owner: str) -> Cell:
    """A pair of integers as a tuple."""
    try:
        a, b = cell
        if not (type(a) is type(b) is int and type(cell) in (tuple, list)):  # Perhaps numpy's.
            if isinstance(cell, set | frozenset | Mapping | bytes) or bool in (type(a), type(b)):
                raise TypeError
            a, b = operator.index(a), operator.index(b)
    except (TypeError, ValueError):
        raise PuzzleError(f"{owner}: the cell {brief(cell)} is not two integers.") from None
    if abs(a) > MAX_COORDINATE or abs(b) > MAX_COORDINATE:
        raise PuzzleError(f"{owner}: a coordinate is past the limit of {MAX_COORDINATE:.0e}.")
    return a, b


def as_shape(cells: Any, owner: str) -> Shape:
    """A set of at least one cell, none of them given twice."""
    shape: set[Cell] = set()
    for given in as_list(cells, f"{owner}'s cells", MAX_CELLS):
        cell = as_cell(given, owner)
        if cell in shape:
            raise PuzzleError(f"{owner} has the cell {cell} twice.")
        shape.add(cell)
    if not shape:
        raise PuzzleError(f"{owner} is empty: it needs at least one cell.")
    return frozenset(shape)


def as_areas(grid: Grid, areas: Any) -> list[Shape]:
    """At least one area, with no cell in two of them, from left to right."""
    shapes = []
    owners: dict[Cell, int] = {}
    for number, cells in enumerate(as_list(areas, "The areas", MAX_CELLS), start=1):
        shapes.append(as_shape(cells, f"Area {number}"))
        for cell in sorted(shapes[-1]):
            if owners.setdefault(cell, number) != number:
                raise PuzzleError(f"Area {owners[cell]} and area {number} overlap at {cell}.")
        if len(owners) > MAX_CELLS:
            raise PuzzleError(f"The areas have too many cells: the limit is {MAX_CELLS:,}.")
    if not shapes:
        raise PuzzleError("A puzzle needs at least one area.")
    extent = max(max(axis) - min(axis) + 1 for axis in zip(*owners, strict=True))
    if extent > MAX_EXTENT:
        raise PuzzleError(f"The board's extent is {extent:,} cells: the limit is {MAX_EXTENT:,}.")
    if len(shapes) > 1:
        home = step_home(grid, shapes[0])  # Floats are exact enough only near (0, 0).
        shapes.sort(key=lambda area: bounds(grid, shift(area, home))[0])
    return shapes


def as_label(label: Any) -> Label:
    """A whole number, or a short line of text."""
    if isinstance(label, str):
        if label.strip() and label.isprintable() and len(label) <= MAX_LABEL_LENGTH:
            return label
    elif hasattr(label, "__index__") and type(label) is not bool and abs(label) <= MAX_COORDINATE:
        return operator.index(label)
    raise PuzzleError(
        f"The tile label {brief(label)} should be a whole number, "
        f"or one line of 1 to {MAX_LABEL_LENGTH} characters."
    )


def as_tiles(grid: Grid, tiles: Any) -> dict[Label, Shape]:
    """Tiles by label, each in one piece. Tiles given in a list are numbered from 1."""
    given = as_list(tiles, "The tiles", MAX_TILES)
    labelled = tiles.items() if isinstance(tiles, Mapping) else enumerate(given, start=1)
    shapes, size = {}, 0
    for label, cells in labelled:
        label = as_label(label)
        shapes[label] = as_shape(cells, f"Tile {label}")
        size += len(shapes[label])
        if size > MAX_CELLS:
            raise PuzzleError(f"The tiles have too many cells: the limit is {MAX_CELLS:,}.")
        first, *others = pieces(grid, shapes[label])
        if others:
            raise PuzzleError(
                f"Tile {label} is in {len(others) + 1} pieces: {min(others[0])} is not joined "
                f"to {min(first)}. Cells must share an edge; meeting at a point is not enough."
            )
    return shapes
