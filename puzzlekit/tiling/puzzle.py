"""A puzzle: areas to cover, and the tiles to cover them with."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from puzzlekit.text.language import _
from puzzlekit.text.words import brief, counted, listing, noun_for
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell, Grid, as_grid
from puzzlekit.tiling.openings import PlaceIndex
from puzzlekit.tiling.places import Kind, sort_into_kinds
from puzzlekit.tiling.shapes import Shape, bounds, shift, step_home
from puzzlekit.tiling.validation import Label, as_areas, as_tiles

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

Cells = Iterable[Sequence[int]]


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
        self.areas = self._left_to_right(as_areas(areas))
        self.tiles = as_tiles(self.geometry, tiles)
        self.flip = bool(flip)
        self.name = str(name)
        self.cells: Shape = frozenset().union(*self.areas)
        self._tile_cells = sum(map(len, self.tiles.values()))

    def _left_to_right(self, areas: list[Shape]) -> list[Shape]:
        if len(areas) == 1:
            return areas
        home = step_home(self.geometry, areas[0])  # Floats are exact enough only near (0, 0).
        return sorted(areas, key=lambda area: bounds(self.geometry, shift(area, home))[0])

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
