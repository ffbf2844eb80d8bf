"""Find the pieces of work in what a teacher has downloaded, each with the owner that it names."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from puzzlekit.classroom.marking import platforms
from puzzlekit.classroom.marking.files import (
    MOST_UNPACKED,
    Entry,
    Unreadable,
    list_folder,
    list_inner_zip,
    list_zip,
    readable,
)
from puzzlekit.classroom.marking.owners import (
    Listed,
    Owner,
    named,
)
from puzzlekit.classroom.marking.platforms import PLATFORMS, Claim, Claims
from puzzlekit.classroom.marking.tables import tidy
from puzzlekit.course.copies import PUPILS_PARTS
from puzzlekit.text.words import digest

#: Near the start of each page and zip that marking writes, so that it is not taken for a pupil.
OUR_MARK = b'<meta name="generator" content="puzzlekit">'
#: In a download from the site, the file that says whose it is.
RECORD = "puzzlekit-work.json"
CODE_SUFFIXES = ("", ".ipynb", ".py", ".zip")
#: The name of a folder that holds one week's work, such as "Week 2" or "2026-05-04".
A_WEEK = re.compile(r"(?i)(week|lesson|homework|assignment|task)\W*\d|\d\d[-.]\d\d[-.]\d\d")
#: How deep downloads may lie inside each other.
MOST_NESTED = 4

Parts = tuple[str, ...]
Pieces = dict[Owner, list[Entry]]


def entries_of(path: Path, ignore: list[Path]) -> list[Entry]:
    if not path.is_dir() and not (path.is_file() and path.suffix.lower() in ("", ".zip")):
        raise ValueError(f"{path} is not a folder or a zip. Give the one with the class's work.")
    try:
        entries = list_folder(path, ignore) if path.is_dir() else list_zip(path, str(path))
    except Unreadable as error:
        raise ValueError(f"{error} Download it again, or unpack it first.") from None
    return [entry for entry in entries if not _is_our_output(entry)]


def _is_our_output(entry: Entry) -> bool:
    """Marks and feedback that an earlier run saved among the hand-ins are not a pupil."""
    if entry.suffix in (".csv", ".html", ".zip") and len(entry.parts) <= 3:
        with suppress(Unreadable):
            start = entry.read(600)
            return OUR_MARK in start or re.match(b"\xef\xbb\xbfpupil[,;]", start) is not None
    return False


class WorkFinder:
    """Finds the pieces of work in a download, each with the owner that the download gives it."""

    def __init__(self, layout: str | None, roster: Sequence[Listed]) -> None:
        self.layout, self.roster = layout, roster
        self.pieces: Pieces = defaultdict(list)
        self.late: set[Owner] = set()
        self.unread: list[str] = []

    def search(self, entries: list[Entry], title: str, where: Parts, in_a_zip: bool) -> None:
        """Look through some entries, which lie at `where` in the whole download."""
        claims = self._of_a_platform(entries, title)
        unclaimed = [entry for entry in entries if entry not in claims]
        rest = self._without_downloads(unclaimed, where, alone=not claims)
        by_name = not claims and rest == unclaimed and self.layout not in PLATFORMS
        from_site = signed(rest, in_a_zip)
        rest = [entry for entry in rest if entry not in from_site]
        if by_name and self.layout != "plain":
            claims = platforms.google(rest, self.roster)
        if by_name and not claims:
            rest = _unwrapped(rest) if in_a_zip and not from_site else rest
            work = [entry for entry in rest if entry.parts[1:] or entry.suffix != ".csv"]
            claims = platforms.plain(work, title)
        strays = self._strays([entry for entry in rest if entry not in claims], claims)
        for entry, claim in (claims | from_site | strays).items():
            owner = replace(claim.owner, download=where + claim.owner.download)
            self.pieces[owner].append(entry.at(*claim.parts))
            self.late |= {owner} if claim.late else set()

    def _of_a_platform(self, entries: list[Entry], title: str) -> Claims:
        found = (read(entries, title) for key, read in PLATFORMS.items() if self._may_be(key))
        return next(filter(None, found), {})

    def _may_be(self, layout: str) -> bool:
        return self.layout in (None, layout)

    def _without_downloads(self, entries: list[Entry], where: Parts, alone: bool) -> list[Entry]:
        """Search each zip or folder that holds a whole class, and give the other entries."""
        work = [entry for entry in entries if entry.suffix in CODE_SUFFIXES and entry.opener]
        done: set[Entry] = set()
        for entry in work if len(where) < MOST_NESTED else []:
            name, inner = entry.parts[-1][:-4], _inside(entry)
            if inner and self._is_a_class(inner, name, alone and not work[1:]):
                self.search(inner, name, (*where, *entry.parts), in_a_zip=True)
                done.add(entry)
        folders: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            if entry.parts[1:] and entry not in done:
                folders[entry.parts[0]].append(entry)
        for name, members in folders.items() if alone else []:
            inner = [entry.at(*entry.parts[1:]) for entry in members]
            if self._is_a_class(inner, name, alone=False):
                self.search(inner, name, (*where, name), in_a_zip=False)
                done.update(members)
        return [entry for entry in entries if entry not in done]

    def _is_a_class(self, entries: list[Entry], name: str, alone: bool) -> bool:
        """Whether a zip or a folder holds a class's work. If it is `alone`, one pupil will do."""
        claims = self._of_a_platform(entries, name)
        if not claims and self._may_be("google") and (alone or A_WEEK.search(name)):
            claims = platforms.google(entries, self.roster)
        if claims:
            return alone or len({claim.owner for claim in claims.values()}) > 1
        tops = {
            platforms.stem(e): e.suffix == ".zip" and not e.parts[1:] for e in _unwrapped(entries)
        }
        pupils = [
            stem
            for stem, is_zip in tops.items()
            if named(stem, self.roster)
            or (A_WEEK.search(name) and (is_zip or platforms.is_like_a_name(stem)))
        ]
        is_a_pupil = named(name, self.roster)
        return not is_a_pupil and len(pupils) > 1 and 2 * len(pupils) > len(tops)

    def _strays(self, strays: list[Entry], claims: Claims) -> Claims:
        """Each file or folder that lies beside the pupils' and may be code is somebody's work."""
        shared = {()} | {entry.parts[:n] for entry in claims for n in range(len(entry.parts))}
        groups: dict[Parts, list[Entry]] = defaultdict(list)
        for entry in filter(lambda entry: entry.opener, strays):
            depth = max(n for n in range(len(entry.parts)) if entry.parts[:n] in shared)
            groups[entry.parts[: depth + 1]].append(entry)
        # A folder further out than the pupils' may hold the work of many, as Teams's drafts do.
        levels = {
            entry.parts[: -len(claim.parts) - (entry.parts[-len(claim.parts) :] == claim.parts)]
            for entry, claim in claims.items()
        }
        found: Claims = {}
        for parts, group in groups.items():
            beside = not claims or parts[:-1] in levels or group[0].parts == parts
            if beside and any(entry.suffix in CODE_SUFFIXES for entry in group):
                name = platforms.stem(group[0].at(*group[0].parts[len(parts) - 1 :]))
                owner = Owner("", name, download=parts[:-1], place=parts[-1])
                found |= {e: Claim(owner, e.parts[len(parts) :] or parts[-1:]) for e in group}
            else:
                self.unread.append("/".join(parts))
        return found


