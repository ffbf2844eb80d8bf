"""The designer, driven by the messages that its page sends."""

import pytest

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.widgets.designer import tally as designer_tally

HARD = ".#########\n" + "##########\n" * 8 + "#########.\ntile x 49\n##"


def send(designer, kind, **more):
    designer.receive({"type": kind, **more})
    assert designer.error == ""


def paint(designer, sheet, cells, area=1):
    grid = designer.work["grid"]
    send(designer, "paint", sheet=sheet, grid=grid, cells=cells.split(), area=area, stroke=cells)


def searched(designer):
    while designer.verdict["state"] == "searching":
        send(designer, "search", ticket=designer.verdict["ticket"])
    return designer.verdict


@pytest.mark.parametrize(
    ("text", "kind", "note"),
    [
        ("###\n.#.\ntile x 2\n##", "none", "The sizes match"),
        ("###\ntile\n##", "none", "The tiles cover 2 squares, but the board has 3."),
        ("areas\nABBB\ntile x 2\n##", "none", "The sizes match"),
        ("areas\nAABB\ntile x 2\n##", "one", ""),
        ("####\n####\n####\n####\ntile x 8\n##", "many", "There are 36,"),
        ("######\n" * 6 + "tile x 18\n##", "many", "at least 100"),
    ],
)
def test_the_verdict(text, kind, note):
    verdict = searched(pk.design(pk.parse(text)))
    assert verdict["kind"] == kind and note in verdict["note"]


def test_flipping_and_mirroring_change_the_verdict():
    designer = pk.design(pk.parse("##.\n.##\ntile\n.##\n##."), flip=False)
    assert (designer.verdict["kind"], designer.puzzle.flip) == ("none", False)
    send(designer, "flip")
    assert designer.verdict["kind"] == "one"
    send(designer, "flip")
    send(designer, "choose", tile="1")
    send(designer, "mirror")
    assert designer.verdict["kind"] == "one"


def test_a_hard_board_is_searched_in_slices_and_then_paused(monkeypatch):
    monkeypatch.setattr(designer_tally, "SLICES_PER_RUN", 3)
    designer = pk.design(pk.parse(HARD))
    first = designer.verdict
    assert (first["kind"], first["state"]) == ("unknown", "searching")
    for _view in range(2):
        send(designer, "search", ticket=first["ticket"])
    assert "None found in 816 steps" in designer.verdict["note"]  # Two slices of 408, not three.
    assert (searched(designer)["kind"], designer.verdict["state"]) == ("unknown", "paused")
    send(designer, "resume")
    assert "2,448 steps" in searched(designer)["note"]


def test_a_board_that_is_slow_to_set_up_waits_to_be_asked():
    strip = "#" * 40 + "\n"
    designer = pk.design(pk.parse(strip * 40 + "tile x 8\n" + strip * 5))
    assert designer.verdict["state"] == "paused"
    send(designer, "resume")
    assert "There are 2," in searched(designer)["note"]


@pytest.mark.parametrize("grid", ["triangle", "square", "hex"])
def test_a_painted_solution_lies_on_the_painted_cells(grid):
    designer = pk.design(grid)
    with pytest.raises(pk.PuzzleError, match="no area yet"):
        _ = designer.puzzle
    paint(designer, "board", "3,4 3,5 3,6")
    paint(designer, "tile", "1,1 1,3")
    assert "is in 2 pieces" in designer.verdict["note"]
    paint(designer, "tile", "1,2")
    assert designer.verdict["kind"] == "one"
    assert [tile["cells"] for tile in designer.work["solution"]] == [["3,4", "3,5", "3,6"]]
    assert pk.parse(designer.work["text"]) == designer.puzzle
    assert " at " not in designer.work["text"]


def test_a_card_opens_as_itself_and_nothing_is_lost():
    card = ubongo.card("B7")
    designer = pk.design(card)
    before = repr(designer)
    assert designer.puzzle.name == "B7"
    send(designer, "grid", grid="hex")
    send(designer, "grid", grid="triangle")
    assert designer.puzzle == card
    send(designer, "pick", index=0)
    assert designer.puzzle.name == "" and repr(designer) != before
    send(designer, "clear")
    send(designer, "undo")
    send(designer, "undo")
    assert designer.puzzle == card


def test_picked_tiles_keep_their_labels_where_those_are_free():
    designer = pk.design(tiles={"dot": [(0, 0)]})
    paint(designer, "board", "0,0")
    for index in 0, 3, 3:
        send(designer, "pick", index=index)
    assert list(designer.puzzle.tiles) == ["dot", 3, 8]
    send(designer, "remove")
    assert list(designer.puzzle.tiles) == ["dot", 3]


def test_more_room_adds_cells_and_keeps_the_work():
    designer = pk.design("square")
    paint(designer, "board", "0,0 -1,0")
    assert len(designer.puzzle.cells) == 1
    send(designer, "bigger")
    paint(designer, "board", "-1,0")
    assert len(designer.puzzle.cells) == 2


def test_saving_never_overwrites(tmp_path):
    (tmp_path / "fish.txt").write_text("Mine", encoding="utf-8")
    (tmp_path / "fish-2.txt").mkdir()
    designer = pk.design(pk.parse("AAB"), file=tmp_path / "fish")
    assert designer.save() == designer.save() == tmp_path / "fish-3.txt"
    send(designer, "flip")
    assert designer.save() == tmp_path / "fish-4.txt"
    assert [pk.load(tmp_path / f"fish-{n}.txt").flip for n in (3, 4)] == [True, False]
    assert (tmp_path / "fish.txt").read_text(encoding="utf-8") == "Mine"


@pytest.mark.parametrize("name", ["", "../fish", "a/b", "a\\b", "what?", "NUL", "con.txt"])
def test_a_name_from_the_page_must_be_plain(tmp_path, name):
    (tmp_path / "work").mkdir()
    designer = pk.design(pk.parse("AAB"), file=tmp_path / "work" / "fish.txt")
    send(designer, "save", name=name)
    assert designer.notice.startswith("Not saved.") and not list(tmp_path.rglob("*.txt"))


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ("cubes", "Unknown grid"),
        (7, "Expected a puzzle"),
        (pk.parse("area at 0, 0\n#\narea at 9000, 9000\n#"), "up to 2,500"),
        (pk.parse("#\ntile x 201\n#"), "up to 200 tiles"),
    ],
)
def test_what_cannot_be_opened_is_refused(start, message):
    with pytest.raises(pk.PuzzleError, match=message):
        pk.design(start)


@pytest.mark.parametrize("start", ["hex", pk.parse("AAB")])
def test_a_notebook_that_is_not_running_shows_a_picture(start):
    data, _ = pk.design(start)._repr_mimebundle_()
    assert data["image/png"] and data["text/plain"].startswith("<Designer: ")
