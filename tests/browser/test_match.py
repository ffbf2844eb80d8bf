from play_driver import SETUP, Mouse
from playwright.sync_api import expect

GAME = """
now = 0
w = ubongo.play(seed=1, clock=lambda: now)
w
"""


def test_a_round_is_won_and_a_round_is_lost_against_a_bot(open_notebook):
    notebook = open_notebook(SETUP, GAME)
    page = notebook.page
    page.get_by_label("Seat 2").select_option("medium bot")
    page.get_by_role("button", name="Start", exact=True).click()
    mouse = Mouse(notebook, ".pk-match")
    news, count = page.locator(".pk-news"), page.locator(".pk-count")

    mouse.button("Reveal the cards").click()
    expect(news).to_have_text("Cover both areas!")
    expect(mouse.root).to_be_in_viewport(ratio=0.99)
    notebook.exec("now += 5")
    mouse.solve("w.race")
    expect(news).to_have_text("You called “Ubongo!”")
    notebook.exec("now += 18")
    expect(count).to_have_text("18 / 20")
    expect(page.locator(".pk-seat").last).to_contain_text("try 1: 1 tile down")
    notebook.exec("now += 2")
    expect(news).to_have_text(
        "You called “Ubongo!” and took 1 extra card. No card this round: Medium bot."
    )
    assert notebook.eval("w.game.scores") == [2, 0]

    mouse.button("Next round").click()
    expect(news).to_have_text("Cover both areas!")
    notebook.exec("now += w.game.round.deadline - 3")
    expect(news).to_have_text("Medium bot called “Ubongo!”")
    expect(count).to_have_text("17 / 20")
    notebook.exec("now += 4")
    expect(page.locator(".pk-scores td:last-child")).to_have_text(["2", "2"])

    mouse.button("Show the solution").click()
    expect(mouse.root.locator("[data-doing=placed]")).to_have_count(4)
    expect(mouse.root.locator(".pk-ubongo")).to_have_count(0)
    mouse.button("Leave").click()
    page.get_by_role("button", name="Back to the game").click()
    expect(page.locator(".pk-scores td:last-child")).to_have_text(["2", "2"])
