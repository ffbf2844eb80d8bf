"""Python is busy, out of reach, restarted or stopped: with every widget."""

from activities import CELLS, SAMPLES, make_move, outputs
from jupyter_driver import KERNEL
from playwright.sync_api import expect

STILL_BRIGHT = """(parts) => parts
    .filter((it) => !it.closest("[inert]") || getComputedStyle(it.closest("[inert]")).opacity > 0.5)
    .map((it) => it.cloneNode().outerHTML)"""
RECONNECT = f"""(address) => {{
    const kernel = {KERNEL};
    kernel.serverSettings.wsUrl = address;
    kernel.reconnect().catch(() => {{}});
}}"""


def news(output):
    return output.locator(".pk-python-news").filter(visible=True)


def expect_greyed_out(output, words):
    expect(news(output)).to_contain_text(words)
    parts = output.locator(".pk-holder").locator(".pk-widget, button, input, select, [role=slider]")
    assert parts.count() and parts.evaluate_all(STILL_BRIGHT) == []


def test_each_widget_waits_while_python_is_busy_and_greys_out_while_it_is_gone(open_notebook):
    notebook = open_notebook(*CELLS)
    page = notebook.page
    before = {name: notebook.eval(f"repr({name})") for name in SAMPLES}
    with notebook.python_held_up():
        for name, output in outputs(notebook):
            SAMPLES[name].move(output)
        for _, output in outputs(notebook):
            expect(news(output)).to_contain_text("Python is busy")
            expect(output.locator("[inert]")).to_have_count(0)
    for name, output in outputs(notebook):
        notebook.wait_until(f"repr({name}) != {before[name]!r}")
        expect(news(output)).to_have_count(0)

    address = page.evaluate(f"{KERNEL}.serverSettings.wsUrl")
    page.evaluate(RECONNECT, address + "nowhere/")
    for _, output in outputs(notebook):
        expect_greyed_out(output, "lost touch with Python")
    page.evaluate(RECONNECT, address)
    expect(page.locator(".pk-holder > [inert]")).to_have_count(0)
    make_move(notebook, "replay", dict(outputs(notebook))["replay"])

    page.evaluate(f"{KERNEL}.restart()")
    for key in "ddr":  # The learner was in mid-game.
        page.keyboard.press(key)
    for _, output in outputs(notebook):
        expect_greyed_out(output, "Python was restarted")
    assert notebook.cell_types() == ["code"] * len(CELLS)


def test_a_lost_move_and_each_way_to_lose_the_kernel_are_told(open_notebook):
    notebook = open_notebook(*CELLS[:2])
    output = notebook.cell(1)
    expect(output.locator(".pk-holder")).to_have_attribute("data-link", "live")
    notebook.exec("play.comm.on_msg(lambda _: play.comm.on_msg(play._handle_msg))")  # Drops one.
    SAMPLES["play"].move(output)
    expect(news(output)).to_contain_text("may not have reached Python")
    make_move(notebook, "play", output)

    # Another tab restarts it.
    [session] = notebook.sessions()
    notebook.lab.request("POST", f"api/kernels/{session['kernel']['id']}/restart")
    notebook.page.keyboard.press("h")  # If the page missed the shutdown, the next move finds out.
    expect_greyed_out(output, "Python was restarted")

    notebook.page.evaluate(f"{KERNEL}.reconnect()")  # This waits for the new kernel.
    notebook.run_all()
    expect(output.locator(".pk-holder")).to_have_attribute("data-link", "live")
    notebook.command("notebook:shutdown-kernel")
    expect_greyed_out(output, "Python has stopped")
