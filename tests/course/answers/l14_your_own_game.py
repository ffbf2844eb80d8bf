"""Other answers to lesson 14: right ones, and wrong ones with any phrase of their feedback."""

import csv
import io
import random
from collections import Counter
from itertools import count
from math import sqrt

GAMES_SO_FAR = count()


def high_card(seed):
    """It has draws, a fixed length, a story and more keys, and it seeds the shared dice."""
    random.seed(seed)
    deck, lead = random.sample(range(12), 12), 0
    for _ in range(6):
        lead += 1 if deck.pop() > deck.pop() else -1
        print("Player 1 leads by", lead)
    return {"turns": 6, "winner": 1 if lead > 0 else 2 if lead < 0 else 0, "lead": lead}


def race(seed, goal=20, players=(1, 2)):
    luck, left = random.Random(seed), [goal, goal]
    for turn in count():
        left[turn % 2] -= luck.randint(1, 6)
        if left[turn % 2] <= 0:
            return {"winner": players[turn % 2], "turns": turn + 1}
    return None


def no_loop(seed):
    return {"winner": seed % 2 + 1, "turns": seed + 1}


def dict_writer(rows):
    writer = csv.DictWriter(file := io.StringIO(), sorted(rows[0]), quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue()


def joined(lines):
    return "\n".join(",".join(map(str, line)) for line in lines)


def counted_bars(rows, chart, key="turns", labels=("turns", "games")):
    counts = Counter(row[key] for row in rows)
    chart.bar(counts.keys(), counts.values())
    chart.set(xlabel=labels[0], ylabel=labels[1])


def by_margin(rows, spreads=2, left_out=0):
    wins = [row["winner"] == 1 for row in rows if row["winner"] != left_out]
    share = sum(wins) / len(wins)
    margin = spreads * sqrt(share * (1 - share) / len(wins))
    ahead = "player 1" if share > 0.5 else "player 2"
    favours = ahead if abs(share - 0.5) > margin else "cannot tell"
    return {"low": share - margin, "high": share + margin, "favours": favours}


def overclaims(rows):
    found = by_margin(rows)
    return found | {"favours": "player 1" if found["low"] + found["high"] > 1 else "player 2"}


RIGHT = {
    "my_game": high_card,
    "play_many": lambda game, games: ({"seed": seed, **game(seed)} for seed in range(games)),
    "as_csv": dict_writer,
    "draw_turns": counted_bars,
    "findings": by_margin,
    "fair_game": high_card,
}
WRONG = {
    "my_game": {
        lambda seed: race(seed, 30, players=("A", "B")): "the number 1 or 2",
        no_loop: "needs a loop",
        race: "the lesson's race",
        lambda seed: race(next(GAMES_SO_FAR), 30): "two different games",
        lambda seed: race(1): "Every seed gives the same",
        lambda seed: race(seed, 30, players=(0, 1)): "Player 2 never wins",
        lambda seed: race(seed, 30) | {"winner": 1}: "Player 2 never wins",
        lambda seed: race(seed, 30) | {"winner": 2}: "Player 1 never wins",
        lambda seed: dict.fromkeys(["winner", "turns"], race(seed, 30)["winner"]): "same number",
        lambda seed: race(seed, 30)["winner"]: "Return a dictionary",
        lambda seed: race(seed, 30) | {"rolls": [1, 2]}: '`"rolls"` must be one number',
        lambda seed: race(seed, 30) | ({"lucky": 1} if seed == 777 else {}): "Seeds 0 and 777",
        lambda seed: print(race(seed, 30)): "prints",
    },
    "play_many": {
        lambda game, games: list(map(game, range(games))): None,
        lambda game, n: [game(seed) | {"seed": seed} for seed in range(1, n + 1)]: None,
        lambda game, n: [race(seed) | {"seed": seed} for seed in range(n)]: "different answer",
    },
    "as_csv": {
        lambda rows: joined(row.values() for row in rows): "name the columns",
        lambda rows: joined([rows[0], rows[0].values()]): "one line for each game",
        lambda rows: joined([rows[0], *(row.values() for row in rows)]): "wrong columns",
        lambda rows: joined([rows[0], *rows]): "gives its keys",
        lambda rows: joined([rows[0], *([row["turns"]] for row in rows)]): "under their names",
        lambda rows: joined([rows[0], *(map(row.get, rows[0]) for row in rows)]): "A comma inside",
        lambda rows: io.StringIO(dict_writer(rows)): "one piece of text",
    },
    "draw_turns": {
        lambda rows, chart: len(rows): "no bars",
        lambda rows, chart: chart.plot([row["turns"] for row in rows]): "does not show",
        lambda rows, chart: counted_bars(rows, chart, key="winner"): "does not show",
        lambda rows, chart: counted_bars(rows[1:], chart): "counts only 999",
        lambda rows, chart: chart.hist([row["turns"] for row in rows]): "label both axes",
        lambda rows, chart: counted_bars(rows, chart, labels=("games", "turns")): "swapped",
        lambda rows, chart: chart.hist([row["turns"] for row in rows], range(2, 9)): "`bins`",
        lambda rows, chart: counted_bars(rows, chart, labels=("total of two dice", "throws")): (
            "the lesson's"
        ),
    },
    "findings": {
        overclaims: '"cannot tell"',
        lambda rows: by_margin(rows, left_out=None): "counts the draws",
        lambda rows: by_margin(rows, spreads=1): "does not fit",
        lambda rows: {"low": 0, "high": 1, "favours": "cannot tell"}: "does not fit",
        lambda rows: by_margin(rows) | {"high": 71.4}: "from 0 to 1",
    },
    "fair_game": {
        lambda seed: race(seed, 10): "not all between",
        no_loop: "needs a loop",
    },
}
