"""DING!: the cards, the game, bots, and a lab for asking questions of it."""

from puzzlekit.ding.arranging import arrange, show, situation
from puzzlekit.ding.bots import BOTS, Bot
from puzzlekit.ding.deck.cards import DECK, card, cards
from puzzlekit.ding.events import Event
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.happenings import HAPPENINGS
from puzzlekit.ding.lab.comparison import Comparison, compare
from puzzlekit.ding.lab.simulation import Results, simulate
from puzzlekit.ding.lab.stats import Estimate, mean, proportion
from puzzlekit.ding.live import panel, play, replay
from puzzlekit.ding.rivals import RIVALS, Ladder, ladder
from puzzlekit.ding.rules import Rules
from puzzlekit.ding.saved import load_games
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import COLOURS, Card, Condition

__all__ = [
    "BOTS",
    "COLOURS",
    "DECK",
    "HAPPENINGS",
    "RIVALS",
    "Bot",
    "Card",
    "Comparison",
    "Condition",
    "Estimate",
    "Event",
    "Game",
    "IllegalMove",
    "Ladder",
    "Results",
    "Rules",
    "View",
    "arrange",
    "card",
    "cards",
    "compare",
    "ladder",
    "load_games",
    "mean",
    "panel",
    "play",
    "proportion",
    "replay",
    "show",
    "simulate",
    "situation",
]
