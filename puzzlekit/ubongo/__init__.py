"""Ubongo Trigo: seven tiles, 64 cards, new cards on demand, and the game itself."""

from typing import TYPE_CHECKING, Any

from puzzlekit.ubongo.cards import TILES, card, difficulty, hint_for, names
from puzzlekit.ubongo.generator import generate

if TYPE_CHECKING:
    from puzzlekit.widgets.match.widget import play

__all__ = ["TILES", "card", "difficulty", "generate", "hint_for", "names", "play"]


def __getattr__(name: str) -> Any:
    """The widgets are slow to load, so `play` is imported on first use."""
    if name != "play":
        raise AttributeError(f"module 'puzzlekit.ubongo' has no attribute {name!r}")
    from puzzlekit.widgets.match.widget import play

    return play


def __dir__() -> list[str]:
    return __all__
