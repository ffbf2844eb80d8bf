"""What a room keeps: its pupils, the versions of their files, and their feedback.

SQLite holds it all. The present version of each file is also an ordinary file under work/.
"""

import json
import re
import secrets
import shutil
import sqlite3
import time
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from puzzlekit import saving
from puzzlekit.classroom.marking.downloads import ROOM_LIST, ROOM_WORK
from puzzlekit.classroom.marking.names import for_a_file, same_name, sort_key
from puzzlekit.classroom.marking.owners import Listed

DATABASE, FORMAT = "puzzlekit-room.sqlite", 1
SCHEMA = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS settings (name PRIMARY KEY, value);
CREATE TABLE IF NOT EXISTS pupils (id PRIMARY KEY, name, number, ids, folder, code UNIQUE);
CREATE TABLE IF NOT EXISTS versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, pupil REFERENCES pupils ON DELETE CASCADE,
    path, changes, size, began, saved, is_present, content
);
CREATE INDEX IF NOT EXISTS files ON versions (pupil, is_present, path);
CREATE TABLE IF NOT EXISTS feedback (
    pupil REFERENCES pupils ON DELETE CASCADE, title, draft, page, returned,
    PRIMARY KEY (pupil, title)
);
PRAGMA user_version = {FORMAT};
"""
MB = 1_000_000
MOST_IN_A_FILE, MOST_FOR_A_PUPIL, MOST_FILES = 25 * MB, 100 * MB, 300
MOST_HISTORY = 100 * MB  # for a pupil, compressed. Beyond it, the oldest versions go.
ONE_VERSION = 120  # Saves from one computer within so many seconds make one version.
ROOM = "room"  # the place of a change that no pupil made
SIGNS = "23456789ACDEFHJKMNPRTUVWXY"  # for codes. No two look alike.
#: What Windows cannot have in a name. It is refused everywhere, so that the folder can be copied.
BAD_NAME = re.compile(
    r'(?is)|.*[. ]|.*[<>:"\\|?*\x00-\x1f].*|(con|prn|aux|nul|com\d|lpt\d) *(\..*)?'
)

Changes = dict[str, float]  # a version vector: see site/page/work.js


def includes(one: Changes, other: Changes) -> bool:
    return all(one.get(place, 0) >= when for place, when in other.items())


def _last_place(changes: Changes) -> str:
    return max(changes, key=changes.__getitem__)


class Outdated(ValueError):
    """The room has work that this version lacks. The pupil's page merges the two."""


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    #: The first of the class list's `ids`, or else what tells a namesake apart.
    number: str
    ids: tuple[str, ...]
    folder: str
    code: str


