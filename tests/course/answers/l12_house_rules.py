"""Other answers to lesson 12: right ones, and wrong ones with any phrase of their feedback."""

import random

from puzzlekit import ding

DICE = random.Random(1)
ALWAYS = ding.Condition("always", lambda view: True)


def differences(house, normal):
    return [house[deal] - normal[deal] for deal in range(len(house))]


def conclusion(low, high):
    if low <= 0 <= high:
        return "cannot tell"
    return "shorter" if low < 0 else "longer"


RIGHT = {
    "mean_difference": lambda house, normal: sum(differences(house, normal)) / len(normal),
    "conclusion": conclusion,
    "my_condition": lambda view: view.discards[-3].number == view.top.number,
    "break_time_rules": lambda: ding.Rules(hand_size=6, liveliness=4),
}
WRONG = {
    "mean_difference": {
        lambda house, normal: sum(differences(house, normal)): None,
        lambda house, normal: sum(differences(normal, house)) / len(house): None,
        lambda house, normal: sum(house) - sum(normal) / len(house): None,
    },
    "conclusion": {
        lambda low, high: "longer" if (low + high) / 2 > 0 else "shorter": None,
        lambda a, b: "longer" if a >= 0 else "shorter" if b <= 0 else "cannot tell": None,
    },
    "my_condition": {
        lambda view: ding.card("yellow 2").condition.holds(view): "kit's own",
        lambda view: DICE.random() < 0.1: "only on the view",
        lambda view: view.top.number % 2 == 1: "too easy",
        lambda view: view.top.number > 3: "too easy",
        lambda view: view.top.colour == "purple": "never true",
        lambda view: view.top == ding.card("blue 7"): "too rare",
        lambda view: view.top.colour == "red" or "blue": "always true",
    },
    "break_time_rules": {
        lambda: ding.Rules(hand_size=6, conditions=dict.fromkeys(ding.DECK, ALWAYS)): "too short",
        lambda: ding.Rules(): "too long",
        lambda: ding.Rules(hand_size=6): "cards go faster",
        lambda: ding.Rules(hand_size=6, liveliness=2): "too long",
        lambda: ding.Rules(hand_size=3): "at least 6",
        lambda: ding.Rules(max_turns=25): "before anybody won",
    },
}
