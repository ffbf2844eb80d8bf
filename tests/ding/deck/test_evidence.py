"""Each card's evidence: it is true, it settles the call, and it gives no hidden card away."""

# ruff: noqa: E501
import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from puzzlekit import ding
from puzzlekit.ding.deck.evidence import evidence, explain

NAMES = ding.Game(["Fox", "Owl", "Yak", "You"]).names
HAND = "red 2, red 4, red 5, black 6, white 6, green 3"
PILE = "pink 9, grey 5, blue 1, blue 5, red 8, orange 4"

# Worked out from HAND and PILE, just after Owl played. Owl holds 4 cards, Yak 9 and you 2.
# card: (its evidence when Fox calls it, the cards concerned)
WORKED = {
    "red 1": ("The top number is 4, and the one below is 8.", "orange 4, red 8"),
    "red 4": ("From the top, the colours are orange, red and blue.", "orange 4, red 8, blue 5"),
    "red 7": ("Owl played the orange 4.", "orange 4"),
    "orange 6": ("From the top, the numbers are 4, 8 and 5.", "orange 4, red 8, blue 5"),
    "orange 9": ("The discard pile holds 6 cards.", "orange 4, red 8, blue 5, blue 1, grey 5, pink 9"),
    "yellow 2": ("The top two cards make 4 + 8 = 12.", "orange 4, red 8"),
    "yellow 8": ("Nobody has just got rid of a card with a DING! call. Owl played the orange 4.", ""),
    "green 1": ("The top two numbers, 4 and 8, are 4 apart.", "orange 4, red 8"),
    "green 7": ("The discard pile holds 2 fives.", "grey 5, blue 5"),
    "blue 3": ("The top two numbers make 4 × 8 = 32.", "orange 4, red 8"),
    "pink 2": ("The top number is 4, and the two below it make 8 + 5 = 13.", "orange 4, red 8, blue 5"),
    "pink 5": ("Owl played the orange 4. That was not Fox.", "orange 4"),
    "white 1": ("In the order played, the numbers went 5, 8, 4: up, down.", "blue 5, red 8, orange 4"),
    "white 7": ("The top card is the orange 4.", "orange 4"),
    "grey 3": ("Top one first, the digits make 48.", "orange 4, red 8"),
    "grey 6": ("In the order played, the numbers went 1, 5, 8, 4: up, up, down.", "blue 1, blue 5, red 8, orange 4"),
    "black 2": ("The top three cards make 4 + 8 + 5 = 17.", "orange 4, red 8, blue 5"),
    "black 8": ("The pile has 6 cards, with the orange 4 on top and the pink 9 at the bottom.", "orange 4, pink 9"),
    "red 2": ("Fox's commonest colour is on 3 cards.", "red 2, red 4, red 5"),
    "red 5": ("You hold 2 cards. Apart from the caller, nobody holds fewer.", ""),
    "orange 1": ("Fox's commonest number is on 2 cards.", "black 6, white 6"),
    "orange 4": ("The hands hold 6, 4, 9 and 2 cards.", ""),
    "orange 7": ("Nobody has just drawn a card on their turn. Owl played the orange 4.", ""),
    "yellow 3": ("Fox's longest run has 5 numbers.", "red 2, green 3, red 4, red 5, white 6"),
    "yellow 6": ("Yak holds 9 cards. Apart from the caller, nobody holds more.", ""),
    "yellow 9": ("Fox holds 6 cards, not two.", HAND),
    "green 2": ("Fox holds 6 cards, 4 of them even.", "red 2, red 4, black 6, white 6"),
    "green 8": ("The orange 4 matches 1 of Fox's cards.", "orange 4, red 4"),
    "blue 1": ("Fox's cards add up to 26.", HAND),
    "blue 4": ("Fox holds 6 cards, and the biggest other hand has 9.", ""),
    "blue 7": ("Fox holds 1 number in both black and white.", "black 6, white 6"),
    "pink 3": ("Fox holds 4 colours.", "red 2, black 6, white 6, green 3"),
    "pink 6": ("The player on Fox's left holds 4 cards, and the one on the right holds 2.", ""),
    "pink 9": ("It is Yak's turn.", ""),
    "white 2": ("Fox holds 1 pair.", "black 6, white 6"),
    "white 5": ("The player on Fox's left holds 4 cards, and Fox holds 6 cards.", ""),
    "grey 1": ("Fox's lowest and highest cards are 4 apart.", "red 2, white 6"),
    "grey 4": ("Together the hands hold 21 cards.", ""),
    "grey 7": ("Fox holds 6 cards, 3 of them higher than the orange 4.", "red 5, black 6, white 6, orange 4"),
    "black 6": ("The biggest hand has 9 cards, and the smallest has 2.", ""),
    "black 9": ("Fox holds 6 cards, 2 of them black, grey or white.", "black 6, white 6"),
    "yellow 7": ("Nobody has just pointed at Fox. A deed counts only until the next play, draw or call.", ""),
}  # fmt: skip


@cache
def real_views():
    bots = [ding.Bot(attention=0.3, false_calls=0.03)] * 4
    results = ding.simulate(12, bots, ding.Rules(liveliness=3))
    games = [results.game(number) for number in range(12)]
    views = [game.view(m % 4, m) for game in games for m in range(game.moment)]
    return [view for view in views if view.hand]


