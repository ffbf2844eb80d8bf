"""Mark quiz notebooks against the key. The marks go the same ways as those of exercises.

Whatever keeps an answer from being compared with the key is named among the pupil's problems. A
sentence that names other pupils goes to the teacher's notices, which no feedback page shows.
"""

import math
from collections import defaultdict
from dataclasses import replace

from puzzlekit.classroom.marking.class_lists import Listed, match
from puzzlekit.classroom.marking.downloads import Download, HandIn
from puzzlekit.classroom.marking.marking import Marker
from puzzlekit.classroom.marking.marks import Judgement, Marks, Pupil
from puzzlekit.classroom.marking.work import Work
from puzzlekit.classroom.quiz.notebook import LONGEST, typed_answers, understood
from puzzlekit.classroom.quiz.questions.question import QuizQuestion
from puzzlekit.classroom.quiz.versions import Quiz, Version
from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.pictures.exhibits import plot_exhibits
from puzzlekit.text.words import listing


class QuizMarker(Marker):
    """It reads the answers, and runs none of the pupils' code."""

    def __init__(self, quiz: Quiz, boundaries: str = "", pictures: bool = False) -> None:
        super().__init__((), jobs=1, seconds=math.inf, boundaries=boundaries, pictures=pictures)
        self.versions = {version.code: version for version in quiz.versions}
        # A notebook's name, such as "Ada King 12", tells namesakes apart as an id does.
        self.owners = {
            Listed(v.pupil.name, v.pupil.ids + (v.stem,) * (v.stem != v.pupil.name)): v
            for v in quiz.versions
            if v.pupil
        }
        #: By each hand-in's identity: the version made for its pupil, and the one it is marked as.
        self.given: dict[int, Version] = {}
        self.taken: dict[int, Version] = {}
        lessons: dict[str, list[str]] = {}
        for number, lesson in enumerate(quiz.lessons, start=1):
            lessons.setdefault(lesson, []).append(f"question {number}")
        self.blank = replace(self.blank, lessons=lessons, chosen=list(lessons), quiz=quiz.title)

    def enrol(self, download: Download, roster: list[Listed]) -> None:
        """Find who was given which version. Without a roster, the quiz's own class list does."""
        super().enrol(download, roster)
        for n, pupil in match(download.hand_ins, list(self.owners)).items():
            self.given[id(download.hand_ins[n])] = self.owners[pupil]
        if not roster:
            super().enrol(download, list(self.owners))

    def mark(self, download: Download, progress: bool = True) -> Marks:
        marks, notices = super().mark(download, progress), []
        takers: dict[str, list[str]] = defaultdict(list)
        for hand_in, pupil in zip(download.hand_ins, marks.pupils, strict=True):
            if version := self.taken.get(id(hand_in)):
                takers[version.code].append(pupil.label)
                if version.pupil and self.given.get(id(hand_in), version) is not version:
                    notices.append(f"{pupil.label} handed in the version of {version.stem}.")
        if len(self.versions) >= len(self.taken):  # Nobody had to share.
            notices += [
                f"These handed in the same version, {code}: {listing(names, most=99)}."
                for code, names in takers.items()
                if names[1:]
            ]
        return replace(marks, notices=marks.notices + notices)

    def mark_pupil(self, hand_in: HandIn, work: Work, runner: Runner) -> Pupil:
        problems, notes = hand_in.problems + work.problems, hand_in.notes + work.notes
        pupil = Pupil(hand_in.name, {}, problems, hand_in.id, notes, marked=False)
        version, copies = self._version(pupil, work.notebooks, self.given.get(id(hand_in)))
        for number, name in enumerate(self.blank.exercises, start=1):
            pupil.verdicts[name] = Verdict(name, "not started", "This was not marked.")
            if version:
                typed = [copy[number] for copy in copies if number in copy]
                self._judge(pupil, name, version.questions[number - 1], typed)
        if version:
            self.taken[id(hand_in)] = version
            pupil.notes.append(f"Marked as version {version.code}.")
        return pupil

    def _version(
        self, pupil: Pupil, notebooks: list[Notebook], given: Version | None
    ) -> tuple[Version | None, list[dict[int, str]]]:
        """The version that the pupil answered, with the answers in each of their copies of it."""
        found: dict[frozenset[str], list[dict[int, str]]] = defaultdict(list)
        for notebook in notebooks:
            if any((answers := typed_answers(notebook.cells)).values()):
                found[notebook.quiz_versions()].append(answers)
        codes = frozenset[str]().union(*found)
        version = None
        if not found:
            if any(notebook.quiz_versions() for notebook in notebooks):
                pupil.problems.append("No answer is filled in. Was the notebook saved?")
            elif notebooks:
                pupil.problems.append("The work that was handed in is not a quiz.")
        elif given and (given.code in codes or not codes):
            version = given
        elif not codes:
            pupil.problems.append("The work does not say which version it is, so it is not marked.")
        elif len(codes) > 1:
            pupil.problems.append(
                f"The work mixes the versions {listing(sorted(codes))}, so it is not marked."
            )
        elif not (version := self.versions.get(min(codes))):
            pupil.problems.append(
                f"Version {min(codes)} is not in this quiz's key, so it is not marked. Is it from "
                "another quiz?"
            )
        if not version:
            return None, []
        pupil.problems += _doubts(version, given, codes)
        pupil.marked = True
        own = [each for each in found if version.code in each or not each]
        return version, [answers for each in own for answers in found[each]]

    def _judge(self, pupil: Pupil, name: str, question: QuizQuestion, typed: list[str]) -> None:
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
        verdict.rows = [("Answer given", yours)] if yours else []
        if not verdict:
            verdict.rows.append(("Right answer", question.answer))
            verdict.notes.append(question.why)
        asked = "\n".join([question.text, *question.lines])
        pupil.verdicts[name] = verdict
        pupil.judgements[name] = judgement = Judgement(verdict, "the quiz", "", 0, asked)
        if self.pictures and question.exhibits and not verdict:
            picture = plot_exhibits(question.exhibits)
            judgement.picture, judgement.caption = picture.png(), picture.description


def _doubts(version: Version, given: Version | None, codes: frozenset[str]) -> list[str]:
    """What the teacher should know about the version that some work is marked as."""
    if not codes:
        return ["The work does not say which version it is. It is marked as the one given out."]
    if others := sorted(codes - {version.code}):
        return [f"The work also holds answers from another version: {listing(others)}."]
    if given and version is not given:
        return [
            f"Version {given.code} was given out, but version {version.code} was handed in. It is "
            "marked as the one handed in."
        ]
    return []
