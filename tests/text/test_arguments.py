"""Arguments and seeds are taken in one way."""

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.text.arguments import amount, as_seed, whole

SEEDED = {
    "generate": lambda seed: ubongo.generate("A", seed).to_text(),
    "estimate_tree": lambda seed: pk.estimate_tree(ubongo.card("B1"), dives=20, seed=seed).guesses,
}


@pytest.mark.parametrize("seeded", SEEDED.values(), ids=SEEDED)
def test_every_whole_number_is_a_seed_of_its_own(seeded):
    assert seeded(np.int32(3)) == seeded(3) != seeded(-3) == seeded(-3)
    assert seeded(None) and seeded(10**30)
    for wrong in (True, 2.0, "one", [1], np.array([1, 2])):
        with pytest.raises(pk.PuzzleError, match="seed must be a whole number"):
            seeded(wrong)


def test_numpy_numbers_come_back_as_pythons_own():
    assert type(whole("games", np.int8(3), 0)) is type(as_seed(np.uint64(3))) is int


@pytest.mark.parametrize("check", [whole, amount])
@pytest.mark.parametrize("value", [-1, "3", None, float("nan"), float("inf"), [0] * 1000])
def test_a_refusal_is_short_and_gives_the_range(check, value):
    with pytest.raises(ValueError, match=r"^size must be a .*number from 0 up, not .{1,30}\.$"):
        check("size", value, 0)
