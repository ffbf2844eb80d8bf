"""What a site hands out, and the catalogue that tells its page of those files."""

import re
import time
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat

from puzzlekit.classroom.desktop import folder
from puzzlekit.course import lessons
from puzzlekit.text.decoding import decode
from puzzlekit.text.notebooks import KERNEL, read_cells

MOST_MEGABYTES = 25  # for one of the teacher's files. Each notebook's Python holds a copy.
ANSWER = re.compile(r"\bset_exercise\(|^\W*BEGIN (SOLUTION|HIDDEN)|#\s*SOLUTION\b", re.M)
BAD_NAME = re.compile(r"^\.|[%#?:\\]")  # JupyterLite hides such a file, or cannot fetch it.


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
    return _for_jupyterlite(notebook)


def _for_jupyterlite(notebook: nbformat.NotebookNode) -> bytes:
    """A usual file lists the lines of each text. JupyterLite would put commas between them."""
    return nbformat.writes(notebook, split_lines=False).encode()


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
    if had and (chosen or folder.read_choice(old) is not None):
        folder.write_choice(new, had)
    replaced = {name.casefold() for name in own}
    earlier = [path for path in teachers_files_in(old) if path.name.casefold() not in replaced]
    folder.init(new, not with_answers, chosen)
    own = {path.name: path.read_bytes() for path in earlier} | {**own}
    if taken := replaced & kits_names():
        raise ValueError(f"The kit has a lesson called {min(taken)}. Give yours another file name.")
    kits = {name: data for name, data in files_in(new).items() if not name.startswith(".")}
    for name in [name for name in kits if name.endswith(".ipynb")]:
        kits[name] = _for_jupyterlite(nbformat.reads(kits[name].decode(), as_version=4))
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
        "files": {name: folder.fingerprint(folder.unlinked(data)) for name, data in files.items()},
        "lessons": [row(paths, lesson) for lesson, paths in pages.items()],
        "own": [row([name]) for name in own],
    }
