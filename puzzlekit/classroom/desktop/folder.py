"""A learner's folder: a copy of the course in which no work is ever overwritten."""

import hashlib
import json
import os
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from puzzlekit.course import copies
from puzzlekit.course.copies import CHOICE, CLASS_MARK, PUPILS_PARTS, RECORD, is_source, material
from puzzlekit.course.exercise import choose
from puzzlekit.saving import read, replace, write, write_new
from puzzlekit.text.decoding import decode
from puzzlekit.text.notebooks import read_cells

TEACHERS_PARTS = ("solutions", "guides")
DEFAULT = Path("my-lessons")
BACKUPS = "backups"
OWN = ".puzzlekit-own"  # a teacher's own notebooks as they were handed out, for `reset`
CLASS_NOTE = """This is a class copy of the puzzlekit course. Begin with notebooks/00-start.ipynb.
While this file is here, reveal() is turned off and no solutions are added to the folder.
"""
CHOICE_NOTE = """Only these lessons have been handed out so far. While this file is here, puzzlekit
adds no others by itself. To add lesson 5: puzzlekit init FOLDER --lessons 5
"""
START = "00-start"
LESSON = re.compile(r"\d\d-[\w-]+")
LINK = re.compile(rb"\[([^][]*)\]\((?:\.\./\w+/)?(\d\d-[\w-]+)\.(?:ipynb|md)(?:#[^)\n]*)?\)")
#: A notebook may be sent without its folder, and a browser's kernel cannot read its metadata.
CLASS_LINE = "from puzzlekit.course import class_copy; class_copy()  # handed out to a class\n"
COURSE_IMPORT = re.compile(r"^(?=from puzzlekit\.course import )", re.M)
LINK_FOR_TEACHERS = re.compile(rb"\[([^][\n]*)\]\(\.\./(?:solutions|guides)\b[^)\n]*\)")


@dataclass
class Changes:
    """What `init` added, and the files it kept although they differ from the kit's."""

    added: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)  # the learner changed these
    outdated: list[str] = field(default_factory=list)  # the kit has changed these
    renewed: list[str] = field(default_factory=list)  # untouched, so given new links or exercises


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
                    files[name] = with_class_line(files[name])
    return files


def with_class_line(content: bytes) -> bytes:
    """A notebook that says it is a class's, in each cell that imports `check` or the like."""
    if b"from puzzlekit.course import " not in content:
        return content
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            source = COURSE_IMPORT.sub(CLASS_LINE, "".join(cell["source"]), count=1)
            cell["source"] = source.splitlines(keepends=True)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def usual_folder() -> Path:
    """Where to work when no folder is named: the copy we are in, or else `my-lessons`."""
    return copies.copy_around(Path.cwd()) or DEFAULT


def fingerprint(content: bytes) -> str:
    """The same for equal files, and for a notebook before and after it has been run."""
    try:
        texts = [cell.source.strip() for cell in read_cells(content)]
        content = json.dumps([text for text in texts if text]).encode()
    except ValueError:
        content = content.replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest()[:16]


def read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads(read(folder / RECORD)))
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
            raise ValueError(f"{folder / part} is not for pupils. Name a new folder for the class.")


def lessons_meant(choices: Iterable[str]) -> list[str]:
    """The lessons with these numbers, ranges or names. 0 is the start page alone."""
    return choose(choices, sorted(path.stem for path in material().glob("notebooks/[0-9]*.ipynb")))


def read_choice(folder: Path) -> list[str] | None:
    """The lessons that are handed out, or None if all are."""
    try:
        content = read(folder / CHOICE)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return LESSON.findall(decode(content))


def write_choice(folder: Path, lessons: Collection[str]) -> None:
    write(folder / CHOICE, "\n".join([CHOICE_NOTE, *sorted(lessons), ""]).encode())


def lessons_in(folder: Path) -> list[str]:
    """The lessons that a folder has been given."""
    present = sorted(path.stem for path in folder.glob("notebooks/[0-9][0-9]-*.ipynb"))
    return read_choice(folder) or [name for name in present if name in lessons_meant(["all"])]


def files_for(folder: Path, whole_course: dict[str, bytes]) -> dict[str, bytes]:
    """The lessons and the teacher's own notebooks that a folder has been given."""
    own = {f"exercises/{path.name}": read(path) for path in sorted(folder.glob(f"{OWN}/*.ipynb"))}
    if (lessons := read_choice(folder)) is None:
        return whole_course | own
    stems = {name: Path(name).stem for name in whole_course}
    given = [n for n, stem in stems.items() if stem in (START, *lessons) or not LESSON.match(stem)]
    return {name: unlinked(whole_course[name], lessons) for name in given} | own


