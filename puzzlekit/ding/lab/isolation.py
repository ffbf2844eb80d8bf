"""Keep each game apart from the others, whatever a learner's bot remembers or rolls.

A bot is copied afresh for every game. It may use `random` or `numpy.random`, whose generators the
whole program shares. These shared dice are seeded for each game, and restored afterwards.
That is why a game goes the same in whichever process it is played.
"""

import copy
import io
import marshal
import os
import pickle
import random
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from types import CodeType, FunctionType
from typing import Any, ForwardRef

import cloudpickle

from puzzlekit.ding.bots import BOTS, HABITS, SETTINGS, Bot, Player, as_bot

_DICE_LOCK = threading.RLock()


def shared_dice(which: int) -> Any:
    """The generator behind `random.choice` (0), or behind `numpy.random.choice` (1)."""
    import numpy

    return (random.choice, numpy.random.choice)[which].__self__  # type: ignore[union-attr]


def seed_shared_dice(seed: str) -> None:
    """Seed both `random` and `numpy.random`."""
    random.seed(seed)
    shared_dice(1).seed(random.getrandbits(32))


@contextmanager
def restoring_dice() -> Iterator[None]:
    """Leave the shared dice as they were found. Only one thread at a time may be in here."""
    with _DICE_LOCK:
        before = random.getstate(), shared_dice(1).get_state()
        try:
            yield
        finally:
            random.setstate(before[0])
            shared_dice(1).set_state(before[1])


class Packer(cloudpickle.Pickler):
    """Pickles notebook code by value, but refers to the shared dice instead of copying them."""

    def reducer_override(self, thing: Any) -> Any:
        for which in (0, 1):
            if thing is shared_dice(which):
                return shared_dice, (which,)
        if isinstance(thing, CodeType):  # cloudpickle would forget which cell it is in
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, ForwardRef):  # a wrong type hint in a dataclass
            return str, (thing.__forward_arg__,)
        if isinstance(thing, FunctionType):
            try:
                return super().reducer_override(thing)
            except Exception:  # From Python 3.14, a wrong type hint fails only when it is read.
                thing = without_hints(thing)
        return super().reducer_override(thing)


def without_hints(function: FunctionType) -> FunctionType:
    """A copy of the function that has no type hints."""
    twin = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    for part in ("__name__", "__qualname__", "__defaults__", "__kwdefaults__", "__dict__"):
        setattr(twin, part, getattr(function, part))
    return twin


def pack(thing: object, packer: type[Packer] = Packer) -> bytes:
    file = io.BytesIO()
    packer(file).dump(thing)
    return file.getvalue()


def is_ours(bot: Bot) -> bool:
    """Is this a bot known to keep no memory, and to use only its own random numbers?"""
    return bot.is_plain() and bot.strategy in [each.strategy for each in BOTS.values()]


def copier(bot: Bot) -> Callable[[], Bot]:
    """A function that makes copies of the bot as it is now, so no game can affect the next.

    A notebook function is copied together with the variables that it uses.
    """
    if is_ours(bot):
        mine = copy.copy(bot)
        return lambda: mine  # it has no memory, so one copy serves every game
    classes: list[type] = []  # shared, not copied: unpickling would rewrite the learner's class

    class KeepClasses(Packer):
        def persistent_id(self, part: Any) -> int | None:
            if not isinstance(part, type):
                return None
            classes.append(part)
            return len(classes) - 1

    class FindClasses(pickle.Unpickler):
        def persistent_load(self, index: int) -> type:
            return classes[index]

    try:
        packed = pack(bot, KeepClasses)
    except (TypeError, pickle.PicklingError):  # it uses an open file, a widget or the like
        return lambda: copy.deepcopy(bot)
    return lambda: FindClasses(io.BytesIO(packed)).load()


def seat_bots(players: Sequence[Player], rng: random.Random) -> list[Bot]:
    """Fresh bots for one game, which take their luck from `rng`."""
    bots = [copier(as_bot(player))() for player in players]
    for bot in bots:
        bot.rng = rng
    return bots


def all_alike(bots: Sequence[Bot]) -> bool:
    """Are these one and the same player, whatever their names?"""

    def nature(bot: Bot) -> object:
        habits = [float(getattr(bot, habit)) for habit in HABITS]
        rest = {name: part for name, part in vars(bot).items() if name not in SETTINGS}
        try:
            return habits, type(bot), pack((bot.strategy, rest))
        except (TypeError, pickle.PicklingError):
            return habits, type(bot), bot.strategy, list(map(id, rest.values()))

    return all(nature(bot) == nature(bots[0]) for bot in bots[1:])


# Other processes


def run_shared(experiment: Any, ranges: Iterable[range], jobs: Any) -> Iterator[list]:
    """Share the games among joblib's workers, which may be a Dask cluster's."""
    import joblib

    try:
        packed = pack(experiment)
    except (TypeError, pickle.PicklingError) as error:
        raise ValueError(f"A bot or condition cannot be sent ({error}). Use jobs=1.") from None
    on_dask = not isinstance(jobs, int)
    with joblib.parallel_config(backend="dask", client=jobs) if on_dask else nullcontext():
        parallel = joblib.Parallel(n_jobs=-1 if on_dask else jobs, return_as="generator")
        yield from parallel(joblib.delayed(run_packed)(packed, numbers) for numbers in ranges)


def run_packed(packed: bytes, numbers: range) -> list:
    """In a worker: play these games of a packed experiment."""
    experiment = pickle.loads(packed)
    if threading.current_thread() is threading.main_thread() or not experiment.has_learner_code:
        return experiment.run(numbers)
    # A Dask worker's other threads roll the shared dice too, so there we start a new process.
    answer = subprocess.run(
        [sys.executable, "-c", f"from {__name__} import run_piped; run_piped()"],
        input=pickle.dumps((packed, numbers)),
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        check=True,
    )
    outcome = pickle.loads(answer.stdout)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def run_piped() -> None:
    """In that new process: read the task from stdin, and write its games or its error to stdout."""
    try:
        with redirect_stdout(sys.stderr):  # a bot's prints must not get into the answer
            outcome: list | Exception = run_packed(*pickle.load(sys.stdin.buffer))
    except Exception as failure:
        outcome = failure
    sys.stdout.buffer.write(pack(outcome))
