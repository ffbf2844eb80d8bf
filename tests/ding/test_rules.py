"""Every rule, worked example and ruling of DING!, each in a test named after it."""

from random import Random

import pytest

from puzzlekit import ding
from puzzlekit.ding.lab import autoplay
from puzzlekit.ding.lab.autoplay import CallFinder
from puzzlekit.ding.lab.isolation import seat_bots

COUGH, BOX, LAUGH, ONE_HIGHER = "white 3", "red 6", "red 3", "red 1"
POINTS_AT_YOU, ONE_CARD_LEFT, ADD_TO_TEN = "yellow 7", "red 5", "yellow 2"


def table(discards="blue 7", **options):
    """Seat 0 can play; seats 1, 2 and 3 wait for a cough, the box and a laugh."""
    hands = ["blue 2, pink 7, grey 8", f"{COUGH}, blue 5", f"{BOX}, green 3", f"{LAUGH}, green 6"]
    return ding.arrange(hands, discards, **options)


def names(cards):
    return [str(card) for card in cards]


def nearly_out_of_cards(discards, left):
    """Seat 0 cannot play, and seat 1 holds all the cards but `left` for the draw pile."""
    rest = [card for card in ding.DECK if card not in ding.cards(f"grey 8, {discards}")]
    return ding.arrange(["grey 8", rest[left:]], discards)


# Rules


def test_rule_1_81_cards_in_nine_colours_with_symbols_and_their_own_conditions():
    pairs = [(card.colour, card.number) for card in ding.DECK]
    assert sorted(pairs) == sorted((c, n) for c in ding.COLOURS for n in range(1, 10))
    assert len({card.symbol for card in ding.DECK}) == 9
    assert len({(card.colour, card.symbol) for card in ding.DECK}) == 9
    assert len({str(card.condition) for card in ding.DECK}) == 81


@pytest.mark.parametrize("players", range(2, 8))
def test_rule_2_deal_eight_each_and_turn_one_up(players):
    game = ding.Game(players)
    assert game.counts == (8,) * players
    assert (len(game.discards), len(game.draw_pile)) == (1, 80 - 8 * players)


def test_rule_2_play_goes_to_the_left():
    game, order = ding.Game(3), []
    for _ in range(7):
        order.append(autoplay.take_turn(game, ding.Bot()).seat)
    assert order == [0, 1, 2, 0, 1, 2, 0]


def test_rule_3_you_must_play_if_you_can():
    with pytest.raises(ding.IllegalMove, match="must play"):
        table().draw(0)


def test_rule_3_otherwise_draw_one_and_the_turn_is_over():
    game = table("black 1", draw_pile="orange 2")
    game.draw(0)
    assert names(game.hands[0]) == ["blue 2", "pink 7", "grey 8", "orange 2"]
    assert (game.turn, game.turns) == (1, 1)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda game: game.play(1, "blue 5"), "not your turn"),
        (lambda game: game.draw(2), "not your turn"),
        (lambda game: game.play(0, "blue 9"), "not in your hand"),
        (lambda game: game.call(0, COUGH), "not in your hand"),
        (lambda game: game.play(0, "grey 8"), "neither number nor colour"),
        (lambda game: game.provoke(1, 1, "box"), "another player"),
        (lambda game: game.happen(4, "cough"), "from 0 to 3"),
        (lambda game: game.view(-1), "from 0 to 3"),
        (lambda game: game.happen(0, "juggle"), "one of 'laugh'"),
    ],
)
def test_rule_3_an_illegal_move_names_its_cause_and_changes_nothing(move, cause):
    game = table()
    with pytest.raises(ValueError, match=cause):
        move(game)
    assert (game.hands, game.turn, game.moment) == (table().hands, 0, 0)


def test_rule_4_call_at_any_moment_and_explain_why():
    game = table()
    game.happen(3, "box")
    call = game.call(2, BOX)
    assert (call.verdict, game.top) == ("upheld", ding.card(BOX))
    assert call.why == "“someone touches the game box” is true. Seat 3 touched the game box."


def test_rule_5_after_a_false_call_take_the_card_back_and_draw_one():
    game = table(draw_pile="orange 2")
    call = game.call(1, COUGH)
    assert call.verdict == "false" and "is not true" in call.why
    assert names(game.hands[1]) == [COUGH, "blue 5", "orange 2"]
    assert names(game.discards) == ["blue 7"]


