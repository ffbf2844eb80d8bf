"""A league's page, opened as a file."""

import pytest
from league_work import CAREFUL, DICE, FIRST, PROVOKER, SOLVER, league
from playwright.sync_api import expect

FITS = """() => [...document.querySelectorAll("section > *, nav")].every((part) => {
    const box = part.getBoundingClientRect();
    return box.top >= 0 && box.bottom <= innerHeight + 1 && box.right <= innerWidth + 1;
})"""
CUT_OFF = """() => [...document.querySelectorAll("section *")]
    .filter((part) => part.textContent.includes("WWW") && !part.children.length)
    .filter((part) => part.clientWidth > 1 && part.scrollWidth > part.clientWidth)
    .map((part) => part.outerHTML)"""


@pytest.fixture
def open_page(browser, tmp_path):
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or trouble.append(r.url))

    def open_(size, kind, entries, *options):
        rows, _ = league(tmp_path, kind, entries, *options)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto((tmp_path / "table.html").as_uri())
        expect(page.locator("h1")).to_contain_text("league")
        return page, rows

    yield open_
    page.close()
    assert trouble == []


def test_the_table_is_revealed_from_the_bottom_and_the_final_is_replayed(open_page):
    entries = {"a & b": FIRST, "c": DICE, "d": PROVOKER, "e": "my_bot = 1"}
    page, rows = open_page((1366, 768), "ding", entries, "--games", "8")
    page.keyboard.press("Space")
    shown = page.locator(".standings .name:visible")
    expect(shown).to_have_count(0)
    page.keyboard.press("Space")
    best = sorted(list(rows)[:3], key=lambda name: (-int(rows[name]["wins"]), name))
    expect(shown).to_have_text(best[2:])
    page.get_by_role("button", name="Show all").click()
    expect(shown).to_have_text(best)
    expect(page.locator(".out")).to_have_text("Not in the table:crashed: 1")
    assert page.evaluate(FITS)

    for key in ("Space", "End", "PageDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".pk-log li")).to_have_count(2)
    page.keyboard.press("End")
    winner = page.locator(".pk-ending").inner_text().removesuffix(" won!")
    expect(page.locator(".news")).to_have_text(f"The cup goes to {winner}!")
    assert page.evaluate(FITS)


def test_lots_are_drawn_on_the_page_and_long_names_fit_on_every_slide(open_page):
    entries = {f"{letter} {'W' * 22}": FIRST for letter in "abcde"}
    page, rows = open_page((1366, 768), "ding", entries, "--games", "2")
    for keys in (
        [],
        ["Space", "End"],
        ["PageDown", "End"],
        ["PageDown", "End"],
        ["PageDown", "End"],
    ):
        for key in keys:
            page.keyboard.press(key)
        assert page.evaluate(CUT_OFF) == [] and page.evaluate(FITS)
        if page.locator("h1").inner_text() == "Drawing lots":
            expect(page.locator(".drawn")).to_have_text(sorted(list(rows)[:4]))
    expect(page.locator(".news")).to_contain_text("The cup goes to")


def test_the_best_trees_race_side_by_side(open_page):
    page, rows = open_page((1920, 1080), "search", {"a": SOLVER, "b": CAREFUL}, "--cards", "1")
    for key in ("Space", "End", "Space", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".trees .solved").first).to_be_visible()
    page.keyboard.press("End")
    expect(page.locator(".trees p")).to_have_text(
        [f"Solved in {row['moves']} moves" for row in rows.values()]
    )
    expect(page.locator(".trees .pk-tile")).to_have_count(12)
    assert page.evaluate(FITS)
