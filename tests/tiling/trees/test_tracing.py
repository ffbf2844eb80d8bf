import pytest
import sample_searches as learner
from sample_searches import DOMINO, dominoes, next_moves

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.tiling.search import pocket_size
from puzzlekit.tiling.trees import tracing

A7, B12 = ubongo.card("A7"), ubongo.card("B12")
HOPELESS = pk.Puzzle("square", [dominoes(4, 4).cells - {(0, 0), (3, 3)}], [DOMINO] * 7)
TO_THE_FIRST = [learner.one_board, learner.copies, learner.deep_copies]
TO_THE_END = [learner.counts, learner.yields]
OTHERS = [learner.with_a_list, learner.breadth_first]


def shape(tree):
    return [(n.parent, n.move, n.outcome, n.choice, n.options, n.why) for n in tree.nodes]


def only_fault(tree, kind):
    assert [fault.kind for fault in tree.faults] == [kind]
    assert tree.faults[0].sentence in repr(tree)
    return tree.faults[0]


@pytest.mark.parametrize("solver", TO_THE_FIRST + TO_THE_END)
@pytest.mark.parametrize("puzzle", [A7, B12, HOPELESS, dominoes(2, 4)])
def test_a_learners_solver_gives_the_tree_of_the_same_built_in_search(solver, puzzle):
    built_in = pk.search_tree(puzzle, "first_empty_cell", whole=solver in TO_THE_END)
    tree = pk.trace(solver, puzzle)
    assert shape(tree) == shape(built_in)
    assert tree.stopped == built_in.stopped


@pytest.mark.parametrize("solver", TO_THE_FIRST + TO_THE_END + OTHERS)
def test_a_right_solver_is_never_blamed(solver):
    cards = [ubongo.card(name) for name in ubongo.names()[:40:3]]
    half_filled = pk.Board(dominoes(2, 4), {3: DOMINO})
    for start in [*cards, HOPELESS, dominoes(3, 4), half_filled, pk.solve(A7)]:
        tree = pk.trace(solver, start)
        assert (tree.faults, tree.checked) == ([], True)
        assert bool(tree.solutions) == bool(tree.result) == (start is not HOPELESS)


def test_the_result_is_kept_and_no_longer_recorded():
    assert pk.trace(learner.counts, dominoes(3, 4)).result == 11
    assert pk.trace(learner.yields, B12).result == list(pk.tilings(B12, "first_empty_cell"))
    tree = pk.trace(learner.copies, A7)
    steps = list(tree.steps)
    tree.result.take_back(next(iter(tree.result.placed)))
    assert pk.solve(tree.result).is_solved() and tree.steps == steps


def test_refused_moves_are_not_nodes():
    tree = pk.trace(learner.tries_everything, A7)
    assert not tree.faults and len(tree) == len(pk.search_tree(A7, "tile_by_tile"))


def test_a_move_that_was_never_tried_cuts_a_solution_off():
    tree = pk.trace(learner.first_move_only, B12)
    fault = only_fault(tree, "solution cut off")
    assert "never tried" in fault.sentence and fault.missed in list(pk.tilings(B12))
    assert tree.board(fault.node).placed.items() <= fault.missed.placed.items()


@pytest.mark.parametrize("copying", [False, True])
def test_a_wrong_prune_in_a_solver_is_found_although_another_solution_turns_up(copying):
    def solve(board):
        if list(board.placed.values()) == [frozenset(DOMINO)]:
            return False
        for move in [] if board.is_solved() else next_moves(board):
            child = board.copy() if copying else board
            child.place(*move)
            if solve(child):
                return True
            if not copying:
                board.take_back(move.label)
        return board.is_solved()

    tree = pk.trace(solve, dominoes(2, 4))
    assert tree.result is True
    assert tree.moves(only_fault(tree, "solution cut off").node) == [(1, frozenset(DOMINO))]


def test_a_wrong_prune_function_is_found_and_a_right_one_is_not():
    def greedy(board):
        return len(board.placed) == 3 and "Three are enough."

    tree = pk.search_tree(B12, prune=greedy)
    fault = only_fault(tree, "solution cut off")
    assert "Three are enough." in fault.sentence and tree.nodes[fault.node].depth == 3
    assert pk.solve(tree.board(fault.node))
    for whole in (False, True):
        right = pk.search_tree(B12, "tile_by_tile", lambda b: pocket_size(b), whole=whole)
        assert right.faults == []


def test_a_check_that_runs_out_of_steps_says_so(monkeypatch):
    monkeypatch.setattr("puzzlekit.tiling.trees.tree.SPARE_STEPS", 0)
    assert "Too big to check" in repr(pk.search_tree(HOPELESS, prune=lambda board: True))


def test_a_prune_function_that_leaves_a_tile_behind():
    def peek(board):
        if len(board.placed) == 1 and board.moves():
            board.place(*board.moves()[0])

    tree = pk.search_tree(B12, prune=peek)
    assert "peek placed tile" in only_fault(tree, "never taken back").sentence
    assert tree.cut_off
    with pytest.raises(pk.PuzzleError, match="never took it back"):
        pk.solve(B12, prune=peek)


