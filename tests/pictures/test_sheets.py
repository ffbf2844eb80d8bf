"""Printed sheets, measured in the PDF files themselves."""

import io
import math
import re
from collections import Counter
from functools import cache

import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from pypdf import PdfReader

import puzzlekit as pk
from puzzlekit import ding, ubongo
from puzzlekit.cli import main
from puzzlekit.cli.puzzles import SHEETS
from puzzlekit.pictures.sheets import printing
from puzzlekit.pictures.sheets.page import HEIGHT, WIDTH
from puzzlekit.pictures.sheets.printing import EXAMPLE, arrange

MM = 25.4 / 72  # A PDF counts in points.
SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}


@cache
def pages(sheet, paper="a4"):
    pdf = printing.make_pdf(sheet, paper, [ubongo.card("A1"), ubongo.card("B7")])
    return PdfReader(io.BytesIO(pdf)).pages


def paths(page):
    """The corners of each path on a page, in millimetres."""
    found, scaled = [], [False]
    for numbers, operator in page.get_contents().operations:
        if operator == b"q":
            scaled.append(scaled[-1])
        elif operator == b"Q":
            scaled.pop()
        elif operator == b"cm":  # Only text and markers are drawn in units of their own.
            scaled[-1] = True
        elif operator in (b"m", b"l") and not scaled[-1]:
            found += [[]] * (operator == b"m")
            found[-1].append((float(numbers[0]) * MM, float(numbers[1]) * MM))
    return found[1:]  # The first is the sheet itself.


def triangle_sides(page):
    triangles = [list(set(path)) for path in paths(page) if len(set(path)) == 3]
    return [math.dist(corners[n - 1], corners[n]) for corners in triangles for n in range(3)]


def words(page):
    return " ".join(page.extract_text().split())


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("sheet", SHEETS)
def test_every_page_has_a_100_mm_ruler_and_keeps_off_the_edge(sheet, paper):
    width, height = SIZES[paper]
    for page in pages(sheet, paper):
        assert (page.mediabox.width * MM, page.mediabox.height * MM) == pytest.approx(SIZES[paper])
        drawn = paths(page)
        foot = min(y for path in drawn for _, y in path)
        [ruler] = [path for path in drawn if all(y == foot for _, y in path)]
        assert math.dist(*ruler) == pytest.approx(100, abs=0.01)
        assert "This line must be 100 mm long" in words(page)
        assert all(10 < x < width - 10 and 10 < y < height - 10 for p in drawn for x, y in p)


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize(
    ("sheet", "triangles"),
    [
        ("tiles", 3 * 41),
        ("cards", len(ubongo.card("A1").cells) + len(ubongo.card("B7").cells)),
        ("paper", 17 * 22),
    ],
)
def test_tiles_cards_and_paper_share_one_scale(sheet, triangles, paper):
    [page] = pages(sheet, paper)
    assert triangle_sides(page) == pytest.approx([16] * 3 * triangles, abs=0.01)


def test_the_users_matplotlib_settings_do_not_change_the_file():
    plain = printing.make_pdf("tiles", "a4")
    with matplotlib.rc_context({"savefig.bbox": "tight", "font.family": "serif", "figure.dpi": 50}):
        assert printing.make_pdf("tiles", "a4") == plain


def test_both_areas_lie_apart_and_on_the_card():
    wide = [(row, col) for row in range(2) for col in range(12)]
    widest = pk.Puzzle("triangle", [wide, [(row, col + 20) for row, col in wide]], [])
    room = 0, 18, WIDTH, HEIGHT / 2 - 10
    fresh = [ubongo.generate("B", seed) for seed in range(10)]
    for card in [*map(ubongo.card, ubongo.names()), *fresh, widest]:
        boxes = [area["box"] for area in arrange(card, room)]
        for left, top, right, bottom in boxes:
            assert room[0] < left and right < room[2] and room[1] <= top and bottom <= room[3]
        first, second = boxes
        assert first[0] < second[0]
        assert first[2] + 2 < second[0] or first[3] + 2 < second[1]


@pytest.mark.parametrize(
    ("arguments", "cards"),
    [
        (["b", "7", "--paper", "Letter", "a1-2"], [ubongo.card(n) for n in ("B7", "A1", "A2")]),
        (["B", "--fresh", "2", "--seed", "7"], [ubongo.generate("B", seed) for seed in (7, 8)]),
        (["--fresh", "1", "--difficulty", "hard"], [ubongo.generate("A", 1, "hard")]),
    ],
)
def test_a_printed_card_names_the_call_that_opens_it(arguments, cards):
    assert main(["print", "cards", *arguments]) == 0
    text = " ".join(map(words, PdfReader("puzzlekit-cards.pdf").pages))
    calls = re.findall(r"pk\.play\((ubongo\.\w+\(.*?\))\)", text)
    assert [eval(call, {"ubongo": ubongo}) for call in calls] == cards


