"""A puzzle in the making: how it changes, how many solutions it has, and how it is kept."""

import hashlib
import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from puzzlekit import saving
from puzzlekit.text.words import counted
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import TRIANGLE, Cell, Grid, as_grid
from puzzlekit.tiling.notation import parse, read_file
from puzzlekit.tiling.puzzle import Puzzle, as_cell
from puzzlekit.tiling.search import pocket_size, search
from puzzlekit.tiling.shapes import Label, Shape, normal_form, shift, step_home
from puzzlekit.ubongo.cards import TILES

MOST_TILES = 200

ENOUGH = 100  # Solutions. Beyond this, the number says nothing new about a design.
SLICE = 40_000  # Steps x cells, because a step on a bigger board takes longer.
SLICES_PER_RUN = 200  # Then the search pauses, until it is asked to go on.
QUICK_TO_START = 300_000  # Board cells x orientations x tile size.

HIDDEN_FOLDER = ".puzzlekit-designs"
PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .()-]{0,79}", re.IGNORECASE)
MOST_PREVIEWS, BIG_FILE = 60, 100_000  # Older files, and those of more bytes, are listed unread.


@dataclass(frozen=True)
class Draft:
    """Unlike a puzzle, a draft may have no area, an empty tile or a tile in pieces.

    Each change gives a new draft, so undoing is going back to an old one. All the drafts of one
    design share a `token`.
    """

    grid: Grid
    flip: bool = True
    area_of: dict[Cell, int] = field(default_factory=dict)  # Areas are numbered from 1.
    tiles: dict[Label, Shape] = field(default_factory=dict)
    start: Puzzle | None = None
    token: str = field(default_factory=lambda: secrets.token_hex(8), compare=False)

    def __post_init__(self) -> None:
        if len(self.tiles) > MOST_TILES:
            raise PuzzleError(f"The designer holds up to {MOST_TILES} tiles.")

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Draft":
        area_of = {cell: n for n, area in enumerate(puzzle.areas, start=1) for cell in area}
        return cls(puzzle.geometry, puzzle.flip, area_of, dict(puzzle.tiles), puzzle)

    @classmethod
    def from_json(cls, text: str | bytes) -> tuple["Draft", str]:
        """A kept draft and its name. It gets a new token, so changing it spoils nothing."""
        data = json.loads(text)
        area_of = {as_cell(cell, "An area"): int(n) for n, cells in data["areas"] for cell in cells}
        tiles = {
            label: frozenset(as_cell(cell, "A tile") for cell in cells)
            for label, cells in data["tiles"]
        }
        start = parse(data["start"]) if data["start"] else None
        draft = cls(as_grid(data["grid"]), bool(data["flip"]), area_of, tiles, start)
        return draft, str(data["name"])

    def to_json(self, name: str) -> str:
        """A draft may not be a puzzle yet, so the notation cannot hold it."""
        areas = [[number, sorted(cells)] for number, cells in self.areas().items()]
        tiles = [[label, sorted(cells)] for label, cells in self.tiles.items()]
        settings = {"name": name, "grid": self.grid.name, "flip": self.flip}
        start = self.start and self.start.to_text()
        return json.dumps(settings | {"areas": areas, "tiles": tiles, "start": start})

    def areas(self) -> dict[int, Shape]:
        """The cells of each area that has any."""
        found: dict[int, set[Cell]] = {}
        for cell, number in self.area_of.items():
            found.setdefault(number, set()).add(cell)
        return {number: frozenset(found[number]) for number in sorted(found)}

    def describe(self) -> str:
        board = counted(len(self.area_of), self.grid.cell_name)
        return f"{board} painted, {counted(len(self.tiles), 'tile')}"

    def painted(self, cells: Shape, area: int, tile: Label | None = None) -> "Draft":
        """The draft after a stroke on the board, or on a tile. Area 0 rubs out."""
        if tile is not None:
            old = self.tiles.get(tile, frozenset())
            return self.with_tile(tile, old | cells if area else old - cells)
        area_of = self.area_of | dict.fromkeys(cells, area)
        return replace(self, area_of={cell: n for cell, n in area_of.items() if n})

    def with_tile(self, label: Label, cells: Shape) -> "Draft":
        """The draft with one more tile, or with a tile changed."""
        return replace(self, tiles=self.tiles | {label: cells})

    def free_label(self, wish: Label | None = None) -> Label:
        """A label for a new tile. On the triangle grid, 1 to 7 are kept for the game's tiles."""
        if wish is not None and wish not in self.tiles:
            return wish
        first = len(TILES) + 1 if self.grid is TRIANGLE else 1
        return next(number for number in count(first) if number not in self.tiles)

    def home(self) -> Cell:
        """The step from the sheet to the puzzle: a new board slides home, an old one stays."""
        return (0, 0) if self.start else step_home(self.grid, self.area_of)

    def puzzle(self) -> Puzzle:
        """The puzzle so far, or a PuzzleError that says what to do to make it one."""
        if not self.area_of:
            raise PuzzleError("There is no area yet. Paint one on the board.")
        tiles = {}
        for label, cells in self.tiles.items():
            if cells:
                untouched = self.start and self.start.tiles.get(label) == cells
                tiles[label] = cells if untouched else normal_form(self.grid, cells)
        home = self.home()
        areas = [shift(area, home) for area in self.areas().values()]
        puzzle = Puzzle(self.grid.name, areas, tiles, self.flip)
        return self.start if self.start and self.start == puzzle else puzzle  # Only it has a name.


