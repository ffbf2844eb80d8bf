"""Where the reader has to guess, it says how it read the text and how to say otherwise."""

import warnings
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit import ubongo

TILES_ABOVE = "##   #\n#   ##\n\n###\n###\n"

# A text, what its note must say, and the text that following the note gives, with its solutions.
GUESSES = [
    (TILES_ABOVE, "Line 1: .*2 areas.*write 'tiles'", "tiles\n##   #\n#   ##\nboard\n###\n###", 2),
    ("^v^  v^v\n\n^v^\nv^v", "Line 1: .*2 areas", "tiles\n^v^  v^v\nboard\n^v^\nv^v", 3),
    ("##  ##\n##  ##", "with no tiles", "board\n##\n##\ntile\n##\n##", 1),
    ("A A 0 0\nA B 0 0\nB B 0 0", "Each '0' was read as off the board.* 6 cells", None, 0),
    ("AA_\nABB", "Line 1: Each '_' was read as off the board", "AA.\nABB", 2),
    ("AAB\nABB\n...", r"Line 3: Each '\.' was read as off the board", "AAB\nABB", 2),
    ("board\n*..*\n....\n*..*\ntile x 4\n##", "dots .* would match the tiles", None, 0),
    ("board\n#..#\n#..#\ntile x 2\n##", "dots .* would match", "board\n##\n##\ntile x 2\n##", 2),
    ("board\n1001\n0000\ntile x 3\n11", "'0' .* would match the tiles", None, 0),
    ("board\n####\n#  #\n####\ntile\n##", "' ' .* would match the tiles", None, 0),
    ("board\n#..\n#..\ntile x 3\n##", "with them it would match", None, 0),
    ("11X2\n1122", "'X' was read as a tile", "11.2\n1122", 1),
    ("aab\nxbb", "Line 2: 'x' was read as a tile", "aab\n.bb", 2),
    ("board\n####\ntile\n##\n\n##", "Line 6: The blank line", "board\n####\ntile x 2\n##", 1),
    ("board\n######\ntile 3\n##", "Line 3: .*write 'tile x 3'", "board\n######\ntile x 3\n##", 1),
    ("AVA\nVAV", "read as triangles", "grid: triangle\nAV", 0),
    ("AA.BB\nboard\n####", "Line 1: 'AA.BB' .* title", None, 0),
    ("....\n....\n\n##\n##", "Line 1: This drawing has only gaps", None, 0),
]
REFUSALS = [
    ("1 1 X 2\n1 1 2 2\nX 3 3 3", r"Line 3: .* If 'X' marks cells .* type \. in its place"),
    ("AA*B\nAABB", r"'\*' does not belong.* type \. in its place"),
    ("11 11 12\n13 13 12", "a single letter or digit"),
    ("board\n###\ntiles\n0:\n##\n\n1:\n#", "Line 4: '0:' is not a heading. Write 'tile 0'"),
    ("board\n###\ntiles\n1\n##\n\n2\n#", "Line 4: '1' is not a heading. Write 'tile 1'"),
    ("board\n###\ntiles\nA)\n##\nB)\n#", "Write 'tile A'"),
    ("board\n###\ntiles\nShape 1.\n##", "Write 'tile 1'"),
    ("board\n^v\ntiles\n#1\n^v", "Write 'tile 1'"),
    ("0:\n##\n#.\n\n1:\n.#\n##\n\n###\n###", "Line 1: '0:' is not a heading"),
    ("##\n#.\n\n.#\n##\n\n###\n###", "Line 4: .*a heading such as 'board'"),
    ("board\n...\n...\ntile x 3\n##", r"Draw # for each cell: \. and 0 are gaps"),
    ("...\n...\n\n##\n#.\n\n#\n\n##\n##", "Line 1: this row has only gaps"),
]


def quietly(text):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        return pk.parse(text)


@pytest.mark.parametrize(("text", "note", "mended", "solutions"), GUESSES)
def test_a_guess_is_told_and_its_advice_works(text, note, mended, solutions):
    with pytest.warns(UserWarning) as caught:
        puzzle = pk.parse(text)
    assert puzzle.notes == tuple(f"Line {each.lineno}: {each.message}" for each in caught)
    pytest.LineMatcher(list(puzzle.notes)).re_match_lines([f".*{note}"])
    assert quietly(puzzle.to_text()) == puzzle
    if mended:
        assert pk.count(quietly(mended)) == solutions


@pytest.mark.parametrize(("text", "advice"), REFUSALS)
def test_a_refusal_says_what_to_type(text, advice):
    with pytest.raises(pk.PuzzleError, match=advice):
        pk.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "###\n###\n\n##   #\n#   ##",
        "My first puzzle\n\nA A B B\nA C C B\n. C D D",
        "board\n0110\n1111\ntile x 3\n11",
        "board\n##..\n##..\ntile x 2\n##",
        ".X.\nXXX\nAX.\nAB.",
        "board\n\n####\n\ntile x 2\n\n#\n\n#",
        ubongo.card("B7").to_text(),
    ],
)
def test_a_clear_text_gets_no_note(text):
    assert quietly(text).notes == ()


def test_a_note_names_the_file_and_comes_on_every_load(tmp_path):
    file = tmp_path / "fish.txt"
    file.write_bytes("name: Zółw\nboard\n##\ntile\n##".encode("cp1250"))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default")
        assert pk.load(file) == pk.load(file)
    assert [(Path(each.filename), each.lineno) for each in caught] == [(file, 1)] * 2
    assert "save the file as UTF-8" in str(caught[0].message)


def test_the_command_prints_the_notes_before_its_verdict(tmp_path, capsys, recwarn):
    from puzzlekit.cli import main  # A browser, which runs the other tests here, has no commands.

    (tmp_path / "p.txt").write_text(TILES_ABOVE, encoding="utf-8")
    assert main(["solve", str(tmp_path / "p.txt")]) == 1
    _, note, verdict = capsys.readouterr().out.splitlines()
    assert "write 'tiles' above the tiles" in note and verdict.startswith("No solution.")
    assert not recwarn
