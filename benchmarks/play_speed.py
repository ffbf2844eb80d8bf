"""How soon a move reaches the other screens, with ten tables playing at once on loopback.

The server is `puzzlekit play`, in a process of its own. Half the players read Polish. The peer is a
ping to the same server, which does nothing but answer it.
"""

import asyncio
import itertools
import json
import random
import re
import subprocess
import sys
from statistics import quantiles
from time import perf_counter

import psutil
from measure import print_header, print_machine, print_row
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

TABLES, SEATS = 10, 4
SECONDS = 20
THINKING = 1.0  # seconds between two moves at one table, on average


class Page:
    """What a page does, but for the drawing."""

    def __init__(self):
        self.shown, self.waiting, self.questions = {}, {}, itertools.count(1)
        self.changed_at = 0.0

    async def open(self, address, **headers):
        request = HTTPRequest(address, headers=headers)
        self.socket = await websocket_connect(request, on_message_callback=self.hear)
        return self

    def hear(self, text):
        message = json.loads(text or '{"type": "closed"}')
        if message["type"] == "show":
            self.shown |= message
            self.changed_at = perf_counter()
        elif message["type"] == "reply":
            self.waiting.pop(message["question"]).set_result(message)

    async def ask(self, type, **message):
        question = next(self.questions)
        self.waiting[question] = reply = asyncio.Future()
        self.socket.write_message(json.dumps({"type": type, "question": question, **message}))
        assert "refusal" not in await reply, reply.result()

    async def move(self, type, **move):
        await self.ask("move", move={"type": type, "table": self.shown["table"], **move})


def ding_move(pages, dice):
    """A call or a turn that the coach has marked, as (page, move)."""
    for page in pages:
        scene = page.shown["scene"]
        if scene["held"] or scene["stopped"] or not scene["started"]:
            return None
        for card, kind in itertools.product(scene["hand"], ("call", "play")):
            if card[f"{kind}able"]:
                return page, {"type": kind, "card": card["name"], "seen": scene["moment"]}
        if scene["mustDraw"]:
            return page, {"type": "draw"}
    return None


def ubongo_move(pages, dice):
    """The first tile goes onto the board or comes off it, which the others see as progress."""
    page = dice.choice(pages)
    scene, state = page.shown["scene"], page.shown["state"]
    if state["game"]["phase"] != "solving":
        return None
    spot = scene["kinds"][scene["tiles"][0]["kind"]]["places"][0][0]
    return page, {"type": "drop", "tile": 0, "spot": None if state["spots"][0] else spot}


async def play(pages, choose, dice, moves, pings):
    end = perf_counter() + SECONDS
    while perf_counter() < end:
        await asyncio.sleep(dice.expovariate(1 / THINKING))
        if not (chosen := choose(pages, dice)):
            await asyncio.gather(*(page.move("ready") for page in pages))
            continue
        (mover, move), sent = chosen, perf_counter()
        await mover.move(**move)
        others = [page for page in pages if page is not mover]
        await asyncio.gather(*(page.ask("ping") for page in others))  # All before it has arrived.
        moves += [page.changed_at - sent for page in others if page.changed_at > sent]
        sent = perf_counter()
        await mover.ask("ping")
        pings.append(perf_counter() - sent)


async def measure(game, port, key, server):
    address = f"ws://127.0.0.1:{port}"
    host = await Page().open(f"{address}/games/socket", Cookie=f"puzzlekit-key-{port}={key}")
    for option, value in {"size": str(SEATS), "coach": "on"}.items() if game == "ding" else ():
        await host.ask("order", action="choose", values=[option, value])
    pages = []
    for number, language in zip(range(TABLES * SEATS), itertools.cycle(["en", "pl"])):
        pages.append(await Page().open(f"{address}/play/socket?language={language}"))
        await pages[-1].ask("join", name=f"Player {number}")
    await host.ask("order", action="start")
    await asyncio.gather(*(page.ask("ping") for page in pages))
    tables = {}
    for page in pages:
        tables.setdefault(page.shown["table"], []).append(page)
    assert len(tables) == TABLES

    moves, pings, choose = [], [], ding_move if game == "ding" else ubongo_move
    before = sum(server.cpu_times()[:2])
    dice = random.Random(1)
    await asyncio.gather(*(play(each, choose, dice, moves, pings) for each in tables.values()))
    busy = (sum(server.cpu_times()[:2]) - before) / SECONDS
    moves_ms, pings_ms = ([1000 * q for q in quantiles(each, n=20)] for each in (moves, pings))
    times = [f"{ms:.1f}" for ms in (moves_ms[9], moves_ms[18], pings_ms[18])]
    print_row([game, len(moves), *times, f"{busy:.0%}"])


def main():
    print_machine("puzzlekit", "tornado")
    print_header("Game", "Arrivals", "Median, ms", "95%, ms", "A ping, 95%, ms", "Server's core")
    for game in ("ding", "ubongo"):
        options = ["--host", "127.0.0.1", "--port", "0", "--no-browser"]
        command = [sys.executable, "-m", "puzzlekit", "play", game, *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                line = next(line for line in process.stdout if "key=" in line)
                port, key = re.search(r":(\d+)/games\?key=(\S+)", line).groups()
                asyncio.run(measure(game, port, key, psutil.Process(process.pid)))
            finally:
                process.terminate()


if __name__ == "__main__":
    main()
