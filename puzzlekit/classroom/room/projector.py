"""The projector: the class's guesses and simulations, and exit questions. See projector.js.

Questions and answers come from the lessons and their guides. From the pupils' browsers come only
guesses and counts, which may be anything. The page gets no name, and no answer before it asks.
"""

import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import ceil
from typing import Any

from puzzlekit.classroom.room.state import Room, RoomHandler
from puzzlekit.classroom.web.handlers import Message, Socket
from puzzlekit.course import lessons
from puzzlekit.course.cells import SITTING_TAG
from puzzlekit.course.copies import material
from puzzlekit.course.exercise import Prediction, Simulation
from puzzlekit.course.practice import predicting
from puzzlekit.course.values import is_number
from puzzlekit.ding import proportion
from puzzlekit.text.notebooks import read_cells

MOST_BARS = 8
MOST_LINES = 16  # of code on one screen
MOST_RUNS = 20  # of one pupil
SETS_A_TASK = re.compile(r'\b(?:predict|simulate_for_class)\(\s*"(\w+)"')
EXIT_QUESTION = re.compile(r"^\d+\. (.*(?:\n .*)*?)\s+\*\*Answer:\*\* (.*(?:\n .*)*)", re.M)
WORD = re.compile(r"[a-z]+|[^ -~\s]")  # Any letter or sign beyond ASCII counts as a word too.


@dataclass
class Screen:
    title: str
    question: str
    task: Prediction | Simulation | None = None
    answer: str = ""  # to an exit question
    words: frozenset[str] = frozenset()  # all that its notebook has
    code: str = ""  # what a guess is about


def plain(markdown: str) -> str:
    """One line with no links or emphasis. Code keeps its backticks."""
    text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", " ".join(markdown.split()))
    return re.sub(r"(`.*?`)|\*", r"\1", text)


@cache
def screens(lesson: str) -> list[Screen]:
    """All that a lesson has to show, in the order of its sittings."""
    found, tasks = [], lessons.kit().tasks
    for folder in ("notebooks", "solutions"):
        cells, sitting = read_cells((material() / folder / f"{lesson}.ipynb").read_bytes()), 0
        words = frozenset(WORD.findall(" ".join(cell.source for cell in cells).lower()))
        for above, cell in pairwise(cells):
            sitting += SITTING_TAG in above.tags
            for task in map(tasks.get, SETS_A_TASK.findall(cell.source)):
                if isinstance(task, Simulation):
                    found.append(Screen(f"Sitting {sitting} · Simulation", task.question, task))
                elif isinstance(task, Prediction):
                    prose = re.sub(r"<!--.*?-->", "", above.source).strip().split("\n\n")[-1]
                    text = plain(prose).removeprefix("Predict: ")
                    title, text = f"Sitting {sitting} · Guesses", text[0].upper() + text[1:]
                    code = re.sub(r"\n{3,}", "\n\n", cell.source)
                    code = code if code.count("\n") < MOST_LINES else ""
                    found.append(Screen(title, text, task, words=words, code=code))
    found.sort(key=lambda screen: screen.title.split()[1])
    guide = (material() / "guides" / f"{lesson}.md").read_text(encoding="utf-8")
    for number, (question, answer) in enumerate(EXIT_QUESTION.findall(guide), start=1):
        found.append(Screen(f"Exit question {number}", plain(question), answer=plain(answer)))
    return found


