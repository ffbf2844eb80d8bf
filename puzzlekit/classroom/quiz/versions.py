"""A quiz with all its versions, and the key file that stores it for marking."""

import hashlib
import json
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

from puzzlekit.classroom.marking.names import file_stems
from puzzlekit.classroom.marking.owners import Listed
from puzzlekit.classroom.quiz.questions import MAKERS
from puzzlekit.classroom.quiz.questions.question import Maker, QuizQuestion
from puzzlekit.course import lessons as course
from puzzlekit.pictures.exhibits import Exhibit
from puzzlekit.text.arguments import as_seed, whole
from puzzlekit.text.decoding import decode
from puzzlekit.text.words import listing, noun_for

KEY = Path("teacher", "key.json")
FORMAT = "puzzlekit quiz key 1"
MOST_VERSIONS, MOST_QUESTIONS, MOST_PER_LESSON = 500, 24, 8
#: A pupil could try all the seeds below this, until their own questions come up.
GUESSABLE = 10**12


@dataclass
class Version:
    #: Its number and a digest of its questions, such as "7-3fa9c1". It tells nothing of the seed.
    code: str
    #: The name of its notebook, without the suffix.
    stem: str
    pupil: Listed | None
    questions: list[QuizQuestion]


@dataclass
class Quiz:
    seed: int
    #: The lesson of each question.
    lessons: list[str]
    versions: list[Version]

    @property
    def title(self) -> str:
        numbers = sorted({course.number(lesson) for lesson in self.lessons})
        named = listing(numbers, most=99)
        if len(numbers) > 2 and len(numbers) == numbers[-1] - numbers[0] + 1:
            named = f"{numbers[0]} to {numbers[-1]}"
        return f"Quiz on {noun_for(len(numbers), 'lesson')} {named}"

    @property
    def plan(self) -> tuple[list[str], list[str]]:
        """What the teacher asked for: the questions' lessons, and whom the versions are for."""
        return self.lessons, [version.stem for version in self.versions]

    def as_key(self) -> bytes:
        """The questions themselves are stored, so a later kit marks them just the same."""
        key = {"warning": "ANSWERS. For the teacher only.", "format": FORMAT}
        content = asdict(self)
        for version in content["versions"]:
            if pupil := version["pupil"]:
                version["pupil"] = {"name": pupil["name"], "ids": pupil["ids"]}
        return json.dumps(key | content | {"seed": str(self.seed)}).encode("ascii")


def make_quiz(
    lessons: Sequence[str],
    versions: int | None = None,
    roster: Sequence[Listed] = (),
    questions: int | None = None,
    seed: int | None = None,
) -> Quiz:
    """A version for each pupil of the roster, and then nameless ones up to `versions`."""
    if versions is None and not roster:
        raise ValueError("Say how many versions with --versions, or give a class list: --roster.")
    count = len(roster) if versions is None else versions
    whole("The number of versions", count, max(len(roster), 1), MOST_VERSIONS)
    seed = GUESSABLE + secrets.randbits(80) if seed is None else as_seed(seed)
    plan = _plan(course.select(lessons), questions)
    uses = Counter(each.name for each in roster)
    names = [(each.name, "".join(each.ids[:1]) if uses[each.name] > 1 else "") for each in roster]
    stems = file_stems(names + [(f"version {n + 1}", "") for n in range(len(roster), count)])
    quiz = Quiz(seed, [lesson for lesson, _ in plan], [])
    used, papers = set[str](), set[str]()
    for n, stem in enumerate(stems):
        dice, paper = Random(f"{seed} {quiz.lessons} {n}"), ""
        while not paper or paper in papers:
            asked = _questions(dice, [maker for _, maker in plan], used)
            paper = hashlib.sha256("".join(q.as_asked() for q in asked).encode()).hexdigest()
        papers.add(paper)
        pupil = roster[n] if n < len(roster) else None
        quiz.versions.append(Version(f"{n + 1}-{paper[:6]}", stem, pupil, asked))
    return quiz


def _plan(lessons: list[str], count: int | None) -> list[tuple[str, Maker]]:
    """The kind of each question. The lessons take turns, and so do each lesson's kinds."""
    if not lessons:
        raise ValueError("Say which lessons the quiz is on, such as --lessons 1-4.")
    if lacking := [lesson for lesson in lessons if course.number(lesson) not in MAKERS]:
        raise ValueError(f"There are no quiz questions on {listing(lacking)}.")
    if count is None:
        count = max(4, len(lessons) * (2 if len(lessons) <= 6 else 1))
    most = min(MOST_QUESTIONS, MOST_PER_LESSON * len(lessons))
    whole("The number of questions", count, max(2, len(lessons)), most)
    plan = []
    for place, lesson in enumerate(lessons):
        makers, turns = MAKERS[course.number(lesson)], range(place, count, len(lessons))
        plan += [(lesson, makers[n % len(makers)]) for n in range(len(turns))]
    return plan


def _questions(dice: Random, makers: list[Maker], used: set[str]) -> list[QuizQuestion]:
    """No question comes twice in a version, and only in two versions if its kind runs short."""
    asked: dict[str, QuizQuestion] = {}
    for maker in makers:
        question, throws = maker(dice), 1
        while question.as_asked() in (used if throws < 10 else asked):
            question, throws = maker(dice), throws + 1
        asked[question.as_asked()] = question
        used.add(question.as_asked())
    return list(asked.values())


def key_file(path: Path) -> Path:
    """The key, given itself, the quiz's folder, or the teacher's folder in that."""
    if not path.is_dir():
        return path
    return path / KEY.name if (path / KEY.name).exists() else path / KEY


def read_key(path: Path) -> Quiz:
    text = decode(key_file(path).read_bytes())
    try:
        key = json.loads(text)
        versions = [_version(**each) for each in key["versions"]]
        if key["format"] != FORMAT or {len(v.questions) for v in versions} != {len(key["lessons"])}:
            raise ValueError
        return Quiz(int(key["seed"]), key["lessons"], versions)
    except (ValueError, LookupError, TypeError):
        raise ValueError(
            f"{key_file(path)} is not the key of a quiz. Give the folder that `quiz` wrote."
        ) from None


def _version(code: str, stem: str, pupil: dict | None, questions: list[dict]) -> Version:
    for question in questions:
        question["exhibits"] = [Exhibit.from_json(**each) for each in question["exhibits"]]
    listed = Listed(pupil["name"], tuple(pupil["ids"])) if pupil else None
    return Version(code, stem, listed, [QuizQuestion(**question) for question in questions])
