"""Find the pieces of work in what a teacher has downloaded, each with the owner that it names."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from puzzlekit.classroom.marking import files, platforms
from puzzlekit.classroom.marking.files import Entry, Item, Unreadable
from puzzlekit.classroom.marking.owners import Listed, Owner, named
from puzzlekit.classroom.marking.platforms import PLATFORMS, Claims
from puzzlekit.classroom.marking.tables import tidy
from puzzlekit.course.copies import PUPILS_PARTS
from puzzlekit.text.words import digest

#: Near the start of each page and zip that marking writes, so that it is not taken for a pupil.
OUR_MARK = b'<meta name="generator" content="puzzlekit">'
#: In a download from the site, the file that says whose it is.
RECORD = "puzzlekit-work.json"
#: The name of a folder that holds one week's work, such as "Week 2" or "2026-05-04".
A_WEEK = re.compile(r"(?i)(week|lesson|homework|assignment|task)\W*\d|\d\d[-.]\d\d[-.]\d\d")

Pieces = dict[Owner, list[Entry]]


def open_download(path: Path, ignore: Iterable[Path]) -> Item:
    """The folder or the zip, without the marks and feedback that an earlier run saved in it."""
    top = (files.readable(path.resolve().name if path.is_dir() else path.stem),)
    if path.is_dir():
        entries = list(files.list_folder(path, top, {each.resolve() for each in ignore}))
    elif path.is_file() and path.suffix.lower() in ("", ".zip"):
        try:
            entries = files.list_zip(Entry(top, opener=partial(path.open, "rb")))
        except Unreadable:
            raise ValueError(f"{path} is damaged. Download it again, or unpack it first.") from None
    else:
        raise ValueError(f"{path} is not a folder or a zip. Give the one with the class's work.")
    if not (entries := [entry for entry in entries if not _is_our_output(entry)]):
        raise ValueError(f"{path} is empty. Put a folder, zip or notebook in it for each pupil.")
    return Item(top, entries)


def _is_our_output(entry: Entry) -> bool:
    if entry.suffix in (".csv", ".html", ".zip") and len(entry.parts) <= 4:
        with suppress(Unreadable):
            start = entry.read(600)
            return OUR_MARK in start or re.match(b"\xef\xbb\xbfpupil[,;]", start) is not None
    return False


class WorkFinder:
    """Goes down through a download's folders and zips, until it comes to the pupils."""

    def __init__(self, layout: str | None, roster: Sequence[Listed]) -> None:
        self.layout, self.roster = layout, roster
        self.pieces: Pieces = defaultdict(list)
        self.unread: list[str] = []

    def search(self, folder: Item, zipped: bool) -> None:
        items = folder.inside()
        claims = self._of_a_platform(items, folder)
        work = [item for item in items if item not in claims and item.may_be_code]
        classes = [item for item in work if self._holds_a_class(item, not claims and not work[1:])]
        if zipped and not (claims or items[1:]) and not named(items[0].stem, self.roster):
            classes = classes or [
                item for item in work if item.is_folder
            ]  # the one that was zipped
        # Beside the files that were submitted, Teams has a folder of drafts.
        teams = [
            item for item in classes if item.is_folder and platforms.teams(item.inside(), item)
        ]
        drafts = [item for item in work if teams and item.is_folder and item not in teams]
        for item in classes:
            if item not in drafts:
                self.search(item, zipped or not item.is_folder)

        rest = [item for item in items if item not in claims and item not in classes + drafts]
        rest = self._without_signed(rest, zipped)
        if not (claims or classes or self.layout in PLATFORMS):
            claims = self._of_google(rest) or platforms.plain(rest, folder)
        for item in rest + drafts:
            if item not in claims and item.may_be_code and item not in drafts:
                claims[item] = Owner("", item.stem, place=item.name)
            elif item not in claims:
                self.unread.append("/".join(item.parts[1:]))
        for item, owner in claims.items():
            for entry in item.entries:
                self._add(owner, item, entry)

    def _add(self, owner: Owner, item: Item, entry: Entry) -> None:
        """An entry gets back the path that the pupil gave it."""
        parts = (*filter(None, [owner.file]), *entry.parts[len(item.parts) :]) or (item.name,)
        self.pieces[replace(owner, download=item.parts[1:-1])].append(entry.at(*parts))

    def _of_a_platform(self, items: list[Item], folder: Item) -> Claims:
        layouts = [PLATFORMS[key] for key in PLATFORMS if self.layout in (None, key)]
        return next(filter(None, (layout(items, folder) for layout in layouts)), {})

    def _of_google(self, items: list[Item]) -> Claims:
        return platforms.google(items, self.roster) if self.layout in (None, "google") else {}

    def _holds_a_class(self, item: Item, alone: bool) -> bool:
        """Whether a folder or a zip is more than one pupil's. If it is `alone`, one will do."""
        if named(item.stem, self.roster) or not (items := item.inside()):
            return False
        work = [each for each in items if each.may_be_code]
        if alone and (self._of_a_platform(items, item) or self._of_google(items)):
            return True
        if alone and len(work) == 1:
            return self._holds_a_class(work[0], alone)
        if self._holds_a_download(item, items, open_zips=item.is_folder):
            return True
        if not (item.is_folder or items[1:]):  # Zipping a folder puts its name before every path.
            items = items[0].inside()
        pupils = {each.stem for each in items if named(each.stem, self.roster)}
        if A_WEEK.search(item.name):
            pupils |= {
                e.stem for e in items if e.suffix == ".zip" or platforms.is_like_a_name(e.stem)
            }
            pupils |= {each.stem for each in self._of_google(items)}
        return len(pupils) > 1 and 2 * len(pupils) > len({each.stem for each in items})

    def _holds_a_download(self, item: Item, items: list[Item], open_zips: bool) -> bool:
        """Whether a platform's download lies at any depth. One name may be Canvas's by chance."""
        owners = set(self._of_a_platform(items, item).values())
        is_sure = any(owner.source in ("moodle", "github") for owner in owners)
        if is_sure or len(owners) > 1 or (owners and item.name == platforms.SUBMITTED):
            return True
        return any(
            self._holds_a_download(each, each.inside(), open_zips and each.is_folder)
            for each in items
            if each.may_be_code and (each.is_folder or open_zips)
        )

    def _without_signed(self, items: list[Item], zipped: bool) -> list[Item]:
        """Take out the downloads from the site, of which one may be unpacked among the others."""
        record = [entry for item in items if item.name == RECORD for entry in item.entries]
        rest = []
        for item in items:
            found = signed(item.entries + (record if zipped or item.name in PUPILS_PARTS else []))
            for entry in filter(found.get, item.entries):
                self._add(replace(found[entry], place=item.name), item, entry)
            if others := [entry for entry in item.entries if entry not in found]:
                rest.append(Item(item.parts, others))
        return rest


def signed(entries: list[Entry]) -> dict[Entry, Owner]:
    """The entries that are a download from the site, or lie in one, with the pupil it names."""
    folders = {entry.parts[:-1]: owner for entry in entries if (owner := _signer(entry))}
    found = {}
    for entry in entries:
        around = {owner for path, owner in folders.items() if entry.parts[: len(path)] == path}
        if len(owners := set(filter(None, map(_signer, files.look_into(entry)))) or around) == 1:
            found[entry] = owners.pop()
    return found


def _signer(entry: Entry) -> Owner | None:
    """The pupil whom a site's record names. A damaged record names nobody."""
    if entry.parts[-1] == RECORD and entry.opener:
        with suppress(Unreadable, ValueError, LookupError, TypeError, RecursionError):
            record = json.loads(entry.read(1_000_000))
            if name := tidy(files.readable(record["pupil"]))[:100]:
                return Owner("site", name, digest(record["id"])[:6])
    return None
