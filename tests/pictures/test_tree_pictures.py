import random
from itertools import combinations, pairwise

import pytest
import sample_searches as learner
from matplotlib.backends.backend_agg import FigureCanvasAgg
from sample_searches import DOMINO, dominoes, honeycomb

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.pictures.scene import lay_out
from puzzlekit.pictures.tiling.trees import TreeDrawing

A7, B12 = ubongo.card("A7"), ubongo.card("B12")


def words(picture):
    return [text.get_text() for ax in picture.axes for text in ax.texts if text.get_text()]


def assert_nothing_is_lost(tree, drawing):
    items = list(drawing.root.walk())
    nodes = [item.node for item in items if item.node is not None]
    assert len(set(nodes)) + sum(item.hidden for item in items) == len(tree)
    solved = sum(tree.nodes[node].solved for node in nodes)
    assert solved + sum(item.solutions for item in items) == len(tree.solutions)
    assert all(abs(a.x - b.x) >= 1 for a, b in combinations(items, 2) if a.row == b.row)
    return nodes


def assert_text_is_clear(picture):
    renderer = FigureCanvasAgg(picture).get_renderer()
    texts = [text for text in picture.axes[0].texts if text.get_text()]
    boxes = [(text.get_window_extent(renderer), text.get_text()) for text in texts]
    assert min(text.get_size() for text in texts) >= 8.999
    assert [text for box, text in boxes if box.x0 < 0 or box.x1 > picture.bbox.x1] == []
    assert [(a[1], b[1]) for a, b in combinations(boxes, 2) if a[0].overlaps(b[0])] == []


@pytest.mark.parametrize("name", ubongo.names())
def test_every_card_fits_a_projector_and_shows_the_way_to_its_solution(name):
    for branch in ("fewest_options", "first_empty_cell"):
        tree = pk.search_tree(ubongo.card(name), branch)
        drawing = TreeDrawing(tree, None, columns=7, levels=8)
        shown = assert_nothing_is_lost(tree, drawing)
        assert set(tree.path(tree.solutions[0])) <= set(shown)
        assert bool(set(tree.dead_ends) & set(shown)) == bool(tree.dead_ends)
        assert drawing.width <= 11.3 * 72 and drawing.height <= 7.2 * 72 and drawing.side >= 7.2


TREES = {
    "small": lambda: pk.search_tree(A7),
    "folded": lambda: pk.search_tree(B12, "tile_by_tile", "pocket_size", whole=True),
    "cut off": lambda: pk.search_tree(B12, "tile_by_tile", budget=2000),
    "deep": lambda: pk.search_tree(dominoes(1, 3000), "first_empty_cell"),
    "square": lambda: pk.search_tree(dominoes(4, 6), whole=True),
    "wide": lambda: pk.search_tree(B12, "tile_by_tile"),
    "hex": lambda: pk.search_tree(honeycomb(), whole=True),
    "one node": lambda: pk.search_tree(A7, budget=1),
    "fault": lambda: pk.trace(learner.first_move_only, B12),
    "breadth first": lambda: pk.trace(learner.breadth_first, A7),
}


