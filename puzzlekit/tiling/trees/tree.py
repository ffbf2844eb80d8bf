"""A search tree: each node is a board, and its children are the moves that were tried on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from puzzlekit.text.words import brief, counted
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.errors import PuzzleError, whole_number
from puzzlekit.tiling.search import (
    BoardChanged,
    BranchArgument,
    Choice,
    DeadEnd,
    PruneArgument,
    Step,
    Strategy,
    fewest_options,
    search_on,
)
from puzzlekit.tiling.shapes import Shape

if TYPE_CHECKING:
    import networkx

    from puzzlekit.pictures.picture import Picture


BUDGET = 100_000  # A recording stops at this many nodes, unless it is given another budget.
SPARE_STEPS = 100_000  # `find_cut_off` may take this many steps, and ten more for each node.

WENT_BACK = DeadEnd("went back", "Nothing more was placed on this board.")

Event = Literal["start", "try", "back", "keep"]
Stop = Literal["finished", "solution", "budget", "error", "paused"]


@dataclass(slots=True)
class Node:
    """One board of a search: its parent's board with one more tile."""

    parent: int = 0  # The root, node 0, is its own parent.
    move: Move | None = None
    depth: int = 0
    children: list[int] = field(default_factory=list)
    choice: Choice | None = None  # The cell or tile that was decided on this board.
    options: int = 0  # How many moves would decide it, or 0 if nobody knows.
    solved: bool = False
    why: DeadEnd | None = None
    unfinished: bool = False  # Did the search stop before it was done with this node?
    size: int = 1  # How many nodes, and how many solutions, there are from here down.
    solutions: int = 0

    @property
    def outcome(self) -> str:
        """One of "solution", "dead end", "branch" and "unexplored"."""
        if self.solved:
            return "solution"
        return "dead end" if self.why else "branch" if self.children else "unexplored"

    @property
    def untried(self) -> int:
        """How many of this board's moves were still waiting when the search stopped."""
        return max(0, self.options - len(self.children)) if self.unfinished else 0


class Fault(NamedTuple):
    """A mistake in a learner's code, and the node that shows it."""

    kind: str  # Such as "solution cut off", "never taken back" or "visited twice".
    node: int
    sentence: str
    missed: Board | None = None  # The solution that was cut off.
    first_visit: int | None = None  # The earlier node with the same board.


