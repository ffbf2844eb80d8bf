"""See a folder or a zip as one list of files, without unpacking anything."""

import errno
import re
import shutil
import struct
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from puzzlekit.classroom.marking.names import ZIP_PAGES, likeliest_page, readable

LITTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}
#: No more than this is taken out of one pupil's zips, so a zip that unpacks without end is cut off.
MOST_UNPACKED = 2_000_000_000
IS_UTF8, IS_LOCKED = 0x800, 0x1  # flags on a zip's member
UNICODE_PATH = 0x7075  # an extra field, in which some programs repeat a member's name in UTF-8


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


def list_zip(file: Path | IO[bytes], name: str) -> list[Entry]:
    """The zip stays open for as long as its entries are in use."""
    with damage_named(name):
        archive = zipfile.ZipFile(file)
    members = archive.infolist()
    page = likeliest_page(b"\n".join(filter(None, map(_undeclared_name, members))), ZIP_PAGES)
    files, folders = [], set()
    for member in members:
        data = _undeclared_name(member)
        path = _declared_name(member) if data is None else _either(data, page)
        parts = _safe_parts(path)
        litter = next((n for n, part in enumerate(parts) if is_litter(part)), None)
        if litter is not None or path.endswith(("/", "\\")):
            folders.add(parts[:litter])
        elif parts:
            locked = bool(member.flag_bits & IS_LOCKED)
            files.append(Entry(parts, member.file_size, partial(archive.open, member), locked))
    paths = [*(entry.parts for entry in files), *folders]
    filled = {parts[:n] for parts in paths for n in range(len(parts))}
    return files + [Entry(parts) for parts in sorted(folders - filled) if parts]


def list_inner_zip(entry: Entry) -> list[Entry]:
    """A zip in a zip is slow to seek in, so it is copied to a file that vanishes once unused."""
    with entry.opened() as file:
        if not isinstance(file, zipfile.ZipExtFile):
            return list_zip(Path(file.name), entry.path)
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        shutil.copyfileobj(file, copy)
    return list_zip(copy, entry.path)


def _either(data: bytes, page: str) -> str:
    """One zip may hold names from several computers."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode(page, "replace")


def _undeclared_name(member: zipfile.ZipInfo) -> bytes | None:
    """The bytes of a name in an unknown code page, which Python takes for code page 437."""
    return None if _declared_name(member) else member.orig_filename.encode("cp437")


def _declared_name(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & IS_UTF8:
        return member.filename
    extra = member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack("<HH", extra[:4])
        if kind == UNICODE_PATH:
            return extra[9 : 4 + size].decode("utf-8", "replace")
        extra = extra[4 + size :]
    return ""


def _safe_parts(path: str) -> tuple[str, ...]:
    """A path that stays below its folder on every system, whatever a zip says."""
    parts = re.split(r"[/\\]", re.sub(r'[<>:"|?*\x00-\x1f]', "_", readable(path)))
    return tuple(part for part in parts if part.strip(". "))