@pytest.mark.parametrize("name", WORKED)
def test_the_evidence_is_what_lies_on_the_table(name):
    view = ding.situation(HAND, PILE, others=(4, 9, 2), just=[(1, "play")], turn=2)
    text, cards = evidence(ding.card(name).condition, view, NAMES)
    assert (text, list(cards)) == (WORKED[name][0], ding.cards(WORKED[name][1]))


@pytest.mark.parametrize("card", ding.DECK, ids=str)
def test_the_evidence_alone_settles_the_call(card):
    """Evidence that explains nothing would be the same for a right call and for a wrong one."""
    verdicts = defaultdict(set)
    for view in real_views():
        text, cards = evidence(card.condition, view, NAMES)
        verdicts[view.seat, text].add(card.condition.holds(view))
        assert set(cards) <= {*view.hand, *view.discards} and len(set(cards)) == len(cards)
    assert len(verdicts) > 4 and {len(found) for found in verdicts.values()} == {1}


def test_a_reason_names_a_bot_and_speaks_to_the_reader():
    for view in real_views()[::23]:
        for card in ding.DECK:
            why = explain("false", card.condition, view, NAMES)
            assert not re.search(r"[{}]|You's|You holds", why)
            if view.seat == 3:
                assert why.startswith(f"“{card.condition}”")
            elif "YOU" in str(card.condition):
                assert "YOU" not in why and NAMES[view.seat] in why.split("”")[0]


def test_the_reader_is_told_of_their_own_deeds_in_the_second_person():
    game = ding.arrange(["blue 1, red 8", "red 1"], "blue 7", names=["You", "Fox"])
    assert game.happen(0, "arms").describe(game.names) == "You folded your arms."
    assert game.happen(1, "point").describe(game.names) == "Fox pointed at you."
    assert game.call(0, "blue 1").why.endswith("is not true. Your cards add up to 9.")


def test_changing_the_hidden_cards_changes_no_reason_and_no_mark():
    rng = Random(1)
    for card in ding.DECK:
        rest = rng.sample([other for other in ding.DECK if other != card], 80)
        mine, pile, hidden = [card, *rest[:4]], rest[4:10], rest[10:]
        seen = set()
        for _ in range(3):
            rng.shuffle(hidden)
            game = ding.arrange([mine, hidden[:5], hidden[5:8]], pile, hidden[8:])
            seen.add((game.call(0, card).why, game.concerned(1, 0), game.concerned(1, 1)))
        ((why, own, public),) = seen
        assert set(public) == set(own) & set(pile)
        assert not any(str(other) in why for other in mine[1:])


@pytest.mark.parametrize("size", [2, 4])
def test_no_reason_pins_down_another_card_in_the_callers_hand(size):
    """Of all the hands that give one reason, only the called card is in every one."""
    rng, table = Random(size), ding.situation(discards="blue 7", just=[(0, "draw")])
    for card in [card for card in ding.DECK if card.condition.kind == "hands"]:
        rest = [other for other in ding.DECK if other not in (card, table.top)]
        hands = defaultdict(set)
        for _ in range(500):
            view = replace(table, hand=(card, *rng.sample(rest, size - 1)), counts=(size, 8, 8, 8))
            hands[evidence(card.condition, view, NAMES).text].add(frozenset(view.hand))
        common = [frozenset.intersection(*found) for found in hands.values() if len(found) >= 6]
        assert common and set(common) == {frozenset([card])}, card


@pytest.mark.parametrize("card", [card for card in ding.DECK if card.condition.depth > 1], ids=str)
def test_the_cards_come_in_the_order_of_the_sentence(card):
    view = ding.situation(discards="pink 9, grey 7, blue 1, red 8, orange 4")
    text, cards = evidence(card.condition, view, NAMES)
    told = re.findall("|".join([*ding.COLOURS, "[0-9]"]), text)[: len(cards)]
    assert told in ([each.colour for each in cards], [str(each.number) for each in cards])


@pytest.mark.parametrize(
    ("card", "rest"),
    [
        ("yellow 2", " The top two cards make 1 + 7 = 8."),
        ("red 7", ""),
        ("white 3", " Nobody has just coughed. A deed counts only until the next play, draw or call."),
    ],
)  # fmt: skip
def test_a_late_verdict_says_until_when_it_was_true(card, rest):
    hands = ["blue 7, red 9", "blue 1, red 8", f"{card}, pink 1"]
    game = ding.arrange(hands, "blue 3", names=["Fox", "Owl", "You"])
    game.play(0, "blue 7")
    game.happen(0, "cough")
    game.play(1, "blue 1")
    game.happen(0, "yawn")
    assert game.call(2, card).why.endswith(f"until this happened: Owl played the blue 1.{rest}")


def test_too_small_a_pile_is_the_reason():
    game = ding.arrange(["white 4", "red 1"], "blue 7")
    assert game.call(0, "white 4").why.endswith(
        "needs 5 cards on the pile, and it has only 1 card."
    )


def test_a_house_rule_is_not_given_another_cards_evidence():
    mine = replace(ding.card("blue 1").condition, test=lambda view: True)
    game = ding.arrange(
        ["blue 1", "red 1"], "blue 7", rules=ding.Rules(conditions={"blue 1": mine})
    )
    assert "house rule" in game.call(0, "blue 1").why and game.concerned(1) == ()
