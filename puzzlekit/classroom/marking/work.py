"""Read a pupil's files, in folders and zips: the code, its data, and what is left unread."""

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

from puzzlekit.classroom.desktop.folder import BACKUPS, TEACHERS_PARTS
from puzzlekit.classroom.marking.names import sort_key
from puzzlekit.classroom.runner.notebooks import Notebook, kits
from puzzlekit.course.copies import CHOICE, CLASS_MARK, PUPILS_PARTS, material
from puzzlekit.text.decoding import decode, encoding_of
from puzzlekit.text.notebooks import NotebookCell, notebook_file, read_cells
from puzzlekit.text.words import listing

MEGABYTE = 1_000_000
MOST_CODE, MOST_NOTEBOOK = 5 * MEGABYTE, 500 * MEGABYTE  # in one file, without and with outputs
MOST_DATA, MOST_UNPACKED = 50 * MEGABYTE, 2000 * MEGABYTE  # for one pupil
MOST_FILES, MOST_ZIPS, MOST_ZIPS_DEEP = 10_000, 50, 4

LITTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}
#: In a download from the site, the file that says whose it is.
RECORD = "puzzlekit-work.json"
IS_UTF8 = 0x800  # a flag on a zip's member
#: A zip does not say which of these code pages its names are in.
OF_NAMES = ("ascii", "utf-8", "cp850", "cp852", "cp866", "cp857", "cp775", "cp737", "cp1250")
#: A notebook is known by its name, to which a browser may have added, or else by how it starts.
NOTEBOOK_NAME = re.compile(r"(?i)\.ipynb(.*\.(txt|json))?$")
NOTEBOOK_START = re.compile(rb'(?s)\W*\{.*"(cell_type|attachments|nbformat)"')
CONFLICT = r"(?m)^<{7}( .*)?\r?$(?s:.*?)^>{7}"
#: What a notebook that cannot be read may hold, and the reason to give.
FAULTS = {
    CONFLICT: "it has an unresolved merge conflict",
    r"\A\s*\Z": "it is empty",
    r"(?i)\A\s*<(!doctype )?html": "it is a web page (HTML), not a notebook",
    "": "it is damaged, or is not a notebook",
}
#: What a platform or a browser adds to the name of a second copy.
COPY_MARK = re.compile(r"(-\d+| ?\(\d+\))(?=\.\w+$)")
#: Why files are not marked, by their suffixes.
REASONS = {
    ".html .htm .mhtml": "a web page (HTML) is not a notebook",
    ".pdf": "a PDF is not a notebook",
    ".doc .docx .odt .rtf .pages .pptx": "a document is not a notebook",
    ".7z .rar .tar .gz .tgz .bz2 .xz": "only zip archives are opened",
    ".url .lnk .webloc .gdoc .icloud": "a link is not the file itself",
}
NOT_CODE = "only notebooks and .py files are"
PASTED = f"{NOT_CODE}, although there is code in it"
NO_ROOM = "no more than 50 MB of data is copied for the code to open"
NOT_THEIRS = "the kit's own files and backups never are"
IS_THE_LESSON = "{path} is the lesson. Its exercises, exercises/{lesson}.ipynb, were not handed in."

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
        except Exception as error:
            is_the_disk = isinstance(error, OSError) and error.errno not in (None, errno.EINVAL)
            if is_the_disk or isinstance(error, MemoryError):
                raise
            raise Unreadable(self, "it is damaged, or needs a password") from None

    def read(self, most: int = -1) -> bytes:
        with self.opened() as file:
            return file.read(most)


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


