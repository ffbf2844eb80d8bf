"""Where the course's files are, and which kind of copy a notebook is running in."""

from pathlib import Path

PUPILS_PARTS = ("notebooks", "exercises")
RECORD = ".puzzlekit.json"  # the fingerprint of each file as it was handed out
CLASS_MARK = "class-copy.txt"
CHOICE = "handed-out.txt"


def material() -> Path:
    """The kit's own copy of the course: inside the package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "material" if (package / "material").is_dir() else package.parent


def is_copy(folder: Path) -> bool:
    has_course = all((folder / part).is_dir() for part in PUPILS_PARTS)
    has_note = (folder / CLASS_MARK).is_file() or (folder / CHOICE).is_file()
    return (has_course or has_note) and not is_source(folder)


def is_source(folder: Path) -> bool:
    return (folder / "puzzlekit" / "course").is_dir() or folder.resolve() == material()


def copy_around(where: Path) -> Path | None:
    """The copy of the course that `where` lies in, if there is one."""
    where = where.resolve()
    return next(filter(is_copy, [where, *where.parents]), None)


def is_class_copy(where: Path) -> bool:
    """Does `where` lie in a copy that was made for a class?"""
    folder = copy_around(where)
    return folder is not None and (folder / CLASS_MARK).is_file()
