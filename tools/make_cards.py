"""Make the 64 stored cards, so that the rulebook's hint table is true of them.

    .venv/bin/python tools/make_cards.py

Printed cards and saved notebooks refer to these cards by name, so the deck must stay as it is.
A test checks that this script still makes exactly the stored deck.
"""

import json
import random
from collections import Counter
from pathlib import Path

from puzzlekit.tiling.grids import TRIANGLE
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Shape, free_form
from puzzlekit.ubongo.cards import TILES
from puzzlekit.ubongo.generator import attempt, shuffled

HINTS = Path(__file__).with_name("trigo-hints.json")  # The tiles of each card's left area.
DECK = Path(__file__).parents[1] / "puzzlekit" / "ubongo" / "cards.json"
MOST_USES = 2  # How often one outline may appear in the deck.


def make_deck() -> list[Puzzle]:
    dice = random.Random(1)
    deck: list[Puzzle] = []
    pairs: set[frozenset[Shape]] = set()
    uses: Counter[Shape] = Counter()
    for name, left in json.loads(HINTS.read_text(encoding="utf-8")).items():
        while not deck or deck[-1].name != name:
            right = shuffled(dice, [number for number in TILES if number not in left])[: len(left)]
            if card := attempt(dice, left, right, name):
                pair = frozenset(free_form(TRIANGLE, area) for area in card.areas)
                if pair not in pairs and all(uses[outline] < MOST_USES for outline in pair):
                    pairs.add(pair)
                    uses.update(pair)
                    deck.append(card)
    return deck


def as_json(deck: list[Puzzle]) -> str:
    """One card to a line."""
    lines = []
    for card in deck:
        entry = {"tiles": list(card.tiles), "areas": [sorted(area) for area in card.areas]}
        lines.append(f'"{card.name}":{json.dumps(entry, separators=(",", ":"))}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    DECK.write_text(as_json(make_deck()), encoding="utf-8", newline="\n")
