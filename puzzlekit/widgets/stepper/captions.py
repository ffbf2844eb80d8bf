"""Say in plain words what happens at each step of a recording, and name its calls."""

from puzzlekit.text.words import cut
from puzzlekit.widgets.stepper.recording import Invocation, Recording, Snapshot

LONGEST_ARGUMENT = 30
LONGEST_NODE = 20

SENTENCES = {
    "call": "{call} is called.",
    "line": "Line {line} runs next.",
    "return": "{call} returns:",
    "yield": "{call} pauses at line {line}, and yields:",
    "resume": "{call} goes on from line {line}.",
    "error": "Line {line} raises an error:",
    "abandon": "{call} does not catch the error, so it ends.",
}


def sentences(recording: Recording) -> list[str]:
    """One for each step. After a colon comes the step's value."""
    names = [call_text(recording, call) for call in recording.calls]
    return [
        SENTENCES[kind].format(call=names[call], line=recording.calls[call].at(step).line)
        for step, (kind, call, *_) in enumerate(recording.steps)
    ]


def call_text(recording: Recording, call: Invocation) -> str:
    """A call with its arguments. One that is too long to write goes by its name."""
    texts = [_short(recording.snapshots[number]) or name for name, number in call.arguments]
    return f"{call.name}({', '.join(texts)})"


def node_texts(recording: Recording, calls: list[Invocation]) -> list[str]:
    """Short names for a tree's calls: in full if they fit, or else only what tells them apart."""
    texts = [call_text(recording, call) for call in calls]
    if max(map(len, texts)) > LONGEST_NODE:
        alike = [set(call.arguments) for call in calls if call.function == calls[-1].function]
        always = set.intersection(*alike)
        texts = [
            ", ".join(
                recording.snapshots[n].text for name, n in call.arguments if (name, n) not in always
            )
            or call.name
            for call in calls
        ]
    return [cut(" ".join(text.split()), LONGEST_NODE + 4) for text in texts]


def node_caption(recording: Recording, call: Invocation) -> str:
    """What came of a call, for when it has ended."""
    if call.ended is None:
        return ""
    value = recording.steps[call.ended].value
    if value is None:
        return "error"
    return f"→ {cut(' '.join(recording.snapshots[value].text.split()), 13)}"


def _short(snapshot: Snapshot) -> str:
    fits = len(snapshot.text) <= LONGEST_ARGUMENT and snapshot.kind not in ("board", "move")
    return " ".join(snapshot.text.split()) if fits else ""
