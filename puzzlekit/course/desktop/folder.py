"""A learner's folder: a copy of the course in which no work is ever overwritten."""

import hashlib
import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from puzzlekit.saving import replace, write, write_new

PUPILS_PARTS = ("notebooks", "exercises")
TEACHERS_PARTS = ("solutions", "guides")
DEFAULT = Path("my-lessons")
BACKUPS = "backups"
RECORD = ".puzzlekit.json"  # the fingerprint of each file as it was handed out
CLASS_MARK = "class-copy.txt"
CLASS_NOTE = """This is a class copy of the puzzlekit course. Begin with notebooks/00-start.ipynb.
While this file is here, reveal() is turned off and no solutions are added to the folder.
"""
LINK_FOR_TEACHERS = re.compile(rb"\[([^][\n]*)\]\(\.\./(?:solutions|guides)\b[^)\n]*\)")


@dataclass
class Changes:
    """What `init` added, and the files it kept although they differ from the kit's."""

    added: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)  # the learner changed these
    outdated: list[str] = field(default_factory=list)  # the kit has changed these


def material() -> Path:
    """The kit's own copy of the course: inside the package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    return package / "material" if (package / "material").is_dir() else package.parent


def course_files(for_class: bool = False) -> dict[str, bytes]:
    """What a fresh copy holds, by names such as "exercises/01-ubongo.ipynb"."""
    root, files = material(), {}
    for part in PUPILS_PARTS if for_class else PUPILS_PARTS + TEACHERS_PARTS:
        for path in sorted((root / part).rglob("*")):
            name = path.relative_to(root).as_posix()
            if path.is_file() and "/." not in name and "__pycache__" not in name:
                files[name] = path.read_bytes()
                if for_class and path.suffix == ".ipynb":
                    files[name] = LINK_FOR_TEACHERS.sub(rb"\1 (ask your teacher)", files[name])
    return files


def is_copy(folder: Path) -> bool:
    has_course = all((folder / part).is_dir() for part in PUPILS_PARTS)
    return (has_course or (folder / CLASS_MARK).is_file()) and not is_source(folder)


def is_source(folder: Path) -> bool:
    return (folder / "puzzlekit" / "course").is_dir() or folder.resolve() == material()


def copy_around(where: Path) -> Path | None:
    """The copy of the course that `where` lies in, if there is one."""
    where = where.resolve()
    return next(filter(is_copy, [where, *where.parents]), None)


def usual_folder() -> Path:
    """Where to work when no folder is named: the copy we are in, or else `my-lessons`."""
    return copy_around(Path.cwd()) or DEFAULT


def is_class_copy(where: Path | None = None) -> bool:
    """Does `where`, by default the current folder, lie in a copy made for a class?"""
    folder = copy_around(where or Path.cwd())
    return folder is not None and (folder / CLASS_MARK).is_file()


def fingerprint(content: bytes) -> str:
    """The same for equal files, and for a notebook before and after it has been run."""
    try:
        texts = ["".join(cell["source"]).strip() for cell in json.loads(content)["cells"]]
        content = json.dumps([text for text in texts if text]).encode()
    except (ValueError, LookupError, TypeError):
        content = content.replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest()[:16]


def read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def record(folder: Path, files: dict[str, bytes]) -> None:
    """Note what was handed out, so as to tell the learner's changes from the kit's later."""
    old = read_record(folder)
    new = old | {name: fingerprint(data) for name, data in files.items()}
    if new != old:
        write(folder / RECORD, json.dumps(new, indent=1).encode())


def check_target(folder: Path, for_class: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, not a folder.")
    if is_source(folder):
        raise ValueError(f"{folder} holds the kit itself. Name another folder, such as {DEFAULT}.")
    for part in TEACHERS_PARTS:
        if for_class and (folder / part).exists():
            raise ValueError(
                f"{folder / part} is not for pupils. Name a new folder for the class copy."
            )


def init(folder: Path, for_class: bool = False) -> Changes:
    """Add the files of the course that `folder` lacks. A class copy stays a class copy."""
    check_target(folder, for_class)
    if for_class and not (folder / CLASS_MARK).exists():
        write(folder / CLASS_MARK, CLASS_NOTE.encode())
    files = course_files((folder / CLASS_MARK).exists())
    handed_out, changes = read_record(folder), Changes()
    for name, content in files.items():
        path = folder / name
        if not path.exists():
            with suppress(FileExistsError):  # Another command has just added it.
                write_new(path, content)
                changes.added.append(name)
        if fingerprint(path.read_bytes()) != (newest := fingerprint(content)):
            kit_changed = handed_out.get(name, newest) != newest
            (changes.outdated if kit_changed else changes.edited).append(name)
    if changes.added or os.access(folder, os.W_OK):
        # Note every file that is the kit's, whichever command added it.
        differing = changes.edited + changes.outdated
        record(folder, {name: files[name] for name in files if name not in differing})
    return changes


def files_of(lesson: str, names: list[str]) -> list[str]:
    """The files meant by "5", "backtracking", "05-backtracking" or one file's own name.

    >>> files_of("5", ["notebooks/05-backtracking.ipynb", "notebooks/12-house-rules.ipynb"])
    ['notebooks/05-backtracking.ipynb']
    """
    *parents, wanted = re.split(r"[/\\]", lesson.strip().lower())
    wanted = re.sub(r"\.(ipynb|md)$", "", wanted).replace(" ", "-")
    found = []
    for name in names:
        part, stem = Path(name).parts[0], Path(name).stem
        number, _, title = stem.partition("-")
        matches = wanted and (wanted in (stem, title) or wanted.zfill(2) == number)
        if matches and parents[-1:] in ([], [part]):
            found.append(name)
    if not found:
        lessons = sorted({Path(name).stem for name in names if name.endswith(".ipynb")})
        raise ValueError(f"There is no lesson {lesson!r}. The lessons are {', '.join(lessons)}.")
    return found


def reset(folder: Path, lesson: str) -> dict[str, Path | None]:
    """Restore a lesson. Gives each restored file with its backup, or None if it was missing."""
    if is_source(folder) or not (is_copy(folder) or (folder / RECORD).is_file()):
        raise ValueError(f"{folder} is not a copy of the course. Name yours with --dir.")
    files = course_files((folder / CLASS_MARK).exists())
    restored = {}
    for name in files_of(lesson, list(files)):
        path = folder / name
        if not path.exists() or path.read_bytes() != files[name]:
            restored[name] = replace(path, files[name], backup=folder / BACKUPS / name)
    record(folder, {name: files[name] for name in restored})
    return restored