class SearchTree:
    """What a search did. Nodes are numbered in the order of their making; 0 is the start.

    Get one from `search_tree`, `trace` or `hand_tree`. `len(tree)` is its number of nodes.
    """

    def __init__(self, start: Board, name: str) -> None:
        self.start, self.puzzle, self.name = start, start.puzzle, name
        self.nodes = [Node(solved=start.is_solved())]
        self.steps: list[tuple[Event, int]] = [("start", 0)]
        self.stopped: Stop = "finished"
        self.faults: list[Fault] = []
        self.checked = True  # False if looking for cut-off solutions was too much work.
        self.result: Any = None  # What a traced solver returned,
        self.error: Exception | None = None  # or raised.
        self.rerun: Callable[[], SearchTree] | None = None

    def add(self, parent: int, move: Move, solved: bool = False) -> int:
        """Add a child to a node, and return its number."""
        self.nodes[parent].children.append(len(self.nodes))
        self.nodes.append(Node(parent, move, self.nodes[parent].depth + 1, solved=solved))
        return len(self.nodes) - 1

    def stop_at(self, kind: str, node: int, sentence: str) -> None:
        """Note a fault that ends the search."""
        self.stopped = "error"
        self.faults.append(Fault(kind, node, sentence))

    def add_up(self) -> None:
        """Pass sizes, solutions and unfinished work up to the root, once all nodes are there."""
        for node in reversed(self.nodes):
            node.solutions += node.solved
            node.unfinished &= not node.solved
            if node.depth:
                parent = self.nodes[node.parent]
                parent.size += node.size
                parent.solutions += node.solutions
                parent.unfinished |= node.unfinished

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def solutions(self) -> list[int]:
        """The nodes whose boards are solved."""
        return [number for number, node in enumerate(self.nodes) if node.solved]

    @property
    def dead_ends(self) -> list[int]:
        """The nodes at which the search gave up."""
        return [number for number, node in enumerate(self.nodes) if node.why]

    @property
    def complete(self) -> bool:
        """Did the search run to its very end?"""
        return self.stopped == "finished"

    @property
    def cut_off(self) -> bool:
        """Was the search stopped early, by the budget or by a fault?"""
        return self.stopped in ("budget", "error")

    @property
    def lost_a_solution(self) -> bool:
        """Was the search found to have cut off a solution?"""
        return any(fault.missed for fault in self.faults)

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        if node not in range(len(self)):
            raise PuzzleError(f"There is no node {brief(node)}: they are 0 to {len(self) - 1}.")
        path = [int(node)]
        while path[-1]:
            path.append(self.nodes[path[-1]].parent)
        return path[::-1]

    def moves(self, node: int) -> list[Move]:
        """The moves that lead from the start to this node."""
        return [move for number in self.path(node) if (move := self.nodes[number].move)]

    def board(self, node: int) -> Board:
        """A new board, with the tiles as they lay at this node."""
        return Board(self.puzzle, self.start.placed | dict(self.moves(node)))

    def boards(self, nodes: Iterable[int]) -> Iterator[tuple[int, Board]]:
        """Each of these nodes with its board. It is one and the same Board, so do not change it."""
        board, here = self.start.copy(), 0
        for goal in nodes:
            there, way_down = goal, []
            while here != there:  # Climb from the newer of the two, until they meet.
                node = self.nodes[max(here, there)]
                assert node.move
                if here > there:
                    board.take_back(node.move.label)
                    here = node.parent
                else:
                    way_down.append(node.move)
                    there = node.parent
            for move in reversed(way_down):
                board.place(*move)
            here = goal
            yield goal, board

    def go_on(self) -> "SearchTree":
        """A bigger tree: past the first solution, or with twice the budget that ran out."""
        return self.rerun() if self.rerun else self

    @cached_property
    def graph(self) -> "networkx.DiGraph":
        """The tree for networkx, with an edge from each node to each of its children."""
        import networkx

        graph = networkx.DiGraph(name=self.describe(), stopped=self.stopped)
        plain = "depth", "move", "choice", "outcome", "size", "solutions", "unfinished"
        for number, node in enumerate(self.nodes):
            attributes = {name: getattr(node, name) for name in plain}
            graph.add_node(number, **attributes, why=node.why and node.why.sentence)
            if number:
                graph.add_edge(node.parent, number)
        return graph

    def plot(self, focus: int | None = None, columns: int = 7, levels: int = 8) -> "Picture":
        """Draw what fits in so many columns and levels, and always the path to node `focus`."""
        from puzzlekit.pictures.tiling.trees import plot_tree

        columns, levels = whole_number("columns", columns, 3), whole_number("levels", levels, 4)
        return plot_tree(self, focus, columns, levels)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.plot()._repr_mimebundle_(**options)

    def totals(self) -> str:
        """The tree's size in words."""
        counts = len(self), len(self.dead_ends), self.nodes[0].solutions
        return ", ".join(map(counted, counts, ("node", "dead end", "solution")))

    def ending(self) -> str:
        """Why the tree is no bigger."""
        return {
            "finished": "The search ran to its end.",
            "solution": "Stopped at a solution.",
            "budget": f"Cut off at the budget of {counted(len(self), 'node')}: there is more.",
            "error": "Cut off by a fault.",
            "paused": "Not solved yet.",
        }[self.stopped]

    def title(self) -> str:
        """Which puzzle, and who searched it."""
        return ", ".join(filter(None, [self.puzzle.name, self.name]))

    def describe(self) -> str:
        """The tree in a line."""
        return f"{self.title()}: {self.totals()}. {self.ending()}"

    def findings(self) -> list[str]:
        """A sentence for each fault."""
        unsure = [] if self.checked else ["Too big to check whether a solution was cut off."]
        return [f"Node {fault.node}: {fault.sentence}" for fault in self.faults] + unsure

    def __str__(self) -> str:
        return "\n".join([self.describe(), *self.findings()])

    def __repr__(self) -> str:
        return f"<{' '.join([self.describe(), *self.findings()])}>"


