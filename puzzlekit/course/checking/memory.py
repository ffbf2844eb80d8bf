"""Measure the memory that running code holds on to, in the same way on every system."""

import tracemalloc
from time import monotonic

#: `tracemalloc` slows code down, so it only samples: after this long, it is on for one reading.
PAUSE_SECONDS = 0.04
#: If a sample finds this much kept, it stays on.
HOARD_BYTES = 100_000


class MemoryGauge:
    def __init__(self) -> None:
        self.next_sample = monotonic() + PAUSE_SECONDS
        self.is_ours = not tracemalloc.is_tracing()  # Somebody else's measurement is left running.
        self.before = _traced()

    def read(self) -> int:
        """Roughly how many bytes have piled up. Call it every few milliseconds."""
        held = _traced() - self.before
        if not tracemalloc.is_tracing():
            if monotonic() > self.next_sample:
                tracemalloc.start()
        elif held < HOARD_BYTES:
            self.close()
            self.next_sample = monotonic() + PAUSE_SECONDS
        return held

    @property
    def is_slowing(self) -> bool:
        return tracemalloc.is_tracing()

    def close(self) -> None:
        if self.is_ours:
            tracemalloc.stop()


def _traced() -> int:
    return tracemalloc.get_traced_memory()[0] + tracemalloc.get_tracemalloc_memory()
