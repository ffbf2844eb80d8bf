"""`puzzlekit play`: whole games on several pages, on plain http at an address that is not local."""

import json
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from games_driver import drops, lay_out, new_games, serving
from play_driver import SETUP, Finger, Keys
from playwright.sync_api import expect

from puzzlekit import ding
from puzzlekit.text.language import translate

PHONE, LAPTOP = {"width": 390, "height": 664}, {"width": 1366, "height": 650}
SMALL_PHONE, SIDEWAYS = {"width": 360, "height": 640}, {"width": 664, "height": 390}
LONG_NAME = "<b>Wiesława</b> W."
PLANNING = {}
exec(SETUP, PLANNING)


class Party:
    """A server with the host's page open. `join` opens a player's page in a browser of its own."""

    def __init__(self, browser, stack, games):
        self.browser, self.stack, self.games, self.errors = browser, stack, games, []
        self.server = stack.enter_context(serving(games))
        self.wait = self.server.wait
        self.host = self.open(f"/games?key={self.server.key}", touch=False)

    def open(self, path, touch=True):
        size = PHONE if touch else LAPTOP
        page = self.browser.new_page(viewport=size, has_touch=touch, is_mobile=touch)
        self.stack.callback(page.close)
        page.set_default_timeout(90_000)
        page.emulate_media(reduced_motion="reduce")
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(f"http://classroom.test:{self.server.port}{path}")
        return page

    def join(self, name, touch=True, polish=False):
        page = self.open("/play", touch)
        if polish:
            press(page, "Polski")
        page.get_by_label("Twoje imię" if polish else "Your name").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".pk-names")).to_contain_text(name)
        return page

    @property
    def table(self):
        return self.games.tables[1]


@pytest.fixture
def party(browser):
    with ExitStack() as stack:
        parties = []

        def open_(kind, by_name=True, **options):
            parties.append(Party(browser, stack, new_games(kind, options, by_name=by_name)))
            return parties[-1]

        yield open_
        assert parties[0].errors == []


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.tap() if page.viewport_size == PHONE else button.press("Enter")


def fits(page):
    """Nothing needs scrolling, sideways or down."""
    overflow = "it => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight]"
    return max(page.locator("main").evaluate(overflow)) <= 1


def on_card(page, card, call=False):
    if page.viewport_size == PHONE:
        return page.locator(f"[data-card='{card}'] .pk-{'call' if call else 'face'}").tap()
    page.keyboard.press("ArrowRight")
    while page.locator("[data-chosen]").get_attribute("data-card") != str(card):
        page.keyboard.press("ArrowRight")
    return page.keyboard.press("d" if call else "Enter")


def start_ding(party, pages):
    for page, label in zip(pages, ["Ready", "Gotowe", "Ready"], strict=False):
        press(page, label)
    expect(pages[0].locator(".pk-prompt")).to_have_text("Starting in 3…")
    party.wait(3)


def test_a_whole_game_of_ding_on_three_screens(party, tmp_path):
    party = party("ding", bots="1")
    pages = [party.join("Ada"), party.join(LONG_NAME, polish=True), party.join("Cy", touch=False)]
    press(party.host, "Start")
    start_ding(party, pages)
    game, reloaded, pressed = party.table.game, False, [0, 0, 0]

    while not game.over:
        moment = game.moment
        calls = [(seat, card) for seat in range(3) for card in game.view(seat).callable]
        if party.table.explaining or (game.turn == 3 and not calls):
            party.wait(1)
            continue
        seat, card = calls[0] if calls else (game.turn, next(iter(game.playable(game.turn)), None))
        expect(pages[seat].locator(".pk-ding")).to_have_attribute("data-moment", str(moment))
        # The game's clock is ours, but a screen takes two presses within 0.4 real seconds for one.
        time.sleep(max(0, pressed[seat] + 0.6 - time.monotonic()))
        if card:
            on_card(pages[seat], card, call=bool(calls))
        elif seat == 2:
            pages[seat].keyboard.press("t")
        else:
            pages[seat].locator(".pk-stock").tap()
        pressed[seat] = time.monotonic()
        expect(pages[seat].locator(".pk-ding")).not_to_have_attribute("data-moment", str(moment))
        assert (game.log[moment + 1].seat, game.log[moment + 1].card) == (seat, card)
        if moment > 8 and not reloaded:
            reloaded = pages[1].reload()
            hand = pages[1].locator(".pk-hand .pk-card")
            expect(hand).to_have_count(game.counts[1])
            assert fits(pages[0]) and fits(pages[1]) and fits(pages[2])

    assert reloaded and any(event.verdict == "upheld" and event.seat < 3 for event in game.log)
    for seat, (page, language) in enumerate(zip(pages, ["en", "pl", "en"], strict=True)):
        names = party.table.live.seen_by(seat).names
        told = [translate(event.describe(names), language) for event in game.log[::-1][:40]]
        expect(page.locator(".pk-ending")).not_to_be_empty()
        lines = page.locator(".pk-log li").evaluate_all("all => all.map(it => it.firstChild.data)")
        assert lines == told
    expect(party.host.locator(".pk-table-card")).to_contain_text(f"{game.names[game.winner]} won!")

    with pages[0].expect_download() as download:
        press(pages[0], "Save the game")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    assert [saved.log for saved in ding.load_games(tmp_path)] == [game.log]
    press(pages[0], "Replay")
    expect(pages[0].locator(".pk-open-hand .pk-chip")).to_have_count(4 * 8)
    press(pages[0], "Back to the table")
    for page, label in zip(pages, ["Play again", "Jeszcze raz", "Play again"], strict=True):
        press(page, label)
    expect(pages[0].locator(".pk-prompt")).to_have_text("Read your cards, then press Ready.")
    assert party.table.game is not game


