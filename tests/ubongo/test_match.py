"""Each rule and ruling of the match and the solo game, numbered as in docs/rules.md."""

import random
from functools import cache

import pytest

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.ubongo.bots import PACES, run
from puzzlekit.ubongo.match import Match, Solo, as_seats

PEOPLE = ["Ada", "Ben", "Cy", "Di"]
STACK = ["A18", "A16", "A5"]  # The top of the stack for side A and seed 1.


class Clock:
    now = 1000.1

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@cache
def solution(name):
    return pk.solve(ubongo.card(name))


def take_turn(game, clock, seconds):
    """Finish after so many seconds, or with None give up at once."""
    game.start()
    if seconds is None:
        game.give_up()
    else:
        clock.now += seconds
        game.finish(solution(game.card_name))


def play_round(match, clock, *times):
    """Play a round in which each seat needs its own time. Give the points that they win."""
    before, rounds = match.scores, len(match.scored)
    while len(match.scored) == rounds:
        if match.phase == "counting":
            clock.now += 1
            match.catch_up()
        else:
            take_turn(match, clock, times[match.up_next])
    return [after - earlier for after, earlier in zip(match.scores, before, strict=True)]


def people(number, clock, **choices):
    return Match(PEOPLE[:number], seed=1, clock=clock, **choices)


@pytest.mark.parametrize(("side", "seats"), [("A", 2), ("B", 3), ("A", 4)])
def test_rule_5_eight_cards_a_player_of_one_side_make_eight_rounds(clock, side, seats):
    match = people(seats, clock, side=side)
    while match.phase != "over":
        play_round(match, clock, 1, 2, 3, 4)
    dealt = [name for past in match.scored for name in past.cards.values()]
    assert len(match.scored) == 8
    assert len(set(dealt)) == 8 * seats
    assert set(dealt) <= set(ubongo.names(side))
    assert dealt != ubongo.names(side)[: len(dealt)]


def test_rule_6_cards_are_drawn_clockwise_and_the_start_passes_to_the_left(clock):
    match = people(3, clock)
    for _ in range(4):
        play_round(match, clock, 1, 2, 3)
    assert [list(past.cards) for past in match.scored] == [
        [0, 1, 2],
        [1, 2, 0],
        [2, 0, 1],
        [0, 1, 2],
    ]
    assert [name for past in match.scored for name in past.cards.values()] == match.stack[:12]


@pytest.mark.parametrize(
    ("side", "agreed", "count"), [("A", None, 20), ("B", None, 30), ("B", 7, 7)]
)
def test_rule_7_the_first_to_finish_calls_and_counts(clock, side, agreed, count):
    match = people(3, clock, side=side, count=agreed)
    assert play_round(match, clock, 50 + count - 1, 50, 50 + count + 1) == [1, 2, 0]
    assert match.scored[0].caller == 1


def test_rule_8_those_in_time_keep_their_card_and_the_others_give_theirs_to_the_caller(clock):
    assert play_round(people(4, clock), clock, 90, 40, 30, None) == [0, 1, 3, 0]


def test_rule_9_most_cards_after_eight_rounds_wins(clock):
    match = people(2, clock)
    for times in [(10, 15)] * 7 + [(99, 10)]:  # Ada calls seven times, but Ben takes a card.
        assert match.winners == []
        play_round(match, clock, *times)
    assert (match.phase, match.scores, match.winners) == ("over", [7, 9], [1])
    with pytest.raises(pk.PuzzleError, match="over"):
        match.start()


def test_rule_10_in_the_advanced_variant_only_the_fastest_scores(clock):
    match = people(3, clock, advanced=True)
    assert play_round(match, clock, 11, 10, 99) == [0, 1, 0]
    assert play_round(match, clock, 10, 10, 10) == [0, 1, 0]


def test_rule_11_solo_counts_the_cards_solved_in_twenty_minutes(clock):
    solo = Solo("A", seed=1, clock=clock)
    clock.now += 5000  # The clock starts with the first card.
    for _ in range(3):
        take_turn(solo, clock, 500)
    assert (solo.phase, len(solo.solved), solo.elapsed) == ("over", 2, 1200)


@pytest.mark.parametrize(
    ("side", "each", "skips", "master"),
    [("B", 37.5, 0, True), ("B", 37.6, 0, False), ("A", 1, 0, False), ("B", 1, 1, False)],
)
def test_rule_11_all_32_hard_cards_earn_the_title_ubongo_master(clock, side, each, skips, master):
    solo = Solo(side, seed=1, clock=clock)
    solo.start()
    for _ in range(skips):
        solo.give_up()
    while solo.phase != "over":
        if solo.phase == "scored":
            solo.start()
        clock.now += each
        solo.finish(solution(solo.card_name))
    assert solo.is_master == master


def test_ruling_any_exact_cover_wins(clock):
    def covers(seed):
        return list(pk.tilings(ubongo.card(Match(2, "B", seed=seed, clock=clock).stack[0])))

    seed = next(seed for seed in range(200) if len(covers(seed)) > 1)
    for board in covers(seed):
        match = Match(2, "B", seed=seed, clock=clock)
        match.start()
        match.finish(board)
        assert match.round.caller == 0


