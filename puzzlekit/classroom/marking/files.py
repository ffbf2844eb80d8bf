"""See a folder or a zip as one list of files, without unpacking anything."""

import errno
import re
import shutil
import tempfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from puzzlekit.text.decoding import decode, encoding_of

LITTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}
#: No more than this is taken out of one pupil's zips, so a zip that unpacks without end is cut off.
MOST_UNPACKED = 2_000_000_000
IS_UTF8, IS_LOCKED = 0x800, 0x1  # flags on a zip's member
#: A zip does not say which of these code pages its names are in.
OF_NAMES = ("ascii", "utf-8", "cp850", "cp852", "cp866", "cp857", "cp775", "cp737", "cp1250")


class Unreadable(Exception):
    """A file that cannot be read, through no fault of this machine. Its text names the file."""


@dataclass(frozen=True)
class Entry:
    """A file, or an empty folder."""

    parts: tuple[str, ...]
    size: int = 0
    opener: Callable[[], IO[bytes]] | None = None  # None for a folder
    locked: bool = False

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def suffix(self) -> str:
        """Such as ".py". The dot in "J. Doe" starts none."""
        found = re.search(r"\.[a-z\d]{1,7}$", self.parts[-1].lower())
        return found[0] if found and self.opener else ""

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        assert self.opener
        if self.locked:
            raise Unreadable(f"{self.path} was not read: it needs a password.")
        with damage_named(self.path), self.opener() as file:
            yield file

    def read(self, most: int = -1) -> bytes:
        with self.opened() as file:
            return file.read(most)


@contextmanager
def damage_named(path: str) -> Iterator[None]:
    """Tell a damaged zip, which has many ways to show, from a fault of this machine."""
    try:
        yield
    except (Unreadable, MemoryError):
        raise
    except NotImplementedError:
        raise Unreadable(f"{path} was not read: it is packed in a way that Python lacks.") from None
    except Exception as error:
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise Unreadable(f"{path} was not read: it is damaged.") from None


def is_litter(name: str) -> bool:
    """Hidden files and what archivers leave. iCloud's stand-in for a file is worth a word."""
    hidden = name.startswith((".", "~$")) and not name.endswith(".icloud")
    return hidden or name.lower() in LITTER


def list_folder(folder: Path, ignore: list[Path]) -> list[Entry]:
    """A link to a folder is followed only at the top, so that no loop of links is."""
    ignored = {path.resolve() for path in ignore}

    def walk(place: Path, parts: tuple[str, ...]) -> Iterator[Entry]:
        inside = [p for p in sorted(place.iterdir()) if not is_litter(p.name)]
        if parts and not inside:
            yield Entry(parts)
        for path in inside:
            here = (*parts, readable(path.name))
            if path.is_file() and path.resolve() not in ignored:
                yield Entry(here, path.stat().st_size, partial(_open, path))
            elif path.is_dir() and not (parts and path.is_symlink()):
                yield from walk(path, here)

    return list(walk(folder, ()))


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def readable(name: str) -> str:
    """macOS keeps accents apart from their letters, and a file's name may not be Unicode at all."""
    if re.search("[\udc80-\udcff]", name):
        name = decode(name.encode("utf-8", "surrogateescape"), OF_NAMES)
    return unicodedata.normalize("NFC", name).encode("utf-8", "replace").decode("utf-8")


def list_zip(file: Path | IO[bytes], name: str) -> list[Entry]:
    """The zip stays open for as long as its entries are in use."""
    with damage_named(name):
        archive = zipfile.ZipFile(file)
        # Python reads a name that is not marked as UTF-8 in code page 437, which keeps its bytes.
        unmarked = [m.orig_filename for m in archive.infolist() if not m.flag_bits & IS_UTF8]
        parts = {part for path in unmarked for part in path.split("/") if not part.isascii()}
        if parts:
            encoding = encoding_of("\n".join(sorted(parts)).encode("cp437"), OF_NAMES)
            archive = zipfile.ZipFile(file, metadata_encoding=encoding)
    files, folders = [], set()
    for member in archive.infolist():
        path = _safe_parts(member.filename)
        litter = next((n for n, part in enumerate(path) if is_litter(part)), None)
        if litter is not None or member.filename.endswith(("/", "\\")):
            folders.add(path[:litter])
        elif path:
            locked = bool(member.flag_bits & IS_LOCKED)
            files.append(Entry(path, member.file_size, partial(archive.open, member), locked))
    paths = [*(entry.parts for entry in files), *folders]
    filled = {path[:n] for path in paths for n in range(len(path))}
    return files + [Entry(path) for path in sorted(folders - filled) if path]


def list_inner_zip(entry: Entry) -> list[Entry]:
    """A zip in a zip is slow to seek in, so it is copied to a file that vanishes once unused."""
    with entry.opened() as file:
        if not isinstance(file, zipfile.ZipExtFile):
            return list_zip(Path(file.name), entry.path)
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        shutil.copyfileobj(file, copy)
    return list_zip(copy, entry.path)


def _safe_parts(path: str) -> tuple[str, ...]:
    """A path that stays below its folder on every system, whatever a zip says."""
    parts = re.split(r"[/\\]", re.sub(r'[<>:"|?*\x00-\x1f]', "_", readable(path)))
    return tuple(part for part in parts if part.strip(". "))
