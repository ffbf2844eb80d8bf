"""Work out the champion's weights from its own games against three random bots.

    python -m tools.train_champion      about four minutes on one core

It starts from "fewer cards are better". In each round it plays, and then fits `chance` by logistic
regression to what came of the positions that it waited in (temporal differences, TD(lambda)).
"""

import argparse
import json
from array import array
from pathlib import Path
from random import Random

import numpy as np
from scipy import sparse
from scipy.special import expit

from puzzlekit.ding import Bot, Card, Game, View, champion
from puzzlekit.ding.champion import features
from puzzlekit.ding.lab.autoplay import play_out

FILE = Path(champion.__file__).with_name("champion.json")
ROUNDS = [1500, 2500, 5000, 7000, 9000]  # games
LAMBDA, RIDGE, WHIMS, MOST_SIGNS = 0.7, 3.0, 0.06, 200
COLUMNS: dict[str, int] = {}


class Learner(champion.Champion):
    """Notes each position that it waits in. Now and then it waits on a whim, to see what comes."""

    def __init__(self) -> None:
        super().__init__()
        self.amounts, self.columns, self.ends = array("d"), array("i"), array("i", [0])

    def call(self, view: View) -> Card | None:
        card = super().call(view)
        if view.turn == view.seat or (card and (len(view.hand) == 1 or self.rng.random() > WHIMS)):
            return card
        for feature, amount in features(view):
            if amount:
                column = 2 * COLUMNS.setdefault(feature, len(COLUMNS))
                self.columns.extend([column, column + 1])
                self.amounts.extend([amount, amount / len(view.hand)])
        self.ends.append(len(self.columns))
        return None


def play(games: int, seed: int) -> tuple[sparse.csr_matrix, np.ndarray, np.ndarray]:
    """A row for each position; and for each game, where its rows end and whether it was won."""
    learner, ends, wins = Learner(), [], []
    for number in range(games):
        bots, luck = [Bot(), Bot(), Bot()], Random(f"training {seed} {number}")
        bots.insert(number % 4, learner)
        for bot in bots:
            bot.rng = luck
        game = Game(4, seed=seed, number=number)
        game.explaining = False
        wins.append(play_out(game, bots, luck).winner == number % 4)
        ends.append(len(learner.ends) - 1)
    shape = ends[-1], 2 * MOST_SIGNS
    rows = sparse.csr_matrix((learner.amounts, learner.columns, learner.ends), shape)
    return rows, np.array(ends), np.array(wins)


def targets(chances: np.ndarray, ends: np.ndarray, wins: np.ndarray) -> np.ndarray:
    """What came of each position: a blend of the later chances, and of the result."""
    found, at = np.zeros(len(chances)), ends - 1
    starts, later = np.append(0, ends[:-1]), wins.astype(float)
    while (going := at >= starts).any():
        at, starts, later = at[going], starts[going], later[going]
        found[at] = later
        later, at = LAMBDA * later + (1 - LAMBDA) * chances[at], at - 1
    return found


def fit(rounds: list, weights: np.ndarray) -> np.ndarray:
    rows = sparse.vstack([each[0] for each in rounds]).tocsr()
    curvature = 0.22 * (rows.T @ rows).toarray() + RIDGE * np.eye(len(weights))
    for _ in range(40):
        wanted = [targets(expit(some @ weights), ends, wins) for some, ends, wins in rounds]
        slope = rows.T @ (np.concatenate(wanted) - expit(rows @ weights)) - RIDGE * weights
        weights = weights + np.linalg.solve(curvature, slope)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, nargs="+", default=ROUNDS, help="in each round")
    known = champion.weights()
    known.clear()
    known.update({f"I hold {cards}": [-0.3 * cards, 0] for cards in range(1, 10)})
    rounds, weights = [], np.zeros(2 * MOST_SIGNS)
    for seed, games in enumerate(parser.parse_args().games, start=1001):
        rounds = [*rounds[-2:], play(games, seed)]
        print(f"Won {rounds[-1][2].mean():.1%} of {games:,} games.", flush=True)
        weights = fit(rounds, weights)
        known.update(
            {feature: weights[2 * n :][:2].round(3).tolist() for feature, n in COLUMNS.items()}
        )
        lines = [f"  {json.dumps(feature)}: {known[feature]}" for feature in sorted(known)]
        FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
