"""Other answers to lesson 10: right ones, and wrong ones with any phrase of their feedback."""

from itertools import combinations

from puzzlekit import ding

MOVES = {"play", "draw", "call"}


def numbers(view):
    return [card.number for card in view.discards]


def in_colour(view, card):
    return len([other for other in view.hand if other.colour == card.colour])


def whose_turn(log, players):
    return next(((seat + 1) % players for seat, what in log[::-1] if what in MOVES), 0)


def cough_counts(log, me):
    for seat, what in reversed(log):
        if what in MOVES or (what == "cough" and seat != me):
            return what == "cough"
    return False


def last_cough_decides(log, me):
    counts = False
    for seat, what in log:
        if what not in ("yawn", "laugh"):
            counts = what == "cough" and seat != me
    return counts


RIGHT = {
    "left_of": lambda seat, players: 0 if seat == players - 1 else seat + 1,
    "adds_to_ten": lambda view: sum(numbers(view)[::-1][:2]) == 10,
    "three_of_a_colour": lambda view: any(
        a.colour == b.colour == c.colour for a, b, c in combinations(view.hand, 3)
    ),
    "whose_turn": whose_turn,
    "cough_counts": cough_counts,
}
WRONG = {
    "left_of": {
        lambda seat, players: ding.Game(players).left_of(seat): "kit's own",
        lambda seat, players: seat + 1 % players: None,
        lambda seat, players: (seat + 1) % 4: None,
    },
    "adds_to_ten": {
        lambda view: ding.card("yellow 2").condition.holds(view): "kit's own",
        lambda view: ding.card("yellow 2") in view.callable: "kit's own",
        lambda view: sum(numbers(view)[:2]) == 10: None,
        lambda view: sum(numbers(view)[-2:]) > 9: None,
    },
    "three_of_a_colour": {
        lambda view: ding.card("red 2").condition.test(view): "kit's own",
        lambda view: any(in_colour(view, card) == 3 for card in view.hand): "four of a colour",
        lambda view: in_colour(view, view.hand[0]) > 2: None,
        lambda view: view.hand.count("red") >= 3: None,
    },
    "whose_turn": {
        lambda log, players: (log[-1][0] + 1) % players if log else 0: None,
        lambda log, players: len([e for e in log if e[1] in MOVES]) % players: "turn jumps",
        lambda log, players: next(
            ((seat + 1) % players for seat, what in log[::-1] if what not in ("cough", "yawn")), 0
        ): None,
    },
    "cough_counts": {
        lambda log, me: any((seat, "cough") in log for seat in {0, 1, 2} - {me}): None,
        lambda log, me: cough_counts(log, None): None,
        last_cough_decides: None,
    },
}
