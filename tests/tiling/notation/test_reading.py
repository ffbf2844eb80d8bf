"""What people type, and the puzzle or the message that they get."""

from pathlib import Path

import pytest

from puzzlekit import Puzzle, PuzzleError, load, parse

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # See test_guesses.py for those.

SAMPLES = Path(__file__).parent / "samples"
DOMINO, UPRIGHT = [(0, 0), (0, 1)], [(0, 0), (1, 0)]


def row(y, *xs):
    return [(y, x) for x in xs]


# These files and their meanings are the promise of version 1. Add to them; never change them.
VERSION_1 = {
    "triangle": Puzzle(
        "triangle",
        [row(0, 0, 1, 2) + row(1, 0, 1, 2), row(0, 6, 7, 8) + row(1, 6)],
        [row(0, 0, 1, 2), row(0, 1, 2, 3), row(0, 0, 1, 2) + row(1, 0)],
    ),
    "square": Puzzle(
        "square",
        [row(0, 1, 2, 3) + row(1, 0, 1, 2, 3) + row(2, 0, 1, 2)],
        {"L": UPRIGHT + row(2, 0, 1), 1: DOMINO, 2: DOMINO, 3: DOMINO},
        flip=False,
    ),
    "hex": Puzzle(
        "hex",
        [[(1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2)]],
        {"A": [(0, 0), (1, 0), (1, 1)], "B": [(0, 0), (1, 0), (0, 1)], "C": [(0, 0)]},
    ),
    "odd": Puzzle(
        "square",
        [row(-1_000_000, -7, -6, 900, 901), row(-999_999, -7, -6)],
        {"1": [(5, 5), (6, 5)], 1: DOMINO, "long one": DOMINO},
    ),
    "touching": Puzzle(
        "square", [row(0, 0, 1) + row(1, 0, 1), row(0, 2, 3) + row(1, 2, 3)], [DOMINO] * 4
    ),
    "picture": Puzzle(
        "square",
        [row(0, 0, 1, 2, 3) + row(1, 0, 1, 2, 3) + row(2, 1, 2, 3)],
        {
            "A": [*DOMINO, (1, 0)],
            "B": [*DOMINO, (1, 1)],
            "C": [*DOMINO, (1, 0)],
            "D": DOMINO,
        },
    ),
    "bare": Puzzle("square", [row(0, 1, 2) + row(1, 0, 1, 2, 3) + row(2, 1, 2)], []),
    "typed": Puzzle(
        "square", [row(0, 1, 2) + row(1, 0, 1, 2, 3)], [DOMINO, row(0, 0, 1, 2) + row(1, 1)]
    ),
}


def sample(name):
    return (SAMPLES / f"{name}.txt").read_text(encoding="utf-8")


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


@pytest.mark.parametrize("file", sorted(SAMPLES.iterdir()), ids=lambda file: file.stem)
def test_version_1_files_keep_their_meaning(file):
    puzzle = load(file)
    assert puzzle == VERSION_1[file.stem]
    assert list(puzzle.tiles) == list(VERSION_1[file.stem].tiles)


@pytest.mark.parametrize("name", ["triangle", "square", "hex", "odd", "touching"])
def test_the_writer_gives_the_stored_text(name):
    assert parse(sample(name)).to_text() == sample(name)


HABITS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CRLF converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "no final newline": str.rstrip,
    "trailing spaces": each_line(lambda line: line + " \t "),
    "ragged rows": each_line(lambda line: line.rstrip(". ")),
    "indent": each_line(lambda line: "   " + line),
    "tab indent": each_line(lambda line: "\t" + line),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "blank lines around": lambda text: "\n \n" + text + "\n\n\t\n",
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "capitals": str.upper,
    "small letters": str.lower,
    "title": lambda text: "My first puzzle\n" + text,
    "title in capitals": lambda text: "PUZZLE\n\n" + text,
    "underlined title": lambda text: "Ola's puzzle\n------------\nBy: Ola\n\n" + text,
    "comments": lambda text: "# Made on Monday\n" + each_line(lambda s: s and s + " // ok")(text),
    "code fence": lambda text: f"```text\n{text}```\n",
    "Word's three dots": lambda text: text.replace("...", "…"),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("name", ["triangle", "square", "hex", "touching", "picture", "typed"])
def test_habits_of_typing_change_nothing(name, habit):
    assert parse(HABITS[habit](sample(name))) == VERSION_1[name]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1250"]
)
def test_any_encoding_gives_the_same_puzzle(tmp_path, encoding):
    file = tmp_path / "moja łamigłówka.txt"
    file.write_bytes(sample("square").replace("\n", "\r\n").encode(encoding))
    assert (load(file), load(str(file)).name) == (VERSION_1["square"], "Café floor")


