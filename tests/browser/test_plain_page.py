"""The mat and the DING! table on a phone's page that has no Jupyter, and no widget behind it."""

import io
import json
from types import SimpleNamespace

import numpy as np
import pytest
from ding_tables import quiet_scene
from matplotlib.image import imread
from play_driver import SETUP, Finger
from playwright.sync_api import expect

from puzzlekit import ding, ubongo
from puzzlekit.pictures import scene
from puzzlekit.pictures.picture import plot
from puzzlekit.text.language import LANGUAGES, translate
from puzzlekit.tiling.grids import HEX
from puzzlekit.widgets.assets import addresses, styles
from puzzlekit.widgets.ding_table import scene as ding_scene
from puzzlekit.widgets.tiles.mat import Mat

PAGE = """<meta name="viewport" content="width=device-width"><meta charset="utf-8">
<style>body {{ margin: 0 }} {styles}</style><div class="pk-widget" tabindex="0"></div>
<script type="module">{addresses}
const [view, {{ speaker }}] = await Promise.all([{entry}, "shared/words.js"].map(
    (file) => import(address[file])
));
const root = document.querySelector(".pk-widget");
const frame = {{ root, say: speaker({words}), send: async (it) => show(await toPython(it)) }};
{script}
show(await toPython(null));
</script>"""
LINES = """(element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return range.getClientRects().length;
}"""


@pytest.fixture
def open_page(browser):
    page = browser.new_page(viewport={"width": 390, "height": 750}, has_touch=True)
    errors = []
    page.on("pageerror", errors.append)

    def open_(entry, sheets, words, script, answer):
        files = addresses(entry, "shared/words.js").replace("</", "<\\/")
        blanks = {"styles": styles(*sheets), "addresses": files, "script": script}
        text = PAGE.format(entry=json.dumps(entry), words=json.dumps(words), **blanks)
        assert len(text.encode()) < 100_000
        page.expose_function("toPython", lambda message: json.loads(json.dumps(answer(message))))
        page.set_content(text)
        return page

    yield open_
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.close()
    assert errors == []


def test_both_renderers_draw_the_same_picture(open_page):
    items = [
        scene.group(scene.shape(HEX, [(0, 0), (1, 0), (0, 1)], "#0072B2"), scale=25),
        scene.rect([0, 0, 50, 30], 8, fill="#E69F00"),
        scene.discs([(0, 0), (20, 30)], 10, "#009E73"),
        scene.lines([(0, 0), (30, 40), (30, 0)], width=3),
        scene.rect([0, 0, 30, 30]),
    ]
    drawn = scene.row(items, gap=5)
    picture = plot("Each kind of item", drawn, margin=0.1)
    picture.set_dpi(72)
    script = "const show = (item) => root.append(view.picture(item, 1));"
    page = open_page("scene/render.js", [], {}, script, lambda message: drawn)
    ours, theirs = (
        imread(io.BytesIO(png))[:50, :220, :3]
        for png in (picture.png(), page.locator("svg").screenshot())
    )
    assert (ours < 0.9).any(axis=2).mean() > 0.25
    assert (np.abs(ours - theirs) > 0.5).any(axis=2).mean() < 0.03


def test_a_finger_solves_a_card(open_page):
    mat, names = Mat(ubongo.card("B7")), {}
    exec(SETUP, names)

    def answer(message):
        if message:
            mat.receive(message)
        return mat.scene, mat.state()

    script = "const mat = new view.Mat(frame), show = (told) => mat.show(...told);"
    script += "root.append(mat.element);"
    page = open_page("tiles/mat.js", ["tiles/tiles.css"], {}, script, answer)
    finger = Finger(SimpleNamespace(page=page), root=".pk-widget")
    for step in names["plan"](names["pk"].solve(mat.board)):
        finger.place(*step)
    expect(page.locator(".pk-ubongo")).to_have_text("Ubongo!")
    assert mat.board.is_solved()


def test_any_seat_sits_at_the_bottom_and_sees_only_its_own_hand(open_page):
    game = quiet_scene(["pink 1, pink 4", "grey 2, grey 5", "blue 2, red 3"], starter=2)

    def answer(message):
        if message:
            game.play(2, message["card"])
        return ding_scene.seat_scene(game, 2)

    script = (
        f"const show = view.makeTable(frame, {json.dumps(ding_scene.choices(game.rules))}).draw;"
    )
    sheets = [*ding_scene.STYLES, "ding_table/table.css"]
    page = open_page("ding_table/table.js", sheets, {}, script, answer)
    expect(page.locator(".pk-prompt")).to_contain_text("Your turn")
    heights = [seat.bounding_box()["y"] for seat in page.locator(".pk-seat").all()]
    assert heights[2] > max(heights[:2])
    page.get_by_role("button", name="Play the blue 2").tap()
    expect(page.locator(".pk-hand .pk-card")).to_have_count(1)
    expect(page.locator(".pk-prompt")).to_have_text(f"{game.names[0]}’s turn.")
    assert "pink 1" not in page.content() and "grey 2" not in page.content()


def test_a_colours_name_is_whole_on_a_narrow_card_in_every_language(open_page):
    faces = {
        language: translate([scene.card(card) for card in ding.DECK[::9]], language)
        for language in LANGUAGES
    }
    script = """const show = (faces) => Object.entries(faces).forEach(([lang, cards]) =>
        root.append(...cards.map((it) => view.wholeCard(it, { lang, style: "width: 84px" }))));"""
    page = open_page("scene/cards.js", ["scene/cards.css"], {}, script, lambda message: faces)
    names = page.locator(".pk-card small")
    expect(names).to_have_count(9 * len(LANGUAGES))
    assert "pomarańczowa" in names.all_inner_texts()
    for name, card in zip(names.all(), page.locator(".pk-card").all(), strict=True):
        inner, outer = name.bounding_box(), card.bounding_box()
        assert name.evaluate(LINES) == 1
        assert inner["x"] + inner["width"] <= outer["x"] + outer["width"], name.inner_text()
