"""Draw a search tree with a small board for each node. The axes' units are inches."""

from textwrap import wrap
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from puzzlekit.pictures.palette import BAD, GOOD, INK, MUTED
from puzzlekit.pictures.picture import Picture, plain
from puzzlekit.pictures.tiling.thumbnails import Thumbnails
from puzzlekit.pictures.tiling.tree_layout import Item, height, lay_out, width
from puzzlekit.text.words import counted
from puzzlekit.tiling.board import Move
from puzzlekit.tiling.grids import Point
from puzzlekit.tiling.trees.tree import SearchTree

PAGE_WIDTH, LEAST_WIDTH = 10.9, 7.0
LINE_HEIGHT = 0.22
PAD = 0.04  # Between a board and its frame.
BELOW = 0.34  # Room under a frame for its caption and the lines to its children.
FAULT = "#7A1FA2"


def plot_tree(tree: SearchTree, focus: int | None, columns: int, levels: int) -> Picture:
    """The tree, folded to fit, under its title and over its faults and a key."""
    drawing = TreeDrawing(tree, focus, columns, levels)
    page = max(drawing.width, LEAST_WIDTH) + 0.6
    findings = [line for text in tree.findings() for line in wrap(text, int(page * 11))]
    missed = next((fault.missed for fault in tree.faults if fault.missed), None)
    missed = missed if drawing.boards.readable else None
    top = 0.66 + LINE_HEIGHT * len(findings)
    foot = top + drawing.height + (drawing.boards.height + 0.15 if missed else 0)
    key = wrap("     ".join(drawing.key()), int(page * 12.5))
    description = " ".join([f"Search tree. {tree.describe()}", *tree.findings()])
    picture, ax = blank_page(description, page, foot + LINE_HEIGHT * len(key) + 0.05)

    write(ax, (page / 2, 0.18), shortened(tree.title(), int(page * 8.5)), size=13, weight="bold")
    colour = BAD if tree.cut_off else INK
    write(ax, (page / 2, 0.43), f"{tree.totals()}. {tree.ending()}", color=colour, size=11)
    for row, line in enumerate(findings):
        write(ax, (0.15, 0.68 + LINE_HEIGHT * row), line, ha="left", color=FAULT, size=11)
    drawing.draw(ax, ((page - drawing.width) / 2, top))
    if missed:
        y = foot - drawing.boards.height / 2 - 0.1
        write(ax, (page / 2, y), "The solution that was cut off: ", ha="right", color=FAULT)
        moves = [Move(*pair) for pair in missed.placed.items()]
        drawing.boards.draw(ax, (page / 2 + drawing.boards.width / 2 + 0.1, y), moves)
    for row, line in enumerate(key):
        write(ax, (page / 2, foot + LINE_HEIGHT * (row + 0.5)), line, color=MUTED, size=10)
    return picture


def blank_page(description: str, wide: float, high: float) -> tuple[Picture, Axes]:
    """A picture, and axes that measure inches from its top left corner."""
    picture = Picture(description, (wide, high), layout="none")
    ax = picture.add_axes((0, 0, 1, 1), xlim=(0, wide), ylim=(high, 0))
    ax.set_axis_off()
    return picture, ax


def write(ax: Axes, at: Point, text: str, **style: Any) -> None:
    """Write plain text, centred on a point unless the style says otherwise."""
    usual = {"ha": "center", "va": "center", "size": 10.5, "color": INK, "zorder": 6}
    ax.text(*at, plain(text), **{**usual, **style})


def shortened(text: str, most: int) -> str:
    """The text, or its beginning if it has more than so many characters."""
    return text if len(text) <= most else text[: most - 1] + "…"