class Tally(NamedTuple):
    """What is known of a draft's solutions, after so many slices of the search."""

    kind: str
    note: str
    state: str = "done"  # Or "searching", or "paused".
    slices: int = 0
    solution: Board | None = None


def verdicts(draft: Draft) -> Iterator[Tally]:
    """Count a slice at a time, so that the designer never has to wait long for the next verdict."""
    kind = "unready"
    try:
        puzzle, kind = draft.puzzle(), "unknown"
        if sizes := puzzle.size_problem():
            yield Tally("none" if puzzle.tiles else "no tiles", sizes)
        else:
            yield from _slices(puzzle)
    except PuzzleError as problem:  # It is no puzzle yet, or is past the limits of the search.
        yield Tally(kind, str(problem))


def _slices(puzzle: Puzzle) -> Iterator[Tally]:
    """The verdict is never "none" or "one" until the search has ended."""
    ways = sum(len(kind.orientations) * kind.size for kind in puzzle.kinds)
    if ways * len(puzzle.cells) > QUICK_TO_START:
        yield Tally("unknown", "This board is big, and slow to search.", "paused")
    found, first, slices, length = 0, None, 1, max(10, SLICE // len(puzzle.cells))
    for steps, step in enumerate(search(puzzle, prune=pocket_size), start=1):
        if step.event == "solution":
            found, first = found + 1, first or step.board.copy()
        if found == ENOUGH:
            break
        if steps % length == 0:
            kind = ["unknown", "some", "many"][min(found, 2)]
            note = f"{found or 'None'} found in {steps:,} steps."
            if slices % SLICES_PER_RUN:
                note += " Still searching: you can go on painting."
                yield Tally(kind, note, "searching", slices, first)
            else:
                yield Tally(kind, f"{note} Paused.", "paused", slices, first)
            slices += 1
    kind, note = {
        0: ("none", "The sizes match, but the tiles do not fit."),
        1: ("one", ""),
        ENOUGH: ("many", f"There are at least {ENOUGH}."),
    }.get(found, ("many", f"There are {found}, counting turned and mirrored ones."))
    yield Tally(kind, note, "done", slices, first)


class DesignFiles:
    """The puzzle files in a folder, and the designs that are kept as they are painted.

    A kept design's file is named after its token, so two designers never share one.
    """

    def __init__(self, wish: Path) -> None:
        self.wish = with_suffix(wish)  # The file to save in, unless that name is taken.
        self.safe = True  # Has a disk taken the latest change?
        self.folder_key = hashlib.sha256(os.fsencode(Path.cwd())).hexdigest()[:16]
        self._hidden = [Path.cwd() / HIDDEN_FOLDER]
        with suppress(RuntimeError):  # There may be no home.
            self._hidden.append(Path.home() / HIDDEN_FOLDER / self.folder_key)

    def rename(self, typed: str) -> None:
        """Take a name from the page. It must work on every system, and name no folder."""
        if not PLAIN_NAME.fullmatch(typed.strip()):
            raise PuzzleError("Give the file a plain name like fish.txt: letters, digits, - and _.")
        name = typed.strip().rstrip(". ")
        is_whole = name.lower().endswith((".txt", self.wish.suffix.lower()))
        self.wish = self.wish.with_name(name if is_whole else f"{name}.txt")

    def keep(self, draft: Draft, name: str) -> None:
        """Write into the notebook's folder or, if that cannot be written, into the user's home."""
        self.safe = False
        for folder in self._hidden:
            with suppress(OSError):
                saving.write(folder / f"{draft.token}.json", draft.to_json(name).encode("utf-8"))
                self.safe = True
                return

    def open(self, path: Path) -> Draft:
        """A saved or a kept design. Its name becomes the one to save under."""
        if path.parent not in self._hidden:
            draft, self.wish = Draft.of(read_file(path)), path
            return draft
        draft, name = Draft.from_json(path.read_bytes())
        with suppress(PuzzleError):
            self.rename(name)
        return draft

    def saved(self) -> Iterator[tuple[Path, Draft | None]]:
        """The files that may be puzzles. If one is none, opening it will tell why."""
        for number, path in enumerate(_newest_first([self.wish.parent], ".txt", self.wish.suffix)):
            draft = None
            with suppress(PuzzleError, OSError):
                if number < MOST_PREVIEWS and path.stat().st_size < BIG_FILE:
                    draft = Draft.of(read_file(path))
            yield path, draft

    def kept(self) -> Iterator[tuple[Path, Draft]]:
        """A damaged file is passed over, so that it does not keep the others from opening."""
        for path in _newest_first(self._hidden, ".json"):
            with suppress(OSError, ValueError, LookupError, TypeError):
                yield path, Draft.from_json(path.read_bytes())[0]


def _newest_first(folders: list[Path], *suffixes: str) -> list[Path]:
    found, wanted = [], [suffix.lower() for suffix in suffixes]
    for folder in folders:
        with suppress(OSError):
            files = [file for file in folder.glob("[!.]*") if file.suffix.lower() in wanted]
            found += [(file.stat().st_mtime, file) for file in files if file.is_file()]
    return [file for _, file in sorted(found, reverse=True)]


def with_suffix(path: Path) -> Path:
    return path if path.suffix else path.with_suffix(".txt")


def first_free(path: Path, content: bytes) -> Path:
    """For fish.txt: that, or else fish-2.txt, and so on. A file with this very content will do."""
    names = chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))
    return next(name for name in names if not os.path.lexists(name) or _holds(name, content))


def _holds(path: Path, content: bytes) -> bool:
    with suppress(OSError):
        return 0 < len(content) == path.stat().st_size and path.read_bytes() == content
    return False