class Work:
    """The notebooks among a pupil's files, and the folder in which they are run.

    A fault of this machine raises OSError. Any other trouble is among the `problems`.
    """

    def __init__(self, entries: list[Entry]) -> None:
        self.notebooks: list[Notebook] = []
        self.files: dict[str, bytes] = {}
        self.problems, self.notes, self._taken = list[str](), list[str](), set[str]()
        self._unmarked: dict[str, list[str]] = defaultdict(list)  # the paths, by their reason
        self._bytes_left, self._data_left, self._zips_left = MOST_UNPACKED, MOST_DATA, MOST_ZIPS
        self._read(self._without_the_kits(self._unzipped(entries, depth=0)))
        self._name_lessons()
        if entries and not self.notebooks:
            self.problems.append("No notebook was found. Hand in a notebook, a folder or a zip.")

    def not_marked(self, paths: list[str], reason: str, harmless: bool) -> None:
        files = listing(sorted(paths, key=sort_key), most=50)
        said = self.notes if harmless else self.problems
        said.append(f"Files not marked, as {reason}: {files}.")

    def _read(self, entries: list[Entry]) -> None:
        # Code first, and then the smallest, so that no limit keeps out what matters most.
        entries.sort(key=lambda entry: (entry.suffix not in (".ipynb", ".py"), entry.size))
        for entry in entries[:MOST_FILES]:
            try:
                self._read_file(entry)
            except Unreadable as error:
                self.problems.append(str(error))
        if unnamed := len(self.problems[50:]) + len(entries[MOST_FILES:]):
            self.problems[50:] = [f"Another {unnamed:,} files were not read."]
        self.notebooks.sort(key=lambda notebook: (sort_key(notebook.path), notebook.path))
        for path in sorted(self.files, key=sort_key, reverse=True):
            first_name = COPY_MARK.sub("", path)  # so that `import helpers` finds "helpers-1.py"
            self.files.setdefault(first_name, self.files[path])
        for reason, paths in self._unmarked.items():
            is_data = reason in (NOT_CODE, NO_ROOM) and bool(self.notebooks)
            self.not_marked(paths, reason, harmless=is_data or reason == NOT_THEIRS)

    def _unzipped(self, entries: list[Entry], depth: int) -> list[Entry]:
        """The files, with each zip replaced by what it holds."""
        files = [e for e in entries if e.opener and e.suffix != ".zip" and e.parts[-1] != RECORD]
        for entry in sorted((e for e in entries if e.suffix == ".zip"), key=lambda e: e.size):
            try:
                self._zips_left -= 1
                if depth == MOST_ZIPS_DEEP or self._zips_left < 0:
                    raise Unreadable(entry, "the work has too many zips")
                inside = list_zip(self._within(MOST_UNPACKED, entry) if depth else entry)
                files += self._unzipped(inside, depth + 1)
            except Unreadable as error:
                self.problems.append(str(error))
        return files

    def _without_the_kits(self, entries: list[Entry]) -> list[Entry]:
        """Leave out the solutions and backups in a copy of the course, and the kit's source."""
        paths = {entry.parts[:n] for entry in entries for n in range(1, len(entry.parts) + 1)}
        roots = {path[:-1] for path in paths if path[-1] in PUPILS_PARTS}
        quiet = ("guides", CLASS_MARK, CHOICE)
        kit = {(*root, part) for root in roots for part in (*TEACHERS_PARTS, BACKUPS, *quiet)}
        for root in (path[:-2] for path in paths if path[-2:] == ("puzzlekit", "course")):
            source = ("puzzlekit", "tests", "tools", "benchmarks", "docs", "solutions", "start.py")
            kit |= {(*root, part) for part in source}
        kit &= paths
        if worth_a_word := ["/".join(path) for path in kit if path[-1] not in quiet]:
            self._unmarked[NOT_THEIRS] = worth_a_word
        return [e for e in entries if not any(e.parts[: len(path)] == path for path in kit)]

    def _read_file(self, entry: Entry) -> None:
        start = entry.read(4000).replace(b"\0", b"")  # even in UTF-16
        reason = next((why for ends, why in REASONS.items() if entry.suffix in ends.split()), "")
        if NOTEBOOK_NAME.search(entry.parts[-1]) or NOTEBOOK_START.match(start):
            self._add(self._read_notebook(entry))
        elif entry.suffix == ".py":
            data = self._within(MOST_CODE, entry).read()
            self._add(Notebook.from_script(self._keep(entry, data), decode(data)))
        elif reason or entry.size > self._data_left:
            self._unmarked[reason or NO_ROOM].append(entry.path)
        else:
            self._data_left -= entry.size
            self._keep(entry, data := entry.read())
            folder, name = ("", *entry.parts)[-2:]
            if re.search(rb"(?m)^def \w+\(", data):
                self._unmarked[PASTED].append(entry.path)
            elif not (folder in PUPILS_PARTS and (material() / folder / name[:200]).is_file()):
                self._unmarked[NOT_CODE].append(entry.path)

    def _read_notebook(self, entry: Entry) -> Notebook:
        text = decode(self._within(MOST_NOTEBOOK, entry).read())
        try:
            notebook = Notebook.from_cells(entry.path, read_cells(text))
        except ValueError:
            reason = next(why for sign, why in FAULTS.items() if re.search(sign, text))
            raise Unreadable(entry, reason) from None
        if sum(map(len, notebook.cells)) > MOST_CODE:
            raise Unreadable(entry, f"its code is over the limit of {MOST_CODE // MEGABYTE} MB")
        code = (NotebookCell("code", cell) for cell in notebook.cells)  # for another to `%run`
        notebook.path = self._keep(entry, notebook_file(code))
        return notebook

    def _add(self, notebook: Notebook) -> None:
        self.notebooks.append(notebook)
        if any(re.search(CONFLICT, cell) for cell in notebook.cells):
            self.problems.append(f"{notebook.path} has an unresolved merge conflict.")
        if any(notebook.share_of(cells) == 1 for cells in kits("solutions").values()):
            self.notes.append(f"{notebook.path} is a copy of the kit's worked solutions.")

    def _keep(self, entry: Entry, content: bytes) -> str:
        """Put a file into the folder, under a name that is free on any system."""
        path = entry.path
        while path.casefold() in self._taken:
            path = re.sub(r"(\.[^./]*)?$", rf" ({len(self.files) + 1})\1", path, count=1)
        self._taken.add(path.casefold())
        self.files[path] = content
        return path

    def _within(self, most: int, entry: Entry) -> Entry:
        """A zip's member never gives more bytes than it claims to have, so its claim will do."""
        if entry.size > self._bytes_left:
            raise Unreadable(entry, f"the work unpacks to over {MOST_UNPACKED // MEGABYTE:,} MB")
        if entry.size > most:
            raise Unreadable(entry, f"it is over the limit of {most // MEGABYTE} MB")
        self._bytes_left -= entry.size
        return entry

    def _name_lessons(self) -> None:
        """Say so if a lesson was handed in, and not its exercises."""
        defined = set(re.findall(r"def +(\w+)", str([each.cells for each in self.notebooks])))
        for lesson, cells in kits("exercises").items():
            theirs = [n for n in self.notebooks if n.share_of(kits("notebooks")[lesson]) >= 0.5]
            stubs = re.findall(r"^def (\w+)", "\n".join(c for c in cells if "check(" in c), re.M)
            if theirs and defined.isdisjoint(stubs):
                self.problems.append(IS_THE_LESSON.format(path=theirs[0].path, lesson=lesson))