class TreeDrawing:
    """The part of a tree that fits, and how many inches it needs."""

    def __init__(self, tree: SearchTree, focus: int | None, columns: int, levels: int) -> None:
        self.tree, self.focus = tree, focus
        self.root = lay_out(tree, _most_telling(tree, focus), columns, levels)
        across, down = width(self.root), height(self.root)
        self.column = min(2.2, max(PAGE_WIDTH / across, PAGE_WIDTH / 8))
        self.boards = Thumbnails(tree.start, self.column - 0.2, max(0.55, 4.0 / max(down, 4)))
        self.column = max(self.boards.width + 0.2, PAGE_WIDTH / 8)
        self.frame = self.boards.width + 2 * PAD, max(self.boards.height + 2 * PAD, 0.42)
        self.row = self.frame[1] + BELOW
        self.width, self.height = across * self.column, down * self.row
        self.faulty = {fault.node: fault.kind for fault in reversed(tree.faults)}
        for fault in tree.faults:
            if fault.first_visit is not None:
                self.faulty.setdefault(fault.first_visit, "first visit")

    def draw(self, ax: Axes, corner: Point) -> None:
        """Draw with the top left corner at this point."""

        def centre(item: Item) -> Point:
            x, y = (item.x + 0.5) * self.column, item.row * self.row + self.frame[1] / 2
            return corner[0] + x, corner[1] + y

        for item in self.root.walk():
            for child in item.children:
                self._link(ax, centre(item), centre(child), self._wins(child))
            if item.node is None:
                self._box(ax, item, centre(item))
            else:
                self._board(ax, item, item.node, centre(item))

    def key(self) -> list[str]:
        """What the marks in this drawing mean. Each entry stays on one line."""
        items = list(self.root.walk())
        nodes = [self.tree.nodes[item.node] for item in items if item.node is not None]
        cells = self.boards.readable
        entries = {
            "● the cell to cover next": cells
            and any(isinstance(node.choice, tuple) and not node.why for node in nodes),
            "red cells: cannot be covered": cells and any(n.why and n.why.cells for n in nodes),
            "thick green: the way to a solution": self._wins(self.root),
            "stack: folded nodes": any(item.hidden for item in items),
        }
        return [text.replace(" ", "\N{NO-BREAK SPACE}") for text in entries if entries[text]]

    def _wins(self, item: Item) -> bool:
        if item.node is not None:
            return self.tree.nodes[item.node].solutions > 0
        return item.solutions > 0 or any(map(self._wins, item.children))

    def _link(self, ax: Axes, parent: Point, child: Point, wins: bool) -> None:
        bend = child[1] - self.frame[1] / 2 - 0.08
        xs, ys = [parent[0], parent[0], child[0], child[0]], [parent[1], bend, bend, child[1]]
        colour, thickness = (GOOD, 3.2) if wins else (MUTED, 1.1)
        ax.plot(xs, ys, color=colour, lw=thickness, zorder=1 + wins / 2, solid_joinstyle="round")

    def _card(self, ax: Axes, at: Point, size: Point, stacked: bool, **style: Any) -> None:
        for offset in (0.05, 0.025, 0) if stacked else (0,):
            corner = at[0] - size[0] / 2 + offset, at[1] - size[1] / 2 + offset
            look: dict[str, Any] = {"fc": "white", "ec": MUTED, "lw": 0.8} | (
                {} if offset else style
            )
            shape = "round,pad=0,rounding_size=0.05"
            ax.add_artist(FancyBboxPatch(corner, *size, boxstyle=shape, zorder=2, **look))

    def _box(self, ax: Axes, item: Item, at: Point) -> None:
        edge = {"ec": GOOD, "lw": 2.2} if self._wins(item) else {}
        dashes = "--" if item.unfinished and self.tree.stopped != "solution" else "-"
        self._card(ax, at, (1.12, 0.42), True, fc="#EDF1F3", ls=dashes, **edge)
        what = counted(item.levels, "level") if item.levels else f"{item.tries:,} tries"
        write(ax, at, f"{what}\n{counted(item.hidden, 'node')}", size=10, linespacing=1.1)
        if item.solutions:
            self._caption(
                ax, at, f"✓ {counted(item.solutions, 'solution')}", GOOD, bool(item.children)
            )

    def _board(self, ax: Axes, item: Item, number: int, at: Point) -> None:
        node = self.tree.nodes[number]
        edge: dict[str, Any] = {"ec": MUTED}
        if number in self.faulty:
            edge = {"ec": FAULT, "lw": 3}
        elif node.solutions:
            edge = {"ec": GOOD, "lw": 2.2, "fc": "#DDF3EA" if node.solved else "white"}
        elif node.why:
            edge = {"ec": BAD, "lw": 1}
        elif node.unfinished:
            edge = {"ec": INK, "lw": 1.2, "ls": "--"}
        self._card(ax, at, self.frame, item.hidden > 0, **edge)
        marked = node.why.cells if node.why else ()
        self.boards.draw(ax, at, self.tree.moves(number), marked, node.choice)
        self._caption(ax, at, *self._words(item, number), beside=bool(item.children))
        if number in self.faulty or number == self.focus:
            corner = at[0] - self.frame[0] / 2 + 0.05, at[1] - self.frame[1] / 2
            tag = {"fc": FAULT if number in self.faulty else INK, "ec": "none", "pad": 1.5}
            write(ax, corner, str(number), color="white", weight="bold", size=10, bbox=tag)

    def _words(self, item: Item, number: int) -> tuple[str, str]:
        """The caption of a node, and its colour."""
        node = self.tree.nodes[number]
        if number in self.faulty:
            return self.faulty[number], FAULT
        if node.solved:
            return "✓ solution", GOOD
        if node.why:
            return f"✗ {shortened(node.why.short, 15)}", BAD
        if item.solutions:
            return f"+{item.hidden:,} with {item.solutions:,} ✓", GOOD
        if item.hidden:
            return f"+{counted(item.hidden, 'node')}{'…' if node.unfinished else ''}", INK
        if node.untried:
            return f"{node.untried:,} not tried", MUTED
        return "unexplored" if node.outcome == "unexplored" else "", MUTED

    def _caption(self, ax: Axes, at: Point, text: str, colour: str, beside: bool) -> None:
        """Write under a frame: in the middle, or beside the line to its children."""
        y = at[1] + self.frame[1] / 2
        if beside and len(text) <= 13:
            write(ax, (at[0] + 0.07, y + 0.12), text, color=colour, size=9.5, ha="left")
        else:
            paper = {"fc": "white", "ec": "none", "pad": 0} if beside else None
            write(ax, (at[0], y + 0.15), text, color=colour, bbox=paper)


def _most_telling(tree: SearchTree, focus: int | None) -> list[int]:
    """The nodes that most deserve a place in the picture, best first."""
    wanted = [] if focus is None else [focus]
    for fault in tree.faults:
        wanted += [fault.node, fault.first_visit or 0]
    solutions = tree.solutions
    last = [] if tree.complete else [tree.steps[-1][1]]
    return wanted + solutions[:1] + last + tree.dead_ends[:1] + solutions[1:4] + [0]
