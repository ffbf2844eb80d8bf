"""Find the pupils in a folder, copy each one's work to a scratch folder, and read its cells."""

import io
import json
import os
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from puzzlekit.course.desktop.folder import BACKUPS

MOST_MEGABYTES = 50
MOST_FILES = 1000
#: Only these are copied: code, and the data that code might read.
USEFUL = (".ipynb", ".py", ".json", ".txt", ".csv", ".zip")
LITTER = {"__macosx", "__pycache__", "site-packages", "thumbs.db", "desktop.ini"}
REPORT_MARK = b'<meta name="generator" content="puzzlekit">'

Opener = Callable[[], IO[bytes]]
Listing = list[tuple[str, Opener]]  # each file's name, and how to open it


class TooBig(Exception):
    """A hand-in is over the limits."""


def find_pupils(folder: Path) -> dict[str, Path]:
    """Each entry of the folder, by the pupil's name."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Give the one that holds an entry per pupil.")
    entries = [e for e in folder.iterdir() if not _is_litter(e.name) and not _is_our_output(e)]
    if not entries:
        raise ValueError(f"{folder} is empty. Put a folder, zip or notebook in it for each pupil.")
    uses = Counter(map(_pupil_name, entries))
    pupils: dict[str, Path] = {}
    for entry in sorted(
        entries, key=lambda entry: _sort_key(_pupil_name(entry) + " " + entry.name)
    ):
        name = _pupil_name(entry) if uses[_pupil_name(entry)] == 1 else _readable(entry.name)
        while name in pupils:
            name += " (again)"
        pupils[name] = entry
    return pupils


def _pupil_name(entry: Path) -> str:
    stem = entry.name if entry.is_dir() else re.sub(r"(?i)\.ipynb$", "", entry.stem)
    return _readable(stem)


def _readable(name: str) -> str:
    """macOS keeps accents apart from their letters, and a name may not be Unicode at all."""
    return unicodedata.normalize("NFC", name).encode("utf-8", "replace").decode("utf-8")


def _sort_key(name: str) -> str:
    """Żółć among the Zs, Łucja among the Ls, and 9 before 10."""
    letters = unicodedata.normalize("NFD", name.casefold().replace("ł", "l"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), plain)


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in LITTER


def _is_our_output(entry: Path) -> bool:
    """Marks saved among the hand-ins by an earlier run are not a pupil."""
    if entry.suffix.lower() not in (".csv", ".html") or not entry.is_file():
        return False
    with entry.open("rb") as file:
        return entry.suffix.lower() == ".csv" or REPORT_MARK in file.read(300)


class Copier:
    """Copies one pupil's work into a scratch folder, within the limits, and notes any problems."""

    def __init__(self, problems: list[str]) -> None:
        self.problems = problems
        self.bytes_left, self.files_left = MOST_MEGABYTES * 1_000_000, MOST_FILES

    def copy(self, entry: Path, scratch: Path) -> None:
        listing = list(_walk(entry)) if entry.is_dir() else [(entry.name, _opener(entry))]
        try:
            self._copy_all(listing, scratch, zips_left=2)
        except TooBig:
            self.problems.append(
                f"The work is over the limit of {MOST_MEGABYTES} MB or {MOST_FILES} files "
                "unpacked, so not all of it was read."
            )

    def _copy_all(self, listing: Listing, target: Path, zips_left: int) -> None:
        paths = [_safe_path(name) for name, _ in listing]
        folders = {folder for path in paths for folder in path.parents}
        useful = [
            (path, opener)
            for path, (_, opener) in zip(paths, listing, strict=True)
            if path.suffix.lower() in USEFUL and not _is_left_out(path, folders)
        ]
        # Notebooks first, so that they are in before a huge data file meets the limit.
        useful.sort(key=lambda file: (USEFUL.index(file[0].suffix.lower()), file[0]))
        for path, opener in useful:
            try:
                self._copy_one(self._read(opener), target / path, zips_left)
            except TooBig:
                raise
            except Exception as error:  # zipfile has many ways to report damage
                locked = "password" in str(error)
                reason = "needs a password" if locked else "is damaged or cannot be opened"
                self.problems.append(f"{path} {reason}.")

    def _copy_one(self, data: bytes, target: Path, zips_left: int) -> None:
        if target.suffix.lower() != ".zip":
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
        elif zips_left:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                members = [member for member in archive.infolist() if not member.is_dir()]
                listing: Listing = [(m.filename, partial(archive.open, m)) for m in members]
                self._copy_all(listing, target, zips_left - 1)

    def _read(self, opener: Opener) -> bytes:
        """Count the bytes as they come: the sizes that a zip claims may be false."""
        with opener() as file:
            data = file.read(self.bytes_left + 1)
        self.bytes_left -= len(data)
        self.files_left -= 1
        if self.bytes_left < 0 or self.files_left < 0:
            raise TooBig
        return data


def _opener(path: Path) -> Opener:
    return lambda: path.open("rb")


def _walk(folder: Path) -> Iterator[tuple[str, Opener]]:
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not _is_litter(name)]
        for path in filter(Path.is_file, (Path(parent, name) for name in names)):
            yield path.relative_to(folder).as_posix(), _opener(path)


def _safe_path(name: str) -> PurePosixPath:
    """A path that stays below its folder on every system, whatever a zip says."""
    parts = re.split(r"[/\\]", re.sub(r'[<>:"|?*\x00-\x1f]', "_", _readable(name)))
    return PurePosixPath(*(part for part in parts if part.strip(". ")))


def _is_left_out(path: PurePosixPath, folders: set[PurePosixPath]) -> bool:
    """Litter, or the solutions and backups in a whole copy of the course."""
    return any(map(_is_litter, path.parts)) or any(
        folder.name in ("solutions", BACKUPS) and folder.with_name("exercises") in folders
        for folder in path.parents
    )


def read_work(scratch: Path, problems: list[str]) -> dict[str, list[str]]:
    """The code cells of each notebook or script, in the order of their names."""
    files = {p.relative_to(scratch).as_posix(): p for p in scratch.rglob("*") if p.is_file()}
    work = {}
    for name in sorted(files, key=lambda name: (_sort_key(name), name)):
        suffix = files[name].suffix.lower()
        try:
            work[name] = [_text(files[name])] if suffix == ".py" else code_cells(files[name])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            if ".ipynb" in files[name].name.lower():
                problems.append(f"{name} is damaged, or is not a notebook.")
    if not work and not problems:
        problems.append("No notebook was found. Hand in a notebook, a folder or a zip.")
    return work


def code_cells(path: Path) -> list[str]:
    """The text of a notebook's cells, with "" for those that are not code."""
    cells = json.loads(_text(path), strict=False)["cells"]
    return [
        re.sub(r"\r\n?", "\n", "".join(cell.get("source") or ""))
        if cell.get("cell_type") == "code"
        else ""
        for cell in cells
    ]


def _text(path: Path) -> str:
    data = path.read_bytes()
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:  # saved by an old Windows editor
        return data.decode("cp1252", "replace")