def bin_edges(numbers: list[float]) -> list[int]:
    """Round numbers that divide up sorted guesses. The wildest tenth at each end has no say."""
    low, high = round(numbers[len(numbers) // 10]), round(numbers[-1 - len(numbers) // 10])
    if high > max(100, 30 * low):  # Each bin is then some times as wide as the last.
        steps = [first * 10**power for power in range(31) for first in (1, 3)]
        edges = [edge for edge in steps if low / 4 < edge <= high]
        return edges[:: ceil(len(edges) / (MOST_BARS - 1))]
    widths = (first * 10**power for power in range(31) for first in (1, 2, 5))
    width = next(each for each in widths if high // each - low // each < MOST_BARS - 1)
    return list(range(low // width * width, high + width + 1, width))


def histogram(task: Prediction, guesses: list[Any], words: frozenset[str], tell: bool) -> list[Any]:
    """Each bar's label and count, and whether it has the answer. That is only said if `tell`."""
    is_numeric = is_number(task.usual) and not task.choices
    numbers = sorted(
        each for each in guesses if is_numeric and is_number(each) and abs(each) < 1e30
    )
    edges = bin_edges(numbers) if len(set(numbers)) > MOST_BARS else []
    bins = [f"{a:,} to {b - 1:,}" if b - a > 1 else f"{a:,}" for a, b in pairwise(edges)]
    bins = [f"under {edges[0]:,}", *bins, f"{edges[-1]:,} or more"] if edges else []

    def label(guess: Any) -> str:
        if bins:
            return bins[bisect(edges, round(guess))]
        is_right = predicting.is_right(task, guess, task.usual)
        return " ".join(predicting.as_words(task.usual if is_right else guess).split())

    counts, answer = Counter(map(label, numbers if is_numeric else guesses)), label(task.usual)
    if bins:
        labels = [each for each in bins if counts[each] or each in bins[1:-1]]
        tell = tell and answer in bins[1:-1]  # A guess in an open bin may be far from the answer.
    elif is_numeric:
        labels = list(dict.fromkeys(map(label, sorted(numbers + [task.usual] * tell))))
    else:  # A word that the lesson lacks may be a name, or rude.
        safe = [each for each in counts if words.issuperset(WORD.findall(each.lower()))]
        labels = list(task.choices) or sorted(safe, key=lambda x: (-counts[x], x))[:MOST_BARS]
    if tell and answer not in labels:
        labels.append(answer)
    bars = [[each, counts[each], tell and each == answer] for each in labels]
    rest = len(guesses) - sum(counts[each] for each in labels)
    return [*bars, ["something else", rest, False]] if rest else bars


def guesses_view(room: Room, task: Prediction, words: frozenset[str], step: int) -> Message:
    guesses = {}
    for pupil, record in room.records(predicting.GUESSES).items():
        match record.get(task.name):
            case {"guess": str(text)}:
                guesses[pupil] = predicting.value_of(text[: predicting.RECORDED])
    return {
        "steps": ["Show the guesses", "Show the answer"],
        "note": f"{len(guesses)} of {len(room.present() | guesses.keys())} have guessed",
        "bars": histogram(task, list(guesses.values()), words, step > 1) if step else None,
        "answer": f"The answer: {predicting.as_words(task.usual)}" if step > 1 else "",
    }


def runs_of(room: Room, task: Simulation) -> dict[int, tuple[int, int]]:
    """Successes and trials, by seed. Runs with the same seed share their luck, so one counts."""
    runs: dict[int, tuple[int, int]] = {}
    for record in room.records(predicting.RUNS).values():
        keys = (re.fullmatch(task.name + r" ([0-9]{1,9})", str(key)) for key in record)
        for key in list(filter(None, keys))[:MOST_RUNS]:
            match record[key[0]]:
                case {"successes": int(successes), "trials": int(trials)}:
                    if trials in predicting.TRIALS and 0 <= successes <= trials:
                        runs.setdefault(int(key[1]), (int(successes), trials))
    return runs


def runs_view(task: Simulation, runs: list[tuple[int, int]], step: int) -> Message:
    """Each run's interval, with that of the runs so far. Without one true chance, none misses."""
    rows: list[Message] = []
    successes, trials, pooled = 0, 0, None
    for run in runs:
        successes, trials = successes + run[0], trials + run[1]
        own, pooled = proportion(*run), proportion(successes, trials)
        misses = bool(step and task.usual) and task.chance not in own
        rows.append(
            {"own": [own.low, own.high], "all": [pooled.low, pooled.high], "misses": misses}
        )
    answer = f"The line is at {task.chance:.0%}. {task.why}"
    if task.usual:
        missed = f"Intervals that miss it: {sum(row['misses'] for row in rows)} of {len(rows)}."
        answer = f"The true chance is {task.chance:.1%}. {task.why} {missed}"
    return {
        "steps": ["Show the true chance" if task.usual else "Compare with luck"],
        "note": f"Runs: {len(rows)} · Trials: {trials:,}",
        "rows": rows,
        "pooled": f"All together: {pooled}",
        **({"answer": answer, "chance": task.chance} if step else {}),
    }


class ProjectorPage(RoomHandler):
    def get(self) -> None:
        self.need_key()
        self.page("Projector", "classroom/room/projector.css", "classroom/room/projector.js")


class ProjectorSocket(RoomHandler, Socket):
    """The page chooses a lesson, the `place` of a screen or -1, and how many steps are shown."""

    def prepare(self) -> None:
        super().prepare()
        self.need_key()
        self.lesson, self.place, self.step = "", -1, 0
        self.seeds: dict[int, None] = {}  # in the order of arrival, so that a run keeps its row

    def on_close(self) -> None:
        self.room.watchers.discard(self.update)

    def do_show(self, message: Message) -> list[dict[str, str]]:
        self.lesson = str(message["lesson"])
        self.place, self.step = int(message["place"]), int(message["step"])
        self.room.watchers.add(self.update)
        self.update()
        return self.settings["server"].invitation() if self.place < 0 else []

    def update(self) -> None:
        names = [name for name in lessons.names() if name in self.room.lessons()]
        lesson = self.lesson if self.lesson in names else "".join(names[-1:])
        every = screens(lesson) if lesson else []
        view = {"note": f"{len(self.room.present())} here"}
        if 0 <= self.place < len(every):
            screen = every[self.place]
            view = {"title": screen.title, "question": screen.question, **self._view(screen)}
        menu = [[each.title, each.question if each.task else ""] for each in every]
        self.send({"type": "view", "lessons": names, "lesson": lesson, "menu": menu, **view})

    def _view(self, screen: Screen) -> Message:
        if isinstance(screen.task, Prediction):
            view = guesses_view(self.room, screen.task, screen.words, self.step)
            return view | {"code": "" if self.step else screen.code}
        if isinstance(screen.task, Simulation):
            runs = runs_of(self.room, screen.task)
            self.seeds |= dict.fromkeys(sorted(runs))
            in_order = [runs[seed] for seed in self.seeds if seed in runs]
            return runs_view(screen.task, in_order, self.step)
        return {"steps": ["Show the answer"], "answer": screen.answer if self.step else ""}


ROUTES = [("/projector", ProjectorPage), ("/projector/socket", ProjectorSocket)]
