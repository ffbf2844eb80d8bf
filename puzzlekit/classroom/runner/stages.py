"""What the processes tell each other about a run.

A pupil's code runs in stages, and each is announced before it is taken. So if the process hangs or
dies, it is known where, and another can be started that leaves that stage out.
"""

import os
import sys
import threading
from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum
from multiprocessing.connection import Connection
from typing import Protocol


class Ending(Enum):
    """Why a run ended early."""

    CRASHED = "Python crashed or was shut down."
    STUCK = "The code was stuck and had to be ended."
    TOO_BIG = "The code used too much memory and had to be ended."
    OUT_OF_TIME = "The time limit for one pupil ran out."


@dataclass(frozen=True)
class Stage:
    """What the worker is about to do, and how long that may take in all."""

    what: Hashable
    seconds: float
    #: How long it may stay at one instruction, as in a long call into C.
    stall: float = float("inf")
    #: How many times slower than usual it runs the code. The pupil is not charged for that.
    slowdown: float = 1


class Moving:
    """Says that the worker has not stalled."""


@dataclass(frozen=True)
class Statement:
    """One top-level statement of a notebook."""

    cell: int  # from 1
    number: int  # from 1, within its cell; 0 is the reading of the cell
    names: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Run:
    """How a run went."""

    messages: list[object]
    seconds: float
    #: None if the task ran to its end.
    ending: Ending | None
    #: The `what` of the last stage.
    last: Hashable


class Channel:
    """The worker's line to the process that watches it."""

    def __init__(self, connection: Connection) -> None:
        self.connection, self.pid = connection, os.getpid()
        self.stage, self.lock = Stage(None, 0), threading.Lock()
        threading.Thread(target=self._beat, args=[threading.get_ident()], daemon=True).start()

    def send(self, message: object) -> None:
        if os.getpid() == self.pid:  # A process that the pupil's code forks has no say.
            with self.lock:
                self.connection.send(message)

    def begin(self, stage: Stage) -> None:
        self.stage = stage
        self.send(stage)

    def _beat(self, thread: int) -> None:
        before = None
        while not threading.Event().wait(0.5):
            frame = sys._current_frames()[thread]
            if (place := (frame, frame.f_lasti)) != before:
                self.send(Moving())
            before = place


class Task(Protocol):
    """Work on a pupil's code. It is pickled, and run in a new process and a new folder."""

    #: What the folder holds, by paths with forward slashes.
    files: dict[str, bytes]

    def prepare(self) -> None:
        """Load what later tasks could use too. This runs none of the pupil's code."""

    def run(self, channel: Channel) -> None: ...
