"""DING! in a real JupyterLab: the table, the replay and the panel."""

import json
from base64 import b64decode

import pytest
from playwright.sync_api import expect

# The learner provokes Fox into a cough and calls (upheld), calls on a laugh that never was
# (false), and is interrupted by Owl. The clock moves only when a test moves it.
SCENE = """
from puzzlekit import ding

now = 0
hands = ["white 3, red 3, blue 2", "red 6, red 9, pink 1, pink 4"]
hands += ["orange 2, green 3, green 6, green 9"]
game = ding.arrange(
    hands,
    discards="blue 7",
    draw_pile="blue 5, grey 2, grey 5, grey 8, black 1, black 4, black 7",
    rules=ding.Rules(liveliness=0),
)
bots = [ding.Bot(name="fool", attention=0, gullibility=1), "random"]
table = ding.play(bots, seed=1, game=game, clock=lambda: now)
table
"""
# Time passes with the page's own ticks, however seldom they come, and then stands still again.
TICK_UNTIL_A_VERDICT = """
def tick(message, apply=table.apply):
    global now
    if message["type"] == "tick" and not table.game.log[-1].verdict:
        now += 0.3
    apply(message)
table.apply = tick
"""
COUNT_TIMERS = """() => {
    const [set, clear] = [window.setInterval, window.clearInterval];
    window.ourTimers = new Set();
    window.setInterval = (...args) => {
        const id = set(...args);
        if (new Error().stack.includes("shared/ticker.js")) ourTimers.add(id);
        return id;
    };
    window.clearInterval = (id) => { ourTimers.delete(id); clear(id) };
}"""


class Mouse:
    def __init__(self, page):
        self.page, self.root = page, page.locator(".pk-ding")

    def press(self, target):
        target.click()

    def button(self, name):
        self.press(self.root.get_by_role("button", name=name))

    def play(self, card):
        self.button(f"Play the {card}:")

    def call(self, card):
        self.button(f"Call DING! with the {card}")

    def draw(self):
        self.button("Draw (")

    def pace(self, name):
        self.root.get_by_label("Pace").select_option(label=name)


class Finger(Mouse):
    def press(self, target):
        target.tap()


class Keyboard(Mouse):
    SHORTCUTS = {"Next": "Space", "Provoke…": "p", "Act…": "a", "Coach": "c", "Draw (": "t"}

    def __init__(self, page):
        super().__init__(page)
        page.locator(".jp-CodeCell").first.focus()
        self.reach(self.root)

    def reach(self, target, key="Tab"):
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {target}")

    def press(self, target):
        self.reach(target)
        self.page.keyboard.press("Enter")

    def button(self, name):
        if name not in self.SHORTCUTS:
            return super().button(name)
        return self.page.keyboard.press(self.SHORTCUTS[name])

    def pace(self, name):
        self.reach(self.root.get_by_label("Pace"))
        self.page.keyboard.press(name[0])
        self.reach(self.root, "Shift+Tab")

    def on_card(self, card, key):
        for _ in range(30):
            self.page.keyboard.press("ArrowRight")
            if self.root.locator("[data-chosen]").get_attribute("data-card") == card:
                return self.page.keyboard.press(key)
        raise AssertionError(f"The arrow keys never reach the {card}")

    def play(self, card):
        self.on_card(card, "Enter")

    def call(self, card):
        self.on_card(card, "d")


def play_to_the_end(notebook, hands):
    """Follow the coach's marks, as the page shows them."""
    root = hands.root
    while not root.locator(".pk-ending").inner_text():
        moment = root.get_attribute("data-moment")
        if root.get_attribute("data-your-turn") is None:
            hands.button("Next")
        elif (playable := root.locator("[data-playable]")).count():
            hands.play(playable.first.get_attribute("data-card"))
        else:
            hands.draw()
        expect(root).not_to_have_attribute("data-moment", moment)


