"""The kit's one way to write a file: whole, or not at all.

The content goes into a hidden draft beside the file, and the finished draft takes the file's name
in one step. So a full disk, a kill or a second command never leaves half a file.
"""

import itertools
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = ".puzzlekit-{}.part"
ABANDONED = 3600  # Seconds. A draft this old was left by a command that was killed.


def write(path: Path, content: bytes) -> None:
    """Write a file, in place of any that is there."""
    if path.is_char_device() or path.is_fifo():  # such as /dev/stdout, which is nobody's work
        path.write_bytes(content)
        return
    check_writable(path)
    target = path.resolve()  # A link stays a link.
    with _naming(path), _draft(target.parent, content) as draft:
        with suppress(OSError):
            shutil.copymode(target, draft)
        _rename(draft, target)


def write_new(path: Path, content: bytes) -> None:
    """Write a file, or raise FileExistsError if its name is taken."""
    with _naming(path), _draft(path.parent, content) as draft:
        _rename_if_free(draft, path)


def write_numbered(path: Path, content: bytes) -> Path:
    """For "a.txt", write the first of "a-1.txt", "a-2.txt", ... that does not exist yet."""
    numbers = itertools.count(1)
    while True:
        numbered = path.with_stem(f"{path.stem}-{next(numbers)}")
        if not os.path.lexists(numbered):
            with suppress(FileExistsError):  # Another command was quicker.
                write_new(numbered, content)
                return numbered


def replace(path: Path, content: bytes, backup: Path | None = None) -> Path | None:
    """Write a file. If a different one was there, keep a numbered copy and say where it is."""
    check_writable(path)
    kept = None
    if path.exists() and (old := path.read_bytes()) != content:
        kept = write_numbered(backup or path.with_stem(f"{path.stem}-old"), old)
    write(path, content)
    return kept


def check_writable(path: Path) -> None:
    """Fail before any work is done, say because the file is open in Excel. Changes nothing."""
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is not a file. Give the name of a file to write.")
    with _naming(path):
        if path.exists():
            path.open("r+b").close()
        with _draft(next(filter(Path.exists, path.resolve().parents), path.parent), b""):
            pass


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """An error names the user's file, and not our draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextmanager
def _draft(folder: Path, content: bytes) -> Iterator[Path]:
    with suppress(FileExistsError):  # A file is in the way, and `open` will say so more clearly.
        folder.mkdir(parents=True, exist_ok=True)
    _clear_abandoned_drafts(folder)
    draft = folder / DRAFT.format(secrets.token_hex(6))
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # A network drive may only admit here that it is full.
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _clear_abandoned_drafts(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(DRAFT.format("*")):
            if time.time() - draft.stat().st_mtime > ABANDONED:
                draft.unlink()


def _rename(draft: Path, path: Path) -> None:
    for pause in (0.05, 0.2, 0.5):  # Windows refuses while another program reads either file.
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def _rename_if_free(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)  # Unlike renaming, this never replaces a file.
    except FileExistsError:
        raise
    except (OSError, NotImplementedError):  # A memory stick or a browser has no links.
        path.touch(exist_ok=False)
        try:
            _rename(draft, path)
        except OSError:
            path.unlink()
            raise
