from fractions import Fraction
from math import prod

import pytest
from sample_searches import dominoes, honeycomb

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.tiling.search import Strategy
from puzzlekit.tiling.trees.sizes import dive, mean_with_interval


class Script:
    """Stands in for Random: makes the given choices, then always the first."""

    def __init__(self, choices):
        self.choices, self.options = list(choices), []

    def randrange(self, options):
        self.options.append(options)
        self.choices += [0] * (len(self.options) - len(self.choices))
        return self.choices[len(self.options) - 1]


def expected_guess(puzzle, strategy):
    """The exact mean over every possible dive."""
    total, waiting = Fraction(0), [[]]
    for start in waiting:
        script = Script(start)
        total += Fraction(dive(pk.Board(puzzle), strategy, script), prod(script.options))
        for level in range(len(start), len(script.options)):
            waiting += [[*script.choices[:level], n] for n in range(1, script.options[level])]
    return total


@pytest.mark.parametrize("puzzle", [ubongo.card("A7"), dominoes(2, 4), honeycomb()])
@pytest.mark.parametrize("branch", ["tile_by_tile", "first_empty_cell", "fewest_options"])
@pytest.mark.parametrize("prune", [None, "pocket_size"])
def test_the_estimate_is_exactly_unbiased(puzzle, branch, prune):
    size = len(pk.search_tree(puzzle, branch, prune, whole=True))
    assert expected_guess(puzzle, Strategy(branch, prune)) == size


def test_the_interval_holds_the_true_size_about_95_times_in_100_and_is_narrow():
    cards = [ubongo.card(name) for name in ("B3", "B12")]
    sizes = [len(pk.search_tree(card, "first_empty_cell", whole=True)) for card in cards]
    hits = []
    for card, size in zip(cards, sizes, strict=True):
        guesses = pk.estimate_tree(card, "first_empty_cell", dives=10_000).guesses
        intervals = [mean_with_interval(guesses[n : n + 100]) for n in range(0, 10_000, 100)]
        hits += [low <= size <= high for _, low, high in intervals]
        assert sorted(high / low for _, low, high in intervals)[50] < 3
    assert 0.9 <= sum(hits) / len(hits) < 1


def test_the_true_size_stands_beside_the_estimate_if_it_is_within_the_budget():
    puzzle = dominoes(4, 4)
    size = len(pk.search_tree(puzzle, whole=True))
    estimate = pk.estimate_tree(puzzle, dives=50, budget=size)
    assert estimate.exact == size and f"True size: {size}." in repr(estimate)
    assert estimate == pk.estimate_tree(puzzle, dives=50, budget=size)
    assert estimate.guesses != pk.estimate_tree(puzzle, dives=50, seed=2).guesses
    assert pk.estimate_tree(puzzle, dives=50, budget=size - 1).exact is None


def test_guesses_that_are_too_big_for_floats_or_all_alike():
    value, low, high = mean_with_interval([10**400, 3 * 10**400] * 50)
    assert 10**400 < low < value == 2 * 10**400 < high < 3 * 10**400
    assert mean_with_interval([7] * 10) == (7, 7, 7)


def test_too_few_dives_are_refused():
    with pytest.raises(pk.PuzzleError, match="dives must be a whole number from 10 up"):
        pk.estimate_tree(dominoes(2, 2), dives=1)