def test_rule_6_one_call_is_settled_before_the_next_which_may_follow_at_once():
    game = ding.arrange(["grey 8", f"{COUGH}, blue 5", f"{ADD_TO_TEN}, green 3"], "blue 7")
    game.happen(0, "cough")
    game.call(1, COUGH)
    assert game.call(2, ADD_TO_TEN).verdict == "upheld"  # true only once the white 3 has landed
    assert [event.kind for event in game.log] == ["deal", "cough", "call", "call"]


def test_rule_7_a_condition_that_no_longer_holds_is_too_late():
    game = table()
    game.happen(0, "cough")
    game.happen(0, "box")
    game.call(2, BOX)
    call = game.call(1, COUGH)
    assert call.verdict == "too late" and "not any more" in call.why
    assert names(game.hands[1]) == [COUGH, "blue 5"]


def test_rule_7_long_ago_is_false_unless_the_caller_has_been_reacting_since_then():
    verdicts = []
    for since in (None, 1, 2):
        game = table()
        game.happen(2, "cough")
        game.play(0, "blue 2")
        game.play(1, "blue 5")
        verdicts.append(game.call(1, COUGH, since).verdict)
    assert verdicts == ["false", "too late", "false"]


def test_rule_7_a_card_drawn_after_the_cough_was_never_in_time():
    game = ding.arrange(["grey 8", "blue 5"], "blue 7", draw_pile=COUGH)
    game.happen(1, "cough")
    game.draw(0)
    assert game.call(0, COUGH).verdict == "false"


@pytest.mark.parametrize(("seat", "card", "what"), [(1, COUGH, "cough"), (3, LAUGH, "laugh")])
def test_rule_8_after_a_call_play_goes_on_from_the_callers_left(seat, card, what):
    game = table()
    game.play(0, "blue 2")
    game.happen(2, what)
    game.call(seat, card)
    assert game.turn == {1: 2, 3: 0}[seat]


def test_rule_9_reshuffle_all_discards_but_the_top_two():
    game = nearly_out_of_cards("blue 1, blue 2, blue 3, blue 4, blue 5", left=1)
    assert game.draw(0).reshuffled
    assert names(game.discards) == ["blue 4", "blue 5"]
    assert sorted(names(game.draw_pile)) == ["blue 1", "blue 2", "blue 3"]


def test_rule_9_an_empty_draw_pile_is_refilled_as_soon_as_a_card_is_needed():
    game = nearly_out_of_cards("blue 1, blue 2, blue 3", left=0)
    game.draw(0)
    assert names(game.hands[0]) == ["grey 8", "blue 1"]


def test_rule_10_someone_means_anyone_but_the_holder():
    game = table()
    game.happen(1, "cough")
    call = game.call(1, COUGH)
    assert call.verdict == "false" and "anyone but" in call.why


@pytest.mark.parametrize(("target", "verdict"), [(1, "upheld"), (2, "false")])
def test_rule_10_you_means_the_holder(target, verdict):
    game = ding.arrange(["grey 8", f"{POINTS_AT_YOU}, blue 5", "blue 2"], "blue 7")
    game.happen(0, "point", target)
    assert game.call(1, POINTS_AT_YOU).verdict == verdict


def test_rule_11_three_kinds_of_condition():
    kinds = [card.condition.kind for card in ding.DECK]
    assert [kinds.count(kind) for kind in ("pile", "hands", "table")] == [27, 27, 27]


@pytest.mark.parametrize(("works", "verdict"), [(True, "upheld"), (False, "false")])
def test_rule_11_provoking_is_allowed(works, verdict):
    game = table()
    game.provoke(3, 0, "laugh", works)
    assert game.call(3, LAUGH).verdict == verdict


def test_rule_12_whoever_lays_down_their_last_card_wins():
    game = ding.arrange(["blue 2", "blue 5"], "blue 7")
    game.play(0, "blue 2")
    assert (game.winner, game.over) == (0, True)


# The rulebook's worked examples


def test_example_on_a_blue_7_any_7_or_any_blue_and_nothing_else():
    allowed = set()
    for card in ding.DECK:
        if str(card) != "blue 7":
            game = ding.arrange([[card], "red 1" if str(card) != "red 1" else "red 2"], "blue 7")
            try:
                allowed.add(str(game.play(0, card).card))
            except ding.IllegalMove:
                assert not game.view(0).playable and not game.can_play(0)
    expected = {f"blue {n}" for n in range(1, 10)} | {f"{colour} 7" for colour in ding.COLOURS}
    assert allowed == expected - {"blue 7"}


def test_example_the_white_3_is_called_out_of_turn_when_someone_coughs():
    assert str(ding.card("white 3").condition) == "someone coughs"
    game = table()
    game.happen(2, "cough")
    assert game.turn != 1 and game.call(1, "white 3").verdict == "upheld"


