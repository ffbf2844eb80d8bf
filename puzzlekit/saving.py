"""The kit's one way to write a file: whole, or not at all.

The content goes into a hidden draft beside the file, and the finished draft takes the file's name
in one step. So a full disk, a kill or a second command never leaves half a file.
"""

import itertools
import os
import secrets
import shutil
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

DRAFT = ".puzzlekit-{}.part"
ABANDONED = 3600  # Seconds. A draft this old was left by a command that was killed.
PAUSES = [0.01] * 300 if os.name == "nt" else []  # Seconds between attempts. See _when_free.


def write(path: Path, content: bytes) -> None:
    """Write a file, in place of any that is there."""
    if path.is_char_device() or path.is_fifo():  # such as /dev/stdout, which is nobody's work
        path.write_bytes(content)
        return
    check_writable(path)
    with _naming(path), _draft(path, content) as draft:
        _rename(draft, path)


def write_all(
    files: Mapping[Path, bytes | None],
    new: Collection[Path] = (),
    backups: Mapping[Path, Path] | None = None,
) -> dict[Path, Path]:
    """Write several files, or after an error leave them all as they were. None removes a file.

    The files in `new` are written first, and FileExistsError is raised if one exists. So of two
    commands that run at once and name the same new file, only one writes anything.
    If a file in `backups` changes, a numbered copy is kept there. The result says where.
    """
    old = {path: read(path) for path in backups or {} if path.is_file()}
    kept = {p: numbered(backups[p]) for p in old if backups and old[p] != files[p]}
    files, new = {**files, **{kept[path]: old[path] for path in kept}}, {*new, *kept.values()}
    with ExitStack() as cleanup, ExitStack() as undo:
        drafts, copies = {}, {}
        for path, content in files.items():
            check_writable(path)
            with _naming(path):
                if content is not None:
                    drafts[path] = cleanup.enter_context(_draft(path, content))
                if path.exists():  # Copy it now, because a full disk has no room to restore it.
                    copies[path] = cleanup.enter_context(_draft(path, read(path)))
        for path in sorted(files, key=lambda path: path not in new):
            with _naming(path):
                if path in new:
                    _rename_if_free(drafts[path], path)
                elif path in drafts:
                    _rename(drafts[path], path)
                else:
                    path.unlink(missing_ok=True)
            if path in copies:
                undo.callback(_rename, copies[path], path)
            else:
                undo.callback(path.unlink, missing_ok=True)
        undo.pop_all()
    return kept


def write_new(path: Path, content: bytes) -> None:
    """Write a file, or raise FileExistsError if its name is taken."""
    with _naming(path), _draft(path, content) as draft:
        _rename_if_free(draft, path)


def numbered(path: Path) -> Path:
    """For "a.txt", the first of "a-1.txt", "a-2.txt", ... that does not exist yet."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def write_numbered(path: Path, content: bytes) -> Path:
    """Write a new file under the next numbered name, and give that name."""
    while True:
        with suppress(FileExistsError):  # Another command was quicker.
            write_new(free := numbered(path), content)
            return free


def replace(path: Path, content: bytes, backup: Path | None = None) -> Path | None:
    """Write a file. If a different one was there, keep a numbered copy and say where it is."""
    return write_all({path: content}, backups={path: backup or old_name(path)}).get(path)


def old_name(path: Path) -> Path:
    return path.parent / f"{path.stem}-old{path.suffix}"


def wrote(path: Path, kept: Path | None) -> str:
    return f"Wrote {path}" + (f" (the file that was there is now {kept})" if kept else "")


def read(path: Path) -> bytes:
    """Read a file that another command may be writing at this moment."""
    return _when_free(path.read_bytes)


def check_writable(path: Path) -> None:
    """Fail before any work is done, say because the file is open in Excel. Changes nothing."""
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is not a file. Give the name of a file to write.")
    with _naming(path):
        if path.exists():
            _when_free(lambda: path.open("r+b").close())
        folder = next(filter(Path.exists, path.resolve().parents), path.parent)
        with _draft(folder / DRAFT, b""):
            pass


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """An error names the user's file, and not our draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    """A hidden file that is ready to take the place of `path`, with the same permissions."""
    folder = path.resolve().parent
    with suppress(FileExistsError):  # A file is in the way, and `open` will say so more clearly.
        folder.mkdir(parents=True, exist_ok=True)
    _clear_abandoned_drafts(folder)
    draft = folder / DRAFT.format(secrets.token_hex(6))
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # A network drive may only admit here that it is full.
        with suppress(OSError):
            shutil.copymode(path, draft)
        yield draft
    finally:
        with suppress(OSError):
            _when_free(draft.unlink)


def _clear_abandoned_drafts(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(DRAFT.format("*")):
            if time.time() - draft.stat().st_mtime > ABANDONED:
                draft.unlink()


def _when_free(action: Callable[[], T]) -> T:
    """Windows refuses to rename a file while it is open, and to open one while it is renamed."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def _rename(draft: Path, path: Path) -> None:
    _when_free(lambda: draft.replace(path.resolve()))  # A link stays a link.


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
