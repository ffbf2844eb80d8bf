"""Mark quiz notebooks against the key. The marks go the same ways as those of exercises.

An answer that cannot be compared with the key waits for the teacher, and is named among the pupil's
problems. A sentence that names other pupils goes to the notices, which no feedback page shows.
"""

import ast
import operator
import re
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from puzzlekit.classroom.marking.marks import Marks, Pupil
from puzzlekit.classroom.marking.owners import HandIn, Listed, counterpart
from puzzlekit.classroom.marking.work import Work
from puzzlekit.classroom.quiz.making import Quiz, Version
from puzzlekit.classroom.quiz.questions import LETTERS, QuizQuestion
from puzzlekit.classroom.runner.judging import Judgement
from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.course import lessons
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.pictures.exhibits import plot_exhibits
from puzzlekit.text.words import listing

ANSWER = re.compile(r"^[ \t]*answer_?(\d{1,3})[ \t]*[=:]+([^#\n]*)", re.M | re.I)
SIGNS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
#: Cyrillic and Greek letters that look like those on the paper.
LOOK_ALIKES = str.maketrans("АВСЕΑΒΕ", "ABCEABE")
#: "and", in languages where it is not itself one of the letters.
AND = re.compile(r"\b(AND|I|Y|UND|ET|EN|OCH|OG|JA|VE|IR|UN|ORAZ|ÉS|ȘI|И|І|Й|ТА|ΚΑΙ)\b")
LONGEST = 60  # characters in an answer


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
            self.blank.titles[lesson] = f"Lesson {lessons.number(lesson)}"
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


def typed_answers(cells: list[str]) -> dict[int, str]:
    """What stands after each `answer_1 =`, without its quotes. The last that is filled counts.

    >>> typed_answers(['answer_1 = "B"  # I think', 'answer_2 = ""12', 'answer_3 = ""'])
    {1: 'B', 2: '12', 3: ''}
    """
    found: dict[int, str] = {}
    for cell in cells:
        lines = list(ANSWER.finditer(cell))
        for line in lines:
            text = line[2]
            if len(lines) == 1 and not _unquoted(text):  # It may be on the next line, or a comment.
                text = cell[line.start(2) :]
            found[int(line[1])] = _unquoted(text) or found.get(int(line[1]), "")
    return found


def _unquoted(text: str) -> str:
    return " ".join(re.sub("[\"'`“”„‘’«»]", " ", text).split())


def understood(typed: str, question: QuizQuestion) -> str | None:
    """An answer as the key would write it, or None if it is not clear what was meant."""
    text = unicodedata.normalize("NFKC", typed).strip(" .;")
    if len(text) > LONGEST:
        return None
    if question.form == "number":
        return _number(text.upper(), question.text.upper())
    if re.search(r"[A-F] [ae] [A-F]", text):  # That is "and" in Czech or Italian, or else a letter.
        return None
    letters = re.sub(r"[\s,;&+:.()\[\]{}、]", "", AND.sub("", text.upper())).translate(LOOK_ALIKES)
    if not letters or set(letters) - set(LETTERS):
        return None
    return "".join(sorted(set(letters)))


def _number(text: str, asked: str) -> str | None:
    text = re.sub(r"^(SEAT|X ?=) ?", "", text)
    if below := re.search(r"\bX/(\d+)", asked):  # Asked for x in x/210, many give 90/210.
        text = re.sub(rf" ?/ ?{below[1]}$", "", text)
    if (unit := re.search(r" ([A-Z]{3,})$", text)) and unit[1] in re.findall(r"\w+", asked):
        text = text[: unit.start()]  # 12 ways
    text = re.sub(r"(?<=[\d )])[×·XХ](?=[\d (])", "*", text)
    text = re.sub(r"^([1-9]\d{0,2})[, .](\d{3})$", r"\1\2", text)  # 1,200
    text = re.sub(r"^(\d+),00?$", r"\1", text)  # 90,0
    with suppress(ValueError):
        return str(int(text))
    with suppress(SyntaxError, ValueError, KeyError), warnings.catch_warnings(action="ignore"):
        values = {_value(ast.parse(side.strip(), mode="eval").body) for side in text.split("=")}
        return str(values.pop()) if len(values) == 1 else None
    return None


def _value(node: ast.expr) -> Fraction:
    """A sum such as 3 * 4 * 20 is as good as its result."""
    match node:
        case ast.Constant(int(number) | float(number)):
            return Fraction(str(number))
        case ast.BinOp(left, sign, right):
            return SIGNS[type(sign)](_value(left), _value(right))
    raise ValueError
