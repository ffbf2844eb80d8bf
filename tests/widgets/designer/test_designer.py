"""The designer, driven by the messages that its page sends."""

import errno
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit import saving, ubongo
from puzzlekit.tiling.notation import read_file
from puzzlekit.widgets.designer import draft

HARD = ".#########\n" + "##########\n" * 8 + "#########.\ntile x 49\n##"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty folder to work in, and an empty home."""
    (tmp_path / "lessons").mkdir()
    monkeypatch.chdir(tmp_path / "lessons")
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    return tmp_path / "lessons"


def send(designer, kind, **more):
    designer.receive({"type": kind, **more})
    assert designer.error == ""


def paint(designer, sheet, cells, area=1):
    grid = designer.work["grid"]
    send(designer, "paint", sheet=sheet, grid=grid, cells=cells.split(), area=area)


def searched(designer):
    while designer.verdict["state"] == "searching":
        send(designer, "search", slices=designer.verdict["slices"])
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
    monkeypatch.setattr(draft, "SLICES_PER_RUN", 3)
    designer = pk.design(pk.parse(HARD))
    first = designer.verdict
    assert (first["kind"], first["state"]) == ("unknown", "searching")
    for _view in range(2):
        send(designer, "search", slices=first["slices"])
    assert "None found in 816 steps" in designer.verdict["note"]  # Two slices of 408, not three.
    assert (searched(designer)["kind"], designer.verdict["state"]) == ("unknown", "paused")
    send(designer, "search", slices=designer.verdict["slices"])
    assert "2,448 steps" in searched(designer)["note"]


def test_a_board_that_is_slow_to_set_up_waits_to_be_asked():
    strip = "#" * 40 + "\n"
    designer = pk.design(pk.parse(strip * 40 + "tile x 8\n" + strip * 5))
    assert designer.verdict["state"] == "paused"
    send(designer, "search", slices=designer.verdict["slices"])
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
    assert [tile["names"] for tile in designer.solution] == [["3,4", "3,5", "3,6"]]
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


def on_page(designer):
    return designer.get_state()["_files"]


def gallery(designer, part):
    send(designer, "browse")
    return designer.get_state()["_gallery"][part]


def bar(cells, **options):
    """A designer with a row of squares painted as its board, and again as its tile."""
    designer = pk.design("square", **options)
    for sheet in "board", "tile":
        paint(designer, sheet, " ".join(f"1,{column}" for column in range(cells)))
    return designer


def kept_sizes():
    """The boards of all the kept designs, as a new designer opens them."""
    designer, sizes = pk.design(), []
    for each in gallery(designer, "kept"):
        send(designer, "open", path=each["path"])
        sizes.append(len(designer.puzzle.cells))
    return sorted(sizes)


def refuse_writing_in(monkeypatch, *folders):
    """Permissions would not stop a test that runs as root."""

    def guarded(write):
        def unless_refused(path, content):
            if any(path.resolve().is_relative_to(each) for each in folders):
                raise OSError(errno.EROFS, "Read-only file system", str(path))
            write(path, content)

        return unless_refused

    for name in "write", "write_new":
        monkeypatch.setattr(saving, name, guarded(getattr(saving, name)))


@pytest.mark.parametrize("start", ["triangle", "square", "hex", ubongo.card("B7")])
def test_a_design_comes_back_whole_even_if_it_is_no_puzzle_yet(start):
    first = pk.design(start, flip=False)
    paint(first, "board", "1,1 1,2")
    paint(first, "board", "2,2", area=2)
    paint(first, "tile", "1,1 1,3")
    send(first, "rename", name="fish")
    again = pk.design(start, flip=False)
    send(again, "open", path=on_page(again)["earlier"]["path"])
    assert (on_page(again)["name"], again.verdict["note"]) == ("fish.txt", first.verdict["note"])
    for designer in first, again:
        send(designer, "choose", tile=designer.work["tiles"][-1]["id"])
        paint(designer, "tile", "1,2")
    assert again.puzzle.to_text() == first.puzzle.to_text()


@pytest.mark.parametrize("start", ["square", "hex", ubongo.card("B7")])
def test_strokes_that_never_reached_python_come_back_from_the_browser(start):
    stuck, lucky = pk.design(start, file="fish"), pk.design(start)
    strokes = [("board", "1,1 1,2 1,3", 1), ("board", "1,3", 0), ("tile", "1,1 1,2", 1)]
    for stroke in strokes:
        paint(lucky, *stroke)
    unanswered = [{"sheet": s, "cells": cells.split(), "area": area} for s, cells, area in strokes]
    later = pk.design()
    send(later, "recover", **stuck.get_state()["_backup"], strokes=unanswered)
    send(later, "open", path=on_page(later)["earlier"]["path"])
    assert (later.puzzle, on_page(later)["name"]) == (lucky.puzzle, "fish.txt")


def test_what_a_cell_gives_and_shows_does_not_depend_on_kept_designs_or_files():
    card = ubongo.card("A1")
    before = pk.design(card)._repr_mimebundle_()[0]["text/plain"]
    send(bar(3), "save", name="my-puzzle.txt")
    after = pk.design(card)
    assert (after.puzzle, after._repr_mimebundle_()[0]["text/plain"]) == (card, before)


def test_a_designer_that_nobody_paints_in_writes_nothing(tmp_path, folder):
    designer = pk.design(ubongo.card("A1"))
    designer.puzzle = ubongo.card("A2")
    for kind in "play", "back", "browse", "bigger", "undo", "undo":
        send(designer, kind)
    assert list(tmp_path.rglob("*")) == [folder]


def test_no_design_is_lost_to_another_designer_to_clear_or_to_changing_it_later():
    one, other = bar(1), bar(2)
    send(one, "clear")
    paint(one, "board", "1,1 1,2 1,3")
    other.puzzle = ubongo.card("A1")
    assert kept_sizes() == [1, 2, 3]
    later = [pk.design(), pk.design()]
    [three] = [each for each in gallery(later[0], "kept") if each["note"].startswith("3 ")]
    for designer, cells in zip(later, ["2,1", "2,1 2,2"], strict=True):
        send(designer, "open", path=three["path"])
        paint(designer, "board", cells)
    assert kept_sizes() == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"areas": 3}', b"\xff"])
def test_a_damaged_file_among_the_kept_hides_no_other(folder, damage):
    bar(2)
    (folder / draft.HIDDEN_FOLDER / "damaged.json").write_bytes(damage)
    assert kept_sizes() == [2]


def test_a_read_only_folder_loses_nothing_and_is_never_called_saved(monkeypatch, folder):
    refuse_writing_in(monkeypatch, folder)
    designer = bar(2)
    send(designer, "save", name="fish")
    assert designer.notice.startswith("Not saved. fish.txt cannot be written (Read-only")
    assert (on_page(designer)["safe"], kept_sizes(), list(folder.iterdir())) == (True, [2], [])


def test_with_nowhere_to_write_the_page_is_warned_and_nothing_is_promised(monkeypatch, tmp_path):
    refuse_writing_in(monkeypatch, tmp_path)
    designer = bar(2)
    send(designer, "save", name="fish")
    assert not on_page(designer)["safe"]
    assert designer.notice == "Not saved. fish.txt cannot be written (Read-only file system)."


def test_the_name_shown_is_the_name_saved(folder):
    (folder / "my-puzzle.txt").write_text("Mine", encoding="utf-8")
    designer, names = bar(2), []
    for step in "flip", "back", "copy", "undo":
        send(designer, step)
        names.append(on_page(designer)["name"])
        send(designer, "save", name=names[-1])
        assert designer.notice.startswith("Saved.") and names[-1] in designer.notice
        assert (on_page(designer)["name"], pk.load(names[-1])) == (names[-1], designer.puzzle)
    assert names == ["my-puzzle-2.txt", "my-puzzle-2.txt", "my-puzzle-3.txt", "my-puzzle-2.txt"]
    send(designer, "rename", name="fish.v2")
    assert (designer.notice, designer.save().name) == ("", "fish.v2.txt")


def test_two_designers_that_show_one_name_both_save():
    one, other = bar(1), bar(2)
    for designer in one, other:
        send(designer, "save", name="my-puzzle.txt")
    assert "my-puzzle.txt was taken" in other.notice and on_page(other)["name"] == "my-puzzle-2.txt"
    assert [pk.load(on_page(each)["name"]) for each in (one, other)] == [one.puzzle, other.puzzle]


def test_a_file_opens_from_the_gallery_and_one_that_is_no_puzzle_says_why(folder):
    (folder / "fish.txt").write_text(ubongo.card("A3").to_text(), encoding="utf-8")
    (folder / "shopping.txt").write_text("grid: milk", encoding="utf-8")
    designer = bar(2)
    previews = {each["title"]: bool(each["preview"]) for each in gallery(designer, "files")}
    assert previews == {"fish.txt": True, "shopping.txt": False}
    for name in "shopping.txt", "gone.txt":
        send(designer, "open", path=name)
        assert designer.notice.startswith("Not opened.") and len(designer.puzzle.cells) == 2
    send(designer, "open", path="fish.txt")
    assert (designer.puzzle, on_page(designer)["name"]) == (ubongo.card("A3"), "fish.txt")
    send(designer, "undo")
    assert len(designer.puzzle.cells) == 2


def test_only_a_puzzle_is_played_and_the_mat_follows_the_design():
    designer = pk.design("square")
    for sheet, why in ("board", "no area yet"), ("tile", "no tiles yet"):
        send(designer, "play")
        assert why in designer.notice and on_page(designer)["page"] == "paint"
        paint(designer, sheet, "1,1")
    send(designer, "play")
    send(designer, "trial", message={"type": "drop", "tile": 0, "spot": [0, 0, 0]})
    assert on_page(designer)["page"] == "play" and designer.get_state()["_trial_state"]["solved"]
    for kind in "back", "copy", "play":
        send(designer, kind)
    assert designer.get_state()["_trial_state"]["spots"] == [None, None]


@pytest.mark.parametrize(
    "message",
    [
        {"type": "paint", "sheet": "board", "grid": "hex", "cells": ["1,1"]},
        {"type": "paint", "sheet": "board", "grid": "square", "cells": ["99,1"]},
        *({"type": kind} for kind in ["copy", "mirror", "remove", "undo"]),
    ],
)
def test_what_has_no_effect_is_answered_in_words(message):
    designer = pk.design("square")
    designer.receive(message | {"area": 1})
    assert designer.notice and not designer.error


def test_the_readers_guesses_are_shown_for_as_long_as_that_design_is(folder):
    (folder / "guess.txt").write_text("A A 0 0\nA B 0 0\nB B 0 0", encoding="utf-8")
    designer = pk.design()
    send(designer, "open", path="guess.txt")
    assert on_page(designer)["notes"] == list(read_file("guess.txt").notes) != []
    send(designer, "clear")
    assert on_page(designer)["notes"] == []
