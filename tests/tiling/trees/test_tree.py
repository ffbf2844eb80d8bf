import networkx
import pytest
from sample_searches import DOMINO, dominoes, honeycomb

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.tiling.trees.tree import narrate

PUZZLES = [ubongo.card("A7"), ubongo.card("B12"), dominoes(3, 4), honeycomb()]


@pytest.mark.parametrize("puzzle", PUZZLES)
@pytest.mark.parametrize("way", [("fewest_options", None), ("tile_by_tile", "pocket_size")])
def test_the_tree_is_the_real_search(puzzle, way):
    steps = pk.search(puzzle, *way)
    boards = [step.board.placed for step in steps if step.event == "try"]
    tree = pk.search_tree(puzzle, *way, whole=True)
    assert [tree.board(node).placed for node in range(len(tree))] == [{}, *boards]
    assert len(tree.solutions) == pk.count(puzzle)
    assert tree.complete and not any(node.unfinished for node in tree.nodes)
    first = pk.search_tree(puzzle, *way)
    assert first.solutions == [len(first) - 1] == tree.solutions[:1]
    assert first.board(len(first) - 1) == pk.solve(puzzle, *way)
    assert not first.complete and len(first.go_on()) == len(tree)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_graph_is_a_tree_whose_attributes_networkx_confirms(puzzle):
    tree = pk.search_tree(puzzle, whole=True)
    graph = tree.graph
    assert isinstance(graph, networkx.DiGraph) and networkx.is_arborescence(graph)
    assert dict(graph.nodes(data="depth")) == networkx.shortest_path_length(graph, 0)
    for node, about in graph.nodes(data=True):
        below = networkx.descendants(graph, node) | {node}
        assert about["size"] == len(below)
        assert about["solutions"] == len(below & set(tree.solutions))
        assert (about["outcome"] == "branch") == (len(below) > 1)
        assert (about["outcome"] == "solution") == tree.board(node).is_solved()
        assert (about["outcome"] == "dead end") == bool(about["why"])


def test_the_budget_cuts_a_tree_off_visibly_and_it_can_go_on():
    puzzle = dominoes(4, 4)
    size = len(pk.search_tree(puzzle, whole=True))
    assert pk.search_tree(puzzle, whole=True, budget=size).complete
    for budget in (1, 2, 10, size - 1):
        tree = pk.search_tree(puzzle, whole=True, budget=budget)
        assert (len(tree), tree.stopped, tree.complete) == (budget, "budget", False)
        assert f"Cut off at the budget of {budget} node" in repr(tree)
        assert tree.graph.nodes[0]["unfinished"] and any(node.untried for node in tree.nodes)
        assert len(tree.go_on()) == min(size, 2 * budget)


def test_a_half_filled_board_is_the_root_and_is_left_alone():
    board = pk.Board(dominoes(2, 3), {1: DOMINO})
    tree = pk.search_tree(board)
    assert board.placed == {1: frozenset(DOMINO)} and len(tree) == 3
    board.take_back(1)
    assert list(tree.board(0).placed) == [1]


def test_trees_of_one_node():
    solved = pk.search_tree(pk.solve(dominoes(2, 2)))
    assert (len(solved), solved.solutions) == (1, [0])
    too_few_tiles = pk.search_tree(pk.Puzzle("square", dominoes(2, 2).areas, [DOMINO]))
    assert "cover 2 squares" in too_few_tiles.graph.nodes[0]["why"]


@pytest.mark.parametrize("budget", [0, -1, 2.5, "9", None, True])
def test_a_bad_budget_is_named(budget):
    with pytest.raises(pk.PuzzleError, match="budget must be a whole number"):
        pk.search_tree(dominoes(2, 2), budget=budget)


def test_other_bad_input_is_named():
    with pytest.raises(pk.PuzzleError, match="Expected a puzzle"):
        pk.search_tree("A1")
    with pytest.raises(pk.PuzzleError, match="no node -1: they are 0 to 2"):
        pk.search_tree(dominoes(2, 2)).board(-1)


def test_every_step_is_told_in_words():
    bar_and_dot = pk.Puzzle("square", dominoes(1, 4).areas, [[(0, 0), (0, 1)], DOMINO])
    tree = pk.search_tree(bar_and_dot, "tile_by_tile", "uncovered_cell", whole=True)
    story = [" ".join(filter(None, step)) for step in narrate(tree)]
    assert story[:7] == [
        "Start with the empty board.",
        "Choose tile 1: it fits in 3 places. Try tile 1 (move 1 of 3).",
        "Choose tile 2: it fits in 1 place. Try tile 2. Every cell is covered: a solution!",
        "Take tile 2 back. That was a solution, and there may be others.",
        "Take tile 1 back. What was tried after it gave 1 solution.",
        "Choose tile 1: it fits in 3 places. Try tile 1 (move 2 of 3). "
        "Dead end. No tile can cover (0, 0).",
        "Take tile 1 back. It made a dead end. No tile can cover (0, 0).",
    ]
    by_cell = narrate(pk.search_tree(dominoes(2, 2)))
    assert by_cell[1][0] == "Choose the square (0, 0): 2 moves cover it."
