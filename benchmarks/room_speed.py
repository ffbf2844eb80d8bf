"""How soon a check reaches the teacher's grid, and how much memory a room takes.

Simulated pupils work in the real command, and then in a bare tornado server that keeps nothing and
only passes each check on. With --first-visit, Chromium measures what a first visit downloads.
"""

import asyncio
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
from measure import print_header, print_machine, print_row
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.web import Application, RequestHandler
from tornado.websocket import WebSocketHandler, websocket_connect

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
import room_driver  # noqa: E402
from web_driver import hosts_cookie  # noqa: E402

CLASSES, SECONDS = (40, 400), 30
SAVES_EVERY, CHECKS_EVERY = 5, 15  # seconds, on average
NOTEBOOK = (ROOT / "solutions" / "02-where-is-a-triangle.ipynb").read_bytes()


async def bare_server() -> None:
    teachers = set()

    class Socket(WebSocketHandler):
        def open(self, whose):
            if whose == "teacher/socket":
                teachers.add(self)

        def on_message(self, message):
            pass

    class File(RequestHandler):
        def put(self, path):
            for teacher in teachers if path == room_driver.CHECKS else ():
                row = {"id": self.request.headers["X-Token"]}
                row["cells"] = [json.loads(self.request.body)["is_up"]]
                teacher.write_message({"type": "room", "rows": [row]})

    app = Application([("/work/(.*)", File), ("/(.*)", Socket)])
    [socket] = app.listen(0, "127.0.0.1", backlog=1024)._sockets.values()
    print(socket.getsockname()[1], flush=True)
    await asyncio.Event().wait()


async def lesson(server, tokens: dict[str, str]) -> tuple[list[float], list[float]]:
    """The seconds that each check took to reach the grid, and each notebook to be saved."""
    address, web = f"127.0.0.1:{server.port}", AsyncHTTPClient(max_clients=1000)
    on_their_way, checks, saves = {pupil: {} for pupil in tokens}, [], []

    def take_in(text):
        view, now = json.loads(text or "{}"), time.perf_counter()
        for row in view.get("rows", []):
            waiting, shown = on_their_way[row["id"]], (row["cells"][0] or {}).get("hints", 0)
            checks.extend(now - waiting.pop(number) for number in list(waiting) if number <= shown)

    async def repeat(pupil, path, every):
        dice, number = random.Random(pupil + path), 0
        while time.perf_counter() + (pause := dice.uniform(0, 2 * every)) < end:
            await asyncio.sleep(pause)
            number, began, body = number + 1, time.perf_counter(), NOTEBOOK
            if path == room_driver.CHECKS:  # The number of hints tells the checks apart.
                on_their_way[pupil][number] = began
                record = {f"earlier_{n}": room_driver.passed(1) for n in range(20)}
                body = json.dumps(
                    record | {"is_up": room_driver.failing(time.time(), hints=number)}
                )
            headers = {"X-Token": tokens[pupil], "X-Changes": json.dumps({"here": number})}
            await web.fetch(
                f"http://{address}/work/{path}", method="PUT", headers=headers, body=body
            )
            if body is NOTEBOOK:
                saves.append(time.perf_counter() - began)

    async def keep_in_touch(token):
        socket = await websocket_connect(f"ws://{address}/pupil", on_message_callback=str)
        await socket.write_message(
            json.dumps({"type": "hello", "token": token, "time": 1000 * time.time()})
        )
        while time.perf_counter() < end:
            await asyncio.sleep(random.uniform(1, 3))
            await socket.write_message('{"type": "ping"}')
        socket.close()

    grid = HTTPRequest(f"ws://{address}/teacher/socket", headers={"Cookie": hosts_cookie(server)})
    teacher = await websocket_connect(grid, on_message_callback=take_in)
    end = time.perf_counter() + SECONDS
    await asyncio.gather(
        *map(keep_in_touch, tokens.values()),
        *(repeat(pupil, "exercises/02.ipynb", SAVES_EVERY) for pupil in tokens),
        *(repeat(pupil, room_driver.CHECKS, CHECKS_EVERY) for pupil in tokens),
    )
    await asyncio.sleep(2)
    teacher.close()
    assert not any(on_their_way.values()), "A check never reached the grid."
    return checks, saves


def percentile(seconds: list[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=20)[-1]


def measure(home: Path, size: int) -> list[object]:
    folder, roster = home / f"class-{size}", home / "class.csv"
    roster.write_text("\n".join(["Name", *(f"Pupil No{n}" for n in range(size))]), encoding="utf-8")
    assert room_driver.prepare(folder, "--roster", roster, "--lessons", "2") == 0
    with room_driver.opened(folder) as server:
        tokens = {id: server.room.token(each) for id, each in server.room.store.members.items()}
    with room_driver.started(folder) as server:
        process = psutil.Process(server.process.pid)
        empty = process.memory_info().rss
        checks, saves = asyncio.run(lesson(server, tokens))
        full = process.memory_info().rss
    with subprocess.Popen([sys.executable, __file__, "--bare"], stdout=subprocess.PIPE) as bare:
        try:
            peer = SimpleNamespace(port=int(bare.stdout.readline()), key="")
            relayed, _ = asyncio.run(lesson(peer, {id: id for id in tokens}))
        finally:
            bare.kill()
    ours, theirs = percentile(checks), percentile(relayed)
    times = [f"{ours:.0f}", f"{theirs:.0f}", f"{ours / theirs:.0f}x", f"{percentile(saves):.0f}"]
    return [size, len(checks), *times, f"{full / 1e6:.0f}", f"{(full - empty) / size / 1e3:.0f}"]


def first_visit(home: Path) -> None:
    """From the code to the first live puzzle, with and without compression."""
    from playwright.sync_api import sync_playwright
    from site_driver import Visit
    from site_speed import CHROMIUM, count_what_is_sent, sent

    from puzzlekit.classroom.web import handlers

    with room_driver.started(home / "real", "--lessons", "1-2"):
        count_what_is_sent()
    print_header("A first visit", "MB")
    with sync_playwright() as playwright, room_driver.opened(home / "real") as server:
        server.teacher.ask("add", name="Ada King")
        code = server.teacher.code_of("Ada King")
        for label in ("Compressed", "Uncompressed"):
            sent.clear()
            with playwright.chromium.launch_persistent_context(home / label, **CHROMIUM) as context:
                beside = SimpleNamespace(page=context.pages[0])
                visit = Visit(None, f"http://127.0.0.1:{server.port}/", name=None, beside=beside)
                visit.page.goto(visit.link)
                visit.dialog.get_by_role("textbox").fill(code)
                visit.press("Start")
                visit.wait_for_python()
                visit.cell_with("pk.play").locator(".cm-line").last.click()
                visit.page.keyboard.press("Control+Enter")
                visit.page.wait_for_selector(".pk-play")
            print_row([label, f"{sum(sent) / 1e6:.1f}"])
            handlers.compressed = lambda path, version: None


if __name__ == "__main__" and "--bare" in sys.argv:
    asyncio.run(bare_server())
elif __name__ == "__main__":
    print_machine("tornado")
    with tempfile.TemporaryDirectory() as scratch:
        if "--first-visit" in sys.argv:
            first_visit(Path(scratch))
        else:
            rows = [measure(Path(scratch), size) for size in CLASSES]
            titles = ["Check ms", "Bare ms", "Ratio", "Save ms", "MB", "kB for each pupil"]
            print_header("Pupils", "Checks", *titles)
            for row in rows:
                print_row(row)
