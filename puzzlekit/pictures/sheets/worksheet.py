"""A search tree to draw by hand, and the same sheet filled in by the real search."""

from collections import Counter
from collections.abc import Iterator

from puzzlekit.pictures.scene import MIDDLE, RIGHT, size_of
from puzzlekit.pictures.sheets.page import GREY, SIDE, WHITE_NUMBERS, WIDTH, Page, slots
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.pictures.tree_layout import lay_out
from puzzlekit.text.language import _, translate
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.trees.recording import search_tree
from puzzlekit.tiling.trees.tree import SearchTree
from puzzlekit.ubongo.cards import card, hint_for, names

ACROSS = 4  # Small boards in each row of the tree.
ROOT = (0, 52, WIDTH, 104)
ROWS_TOP = 106
TITLE = _("Draw a search tree")
STEPS = _("""\
1. Find the first empty triangle: the leftmost one in the top row that has any.
2. Find every way to cover it with an unused tile. You may turn and flip the tiles.
3. Draw each way on its own board in the next row, and join it to the board it came from.
4. Do the same for each new board. If no tile fits, write "dead end" under it.
You will not need every board. How many dead ends and solutions does your tree have?""")


def left_half(name: str) -> Puzzle:
    """The left area of a card, with the tiles that belong in it."""
    whole = card(name)
    tiles = {label: whole.tiles[label] for label in hint_for(whole)}
    return Puzzle("triangle", whole.areas[:1], tiles, name=name)


def worksheet_tree() -> SearchTree:
    """Of the left halves of the B cards, the biggest whole tree that fits on the sheet."""
    trees = [search_tree(left_half(name), "first_empty_cell", whole=True) for name in names("B")]
    widths = [max(Counter(node.depth for node in tree.nodes).values()) for tree in trees]
    return max(
        (tree for tree, width in zip(trees, widths, strict=True) if width <= ACROSS), key=len
    )


def blank_sheet(paper: str, title: str, scene: BoardScene) -> Page:
    page = Page(paper, title)
    for number, step in enumerate(translate(STEPS).splitlines()):
        page.write(0, 15 + 6.3 * number, step, 10.5)
    page.centre(scene.empty, ROOT, SIDE)
    page.write(0, 55, _("The tiles"), 9, fill=GREY)
    for row, label in enumerate(scene.puzzle.tiles):
        page.centre(scene.tile(label), (0, 59 + 15 * row, 24, 74 + 15 * row), 7)
    note = _("The left area of {name}.\nCut-out tiles fit on it.", name=scene.puzzle.name)
    page.write(WIDTH, 55, note, 9, RIGHT, fill=GREY)
    return page


def tree_pages(paper: str) -> Iterator[Page]:
    """The worksheet, then its answer."""
    tree = worksheet_tree()
    scene, rows = BoardScene(tree.puzzle, **WHITE_NUMBERS), len(tree.puzzle.tiles)
    width, height = size_of(scene.empty)
    side, boxes = min(40 / width, 23 / height), slots(ACROSS, rows, top=ROWS_TOP)
    page = blank_sheet(paper, _("Worksheet"), scene)
    page.write(0, 4, TITLE, 18, bold=True)
    page.write(WIDTH, 5, _("Name: {line}", line="_" * 32), align=RIGHT)
    for left, _top, right, bottom in boxes:
        page.centre(scene.empty, (left, bottom - 34, right, bottom), side)
    yield page

    page = blank_sheet(paper, _("The worksheet's answer"), scene)
    page.mark_as_answers(TITLE)
    places = lay_out([node.parent for node in tree.nodes], compact=True)
    columns = max(ACROSS, max(x for x, y in places) + 1)
    side *= ACROSS / columns
    feet = [(WIDTH / 2, (ROOT[1] + ROOT[3] + height * SIDE) / 2 + 1)]  # Just below each board.
    for number, node in list(enumerate(tree.nodes))[1:]:
        x = (places[number][0] + 0.5) * WIDTH / columns
        y, reach = boxes[ACROSS * (node.depth - 1)][3] - 17, height * side / 2 + 1
        page.centre(scene.board(tree.board(number).placed), (x, y, x, y), side)
        page.line(feet[node.parent], (x, y - reach), width=1.2)
        feet.append((x, y + reach))
    for node, (x, y) in zip(tree.nodes, feet, strict=True):
        if not node.children:
            outcome = _("solution") if node.solved else _("dead end")
            page.write(x, y + 2, outcome, 9, MIDDLE, bold=True, backing="white")
    yield page