def test_a_real_cough_is_put_to_the_vote_and_the_host_renames(party):
    party = party("ding")
    ada, ben, cy = pages = [
        party.join("Ada"),
        party.join("Ben", polish=True),
        party.join("Cy", False),
    ]
    press(party.host, "Start")
    expect(ada.locator(".pk-hand")).to_be_visible()
    party.server.do(lay_out, party.table, ["white 3, red 3, red 2", "pink 1", "pink 4"])
    start_ding(party, pages)
    on_card(ada, "white 3", call=True)
    expect(cy.locator(".pk-ballot")).to_contain_text("Ada is saying who did it.")
    press(ada, "Cy")
    expect(ben.locator(".pk-ballot")).to_contain_text("Cy kaszle. Czy to prawda?")
    press(ben, "Tak")
    expect(cy.locator(".pk-ballot")).to_contain_text("You coughed. Is that true?")
    cy.keyboard.press("2")
    for words in ("Upheld", "Cy coughed", "Votes: 1 for, 1 against."):
        expect(ada.locator(".pk-verdict")).to_contain_text(words)

    press(party.host, "Cy")
    party.host.get_by_label("Name", exact=True).fill("Cyryl")
    press(party.host, "Rename")
    expect(ada.locator(".pk-verdict")).to_contain_text("Cyryl coughed")

    files = "[...performance.getEntries()].reduce((sum, it) => sum + (it.decodedBodySize ?? 0), 0)"
    assert 50_000 < ben.evaluate(files) < 500_000

    party.server.do(lambda: [screen.close() for screen in party.table.people[0].screens])
    expect(ada.locator(".pk-notice[role=alert]")).to_contain_text("The connection is lost")
    expect(ada.locator(".pk-notice[role=alert]")).to_be_empty()
    expect(ada.locator(".pk-hand .pk-card")).to_have_count(2)


@pytest.mark.parametrize(("size", "cards"), [(PHONE, 12), (SMALL_PHONE, 8), (SIDEWAYS, 8)])
def test_a_phone_shows_the_table_and_the_verdict_and_only_a_big_hand_scrolls(party, size, cards):
    party = party("ding")
    ada, ben = pages = [party.join("Ada"), party.join(LONG_NAME, polish=True)]
    press(party.host, "Start")
    expect(ada.locator(".pk-hand")).to_be_visible()
    deck = [f"{colour} {n}" for colour in ("red", "green", "yellow") for n in range(1, 10)]
    party.server.do(lay_out, party.table, [deck[: cards - 1], [*deck[12:], "white 3"]])
    start_ding(party, pages)
    on_card(ada, "red 1", call=True)
    expect(ada.locator(".pk-hand .pk-card")).to_have_count(cards)
    for page in pages:
        page.set_viewport_size(size)
    for card in ada.locator(".pk-hand .pk-card").all():
        expect(card).to_be_in_viewport(ratio=0.99)

    expect(ben.locator("[data-more]")).to_have_count(1)
    ben.locator(".pk-hand .pk-card").last.scroll_into_view_if_needed()
    expect(ben.locator("[data-more]")).to_have_count(0)
    spilt = "cards => cards.filter(it => it.scrollHeight > it.clientHeight + 1).length"
    for page in pages:
        assert fits(page) and not page.locator(".pk-hand .pk-card").evaluate_all(spilt)
        expect(page.locator(".pk-verdict")).to_be_in_viewport(ratio=0.99)
        top, verdict = (page.locator(each).bounding_box() for each in (".pk-top", ".pk-verdict"))
        assert 0 < top["y"] < verdict["y"] - top["height"]
    party.wait(2)
    ben.locator("[data-card='white 3'] .pk-call").tap()
    expect(ben.locator(".pk-ballot")).to_be_in_viewport(ratio=0.99)