# The steps of a tree, in plain words

Sentences = tuple[str, str, str]  # What was chosen, what was done, and what came of it.


def narrate(tree: SearchTree) -> list[Sentences]:
    """Three sentences for each step. Any of them may be empty."""
    turn = {child: n for node in tree.nodes for n, child in enumerate(node.children, start=1)}
    placed = counted(tree.start.depth, "tile")
    start = f"Start with {placed} placed." if tree.start.depth else "Start with the empty board."
    story = []
    for event, number in tree.steps:
        node = tree.nodes[number]
        parent = tree.nodes[node.parent]
        if node.move is None:
            story.append(("", start, _outcome(node)))
        elif event == "back":
            story.append(("", f"Take tile {node.move.label} back.", _why_back(node)))
        elif event == "keep":
            story[-1] = *story[-1][:2], ""  # Lifting an older tile says nothing against it.
            story.append(("", f"Tile {node.move.label} stays where it was.", _outcome(node)))
        else:
            which = f" (move {turn[number]} of {parent.options})" if parent.options > 1 else ""
            action = f"Try tile {node.move.label}{which}."
            story.append((_choice(tree, parent), action, _outcome(node)))
    return story


def _choice(tree: SearchTree, node: Node) -> str:
    cell = tree.puzzle.geometry.cell_name
    if node.choice is None:
        return ""
    if not isinstance(node.choice, tuple):
        return f"Choose tile {node.choice}: it fits in {counted(node.options, 'place')}."
    if node.options == 1:
        return f"Choose the {cell} {node.choice}: only 1 move covers it."
    return f"Choose the {cell} {node.choice}: {node.options} moves cover it."


def _outcome(node: Node) -> str:
    if node.solved:
        return "Every cell is covered: a solution!"
    if node.why:
        return f"Dead end. {node.why.sentence}"
    return "" if node.children else "The search has not gone on from here."


def _why_back(node: Node) -> str:
    if node.solved:
        return "That was a solution, and there may be others."
    if node.why:
        return f"It made a dead end. {node.why.sentence}"
    if node.unfinished:
        return ""
    if node.solutions:
        return f"What was tried after it gave {counted(node.solutions, 'solution')}."
    tried = len(node.children)
    moves = {1: "The only move", 2: "Both moves"}.get(tried, f"All {tried} moves")
    return f"{moves} tried after it failed."


# Recording the kit's own search


def search_tree(
    puzzle: Any,
    branch: BranchArgument = fewest_options,
    prune: PruneArgument = None,
    *,
    whole: bool = False,
    budget: int = BUDGET,
) -> SearchTree:
    """The tree of the search that `solve` makes, or with `whole=True` that `tilings` makes.

    It starts from a puzzle, a half-filled board or a `play` widget, and stops at `budget` nodes.

    >>> from puzzlekit import Puzzle
    >>> square, domino = [(0, 0), (0, 1), (1, 0), (1, 1)], [(0, 0), (0, 1)]
    >>> search_tree(Puzzle("square", [square], [domino, domino]), whole=True)
    <fewest_options: 5 nodes, 0 dead ends, 2 solutions. The search ran to its end.>
    """
    strategy, budget = Strategy(branch, prune), whole_number("budget", budget, 1)
    tree = SearchTree(starting_board(puzzle), str(strategy))
    try:
        _record(tree, search_on(tree.start.copy(), strategy), whole, budget)
    except BoardChanged as problem:
        tree.nodes[-1].unfinished, tree.error = True, problem
        tree.stop_at("never taken back", len(tree) - 1, str(problem))
    tree.add_up()
    if not strategy.prunes_safely:
        find_cut_off(tree)
    again = partial(search_tree, tree.start, strategy.branch, strategy.prunes)
    if tree.stopped == "solution":
        tree.rerun = partial(again, whole=True, budget=budget)
    elif tree.stopped == "budget":
        tree.rerun = partial(again, whole=whole, budget=2 * budget)
    return tree


