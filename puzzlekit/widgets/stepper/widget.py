"""The stepper: one position drives the line, the stack, the board and the tree of calls."""

from collections.abc import Collection, Iterable
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Any

from puzzlekit.pictures.palette import ACCENT, colours_of
from puzzlekit.pictures.scene import card, rounded
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.text.words import counted, cut
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import Cell, as_grid
from puzzlekit.tiling.shapes import shift
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.explorer.widget import Timeline, board_and_tray
from puzzlekit.widgets.stepper.recording import (
    NEAREST_CALLS,
    CallState,
    Invocation,
    Moment,
    Recording,
    Snapshot,
    Variables,
)

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

WIDEST, FURTHEST = 40, 10**6  # Pairs of numbers beyond these are hardly meant as cells.
BIGGEST_BACKDROP = 400  # cells
LONGEST_CAPTION, LONGEST_NODE = 36, 20  # letters


class Stepper(Timeline):
    """A recording of a call. After an error it opens at the line that raised it."""

    _esm = script("stepper/stepper.js")
    _css = styles("scene/cards.css", "explorer/timeline.css", "stepper/stepper.css")
    LABEL = "Your code, step by step"

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        super().__init__(data=PageData(recording).packed())
        if recording.cut_off and recording.steps[-1].kind == "error":
            self.step = self.last_step

    @property
    def last_step(self) -> int:
        return len(self.recording.steps) - 1

    def describe(self) -> str:
        recording = self.recording
        call = recording.steps[0].state.call.text
        where = f"Stepping through {call}, at step {self.step:,} of {self.last_step:,}."
        return " ".join([where, *recording.notes, *[recording.ending] * recording.cut_off])

    def picture(self) -> "Picture":
        from puzzlekit.pictures.sketches import plot_step

        step, stack = self.recording.steps[self.step], list[tuple[str, bool]]()
        source, line = step.state.call.source, step.state.line
        code = [(f"{n:3} {text}", n == line) for n, text in enumerate(source.lines, source.first)]
        for state in islice(step.stack(), NEAREST_CALLS):
            stack.append((state.call.text, not stack))
            stack += [(f"  {name} = {v.line}", False) for name, v in state.variables.items()]
        shown = step.board()
        board = Board(self.recording.puzzles[shown.puzzle], dict(shown.moves)) if shown else None
        return plot_step(code, stack, board, self.describe(), self.recording.cut_off)


class _Numbers(dict[Any, int]):
    def __missing__(self, key: Any) -> int:
        return self.setdefault(key, len(self))


