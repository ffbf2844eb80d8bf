"""The table's own time, which can run slowly, run fast or stand still."""

from collections.abc import Callable

from puzzlekit.text.arguments import one_of

Clock = Callable[[], float]  # like time.monotonic: seconds, never going back

SPEEDS = {"slow": 0.5, "normal": 1.0, "fast": 2.0, "untimed": 0.0}  # table seconds per second
LONGEST_GAP = 1.0  # seconds. If nobody has looked for longer than this, the table has waited.


class TableClock:
    """Nothing here runs by itself: the time moves on only when somebody reads it."""

    def __init__(self, clock: Clock, pace: str) -> None:
        self.clock, self.pace = clock, one_of("pace", pace, SPEEDS)
        self.paused = True
        self.now = 0.0
        self._last_read = clock()

    @property
    def untimed(self) -> bool:
        return self.pace == "untimed"

    @property
    def running(self) -> bool:
        return not self.paused and not self.untimed

    def read(self) -> float:
        before, self._last_read = self._last_read, self.clock()
        if self.running:
            self.now += SPEEDS[self.pace] * min(self._last_read - before, LONGEST_GAP)
        return self.now
