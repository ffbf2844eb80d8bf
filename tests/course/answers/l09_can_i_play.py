"""Other answers to lesson 9: right ones, and wrong ones with any phrase of their feedback."""

import random
from fractions import Fraction
from math import perm

from puzzlekit import ding


def chance(size):
    return Fraction(perm(64, size), perm(80, size))


def stuck_hands(size, trials):
    return sum(min(random.sample(range(80), size)) >= 16 for _ in range(trials))


def seeded_once(size, trials):
    random.seed(7)
    return stuck_hands(size, trials) / trials


def seeded_for_each_hand(size, trials):
    return sum(seeded_once(size, 1) for _ in range(trials)) / trials


def too_risky(risk):
    return len([size for size in range(1, 65) if chance(size) >= risk])


RIGHT = {
    "can_follow": lambda card, top: len({card.colour, top.colour, card.number, top.number}) < 4,
    "legal_cards": lambda hand, top: (card for card in reversed(hand) if top.matches(card)),
    "chance_stuck": chance,
    "simulate_stuck": seeded_once,
    "cards_needed": lambda risk: too_risky(risk) + 1,
}
WRONG = {
    "can_follow": {
        lambda card, top: card.matches(top): "kit's own",
        lambda card, top: bool(ding.situation([card], [top]).playable): "kit's own",
        lambda card, top: card.colour == top.colour and card.number == top.number: None,
        lambda card, top: card.colour == top.colour: "same number",
    },
    "legal_cards": {
        lambda hand, top: ding.situation(hand, [top]).playable: "kit's own",
        lambda hand, top: list(filter(top.matches, hand))[:1]: None,
        lambda hand, top: list(map(top.matches, hand)): None,
        lambda hand, top: [hand[0]] * hand[0].matches(top): None,
    },
    "chance_stuck": {
        lambda size: (64 / 80) ** size: "dealt card is gone",
        lambda size: 1 - float(chance(size)): None,
        lambda size: 0 * float(chance(size)): None,
        lambda size: perm(63, size - 1) / perm(79, size - 1): None,
        lambda size: perm(64, size) / 80**size: "80 goes down too",
    },
    "simulate_stuck": {
        lambda size, trials: round(chance(size) * trials) / trials: "too exact",
        lambda size, trials: stuck_hands(size, trials - 1) / trials: "never got 1",
        stuck_hands: "not a share",
        seeded_for_each_hand: "came out the same",
        lambda size, trials: 1 - stuck_hands(size, trials) / trials: "those that cannot",
        lambda size, trials: stuck_hands(size, 1): "came out the same",
        lambda size, trials: float(chance(size)): "No whole number",
        lambda size, trials: stuck_hands(8, trials) / trials: "for 8 cards",
    },
    "cards_needed": {too_risky: None, lambda risk: too_risky(risk) + 2: None},
}
