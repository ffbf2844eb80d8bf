"""The files of a quiz: a folder for the pupils, and one that stays with the teacher."""

from collections.abc import Iterator
from pathlib import Path

from puzzlekit import saving
from puzzlekit.classroom.quiz.notebook import as_notebook
from puzzlekit.classroom.quiz.versions import KEY, Quiz
from puzzlekit.pictures.sheets.page import Page, to_pdf
from puzzlekit.pictures.sheets.quiz import answer_pages, can_print, question_pages
from puzzlekit.text.progress_bar import ProgressBar

PAPERS = Path("pupils", "quiz.pdf")
NOTEBOOKS = Path("pupils", "notebooks")
ANSWERS = Path("teacher", "answers.pdf")


def write_quiz(quiz: Quiz, folder: Path, paper: str = "a4", progress: bool = True) -> None:
    """Another quiz in the folder is never replaced: without its key, it could not be marked."""
    key = quiz.as_key()
    taken = any((folder / part).exists() for part in (KEY.parent, PAPERS.parent))
    if taken and not ((folder / KEY).is_file() and (folder / KEY).read_bytes() == key):
        raise ValueError(f"{folder} holds another quiz already. Give a new folder.")
    for path in (KEY, ANSWERS, PAPERS):
        saving.check_writable(folder / path)
    saving.write(folder / KEY, key)

    def papers() -> Iterator[Page]:
        for version in ProgressBar(quiz.versions, "Writing", disable=not progress):
            path = folder / NOTEBOOKS / f"{version.stem}.ipynb"
            backup = folder / KEY.parent / "old" / path.name
            saving.replace(path, as_notebook(quiz.title, version), backup)
            name = version.pupil.name if version.pupil and can_print(version.pupil.name) else ""
            yield from question_pages(paper, quiz.title, version.code, name, version.questions)

    saving.replace(folder / PAPERS, to_pdf(papers(), quiz.title))
    keys = {
        f"Version {v.code}" + (f": {v.stem}" if v.pupil and can_print(v.stem) else ""): v.questions
        for v in quiz.versions
    }
    pages = answer_pages(paper, f"{quiz.title}, seed {quiz.seed}", keys)
    saving.replace(folder / ANSWERS, to_pdf(pages, f"Answers: {quiz.title}"))


def unprintable(quiz: Quiz) -> list[str]:
    """The pupils whose names the paper's font lacks letters for, each with their version."""
    return [
        f"{version.pupil.name} (version {version.code})"
        for version in quiz.versions
        if version.pupil and not can_print(version.pupil.name)
    ]
