"""Sort what a teacher has downloaded into one hand-in for each pupil."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from puzzlekit.classroom.marking.files import (
    MOST_UNPACKED,
    Entry,
    Unreadable,
    list_folder,
    list_inner_zip,
    list_zip,
)
from puzzlekit.classroom.marking.names import readable, sort_key
from puzzlekit.classroom.marking.platforms import LAYOUTS, Claims, Owner, plain
from puzzlekit.course.copies import PUPILS_PARTS
from puzzlekit.text.arguments import one_of
from puzzlekit.text.words import counted, listing

#: Near the start of each page and zip that marking writes, so that it is not taken for a pupil.
OUR_MARK = b'<meta name="generator" content="puzzlekit">'
CODE_SUFFIXES = ("", ".ipynb", ".py", ".zip")
NOBODYS = "The download does not say whose work this is, so it has a row of its own."


@dataclass
class HandIn:
    name: str
    id: str = ""
    #: The pupil's files, under the names that they gave them.
    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    #: False for work whose owner the download does not name.
    owned: bool = True


@dataclass
class Download:
    layout: str  # a key of LAYOUTS
    hand_ins: list[HandIn]
    #: How it was read, for the teacher.
    notices: list[str]


def read_download(path: Path, layout: str | None = None, ignore: Iterable[Path] = ()) -> Download:
    """Read a folder or a zip. Its layout is told from its names, unless `layout` is given."""
    title = readable(path.resolve().name if path.is_dir() else path.stem)
    entries = [entry for entry in _list(path, list(ignore)) if not _is_our_output(entry)]
    if not entries:
        raise ValueError(f"{path} is empty. Put a folder, zip or notebook in it for each pupil.")
    keys = [one_of("layout", layout, list(LAYOUTS))] if layout else list(LAYOUTS)
    if layout != "plain":
        entries = _with_the_download_opened(entries, [key for key in keys if key != "plain"])
    for key in keys:
        if key == "plain":
            entries = _unwrapped(entries) if path.is_file() else entries
            lists = [e for e in entries if len(e.parts) == 1 and e.suffix == ".csv"]
            claims = plain([entry for entry in entries if entry not in lists], title)
        else:
            claims = LAYOUTS[key].claims(entries, title)
        if claims:
            return _download(key, claims, [entry for entry in entries if entry not in claims])
    raise ValueError(f"No pupil's work was found in {path}, read as: {LAYOUTS[keys[-1]].title}.")


def _list(path: Path, ignore: list[Path]) -> list[Entry]:
    if path.is_dir():
        return list_folder(path, ignore)
    if not path.is_file() or path.suffix.lower() not in ("", ".zip"):
        raise ValueError(f"{path} is not a folder or a zip. Give the one with the class's work.")
    try:
        return list_zip(path, str(path))
    except Unreadable as error:
        raise ValueError(f"{error} Download it again, or unpack it first.") from None


def _is_our_output(entry: Entry) -> bool:
    """Marks and feedback that an earlier run saved among the hand-ins are not a pupil."""
    if entry.suffix in (".csv", ".html", ".zip") and len(entry.parts) <= 3:
        with suppress(Unreadable):
            start = entry.read(600)
            return OUR_MARK in start or re.match(b"\xef\xbb\xbfpupil[,;]", start) is not None
    return False


def _with_the_download_opened(entries: list[Entry], keys: list[str]) -> list[Entry]:
    """If all the work there is lies in one zip from a platform, what that zip holds."""
    work = [entry for entry in entries if entry.suffix in CODE_SUFFIXES and entry.opener]
    if len(work) != 1 or work[0].suffix != ".zip" or work[0].size > MOST_UNPACKED:
        return entries
    with suppress(Unreadable):
        title = work[0].parts[-1][:-4]
        inner = [entry.at(title, *entry.parts) for entry in list_inner_zip(work[0])]
        if any(LAYOUTS[key].claims(inner, title) for key in keys):
            return inner + [entry for entry in entries if entry is not work[0]]
    return entries


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Zipping a folder puts its name before every path."""
    while len({entry.parts[0] for entry in entries}) == 1 and all(e.parts[1:] for e in entries):
        inner = [entry.at(*entry.parts[1:]) for entry in entries]
        if {entry.parts[0] for entry in inner} >= set(PUPILS_PARTS):  # one pupil's course
            break
        entries = inner
    return entries


def _download(layout: str, claims: Claims, strays: list[Entry]) -> Download:
    owned: dict[Owner, HandIn] = {}
    for entry, claim in claims.items():
        hand_in = owned.setdefault(claim.owner, HandIn(claim.owner.name, claim.owner.id))
        hand_in.entries.append(entry.at(*claim.parts))
        hand_in.notes = ["Canvas says that this was late."] if claim.late else hand_in.notes
    hand_ins = sorted(owned.values(), key=lambda hand_in: sort_key(f"{hand_in.name} {hand_in.id}"))
    notices = [f"Layout: {LAYOUTS[layout].title}. Found {counted(len(hand_ins), 'pupil')}."]
    several_files = len(claims) > 1 or any(entry.suffix == ".zip" for entry in claims)
    if layout == "plain" and len(hand_ins) == 1 and several_files:
        notices.append(
            f"All of {hand_ins[0].name} is taken as one pupil's work. If it holds the whole class, "
            "give that folder or zip itself."
        )
    if layout == "google" and (several := [h.name for h in hand_ins if len(h.entries) > 1]):
        notices.append(
            f"Google Classroom gives no ids, so the files under each of these names are taken as "
            f"one pupil's: {listing(several, 99)}. To mark each file alone, give --layout plain."
        )
    unowned, unread = _strays(claims, strays)
    if unowned:
        names = listing((hand_in.name for hand_in in unowned), most=99)
        notices.append(f"It is not clear whose work this is, so each has its own row: {names}.")
    if unread:
        notices.append(
            f"These are in no pupil's hand-in, and were not read: {listing(unread, 99)}."
        )
    return Download(layout, hand_ins + unowned, notices)


def _strays(claims: Claims, strays: list[Entry]) -> tuple[list[HandIn], list[str]]:
    """The unclaimed entries: as hand-ins if they may be code that was handed in, else by name."""
    shared = {entry.parts[:n] for entry in claims for n in range(len(entry.parts))}
    groups: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for entry in filter(lambda entry: entry.opener, strays):
        depth = max(n for n in range(len(entry.parts)) if entry.parts[:n] in shared)
        groups[entry.parts[: depth + 1]].append(entry.at(*entry.parts[depth:]))
    # A folder further out than the pupils' may hold the work of many, as Teams's drafts do.
    levels = {
        entry.parts[: -len(claim.parts) - (entry.parts[-len(claim.parts) :] == claim.parts)]
        for entry, claim in claims.items()
    }
    code = [
        parts
        for parts, group in groups.items()
        if parts[:-1] in levels or group[0].parts == parts[-1:]
        if any(entry.suffix in CODE_SUFFIXES for entry in group)
    ]
    hand_ins = [HandIn(parts[-1], "", groups[parts], [NOBODYS], owned=False) for parts in code]
    return hand_ins, ["/".join(parts) for parts in groups if parts not in code]