@pytest.mark.parametrize("device", [Mouse, Finger, Keyboard])
def test_a_whole_game_with_an_upheld_call_and_a_false_one(open_notebook, device):
    notebook = open_notebook(SCENE, touch=device is Finger)
    page = notebook.page
    hands, verdict = device(page), page.locator(".pk-verdict")
    turn = page.locator(".pk-seat[aria-current]")
    hands.pace("Untimed")
    hands.button("Coach")
    expect(page.locator("[data-card='blue 2'] .pk-tag")).to_have_text("✔ play")

    hands.button("Provoke…")
    expect(page.locator(".pk-useful button")).to_have_count(3)
    expect(page.get_by_role("button", name="someone sighs", exact=True)).to_be_hidden()
    hands.press(page.get_by_role("button", name="someone coughs", exact=True))
    expect(page.locator(".pk-bubble").last).to_have_text("Fox coughed.")
    expect(page.locator("[data-card='white 3'] .pk-tag")).to_have_text("✔ call")
    hands.call("white 3")
    for words in ("Upheld", "Fox coughed", "Play jumps to your left: Fox"):
        expect(verdict).to_contain_text(words)
    expect(turn).to_contain_text("Fox")
    expect(page.locator(".pk-jump")).to_have_count(1)

    hands.button("Act…")
    hands.press(page.get_by_role("button", name="Yawn", exact=True))
    expect(page.locator(".pk-bubble")).to_have_text("You yawned.")
    hands.button("Next")
    expect(verdict).to_contain_text("Owl called with the orange 2")
    expect(turn).to_contain_text("You")

    hands.call("red 3")
    for words in ("False", "“someone laughs” is not true", "Penalty: 1 card"):
        expect(verdict).to_contain_text(words)
    expect(page.locator("[data-card='blue 5'] .pk-tag")).to_have_text("new")

    play_to_the_end(notebook, hands)
    winner = notebook.eval("table.game.names[table.game.winner]")
    expect(page.locator(".pk-ending")).to_have_text(f"{winner} won!")
    mine = notebook.eval("[e.verdict or e.kind for e in table.game.log if e.seat == 0]")
    assert {"upheld", "false", "play", "draw"} <= set(mine)

    hands.button("Replay")
    expect(page.locator(".pk-open-hand .pk-chip")).to_have_count(3 + 4 + 4)
    hands.button("Call »")
    expect(verdict).to_contain_text("You called with the white 3")
    hands.button("Back to the table")
    hands.button("Play again")
    expect(page.locator(".pk-hand .pk-card")).to_have_count(8)


def test_real_time_hidden_cards_and_no_timer_left_behind(open_notebook):
    notebook = open_notebook(SCENE, run=False)
    page, frames = notebook.page, []
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on("Network.webSocketFrameReceived", lambda event: frames.append(event["response"]))
    page.evaluate(COUNT_TIMERS)
    notebook.run_all()
    hands = Mouse(page)

    def timers(count):
        page.wait_for_function(f"ourTimers.size === {count}")

    expect(hands.root).to_contain_text("press Start")
    timers(0)
    hands.button("Act…")
    hands.press(page.get_by_role("button", name="Yawn", exact=True))
    timers(1)
    notebook.exec(TICK_UNTIL_A_VERDICT)
    expect(page.locator(".pk-verdict")).to_contain_text("Owl called with the orange 2")

    heard = "".join(map(frame_text, frames))
    for line in SCENE.splitlines():  # The kernel echoes the cell that the page sent it.
        heard = heard.replace(json.dumps(line)[1:-1], "")
    assert "white 3" in heard and "orange 2" in heard
    for hidden in ("red 6", "pink 1", "green 9", "blue 5", "grey 2"):
        assert hidden not in heard and hidden not in hands.root.inner_html()

    # With the hand out of sight the clock stands, although the tabletop can still be seen.
    page.set_viewport_size({"width": 1366, "height": 500})
    scroll_the_hand_away(page)
    expect(hands.root).to_contain_text("scroll your whole hand into sight")
    timers(0)
    page.set_viewport_size({"width": 1366, "height": 768})
    page.locator(".pk-hand").scroll_into_view_if_needed()
    timers(1)

    hands.button("Pause")
    timers(0)
    hands.button("Resume")
    timers(1)
    page.locator(".jp-CodeCell .jp-InputPrompt").first.click()
    notebook.command("notebook:run-cell")
    expect(hands.root).to_contain_text("press Start")
    timers(0)
    hands.button("Start")
    timers(1)
    notebook.exec("table.close()")
    timers(0)
    notebook.command("notebook:run-cell")
    hands.button("Start")
    timers(1)
    notebook.command("notebook:clear-all-cell-outputs")
    timers(0)


