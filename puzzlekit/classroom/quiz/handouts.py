"""The files of a quiz: a folder for the pupils, and one that stays with the teacher."""

from collections.abc import Iterator
from pathlib import Path

from puzzlekit import saving
from puzzlekit.classroom.quiz.notebook import as_notebook
from puzzlekit.classroom.quiz.versions import KEY, Quiz, read_key
from puzzlekit.pictures.sheets.page import Page, to_pdf
from puzzlekit.pictures.sheets.quiz import answer_pages, can_print, question_pages
from puzzlekit.text.progress_bar import ProgressBar

PAPERS = Path("pupils", "quiz.pdf")
NOTEBOOKS = Path("pupils", "notebooks")
ANSWERS = Path("teacher", "answers.pdf")
TAKEN = "{} holds another quiz already. Give a new folder."


def write_quiz(
    quiz: Quiz, folder: Path, paper: str = "a4", any_seed: bool = False, progress: bool = True
) -> Quiz:
    """Write all the files or none, and give the quiz that the folder now holds.

    A key is never replaced: without it, its quiz could not be marked. If the folder has the key of
    a quiz that was cut short, and `any_seed` will do, that quiz is finished in place of this one.
    """
    has_key = (folder / KEY).is_file()
    if has_key:
        earlier = read_key(folder / KEY)
        if any_seed and not (folder / ANSWERS).exists() and earlier.plan == quiz.plan:
            quiz = earlier
        elif earlier.as_key() != quiz.as_key():
            raise ValueError(TAKEN.format(folder))
    elif any(path.is_file() for path in [folder / PAPERS, *(folder / NOTEBOOKS).glob("*.ipynb")]):
        raise ValueError(TAKEN.format(folder))
    for path in (KEY, ANSWERS, PAPERS):
        saving.check_writable(folder / path)

    files = {} if has_key else {folder / KEY: quiz.as_key()}
    for name, content in _files(quiz, paper, progress).items():
        if (folder / name).exists() and (old := saving.read(folder / name)) != content:
            files[saving.numbered(folder / KEY.parent / "old" / name.name)] = old
        files[folder / name] = content
    try:
        saving.write_all(files, new=[] if has_key else [folder / KEY])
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


def unprintable(quiz: Quiz) -> list[str]:
    """The pupils whose names the paper's font lacks letters for, each with their version."""
    return [
        f"{version.pupil.name} (version {version.code})"
        for version in quiz.versions
        if version.pupil and not can_print(version.pupil.name)
    ]
