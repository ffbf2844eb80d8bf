"""Each kind of question, answered again from what the pupil is shown and by another method."""

import itertools
import math
import re
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from tiling_oracle import all_tilings, centre, places, touching

from puzzlekit import Puzzle, ding
from puzzlekit.classroom.quiz.questions import MAKERS
from puzzlekit.ding.deck.cards import cards

THROWS = 24
KINDS = list(dict.fromkeys(itertools.chain(*MAKERS.values())))


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def choices(question):
    return [line[4:] for line in question.lines]


def letters(truths):
    return "".join(letter for letter, true in zip("ABCDEF", truths, strict=False) if true)


def cells(exhibit, layer=0):
    return set(exhibit.layers[layer][0])


def fits(grid, tile, area, flip=True):
    return places(Puzzle(grid, [area], [tile], flip=flip), 1)


def exact_cover(q):
    area = sorted(int(n) for cell, n in q.exhibits[0].labels if cell in cells(q.exhibits[0], 1))
    assert len(area) == 10 and all(line.count("{") == 3 for line in q.lines)
    return letters(sorted(numbers(line)) == area for line in q.lines)


def set_signs(q):
    printed = []
    exec("\n".join(q.lines), {"print": printed.append})
    return printed[0]


def touching_cells(q):
    near = touching("triangle", tuple(numbers(q.text)))
    return letters(tuple(numbers(line)) in near for line in q.lines)


def outer_edges(q):
    shape = cells(q.exhibits[0])
    shared = sum(a in touching("triangle", b) for a, b in itertools.combinations(shape, 2))
    return 3 * len(shape) - 2 * shared


def same_tile(q):
    tile, *others = map(cells, q.exhibits)
    assert not any(fits("triangle", tile, other, flip=False) for other in others), "always flipped"
    return letters(fits("triangle", tile, other) for other in others)


def ways_to_lie(q):
    points = [centre("triangle", cell) for cell in cells(q.exhibits[0])]
    points = [point - sum(points) / len(points) for point in points]
    turn = complex(0.5, math.sqrt(3) / 2)
    looks = [
        [(p.conjugate() if flip else p) * turn**n for p in points]
        for n in range(6)
        for flip in (False, True)
    ]
    return len({frozenset((round(p.real, 4), round(p.imag, 4)) for p in look) for look in looks})


def placements(q):
    return len(fits("square", *map(cells, q.exhibits)))


def combinations(q):
    return len(list(itertools.product(*map(range, numbers(q.text)))))


def next_try(q):
    board, *tiles = q.exhibits
    empty = cells(board) - cells(board, 1) - cells(board, 2)
    assert len(empty) == 12 and min(cells(board)) in cells(board, 1)
    covers = [[p for p in fits("square", cells(t), empty) if min(empty) in p] for t in tiles]
    return letters(covers) or "D"


def coins_tried(q):
    """Depth first, with the big coin first, is the order of a dictionary."""
    amount, *coins = numbers(q.text)[:3]
    piles = [
        pile
        for size in range(1, 9)
        for pile in itertools.product(coins, repeat=size)
        if sum(pile) <= amount
    ]
    piles.sort(key=lambda pile: [-coin for coin in pile])
    return 1 + [sum(pile) for pile in piles].index(amount)


def tightest_square(q):
    bars = fits("square", *map(cells, q.exhibits))
    by_letter = sorted(q.exhibits[1].labels, key=lambda label: label[1])
    counts = [sum(cell in bar for bar in bars) for cell, _ in by_letter]
    return letters(count == min(counts) for count in counts)


def bad_pockets(q):
    a, b, c = numbers(q.text)
    sums = {a, b, c, a + b, a + c, b + c, a + b + c}
    return letters(numbers(line)[0] not in sums for line in q.lines)


def longer_path(q):
    short, long, length = numbers(q.text)

    def ways(n):
        pairs = itertools.product(range(n + 1), repeat=2)
        return sum(math.comb(a + b, a) for a, b in pairs if a * short + b * long == n)

    assert list(map(ways, numbers(q.lines[0]))) == numbers(q.lines[1])
    assert length - 2 - long >= numbers(q.lines[0])[0], "the table goes back far enough"
    return ways(length)


def domino_tilings(q):
    return len(all_tilings(Puzzle("square", [cells(q.exhibits[0])], [[(0, 0), (0, 1)]] * 5)))


