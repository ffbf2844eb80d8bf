"""Games on a clock that moves only when a test says so, with or without a server."""

import asyncio
from contextlib import contextmanager
from functools import cache
from random import Random

from ding_tables import Clock
from web_driver import running

import puzzlekit as pk
from puzzlekit import ding
from puzzlekit.classroom.play.games import Games
from puzzlekit.classroom.play.routes import ROUTES
from puzzlekit.classroom.web.server import SCRIPTS
from puzzlekit.widgets.tiles.scene import MatScene


def new_games(kind, options=(), **settings):
    games = Games(kind, clock=Clock(), dice=Random(1), **settings)
    games.dice.shuffle = lambda people: None  # People sit in the order in which they joined.
    games.options.update(options)
    return games


def wait(games, seconds):
    for _ in range(round(seconds * 2)):
        games.clock.now += 0.5
        games.tick()


def lay_out(table, hands, discards="blue 7"):
    """Give a DING! table these cards, with seat 0 to move, and bots that never cough."""
    game = table.game
    scene = ding.arrange(hands, discards)
    game.rules = ding.Rules(liveliness=0)
    game.start(scene.hands, scene.discards, scene.draw_pile)


@cache
def drops(puzzle):
    """The messages that solve a card."""
    scene, placed = MatScene(puzzle), pk.solve(puzzle).placed
    return [
        {"type": "drop", "tile": scene.labels.index(label), "spot": scene.spot(label, cells)}
        for label, cells in placed.items()
    ]


@contextmanager
def serving(games):
    """Gives a server whose `do(function, ...)` runs something in the server's own thread."""
    with running([SCRIPTS, *ROUTES], games=games) as server:

        def do(function, *arguments):
            async def call():
                return function(*arguments)

            return asyncio.run_coroutine_threadsafe(call(), server.loop).result(60)

        server.do, server.games = do, games
        server.wait = lambda seconds: do(wait, games, seconds)
        yield server
