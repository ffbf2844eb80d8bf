"""Sort what a teacher has downloaded into one hand-in for each pupil."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from puzzlekit.classroom.marking.files import Entry, list_folder
from puzzlekit.classroom.marking.finding import Pieces, WorkFinder, open_download, signed
from puzzlekit.classroom.marking.names import label, may_be_same, sort_key, words_of
from puzzlekit.classroom.marking.owners import (
    Listed,
    Owner,
    counterpart,
    in_group,
    match,
    settled,
    together,
)
from puzzlekit.classroom.marking.platforms import LAYOUTS, PLATFORMS
from puzzlekit.text.words import counted, listing, sentences_about

#: In a room's folder: the file that lists its pupils, and the folder that holds their work.
ROOM_LIST, ROOM_WORK = "puzzlekit-room.json", "work"
UNCLEAR = "It is not clear whose work this is, so it has a row of its own."
HOW_TO_SETTLE = (
    "It is not clear whose work these are, so each has its own row: {}. To settle it, give a class "
    "list (--roster) with a column headed “Handed in as”, and copy each into its pupil's row."
)


@dataclass
class HandIn:
    name: str
    id: str = ""  # the platform's, if it has one
    #: The pupil's files, under the names that they gave them.
    entries: list[Entry] = field(default_factory=list)
    #: What may have cost marks, besides wrong answers: a file that was not read, a crash.
    problems: list[str] = field(default_factory=list)
    #: What else the teacher may like to know.
    notes: list[str] = field(default_factory=list)
    #: The pupil on the class list, if the work is matched with one.
    listed: Listed | None = None
    #: The group whose work it is, if it is not the pupil's alone.
    group: str = ""

    @property
    def label(self) -> str:
        return label(self.name, self.id)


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
    finder.search(open_download(path, ignore), zipped=path.is_file())
    sources = {owner.source for owner in finder.pieces}
    found = next((key for key in LAYOUTS if key in sources), "plain")
    if not finder.pieces or layout not in (None, found):
        read_as = LAYOUTS[layout or found]
        raise ValueError(f"No pupil's work was found in {path}, read as: {read_as}.")
    notices = _keep_assignment(finder.pieces, assignment) if found == "teams" else []
    hand_ins, unclear = _hand_ins(finder.pieces, roster)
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
    for member, pupil in zip(members, ours, strict=True):
        listed, folder = counterpart(pupil, roster), path / ROOM_WORK / member["folder"]
        listed = listed if listed and counterpart(listed, ours) is pupil else None
        entries = list(list_folder(folder, (), ())) if folder.is_dir() else []
        hand_ins.append(HandIn(pupil.name, member["number"], entries, listed=listed))
    matched = {each.listed for each in hand_ins}
    unlisted = [each.label for each in hand_ins if roster and not each.listed]
    hand_ins += [HandIn(pupil.name, listed=pupil) for pupil in roster if pupil not in matched]
    for each in hand_ins:
        each.problems += [] if each.entries else ["Nothing was handed in."]
    hand_ins.sort(key=lambda each: sort_key(f"{each.name} {each.id}"))
    notices = sentences_about({"These are in the room, but not on the class list: {}.": unlisted})
    return Download("plain", hand_ins, [f"The room has {counted(len(ours), 'pupil')}.", *notices])


def _keep_assignment(pieces: Pieces, assignment: str | None) -> list[str]:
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


def _hand_ins(pieces: Pieces, roster: Sequence[Listed]) -> tuple[list[HandIn], list[str]]:
    """A hand-in for each pupil, with those that are not clear last, and what to tell of them."""
    matches = match(list(pieces), roster)
    disputed = _disputed(pieces, matches, roster)
    unmatched = [owner for owner in pieces if not matches[owner] or owner in disputed]
    rows: list[tuple[Listed | None, list[Owner]]] = [
        (pupil, [owner for owner in pieces if pupil in matches[owner] and owner not in disputed])
        for pupil in roster
    ]
    rows += [(None, owners) for owners in together(unmatched, roster)]
    uses = Counter(owners[0].name.casefold() for pupil, owners in rows if not pupil)

    clear, unclear, merged = [], [], []
    for pupil, owners in rows:
        hand_in = _hand_in(pupil, sorted(owners, key=lambda o: sort_key(o.path)), pieces)
        if not hand_in.entries:
            nothing = "No work could be matched with this pupil."
            hand_in.problems.append(nothing if unmatched and roster else "Nothing was handed in.")
        is_namesake = not pupil and uses[hand_in.name.casefold()] > 1
        if is_namesake and owners[0].source == "site":
            hand_in.id = owners[0].id
        elif is_namesake and not hand_in.id:
            hand_in.name = owners[0].path
        doubted = any(not owner.source or owner in disputed for owner in owners)
        if not pupil and (roster or doubted or (is_namesake and owners[0].source not in PLATFORMS)):
            hand_in.problems.append(UNCLEAR)
            unclear.append(hand_in)
        else:
            clear.append(hand_in)
        if not pupil and len(owners) > 1 and not all(owner.id for owner in owners):
            merged.append(hand_in.name)
    for hand_ins in (clear, unclear):
        hand_ins.sort(key=lambda hand_in: sort_key(f"{hand_in.name} {hand_in.id}"))
    notices = sentences_about(
        {
            "No work was found for: {}.": [h.label for h in clear if not h.entries],
            "Under each of these names, several files are taken as one pupil's: {}.": merged,
            "These handed in a download from the site that is another pupil's: {}.": [
                f"{label(owner.name, owner.id)} has {name}'s" for owner, name in disputed.items()
            ],
            HOW_TO_SETTLE: [f"“{hand_in.label}”" for hand_in in unclear],
        }
    )
    return clear + unclear, notices


def _disputed(
    pieces: Pieces, matches: dict[Owner, list[Listed]], roster: Sequence[Listed]
) -> dict[Owner, str]:
    """Where work on a platform says inside itself that it is a classmate's, that name."""
    classmates = [pupil.name for pupil in roster] + [owner.name for owner in pieces]
    return {
        owner: name
        for owner, entries in pieces.items()
        if owner.source in PLATFORMS and not settled(owner, roster)
        if not any(in_group(owner, pupil) for pupil in matches[owner])
        for name in sorted({signer.name for signer in signed(entries).values()})
        if any(may_be_same(name, classmate) for classmate in classmates)
        if not any(
            may_be_same(name, own) for own in {owner.name, *(p.name for p in matches[owner])}
        )
    }


