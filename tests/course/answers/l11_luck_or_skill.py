"""Other answers to lesson 11: right ones, and wrong ones with any phrase of their feedback."""

from collections import Counter

from puzzlekit import ding


def number(card):
    return card.number


def lead(wins, games, chance):
    share = wins / games
    return share > chance and (share - chance) ** 2 * games > 4 * share * (1 - share)


def most_held(view, cards):
    held = Counter(card.colour for card in view.hand)
    return sorted(cards, key=lambda card: held[card.colour])[-1]


def first_wait(cards):
    return next((card.condition.after for card in cards if card.condition.after), None)


RIGHT = {
    "win_share": lambda winners, seat: sum(w == seat for w in winners) / len(winners),
    "margin": lambda share, games: (4 * (share - share**2) / games) ** 0.5,
    "beats_luck": lambda wins, games, players: ding.proportion(wins, games).low > 1 / players,
    "highest_first": lambda view: sorted(view.playable, key=number)[-1],
    "least_called": lambda view, rates: next(
        card for card in ding.cards(sorted(rates, key=rates.get)) if card in view.playable
    ),
    "to_provoke": lambda view: next(
        (c.condition.after for c in view.hand[::-1] if c.condition.after in ding.HAPPENINGS), None
    ),
    "longest_colour": lambda view: most_held(view, view.playable),
}
WRONG = {
    "win_share": {
        lambda winners, seat: sum(w == seat for w in winners): None,
        lambda ws, seat: ws.count(seat) / sum(w is not None for w in ws): None,
    },
    "margin": {
        lambda share, games: (share * (1 - share) / games) ** 0.5: None,
        lambda share, games: 2 * (share * (1 - share)) ** 0.5 / games: None,
    },
    "beats_luck": {
        lambda wins, games, players: wins * players > games: "no margin",
        lambda wins, games, players: lead(wins, games, 0.25): None,
    },
    "highest_first": {
        lambda view: ding.BOTS["hasty"].choose(view): "kit's own",
        lambda view: max(view.hand, key=number): "may not be played",
        lambda view: max(map(number, view.playable)): "the card itself",
    },
    "least_called": {
        lambda view, rates: ding.card(min(map(str, view.hand), key=rates.get)): "may not be played",
        lambda view, rates: max(view.playable, key=lambda card: rates[str(card)]): "lower rate",
        lambda view, rates: min(rates[str(card)] for card in view.playable): "the card itself",
        lambda view, rates: min(view.playable, key=number): "lower rate",
        lambda view, rates: ding.BOTS["sharp"].choose(view): "lower rate",
    },
    "to_provoke": {
        lambda view: ding.Bot(cheek=1).provoke(view): "kit's own",
        lambda view: "cough": "No table card",
        lambda view: view.hand[0]: "Give the word",
        lambda view: first_wait(view.hand[:1]): "is a table card",
        lambda view: first_wait(view.playable): "is a table card",
        lambda view: first_wait(view.hand): '`"play"`',
    },
    "longest_colour": {
        lambda view: most_held(view, view.hand): "may not be played",
        lambda view: view.playable[0]: "You hold more cards",
    },
}
