"""Find the pieces of work in what a teacher has downloaded, each with the owner that it names.

A school's platform has a layout of its own. Each function for one gives the owner of every item
that it knows in a folder, or none if the folder is of another kind.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from puzzlekit.classroom.marking import owners, work
from puzzlekit.classroom.marking.names import folded, sort_key, words_of
from puzzlekit.classroom.marking.owners import SECOND_DOWNLOAD, HandIn, Listed, Owner, named
from puzzlekit.classroom.marking.work import Entry, Parts, Unreadable
from puzzlekit.course.copies import PUPILS_PARTS
from puzzlekit.text.words import counted, listing, sentences_about

LAYOUTS = {
    "moodle": "Moodle",
    "github": "GitHub Classroom",
    "canvas": "Canvas",
    "teams": "Teams",
    "google": "Google Classroom",
    "plain": "one entry for each pupil",
}
#: The pupils who are in no group share a folder that has no number.
MOODLE = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z\d]+(?:_(.*))?")
CANVAS = re.compile(
    r"(?:(\w*?)_)??(LATE_)?([1-9]\d*|anon_[^\W_]+)_([1-9]\d*_.+|(?:text|link)\.html)"
)
SUBMITTED = "Submitted files"
#: "Version", in the languages that are known here.
VERSION = re.compile(folded("[vw]er[sz]|верс|έκδοσ|sürüm|版|バージョン|버전"))
NUMBERED = re.compile(r"\D+\d{1,3}|\d{1,3}\D+")
#: Words of which a file's title is made, and a pupil's name is not.
TITLE_WORDS = words_of(
    "assignment copy copie copia kopia kopie download exercise exercises homework home lesson "
    "lessons my notebook notebooks of pupils quiz task untitled version week work"
)
#: The name of a folder that holds one week's work, such as "Week 2" or "2026-05-04".
A_WEEK = re.compile(r"(?i)(week|lesson|homework|assignment|task)\W*\d|\d\d[-.]\d\d[-.]\d\d")
#: Near the start of each page and zip that marking writes, so that it is not taken for a pupil.
OUR_MARK = b'<meta name="generator" content="puzzlekit">'
#: In a room's folder: the list of its pupils, the folder of their work, and the teacher's changes.
ROOM_LIST, ROOM_WORK, ROOM_CHANGES = "puzzlekit-room.json", "work", "marks/marks-changes.csv"
#: How deep in folders and zips the pupils of a class are looked for.
MOST_NESTED = 12
CODE_SUFFIXES = ("", ".ipynb", ".py", ".zip")


@dataclass
class Download:
    layout: str  # a key of LAYOUTS
    hand_ins: list[HandIn]
    #: How it was read, for the teacher.
    notices: list[str]


def read_download(
    path: Path,
    layout: str | None = None,
    ignore: Iterable[Path] = (),
    roster: Sequence[Listed] = (),
    assignment: str | None = None,
) -> Download:
    """Read a folder or a zip. Its layout is told from its names, unless `layout` is given.

    Each pupil of the `roster` gets a hand-in, and work that is not surely theirs gets its own.
    Of the assignments in a download from Teams, only the one called `assignment` is read.
    """
    if (path / ROOM_LIST).is_file():
        return _read_room(path, roster)
    finder = WorkFinder(layout, roster)
    finder.search(_opened(path, ignore), zipped=path.is_file())
    sources = {owner.source for owner in finder.pieces}
    found = next((key for key in LAYOUTS if key in sources), "plain")
    if not finder.pieces or layout not in (None, found):
        read_as = LAYOUTS[layout or found]
        raise ValueError(f"No pupil's work was found in {path}, read as: {read_as}.")
    notices = _keep_assignment(finder.pieces, assignment) if found == "teams" else []
    hand_ins, unclear = owners.hand_ins_of(finder.pieces, roster)
    handed_in = sum(bool(hand_in.entries) for hand_in in hand_ins)
    notices.insert(0, f"Layout: {LAYOUTS[found]}. Found the work of {counted(handed_in, 'pupil')}.")
    if roster:
        notices.append(f"The class list has {counted(len(roster), 'pupil')}.")
    elif [*sources] == ["plain"] and len(hand_ins) == 1 and hand_ins[0].entries[1:]:
        notices.append(
            f"All of {hand_ins[0].name} is taken as one pupil's work. If it holds the whole class, "
            "give that folder or zip itself."
        )
    notices += sentences_about({"These are in no pupil's hand-in: {}.": finder.unread})
    return Download(found, hand_ins, notices + unclear)


def _read_room(path: Path, roster: Sequence[Listed]) -> Download:
    """A room knows whose each folder is."""
    members = json.loads((path / ROOM_LIST).read_bytes())["pupils"]
    ours, hand_ins = [Listed(each["name"], tuple(each["ids"])) for each in members], []
    left = list(roster)
    for member, pupil in zip(members, ours, strict=True):
        listed, folder = owners.counterpart(pupil, roster), path / ROOM_WORK / member["folder"]
        if not (listed and owners.counterpart(listed, ours) is pupil):
            # Namesakes whom neither list tells apart may take either row.
            listed = next((p for p in left if (p.name, p.ids) == (pupil.name, pupil.ids)), None)
        left = [each for each in left if each is not listed]
        entries = list(work.list_folder(folder, (), ())) if folder.is_dir() else []
        hand_ins.append(HandIn(pupil.name, member["number"], entries, listed=listed))
    unlisted = [each.label for each in hand_ins if roster and not each.listed]
    hand_ins += [HandIn(pupil.name, listed=pupil) for pupil in left]
    for each in hand_ins:
        each.problems += [] if each.entries else ["Nothing was handed in."]
    notices = [f"The room has {counted(len(ours), 'pupil')}."]
    notices += sentences_about({"These are in the room, but not on the class list: {}.": unlisted})
    return Download("plain", owners.in_order(hand_ins), notices)


def _keep_assignment(pieces: owners.Pieces, assignment: str | None) -> list[str]:
    """In Teams, each pupil has a folder for each assignment."""
    pieces_in_teams = {owner: pieces[owner] for owner in pieces if owner.source == "teams"}
    found = {e.parts[0] for some in pieces_in_teams.values() for e in some if e.parts[1:]}
    choices = listing(sorted(found, key=sort_key), most=99)
    if not assignment:
        advice = f"The files of all assignments are marked: {choices}. Choose with --assignment."
        return [advice] if len(found) > 1 else []
    wanted = {name for name in found if words_of(name) == words_of(assignment)}
    if not wanted:
        raise ValueError(f"The download has no assignment “{assignment}”. It has: {choices}.")
    for owner, entries in pieces_in_teams.items():
        pieces[owner] = [entry for entry in entries if entry.parts[0] in wanted]
    return []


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
        for entry in self.entries if self.is_folder else work.look_into(self.entries[0]):
            if depth < min(len(entry.parts), MOST_NESTED):
                groups[entry.parts[: depth + 1]].append(entry)
        return [Item(parts, entries) for parts, entries in groups.items()]


Claims = dict[Item, Owner]


def _opened(path: Path, ignore: Iterable[Path]) -> Item:
    """The folder or the zip, without the marks and feedback that an earlier run saved in it."""
    top = (work.readable(path.resolve().name if path.is_dir() else path.stem),)
    if path.is_dir():
        entries = list(work.list_folder(path, top, {each.resolve() for each in ignore}))
    elif path.is_file() and path.suffix.lower() in ("", ".zip"):
        try:
            entries = work.list_zip(Entry(top, opener=partial(path.open, "rb")))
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
        self.pieces: owners.Pieces = defaultdict(list)
        self.unread: list[str] = []

    def search(self, folder: Item, zipped: bool) -> None:
        items = folder.inside()
        claims = self._of_a_platform(items, folder)
        code = [item for item in items if item not in claims and item.may_be_code]
        classes = [item for item in code if self._holds_a_class(item, not claims and not code[1:])]
        folders = [item for item in code if item.is_folder]
        if zipped and not (classes or claims or items[1:] or named(items[0].stem, self.roster)):
            classes = folders  # the one that was zipped
        # Beside the files that were submitted, Teams has a folder of drafts.
        submitted = [item for item in classes if item.is_folder and teams(item.inside(), item)]
        drafts = [item for item in folders if submitted and item not in submitted]
        for item in classes:
            if item not in drafts:
                self.search(item, zipped or not item.is_folder)

        rest = [item for item in items if item not in claims and item not in classes + drafts]
        rest = self._without_signed(rest, zipped)
        if not (claims or classes or self.layout in owners.PLATFORMS):
            claims = self._of_google(rest) or plain(rest, folder)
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
        layouts = [f for f in (moodle, github, canvas, teams) if self.layout in (None, f.__name__)]
        return next(filter(None, (layout(items, folder) for layout in layouts)), {})

    def _of_google(self, items: list[Item]) -> Claims:
        return google(items, self.roster) if self.layout in (None, "google") else {}

    def _holds_a_class(self, item: Item, alone: bool) -> bool:
        """Whether a folder or a zip is more than one pupil's. If it is `alone`, one will do."""
        if named(item.stem, self.roster) or not (items := item.inside()):
            return False
        code = [each for each in items if each.may_be_code]
        if alone and (self._of_a_platform(items, item) or self._of_google(items)):
            return True
        if alone and len(code) == 1:
            return self._holds_a_class(code[0], alone)
        if self._holds_a_download(item, items, open_zips=item.is_folder):
            return True
        if not (item.is_folder or items[1:]):  # Zipping a folder puts its name before every path.
            items = items[0].inside()
        pupils = {each.stem for each in items if named(each.stem, self.roster)}
        if A_WEEK.search(item.name):
            pupils |= {e.stem for e in items if e.suffix == ".zip" or is_like_a_name(e.stem)}
            pupils |= {each.stem for each in self._of_google(items)}
        return len(pupils) > 1 and 2 * len(pupils) > len({each.stem for each in items})

    def _holds_a_download(self, item: Item, items: list[Item], open_zips: bool) -> bool:
        """Whether a platform's download lies at any depth. One name may be Canvas's by chance."""
        found = set(self._of_a_platform(items, item).values())
        is_sure = any(owner.source in ("moodle", "github") for owner in found)
        if is_sure or len(found) > 1 or (found and item.name == SUBMITTED):
            return True
        return any(
            self._holds_a_download(each, each.inside(), open_zips and each.is_folder)
            for each in items
            if each.may_be_code and (each.is_folder or open_zips)
        )

    def _without_signed(self, items: list[Item], zipped: bool) -> list[Item]:
        """Take out the downloads from the site, of which one may be unpacked among the others."""
        record = [entry for item in items if item.name == work.RECORD for entry in item.entries]
        rest = []
        for item in items:
            is_beside = zipped or item.name in PUPILS_PARTS
            found = owners.signed(item.entries + record if is_beside else item.entries)
            for entry in filter(found.get, item.entries):
                self._add(replace(found[entry], place=item.name), item, entry)
            if others := [entry for entry in item.entries if entry not in found]:
                rest.append(Item(item.parts, others))
        return rest


