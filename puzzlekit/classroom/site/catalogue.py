"""What a site hands out, and the catalogue that gives its page those files and its words."""

import re
import time
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat

from puzzlekit.classroom.desktop import choice, folder
from puzzlekit.course import lessons
from puzzlekit.text.decoding import decode
from puzzlekit.text.notebooks import KERNEL, read_cells

MOST_MEGABYTES = 25  # for one of the teacher's files. Each notebook's Python holds a copy.
ANSWER = re.compile(r"\bset_exercise\(|^\W*BEGIN (SOLUTION|HIDDEN)|#\s*SOLUTION\b", re.M)
BAD_NAME = re.compile(r"^\.|[%#?:\\]")  # JupyterLite hides such a file, or cannot fetch it.

WORDS = {
    "loading_lab": "Loading JupyterLab. Python comes next: about 25 MB in all, the first time.",
    "no_start": "The course could not start: {reason}. Reload the page, or try another browser.",
    "failed": "That did not work",
    "cancel": "Cancel",
    "close": "Close",
    # Who is working
    "who": "Who is working?",
    "who_first": "Type your first and last name. Your work is kept and handed in under that name.",
    "who_else": "Not in the list? Type your first and last name:",
    "earlier_work": "Any work that this browser holds from before will belong to the first name.",
    "your_name": "Your name",
    "no_name": "Type your name first.",
    "start": "Start",
    "switch": "Switch to another pupil",
    "rename": "Correct the name “{name}”",
    "rename_text": "The work stays with the corrected name. If you are somebody else, cancel.",
    "rename_now": "Correct it",
    "name_taken": "Another pupil on this computer has that name.",
    # The contents
    "contents": "Contents",
    "hello": "Hello, {name}",
    "news": "New for you",
    "from_teacher": "From your teacher",
    "lessons": "The course",
    "own_files": "Your own files",
    "all_files": "Show the list of files",
    "new": "New",
    "changed": "Changed",
    "changed_text": "You have an earlier version. Reset notebook gives you the new one.",
    "passed": "{passed} of {total} passed",
    "open": "Open",
    "open_notebooks": "Lesson",
    "open_exercises": "Exercises",
    "open_solutions": "Solutions",
    "open_guides": "Guide",
    # Python
    "loading_python": "Loading Python. You can read on meanwhile.",
    "loading": "Loading {name}, the first time that it is needed.",
    "load_failed": "Python could not be loaded. Check the connection, then reload the page.",
    "running": "A cell has run for {seconds} seconds.",
    "stop": "Stop it",
    "stop_title": "Stop the cell?",
    "stop_text": (
        "In a browser, the only way to stop a cell is to restart Python. Your code is saved, and "
        "only the variables are forgotten. Mend the loop, then run the cells from the top again."
    ),
    "restart": "Stop and restart",
    # Saving
    "kept": "Your work is saved in this browser as you type.",
    "not_downloaded": "Saved in this browser, but not downloaded yet.",
    "downloaded": "Saved in this browser, and downloaded too.",
    "not_saved": "Your work could not be saved in this browser. Download it now.",
    "not_kept": (
        "{name} could not be kept, although Python wrote it: {reason}. Download your work now."
    ),
    "two_versions": "Both versions are kept",
    "other_tab": "{name} was changed in another tab too. That version is now {copy}.",
    # Downloads
    "download": "Download my work",
    "nothing_yet": "You have not changed or made any file yet.",
    "check_download": (
        "Look for {name} in your browser's downloads. "
        "If it says “Insecure download blocked” there, choose Keep."
    ),
    "have_it": "I have the file",
    "bring_back": "Bring work back",
    "not_a_zip": "{name} is not a whole zip file. Choose the file that you downloaded here.",
    "empty_zip": "{name} has no work in it. Choose the file that you downloaded here.",
    "too_big": "{name} holds more than {most} MB. Choose the file that you downloaded here.",
    "several_pupils": "{name} holds several downloads. Choose just one of them.",
    "whose_unknown": "{name} does not say whose work it is. It will join the work of {pupil}.",
    "mine": "It is mine",
    "whose_other": (
        "This is the work of {owner}, but {pupil} is working here. If both names are yours, "
        "cancel, press your name at the top, and correct it."
    ),
    "work_as": "Work as {owner}",
    "brought_taken": "{name} is back.",
    "brought_same": "{name} is here already.",
    "brought_older": "{name} is newer here, so it stays as it is.",
    "brought_both": (
        "{name} was changed in both places. It now holds the later work, and {copy} the earlier."
    ),
    "brought_damaged": "{name} is damaged, and was left out.",
    "go_back_text": "If you go back to the older work, the newer goes into the folder backups.",
    "go_back": "Go back to the older work",
    "reset": "Reset notebook",
    "reset_text": "{name} will be as it was handed out. Your version goes into the folder backups.",
    "reset_now": "Reset",
    "reset_done": "Your version is now {backup}.",
    "reset_same": "{name} is as it was handed out.",
    "reset_what": "{name} was not handed out, or the site is out of reach.",
}


