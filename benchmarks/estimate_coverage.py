"""How often does the interval of Knuth's estimate hold the true size, over the 64 cards?

Each card's tree is recorded once, and the dives are then drawn from it, which is quicker.
"""

from random import Random
from statistics import fmean

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.tiling.trees.sizes import mean_with_interval

STRATEGIES = [("fewest_options",), ("first_empty_cell",), ("tile_by_tile", "pocket_size")]
EXPERIMENTS = 100


def coverage(tree, dives, random):
    levels, guesses = [1] * len(tree), [1] * len(tree)
    for number, node in enumerate(tree.nodes):
        for child in node.children:
            levels[child] = levels[number] * len(node.children)
            guesses[child] = guesses[number] + levels[child]
    leaves = tree.dead_ends + tree.solutions
    values, chances = [guesses[leaf] for leaf in leaves], [1 / levels[leaf] for leaf in leaves]
    samples = (random.choices(values, chances, k=dives) for _ in range(EXPERIMENTS))
    return fmean(low <= len(tree) <= high for _, low, high in map(mean_with_interval, samples))


if __name__ == "__main__":
    random = Random(1)
    for strategy in STRATEGIES:
        cards = map(ubongo.card, ubongo.names())
        trees = [pk.search_tree(card, *strategy, whole=True) for card in cards]
        for dives in (100, 1000):
            shares = [coverage(tree, dives, random) for tree in trees]
            name = " + ".join(strategy)
            print(f"{name}, {dives} dives: {fmean(shares):.0%}, worst card {min(shares):.0%}")