def unlinked(content: bytes, but: Collection[str] = ()) -> bytes:
    """A file in which the links to lessons are plain words.

    >>> unlinked(b"[One](01-one.ipynb), [Two](../exercises/02-two.ipynb#Recap)", but=["01-one"])
    b'[One](01-one.ipynb), Two'
    """
    kept = {lesson.encode() for lesson in [START, *but]}
    return LINK.sub(lambda link: link[0] if link[2] in kept else link[1], content)


def init(
    folder: Path,
    for_class: bool = False,
    lessons: Iterable[str] = (),
    own: Mapping[str, bytes] | None = None,
) -> Changes:
    """Add the files that `folder` lacks. A class copy stays a class copy.

    With `lessons`, it gets only those from now on, and any that it was given before. `own` are a
    teacher's notebooks for pupils, by their file names.
    """
    check_target(folder, for_class)
    chosen, own = lessons_meant(lessons), own or {}
    whole = course_files(for_class or (folder / CLASS_MARK).exists())
    for name in own:
        if f"exercises/{name}".lower() in whole:
            raise ValueError(f"The kit has a lesson called {name}. Give yours another file name.")
    before = files_for(folder, whole)
    if for_class and not (folder / CLASS_MARK).exists():
        write(folder / CLASS_MARK, CLASS_NOTE.encode())
    if chosen:
        write_choice(folder, {*chosen, *lessons_in(folder)})
    for name, content in own.items():
        write(folder / OWN / name, content)
    files = files_for(folder, whole)
    newest = files | whole  # with all their links, which depend on what else is handed out
    handed_out, changes = read_record(folder), Changes()
    for name, content in files.items():
        path = folder / name
        if not path.exists():
            with suppress(FileExistsError):  # Another command has just added it.
                write_new(path, content)
                changes.added.append(name)
        elif content != read(path) == before.get(name):  # Nobody has even saved it.
            write(path, content)
            changes.renewed.append(name)
        if differ(read(path), content):
            kit_changed = handed_out.get(name) not in (None, fingerprint(newest[name]))
            (changes.outdated if kit_changed else changes.edited).append(name)
    if changes.added or os.access(folder, os.W_OK):
        # Note every file that is the kit's, whichever command added it.
        differing = changes.edited + changes.outdated
        record(folder, {name: newest[name] for name in files if name not in differing})
    return changes


def differ(one: bytes, other: bytes) -> bool:
    """Whether two files differ in more than their outputs, and their links to lessons."""
    return one != other and fingerprint(unlinked(one)) != fingerprint(unlinked(other))


def files_of(lesson: str, names: list[str]) -> list[str]:
    """The files meant by "5", "backtracking", "05-backtracking" or one file's own name.

    >>> files_of("5", ["notebooks/05-backtracking.ipynb", "notebooks/12-house-rules.ipynb"])
    ['notebooks/05-backtracking.ipynb']
    """
    *parents, wanted = re.split(r"[/\\]", lesson.strip().lower())
    wanted = re.sub(r"\.(ipynb|md)$", "", wanted).replace(" ", "-")
    found = []
    for name in names:
        part, stem = Path(name).parts[0], Path(name).stem.lower().replace(" ", "-")
        number, _, title = stem.partition("-") if LESSON.fullmatch(stem) else ("", "", "")
        matches = wanted and (wanted in (stem, title) or wanted.zfill(2) == number)
        if matches and parents[-1:] in ([], [part]):
            found.append(name)
    if not found:
        lessons = sorted({Path(name).stem for name in names if name.endswith(".ipynb")})
        raise ValueError(f"There is no lesson {lesson!r}. The lessons are {', '.join(lessons)}.")
    return found


def reset(folder: Path, lesson: str) -> dict[str, Path | None]:
    """Restore a lesson. Gives each restored file with its backup, or None if it was missing."""
    if is_source(folder) or not (copies.is_copy(folder) or (folder / RECORD).is_file()):
        raise ValueError(f"{folder} is not a copy of the course. Name yours with --dir.")
    whole = course_files((folder / CLASS_MARK).exists())
    files = files_for(folder, whole)
    restored = {}
    for name in files_of(lesson, list(files)):
        path = folder / name
        if not path.exists() or path.read_bytes() != files[name]:
            restored[name] = replace(path, files[name], backup=folder / BACKUPS / name)
    record(folder, {name: (files | whole)[name] for name in restored})
    return restored
