"""Pictures of search trees: one with a small board for each node, or several as dots and lines.

Lengths are in points.
"""

import cmath
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Any

from puzzlekit.pictures.palette import BAD, EMPTY, FAULT, GOOD, INK, MUTED, colours_of, text_colour
from puzzlekit.pictures.picture import Picture, plot
from puzzlekit.pictures.scene import (
    LEFT,
    MIDDLE,
    Item,
    column,
    discs,
    flow,
    group,
    in_room,
    lay_out,
    lines,
    paragraph,
    placed,
    rect,
    row,
    size_of,
    text,
)
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.text.words import counted, cut
from puzzlekit.tiling.board import Move
from puzzlekit.tiling.grids import Cell, Point
from puzzlekit.tiling.trees.tree import SearchTree

PAGE_WIDTH = 784
SMALLEST_SIDE = 2.5  # A board with smaller cells is shown as its newest tile's name.
BELOW = 25  # Room under a frame for its caption and the lines to its children.
WIDEST_LEAF, NUMBERED_LEAF, LEAST_PANEL = 30, 14.5, 245  # For trees of dots.
STAR = [-1j * cmath.rect(0.4 if n % 2 else 1, n * cmath.tau / 10) for n in range(10)]
MOST_ATTEMPTS = 300  # How many nodes to try to squeeze in.


# Choosing which nodes get drawn, and folding the others into counts


@dataclass(eq=False)
class TreePart:
    """One thing in the picture: a node's board, or a box that stands for many nodes."""

    node: int | None = None
    hidden: int = 0  # How many nodes are folded into it, and how many of them are solutions.
    solutions: int = 0
    tries: int = 0  # A box stands for so many moves side by side,
    levels: int = 0  # or for so many levels of a long path.
    unfinished: bool = False
    children: list["TreePart"] = field(default_factory=list)
    x: float = 0
    row: float = 0

    def walk(self) -> Iterator["TreePart"]:
        """This part and all below it."""
        yield self
        for child in self.children:
            yield from child.walk()

    def extent(self) -> Point:
        """How many columns and rows those parts take."""
        return max(part.x for part in self.walk()) + 1, max(part.row for part in self.walk()) + 1


