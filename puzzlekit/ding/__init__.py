"""DING!: the cards, the game, bots, and a lab for asking questions of it."""

from .arranging import arrange, show, situation
from .bots import BOTS, Bot
from .comparison import compare
from .deck import DECK, card, cards
from .game import Game, IllegalMove
from .happenings import HAPPENINGS
from .rules import Rules
from .simulation import simulate
from .stats import mean, proportion
from .table_openers import panel, play, replay
from .vocabulary import COLOURS, Card, Condition

__all__ = [
    "BOTS",
    "COLOURS",
    "DECK",
    "HAPPENINGS",
    "Bot",
    "Card",
    "Condition",
    "Game",
    "IllegalMove",
    "Rules",
    "arrange",
    "card",
    "cards",
    "compare",
    "mean",
    "panel",
    "play",
    "proportion",
    "replay",
    "show",
    "simulate",
    "situation",
]
