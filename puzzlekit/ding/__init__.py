"""DING!: the cards, the game, bots, and a lab for asking questions of it."""

from puzzlekit.ding.arranging import arrange, show, situation
from puzzlekit.ding.bots import BOTS, Bot
from puzzlekit.ding.deck.cards import DECK, card, cards
from puzzlekit.ding.deck.happenings import HAPPENINGS
from puzzlekit.ding.deck.vocabulary import COLOURS, Card, Condition
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.lab.comparison import compare
from puzzlekit.ding.lab.simulation import simulate
from puzzlekit.ding.lab.stats import mean, proportion
from puzzlekit.ding.live.openers import panel, play, replay
from puzzlekit.ding.rules import Rules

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