def fold(tree: SearchTree, wanted: list[int], columns: int, levels: int) -> TreePart:
    """As much of the tree as fits. The first wanted node always does; the others come next."""
    spine = tree.path(wanted[0])
    skipped = spine[levels // 2 : len(spine) - (levels - 1) // 2] if len(spine) > levels else []
    shown = set(spine) - set(skipped)
    best = _placed(tree, shown, skipped)
    columns = max(columns, round(best.extent()[0] + 0.49))
    queue = wanted[1:] + _children(tree, shown)
    for node in islice(queue, MOST_ATTEMPTS):  # The queue grows while we walk along it.
        extra = _way_up(tree, node, shown)
        if not 0 < len(extra) < levels or not extra.isdisjoint(skipped):
            continue
        trial = _placed(tree, shown | extra, skipped)
        across, down = trial.extent()
        if across <= columns and down <= levels:
            shown, best = shown | extra, trial
            queue += _children(tree, extra)
    return best


def _children(tree: SearchTree, nodes: set[int]) -> list[int]:
    return [child for node in sorted(nodes) for child in tree.nodes[node].children[:24]]


def _way_up(tree: SearchTree, node: int, shown: set[int]) -> set[int]:
    """The nodes that must be added so that this one hangs from something shown."""
    way = set()
    while node not in shown:
        way.add(node)
        node = tree.nodes[node].parent
    return way


def _placed(tree: SearchTree, shown: set[int], skipped: list[int]) -> TreePart:
    root = _part(tree, 0, shown, skipped)
    parts = list(root.walk())
    parents = {child: number for number, part in enumerate(parts) for child in part.children}
    places = lay_out([parents.get(part, 0) for part in parts], compact=True)
    for part, place in zip(parts, places, strict=True):
        part.x, part.row = place
    return root


def _part(tree: SearchTree, number: int, shown: set[int], skipped: list[int]) -> TreePart:
    """The part for a node, with each run of its hidden children folded into one box."""
    node = tree.nodes[number]
    if skipped and number == skipped[0]:
        below = next(child for child in tree.nodes[skipped[-1]].children if child in shown)
        hidden = node.size - tree.nodes[below].size
        solutions = node.solutions - tree.nodes[below].solutions
        rest = [_part(tree, below, shown, skipped)]
        return TreePart(None, hidden, solutions, 0, len(skipped), node.unfinished, rest)
    part = TreePart(number, unfinished=node.unfinished)
    seen = {*shown, *skipped[:1]}
    if seen.isdisjoint(node.children):
        part.hidden, part.solutions = node.size - 1, node.solutions - node.solved
        return part
    for is_seen, children in groupby(node.children, seen.__contains__):
        run = list(children)
        if is_seen or len(run) == 1:  # A box for one move would take as much room as its board.
            part.children += [_part(tree, child, shown, skipped) for child in run]
        else:
            part.children.append(_box(tree, run))
    return part


def _box(tree: SearchTree, run: list[int]) -> TreePart:
    nodes = [tree.nodes[number] for number in run]
    return TreePart(
        hidden=sum(node.size for node in nodes),
        solutions=sum(node.solutions for node in nodes),
        tries=len(run),
        unfinished=any(node.unfinished for node in nodes),
    )


# One tree, with boards


def plot_tree(tree: SearchTree, focus: int | None, columns: int, levels: int) -> Picture:
    """The tree, folded to fit, under its title and over its faults and a key."""
    drawing = TreeDrawing(tree, focus, columns, levels)
    letters = int(max(drawing.width, 500) / 6.2)
    heading = [
        text(cut(tree.title(), int(0.75 * letters)), size=13, bold=True),
        text(f"{tree.totals()}. {tree.ending()}", size=11, fill=BAD if tree.cut_off else INK),
        paragraph("\n".join(tree.findings()), letters, LEFT, size=11, fill=FAULT),
    ]
    key = [text(entry, size=10, fill=MUTED) for entry in drawing.key()]
    parts = [column(heading, 2), drawing.scene(), drawing.missed(), flow(key, PAGE_WIDTH, 16)]
    return plot(" ".join([f"Search tree. {tree.describe()}", *tree.findings()]), column(parts, 10))


class TreeDrawing:
    """The part of a tree that fits, with a small board for each node."""

    def __init__(self, tree: SearchTree, focus: int | None, columns: int, levels: int) -> None:
        self.tree, self.focus, self.boards = tree, focus, BoardScene(tree.puzzle, label=None)
        self.root = fold(tree, _most_telling(tree, focus), columns, levels)
        across, down = self.root.extent()
        room = min(158, PAGE_WIDTH / min(across, 8)) - 14, max(40, 288 / max(down, 4))
        wide, high = size_of(self.boards.empty)
        self.side = min(room[0] / wide, room[1] / high, 22)
        self.readable = self.side >= SMALLEST_SIDE
        wide, high = (self.side * wide, self.side * high) if self.readable else (72, 22)
        self.frame = wide + 6, max(high + 6, 30)
        self.column, self.row = max(wide + 14, PAGE_WIDTH / 8), self.frame[1] + BELOW
        self.width, self.height = across * self.column, down * self.row
        self.faulty = {fault.node: fault.kind for fault in reversed(tree.faults)}
        for fault in tree.faults:
            if fault.first_visit is not None:
                self.faulty.setdefault(fault.first_visit, "first visit")

    def scene(self) -> Item:
        links: dict[bool, list[list[Point]]] = {False: [], True: []}
        nodes = []
        for part in self.root.walk():
            x, y = part.x * self.column, part.row * self.row
            bend = y + self.row - self.frame[1] / 2 - 6
            for child in part.children:
                to = child.x * self.column
                links[self._wins(child)].append([(x, y), (x, bend), (to, bend), (to, y + self.row)])
            drawn = self._folded(part) if part.node is None else self._node(part, part.node)
            nodes.append(group(drawn, at=(x, y)))
        others, winning = lines(*links[False], stroke=MUTED), lines(*links[True], stroke=GOOD)
        return group(others, winning | {"width": 3.2}, *nodes)

    def missed(self) -> Item | None:
        """The solution that a fault has cut off, if there is one."""
        missed = next((fault.missed for fault in self.tree.faults if fault.missed), None)
        if not missed or not self.readable:
            return None
        board = self._board([Move(*pair) for pair in missed.placed.items()])
        return row([text("The solution that was cut off: ", fill=FAULT), board], 6)

    def key(self) -> list[str]:
        """What the marks in this drawing mean."""
        parts = list(self.root.walk())
        nodes = [self.tree.nodes[it.node] for it in parts if it.node is not None and self.readable]
        chosen = any(isinstance(node.choice, tuple) and not node.why for node in nodes)
        entries = {
            "● the cell to cover next": chosen,
            "red cells: cannot be covered": any(node.why and node.why.cells for node in nodes),
            "thick green: the way to a solution": self._wins(self.root),
            "stack: folded nodes": any(part.hidden for part in parts),
        }
        return [entry for entry, is_drawn in entries.items() if is_drawn]

    def _wins(self, part: TreePart) -> bool:
        if part.node is not None:
            return self.tree.nodes[part.node].solutions > 0
        return part.solutions > 0 or any(map(self._wins, part.children))

    def _folded(self, part: TreePart) -> Item:
        edge = {"stroke": GOOD, "width": 2.2} if self._wins(part) else {}
        dashed = part.unfinished and self.tree.stopped != "solution"
        what = counted(part.levels, "level") if part.levels else f"{part.tries:,} tries"
        solutions = f"✓ {counted(part.solutions, 'solution')}" if part.solutions else ""
        return group(
            _frame((81, 30), stacked=True, fill="#EDF1F3", dashed=dashed, **edge),
            placed(paragraph(f"{what}\n{counted(part.hidden, 'node')}", size=10), (0, 0)),
            self._caption(part, solutions, GOOD),
        )

    def _node(self, part: TreePart, number: int) -> Item:
        node = self.tree.nodes[number]
        edge: dict[str, Any] = {}
        if number in self.faulty:
            edge = {"stroke": FAULT, "width": 3}
        elif node.solutions:
            edge = {"stroke": GOOD, "width": 2.2, "fill": "#DDF3EA" if node.solved else "white"}
        elif node.why:
            edge = {"stroke": BAD, "width": 1}
        elif node.unfinished:
            edge = {"stroke": INK, "width": 1.2, "dashed": True}
        corner, tint = (4 - self.frame[0] / 2, -self.frame[1] / 2), edge.get("stroke")
        tag = text(number, corner, 10, fill="white", bold=True, backing=INK)
        tag |= {"backing": tint} if number in self.faulty else {}
        return group(
            _frame(self.frame, stacked=part.hidden > 0, **edge),
            self._board(self.tree.moves(number), node.why.cells if node.why else (), node.choice),
            self._caption(part, *self._words(part, number)),
            (number in self.faulty or number == self.focus) and tag,
        )

    def _board(
        self, moves: Sequence[Move], marked: Collection[Cell] = (), choice: object = None
    ) -> Item:
        """The start with these moves made. The last tile is numbered and the choice has a dot."""
        boards, label = self.boards, moves[-1].label if moves else None
        fill = EMPTY if label is None else boards.colours[label]
        if not self.readable:
            name = "start" if label is None else f"tile {str(label)[:6]}"
            return text(name, size=11, fill=text_colour(fill), backing=fill)
        items = [boards.board({**self.tree.start.placed, **dict(moves)}, marked)]
        if isinstance(choice, tuple) and not marked:
            centre = boards.shape([choice], label="")["at"]
            items.append(discs([centre], min(2.5 / self.side, 0.21), INK))
        if moves and self.side > 5 and len(str(label)) <= 2:
            tile = boards.shape(moves[-1].cells, fill, label=label)
            items.append(text(label, tile["at"], 9 / self.side, fill=tile["ink"], bold=True))
        return placed(group(*items, box=boards.empty["box"]), (0, 0), scale=self.side)

    def _words(self, part: TreePart, number: int) -> tuple[str, str]:
        """The caption of a node, and its colour."""
        node = self.tree.nodes[number]
        if number in self.faulty:
            return self.faulty[number], FAULT
        if node.solved:
            return "✓ solution", GOOD
        if node.why:
            return f"✗ {cut(node.why.short, 15)}", BAD
        if part.solutions:
            return f"+{part.hidden:,} with {part.solutions:,} ✓", GOOD
        if part.hidden:
            return f"+{counted(part.hidden, 'node')}{'…' if node.unfinished else ''}", INK
        if node.untried:
            return f"{node.untried:,} not tried", MUTED
        return "unexplored" if node.outcome == "unexplored" else "", MUTED

    def _caption(self, part: TreePart, words: str, colour: str) -> Item | None:
        """Words under a frame: in the middle, or beside the line to its children."""
        y = self.frame[1] / 2
        if part.children and len(words) <= 13:
            return text(words, (5, y + 9), 9.5, LEFT, fill=colour) if words else None
        return text(words, (0, y + 11), fill=colour, backing="white" if part.children else None)


def _frame(size: Point, stacked: bool, **look: Any) -> Item:
    plain = rect([-size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2], 3.6, stroke=MUTED)
    plain |= {"fill": "white"}
    under = [group(plain, at=(shift, shift)) for shift in (3.6, 1.8) if stacked]
    return group(*under, plain | look)


def _most_telling(tree: SearchTree, focus: int | None) -> list[int]:
    """The nodes that most deserve a place in the picture, best first."""
    wanted = [] if focus is None else [focus]
    for fault in tree.faults:
        wanted += [fault.node, fault.first_visit or 0]
    solutions = tree.solutions
    last = [] if tree.complete else [tree.steps[-1][1]]
    return wanted + solutions[:1] + last + tree.dead_ends[:1] + solutions[1:4] + [0]


# Several trees, as dots


def plot_trees(trees: Mapping[str, SearchTree]) -> Picture:
    """Whole trees as dots and lines, on one scale: each leaf takes the same width."""
    titles = sorted(trees, key=lambda it: (trees[it].lost_a_solution, not trees[it].checked))
    places = {title: lay_out([node.parent for node in trees[title].nodes]) for title in titles}
    widest, deepest = (max(at[n] for each in places.values() for at in each) for n in (0, 1))
    leaf = min(WIDEST_LEAF, PAGE_WIDTH / (widest + 1))
    level = min(30 if leaf >= NUMBERED_LEAF else 17, 288 / max(1, deepest))
    panels = []
    for title in titles:
        tree = trees[title]
        dots = _dots(tree, [(x * leaf, y * level) for x, y in places[title]], leaf, level)
        room = max(LEAST_PANEL, size_of(dots)[0])
        ending = "Wrong, so its size does not count." if tree.lost_a_solution else tree.ending()
        parts = [
            text(cut(title, int(room / 7.2)), size=11.5, bold=True),
            text(tree.totals(), size=10),
            text(ending, size=9, fill=BAD if tree.cut_off or tree.lost_a_solution else MUTED),
            in_room(dots, room, size_of(dots)[1] + 12),
        ]
        panels.append(column(parts, 1))
    warnings = [warning for title in titles if (warning := _warning(title, trees[title]))]
    key = "One scale for all.  A dot is a tile tried.  ✗ or red: a dead end.  ★ a solution."
    parts = [
        paragraph("\n".join(warnings), 90, LEFT, size=11, fill=BAD),
        flow(panels, PAGE_WIDTH + 20, 14, MIDDLE),
        text(key, size=10, fill=MUTED),
    ]
    totals = "; ".join(f"{title}: {trees[title].totals()}" for title in titles)
    return plot(" ".join([*warnings, f"Trees on one scale. {totals}"]), column(parts, 8))


def _warning(title: str, tree: SearchTree) -> str | None:
    """What to know about a search before looking at its size."""
    if tree.lost_a_solution and tree.solutions:
        return f"{title} threw away a solution."
    if tree.lost_a_solution:
        return f"{title} failed to solve the puzzle, because it threw a solution away."
    return None if tree.checked else f"{title} is too big to check: it may have lost a solution."


def _dots(tree: SearchTree, points: list[Point], leaf: float, level: float) -> Item:
    """Where there is room, a dot has its tile's colour and number, and its sign stands below it."""
    nodes, solutions = list(zip(tree.nodes, points, strict=True)), tree.solutions
    thin, few = min(1.1, max(0.25, 0.35 * leaf)), len(solutions) <= 30
    others = [[points[node.parent], at] for node, at in nodes if not node.solutions]
    winning = [[points[node.parent], at] for node, at in nodes if node.solutions]
    items = [
        lines(*others, stroke=MUTED, width=thin),
        lines(*winning, stroke=GOOD, width=2.6 if few else thin),
    ]
    if min(leaf, level) >= NUMBERED_LEAF:
        colours = colours_of(tree.puzzle.tiles)
        for node, (x, y) in nodes:
            label, fill = (node.move.label, colours[node.move.label]) if node.move else ("", INK)
            items.append(discs([(x, y)], 7, fill, stroke=INK, width=0.6))
            items += [text(label, (x, y), 9, fill=text_colour(fill))] * (len(str(label)) <= 2)
            items += [text("✗", (x, y + 14), fill=BAD)] * bool(node.why)
        points = [(x, y + 15) for x, y in points]
    else:
        radius = min(2.4, max(0.55, 0.42 * min(leaf, level)))
        items.append(discs([at for node, at in nodes if not node.why], radius, INK))
        items.append(discs([at for node, at in nodes if node.why], radius, BAD))
    size, solved = 6.5 if few else 2.4, [points[node] for node in solutions]
    stars = [[(x + size * at.real, y + size * at.imag) for at in STAR] for x, y in solved]
    items.append(lines(*stars, fill=GOOD, stroke="none"))
    for fault in tree.faults:
        x, y = points[fault.node]
        items.append(text(fault.kind, (x, y + 13), 9, fill="white", backing=FAULT))
    return group(*items)
