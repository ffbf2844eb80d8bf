from playwright.sync_api import expect

DEMO = '''
from puzzlekit.pictures.picture import Picture
from puzzlekit.widgets.base import Activity, assets

class Demo(Activity):
    _esm = assets("shared.js") + """
        export default { render({ model, el }) {
            const { root, stop } = mount(model, el, { name: "demo", label: "Demo" });
            root.append(button("Go", () => model.send({ type: "go" })));
            return stop;
        } }"""
    _css = assets("shared.css")
    pressed = 0
    describe = lambda self: "Demo"
    picture = lambda self: Picture("Nothing")

    def on_go(self, message):
        self.pressed += 1
        raise ValueError("<b>as text</b>")

demo = Demo()
demo
'''


def test_an_error_in_python_shows_as_text_and_only_the_save_key_leaves_the_widget(open_notebook):
    notebook = open_notebook(DEMO)
    notebook.page.get_by_role("button", name="Go", exact=True).click()
    expect(notebook.page.locator(".pk-error")).to_have_text("ValueError: <b>as text</b>")
    notebook.page.keyboard.press("r")
    assert notebook.eval("demo.pressed") == 1
    expect(notebook.page.locator(".pk-demo")).to_be_visible()
    with notebook.page.expect_request(
        lambda r: r.method == "PUT" and "api/contents" in r.url, timeout=30_000
    ):
        notebook.page.keyboard.press("ControlOrMeta+s")