@pytest.mark.parametrize("kind", TREES)
def test_any_tree_fits_with_every_node_counted_and_no_text_over_another(kind):
    tree = TREES[kind]()
    assert_nothing_is_lost(tree, TreeDrawing(tree, None, 7, 8))
    assert_nothing_is_lost(tree, TreeDrawing(tree, len(tree) // 2, 3, 4))
    picture = tree.plot()
    assert picture.get_figwidth() <= 11.5 and picture.get_figheight() <= 9
    assert_text_is_clear(picture)
    assert any(tree.ending() in text for text in words(picture))


def test_the_picture_says_why_and_where():
    assert words(pk.search_tree(A7).plot()).count("✗ nothing fits") == len(
        pk.search_tree(A7).dead_ends
    )
    assert "✗ pocket of 1" in words(TREES["folded"]().plot())
    assert {"solution cut off", "The solution that was cut off: "} <= set(
        words(TREES["fault"]().plot())
    )
    assert "200" in words(TREES["folded"]().plot(focus=200))


def test_a_users_words_stay_words():
    odd = pk.Puzzle("square", [DOMINO], {"$^": DOMINO}, name=r"$\nonsense$")
    tree = pk.search_tree(odd, prune=lambda board: "$_$ " * 50)
    pictures = [
        tree.plot(),
        pk.compare_trees({"$^$": pk.search_tree(odd)}),
        pk.compare_strategies([odd], {"$^$": "tile_by_tile"}).plot(),
        pk.estimate_tree(odd, dives=10).plot(),
    ]
    assert all(picture.png().startswith(b"\x89PNG") for picture in pictures)


def test_compared_trees_share_one_scale():
    trees = [pk.search_tree(B12, way, whole=True) for way in ("first_empty_cell", "fewest_options")]
    picture = pk.compare_trees(trees)
    # The dead ends are a set of dots of their own, and two that are neighbours are a leaf apart.
    dots = [drawn.get_offsets()[:, 0] for drawn in picture.axes[0].collections]
    gaps = []
    for tree in trees:
        xs = sorted(next(points for points in dots if len(points) == len(tree.dead_ends)))
        gaps.append(min(right - left for left, right in pairwise(xs)))
    assert gaps[0] == pytest.approx(gaps[1]) and gaps[0] > 0
    assert_text_is_clear(picture)


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_no_two_nodes_overlap_and_no_two_branches_cross(seed, compact):
    dice = random.Random(seed)
    parents = [0] + [dice.randrange(max(0, node - 6), node) for node in range(1, 60)]
    places = lay_out(parents, compact)
    assert min(x for x, _ in places) == pytest.approx(0)
    assert all(places[node][1] == places[parents[node]][1] + 1 for node in range(1, 60))
    for a, b in combinations(range(1, 60), 2):
        if places[a][1] == places[b][1]:
            gap = places[b][0] - places[a][0]
            assert abs(gap) >= 1 and gap * (places[parents[b]][0] - places[parents[a]][0]) >= 0
    leaves = sorted(places[node][0] for node in range(60) if node not in parents)
    assert compact or leaves == pytest.approx(list(range(len(leaves))))


def test_hand_moves_are_drawn_beside_the_solvers():
    game = pk.play(A7)
    game.board.place(*game.board.moves()[0])
    shown = words(pk.compare_trees(game))
    assert {"your moves", "the solver", pk.search_tree(A7).totals()} <= set(shown)
    assert pk.hand_tree(game).totals() in shown


def test_the_chart_has_a_dot_for_each_card_and_marks_those_cut_off():
    cards = [ubongo.card(name) for name in ubongo.names()]
    ways = ["fewest_options", ("first_empty_cell", "uncovered_cell")]
    comparison = pk.compare_strategies(cards, ways, budget=40)
    trees = [pk.search_tree(card, *ways[1], budget=40) for card in cards]
    assert comparison.nodes["first_empty_cell + uncovered_cell"] == [len(tree) for tree in trees]
    assert comparison.cut_off["first_empty_cell + uncovered_cell"] == [t.cut_off for t in trees]
    dots = {dots.get_label(): dots.get_offsets() for dots in comparison.plot().axes[0].collections}
    drawn = [x for points in dots.values() for x, _ in points]
    assert sorted(drawn) == sorted(sum(comparison.nodes.values(), []))
    assert len(dots["cut off: really more"]) == sum(map(sum, comparison.cut_off.values())) > 0


def test_strategies_with_the_same_name_are_both_kept():
    ways = [lambda board: min(board.empty), lambda board: max(board.empty)]
    assert len(pk.compare_strategies([A7], ways).nodes) == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pk.compare_strategies([]), "no puzzles"),
        (lambda: pk.compare_strategies([A7], []), "no strategies"),
        (lambda: pk.compare_strategies([A7], ["pocket_size"]), "not a way to branch"),
        (lambda: pk.compare_trees([A7]), "Expected trees"),
        (lambda: pk.search_tree(A7).plot(columns=0), "columns must be"),
        (lambda: pk.search_tree(A7).plot(focus=10**6), "no node"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(pk.PuzzleError, match=message):
        call()
