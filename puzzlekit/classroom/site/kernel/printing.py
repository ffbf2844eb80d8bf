"""Keeps a cell's printing from freezing the page, which redraws its output for every message."""

import time
from typing import Any

FIRST_WRITES = 200  # These are sent at once. Later ones are gathered for PAUSE seconds.
PAUSE = 0.2
MOST_SHOWN = 500  # lines. Of any more, only the last few are shown, when the cell ends.
LAST_SHOWN = 10
MOST_LINES = 10_000  # A cell that prints more is stopped.
WIDTH = 100  # So many characters count as a line too.
LEAST = 0.1  # Even the shortest write counts as this much of a line towards MOST_LINES.
FLOOD = "This cell printed a flood of text, so it was stopped. Is there a loop that never ends?"
LEFT_OUT = "\n[… The output is too long to show. This is its end: …]\n"


class Flood(BaseException):
    """It is no `Exception`, so `except Exception` lets it by."""

    def _render_traceback_(self) -> list[str]:
        return [FLOOD]


def is_progress(text: str) -> bool:
    """A progress bar writes over its own line, so it takes no more room as it moves."""
    return text.startswith("\r") and "\n" not in text and len(text) < 3 * WIDTH


class ShortOutput:
    """Stands in for `sys.stdout` or `sys.stderr`."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream
        self.reset()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def reset(self) -> None:
        self.waiting: list[str] = []
        self.writes, self.sent_at = 0, 0.0
        self.lines = 0.0  # all that the cell has printed
        self.height = 0.0  # those that would be on the page

    def count(self, lines: float) -> None:
        self.lines += lines
        if self.lines > MOST_LINES:
            raise Flood

    def write(self, text: str) -> int:
        lines = text.count("\n") + len(text) / WIDTH
        if not is_progress(text):
            self.height += lines
        elif self.waiting and is_progress(self.waiting[-1]):
            self.waiting.pop()
        self.waiting.append(text)
        self.writes += 1
        self.count(max(lines, LEAST))
        is_due = self.writes <= FIRST_WRITES or time.monotonic() - self.sent_at > PAUSE
        if is_due and self.height <= MOST_SHOWN:
            self.send()
        return len(text)

    def send(self) -> None:
        """Send what is waiting, or only its end if there is no room for it."""
        text, self.waiting = "".join(self.waiting), []
        if self.height > MOST_SHOWN:
            end = "".join(text[-LAST_SHOWN * WIDTH :].splitlines(keepends=True)[-LAST_SHOWN:])
            text = text if end == text else LEFT_OUT + end
        if text:
            self.stream.write(text)
            self.sent_at = time.monotonic()
