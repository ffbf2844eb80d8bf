"""What must be true of every game, whatever the bots and the house rules."""

import gc
import hashlib
import itertools
import types

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from puzzlekit import ding
from puzzlekit.ding.bots import HABITS
from puzzlekit.ding.view import Position

ALL_CARDS = sorted(map(str, ding.DECK))
seeded = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


@st.composite
def games(draw):
    bots = draw(
        st.lists(st.sampled_from([*ding.BOTS, ding.Bot(false_calls=1)]), min_size=2, max_size=7)
    )
    rules = ding.Rules(
        hand_size=draw(st.integers(1, 80 // len(bots))),
        dings=draw(st.sampled_from([True, True, True, False])),
        penalty=draw(st.sampled_from([0, 1, 2, 30])),
        after_false_call=draw(st.sampled_from(["left", "resume"])),
        liveliness=draw(st.sampled_from([0, 1, 5])),
        starter=draw(st.integers(0, len(bots) - 1)),
        max_turns=draw(st.sampled_from([10, 120])),
    )
    return ding.simulate(1, bots, rules, seed=draw(st.integers(0, 10**6))).game(0)


@seeded
@given(games())
def test_no_card_is_ever_lost_or_doubled(game):
    for now in game.positions:
        assert (
            sorted(map(str, itertools.chain(*now.hands, now.discards, now.draw_pile))) == ALL_CARDS
        )
        assert now.counts == tuple(map(len, now.hands))


@seeded
@given(games())
def test_every_move_is_legal(game):
    """A second referee, which knows only the positions before and after."""
    for before, after in itertools.pairwise(game.positions):
        event, top = after.event, before.discards[-1]
        seat, hand = event.seat, before.hands[event.seat]
        fitting = [card for card in hand if top.colour == card.colour or top.number == card.number]
        change, next_turn = 0, before.turn
        spare = len(before.draw_pile) + max(0, len(before.discards) - 2)
        if event.kind in ("play", "draw"):
            assert seat == before.turn and (event.card in fitting if event.card else not fitting)
            change, next_turn = -1 if event.card else min(1, spare), seat + 1
        if event.kind == "call":
            assert game.rules.dings and event.card in hand
            assert event.card.condition.holds(before.view(seat)) == (event.verdict == "upheld")
        if event.verdict == "upheld":
            change, next_turn = -1, seat + 1
        if event.verdict == "false":
            change = min(game.rules.penalty, spare)
            next_turn = seat + 1 if game.rules.after_false_call == "left" else before.turn
        assert all(before.hands) and len(after.hands[seat]) == len(hand) + change
        assert after.turn == next_turn % game.players
        assert after.discards[-1] == (event.card if change == -1 else top)
        assert all(after.hands[s] == before.hands[s] for s in range(game.players) if s != seat)


@seeded
@given(games())
def test_every_game_ends_or_is_reported_as_unfinished(game):
    assert game.over
    assert game.turns == sum(event.kind in ("play", "draw") for event in game.log)
    if game.winner is None:
        assert game.turns == game.rules.max_turns and all(game.hands)
    else:
        assert [seat for seat, hand in enumerate(game.hands) if not hand] == [game.winner]


def test_an_empty_draw_pile_never_loops():
    bluffers = [ding.Bot(false_calls=1, attention=0)] * 2
    results = ding.simulate(5, bluffers, ding.Rules(hand_size=40, max_turns=200))
    assert max(results.turns) <= 200 and min(results.false_calls) > 0
    assert all(not results.game(i).positions[0].draw_pile for i in range(5))


def test_the_call_finder_changes_no_game():
    class AlwaysAsked(ding.Bot):
        """A subclass is always asked, and tests all its cards at every look."""

    def always_asked(bot):
        return AlwaysAsked(bot.strategy, name=bot.name, **{h: getattr(bot, h) for h in HABITS})

    deep = ding.Condition("deep", lambda view: view.discards[-4].number == 1)
    rules = ding.Rules(conditions={"red 3": deep})
    bots = [ding.BOTS[name] for name in ("random", "sleepy", "hasty", "sleepy")]
    quick, slow = (ding.simulate(150, each, rules) for each in (bots, [*map(always_asked, bots)]))
    assert quick.columns() == slow.columns() and quick.fire_rates() == slow.fire_rates()


def test_a_big_run_plays_the_games_that_a_whole_game_replays():
    results = ding.simulate(60, ["random", "hasty", "sleepy", "cheeky", "sharp"])
    for number, late in enumerate(results.late_calls):
        assert [event.verdict for event in results.game(number).log].count("too late") == late
    assert sum(results.late_calls) > 20 and sum(results.false_calls) > 20


def reachable(root):
    """Every object that can be got at from the root by following its data."""
    seen, waiting = {}, [root]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in seen and not isinstance(thing, type | types.FunctionType):
            seen[id(thing)] = thing
            waiting += gc.get_referents(thing)
    return list(seen.values())


def test_a_view_leads_to_no_hidden_card():
    game = ding.simulate(1, ["hasty"] * 4, ding.Rules(max_turns=15)).game(0)
    found = reachable(game.view(0))
    public = {*game.hands[0], *(event.card for event in game.log if event.card)}
    assert {thing for thing in found if isinstance(thing, ding.Card)} == public
    assert not any(isinstance(thing, ding.Game | Position) for thing in found)
    assert len(public) < 40


def test_the_log_names_no_hidden_card():
    results = ding.simulate(20, ["hasty"] * 4)
    for game in map(results.game, range(20)):
        shown = set()
        for event in game.log:
            shown.add(event.card)
            assert {card for card in ding.DECK if str(card) in f"{event} {event.why}"} <= shown


def test_recorded_games_come_out_the_same_on_every_system():
    results = ding.simulate(30, list(ding.BOTS), seed=7, rotate=True)
    assert hashlib.sha256(results.to_csv().encode()).hexdigest()[:12] == "8adec4b592b0"