def moodle(items: list[Item], folder: Item) -> Claims:
    """`Ada Lovelace_12_assignsubmission_file/x`, or with `_` for the `/`."""
    return {
        item: Owner("moodle", found[1].strip(), found[2] or "", file=found[3] or "")
        for item in items
        if (found := MOODLE.fullmatch(item.name))
    }


def github(items: list[Item], folder: Item) -> Claims:
    """`slug-submissions/slug-username/x`."""
    slug = re.fullmatch(r"(.+-)submissions(?: ?\(\d+\))?", folder.stem)
    return {
        item: Owner("github", user := item.name.removeprefix(slug[1]), user)
        for item in items
        if slug and item.is_folder and item.name.startswith(slug[1]) and item.name != slug[0]
    }


def canvas(items: list[Item], folder: Item) -> Claims:
    """`lovelaceada_LATE_12_345_x`. The numbers must behave like ids, unlike in `hw_7_1_ada`."""
    claims, long_numbers = {}, True
    for item in items:
        if found := CANVAS.fullmatch(item.name):
            name, late, id, rest = found.groups()
            attachment, _, file = rest.partition("_")
            claims[item] = Owner("canvas", name or id, id, file=file or rest, late=bool(late))
            long_numbers &= len(attachment) > 2
    like_ids = len({owner.name for owner in claims.values()}) > 1 or long_numbers
    unique = len({owner.id for owner in claims.values()}) == len(set(claims.values()))
    return claims if like_ids and unique and 2 * len(claims) >= len(items) else {}