@pytest.mark.parametrize("name", ubongo.names()[::5])
def test_a_forgotten_take_back_is_shown_at_the_first_dead_end(name):
    card = ubongo.card(name)
    tree = pk.trace(learner.forgets_to_take_back, card)
    dead_ends = pk.search_tree(card, "first_empty_cell").dead_ends
    found = [(fault.kind, fault.node) for fault in tree.faults]
    assert found == [("never taken back", node) for node in dead_ends[:1]]


def test_an_early_return_that_skips_the_take_back():
    def count(board):
        total = 0
        for move in next_moves(board):
            board.place(*move)
            if board.is_solved():
                return 1
            total += count(board)
            board.take_back(move.label)
        return total

    tree = pk.trace(count, dominoes(2, 4))
    assert only_fault(tree, "never taken back").node == tree.solutions[0]


def test_a_solution_that_is_not_passed_up():
    def solve(board):
        if board.is_solved():
            return True
        for move in next_moves(board):
            board.place(*move)
            solve(board)
            board.take_back(move.label)
        return False

    tree = pk.trace(solve, A7)
    assert only_fault(tree, "answer lost").node == tree.solutions[0]


def test_recursion_that_goes_too_deep_is_blamed_on_the_solvers_own_line():
    fault = only_fault(pk.trace(learner.one_board, dominoes(1, 3000)), "error")
    assert "RecursionError in one_board" in fault.sentence or "in next_moves" in fault.sentence


def test_a_board_that_is_reached_in_two_orders():
    def any_order(board):
        for move in board.moves():
            board.place(*move)
            any_order(board)
            board.take_back(move.label)

    tree = pk.trace(any_order, dominoes(2, 2))
    fault = only_fault(tree, "visited twice")
    first, again = tree.board(fault.first_visit), tree.board(fault.node)
    assert set(first.placed.values()) == set(again.placed.values())
    assert "2 of the 9 nodes" in fault.sentence


def test_a_runaway_solver_stops_at_the_budget_whatever_it_catches():
    def stuck(board):
        move = board.moves()[0]
        while True:
            try:
                board.place(*move)
                board.take_back(move.label)
            except Exception:
                pass

    tree = pk.trace(stuck, A7, budget=50)
    assert (len(tree), tree.stopped, len(tree.go_on())) == (50, "budget", 100)
    assert "by the same moves" in only_fault(tree, "visited twice").sentence
    swallowing = pk.trace(learner.tries_everything, B12, budget=50)
    assert (len(swallowing), swallowing.stopped, swallowing.faults) == (50, "budget", [])


@pytest.mark.parametrize("solver", TO_THE_FIRST + TO_THE_END + OTHERS)
def test_the_budget_is_never_taken_for_a_fault(solver):
    for budget in range(1, 12):
        tree = pk.trace(solver, dominoes(4, 6), budget=budget)
        assert (len(tree), tree.stopped, tree.faults) == (budget, "budget", [])


def test_a_loop_that_places_nothing_is_stopped(monkeypatch):
    def waits(board):
        while not board.is_solved():
            pass

    monkeypatch.setattr(tracing, "MOST_IDLE_CALLS", 100)
    only_fault(pk.trace(waits, A7), "runaway")


def test_an_error_keeps_the_tree_so_far_and_names_the_line():
    def crashes(board):
        board.place(*board.moves()[0])
        return 1 / 0

    tree = pk.trace(crashes, A7)
    line = crashes.__code__.co_firstlineno + 2
    assert f"ZeroDivisionError in crashes, line {line}" in only_fault(tree, "error").sentence
    assert isinstance(tree.error, ZeroDivisionError) and len(tree) == 2
    with pytest.raises(ZeroDivisionError):
        pk.trace(lambda board: 1 / 0, A7)


def test_misuse_is_explained():
    with pytest.raises(pk.PuzzleError, match="no brackets"):
        pk.trace(learner.one_board(pk.Board(A7)), A7)
    with pytest.raises(pk.PuzzleError, match="widget from pk.play"):
        pk.hand_tree(A7)
    own_board = pk.trace(lambda board: pk.solve(board.puzzle), A7)
    assert "made a new Board" in only_fault(own_board, "error").sentence


def test_moves_made_by_hand():
    game = pk.play(dominoes(2, 3))
    assert len(pk.hand_tree(game)) == 1
    board, upright = game.board, [[(0, column), (1, column)] for column in range(3)]
    for _twice in range(2):
        board.place(1, DOMINO)
        board.take_back(1)
    board.place(1, upright[1])
    board.place(2, upright[0])
    board.take_back(1)  # Not the newest tile.
    halfway = pk.hand_tree(game)
    assert halfway.stopped == "paused" and halfway.board(4) == board
    board.place(1, upright[1])
    board.place(3, upright[2])
    tree = pk.hand_tree(game)
    assert list(tree.graph.edges) == [(0, 1), (0, 2), (0, 4), (2, 3), (4, 5), (5, 6)]
    assert (tree.dead_ends, tree.solutions, tree.board(6)) == ([1, 3], [6], board)
