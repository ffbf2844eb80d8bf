import pytest

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.pictures.palette import colours_of
from puzzlekit.pictures.tiling.boards import compare_shapes

DOMINO = [(0, 0), (0, 1)]


def digest(picture):
    return repr(picture).rpartition("[")[2]


def texts(picture):
    return [text.get_text() for ax in picture.axes for text in ax.texts]


def test_the_digest_follows_the_content_and_not_the_rendering():
    board = pk.Board(ubongo.card("A1"))
    picture = board.plot()
    empty = digest(picture)
    picture.set_dpi(50)
    assert picture.png().startswith(b"\x89PNG")
    assert digest(picture) == empty
    moved = {digest(pk.Board(board.puzzle, dict([move])).plot()) for move in board.moves(tile=1)}
    assert len(moved - {empty}) == len(board.moves(tile=1))


@pytest.mark.parametrize("grid", ["triangle", "square", "hex"])
def test_a_board_far_from_the_origin_looks_the_same(grid):
    far = [(a + 10**17, b - 10**17) for a, b in DOMINO]
    near, away = (pk.solve(pk.Puzzle(grid, [area], [DOMINO])).plot() for area in (DOMINO, far))
    assert digest(near) == digest(away)


def test_cells_far_from_the_origin_keep_their_shape_and_their_coordinates():
    picture = pk.plot_cells("triangle", [(10**17, 0)])
    assert f"{10**17},0" in texts(picture)
    assert picture.get_size_inches() == pytest.approx(
        pk.plot_cells("triangle", [(0, 0)]).get_size_inches()
    )


def test_a_label_or_a_name_is_not_read_as_mathematics():
    puzzle = pk.Puzzle("square", [DOMINO], {r"$\x$": DOMINO}, name=r"$\oops{$")
    assert puzzle.plot().png()  # matplotlib would refuse both as formulas.
    assert r"$\x$" in texts(puzzle.plot())


def test_a_picture_gives_both_sizes_and_says_what_it_leaves_out():
    puzzle = pk.Puzzle("square", [[(0, col) for col in range(3000)]], [DOMINO] * 1499, flip=False)
    title = " ".join(texts(puzzle.plot()))
    assert "2,998 squares, but the board has 3,000" in title
    assert "No flipping" in title
    assert "24 of the 1,499" in title


def test_nothing_to_draw_is_no_error():
    for picture in (
        pk.plot_boards([]),
        pk.plot_shapes("hex", []),
        pk.plot_cells("square", [], on=[]),
    ):
        assert picture.png()
    assert "Yours: 0 cells" in repr(compare_shapes("triangle", {"Yours": [], "Expected": DOMINO}))


def test_long_captions_on_narrow_pictures_do_not_collide():
    captions = [f"After the move number {n}" for n in range(4)]
    board = pk.Board(pk.Puzzle("square", [DOMINO], [DOMINO]))
    for picture in (
        pk.plot_boards(dict.fromkeys(captions, board)),
        pk.plot_shapes("square", dict.fromkeys(captions, DOMINO)),
    ):
        picture.draw_without_rendering()
        boxes = [it.get_window_extent() for it in picture.axes[0].texts]
        assert [box.count_overlaps(boxes) for box in boxes] == [1] * 4


def test_only_boards_can_be_drawn_as_boards():
    with pytest.raises(pk.PuzzleError, match="Expected a puzzle, not None"):
        pk.plot_boards([None])
    assert "1 board" in repr(pk.plot_boards([ubongo.card("A1")]))


def test_a_word_does_not_take_a_numbers_colour():
    assert len(set(colours_of(["L", 1, "T", 3]).values())) == 4