def test_example_a_yellow_7_on_a_yellow_6_is_exactly_1_higher():
    text = "the top card is exactly 1 higher than the one below"
    assert str(ding.card(ONE_HIGHER).condition) == text
    hands = ["yellow 7, grey 8", "blue 5", f"{ONE_HIGHER}, blue 2", "green 3"]
    game = ding.arrange(hands, "yellow 6")
    game.play(0, "yellow 7")
    assert (game.call(2, ONE_HIGHER).verdict, game.turn) == ("upheld", 3)


def test_example_asking_another_player_to_pass_the_box():
    assert str(ding.card(BOX).condition) == "someone touches the game box"
    game = table()
    game.provoke(2, 1, "box")
    assert (game.call(2, BOX).verdict, game.turn) == ("upheld", 3)
    assert game.log[1].describe() == "Seat 2 asked Seat 1 to pass the box."


# Rulings


def test_ruling_the_other_78_conditions_are_ours_and_the_docs_say_so(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "rules.md").read_text(encoding="utf-8")
    assert "The other 78 conditions are our own" in page
    assert all(f"| {card} | {card.condition} |" in page for card in ding.DECK)
    assert all(f"| `{h.name}` | {h.rate:.1%} |" in page for h in ding.HAPPENINGS.values())


def test_ruling_colours_are_the_rulebooks_seven_with_red_and_green():
    rulebook = {"orange", "black", "pink", "blue", "grey", "white", "yellow"}
    assert set(ding.COLOURS) == rulebook | {"red", "green"}


def test_ruling_a_ding_card_need_not_match():
    game = table()
    game.happen(0, "cough")
    assert not ding.card(COUGH).matches(game.top)
    assert game.call(1, COUGH).verdict == "upheld"


def test_ruling_a_card_just_drawn_cannot_be_played_but_may_be_called():
    game = ding.arrange(["grey 8", "blue 5"], "blue 7", draw_pile="orange 7")
    game.draw(0)
    with pytest.raises(ding.IllegalMove):
        game.play(0, "orange 7")
    assert game.call(0, "orange 7").verdict == "upheld"


def test_ruling_calling_on_your_own_turn_replaces_the_turn():
    game = table(rules=ding.Rules(starter=1))
    game.happen(0, "cough")
    game.call(1, COUGH)
    assert (game.turn, game.turns, game.counts[1]) == (2, 0, 1)


def test_ruling_calling_on_a_card_you_just_played_and_chains():
    game = ding.arrange([f"blue 8, {ONE_HIGHER}, yellow 8, grey 8", "blue 5"], "blue 7")
    game.play(0, "blue 8")
    assert [game.call(0, card).verdict for card in (ONE_HIGHER, "yellow 8")] == ["upheld"] * 2


def test_ruling_a_call_is_judged_before_the_card_lands_and_it_counts_in_the_hand():
    game = ding.arrange(["red 2, red 3, red 4", f"{ADD_TO_TEN}, blue 5"], "blue 8")
    assert game.call(1, ADD_TO_TEN).verdict == "false"  # 8 + 2 would be 10 only afterwards
    assert game.call(0, "red 2").verdict == "upheld"  # three of a colour, counting itself


@pytest.mark.parametrize(
    ("discards", "next_thing", "still_counts"),
    [
        ("blue 7", lambda game: game.happen(0, "yawn"), True),
        ("blue 7", lambda game: game.provoke(0, 2, "hum"), True),
        ("blue 7", lambda game: game.play(0, "blue 2"), False),
        ("black 1", lambda game: game.draw(0), False),
        ("blue 7", lambda game: game.call(2, BOX), False),
    ],
)
def test_ruling_a_happening_counts_until_the_next_play_draw_or_call(
    discards, next_thing, still_counts
):
    game = table(discards)
    game.happen(0, "cough")
    next_thing(game)
    assert (ding.card(COUGH) in game.view(1).callable) == still_counts


@pytest.mark.parametrize("quick", [1, 2])
def test_ruling_two_callers_the_quicker_wins_and_the_other_is_not_penalised(quick):
    game = table()
    game.happen(0, "cough")
    game.happen(0, "box")
    bots = [ding.Bot(reaction=0.1 if seat == quick else 9) for seat in range(4)]
    autoplay.hear_calls(game, seat_bots(bots, Random(1)), CallFinder(game), [])
    calls = [(event.seat, event.verdict) for event in game.log if event.verdict]
    assert calls == [(quick, "upheld"), (3 - quick, "too late")]
    assert (game.counts[3 - quick], game.turn) == (2, quick + 1)


