"""Pack a recording for the stepper's page: lists with an entry for each step, call or node."""

from typing import Any

from puzzlekit.text.words import cut
from puzzlekit.widgets.explorer.widget import numbered
from puzzlekit.widgets.stepper.recording import NEAREST_CALLS, Invocation, Recording, Variables
from puzzlekit.widgets.stepper.values import PageValues

LONGEST_NODE = 20
#: What is said of each kind of step. After a colon comes the step's value.
SENTENCES = {
    "call": "{call} is called.",
    "line": "Line {line} runs next.",
    "return": "{call} returns:",
    "yield": "{call} pauses at line {line}, and yields:",
    "resume": "{call} goes on from line {line}.",
    "error": "Line {line} raises an error:",
    "abandon": "{call} does not catch the error, so it ends.",
}


def page_data(recording: Recording) -> dict[str, Any]:
    """Everything that the page draws. A scope is a list of names, each with its value's number."""
    scopes: dict[Variables, int] = {}

    def scope(variables: Variables) -> int:
        return scopes.setdefault(variables, len(scopes))

    steps, names = recording.steps, list(map(recording.call_text, recording.calls))
    sentences, words = numbered(
        [
            SENTENCES[kind].format(call=names[call], line=recording.calls[call].at(step).line)
            for step, (kind, call, *_) in enumerate(steps)
        ]
    )
    values = PageValues(recording).data()
    calls = [
        {
            "text": name,
            "source": call.source,
            "history": [[*it[:3], scope(it.variables)] for it in call.history],
        }
        for name, call in zip(names, recording.calls, strict=True)
    ]
    return values | {
        "notes": recording.notes,
        "ending": recording.ending,
        "cutOff": recording.cut_off,
        "expected": recording.expected,
        "nearest": NEAREST_CALLS,
        "sources": [{"first": it.first, "lines": it.lines} for it in recording.sources],
        "sentences": sentences,
        "output": recording.printed,
        "calls": calls,
        "tree": _tree(recording, values["values"]),
        "steps": {
            "kind": [step.kind for step in steps],
            "call": [step.call for step in steps],
            "value": [step.value for step in steps],
            "outside": [scope(step.outside) for step in steps],
            "printed": _page_lengths(recording),
            "board": list(map(recording.board, range(len(steps)))),
            "sentence": words,
        },
        "scopes": list(scopes),
    }


def _page_lengths(recording: Recording) -> list[int]:
    """How much is printed at each step, as a page counts: an emoji is two characters there."""
    lengths, before, length = [], 0, 0
    for step in recording.steps:
        new = recording.printed[before : step.printed]
        before, length = step.printed, length + len(new.encode("utf-16-le", "replace")) // 2
        lengths.append(length)
    return lengths


def _tree(recording: Recording, values: list[dict[str, Any]]) -> list[dict[str, Any]]:
    parents = recording.tree()
    if not parents:
        return []
    calls = [recording.calls[number] for number in parents]
    nodes = {number: node for node, number in enumerate(parents)}
    faces, texts = _faces(recording, calls, values), _node_texts(recording, calls)
    return [
        {
            "call": number,
            "parent": nodes[parents[number]],
            "ended": call.ended,
            "face": face,
            "solved": face is not None and recording.snapshots[face].solved,
            "text": text,
            "caption": _caption(recording, call),
        }
        for number, call, face, text in zip(parents, calls, faces, texts, strict=True)
    ]


def _node_texts(recording: Recording, calls: list[Invocation]) -> list[str]:
    """Short names for a tree's calls: in full if they fit, or else only what tells them apart."""
    texts = list(map(recording.call_text, calls))
    if max(map(len, texts)) > LONGEST_NODE:
        alike = [set(call.arguments) for call in calls if call.function == calls[-1].function]
        always = set.intersection(*alike)
        for place, call in enumerate(calls):
            own = [number for name, number in call.arguments if (name, number) not in always]
            texts[place] = ", ".join(recording.snapshots[n].text for n in own) or call.name
    return [cut(" ".join(text.split()), LONGEST_NODE + 4) for text in texts]


def _caption(recording: Recording, call: Invocation) -> str:
    """What came of a call, for when it has ended."""
    if call.ended is None:
        return ""
    value = recording.steps[call.ended].value
    if value is None:
        return "error"
    return f"→ {cut(' '.join(recording.snapshots[value].text.split()), 13)}"


def _faces(
    recording: Recording, calls: list[Invocation], values: list[dict[str, Any]]
) -> list[int | None]:
    """What to draw for each call: its board as it began, or cells that differ between calls."""
    boards = [recording.board(call.history[0].since) for call in calls]
    if len(set(boards) - {None}) > 1:
        return boards
    for name, _ in calls[-1].arguments:
        faces = [dict(call.arguments).get(name) for call in calls]
        drawn = [face if face is not None and "cells" in values[face] else None for face in faces]
        if len(set(drawn) - {None}) > 1:
            return drawn
    return [None] * len(calls)