class PageData:
    """Packs a recording for the page. Whatever repeats is sent once, and then by its number."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self.grid = recording, as_grid(recording.grid or "square")
        self.scenes = [BoardScene(puzzle) for puzzle in recording.puzzles]
        self.home = self.scenes[0].home if self.scenes else (0, 0)
        self.calls, self.sources, self.cells, self.tiles = (_Numbers() for _ in range(4))
        self.states: dict[CallState, int] = {}
        self.values: list[dict[str, Any]] = []
        self.numbers: dict[Snapshot, int] = {}

    def packed(self) -> dict[str, Any]:
        """Each entry numbers the things that it refers to, so their list must come after it."""
        recording = self.recording
        return {
            "notes": recording.notes,
            "ending": recording.ending,
            "cutOff": recording.cut_off,
            "output": recording.printed,
            "nearest": NEAREST_CALLS,
            "steps": list(map(self._step, recording.steps)),
            "states": list(map(self._state, self.states)),
            "tree": self._tree(),
            "expected": self._value(recording.expected),
            "calls": [{"text": c.text, "source": self.sources[c.source]} for c in self.calls],
            "sources": [{"first": source.first, "lines": source.lines} for source in self.sources],
            "values": self.values,
            "backdrop": self._cells(self._backdrop()),
            "cells": [rounded(self.grid.corners(cell)) for cell in self.cells],
            "tiles": [self.scenes[puzzle].tile(*move) for puzzle, move in self.tiles],
            "puzzles": list(map(board_and_tray, self.scenes)),
        }

    def _step(self, step: Moment) -> dict[str, Any]:
        for state in takewhile(lambda state: state not in self.states, step.stack()):
            self.states[state] = len(self.states)
        return {
            "kind": step.kind,
            "state": self.states[step.state],
            "value": self._value(step.value),
            "outside": self._scope(step.outside),
            "printed": step.printed,
            "board": self._value(step.board()) if self.scenes else None,
        }

    def _state(self, state: CallState) -> list[Any]:
        caller = state.caller and self.states[state.caller]
        return [self.calls[state.call], state.line, self._scope(state.variables), caller]

    def _scope(self, variables: Variables) -> dict[str, int | None]:
        return {name: self._value(value) for name, value in variables.items()}

    def _value(self, value: Snapshot | None) -> int | None:
        if value and value not in self.numbers:
            self.values.append({"kind": value.kind, "text": value.text} | self._drawing(value))
            self.numbers[value] = len(self.values) - 1
        return self.numbers[value] if value else None

    def _drawing(self, value: Snapshot) -> dict[str, Any]:
        if value.kind == "group":
            return {
                "parts": [(k, self._value(part)) for k, part in value.parts],
                "ends": value.ends,
            }
        if value.kind == "board":
            tiles = [self.tiles[value.puzzle, move] for move in value.moves]
            return {"puzzle": value.puzzle, "tiles": tiles}
        if value.card:
            return card(value.card)
        if not self._has_cells(value):
            return {"kind": "text"}
        size = counted(len(value.cells), self.grid.cell_name)
        caption, colour = value.text if len(value.text) <= LONGEST_CAPTION else size, ACCENT
        for label, _ in value.moves:
            colours = self.scenes[0].colours if self.scenes else colours_of([label])
            caption, colour = f"tile {label}", colours.get(label, ACCENT)
        is_marked = self.scenes and value.kind != "cells"  # on the big board
        shape = self.scenes[0].shape(value.cells) if is_marked else None
        cells = self._cells(shift(value.cells, self.home))
        return {"cells": cells, "caption": caption, "colour": colour, "shape": shape}

    def _has_cells(self, value: Snapshot) -> bool:
        """One pair of numbers is taken for a cell only if the grid is known."""
        if not value.cells or (value.kind == "cell" and not self.recording.grid):
            return False
        axes = zip(*shift(value.cells, self.home), strict=True)
        return all(max(v) - min(v) <= WIDEST and abs(v[0]) < FURTHEST for v in axes)

    def _backdrop(self) -> Collection[Cell]:
        """What all cells are drawn on, so that one can see where they lie: a board, or a patch."""
        cells: Iterable[Cell] = ()
        if self.scenes:
            cells = shift(self.scenes[0].puzzle.cells, self.home)
        elif self.cells:
            down, across = (range(min(v), max(v) + 1) for v in zip(*self.cells, strict=True))
            cells = ((row, col) for row in down for col in across)
        some = list(islice(cells, BIGGEST_BACKDROP + 1))
        return some if len(some) <= BIGGEST_BACKDROP else []

    def _cells(self, cells: Collection[Cell]) -> list[int]:
        return [self.cells[cell] for cell in sorted(cells)]

    def _tree(self) -> list[dict[str, Any]]:
        parents, steps = self.recording.tree(), self.recording.steps
        born = {step.state.call: n for n, step in enumerate(steps) if step.kind == "call"}
        ended = {s.state.call: n for n, s in enumerate(steps) if s.kind in ("return", "abandon")}
        calls, nodes = list(parents), {call: node for node, call in enumerate(parents)}
        faces = self._faces(calls, [steps[born[call]].board() for call in calls])

        def caption(end: Moment) -> str:
            return f"→ {cut(end.value.line, 13)}" if end.value else "error"

        return [
            {
                "call": self.calls[call],
                "parent": nodes[parents[call]],
                "born": born[call],
                "ended": ended.get(call),
                "face": self._value(face),
                "solved": bool(face and face.solved),
                "text": cut(text, LONGEST_NODE + 4),
                "caption": caption(steps[ended[call]]) if call in ended else "",
            }
            for call, face, text in zip(calls, faces, _node_texts(calls), strict=True)
        ]

    def _faces(self, calls: list[Invocation], boards: list[Any]) -> list[Snapshot | None]:
        """What to draw for each call: its board as it began, or cells that differ between calls."""
        choices = [boards]
        for name in calls[-1].arguments if calls else []:
            given = [call.arguments.get(name) for call in calls]
            choices.append([value if value and self._has_cells(value) else None for value in given])
        return next((each for each in choices if len(set(each) - {None}) > 1), [None] * len(calls))


def _node_texts(calls: list[Invocation]) -> list[str]:
    """Short names for a tree's calls: in full if they fit, or else only what tells them apart."""
    if all(len(call.text) <= LONGEST_NODE for call in calls):
        return [call.text for call in calls]
    alike = [set(call.arguments.items()) for call in calls if call.code is calls[-1].code]
    always = set.intersection(*alike)
    own = ([v.line for name, v in c.arguments.items() if (name, v) not in always] for c in calls)
    return [", ".join(texts) or call.name for call, texts in zip(calls, own, strict=True)]