def scroll_the_hand_away(page):
    """Far enough to push the hand below the window, and no further."""
    page.locator(".pk-tabletop").evaluate("it => it.scrollIntoView({block: 'end'})")


def frame_text(frame):
    is_text = frame["opcode"] == 1
    return frame["payloadData"] if is_text else b64decode(frame["payloadData"]).decode("latin-1")


STUCK = """
from puzzlekit import ding

draw_pile = [card for card in ding.DECK if card.colour in ("grey", "black") and card.number != 7]
hands = ["red 3, red 2", "pink 1, blue 4"]
game = ding.arrange(hands, "blue 7", draw_pile, ding.Rules(dings=False))
table = ding.play(game=game, pace="untimed")
table
"""
HOLD_CARDS_IN_THE_AIR = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) {
        window.flight = animate.apply(this, args);
        flight.pause();
        return flight;
    };
}"""


def test_no_press_is_lost_when_the_page_changes_under_it(open_notebook):
    """On a busy machine there is time, between press and release, for anything to happen."""
    notebook = open_notebook(STUCK)
    page = notebook.page
    hands, stock = Mouse(page), page.locator(".pk-stock")
    expect(stock).to_be_visible()  # A card flies only if the table was drawn before its move.
    notebook.exec("sent = []; table.session.on_draw = sent.append")

    def press_while(script, draws):
        stock.scroll_into_view_if_needed()
        box = stock.bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        stock.evaluate(script)
        page.mouse.up()
        notebook.wait_until(f"len(sent) == {draws}")

    page.evaluate(HOLD_CARDS_IN_THE_AIR)
    notebook.exec("table.table.draw(); table.receive({'type': 'tick'})")
    expect(page.locator(".pk-flier")).to_have_count(1)
    press_while("async () => { flight.finish(); await new Promise(requestAnimationFrame) }", 1)
    expect(page.locator(".pk-flier")).to_have_count(0)

    hands.button("Next")  # Fox lays a card, and its flight is held above the draw pile.
    expect(page.locator(".pk-top")).to_contain_text("4")
    stock.evaluate("""stock => {
        const card = document.querySelector(".pk-top");
        flight.cancel();
        const [to, from] = [stock, card].map((each) => each.getBoundingClientRect().x);
        card.style.translate = `${to - from}px`;
    }""")
    press_while("() => {}", 2)

    press_while("stock => stock.parentElement.append(stock)", 3)
    press_while("stock => { stock.parentElement.style.marginLeft = '150px' }", 4)
    expect(page.locator(".pk-dialog")).to_be_hidden()

    stock.hover()  # To slide off a button is still the way to think again.
    page.mouse.down()
    page.locator(".pk-log").hover()
    page.mouse.up()
    hands.button("Coach")
    notebook.wait_until("table.session.coach")
    assert notebook.eval("len(sent)") == 4


COUNT_TONES = """() => {
    const start = OscillatorNode.prototype.start;
    window.tones = 0;
    OscillatorNode.prototype.start = function () { tones++; start.call(this) };
}"""


def test_doubled_presses_the_bell_and_the_choice_of_players(open_notebook):
    notebook = open_notebook(SCENE.replace("seed=1", "seed=1, pace='untimed'"))
    page = notebook.page
    hands, note = Mouse(page), page.locator(".pk-double-press")
    page.evaluate(COUNT_TONES)
    page.get_by_role("button", name="Call DING! with the red 3").dblclick()
    expect(page.locator(".pk-verdict")).to_contain_text("False")
    expect(note).to_contain_text("counted once")
    assert notebook.eval("table.game.moment") == 1
    rung = page.evaluate("tones")
    assert rung > 0

    hands.button("Bell")
    page.keyboard.press("ArrowRight")
    expect(note).to_be_hidden()
    hands.root.evaluate("""root => {
        const presses = [1, 2].map(() => new KeyboardEvent("keydown", {key: "d", bubbles: true}));
        presses.forEach((each) => root.dispatchEvent(each));
    }""")
    expect(note).to_contain_text("counted once")
    expect(hands.root).to_have_attribute("data-moment", "2")
    assert notebook.eval("table.game.moment") == 2 and page.evaluate("tones") == rung

    hands.button("Players…")
    page.get_by_label("Yak", exact=True).select_option("sharp")
    page.get_by_label("Owl", exact=True).select_option(label="nobody")
    hands.button("Deal a new game")
    expect(page.locator(".pk-seat small")).to_have_text(["", "fool", "sharp"])

    notebook.run_all()  # A new table stays muted.
    expect(page.locator(".pk-seat small")).to_have_text(["", "fool", "random"])
    expect(page.get_by_role("button", name="Bell")).to_have_attribute("aria-pressed", "false")


def test_the_replay(open_notebook):
    code = """
