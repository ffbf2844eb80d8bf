"""Write files so that nothing is ever lost."""

import itertools
from pathlib import Path


def write(path: Path, content: bytes) -> None:
    """Write the whole file or none of it, even if the disk fills up."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def write_numbered(path: Path, content: bytes) -> Path:
    """For "a.txt", write the first of "a-1.txt", "a-2.txt", ... that does not exist yet."""
    path.parent.mkdir(parents=True, exist_ok=True)
    numbers = itertools.count(1)
    while True:
        numbered = path.with_stem(f"{path.stem}-{next(numbers)}")
        try:
            with numbered.open("xb") as file:
                file.write(content)
            return numbered
        except FileExistsError:
            continue


def replace(path: Path, content: bytes, backup: Path | None = None) -> Path | None:
    """Write a file. If a different one was there, keep a numbered copy and say where it is."""
    check_writable(path)
    kept = None
    if path.exists() and (old := path.read_bytes()) != content:
        kept = write_numbered(backup or path.with_stem(f"{path.stem}-old"), old)
    write(path, content)
    return kept


def check_writable(path: Path) -> None:
    """Fail before any work is done, say because the file is open in Excel."""
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is not a file. Give the name of a file to write.")
    if path.exists():
        path.open("ab").close()