def _hand_in(pupil: Listed | None, owners: list[Owner], pieces: Pieces) -> HandIn:
    """All of a pupil's pieces of work together. If there are several, each keeps its folder."""
    hand_in = HandIn(pupil.name if pupil else "", listed=pupil)
    one_download = len({owner.download for owner in owners}) == 1
    for owner in owners:
        hand_in.name = hand_in.name or owner.name
        for entry in pieces[owner]:
            folder = () if one_download else owner.download
            if owners[1:] and owner.source != "google" and entry.parts != (owner.place,):
                folder += tuple(filter(None, [owner.place]))
            hand_in.entries.append(entry.at(*folder, *entry.parts))
        if pupil and in_group(owner, pupil) and not may_be_same(owner.name, pupil.name):
            hand_in.group = owner.name
            hand_in.notes.append(f"This is the work of a group: {owner.name}.")
    if any(owner.late for owner in owners):
        hand_in.notes.append("Canvas says that this was late.")
    ids = {owner.id for owner in owners if owner.source != "site"} - {""}
    if pupil and (hand_in.group or not hand_in.name):
        ids = set(pupil.ids[:1])
    elif pupil and len(ids) > 1:  # Each week's download from Moodle has other numbers.
        ids &= set(pupil.ids)
    hand_in.id = ids.pop() if len(ids) == 1 else ""
    hand_in.name = hand_in.name or hand_in.id
    return hand_in
