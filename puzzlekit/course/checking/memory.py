"""Measure the memory that running code holds on to, in the same way on every system."""

import tracemalloc

#: `tracemalloc` slows code down, so it only samples: it is on for one reading in this many.
READINGS_PER_SAMPLE = 10
#: If a sample finds this much kept, it stays on.
HOARD_BYTES = 100_000


class MemoryGauge:
    def __init__(self) -> None:
        self.readings = 0
        self.is_ours = not tracemalloc.is_tracing()  # Somebody else's measurement is left running.
        self.before = _traced()

    def read(self) -> int:
        """Roughly how many bytes have piled up. Call it every few milliseconds."""
        self.readings += 1
        held = _traced() - self.before
        if self.readings % READINGS_PER_SAMPLE == 0:
            tracemalloc.start()
        elif held < HOARD_BYTES:
            self.close()
        return held

    @property
    def is_slowing(self) -> bool:
        return tracemalloc.is_tracing()

    def close(self) -> None:
        if self.is_ours:
            tracemalloc.stop()


def _traced() -> int:
    return tracemalloc.get_traced_memory()[0] + tracemalloc.get_tracemalloc_memory()