from puzzlekit import ding
results = ding.simulate(games=3, players=[ding.Bot(name="<i>Ada"), "hasty", "sharp"])
game = results.game(2)
ding.replay(results, 2)"""
    notebook = open_notebook(code)
    page = notebook.page
    hands, counter = Mouse(page), page.locator(".pk-counter")
    last = notebook.eval("game.moment")
    call = notebook.eval("[event.kind for event in game.log].index('call')")
    expect(page.locator(".pk-open-hand .pk-chip")).to_have_count(24)
    expect(page.locator(".pk-open-hand > b").first).to_have_text("▶ <i>Ada")
    card = page.locator(".pk-open-hand .pk-chip").last
    card.click()
    condition = card.get_attribute("title").split(": ", 1)[1]
    expect(page.locator(".pk-close-up")).to_contain_text(condition)

    hands.button("Call »")
    expect(counter).to_have_text(f"Step {call} of {last}")
    expect(page.locator(".pk-verdict")).to_contain_text(notebook.eval(f"game.log[{call}].why"))
    page.keyboard.press("ArrowLeft")
    expect(counter).to_have_text(f"Step {call - 1} of {last}")
    step, concerned = notebook.eval(
        "next((m, len(game.concerned(m))) for m in range(game.moment) if game.concerned(m)[1:])"
    )
    page.get_by_role("slider", name="Step").fill(str(step))
    expect(page.locator(".pk-evidence .pk-chip")).to_have_count(concerned)
    expect(page.locator(".pk-chip[data-concerned]")).to_have_count(concerned)
    page.get_by_role("slider", name="Step").fill(str(last - 2))
    expect(counter).to_have_text(f"Step {last - 2} of {last}")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".pk-ending")).to_have_text(
        notebook.eval("game.names[game.winner]") + " won!"
    )
    expect(page.locator(".pk-main")).to_have_text("Play")


def test_the_panel(open_notebook):
    notebook = open_notebook("from puzzlekit import ding\npanel = ding.panel(games=20)\npanel")
    panel = notebook.page.locator(".pk-panel")
    expect(panel).to_contain_text("20 games of DING!")
    before = panel.locator("img").get_attribute("src")
    slider = panel.locator(".widget-slider", has_text="Hand size").get_by_role("slider")
    slider.press("ArrowLeft")
    expect(panel).to_contain_text("Press Run")
    panel.get_by_label("Question").select_option("Do my house rules matter?")
    notebook.wait_until("'house rules' in panel.settings['question']")
    panel.get_by_role("button", name="Run").click()
    same = notebook.eval("ding.compare(ding.Rules(hand_size=7), ding.Rules(), games=20).verdict")
    expect(panel).to_contain_text(same)
    expect(panel.locator("img")).not_to_have_attribute("src", before)