class Store:
    """When a method returns, its change is on the disk. Only one thread may use it at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        (folder / DATABASE).touch(0o600)
        self.db = sqlite3.connect(folder / DATABASE, timeout=0, check_same_thread=False)
        self.db.row_factory = sqlite3.Row
        try:
            self.db.execute("PRAGMA locking_mode = EXCLUSIVE")
            if self.db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise ValueError(f"{folder} was made by a newer puzzlekit. Upgrade this one.")
            self.db.executescript(SCHEMA)
        except sqlite3.Error as error:
            is_open = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            cause = "this room is open in another window" if is_open else error
            raise ValueError(f"{folder / DATABASE} cannot be opened: {cause}.") from None
        self.has_roster = bool(self.setting("roster"))
        self._list_members()
        self._mend_files()

    def rows(self, query: str, *values: object) -> list[dict[str, Any]]:
        return [dict(row) for row in self.db.execute(query, values)]

    def setting(self, name: str) -> str:
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return found[0]["value"] if found else ""

    def remember(self, name: str, value: str) -> str:
        with self.db:
            self.rows("REPLACE INTO settings VALUES (?, ?)", name, value)
        return value

    # Pupils

    def enrol(self, roster: Sequence[Listed]) -> list[Member]:
        """Add those of a class list who are not here yet. Gives the members whom it lacks."""
        left = list(self.members.values())
        for pupil in roster:
            fits = [
                each
                for each in left
                if (each.name == pupil.name or same_name(each.name, pupil.name))
                and (set(each.ids) & set(pupil.ids) or not (each.ids and pupil.ids))
            ]
            fits.sort(key=lambda each: (each.name != pupil.name, each.ids != pupil.ids))
            if fits:
                left.remove(fits[0])
            else:
                self.add(pupil.name, pupil.ids)
        self.has_roster = bool(self.remember("roster", "given"))
        return left

    def add(self, name: str, ids: tuple[str, ...] = ()) -> Member:
        others = self.members.values()
        taken = {each.number for each in others if each.name.casefold() == name.casefold()}
        numbers = [ids[0] if ids else "", *map(str, range(2, len(taken) + 2))]
        number = next(each for each in numbers if each not in taken)
        stem, used = for_a_file(name[:50]), {sort_key(each.folder) for each in others}
        names = (f"{stem} ({n})".strip() if n > 1 else stem for n in count(1))
        folder = next(n for n in names if sort_key(n) not in used and not BAD_NAME.fullmatch(n))
        row = secrets.token_hex(8), name, number, json.dumps(ids), folder, self._new_code()
        with self.db:
            self.rows("INSERT INTO pupils VALUES (?, ?, ?, ?, ?, ?)", *row)
        self._list_members()
        return self.members[row[0]]

    def renew_code(self, pupil: str) -> None:
        with self.db:
            self.rows("UPDATE pupils SET code = ? WHERE id = ?", self._new_code(), pupil)
        self._list_members()

    def remove(self, pupil: str) -> None:
        if self._place(pupil).exists():
            shutil.rmtree(self._place(pupil))
        with self.db:
            self.rows("DELETE FROM pupils WHERE id = ?", pupil)
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")  # The log still holds their work.
        self._list_members()

    def _new_code(self) -> str:
        code = "".join(secrets.choice(SIGNS) for _ in range(6))
        return self._new_code() if self.rows("SELECT 1 FROM pupils WHERE code = ?", code) else code

    def _list_members(self) -> None:
        rows: list[dict[str, Any]] = [
            row | {"ids": tuple(json.loads(row["ids"]))}
            for row in self.rows("SELECT * FROM pupils")
        ]
        self.members = {row["id"]: Member(**row) for row in rows}
        shown = [{key: row[key] for key in ("name", "number", "ids", "folder")} for row in rows]
        listing = json.dumps({"format": FORMAT, "pupils": shown}, indent=1)
        saving.write(self.folder / ROOM_LIST, listing.encode())

    # Their files

    def files(self, pupil: str) -> dict[str, dict[str, Any]]:
        """The present version of each file, without its content."""
        rows = self.rows(
            "SELECT id, path, changes, size, began, saved FROM versions "
            "WHERE pupil = ? AND is_present = 1",
            pupil,
        )
        return {row["path"]: row | {"changes": json.loads(row["changes"])} for row in rows}

    def deleted(self, pupil: str) -> dict[str, Changes]:
        """The last version of each file that is no longer there."""
        query = "SELECT path, changes, is_present, MAX(id) FROM versions WHERE pupil = ? GROUP BY 1"
        rows = self.rows(query, pupil)
        return {row["path"]: json.loads(row["changes"]) for row in rows if not row["is_present"]}

    def history(self, pupil: str) -> list[dict[str, Any]]:
        query = "SELECT id, path, saved, is_present FROM versions WHERE pupil = ? ORDER BY id DESC"
        return self.rows(query, pupil)

    def content(self, version: int) -> bytes:
        for row in self.rows("SELECT content FROM versions WHERE id = ?", version):
            return zlib.decompress(row["content"])
        raise ValueError("That version has just been replaced by a newer one.")

    def read(self, pupil: str, path: str) -> tuple[bytes, Changes] | None:
        file = self.files(pupil).get(path)
        return (self.content(file["id"]), file["changes"]) if file else None

    def save(self, pupil: str, path: str, content: bytes, changes: Changes) -> None:
        others, now = self.files(pupil), time.time()
        old = others.pop(path, None)
        if old and not includes(changes, old["changes"]):
            raise Outdated(json.dumps(old["changes"]))
        _check_room_for(path, len(content), others)
        with self.db:
            began = now
            goes_on = old and _last_place(old["changes"]) == _last_place(changes) != ROOM
            if old and goes_on and 0 <= now - old["began"] < ONE_VERSION:
                began = old["began"]
                self.rows("DELETE FROM versions WHERE id = ?", old["id"])
            elif old:
                self._make_past(pupil, old["id"])
            row = (
                pupil,
                path,
                json.dumps(changes),
                len(content),
                began,
                now,
                zlib.compress(content, 1),
            )
            self.rows("INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?, 1, ?)", *row)
            saving.write(self._place(pupil) / path, content)

    def delete(self, pupil: str, path: str, changes: Changes) -> None:
        """The pupil has deleted this version. It stays among the earlier ones."""
        if old := self.files(pupil).get(path):
            if not includes(changes, old["changes"]):
                raise Outdated(json.dumps(old["changes"]))
            with self.db:
                self._make_past(pupil, old["id"])
                (self._place(pupil) / path).unlink(missing_ok=True)

    def put(self, pupil: str, path: str, content: bytes) -> None:
        """Make a change here, which the pupil's page will take in."""
        present = self.files(pupil).get(path)
        changes = present["changes"] if present else self.deleted(pupil).get(path, {})
        when = max([int(time.time() * 1000), *(each + 1 for each in changes.values())])
        self.save(pupil, path, content, changes | {ROOM: when})

    def restore(self, pupil: str, version: int) -> None:
        content = self.content(version)
        [row] = self.rows("SELECT path FROM versions WHERE id = ? AND pupil = ?", version, pupil)
        self.put(pupil, row["path"], content)

    def _make_past(self, pupil: str, version: int) -> None:
        self.rows("UPDATE versions SET is_present = 0 WHERE id = ?", version)
        self.rows(
            "DELETE FROM versions WHERE id IN (SELECT id FROM ("
            "  SELECT id, SUM(LENGTH(content)) OVER (ORDER BY id DESC) AS bytes FROM versions"
            "  WHERE pupil = ? AND is_present = 0"
            ") WHERE bytes > ?)",
            pupil,
            MOST_HISTORY,
        )

    def _place(self, pupil: str) -> Path:
        return self.folder / ROOM_WORK / self.members[pupil].folder

    def _mend_files(self) -> None:
        """A file may have been deleted by mistake, or have lost its last save in a power cut."""
        for pupil in self.members:
            for path, file in self.files(pupil).items():
                place = self._place(pupil) / path
                if not place.exists() or place.stat().st_mtime < file["saved"] - 2:
                    saving.write(place, self.content(file["id"]))

    # Their feedback, of which a pupil sees only the `page`

    def keep_feedback(self, title: str, drafts: dict[str, bytes]) -> None:
        with self.db:
            for pupil in drafts.keys() & self.members.keys():
                self.rows(
                    "INSERT INTO feedback (pupil, title, draft) VALUES (?, ?, ?) "
                    "ON CONFLICT (pupil, title) DO UPDATE SET draft = excluded.draft",
                    pupil,
                    title,
                    drafts[pupil].decode(),
                )

    def return_feedback(self, title: str) -> None:
        with self.db:
            query = "UPDATE feedback SET page = draft, returned = ? WHERE title = ?"
            self.rows(query, time.time(), title)


def _check_room_for(path: str, size: int, others: dict[str, dict[str, Any]]) -> None:
    def as_folder(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold() + "/"

    if len(path.encode()) > 150 or any(map(BAD_NAME.fullmatch, path.split("/"))):
        raise ValueError('Give it a short, plain name, without any of < > : " \\ | ? *')
    mine = as_folder(path)
    if any(mine.startswith(other) or other.startswith(mine) for other in map(as_folder, others)):
        raise ValueError("Another file or folder has that name, whatever its capitals. Rename it.")
    size += sum(file["size"] for file in others.values())
    if len(others) >= MOST_FILES or size > MOST_FOR_A_PUPIL:
        most = f"{MOST_FILES} files and {MOST_FOR_A_PUPIL // MB} MB"
        raise ValueError(f"The room keeps up to {most} for you. Delete some files.")