def teams(items: list[Item], folder: Item) -> Claims:
    """`Submitted files/Ada Lovelace/Assignment/Version 1/x`, in any language."""
    sure, likely = set(), set()  # the pupils who have a folder for a version
    for item in items:
        for entry in item.entries:
            below = entry.parts[len(item.parts) + 1 : -1]
            if below and NUMBERED.fullmatch(below[0]):
                if VERSION.search(folded(below[0])):
                    sure.add(item)
                elif folder.parts[1:] and not below[1:] and not is_a_title(below[0]):
                    likely.add(item)
    has_versions = 2 * len(sure | likely) > len(items) and (sure or len(likely) > 1)
    pupils = items if has_versions or folder.name == SUBMITTED else []
    return {item: Owner("teams", item.name) for item in pupils if item.is_folder}


def google(items: list[Item], roster: Sequence[Listed]) -> Claims:
    """`Ada Lovelace - x` or `x - Ada Lovelace`. The class list tells which part is the name."""
    files = [item for item in items if " - " in item.name and not item.is_folder]
    split = {item: re.split(" +- +", item.stem) for item in files}
    # Without a list, the name is at the end at which more files have something like one.
    ends = [[SECOND_DOWNLOAD.sub("", parts[end]) for parts in split.values()] for end in (0, -1)]
    first, last = (sum(map(is_like_a_name, end)) * (len(set(end)) > 1) for end in ends)
    claims = {}
    for item, parts in split.items():
        names = [part for part in parts if named(part, roster)]
        if not names and first != last:
            names = list(filter(is_like_a_name, parts[:1] if first > last else parts[-1:]))
        if len(names) == 1:
            name = SECOND_DOWNLOAD.sub("", names[0])
            file = " - ".join(part for part in parts if part != names[0]) + item.suffix
            claims[item] = Owner("google", name, place=item.name, file=file)
    return claims if 2 * len(claims) >= len(items) else {}