def check_name(path: Path) -> None:
    if BAD_NAME.search(path.name):
        raise ValueError(f"Rename {path}. A name cannot begin with a dot, or hold % # ? : or \\.")


def teachers_file(path: Path) -> bytes:
    """A notebook or data file as pupils will get it. One with marked answers is refused."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Name the files in it that pupils are to get.")
    if path.stat().st_size > MOST_MEGABYTES * 1e6:
        raise ValueError(f"{path} is too big. A file on the site may have {MOST_MEGABYTES} MB.")
    if path.suffix.lower() != ".ipynb":
        return path.read_bytes()
    text = decode(path.read_bytes())
    try:
        cells = read_cells(text)
        notebook = nbformat.reads(text, as_version=4)
    except (ValueError, nbformat.ValidationError):
        raise ValueError(f"{path} is damaged, or is not a notebook.") from None
    if any(ANSWER.search(cell.source) for cell in cells):
        raise ValueError(f"{path} holds answers. Give it with --exercises, which leaves them out.")
    notebook.metadata.kernelspec = KERNEL  # The site has no other to choose from.
    return nbformat.writes(notebook).encode()


def files_in(place: Path) -> dict[str, bytes]:
    paths = sorted(filter(Path.is_file, place.rglob("*")))
    return {path.relative_to(place).as_posix(): path.read_bytes() for path in paths}


def kits_names() -> set[str]:
    return {f"{name}.ipynb" for name in lessons.names()}


def teachers_files_in(course: Path) -> list[Path]:
    """Whatever a site has among its exercises that is not the kit's."""
    found = sorted(filter(Path.is_file, course.glob("exercises/[!.]*")))
    return [path for path in found if path.name not in kits_names()]


def course_files(
    old: Path, new: Path, with_answers: bool, chosen: Sequence[str], own: Mapping[str, bytes]
) -> dict[str, bytes]:
    """The lessons and teacher's files that `old` had, and those asked for. `new` is for scratch."""
    had = folder.lessons_in(old)
    if had and (chosen or choice.read_choice(old) is not None):
        choice.write_choice(new, had)
    replaced = {name.casefold() for name in own}
    earlier = [path for path in teachers_files_in(old) if path.name.casefold() not in replaced]
    folder.init(new, not with_answers, chosen)
    own = {path.name: path.read_bytes() for path in earlier} | {**own}
    if taken := replaced & kits_names():
        raise ValueError(f"The kit has a lesson called {min(taken)}. Give yours another file name.")
    kits = {name: data for name, data in files_in(new).items() if not name.startswith(".")}
    return kits | {f"exercises/{name}": data for name, data in sorted(own.items())}


def title_of(name: str, content: bytes) -> str:
    """The first heading of a notebook or guide, or else the file's name."""
    text = ""
    if name.endswith(".ipynb"):
        text = "\n".join(cell.source for cell in read_cells(content) if cell.kind == "markdown")
    elif name.endswith(".md"):
        text = decode(content)
    heading = re.search(r"^# +(.+)", text, re.M)
    return heading[1].strip() if heading else PurePosixPath(name).name


def catalogue(files: dict[str, bytes]) -> dict[str, Any]:
    """The rows of the table of contents, and a fingerprint of each file to tell when it changes."""
    kit = folder.course_files()  # Each lesson comes before its exercises, solutions and guide.
    pages: dict[str, list[str]] = {}
    for name in filter(files.__contains__, kit):
        pages.setdefault(PurePosixPath(name).stem, []).append(name)
    own = [name for name in files if "/" in name and name not in kit]

    def row(paths: list[str], lesson: str = "") -> dict[str, Any]:
        exercises = lessons.exercises(lesson) if lesson in lessons.names() else []
        title = title_of(paths[0], files[paths[0]])
        return {"title": title, "paths": paths, "exercises": [each.name for each in exercises]}

    return {
        "built": time.time(),
        "files": {name: folder.fingerprint(choice.unlinked(data)) for name, data in files.items()},
        "lessons": [row(paths, lesson) for lesson, paths in pages.items()],
        "own": [row([name]) for name in own],
        "words": WORDS,
    }
