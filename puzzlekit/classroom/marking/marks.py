"""What marking gives: points for each pupil and exercise, and the totals and grades that follow."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from puzzlekit.classroom.marking.names import printable
from puzzlekit.classroom.marking.owners import HandIn
from puzzlekit.classroom.marking.work import Work
from puzzlekit.classroom.runner.judging import Judgement
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.text.words import counted, listing

Boundaries = list[tuple[Fraction, str]]  # each grade with its least percentage, the best first
#: In place of an exercise's name, for a mark or a comment on the whole of a pupil's work.
OVERALL = "all exercises"


@dataclass
class Pupil(HandIn):
    """A hand-in, with its marks in place of its files."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    judgements: dict[str, Judgement] = field(default_factory=dict)
    #: How answers failed on a teacher's hidden cases. These are never for the pupil's page.
    hidden_failures: list[Verdict] = field(default_factory=list)
    #: The points that the checks gave. An exercise that they could not mark is left out.
    automatic: dict[str, Fraction] = field(default_factory=dict)
    #: The teacher's own points and comments, by exercise or for OVERALL.
    overruled: dict[str, Fraction] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    #: False if nothing was handed in that could be read.
    has_work: bool = True

    @classmethod
    def of(cls, hand_in: HandIn, work: Work, has_work: bool) -> "Pupil":
        """All that is known before any answer is marked."""
        pupil = cls(**vars(replace(hand_in, entries=[])), has_work=has_work)
        pupil.problems, pupil.notes = hand_in.problems + work.problems, hand_in.notes + work.notes
        return pupil

    @property
    def points(self) -> dict[str, Fraction]:
        return self.automatic | self.overruled

    @property
    def marked(self) -> bool:
        """Whether any of the work has a mark."""
        return bool(self.points)

    @property
    def total(self) -> float:
        """All the points so far, those for extensions too."""
        return as_number(self.overruled.get(OVERALL, sum(self.points.values(), Fraction())))

    def earned(self, exercises: Iterable[str]) -> Fraction:
        return sum(filter(None, map(self.points.get, exercises)), Fraction())

    def waiting(self, exercises: Iterable[str]) -> list[str]:
        """Those of some exercises that have no mark yet."""
        return [n for n in exercises if n not in self.automatic and n not in self.overruled]


@dataclass
class Marks:
    lessons: dict[str, list[str]]  # the names of each lesson's exercises
    titles: dict[str, str]  # of the lessons
    worth: dict[str, Fraction]  # each exercise's points
    #: What the teacher set, such as "Lesson 2". If that is not known, there are no percentages.
    what_was_set: str = ""
    #: These earn extra points, which are no part of the percentage.
    extensions: set[str] = field(default_factory=set)
    #: Each exercise's cell with its marked answer.
    answer_cells: dict[str, str] = field(default_factory=dict)
    #: The quiz's title, if the exercises are its questions.
    quiz: str = ""
    boundaries: Boundaries = field(default_factory=list)
    pupils: list[Pupil] = field(default_factory=list)
    #: For the teacher alone: how the download, the class list and the changes were read.
    notices: list[str] = field(default_factory=list)

    @property
    def exercises(self) -> list[str]:
        return [name for names in self.lessons.values() for name in names]

    @property
    def shown(self) -> dict[str, list[str]]:
        """The lessons that were set. If that is not known, those that any pupil has begun."""
        if self.what_was_set:
            return self.lessons
        verdicts = (verdict for pupil in self.pupils for verdict in pupil.verdicts.values())
        begun = {verdict.name for verdict in verdicts if verdict.status != "not started"}
        found = {lesson: names for lesson, names in self.lessons.items() if begun & set(names)}
        return found or self.lessons

    @property
    def core(self) -> list[str]:
        return [n for names in self.shown.values() for n in names if n not in self.extensions]

    @property
    def extra(self) -> list[str]:
        return [n for names in self.shown.values() for n in names if n in self.extensions]

    def out_of(self, exercises: Iterable[str]) -> Fraction:
        return sum((self.worth[name] for name in exercises), Fraction())

    def score(self, pupil: Pupil) -> Fraction:
        """The pupil's points for the core."""
        return pupil.overruled.get(OVERALL, pupil.earned(self.core))

    def share(self, pupil: Pupil) -> Fraction | None:
        """The pupil's part of the core's points, or None if it cannot be known yet."""
        if not self.what_was_set or (pupil.waiting(self.core) and OVERALL not in pupil.overruled):
            return None
        return self.score(pupil) / (self.out_of(self.core) or 1)

    def percent(self, pupil: Pupil) -> float | None:
        share = self.share(pupil)
        return None if share is None else round(float(100 * share), 1)

    def grade(self, pupil: Pupil) -> str:
        if (share := self.share(pupil)) is None:
            return ""
        return next((grade for least, grade in self.boundaries if 100 * share >= least), "")

    def result(self, pupil: Pupil) -> str:
        """Such as "3 of 4 (75%), grade B, and 1 extra"."""
        if not pupil.marked:
            return "not marked"
        if not self.what_was_set:
            return _points(pupil.total)
        said = f"{as_number(self.score(pupil))} of {as_number(self.out_of(self.core))}"
        if (percent := self.percent(pupil)) is None:
            said += f" so far, with {counted(len(pupil.waiting(self.core)), 'answer')} to mark"
        else:
            said += f" ({percent:g}%)"
        if grade := self.grade(pupil):
            said += f", grade {grade}"
        extra = as_number(pupil.earned(self.extra))
        return f"{said}, and {extra} extra" if extra else said

    def summary(self) -> str:
        """What the marks are out of."""
        if not self.what_was_set:
            begun = listing((self.titles[lesson] for lesson in self.shown), most=99)
            return f"For percentages, say what was set with --lessons. Shown here: {begun}."
        points = _points(as_number(self.out_of(self.core)))
        extra = f" Extensions are extra: {listing(self.extra)}." if self.extra else ""
        return f"{self.what_was_set}: 100% is {points}.{extra}"

    def __str__(self) -> str:
        lines, width = [self.summary()], max(len(pupil.label[:30]) for pupil in self.pupils)
        for pupil in self.pupils:
            lines.append(f"{pupil.label:{width}}  {self.result(pupil)}")
            lines += [f"    {remark}" for remark in pupil.problems + pupil.notes]
        return "\n".join(map(printable, lines))


def _points(number: float) -> str:
    return "1 point" if number == 1 else f"{number} points"


def as_number(points: Fraction) -> float:
    """Points as they are written: 2, or 0.67."""
    return int(points) if points.denominator == 1 else round(float(points), 2)


def read_boundaries(text: str) -> Boundaries:
    """Grades, each with the least percentage that earns it.

    >>> [(float(least), grade) for least, grade in read_boundaries("C=0, very good=87,5% B=50")]
    [(87.5, 'very good'), (50.0, 'B'), (0.0, 'C')]
    """
    pair = re.compile(r"\s*([^=,;]+?)\s*=\s*(\d+(?:[.,]\d+(?![^\s,;=]*=))?)\s*%?(?:[,;\s]+|$)")
    found = [(Fraction(least.replace(",", ".")), grade) for grade, least in pair.findall(text)]
    leasts = [least for least, _ in found]
    if pair.sub("", text).strip():
        raise ValueError(f"Give grade boundaries such as A=80 B=60 C=40 F=0, not {text}.")
    if found and (min(leasts) != 0 or max(leasts) > 100 or len(set(leasts)) < len(leasts)):
        raise ValueError("Give each grade its own percentage up to 100, and the lowest grade 0.")
    return sorted(found, reverse=True)