def test_ruling_two_callers_the_slower_looks_again_and_may_still_be_right():
    game = ding.arrange(["grey 8", f"{COUGH}, blue 5, blue 2", ONE_CARD_LEFT], "pink 7")
    game.happen(0, "cough")
    bots = seat_bots([ding.Bot(), ding.Bot(reaction=0.1), ding.Bot(reaction=9)], Random(1))
    autoplay.hear_calls(game, bots, CallFinder(game), [])
    assert [(e.seat, e.verdict) for e in game.log if e.verdict] == [(1, "upheld"), (2, "upheld")]


@pytest.mark.parametrize(("house_rule", "next_seat"), [("left", 3), ("resume", 0)])
def test_ruling_who_is_next_after_a_false_call(house_rule, next_seat):
    game = table(rules=ding.Rules(after_false_call=house_rule))
    game.call(2, BOX)
    assert game.turn == next_seat
    assert ding.Rules().after_false_call == "left"


def test_ruling_winning_with_a_call_once_upheld_and_a_win_cannot_be_interrupted():
    game = ding.arrange([f"{BOX}, blue 2", COUGH], "blue 7")
    game.happen(0, "cough")
    game.happen(1, "box")
    game.call(1, COUGH)
    with pytest.raises(ding.IllegalMove, match="over"):
        game.call(0, BOX)
    assert game.winner == 1
    bluff = ding.arrange(["blue 2", COUGH], "blue 7", rules=ding.Rules(penalty=0))
    assert (bluff.call(1, COUGH).verdict, bluff.winner) == ("false", None)


def test_ruling_with_nothing_left_to_draw_the_draw_is_skipped():
    game = nearly_out_of_cards("blue 1, blue 2", left=0)
    assert (game.draw(0).drew, game.turn) == (0, 1)
    assert (game.call(0, "grey 8").drew, game.counts[0]) == (0, 1)


def test_ruling_conditions_on_others_hands_use_only_what_is_public():
    one = ding.arrange(["red 5, blue 2", "pink 1, pink 2"], "blue 7")
    other = ding.arrange(["red 5, blue 2", "grey 9, black 4"], "blue 7")
    assert one.view(0) == other.view(0)


def test_ruling_a_condition_about_more_discards_than_there_are_is_false():
    view = ding.situation(ding.DECK[:3], discards="blue 2")
    deep = [card.condition for card in ding.DECK if card.condition.depth > 1]
    assert len(deep) > 15 and not any(condition.holds(view) for condition in deep)
    assert not ding.Condition("mine", lambda view: view.discards[-3].number > 0).holds(view)


def test_ruling_seat_0_starts_unless_told_otherwise():
    assert (ding.Game().turn, ding.Game(4, ding.Rules(starter=2)).turn) == (0, 2)


def test_ruling_happenings_among_bots_come_at_their_stated_adjustable_rates():
    rules, rng, turns = (
        ding.Rules(rates={"cough": 0.2, "box": 0.5, "hum": 0}, liveliness=2),
        Random(1),
        5000,
    )
    kinds = [
        e.kind for _ in range(turns) for e in autoplay.let_things_happen(ding.Game(4, rules), rng)
    ]
    assert (kinds.count("box"), kinds.count("hum")) == (turns, 0)
    assert kinds.count("cough") / turns == pytest.approx(0.4, abs=0.03)
    for name in ding.HAPPENINGS.keys() - rules.rates.keys():
        expected = 2 * ding.HAPPENINGS[name].rate * turns
        assert abs(kinds.count(name) - expected) < 4 * expected**0.5


def test_ruling_a_game_that_will_not_end_is_reported_as_unfinished():
    results = ding.simulate(20, rules=ding.Rules(max_turns=5, dings=False))
    assert (results.winners, results.turns, results.unfinished) == ([None] * 20, [5] * 20, 20)
    assert "unfinished" in str(results.story(3))


# House rules


@pytest.mark.parametrize("penalty", [0, 1, 3])
def test_house_rule_penalty(penalty):
    game = table(rules=ding.Rules(penalty=penalty))
    assert (game.call(1, COUGH).drew, game.counts[1]) == (penalty, 2 + penalty)


def test_house_rule_no_calls():
    with pytest.raises(ding.IllegalMove, match="switched off"):
        table(rules=ding.Rules(dings=False)).call(1, COUGH)


def test_house_rule_new_condition_replaces_the_old_one_in_those_rules_only():
    rules = ding.Rules(conditions={COUGH: ding.Condition("a 7", lambda v: v.top.number == 7)})
    assert table(rules=rules).call(1, ding.card(COUGH)).verdict == "upheld"
    assert table().call(1, COUGH).verdict == "false"
