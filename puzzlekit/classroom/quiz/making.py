"""Make a quiz: its versions, the key that stores them for marking, and the files to hand out."""

import base64
import hashlib
import json
import re
import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

from puzzlekit import saving
from puzzlekit.classroom.marking.names import file_stems
from puzzlekit.classroom.marking.owners import Listed
from puzzlekit.classroom.quiz.questions import MAKERS, Maker, QuizQuestion
from puzzlekit.course import lessons as course
from puzzlekit.pictures.exhibits import Exhibit, plot_exhibits
from puzzlekit.pictures.sheets.page import Page, to_pdf
from puzzlekit.pictures.sheets.quiz import answer_pages, can_print, question_pages
from puzzlekit.text.arguments import as_seed, whole
from puzzlekit.text.decoding import decode
from puzzlekit.text.notebooks import NotebookCell, notebook_file
from puzzlekit.text.progress_bar import ProgressBar
from puzzlekit.text.words import listing, noun_for

KEY, ANSWERS = Path("teacher", "key.json"), Path("teacher", "answers.pdf")
PAPERS, NOTEBOOKS = Path("pupils", "quiz.pdf"), Path("pupils", "notebooks")
FORMAT = "puzzlekit quiz key 1"
MOST_VERSIONS, MOST_QUESTIONS, MOST_PER_LESSON = 500, 24, 8
#: A pupil could try all the seeds below this, until their own questions come up.
GUESSABLE = 10**12
TAKEN = "{} holds another quiz already. Give a new folder."
HOW = """\
Type each answer **between the quotes** in the cell below its question, like `"12"` or `"B"`. For
several letters, type `"A, C"`. Leave the rest of the cell as it is. You need not run anything.

Each question is worth one mark. **Save the notebook** before you hand it in."""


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
    path = key_file(path)
    text = decode(path.read_bytes())
    try:
        key = json.loads(text)
        versions = [_version(**each) for each in key["versions"]]
        if key["format"] != FORMAT or {len(v.questions) for v in versions} != {len(key["lessons"])}:
            raise ValueError
        return Quiz(int(key["seed"]), key["lessons"], versions)
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"{path} is not the key of a quiz. Give the quiz's folder.") from None


def _version(code: str, stem: str, pupil: dict | None, questions: list[dict]) -> Version:
    for question in questions:
        question["exhibits"] = [Exhibit.from_json(**each) for each in question["exhibits"]]
    listed = Listed(pupil["name"], tuple(pupil["ids"])) if pupil else None
    return Version(code, stem, listed, [QuizQuestion(**question) for question in questions])


def write_quiz(
    quiz: Quiz, folder: Path, paper: str = "a4", any_seed: bool = False, progress: bool = True
) -> Quiz:
    """Write all the files or none, and give the quiz that the folder now holds.

    A key is never replaced: without it, its quiz could not be marked. If the folder has the key of
    a quiz that was cut short, and `any_seed` will do, that quiz is finished in place of this one.
    """
    if has_key := (folder / KEY).is_file():
        earlier = read_key(folder / KEY)
        plans = [(each.lessons, [v.stem for v in each.versions]) for each in (earlier, quiz)]
        if any_seed and not (folder / ANSWERS).exists() and plans[0] == plans[1]:
            quiz = earlier
        elif earlier.as_key() != quiz.as_key():
            raise ValueError(TAKEN.format(folder))
    elif any(path.is_file() for path in [folder / PAPERS, *(folder / NOTEBOOKS).glob("*.ipynb")]):
        raise ValueError(TAKEN.format(folder))
    for path in (KEY, ANSWERS, PAPERS):
        saving.check_writable(folder / path)

    files = {} if has_key else {folder / KEY: quiz.as_key()}
    made = {folder / name: content for name, content in _files(quiz, paper, progress).items()}
    backups = {path: folder / KEY.parent / "old" / path.name for path in made}
    try:
        saving.write_all(files | made, new=files, backups=backups)
    except FileExistsError:  # Another command was quicker.
        raise ValueError(TAKEN.format(folder)) from None
    return quiz


def _files(quiz: Quiz, paper: str, progress: bool) -> dict[Path, bytes]:
    """The answers come last, so that they show a quiz to be whole."""
    files = {}

    def papers() -> Iterator[Page]:
        for version in ProgressBar(quiz.versions, "Writing", disable=not progress):
            files[NOTEBOOKS / f"{version.stem}.ipynb"] = as_notebook(quiz.title, version)
            name = version.pupil.name if version.pupil and can_print(version.pupil.name) else ""
            yield from question_pages(paper, quiz.title, version.code, name, version.questions)

    files[PAPERS] = to_pdf(papers(), quiz.title)
    keys = {
        f"Version {v.code}" + (f": {v.stem}" if v.pupil and can_print(v.stem) else ""): v.questions
        for v in quiz.versions
    }
    pages = answer_pages(paper, f"{quiz.title}, seed {quiz.seed}", keys)
    return files | {ANSWERS: to_pdf(pages, f"Answers: {quiz.title}")}


def as_notebook(title: str, version: Version) -> bytes:
    """The questions as words and pictures. Neither the seed nor an answer is in it."""
    name, fixed = version.pupil.name if version.pupil else "", {"deletable": False}
    # A name stays text, although Markdown gives most signs a meaning.
    name = re.sub(r"[!-/:-@\[-`{-~]", lambda sign: f"<span>&#{ord(sign[0])};</span>", name)
    whose = f"**{name}**, version {version.code}" if name else f"Version {version.code}"
    locked = {"editable": False} | fixed
    cells = [NotebookCell("markdown", f"# {title}\n\n{whose}\n\n{HOW}", locked)]
    for number, question in enumerate(version.questions, start=1):
        parts, pictures = [f"## {number}. {question.title}", question.text], {}
        if question.exhibits:
            picture = plot_exhibits(question.exhibits)
            pictures[f"{number}.png"] = {"image/png": base64.b64encode(picture.png()).decode()}
            parts.append(f"![{picture.description}](attachment:{number}.png)")
        if question.lines:
            parts.append("\n".join(["```text", *question.lines, "```"]))
        text = "\n\n".join([*parts, f"*{question.instruction}*"])
        code = f'# Quiz version {version.code}\nanswer_{number} = ""'
        cells.append(NotebookCell("markdown", text, locked, pictures))
        cells.append(NotebookCell("code", code, fixed))
    return notebook_file(cells)