def ways_to_share(q):
    return len({frozenset(numbers(line)[1:]) for line in q.lines})


def values_yielded(q):
    seen = []
    exec(
        "\n".join(q.lines).replace("yield size", "yield note(size) or size"), {"note": seen.append}
    )
    return len(seen)


def playable_cards(q):
    top, *hand = (set(each.card.split()) for each in q.exhibits)
    return letters(card & top for card in hand)


def stuck_hand(q):
    size, matching, out_of = numbers(q.text)
    hands = list(itertools.combinations(range(size), 2))
    return Fraction(sum(min(hand) >= matching for hand in hands), len(hands)) * out_of


def next_player(q):
    """The game itself plays the story, with the hand that each move needs."""
    _, last, _, _, start = numbers(q.text)
    game = ding.Game(last + 1, ding.Rules(starter=start, hand_size=4), seed=1)
    for line in q.lines:
        seat = [*numbers(line)[1:], game.turn][0]
        matching = [card for card in ding.DECK if card.matches(game.top) == ("plays" in line)]
        hand = cards("white 3, red 1") if "calls" in line else matching[:2]
        game.hands = type(game.hands)(
            tuple(hand) if n == seat else old for n, old in enumerate(game.hands)
        )
        if "calls" in line:
            game.happen((seat + 1) % (last + 1), "cough")
            assert game.call(seat, "white 3").verdict == "upheld"
        elif "coughs" in line:
            game.happen(seat, "cough")
        elif "draws" in line:
            game.draw(seat)
        else:
            game.play(seat, hand[0])
    return game.turn


def true_conditions(q):
    bottom, middle, top = (numbers(each.card)[0] for each in q.exhibits)
    low, mid, high = sorted([bottom, middle, top])
    truths = {
        "the top card is exactly 1 higher than the one below": top == middle + 1,
        "the top card is double the one below": top == 2 * middle,
        "the top three numbers make a run, in any order": high - mid == mid - low == 1,
        "the top two cards add up to 10": top + middle == 10,
        "the top two numbers are 7 or more apart": abs(top - middle) >= 7,
        "the top card is the sum of the two below it": top == middle + bottom,
        "the top three cards add up to less than 8": top + middle + bottom < 8,
    }
    return letters(truths[words] for words in choices(q))


def allowed_chances(q):
    """A chance is allowed if the wins lie within 1.96 of its spreads from what it expects."""
    wins, games, _, low, high = numbers(q.text)
    chances = [numbers(line)[0] for line in q.lines]
    allowed = [
        abs(wins - games * p / 100) < 1.96 * math.sqrt(games * p * (100 - p)) / 100 for p in chances
    ]
    assert allowed == [low < chance < high for chance in chances] and min(chances) > 0
    return letters(allowed)


def games_needed(q):
    games, times = numbers(q.text)
    return letters(math.isclose(math.sqrt(int(each) / games), times) for each in choices(q))


def shorter_games(q):
    rows = [list(map(float, re.findall(r"[-+]\d+\.\d", line))) for line in q.lines]
    assert all(low < change < high and low * high != 0 for change, low, high in rows)
    return letters(high < 0 for _, _, high in rows)


def lucky_findings(q):
    rules, _, percent, _ = numbers(q.text)
    return rules * Fraction(100 - percent, 100)


@pytest.mark.parametrize("maker", KINDS, ids=lambda f: f.__name__)
def test_the_key_is_right_and_cannot_be_passed_round(maker):
    asked = [maker(Random(throw)) for throw in range(THROWS)]
    for question in asked:
        assert question.answer == str(globals()[maker.__name__](question)), question
        assert len(set(choices(question))) == len(question.lines) or question.form == "number"
        most = {"letter": 1, "letters": 3, "number": 4}[question.form]
        assert 1 <= len(question.answer) <= most
    answers = Counter(question.answer for question in asked)
    assert len(answers) >= 3 and max(answers.values()) <= THROWS * 0.6
    assert len({question.as_asked() for question in asked}) >= THROWS * 0.6
    assert len({(q.form, len(q.lines), len(q.exhibits)) for q in asked}) == 1


def test_each_lesson_has_questions():
    assert set(MAKERS) >= set(range(1, 15))  # A later lesson may do without a quiz.
