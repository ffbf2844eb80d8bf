"""Mark quiz notebooks against the key. The marks go the same ways as those of exercises.

An answer that cannot be compared with the key waits for the teacher, and is named among the pupil's
problems. A sentence that names other pupils goes to the notices, which no feedback page shows.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from puzzlekit.classroom.marking.marks import Marks, Pupil
from puzzlekit.classroom.marking.owners import HandIn, Listed, counterpart
from puzzlekit.classroom.marking.work import Work
from puzzlekit.classroom.quiz.notebook import LONGEST, typed_answers, understood
from puzzlekit.classroom.quiz.questions.question import QuizQuestion
from puzzlekit.classroom.quiz.versions import Quiz, Version
from puzzlekit.classroom.runner.judging import Judgement
from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.lessons import number as lesson_number
from puzzlekit.pictures.exhibits import plot_exhibits
from puzzlekit.text.words import listing


class QuizMarker:
    """It reads the answers, and runs none of the pupils' code."""

    def __init__(self, quiz: Quiz, key: Path | None = None) -> None:
        self.sources = [key] if key else []
        self.versions = {version.code: version for version in quiz.versions}
        # A notebook's name, such as "Ada King 12", tells namesakes apart as an id does.
        self.owners = {
            Listed(v.pupil.name, v.pupil.ids, aliases=(v.stem,) * (v.stem != v.pupil.name)): v
            for v in quiz.versions
            if v.pupil
        }
        self.roster = list(self.owners)
        # Two quizzes may have one title, but hardly the same first version.
        name = f"{quiz.title} ({quiz.versions[0].code.partition('-')[2]})"
        self.blank = Marks({}, {}, {}, what_was_set=name, quiz=quiz.title)
        for number, lesson in enumerate(quiz.lessons, start=1):
            self.blank.titles[lesson] = f"Lesson {lesson_number(lesson)}"
            self.blank.lessons.setdefault(lesson, []).append(f"question {number}")
            self.blank.worth[f"question {number}"] = Fraction(1)

    def mark(self, hand_ins: Sequence[HandIn], pictures: bool, progress: bool) -> Marks:
        marks = replace(self.blank, pupils=[], notices=[])
        takers: dict[str, list[str]] = defaultdict(list)
        for hand_in in hand_ins:
            work, given = Work(hand_in.entries), self._given_to(hand_in.listed)
            marks.pupils.append(pupil := Pupil.of(hand_in, work, has_work=bool(work.notebooks)))
            version, copies = self._version(pupil, work.notebooks, given)
            for number, name in enumerate(marks.exercises, start=1):
                pupil.verdicts[name] = Verdict(name, "not started", "This was not marked.")
                if version:
                    typed = [copy[number] for copy in copies if number in copy]
                    _judge(pupil, name, version.questions[number - 1], typed, pictures)
            if version:
                pupil.notes.append(f"Marked as version {version.code}.")
                takers[version.code].append(pupil.label)
                if version.pupil and given and given is not version:
                    marks.notices.append(f"{pupil.label} handed in the version of {version.stem}.")
        if len(self.versions) >= sum(map(len, takers.values())):  # Nobody had to share.
            marks.notices += [
                f"These handed in the same version, {code}: {listing(names, most=99)}."
                for code, names in takers.items()
                if names[1:]
            ]
        return marks

    def _given_to(self, pupil: Listed | None) -> Version | None:
        """The version that was made for a pupil, who may be from another list than the quiz's."""
        if pupil and pupil not in self.owners:
            pupil = counterpart(pupil, self.roster)
        return self.owners[pupil] if pupil else None

    def _version(
        self, pupil: Pupil, notebooks: list[Notebook], given: Version | None
    ) -> tuple[Version | None, list[dict[int, str]]]:
        """The version that the pupil answered, with the answers in each of their copies of it."""
        found: dict[frozenset[str], list[dict[int, str]]] = defaultdict(list)
        for notebook in notebooks:
            if any((answers := typed_answers(notebook.cells)).values()):
                found[notebook.quiz_versions()].append(answers)
        codes = frozenset[str]().union(*found)
        version = self.versions.get(min(codes, default=""))
        if given and (given.code in codes or not codes):
            version = given
        elif len(codes) > 1:
            version = None
        if problem := _problem(codes, version, given) if found else _why_no_answers(notebooks):
            pupil.problems.append(problem)
        if not (found and version):
            return None, []
        own = [each for each in found if version.code in each or not each]
        return version, [answers for each in own for answers in found[each]]


def _judge(
    pupil: Pupil, name: str, question: QuizQuestion, typed: list[str], pictures: bool
) -> None:
    """Copies must agree. If the best counted, a copy for each letter would earn every mark."""
    filled = {understood(text, question): text[:LONGEST] for text in typed if text}
    yours, problem = " / ".join(filled.values()), ""
    if not typed:
        problem = f"The line for the answer to {name} is missing."
    elif len(filled) > 1:
        problem = f"The copies give different answers to {name}: {yours}."
    elif None in filled:
        problem = f"The answer to {name} could not be read: {yours}"
    if problem:
        pupil.problems.append(problem)
        verdict = Verdict(name, "failed", f"{question.title}: the answer could not be read.")
    elif not filled:
        verdict = Verdict(name, "not started", f"{question.title}: no answer was given.")
    elif question.answer in filled:
        verdict = Verdict(name, "passed", f"{question.title}: right.")
    else:
        verdict = Verdict(name, "failed", f"{question.title}: not right.")
    if not problem:
        pupil.automatic[name] = Fraction(bool(verdict))
    verdict.rows = [("Answer given", yours)] if yours else []
    if not verdict:
        verdict.rows.append(("Right answer", question.answer))
        verdict.notes.append(question.why)
    asked = "\n".join([question.text, *question.lines])
    pupil.verdicts[name] = verdict
    pupil.judgements[name] = judgement = Judgement(verdict, "the quiz", "", 0, asked)
    if pictures and question.exhibits and not verdict:
        picture = plot_exhibits(question.exhibits)
        judgement.picture, judgement.caption = picture.png(), picture.description


def _why_no_answers(notebooks: list[Notebook]) -> str:
    if any(notebook.quiz_versions() for notebook in notebooks):
        return "No answer is filled in. Was the notebook saved?"
    return "The work that was handed in is not a quiz." if notebooks else ""


def _problem(codes: frozenset[str], version: Version | None, given: Version | None) -> str:
    """What the teacher should know about the versions that some work names, and its marking."""
    outcome = "It is not marked."
    if version:
        outcome = f"It is marked as the one {'given out' if version is given else 'handed in'}."
    if not codes:
        return f"The work does not say which version it is. {outcome}"
    if len(codes) > 1:
        return f"The work mixes the versions {listing(sorted(codes))}. {outcome}"
    if not version:
        return f"Version {min(codes)} is not in the key. Is it from another quiz? {outcome}"
    if given and version is not given:
        return f"Version {given.code} was given out, but {version.code} was handed in. {outcome}"
    return ""
