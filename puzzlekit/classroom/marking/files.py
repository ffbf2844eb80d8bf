"""See what a folder or a zip holds, without unpacking anything."""

import errno
import re
import shutil
import tempfile
import unicodedata
import weakref
import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from puzzlekit.text.decoding import decode, encoding_of

LITTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}
CODE_SUFFIXES = ("", ".ipynb", ".py", ".zip")
#: No more than this is taken out of one pupil's zips, so a zip that unpacks without end is cut off.
MOST_UNPACKED = 2_000_000_000
#: How deep in folders and zips the pupils of a class are looked for.
MOST_NESTED = 12
IS_UTF8 = 0x800  # a flag on a zip's member
#: A zip does not say which of these code pages its names are in.
OF_NAMES = ("ascii", "utf-8", "cp850", "cp852", "cp866", "cp857", "cp775", "cp737", "cp1250")

Parts = tuple[str, ...]


class Unreadable(Exception):
    """A file that cannot be read, through no fault of this machine."""

    def __init__(self, entry: "Entry", reason: str) -> None:
        super().__init__(f"{entry.path} was not read: {reason}.")


@dataclass(frozen=True)
class Entry:
    """A file, or an empty folder."""

    parts: Parts
    size: int = 0
    opener: Callable[[], IO[Any]] | None = None  # None for a folder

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
        """A damaged zip has many ways to show. A fault of this machine is not one of them."""
        assert self.opener
        try:
            with self.opener() as file:
                yield file
        except RuntimeError:
            raise Unreadable(self, "it needs a password, or is packed in an unusual way") from None
        except Exception as error:
            is_the_disk = isinstance(error, OSError) and error.errno not in (None, errno.EINVAL)
            if is_the_disk or isinstance(error, MemoryError):
                raise
            raise Unreadable(self, "it is damaged") from None

    def read(self, most: int = -1) -> bytes:
        with self.opened() as file:
            return file.read(most)


class Item:
    """One name in a folder: a file, a zip, or a folder with all the entries below it."""

    def __init__(self, parts: Parts, entries: list[Entry]) -> None:
        self.parts, self.name, self.entries = parts, parts[-1], entries
        self.is_folder = entries[0].parts != parts or not entries[0].opener
        self.suffix = "" if self.is_folder else entries[0].suffix
        stem = self.name[: len(self.name) - len(self.suffix)]
        self.stem = re.sub(r"(?i)\.ipynb$", "", stem)  # A browser may add a suffix of its own.
        self.may_be_code = any(e.opener and e.suffix in CODE_SUFFIXES for e in entries)

    def inside(self) -> list["Item"]:
        depth, groups = len(self.parts), defaultdict(list)
        for entry in self.entries if self.is_folder else look_into(self.entries[0]):
            if depth < min(len(entry.parts), MOST_NESTED):
                groups[entry.parts[: depth + 1]].append(entry)
        return [Item(parts, entries) for parts, entries in groups.items()]


def list_folder(folder: Path, parts: Parts, ignore: Collection[Path]) -> Iterator[Entry]:
    """A link to a folder is followed only at the top, so that no loop of links is."""
    inside = [path for path in sorted(folder.iterdir()) if not _is_litter(path.name)]
    if parts[1:] and not inside:
        yield Entry(parts)
    for path in inside:
        here = (*parts, readable(path.name))
        if path.is_file() and path.resolve() not in ignore:
            yield Entry(here, path.stat().st_size, partial(path.open, "rb"))
        elif path.is_dir() and not (parts[1:] and path.is_symlink()):
            yield from list_folder(path, here, ignore)


def list_zip(entry: Entry) -> list[Entry]:
    """What a zip holds, below the zip's own path. It stays open while its entries are in use."""
    with entry.opened() as file:
        source: str | IO[bytes] = file.name
        if isinstance(file, zipfile.ZipExtFile):  # A zip in a zip is slow to seek in, so copy it.
            source = tempfile.TemporaryFile()  # noqa: SIM115
            shutil.copyfileobj(file, source)
        archive = zipfile.ZipFile(source)
        # Python reads a name that is not marked as UTF-8 in code page 437, which keeps its bytes.
        unmarked = [m.orig_filename for m in archive.infolist() if not m.flag_bits & IS_UTF8]
        if names := {part for path in unmarked for part in path.split("/") if not part.isascii()}:
            encoding = encoding_of("\n".join(sorted(names)).encode("cp437"), OF_NAMES)
            archive = zipfile.ZipFile(source, metadata_encoding=encoding)
        if not isinstance(source, str):
            weakref.finalize(archive, source.close)
    files, folders = [], set()
    for member in archive.infolist():
        # Whatever a zip says, a path must stay below its folder on every system.
        safe = re.sub(r'[<>:"|?*\x00-\x1f]', "_", readable(member.filename))
        path = tuple(part for part in re.split(r"[/\\]", safe) if part.strip(". "))
        litter = next((n for n, part in enumerate(path) if _is_litter(part)), None)
        if litter is not None or safe.endswith(("/", "\\")):
            folders.add(entry.parts + path[:litter])
        elif path:
            files.append(Entry(entry.parts + path, member.file_size, partial(archive.open, member)))
    paths = [*(file.parts for file in files), *folders]
    filled = {entry.parts} | {path[:n] for path in paths for n in range(len(path))}
    return files + [Entry(path) for path in sorted(folders - filled)]


def look_into(entry: Entry) -> list[Entry]:
    """What a file holds, if it is a zip. If that cannot be read, its owner's row will say so."""
    if entry.suffix == ".zip" and entry.size <= MOST_UNPACKED:
        with suppress(Unreadable):
            return list_zip(entry)
    return []


def readable(name: str) -> str:
    """macOS keeps accents apart from their letters, and a file's name may not be Unicode at all."""
    if re.search("[\udc80-\udcff]", name):
        name = decode(name.encode("utf-8", "surrogateescape"), OF_NAMES)
    return unicodedata.normalize("NFC", name).encode("utf-8", "replace").decode("utf-8")


def _is_litter(name: str) -> bool:
    """Hidden files and what archivers leave. iCloud's stand-in for a file is worth a word."""
    hidden = name.startswith((".", "~$")) and not name.endswith(".icloud")
    return hidden or name.lower() in LITTER
