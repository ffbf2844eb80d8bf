"""Moments from real games that the DING! lessons' checks share, and ways to show them."""

from functools import cache
from typing import Any

from puzzlekit import ding
from puzzlekit.ding.view import View


@cache
def real_views() -> list[View]:
    """What the player whose turn it is sees, at each moment of a few games."""
    results = ding.simulate(games=6, seed=1)
    positions = [position for number in range(6) for position in results.game(number).positions]
    return [view for position in positions if (view := position.view(position.turn)).hand]


def describe_view(view: View) -> str:
    return f"your hand is {list(view.hand)}; the pile ends {list(view.discards[-3:])}"


def draw_view(yours: Any, expected: Any, view: View) -> Any:
    """The table, with the learner's card marked if they chose one."""
    return view.plot(marked=[card for card in view.hand if card == yours])
