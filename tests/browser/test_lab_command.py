"""`puzzlekit lab`, from the wheel, as a newcomer meets it."""

import asyncio
import json
import re
import secrets
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import nbformat
import psutil
import pytest
from playwright.sync_api import expect
from tornado.httpclient import AsyncHTTPClient
from tornado.httpserver import HTTPServer
from tornado.testing import bind_unused_port
from tornado.web import Application

from puzzlekit.classroom.desktop.lab import one_time_link


@contextmanager
def lab_command(installed, home, *options, no_browser=True):
    """Gives the address that the command prints."""
    port = f"--port={30_000 + secrets.randbelow(2_000)}"
    command = [installed.executable, "-m", "puzzlekit", "lab", port, *options]
    command += ["--no-browser"] * no_browser
    log = home / "lab.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            command, cwd=home, env=installed.env, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 300
        while not (found := re.search(rb"(http://\S+)\s", log.read_bytes())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_bytes()
            time.sleep(0.2)
        yield found[1].decode()
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in psutil.Process(server.pid).children(recursive=True):
                process.kill()
        server.kill()
        server.wait()


@pytest.fixture(scope="module")
def started(installed, tmp_path_factory):
    home = tmp_path_factory.mktemp("newcomer")
    with lab_command(installed, home) as address:
        yield address, home


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda r: r.abort())
        yield context.new_page()


def test_it_listens_on_loopback_and_asks_for_its_token(started, page):
    address = urlsplit(started[0])
    assert address.hostname == "127.0.0.1"
    contents = f"http://{address.netloc}/api/contents"
    assert page.request.get(contents).status == 403
    listing = json.loads(page.request.get(f"{contents}?{address.query}").body())
    assert {"notebooks", "exercises", "solutions"} <= {item["name"] for item in listing["content"]}


def test_the_start_page_opens_with_its_pictures(started, page):
    page.goto(started[0])
    page.locator(".jp-Notebook .jp-OutputArea img").first.wait_for(state="attached")
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("00-start.ipynb")
    assert "model not found" not in page.inner_text("body")


def test_the_browser_is_started_on_a_link_that_works_once(installed, tmp_path, page):
    """Other users can read a browser's arguments, and one from a Snap cannot read hidden files."""
    spy = "import sys, pathlib; pathlib.Path('opened').write_bytes(sys.argv[1].encode())"
    (tmp_path / "spy.py").write_text(spy, encoding="utf-8")
    browser = f'--ServerApp.browser="{installed.executable.as_posix()}" spy.py %s'
    with lab_command(installed, tmp_path, browser, no_browser=False) as printed:
        opened, deadline = tmp_path / "opened", time.monotonic() + 120
        while not (opened.exists() and (address := opened.read_text(encoding="utf-8"))):
            assert time.monotonic() < deadline
            time.sleep(0.2)
        token = printed.rpartition("token=")[2]
        assert address.startswith("http://127.0.0.1:") and token not in address
        page.goto(address)
        expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("00-start.ipynb")
        page.context.clear_cookies()
        again = page.request.get(address)
        assert "/login" in again.url and token not in again.url + again.text()
    assert b"file:" not in (tmp_path / "lab.log").read_bytes()


def test_a_link_that_nobody_followed_in_time_gives_no_token():
    app = Application()
    identity = SimpleNamespace(token="secret")
    server = SimpleNamespace(
        web_app=app, identity_provider=identity, base_url="/", default_url="/lab"
    )

    async def follow(seconds):
        socket, port = bind_unused_port()
        listener = HTTPServer(app)
        listener.add_socket(socket)
        server.connection_url = f"http://127.0.0.1:{port}/"
        link = one_time_link(server, seconds)
        reply = await AsyncHTTPClient().fetch(link, follow_redirects=False, raise_error=False)
        listener.stop()
        return reply.headers["Location"]

    with ThreadPoolExecutor(1) as thread:  # Playwright has an event loop running in this one.
        assert thread.submit(asyncio.run, follow(600)).result() == "/lab?token=secret"
        assert thread.submit(asyncio.run, follow(0)).result() == "/lab"


def trust(installed, path):
    signed = installed.python("-c", "from nbformat.sign import main; main()", path, cwd=path.parent)
    assert signed.returncode == 0, signed.stderr


def test_a_game_that_was_played_and_saved_shows_its_picture_the_next_day(started, page, installed):
    address, home = started
    lessons = home / "my-lessons" / "notebooks"
    shutil.copy(lessons / "00-start.ipynb", lessons / "today.ipynb")

    def visit(name):
        page.goto(address.replace("00-start", name).replace("/lab/", f"/lab/workspaces/{name}/"))

    visit("today")
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-CodeCell:visible .cm-content").first.press("Shift+Enter")
    page.locator(".pk-play").click()
    with page.expect_response(lambda r: r.request.method == "PUT" and "api/contents" in r.url):
        page.keyboard.press("ControlOrMeta+s")
    shutil.copy(lessons / "today.ipynb", lessons / "tomorrow.ipynb")  # It has no kernel yet.
    visit("tomorrow")  # Jupyter trusts no partly run notebook, and shows the plain picture.
    page.locator(".jp-CodeCell").first.locator(".jp-RenderedImage img").wait_for()

    trust(installed, shutil.copy(lessons / "today.ipynb", lessons / "trusted.ipynb"))
    visit("trusted")
    saved = page.locator(".pk-saved-picture")
    saved.locator("img").wait_for()
    expect(saved).to_contain_text("Run this cell to play")


def test_a_lesson_and_its_exercises_differ_in_their_tabs_and_keep_their_names(started, page):
    address, home = started
    link = nbformat.v4.new_markdown_cell("[Your turn](../exercises/twin.ipynb)")
    twins = {home / "my-lessons" / part / "twin.ipynb" for part in ("notebooks", "exercises")}
    python = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    for path in twins:
        nbformat.write(nbformat.v4.new_notebook(cells=[link], metadata=python), path)
    page.goto(address.replace("00-start", "twin"))
    page.get_by_role("link", name="Your turn").click()
    for label in ("exercises: twin.ipynb", "twin.ipynb"):
        expect(page.get_by_role("tab", name=re.compile(f"^{label}"))).to_have_count(1)
    assert set(home.rglob("*twin.ipynb")) == twins


def test_a_guide_opens_rendered(started, page):
    address, home = started
    (home / "my-lessons" / "plan.md").write_text("# My plan", encoding="utf-8")
    page.goto(address.replace("notebooks/00-start.ipynb", "plan.md"))
    page.locator(".jp-MarkdownViewer h1", has_text="My plan").wait_for()


def test_the_address_is_printed_for_a_user_with_their_own_token(installed, tmp_path):
    with lab_command(installed, tmp_path, "mine", "--IdentityProvider.token=my-own") as address:
        assert address.endswith("/lab/tree/notebooks/00-start.ipynb")
    assert (tmp_path / "mine" / "exercises").is_dir()


def test_the_doctor_examines_a_running_lab(started, installed):
    address, home = started
    printed = installed.run("doctor", cwd=home).stdout
    assert (
        f"running at http://{urlsplit(address).netloc}/: both widget extensions are on" in printed
    )
