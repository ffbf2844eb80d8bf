"""The table, the replay and the panel fit a laptop and a tablet, beside the file browser."""

from pathlib import Path

import nbformat
from jupyter_driver import settle
from playwright.sync_api import expect

LESSONS = Path(__file__).parents[2] / "notebooks"
SCREENS = [(1366, 768), (1024, 768), (820, 1180)]
SMALLEST_TEXT = 11  # pixels
CLIPPED = """root => [...root.querySelectorAll(
        ".pk-stage, .pk-hand, .pk-card, .pk-condition, .pk-prompt, .pk-open-hands, .pk-side")]
    .filter((e) => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2)
    .map((e) => e.className)"""
TEXT_SIZES = """root => [...root.querySelectorAll("*")]
    .filter((e) => e.checkVisibility() && !e.children.length && e.textContent.trim())
    .map((e) => parseFloat(getComputedStyle(e).fontSize))"""


def lesson(number):
    return next(LESSONS.glob(f"{number:02}-*.ipynb"))


def lesson_cell(number, call):
    cells = nbformat.read(lesson(number), 4).cells
    return next(cell.source for cell in cells if cell.cell_type == "code" and call in cell.source)


def on_each_screen(notebook, count):
    """Scroll to each output, see that all of it is in sight, and give it for a closer look."""
    page = notebook.page
    expect(page.locator(".jp-FileBrowser")).to_be_visible()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for number in range(count):
            output = page.locator(".jp-CodeCell").nth(number).locator(".jp-OutputArea-output").last
            settle(output)
            output.locator(".pk-holder").first.wait_for()
            settle(output)
            expect(output).to_be_in_viewport(ratio=0.995)
            assert output.evaluate(CLIPPED) == [], (width, number)
            assert min(output.evaluate(TEXT_SIZES)) >= SMALLEST_TEXT
            yield number, output


def test_the_lessons_activities_and_what_to_do_are_in_sight_together(open_notebook):
    replay = "results = ding.simulate(games=1)\n" + lesson_cell(10, "ding.replay(")
    cells = [lesson_cell(9, "ding.play("), lesson_cell(10, "ding.play("), replay]
    notebook = open_notebook(*cells, lesson_cell(12, "ding.panel("))
    advice = ["then press Start", "Your turn. Play any", "Press Step", "then press Run"]
    for number, output in on_each_screen(notebook, 4):
        expect(output.get_by_text(advice[number])).to_be_in_viewport(ratio=0.99)

    # The tallest that the panel gets: its longest tab, and a comparison.
    panel = notebook.page.locator(".pk-panel")
    panel.get_by_role("tab", name="Players").click()
    panel.get_by_label("Question").select_option("Is the first bot better?")
    expect(panel).to_contain_text("The settings have changed")
    panel.get_by_role("button", name="Run").click()
    expect(panel).to_contain_text("ding.compare(")
    expect(panel).to_contain_text("then press Run")
    assert len(list(on_each_screen(notebook, 4))) == 4 * len(SCREENS)


def test_seven_players_the_wordiest_cards_and_the_longest_verdict_fit(open_notebook):
    setup = """
from puzzlekit import ding
wordy = sorted(ding.DECK, key=lambda card: -len(str(card.condition)))

def table(cards):
    hands = [wordy[1 : cards + 1], *[[card] for card in wordy[-6:]]]
    return ding.play(game=ding.arrange(hands, wordy[:1]), coach=True)
"""
    longest = """
results = ding.simulate(games=30, players=["hasty"] * 4)
games = [results.game(number) for number in range(30)]
calls = [(len(e.why), n, m) for n, game in enumerate(games) for m, e in enumerate(game.log)]
_, number, step = max(calls)
ding.replay(games[number], step=step)"""
    notebook = open_notebook(setup + "table(8)", "table(12)", longest, dark=True)
    assert len(list(on_each_screen(notebook, 3))) == 3 * len(SCREENS)


def test_the_wordiest_polish_cards_and_the_longest_verdict_fit(open_notebook):
    setup = """
import puzzlekit as pk
from puzzlekit import ding
from puzzlekit.text.language import translate
pk.set_language("pl")
wordy = sorted(ding.DECK, key=lambda card: -len(translate(card.condition.text)))
ding.play(game=ding.arrange([wordy[:8], *[[card] for card in wordy[-6:]]], "orange 9"), coach=True)
"""
    longest = """
results = ding.simulate(games=10, players=["hasty"] * 4)
games = [results.game(number) for number in range(10)]
whys = [(translate(e.why), n, m) for n, game in enumerate(games) for m, e in enumerate(game.log)]
_, number, step = max(whys, key=lambda each: len(each[0]))
ding.replay(games[number], step=step)"""
    notebook = open_notebook(setup, longest)
    for number, output in on_each_screen(notebook, 2):
        expect(output).to_contain_text(["Nowa gra", "Odtwórz"][number])


def test_whatever_starts_the_clock_in_lesson_9_brings_the_hand_into_sight(open_notebook):
    notebook = open_notebook(file=lesson(9), run=False, size=SCREENS[1])
    page = notebook.page
    notebook.select(1)
    page.keyboard.press("Shift+Enter")
    hand, main = page.locator(".pk-hand"), page.locator(".pk-main")
    pace = page.get_by_label("Pace", exact=True)
    expect(hand).to_be_in_viewport(ratio=0.99)
    expect(main).to_be_in_viewport(ratio=0.99)

    def scroll_away():
        notebook.cell(0).evaluate("title => title.scrollIntoView()")
        expect(hand).not_to_be_in_viewport(ratio=0.9)

    scroll_away()
    main.click()
    expect(hand).to_be_in_viewport(ratio=0.99)
    expect(main).to_have_text("Pause")
    pace.select_option("untimed")
    expect(main).to_have_text("Next")
    scroll_away()
    pace.select_option("slow")
    expect(hand).to_be_in_viewport(ratio=0.99)