def test_ruling_finishing_exactly_on_the_deadline_is_in_time(clock):
    assert play_round(people(3, clock), clock, 10.1, 30.1, 30.101) == [2, 1, 0]
    assert play_round(people(3, clock), clock, 30.101, 30.1, 10.1) == [0, 1, 2]


def test_ruling_of_two_at_the_same_instant_the_earlier_from_the_starter_calls(clock):
    match = people(3, clock)
    assert play_round(match, clock, 10, None, 10) == [2, 0, 1]
    assert play_round(match, clock, 10, None, 10) == [1, 0, 2]


def test_ruling_if_all_give_up_the_cards_leave_the_game(clock):
    match = people(2, clock)
    assert play_round(match, clock, None, None) == [0, 0]
    assert play_round(match, clock, 5, None) == [2, 0]
    assert set(match.scored[0].cards.values()).isdisjoint(match.scored[1].cards.values())


def test_ruling_a_tied_score_is_a_shared_win(clock):
    match = people(3, clock)
    for times in [(10, 15, 99), (15, 10, 99)] * 4:
        play_round(match, clock, *times)
    assert (match.scores, match.winners) == ([12, 12, 0], [0, 1])


def test_ruling_a_skipped_solo_card_does_not_come_back(clock):
    solo, seen = Solo("B", seed=2, clock=clock), []
    solo.start()
    while solo.phase != "over":
        seen.append(solo.card_name)
        solo.give_up()
    assert sorted(seen) == sorted(ubongo.names("B"))


def test_ruling_several_people_solve_in_turn_and_their_times_are_compared(clock):
    match = people(2, clock)
    take_turn(match, clock, 60)
    assert (match.phase, match.up_next) == ("ready", 1)
    clock.now += 300  # Passing the laptop on costs nobody anything.
    take_turn(match, clock, 30)
    match.skip_the_wait()
    assert match.scores == [0, 2]


def test_the_count_of_a_bot_ends_a_turn(clock):
    match = Match(["Ada", "fast bot"], seed=1, clock=clock)
    match.start()
    clock.now += run("fast bot", match.round.cards[1]).seconds + 20
    match.catch_up()
    assert match.phase == "solving"
    clock.now += 0.01
    match.catch_up()
    assert (match.phase, match.scores) == ("scored", [0, 2])


def test_a_board_that_is_not_a_solution_of_the_card_is_refused(clock):
    match = people(2, clock)
    match.start()
    for board in pk.Board(ubongo.card(match.card_name)), solution(match.round.cards[1]):
        with pytest.raises(pk.PuzzleError, match="not a solution"):
            match.finish(board)


@pytest.mark.parametrize("seed", range(20))
def test_whole_matches_score_as_if_all_played_at_once(clock, seed):
    dice = random.Random(seed)
    seats = ["Ada", *dice.sample([*PACES, "Ben", "Cy"], dice.randrange(1, 4))]
    match = Match(seats, dice.choice("AB"), seed=seed, clock=clock)
    for number in range(8):
        order = [(number + step) % len(seats) for step in range(len(seats))]
        cards = dict(zip(order, match.stack[number * len(seats) :], strict=False))
        times = [
            run(name, cards[seat]).seconds if name in PACES else dice.randrange(5, 150)
            for seat, name in enumerate(seats)
        ]
        caller = next(seat for seat in order if times[seat] == min(times))
        expected = [int(time <= min(times) + match.count) for time in times]
        expected[caller] += expected.count(0)
        assert play_round(match, clock, *times) == expected
    assert sum(match.scores) == 8 * len(seats)


def test_a_seed_deals_the_same_cards_everywhere(clock):
    assert Match(2, seed=1, clock=clock).stack[:3] == STACK
    assert Match(2, seed=2, clock=clock).stack[:3] != STACK


def test_a_bot_pays_for_the_tries_of_a_real_search():
    for name in "A1", "B1", "B20":
        events = [
            step.event for step in pk.search(ubongo.card(name), "first_empty_cell", "pocket_size")
        ]
        tries = events[: events.index("solution")].count("try")
        assert [run(bot, name).seconds for bot in PACES] == [
            60 + 5 * tries,
            20 + 2 * tries,
            6 + 0.75 * tries,
        ]


@pytest.mark.parametrize(("side", "seconds"), [("A", 75), ("B", 120)])
def test_the_slow_bot_leaves_a_beginner_time(side, seconds):
    assert min(run("slow bot", name).seconds for name in ubongo.names(side)) > seconds


def test_seats_are_forgiving_and_told_apart():
    seats = as_seats([" Ada ", "Ada", "FAST", "slow-bot"])
    assert seats == [
        ("Ada 1", None),
        ("Ada 2", None),
        ("Fast bot", "fast bot"),
        ("Slow bot", "slow bot"),
    ]
