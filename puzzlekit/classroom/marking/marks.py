"""What marking gives: a verdict for each pupil and exercise, and the totals that follow."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from puzzlekit.classroom.runner.judging import Judgement
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.text.words import counted, listing, noun_for

Boundaries = list[tuple[Fraction, str]]  # each grade with its least percentage, the best first


@dataclass
class Pupil:
    name: str
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    #: What may have cost marks, besides wrong answers: a file that was not read, a crash.
    problems: list[str] = field(default_factory=list)
    #: The platform's id for the pupil, if it has one.
    id: str = ""
    #: What else the teacher may like to know.
    notes: list[str] = field(default_factory=list)
    judgements: dict[str, Judgement] = field(default_factory=dict)
    #: False if no work could be read, so that the zeros say nothing about the pupil.
    marked: bool = True
    #: How answers failed on a teacher's hidden cases. These are never for the pupil's page.
    hidden_failures: list[Verdict] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(map(bool, self.verdicts.values()))

    @property
    def label(self) -> str:
        """The name, with the id that tells namesakes apart."""
        return f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name

    def passes(self, exercises: Iterable[str]) -> int:
        return sum(bool(self.verdicts[name]) for name in exercises)


@dataclass
class Marks:
    lessons: dict[str, list[str]]  # the names of each lesson's exercises
    pupils: list[Pupil]
    #: The lessons that the teacher named. If none, the answers show which were set.
    chosen: list[str] = field(default_factory=list)
    extension_names: frozenset[str] = frozenset()
    core_only: bool = False
    boundaries: Boundaries = field(default_factory=list)
    #: How the download and the class list were read.
    notices: list[str] = field(default_factory=list)
    #: What the lessons are called, in a course that does not number them as the kit's does.
    titles: dict[str, str] = field(default_factory=dict)
    #: For a teacher's own exercises, each one's cell with its marked answer.
    answer_cells: dict[str, str] = field(default_factory=dict)
    #: The quiz's title, if the exercises are its questions.
    quiz: str = ""

    @property
    def exercises(self) -> list[str]:
        return [name for names in self.lessons.values() for name in names]

    def set_lessons(self) -> dict[str, list[str]]:
        """The lessons that were set: those named, or else those that any pupil has begun."""
        begun = {
            lesson: names
            for lesson, names in self.lessons.items()
            if lesson in self.chosen
            or any(p.verdicts[name].status != "not started" for p in self.pupils for name in names)
        }
        return begun or self.lessons

    def scheme(self) -> "Scheme":
        lessons = self.set_lessons()
        names = [name for lesson in lessons.values() for name in lesson]
        core = [name for name in names if name not in self.extension_names]
        extension = [name for name in names if name in self.extension_names]
        titles = {name: self.titles.get(name) or f"Lesson {int(name[:2])}" for name in lessons}
        counting = core if self.core_only else names
        return Scheme(lessons, core, extension, counting, self.boundaries, titles)

    def what_was_set(self) -> list[str]:
        """Sentences that say what the totals are out of."""
        scheme = self.scheme()
        if self.quiz:
            return [f"{self.quiz}: {len(scheme.counted)} questions, each worth one mark."]
        if self.titles:
            lessons = listing((f"“{title}”" for title in scheme.titles.values()), most=99)
        else:
            numbers = listing((int(lesson[:2]) for lesson in scheme.lessons), most=99)
            lessons = f"{noun_for(len(scheme.lessons), 'lesson')} {numbers}"
        core, extra = (
            counted(len(scheme.core), "core exercise"),
            counted(len(scheme.extension), "extension"),
        )
        sentences = [f"The marks are for {lessons}: {core} and {extra}."]
        if not self.chosen:
            sentences.append(
                "A lesson counts as set if any pupil has begun it. To choose, give --lessons."
            )
        if self.core_only:
            sentences.append("Percentages and grades count the core exercises only.")
        return sentences

    def __str__(self) -> str:
        scheme, lines = self.scheme(), self.what_was_set()
        width = max(len(pupil.label) for pupil in self.pupils)
        for pupil in self.pupils:
            points = f"{pupil.passes(scheme.counted):3} of {len(scheme.counted)}"
            share = f"{scheme.percent(pupil):5g}%  {scheme.grade(pupil)}"
            result = f"{points} {share}" if pupil.marked else "  not marked"
            lines.append(f"{pupil.label:{width}} {result}")
            lines += [f"    {remark}" for remark in pupil.problems + pupil.notes]
        return "\n".join(printable(line).rstrip() for line in lines)


@dataclass
class Scheme:
    """What was set, and how passes become a percentage and a grade."""

    lessons: dict[str, list[str]]
    core: list[str]
    extension: list[str]
    counted: list[str]
    boundaries: Boundaries
    titles: dict[str, str]

    def share(self, pupil: Pupil) -> Fraction:
        return Fraction(pupil.passes(self.counted), len(self.counted) or 1)

    def percent(self, pupil: Pupil) -> float:
        return round(float(100 * self.share(pupil)), 1)

    def grade(self, pupil: Pupil) -> str:
        earned = (grade for least, grade in self.boundaries if 100 * self.share(pupil) >= least)
        return next(earned, "") if pupil.marked else ""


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


def printable(text: str) -> str:
    """A pupil's text cannot steer the terminal."""
    return "".join(filter(str.isprintable, text))
