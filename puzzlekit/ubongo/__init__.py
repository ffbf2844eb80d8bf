"""Ubongo Trigo: seven tiles, 64 cards, new cards on demand, and the game itself."""

from puzzlekit.ubongo.cards import card, hint_for, names
from puzzlekit.ubongo.generator import generate
from puzzlekit.ubongo.levels import difficulty
from puzzlekit.ubongo.tiles import TILES

__all__ = ["TILES", "card", "difficulty", "generate", "hint_for", "names"]