def test_in_a_room_the_host_counts_open_pages_and_a_pupil_can_go_back_to_the_lesson(party):
    party = party("ubongo", by_name=False, variant="race")
    links = party.server.do(party.games.deal, None, {"a": "Ada", "b": "Ben"})
    lesson = party.open("/play")
    with lesson.expect_popup() as opened:
        lesson.evaluate("link => void open(link, 'game')", links["a"])
    for words in ("Waiting to play: 1", "Pale names do not have the game open: 1"):
        expect(party.host.locator(".pk-waiting")).to_contain_text(words)
    press(party.host, "Start")
    expect(opened.value.locator(".pk-cover")).to_have_text("3")
    expect(opened.value.get_by_text("Back to the lesson")).to_be_hidden()
    party.wait(3)
    press(party.host, "Stop the race")
    back = opened.value.get_by_text("Back to the lesson")
    expect(back).to_be_visible()
    with opened.value.expect_event("close"):
        back.evaluate("button => void setTimeout(() => button.click(), 100)")


def solve(party, seat, hands):
    expect(hands.root).to_have_attribute("data-phase", "solving")
    board = PLANNING["pk"].solve(party.table.mats[seat].board.puzzle)
    for step in PLANNING["plan"](board):
        hands.place(*step)
    expect(hands.root).not_to_have_attribute("data-phase", "solving")


def test_a_whole_match_of_ubongo_by_touch_and_by_keys(party):
    party = party("ubongo")
    pages = [party.join("Ada"), party.join("Ben", touch=False), party.join(LONG_NAME, polish=True)]
    press(party.host, "Start")
    finger = Finger(SimpleNamespace(page=pages[0]), root=".pk-match")
    keys = Keys(SimpleNamespace(page=pages[1]), root=".pk-match")
    match, scores = party.table.match, [0, 0, 0]

    for number in range(8):
        press(pages[0], "Ready")
        expect(pages[1].get_by_role("button", name="Ready")).to_be_focused()
        pages[1].keyboard.press("Enter")
        press(pages[2], "Gotowe")
        expect(pages[0].locator(".pk-cover")).to_have_text("3")
        party.wait(3)
        for seat, page in enumerate(pages):
            expect(page.locator(".pk-card-name")).to_have_text(match.round.cards[seat])
        party.wait(10)
        caller = int(number in (1, 4))
        board = pages[2].locator(".pk-stage-box").bounding_box()
        solve(party, caller, [finger, keys][caller])
        name = ["Ada", "Ben"][caller]
        expect(pages[2].locator(".pk-news")).to_have_text(f"{name} woła „Ubongo!”")
        party.wait(5)
        expect(pages[2].locator(".pk-count")).to_have_text("5 / 20")
        assert all(map(fits, pages)) and pages[2].locator(".pk-stage-box").bounding_box() == board
        if number == 0:
            pages[1].reload()
            solve(party, 1, keys)
            scores[1] += 1
        party.wait(15.5)
        scores[caller] += 3 - (number == 0)
        expect(pages[2].locator(".pk-scores td:last-child")).to_have_text([*map(str, scores)])

    assert match.scores == scores == [17, 7, 0]
    assert [past.caller for past in match.scored] == [0, 1, 0, 0, 1, 0, 0, 0]
    expect(pages[0].locator(".pk-news")).to_have_text("The winner: You, with 17 cards!")
    expect(party.host.locator(".pk-table-card p")).to_have_text("The winner: Ada, with 17 cards!")


def test_the_class_race_on_the_projector(party):
    party = party("ubongo")
    ada, ben = party.join("Ada"), party.join("Ben")
    press(party.host, "Race: everyone on one card")
    press(party.host, "Start")
    expect(ada.locator(".pk-cover")).to_have_text("3")
    party.wait(3 + 12)
    solve(party, 0, Finger(SimpleNamespace(page=ada), root=".pk-match"))
    race = party.table
    party.server.do(race.receive, 1, drops(race.card)[0])
    expect(party.host.locator(".pk-lanes li")).to_have_text(["Ada0:12", ""])
    expect(party.host.locator(".pk-lanes li").last).to_have_attribute("style", "--share: 25%")
    press(party.host, "Stop the race")
    numbers = [4, 4, 4, 4, race.solver_moves]
    expect(party.host.locator(".pk-moves b")).to_have_text([json.dumps(n) for n in numbers])
    assert "Ben" not in party.host.locator("main").inner_text()
    press(ben, "Show the solution")
    expect(ben.locator("[data-doing=placed]")).to_have_count(4)
