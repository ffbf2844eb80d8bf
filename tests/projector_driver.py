"""A projector in front of a made-up class, whose records a test writes itself."""

import random
from collections import defaultdict
from contextlib import contextmanager

from web_driver import running

from puzzlekit.classroom.room.projector import ROUTES, screens
from puzzlekit.classroom.web.server import SCRIPTS
from puzzlekit.course import lessons


class Class:
    """As much of a room as the projector uses."""

    def __init__(self):
        self.watchers, self.kept = set(), defaultdict(lambda: defaultdict(dict))
        self.handed_out, self.here = lessons.names(), set()

    def lessons(self):
        return self.handed_out

    def present(self):
        return self.here

    def records(self, name):
        return self.kept[name]

    def report(self, name, records):
        """Give the first pupils one record each, in the server's own thread."""

        def take():
            for number, record in enumerate(records):
                self.kept[name][f"pupil-{number}"] |= record
            for watcher in list(self.watchers):
                watcher()

        self.server.loop.call_soon_threadsafe(take)

    def guess(self, task, guesses):
        self.report("guesses", [{task: {"guess": repr(guess)}} for guess in guesses])

    def simulate(self, task, pupils, trials=50):
        luck, chance = random.Random(task), lessons.kit().tasks[task].chance
        counts = [sum(luck.random() < chance for _ in range(trials)) for _ in range(pupils)]
        runs = [{"successes": count, "trials": trials} for count in counts]
        self.report("runs", [{f"{task} {seed}": run} for seed, run in enumerate(runs)])


@contextmanager
def projecting():
    room = Class()
    with running([*ROUTES, SCRIPTS], room=room) as room.server:
        yield room


def screen_of(task):
    """The lesson and the place of a task's screen."""
    [found] = [
        {"lesson": lesson, "place": place}
        for lesson in lessons.names()
        for place, screen in enumerate(screens(lesson))
        if screen.task and screen.task.name == task
    ]
    return found