def _inside(entry: Entry) -> list[Entry]:
    """What a zip holds. If it cannot be read, marking will say so in its owner's row."""
    if entry.suffix == ".zip" and entry.size <= MOST_UNPACKED:
        with suppress(Unreadable):
            return list_inner_zip(entry)
    return []


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Zipping a folder puts its name before every path."""
    while len({entry.parts[0] for entry in entries}) == 1 and all(e.parts[1:] for e in entries):
        inner = [entry.at(*entry.parts[1:]) for entry in entries]
        if {entry.parts[0] for entry in inner} >= set(PUPILS_PARTS):  # one pupil's course
            break
        entries = inner
    return entries


def signed(entries: list[Entry], in_a_zip: bool = True) -> Claims:
    """The downloads from the site, packed or unpacked. Each says inside itself whose it is."""
    folders = {entry.parts[:-1]: owner for entry in entries if (owner := _signer(entry))}
    claims = {}
    for entry in entries:
        around = [entry.parts[:n] for n in reversed(range(len(entry.parts)))]
        if not in_a_zip and entry.parts[0] not in (*PUPILS_PARTS, RECORD):
            around.pop()  # One download may have been unpacked among the others.
        inner = _inside(entry)
        packed = set(filter(None, map(_signer, inner)))
        if len({owner.id for owner in packed}) < 2 and (
            owner := next(filter(None, [*packed, *map(folders.get, around)]), None)
        ):
            place = entry.parts[0] if () not in folders or packed else ""
            parts = entry.parts[1:] if place else ()
            claims[entry] = Claim(replace(owner, place=place), parts or entry.parts)
    return claims


def _signer(entry: Entry) -> Owner | None:
    """The pupil whom a site's record names. A damaged record names nobody."""
    if entry.parts[-1] == RECORD and entry.opener:
        with suppress(Unreadable, ValueError, LookupError, TypeError, RecursionError):
            record = json.loads(entry.read(1_000_000))
            if name := tidy(readable(record["pupil"]))[:100]:
                return Owner("site", name, digest(record["id"])[:6])
    return None
