"""The three ways to open DING! on screen. The widgets are loaded only when one is asked for."""

import time
from collections.abc import Sequence
from typing import Any

from puzzlekit.ding.game import Game
from puzzlekit.ding.lab.seating import Player
from puzzlekit.ding.live.clock import Clock
from puzzlekit.ding.live.table import Table
from puzzlekit.ding.rules import Rules


def play(
    bots: int | Sequence[Player] | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    *,
    pace: str = "normal",
    coach: bool = False,
    game: Game | None = None,
    clock: Clock = time.monotonic,
) -> Any:
    """Sit down at the table, and play against bots in real time.

    bots   how many, from 1 to 6 (3 unless you say), or a list such as ["sleepy", my_bot]
    seed   the same seed gives the same deals; None gives new ones
    pace   "slow", "normal", "fast" or "untimed"
    coach  mark the cards that can be played or called
    game   start from a scene made by `ding.arrange`; you have its first hand
    """
    from puzzlekit.widgets.ding_table.widget import TableWidget

    return TableWidget(Table(bots, rules, seed, pace, game, clock), coach)


def replay(source: Any = None, number: int | None = None, *, step: int = 0) -> Any:
    """Go through a game step by step, with all hands open.

    ding.replay()             the game that you played last
    ding.replay(table)        the latest game at `table = ding.play()`
    ding.replay(results, 17)  game 17 of a simulation
    ding.replay(game)         any Game
    """
    from puzzlekit.widgets.ding_replay.widget import Replay, find_game

    return Replay(find_game(source, number), step)


def panel(*bots: Player, games: int = 200, seed: int | None = 1) -> Any:
    """Run experiments with sliders. Any bots that you give join the ones to choose from."""
    from puzzlekit.widgets.ding_panel.widget import Panel

    return Panel(bots, games, seed)
