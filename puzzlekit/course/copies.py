"""Where the course's files are, and which kind of copy a notebook is running in."""

from pathlib import Path

PUPILS_PARTS = ("notebooks", "exercises")
RECORD = ".puzzlekit.json"  # the fingerprint of each file as it was handed out
CLASS_MARK = "class-copy.txt"
CHOICE = "handed-out.txt"

_in_class_notebook = False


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


def class_copy() -> None:
    """Turn `reveal` off until Python restarts. Each notebook of a class copy calls this."""
    global _in_class_notebook
    _in_class_notebook = True


def is_class_copy(where: Path | None = None) -> bool:
    """Is `where` in a copy made for a class? By default: is the notebook that is running?"""
    if where is None and _in_class_notebook:
        return True
    folder = copy_around(where or Path.cwd())
    return folder is not None and (folder / CLASS_MARK).is_file()