def plain(items: list[Item], folder: Item) -> Claims:
    """A folder, zip or file for each pupil, named after them."""
    if {item.name for item in items} >= set(PUPILS_PARTS):  # one copy of the course
        return {item: Owner("plain", folder.stem, file=item.name) for item in items}
    claims = {}
    for item in (item for item in items if item.suffix != ".csv"):
        first = SECOND_DOWNLOAD.sub("", item.stem)
        # "triangles (1).py" may well be another pupil's, whose file had the same name.
        is_theirs = item.is_folder or item.suffix == ".zip" or is_like_a_name(first)
        if is_a_title(first) or " - " in first:
            claims[item] = Owner("", item.stem, place=item.name)
        else:
            claims[item] = Owner("plain", first if is_theirs else item.stem, place=item.name)
    return claims


def is_a_title(text: str) -> bool:
    """Whether some words name the work, and nobody.

    >>> [is_a_title(text) for text in ("Week 2", "Untitled3", "02-triangles", "Ada's homework")]
    [True, True, True, False]
    """
    return text[:1].isdigit() or set(words_of(re.sub(r"\d", " ", text))) <= set(TITLE_WORDS)


def is_like_a_name(text: str) -> bool:
    """Two words or more, with capitals as in "Ludwig van Beethoven"."""
    words = SECOND_DOWNLOAD.sub("", text).split()
    if len(words) < 2 or re.search(r"\d|_", "".join(words)) or set(words_of(text)) & {*TITLE_WORDS}:
        return False
    return not (words[0][0].islower() or words[-1][0].islower())
