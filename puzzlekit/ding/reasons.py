"""The reason for a verdict, in plain words. It never shows a hidden card."""

from puzzlekit.ding.deck.evidence import Evidence, too_few_discards, what_happened
from puzzlekit.ding.deck.happenings import HAPPENINGS
from puzzlekit.ding.deck.vocabulary import Condition
from puzzlekit.ding.events import FALSE, TOO_LATE, UPHELD
from puzzlekit.ding.names import Names, say
from puzzlekit.ding.view import View
from puzzlekit.text.words import listing

FINDINGS = {
    UPHELD: "“{words}” is true.",
    FALSE: "“{words}” is not true.",
    TOO_LATE: "“{words}” was true, but is not any more.",
}


def explain(verdict: str, condition: Condition, view: View, names: Names) -> str:
    words = condition.text
    if condition.explainer and condition.explainer.about:
        words = say(names[view.seat], words, condition.explainer.about)
    return f"{FINDINGS[verdict].format(words=words)} {evidence(condition, view, names).text}"


def evidence(condition: Condition, view: View, names: Names) -> Evidence:
    """What the table looks at to judge this condition, for the player whose view this is."""
    if len(view.discards) < condition.depth:
        return too_few_discards(view, condition.depth)
    if condition.explainer:
        return condition.explainer.witness(view, names)
    return house_evidence(condition, view, names)


def house_evidence(condition: Condition, view: View, names: Names) -> Evidence:
    """Nobody knows what a learner's test looks at, unless `after` or `depth` says."""
    if condition.after in HAPPENINGS and condition.after not in view.just:
        return what_happened(HAPPENINGS[condition.after], view, names)
    if condition.after:
        return Evidence(" ".join(dict.fromkeys(event.describe(names) for event in view.recent)))
    if condition.depth > 1:
        cards = view.discards[::-1][: condition.depth]
        return Evidence(f"From the top, the pile shows {listing(cards)}.", cards)
    return Evidence(
        say(
            names[view.seat],
            "This house rule was tested on your view, with the {top} on top.",
            "This house rule was tested on {name}'s view, with the {top} on top.",
            top=view.top,
        )
    )
