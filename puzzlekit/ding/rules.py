"""House rules: everything about a game that may be changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import accumulate
from operator import mul
from typing import Any

from puzzlekit.ding.deck.cards import DECK, card
from puzzlekit.ding.events import FALSE, HAPPENING_KINDS, UPHELD, event_kind
from puzzlekit.ding.happenings import HAPPENINGS
from puzzlekit.ding.vocabulary import Card, Condition
from puzzlekit.text.arguments import amount, one_of, whole


@dataclass(frozen=True, repr=False, kw_only=True)
class Rules:
    """The rulebook's game, unless you change something.

    >>> Rules(hand_size=5, rates={"cough": 0.5})
    Rules(hand_size=5, rates={'cough': 0.5})
    """

    hand_size: int = 8
    dings: bool = True  # are calls allowed?
    penalty: int = 1  # cards to draw after a false call
    after_false_call: str = "left"  # the caller's "left", or "resume" the interrupted turn
    liveliness: float = 1.0  # multiplies the rate of every happening
    rates: Mapping[str, float] = field(default_factory=dict)  # {"cough": its chance per turn}
    conditions: Mapping[Any, Condition] = field(default_factory=dict)  # {"blue 7": a new one}
    starter: int = 0
    max_turns: int = 1000  # a game this long is stopped, and reported as unfinished

    def __post_init__(self) -> None:
        whole("hand_size", self.hand_size, 1, 40)
        one_of("dings", self.dings, (True, False))
        whole("penalty", self.penalty, 0, 80)
        one_of("after_false_call", self.after_false_call, ("left", "resume"))
        amount("liveliness", self.liveliness, 0)
        whole("starter", self.starter, 0, 6)
        whole("max_turns", self.max_turns, 1)
        # Keep copies, so that changing the dictionaries later cannot change these rules.
        object.__setattr__(self, "rates", _checked_rates(self.rates))
        object.__setattr__(self, "conditions", _checked_conditions(self.conditions))

    def check_players(self, players: Any) -> int:
        """Raise a ValueError unless this many can play by these rules."""
        players = whole("The number of players", players, 2, 7)
        whole(f"With {players} players, hand_size", self.hand_size, 1, 80 // players)
        whole(f"With {players} players, starter", self.starter, 0, players - 1)
        return players

    def passes_turn(self, verdict: str | None) -> bool:
        """After a call with this verdict, does play go on from the caller's left?"""
        return verdict == UPHELD or (verdict == FALSE and self.after_false_call == "left")

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """The 81 cards, with any new conditions written on them."""
        new = {card(name): condition for name, condition in self.conditions.items()}
        return tuple(replace(c, condition=new[c]) if c in new else c for c in DECK) if new else DECK

    @cached_property
    def chances(self) -> tuple[tuple[str, float], ...]:
        """Each happening's name, with the chance that somebody does it in any one turn."""
        rates = {name: happening.rate for name, happening in HAPPENINGS.items()} | dict(self.rates)
        return tuple([(name, min(1.0, self.liveliness * rate)) for name, rate in rates.items()])

    @cached_property
    def chances_so_far(self) -> tuple[float, ...]:
        """The chance that at least one of the first 1, 2, 3, ... happenings is done in a turn."""
        none_yet = accumulate((1 - chance for _, chance in self.chances), mul)
        return tuple([1 - chance for chance in none_yet])

    def __repr__(self) -> str:
        changes = [f"{name}={value!r}" for name, value in house_rules(self).items()]
        return f"Rules({', '.join(changes)})"


def house_rules(rules: Rules) -> dict[str, Any]:
    """The settings in which these rules differ from the rulebook's."""
    rulebook = Rules()
    settings = {each.name: getattr(rules, each.name) for each in fields(rules)}
    return {name: value for name, value in settings.items() if value != getattr(rulebook, name)}


def _checked_rates(rates: Any) -> dict[str, float]:
    if not isinstance(rates, Mapping):
        raise ValueError(f"rates must be a dictionary like {{'cough': 0.1}}, not {rates!r}.")
    return {
        event_kind(name, HAPPENING_KINDS): amount(f"The rate of {name!r}", rate, 0, 1)
        for name, rate in rates.items()
    }


def _checked_conditions(conditions: Any) -> dict[str, Condition]:
    example = "{'blue 7': ding.Condition('the words', test)}"
    if not isinstance(conditions, Mapping):
        raise ValueError(f"conditions must be a dictionary like {example}, not {conditions!r}.")
    for condition in conditions.values():
        if not isinstance(condition, Condition):
            raise ValueError(f"conditions must be like {example}, but it holds {condition!r}.")
        if condition.after is not None:
            event_kind(condition.after)
    return {str(card(name)): condition for name, condition in conditions.items()}


def checked_rules(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise ValueError(f"rules must be like ding.Rules(hand_size=5), not {rules!r}.")
    return rules or Rules()
