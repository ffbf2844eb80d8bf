"""The reason for a verdict: the card's words, and the evidence on which the table judges them.

Everybody hears it. So of the caller's hand it tells only the figure that the card asks about.
"""

from collections.abc import Callable
from typing import NamedTuple

from puzzlekit.ding.events import FALSE, MOVES, TOO_LATE, UPHELD, Event, Names, as_object, say
from puzzlekit.ding.happenings import HAPPENINGS, Happening
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card, Condition
from puzzlekit.text.language import _, joined
from puzzlekit.text.words import listing, n_cards

NOT_THE_HOLDER = _("“Someone” means anyone but the card's holder.")
FINDINGS = {
    UPHELD: _("“{words}” is true."),
    FALSE: _("“{words}” is not true."),
    TOO_LATE: _(
        "“{words}” was true, but is not any more. It was true until this happened: {ended}"
    ),
}


class Evidence(NamedTuple):
    text: str
    cards: tuple[Card, ...] = ()  # those concerned, in the order in which the text has them


Show = Callable[[View, Names], Evidence]  # given the caller's view, and everybody's names


class Explainer(NamedTuple):
    show: Show
    about: str  # the card's words with {name} in place of YOU, if they speak of the holder


def explained(condition: Condition, show: Show, about: str = "") -> Condition:
    """Make a condition one of the deck's own."""
    object.__setattr__(condition, "explainer", Explainer(show, about))
    return condition


def too_few_discards(view: View, depth: int) -> Evidence:
    needed, held = n_cards(depth), n_cards(len(view.discards))
    text = _("That needs {needed} on the pile, and it has only {held}.", needed=needed, held=held)
    return Evidence(text, view.discards[::-1])


def instead(nobody_has: str, view: View, names: Names) -> Evidence:
    """The card waits for one kind of move. Say so, and what the latest move was instead."""
    latest = [event.describe(names) for event in view.recent if event.is_move]
    return Evidence(joined([nobody_has, *latest]))


def not_the_caller(view: View, names: Names) -> str:
    return say(names[view.seat], _("That was not you."), _("That was not {name}."))


def what_happened(happening: Happening, view: View, names: Names) -> Evidence:
    events = [event for event in view.recent if event.kind == happening.name]
    told = list(dict.fromkeys(event.describe(names) for event in events))
    not_done = happening.not_done.format(target=as_object(names[view.seat]))
    if not events:
        told += [not_done, _("A deed counts only until the next play, draw or call.")]
    elif happening.aimed and all(event.target != view.seat for event in events):
        told.append(not_done)
    elif not view.someone(happening.name):
        told.append(NOT_THE_HOLDER)
    return Evidence(joined(told))


def explain(
    verdict: str, condition: Condition, view: View, names: Names, ended_by: Event | None = None
) -> str:
    """The reason for a verdict. For a late call, `ended_by` is the event that made it late."""
    words = condition.text
    if condition.explainer and condition.explainer.about:
        words = say(names[view.seat], words, condition.explainer.about)
    finding = FINDINGS[verdict].format(words=words, ended=ended_by and ended_by.describe(names))
    if ended_by and condition.after in MOVES:
        return finding  # The evidence would be the latest move once more.
    return joined([finding, evidence(condition, view, names).text])


def evidence(condition: Condition, view: View, names: Names) -> Evidence:
    """What the table looks at to judge this condition, for the player whose view this is."""
    if len(view.discards) < condition.depth:
        return too_few_discards(view, condition.depth)
    if condition.explainer:
        return condition.explainer.show(view, names)
    return house_evidence(condition, view, names)


def house_evidence(condition: Condition, view: View, names: Names) -> Evidence:
    """Nobody knows what a learner's test looks at, unless `after` or `depth` says."""
    if condition.after in HAPPENINGS and condition.after not in view.just:
        return what_happened(HAPPENINGS[condition.after], view, names)
    if condition.after:
        return Evidence(joined(dict.fromkeys(event.describe(names) for event in view.recent)))
    if condition.depth > 1:
        cards = view.discards[::-1][: condition.depth]
        shown = listing(card.as_text for card in cards)
        return Evidence(_("From the top, the pile shows {cards}.", cards=shown), cards)
    to_you = _("This house rule was tested on your view, with the {top} on top.")
    about_them = _("This house rule was tested on {name}'s view, with the {top} on top.")
    return Evidence(say(names[view.seat], to_you, about_them, top=view.top))