def test_no_names_mean_all_64_cards():
    assert [card.name for card in printing.stored_cards([])] == ubongo.names()
    assert [card.name for card in printing.stored_cards(["b"])] == ubongo.names("B")


def test_the_key_gives_the_rulebooks_hint_and_every_tile():
    text = words(pages("key")[0])
    assert "B7 Hint: 1, 3 and 5 go on the left" in text
    assert len(triangle_sides(pages("key")[0])) == 2 * len(triangle_sides(pages("cards")[0]))


@pytest.mark.parametrize("sheet", ["ding", "ding-low-ink"])
def test_all_81_ding_cards_are_printed_with_their_conditions(sheet):
    text = "".join("".join(words(page).split()) for page in pages(sheet))
    assert len(pages(sheet)) == 9
    for card in ding.DECK:
        assert "".join(str(card.condition).split()) in text
        assert f'ding.card("{card.colour}{card.number}")' in text


def test_the_worksheets_answer_is_what_its_instructions_give():
    def leaves(empty, tiles):
        if not empty:
            return ["solution"]
        ways = [(n, cells) for n in tiles for cells in puzzle.placements(n) if min(empty) in cells]
        below = [leaves(empty - cells, tiles - {n}) for n, cells in ways if cells <= empty]
        return sum(below, []) or ["dead end"]

    puzzle = printing.worksheet_tree().puzzle
    expected = leaves(puzzle.cells, set(puzzle.tiles))
    blank, answer = map(words, pages("tree"))
    for leaf in ("dead end", "solution"):
        assert answer.count(leaf) - blank.count(leaf) == expected.count(leaf) > 0


def test_the_low_ink_deck_takes_a_third_of_the_ink_or_less():
    def ink(page):
        canvas = FigureCanvasAgg(page.figure)
        canvas.draw()
        return (255 - np.asarray(canvas.buffer_rgba())[..., :3]).mean()

    full, low = (ink(next(printing.FIXED[sheet]("a4"))) for sheet in ("ding", "ding-low-ink"))
    assert 0 < low < full / 3


def test_the_rules_fit_one_page_and_their_example_is_true():
    [page] = pages("rules")
    assert f"Deal {ding.Rules().hand_size} cards" in words(page) and "Kasper Lapp" in words(page)
    top, by_colour, by_number, called = map(ding.card, EXAMPLE)
    assert (by_colour.colour, by_number.number) == (top.colour, top.number)
    assert str(called.condition) == "someone coughs"


def test_the_dominoes_answers_are_those_of_the_counter():
    text = words(pages("dominoes")[-1])
    for name, cells in printing.BOARDS.items():
        puzzle = pk.Puzzle("square", [cells], [[(0, 0), (0, 1)]] * (len(cells) // 2))
        assert f"{name}: {'yes' if pk.count(puzzle) else 'no'}" in text
    assert "A: no 6 shaded and 8 plain" in text


@pytest.mark.parametrize(("number", "squares"), [(0, 2 * (14 + 14)), (1, 62), (2, 62)])
def test_the_dominoes_fit_the_squares_and_are_enough_for_a_board(number, squares):
    boxes = [sorted(set(path)) for path in paths(pages("dominoes")[number]) if len(set(path)) == 4]
    sizes = Counter((round(d[0] - a[0], 1), round(d[1] - a[1], 1)) for a, _, _, d in boxes)
    assert sizes == {(15, 15): squares, (15, 30): 31 if number else 2 * 7}


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_page_of_answers_says_so_at_its_top_and_no_other_does(sheet):
    def says_so(page):
        heights = []
        page.extract_text(visitor_text=lambda text, at, *_: heights.append((text.strip(), at[5])))
        return any(text.startswith("ANSWERS") and y * MM > 265 for text, y in heights)

    marked = [number for number, page in enumerate(pages(sheet), start=1) if says_so(page)]
    assert marked == {"key": [1], "tree": [2], "dominoes": [4]}.get(sheet, [])


def test_print_alone_makes_every_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(printing, "make_pdf", lambda sheet, paper, cards: b"drawn above")
    assert main(["print", "-o", "new/sheets"]) == 0
    made = {path.name for path in (tmp_path / "new/sheets").iterdir()}
    assert made == {f"puzzlekit-{sheet}.pdf" for sheet in SHEETS}


def test_a_file_in_the_way_is_kept(tmp_path, capsys):
    (tmp_path / "mine.pdf").write_bytes(b"my own")
    for _ in range(2):
        assert main(["print", "paper", "-o", "mine.pdf"]) == 0
    assert "mine-old-1.pdf" in capsys.readouterr().out
    assert (tmp_path / "mine-old-1.pdf").read_bytes() == b"my own"
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cards", "A1-A99"], "A1-A32 and B1-B32"),
        (["cards", "A1", "--fresh", "2"], "no side"),
        (["key", "--fresh", "0"], "1 to 200"),
        (["tiles", "A1"], "not tiles"),
    ],
)
def test_a_bad_request_writes_nothing(arguments, cause, tmp_path, capsys):
    assert main(["print", *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