@pytest.mark.filterwarnings("ignore:The file is not in UTF-8")
@pytest.mark.parametrize(
    ("name", "encoding"), [("Żółw", "cp1250"), ("Schildkröte", "cp1252"), ("Черепаха", "cp1251")]
)
def test_a_name_saved_by_an_old_windows_editor_keeps_its_letters(tmp_path, name, encoding):
    (tmp_path / "p.txt").write_bytes(f"name: {name}\r\nboard\r\n##\r\n".encode(encoding))
    assert load(tmp_path / "p.txt").name == name


@pytest.mark.parametrize("between", ["", " ", "\t", ",", ", ", ";"])
@pytest.mark.parametrize("marks", ["#.", "X.", "x-", "O.", "o_", "10", "*.", "■□", "#·"])
def test_square_boards_in_any_marks_spaced_or_not(marks, between):
    rows = sample("bare").translate(str.maketrans("#.", marks)).split()
    drawing = "\n".join(between.join(row) for row in rows)
    for above in "", "Round table\n", "board\n", "TABLE\n\n":
        assert parse(above + drawing) == VERSION_1["bare"]


@pytest.mark.parametrize(
    "text",
    [
        " ##\n####\n ##",
        "  # #\n# # # #\n  # #",
        "\t#\t#\n#\t#\t#\t#\n\t#\t#",
        ",1,1,\n1,1,1,1\n,1,1,",
    ],
)
def test_gaps_may_be_left_empty(text):
    assert parse(text) == VERSION_1["bare"]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("A A B\nA B B", "AAB\nABB"),
        ("112\n122", "board\n###\n###\ntile 1\n##\n#\ntile 2\n.#\n##"),
        ("###\n###\n\n##\n#\n\n##\n#", "board\n###\n###\ntile x 2\n##\n#"),
        ("###\ntiles\nAA B", "board\n###\ntile A\n##\ntile B\n#"),
        ("###\ntiles\nAA\n\nX", "board\n###\ntile A\n##\ntile X\n#"),
        ("Pieces:\n## #\nBoard:\n# # #", "board\n###\ntile\n##\ntile\n#"),
        ("board\n#\ntile\n#\ntile 1\n##", "board\n#\ntile 2\n#\ntile 1\n##"),
        ("board\n#\ntile L x2\n#", "board\n#\ntile L1\n#\ntile L2\n#"),
        ("board\n#\ntile “big one”\n#", 'board\n#\ntile "big one"\n#'),
        ("area\n##\n\n##", "##\n##"),
        ("area 1\n##\narea 2\n#", "##..#"),
        ("areas\n##\n\n#", "##..#"),
        ("grid: hex\narea\n# #\narea\n#", "grid: hex\n# # . #"),
        ("grid: hex\n. # #\n # # #\n  # # .", "grid: hex\n # #\n# # #\n # #"),
        ("grid:\thex\n\t#\t#\n#\t#\t#", "grid: hex\n # #\n# # #"),
        ("AVA\nVAV", "^v^\nv^v"),
        ("▲▼▲", "grid: triangle\n^v^"),
        ("^ v ^\nv ^ v", "^v^\nv^v"),
        ("^v^  ^v^", "^v^...^v^"),
        ("Grid = Squares\nNo flipping\n##", "flip: no\n##"),
        ("##\nflip false  # as in Tetris", "flip: no\n##"),
        ("# 6x10\n# #\n# a note\n# #", "##\n##"),
        ("## Title\n\n##", "##"),
        ("###\n\n#.#\n\n###", "###\n#.#\n###"),
        ("AAB\n\nABB", "AAB\nABB"),
        ("Tile puzzle\nboard\n##", "##"),
        ("Board game\nboard\n##", "##"),
        ("Area 51\nby Ola\ngrid: square\nboard\n##", "##"),
        ("Flip the fish\nAva\nboard\n##", "##"),
        ("#######\n# Box #\n#######\nversion: 1\nboard\n##", "##"),
    ],
)
def test_other_ways_to_say_the_same(typed, clean):
    assert parse(typed) == parse(clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "There is no board"),
        ("tile\n##", "There is no board"),
        ("flip: sometimes\nversion: 2\n##", "Line 2: .*version 2.*newer puzzlekit"),
        ("version: 1.5\n##", "Line 1: version should be a whole number"),
        ("grid: cubes\n##", "Line 1: grid should be triangle, square or hex, not 'cubes'"),
        ("flip: maybe\n##", "Line 1: flip should be yes or no"),
        ("flpi: no\nboard\n##", "Line 1: .*not a setting.*flip: no"),
        ("gird hex\nboard\n# #", "Line 1: .*not a setting.*grid: hex"),
        ("mirror: no\nboard\n##", "Line 1: .*not a setting"),
        ("flip: no\n##\nflip: yes", "Line 3: flip is set twice"),
        ("board\n##\ntiel 1\n##", "Line 3: .*Did you mean .*'tile 3'"),
        ("##\nboard\n##", "Line 1: this drawing needs a heading"),
        ("XXO\nXXX", "Line 1: .*unclear whether 'X' or 'O'"),
        ("###\n#X#", "Line 2: .*unclear whether '#' or 'X'"),
        ("###\n#?#", "Line 2: '\\?' does not belong"),
        ("112\n002", "Line 2: 0 could be a gap or a tile"),
        ("AAB\nABB\nby me", "Line 3: .*only capitals"),
        ("PUZZLE\nAAB\nABB", "Line 1: 'PUZZLE' could be a title or a row"),
        ("### top\n###", "Line 1: '### top' could be a title or a row"),
        ("board\n###\n### middle\n###", "Line 3: 'm' does not belong"),
        ("###\n\t#", "Line 2: a tab has no fixed width"),
        ("  #\n\t#", "Line 2: a tab has no fixed width"),
        ("ABA\nBBB", "Line 1: tile A is in 2 pieces"),
        ("board\nAABB\ntile x 2\n##", "Line 2: these letters could be tiles or areas"),
        ("board\n##\n\n##", "Line 4: the blank line above"),
        ("###\n###\n\n##", "Line 4: the blank line above"),
        ("####\n\n##\n\n##", "Line 3: the blank line above"),
        ("board\n####\ntiles\n# #\n# #", "Line 4: these could be several thin tiles"),
        ("# # #\n # #", "Line 2: .*grid: hex"),
        ("#  #  #\n#  #  #", "Line 1: put at most one space"),
        ("grid: hex\n# #\n# #", "Line 3: the hexagons do not fit those of line 2"),
        ("grid: hex\n###", "Line 2: the hexagons do not fit"),
        (".##\n ###", "Line 2: this row is not indented like line 1"),
        ("##########\n\t##", "Line 2: a tab has no fixed width"),
        ("grid: triangle\n###", "Line 2: .*\\^ for up, v for down"),
        ("^v^\n^v^", "Line 2: the '\\^' points the wrong way"),
        ("^^", "Line 1: the '\\^' points the wrong way"),
        ("board at 0, 1\n^v", "Line 1: the triangle at \\(0, 1\\) points down"),
        ("board\n^v\ntile 4\n^.^", "Line 4: tile 4 is in 2 pieces"),
        ("board\n^v\ntile 4\nv\n^", "Line 5: tile 4 is in 2 pieces.*meeting at a point"),
        ("area\n##\narea\ntile\n##", "Line 3: 'area' is empty"),
        ("area 1\narea 2\n##", "Line 1: 'area 1' is empty"),
        ("board\n##\ntile 7\n..", "Line 3: 'tile 7' is empty"),
        ("area at 0, 0\n##\narea at 0, 1\n##", "Line 4: this row and line 2 overlap at \\(0, 1\\)"),
        ("board\n##\ntile 1 x 2\n#\ntile 2\n#", "Line 6: there is already a tile 2, in line 4"),
        ("board\n##\ntile x 0\n#", "Line 3: .*at least 1"),
        ("board\n##\nand at 5, 5\n#", "Line 3: 'and at' needs"),
        ('board\n##\ntile " "\n#', "Line 3: The tile label"),
        ("{\\rtf1\\ansi ##}", "not plain text"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(text, message):
    with pytest.raises(PuzzleError, match=message):
        parse(text)


PAST_THE_LIMITS = {
    "10,000,000 characters": lambda: " " * 10_000_001,
    "lines: the limit is 400,000": lambda: "\n" * 400_001,
    "Line 1: too many cells": lambda: "#" * 5_000_000,
    "areas have too many cells|Area 1's cells: too many": lambda: "#" * 50_001,
    "Line 3: too many tiles": lambda: "board\n#\ntile x 999999999999999999999\n#",
    "tiles have too many cells": lambda: "board\n#\ntile x 20000\n###",
    "extent": lambda: "area at 0, 0\n#\narea at 0, 50000\n#",
    "Line 1: a coordinate is past the limit": lambda: f"board at {10**19}, 0\n#",
    "Line 3: .*1 to 40 characters": lambda: f"board\n#\ntile {'a' * 41}\n#",
}


@pytest.mark.parametrize("message", PAST_THE_LIMITS)
def test_past_a_limit_the_limit_is_named(message):
    with pytest.raises(PuzzleError, match=message):
        parse(PAST_THE_LIMITS[message]())


def test_load_names_the_file(tmp_path):
    (tmp_path / "big.txt").write_bytes(b"#" * 10_000_001)
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    with pytest.raises(PuzzleError, match="big.txt: The file is too big"):
        load(tmp_path / "big.txt")
    with pytest.raises(PuzzleError, match="photo.png: This is not plain text"):
        load(tmp_path / "photo.png")
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "missing.txt")


def test_mixing_up_load_and_parse_is_explained():
    with pytest.raises(PuzzleError, match="For text, use parse"):
        load("board\n##")
    for file in Path("fish.txt"), "fish.txt":
        with pytest.raises(PuzzleError, match="use load"):
            parse(file)
