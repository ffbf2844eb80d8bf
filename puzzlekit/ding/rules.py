"""House rules: everything about a game that may be changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import accumulate
from operator import mul
from typing import Any

from puzzlekit.ding.deck.cards import DECK, card
from puzzlekit.ding.deck.happenings import HAPPENINGS
from puzzlekit.ding.deck.vocabulary import Card, Condition
from puzzlekit.text.arguments import amount, one_of, whole

EVENT_KINDS = ("deal", "play", "draw", "call", "provoke", *HAPPENINGS)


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

    def check_players(self, players: int) -> int:
        """Raise a ValueError unless this many can play by these rules."""
        players = whole("The number of players", players, 2, 7)
        whole(f"With {players} players, hand_size", self.hand_size, 1, 80 // players)
        whole(f"With {players} players, starter", self.starter, 0, players - 1)
        return players

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """The 81 cards, with any new conditions written on them."""
        return tuple(replace(c, condition=self.conditions.get(str(c), c.condition)) for c in DECK)

    @cached_property
    def chances(self) -> dict[str, float]:
        """For each happening, the chance that somebody does it in any one turn."""
        return {
            name: min(1.0, self.liveliness * self.rates.get(name, happening.rate))
            for name, happening in HAPPENINGS.items()
        }

    @cached_property
    def chance_list(self) -> list[tuple[str, float]]:
        return list(self.chances.items())

    @cached_property
    def chances_so_far(self) -> list[float]:
        """The chance that at least one of the first 1, 2, 3, ... happenings is done in a turn."""
        none_yet = accumulate((1 - chance for chance in self.chances.values()), mul)
        return [1 - chance for chance in none_yet]

    def __repr__(self) -> str:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        changed = [name for name in values if values[name] != getattr(RULEBOOK, name)]
        return f"Rules({', '.join(f'{name}={values[name]!r}' for name in changed)})"


def _checked_rates(rates: Any) -> dict[str, float]:
    if not isinstance(rates, Mapping):
        raise ValueError(f"rates must be a dictionary like {{'cough': 0.1}}, not {rates!r}.")
    return {
        one_of("A happening", name, HAPPENINGS): amount(f"The rate of {name!r}", rate, 0, 1)
        for name, rate in rates.items()
    }


def _checked_conditions(conditions: Any) -> dict[str, Condition]:
    example = "conditions must be a dictionary like {'blue 7': ding.Condition('the words', test)}"
    if not isinstance(conditions, Mapping):
        raise ValueError(f"{example}, not {conditions!r}.")
    for condition in conditions.values():
        if not isinstance(condition, Condition):
            raise ValueError(f"{example}, but it holds {condition!r}.")
        one_of("A condition's `after`", condition.after, (None, *EVENT_KINDS))
    return {str(card(name)): condition for name, condition in conditions.items()}


RULEBOOK = Rules()


def checked_rules(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise ValueError(f"rules must be like ding.Rules(hand_size=5), not {rules!r}.")
    return rules or RULEBOOK
