"""A widget of a maintainer's own, made as the manual says."""

from playwright.sync_api import expect

SCRIPT = """
import { button } from "../shared/dom.js";
import { mount } from "../shared/mount.js";

function render({ model, el }) {
  const { root, watch, send, say, stop } = mount(model, el, { name: "tally" });
  const add = root.appendChild(button("", () => send({ type: "add" })));
  watch("total", (total) => (add.textContent = say("Add one to {total}", { total })));
  return stop;
}

export default { render };
"""
TALLY = f"""
import traitlets
from puzzlekit.pictures.picture import Picture
from puzzlekit.widgets import assets
from puzzlekit.widgets.base import Activity

read = assets._read
assets._read = lambda path: {SCRIPT!r} if path == "tally/tally.js" else read(path)
SLOW_COMPUTER = "await new Promise((resolve) => setTimeout(resolve, 2500));"

class Tally(Activity):
    _esm = SLOW_COMPUTER + assets.script("tally/tally.js")
    _css = assets.styles()
    LABEL = "Tally"
    total = traitlets.Int().tag(sync=True)
    describe = lambda self: "Tally"
    picture = lambda self: Picture("Nothing")

    def on_add(self, message):
        self.total += 1
        raise ValueError("<b>as text</b>")

tally = Tally()
tally.total = 7
tally
"""


def test_it_works_on_a_slow_computer_shows_errors_as_text_and_lets_ctrl_s_out(open_notebook):
    notebook = open_notebook(TALLY)
    notebook.page.get_by_role("button", name="Add one to 7").click()
    expect(notebook.page.locator(".pk-error")).to_have_text("ValueError: <b>as text</b>")
    notebook.page.keyboard.press("r")
    expect(notebook.page.get_by_role("group", name="Tally")).to_have_text("Add one to 8")
    with notebook.page.expect_request(lambda r: r.method == "PUT" and "api/contents" in r.url):
        notebook.page.keyboard.press("ControlOrMeta+s")