def starting_board(start: Any) -> Board:
    """A new board like that of a `play` widget or a board, or an empty one for a puzzle."""
    if isinstance(getattr(start, "board", None), Board):
        start = start.board
    return Board(start.puzzle, start.placed) if isinstance(start, Board) else Board(start)


def _record(tree: SearchTree, steps: Iterator[Step], whole: bool, budget: int) -> None:
    here = 0
    for step in steps:
        node = tree.nodes[here]
        if step.event == "try" and step.move:
            node.choice, node.options = step.choice, step.options
            if len(tree) == budget:
                tree.stopped, node.unfinished = "budget", True
                return
            here = tree.add(here, step.move)
            tree.steps.append(("try", here))
        elif step.event == "back":
            tree.steps.append(("back", here))
            here = node.parent
        elif step.event == "dead end":
            node.choice, node.why = step.choice, step.why
        else:
            node.solved = True
            if not whole:
                tree.stopped, tree.nodes[node.parent].unfinished = "solution", True
                return


# Faults that show in a finished tree


def fingerprints(tree: SearchTree) -> tuple[list[int], dict[Shape, int]]:
    """A number for each node's board, and one for each place.

    A board's number is the sum of its places' numbers, so the order of the moves does not show.
    """
    random = Random(0)
    of_place: dict[Shape, int] = defaultdict(lambda: random.getrandbits(128))
    of_node: list[int] = []
    for node in tree.nodes:
        of_node.append(of_node[node.parent] + of_place[node.move.cells] if node.move else 0)
    return of_node, of_place


def find_cut_off(tree: SearchTree) -> None:
    """Add a fault if the search was done with a board that leads to a solution it never found."""
    of_node, of_place = fingerprints(tree)
    found = {of_node[number] for number in tree.solutions}
    allowance, strategy = SPARE_STEPS + 10 * len(tree), Strategy(fewest_options, None)
    topmost = [  # The other finished nodes lie below these.
        number
        for number, node in enumerate(tree.nodes)
        if not node.unfinished and (number == 0 or tree.nodes[node.parent].unfinished)
    ]
    for number, board in tree.boards(topmost):
        fingerprint = of_node[number]
        for step in search_on(board, strategy):
            if step.move:
                fingerprint += of_place[step.move.cells] * (1 if step.event == "try" else -1)
            elif step.event == "solution" and fingerprint not in found:
                tree.faults.append(_cut_off(tree, number, board.copy()))
                return
            allowance -= 1
            if allowance < 0:
                tree.checked = False
                return


def _cut_off(tree: SearchTree, top: int, solution: Board) -> Fault:
    """The fault at the node that came closest to a missed solution."""
    places = set(solution.placed.values())
    on_the_way = [top]
    for number in on_the_way:  # The list grows while we walk along it.
        for child in tree.nodes[number].children:
            if (move := tree.nodes[child].move) and move.cells in places:
                on_the_way.append(child)
    closest = max(on_the_way, key=lambda number: tree.nodes[number].depth)
    node = tree.nodes[closest]
    if node.children:
        how = "The move that leads to it was never tried."
    elif node.why is None or node.why is WENT_BACK:
        how = "The search went back, although this board can be finished."
    else:
        how = f"This board can be finished, but the search said: {node.why.sentence}"
    return Fault("solution cut off", closest, f"A solution was cut off here. {how}", solution)


def find_repeat(tree: SearchTree) -> None:
    """Add a fault if two nodes have the same board, in whatever order its tiles were laid."""
    of_node, _ = fingerprints(tree)
    first_with: dict[int, int] = {}
    repeats = [n for n, board in enumerate(of_node) if first_with.setdefault(board, n) != n]
    if repeats:
        first = first_with[of_node[repeats[0]]]
        before, now = tree.moves(first), tree.moves(repeats[0])
        how = "in another order" if set(before) == set(now) else "with twin tiles swapped"
        how = "by the same moves" if before == now else how
        sentences = (
            f"This board was visited twice: node {first} has it too, reached {how}. "
            f"Repeats make up {len(repeats):,} of the {len(tree):,} nodes."
        )
        tree.faults.append(Fault("visited twice", repeats[0], sentences, first_visit=first))
