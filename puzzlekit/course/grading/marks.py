"""What marking gives: a verdict for each pupil and exercise."""

from dataclasses import dataclass, field

from puzzlekit.course.checking.verdict import Verdict


@dataclass
class Pupil:
    name: str
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    #: What the teacher should know besides wrong answers: a damaged file, a crash.
    problems: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(map(bool, self.verdicts.values()))


@dataclass
class Marks:
    lessons: dict[str, list[str]]  # the names of each lesson's exercises
    pupils: list[Pupil]

    @property
    def exercises(self) -> list[str]:
        return [name for names in self.lessons.values() for name in names]

    def __str__(self) -> str:
        width = max(len(pupil.name) for pupil in self.pupils)
        lines = (
            f"{pupil.name:{width}} {pupil.total:3} of {len(self.exercises)}  "
            + " ".join(pupil.problems)
            for pupil in self.pupils
        )
        return "\n".join("".join(filter(str.isprintable, line)).rstrip() for line in lines)
