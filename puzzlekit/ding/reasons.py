"""The reason for a verdict, in plain words. It never shows a hidden card."""

from collections.abc import Sequence

from puzzlekit.ding.deck.vocabulary import Condition
from puzzlekit.ding.events import FALSE, TOO_LATE, UPHELD
from puzzlekit.ding.view import View

FINDINGS = {UPHELD: "is true", FALSE: "is not true", TOO_LATE: "was true, but is not any more"}


def explain(verdict: str, condition: Condition, view: View, names: Sequence[str]) -> str:
    return f"“{condition}” {FINDINGS[verdict]}. {evidence(condition, view, names)}"


def evidence(condition: Condition, view: View, names: Sequence[str]) -> str:
    """What the table looks at to judge this condition."""
    if condition.after not in (None, *view.just) or condition.kind == "table":
        return what_happened(condition, view, names)
    latest = f"{view.recent[0].describe(names)} " if condition.after and view.recent else ""
    if condition.kind == "hands":
        counts = ", ".join([f"{name}: {n}" for name, n in zip(names, view.counts, strict=True)])
        return f"{latest}The table checked the hands ({counts}); the top card is the {view.top}."
    if latest:
        return latest.strip()
    shown = ", ".join(map(str, view.discards[::-1][: condition.depth or 1]))
    if condition.depth > len(view.discards):
        return f"The pile is too small: it holds only {shown}."
    if condition.depth:
        return f"From the top, the pile shows {shown}."
    return f"The pile of {len(view.discards)} has {view.discards[0]} at the bottom, {shown} on top."


def what_happened(condition: Condition, view: View, names: Sequence[str]) -> str:
    events = [event for event in view.recent if event.kind == condition.after]
    if not events:
        return "Nobody has just done that: a deed counts only until the next play, draw or call."
    told = " ".join([event.describe(names) for event in events])
    if all(event.seat == view.seat for event in events):
        return f"{told} “Someone” means anyone but the card's holder."
    return told
