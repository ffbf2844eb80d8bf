"""Settle whose each piece of work is, from what the download and the class list say.

Work is never credited on a bare number, or under a name that contradicts the list.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from puzzlekit.classroom.marking.names import label, may_be_same, same_name, sort_key, words_of
from puzzlekit.classroom.marking.tables import tidy
from puzzlekit.classroom.marking.work import RECORD, Entry, Unreadable, look_into, readable
from puzzlekit.text.words import digest, sentences_about

#: The layouts in which the platform itself names each pupil, the surest first.
PLATFORMS = "moodle", "github", "canvas", "teams"
#: What a browser adds to the name of a second download.
SECOND_DOWNLOAD = re.compile(r" ?\(\d{1,2}\)$")
ALIAS = words_of("Handed in as")
UNCLEAR = "It is not clear whose work this is, so it has a row of its own."
HOW_TO_SETTLE = (
    "It is not clear whose work these are, so each has its own row: {}. To settle it, give a class "
    "list (--roster) with a column headed “Handed in as”, and copy each into its pupil's row."
)


@dataclass(eq=False)
class Listed:
    """A pupil on a class list or in a gradebook. With blind marking, the name is empty."""

    name: str
    ids: tuple[str, ...] = ()
    #: "moodle" or "canvas" if the list is that platform's own file, so that its numbers are too.
    platform: str = ""
    #: In Moodle's worksheet, the cells that may name the pupil's group.
    groups: tuple[str, ...] = ()
    #: What the teacher wrote under "Handed in as".
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Owner:
    """Whose a piece of work is, as far as the download tells."""

    #: What tells: a layout, "site" for the record in a site's download, or "" if nothing does.
    source: str
    name: str
    id: str = ""
    #: Which download it is in, where a folder holds several.
    download: tuple[str, ...] = ()
    #: The name of its file or folder, where there is no id.
    place: str = ""
    #: The name that the pupil gave the file, where the platform has added to it.
    file: str = field(default="", compare=False)
    late: bool = field(default=False, compare=False)

    @property
    def path(self) -> str:
        return "/".join([*self.download, self.place or self.name])

    @property
    def stem(self) -> str:
        return re.sub(r"(?i)(\.(ipynb|py|zip))+$", "", self.place)


Pieces = dict[Owner, list[Entry]]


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


def signed(entries: list[Entry]) -> dict[Entry, Owner]:
    """The entries that are a download from the site, or lie in one, with the pupil it names."""
    folders = {entry.parts[:-1]: owner for entry in entries if (owner := _signer(entry))}
    found = {}
    for entry in entries:
        around = {owner for path, owner in folders.items() if entry.parts[: len(path)] == path}
        if len(owners := set(filter(None, map(_signer, look_into(entry)))) or around) == 1:
            found[entry] = owners.pop()
    return found


def _signer(entry: Entry) -> Owner | None:
    """The pupil whom a site's record names. A damaged record names nobody."""
    if entry.parts[-1] == RECORD and entry.opener:
        with suppress(Unreadable, ValueError, LookupError, TypeError, RecursionError):
            record = json.loads(entry.read(1_000_000))
            if name := tidy(readable(record["pupil"]))[:100]:
                return Owner("site", name, digest(record["id"])[:6])
    return None


def aliases_in(headings: list[str], row: list[str]) -> tuple[str, ...]:
    """What a row of any class list has under "Handed in as"."""
    cells = (cell for top, cell in zip(headings, row, strict=False) if words_of(top) == ALIAS)
    return tuple(filter(None, (tidy(alias).strip("“”") for alias in ";".join(cells).split(";"))))


def counterpart(pupil: Listed, others: Sequence[Listed]) -> Listed | None:
    """The same pupil on another list, if there is just one who can be."""
    named = [o for o in others if same_name(o.name, pupil.name) or o.name == pupil.name]
    fits = named if len(named) == 1 else [o for o in named if set(o.ids) & set(pupil.ids)]
    return fits[0] if len(fits) == 1 else None


def joined(main: list[Listed], other: list[Listed]) -> list[Listed]:
    """One list from two. The pupils of `main` take on what `other` knows about them."""
    if not main:
        return other
    extra = [o for o in other if o.name and not any(same_name(o.name, p.name) for p in main)]
    pairs = [(pupil, counterpart(pupil, other)) for pupil in main]
    for pupil, found in pairs:
        if found and counterpart(found, main) is pupil:
            pupil.name, pupil.aliases = found.name, pupil.aliases + found.aliases
            # On a platform's own list, a number must be that platform's.
            pupil.ids += tuple(id for id in found.ids if not (pupil.platform and id.isdigit()))
    return main + extra


def named(name: str, roster: Sequence[Listed]) -> list[Listed]:
    """The pupils who go by a name or a user name. A number is neither."""
    name = SECOND_DOWNLOAD.sub("", name).casefold()
    exact = [
        pupil
        for pupil in roster
        if name == pupil.name.casefold()
        or any(name in (id, id.partition("@")[0]) for id in map(str.casefold, pupil.ids))
        and not name.isdigit()
    ]
    return exact or [pupil for pupil in roster if same_name(name, pupil.name)]


def hand_ins_of(pieces: Pieces, roster: Sequence[Listed]) -> tuple[list[HandIn], list[str]]:
    """A hand-in for each pupil, with those that are not clear last, and what to tell of them."""
    matches = _match(list(pieces), roster)
    disputed = _disputed(pieces, matches, roster)
    unmatched = [owner for owner in pieces if not matches[owner] or owner in disputed]
    rows: list[tuple[Listed | None, list[Owner]]] = []
    rows += [(p, [o for o in pieces if p in matches[o] and o not in disputed]) for p in roster]
    rows += [(None, owners) for owners in _together(unmatched, roster)]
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
    borrowed = [f"{label(owner.name, owner.id)} has {name}'s" for owner, name in disputed.items()]
    notices = {
        "No work was found for: {}.": [h.label for h in clear if not h.entries],
        "Under each of these names, several files are taken as one pupil's: {}.": merged,
        "These handed in a download from the site that is another pupil's: {}.": borrowed,
        HOW_TO_SETTLE: [f"“{hand_in.label}”" for hand_in in unclear],
    }
    return in_order(clear) + in_order(unclear), sentences_about(notices)


def in_order(hand_ins: list[HandIn]) -> list[HandIn]:
    return sorted(hand_ins, key=lambda hand_in: sort_key(f"{hand_in.name} {hand_in.id}"))


def _disputed(
    pieces: Pieces, matches: dict[Owner, list[Listed]], roster: Sequence[Listed]
) -> dict[Owner, str]:
    """Where work on a platform says inside itself that it is a classmate's, that name."""
    classmates = [pupil.name for pupil in roster] + [owner.name for owner in pieces]
    return {
        owner: name
        for owner, entries in pieces.items()
        if owner.source in PLATFORMS and not _settled(owner, roster)
        if not any(_in_group(owner, pupil) for pupil in matches[owner])
        for name in sorted({signer.name for signer in signed(entries).values()})
        if any(may_be_same(name, classmate) for classmate in classmates)
        if not may_be_same(name, owner.name)
        if not any(may_be_same(name, pupil.name) for pupil in matches[owner])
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
        if pupil and _in_group(owner, pupil) and not may_be_same(owner.name, pupil.name):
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


def _settled(owner: Owner, roster: Sequence[Listed]) -> list[Listed]:
    """The pupil in whose row the teacher has written this work under "Handed in as"."""
    for texts in ([label(owner.name, owner.id), owner.path], [owner.stem], [owner.name]):
        wanted = {text.casefold() for text in texts}
        if found := [p for p in roster if wanted.intersection(map(str.casefold, p.aliases))]:
            return found if len(found) == 1 else []
    return []


def _match(owners: Sequence[Owner], roster: Sequence[Listed]) -> dict[Owner, list[Listed]]:
    """For each piece of work: its pupil, or all the members of its group, or nobody."""
    found = {owner: _by_name(owner, roster) for owner in owners}
    for key in {(o.source, o.download) for o in owners if o.source in ("moodle", "canvas")}:
        found |= _by_number_and_name([o for o in owners if (o.source, o.download) == key], roster)
    return {owner: _settled(owner, roster) or found[owner] for owner in owners}


def _by_name(owner: Owner, roster: Sequence[Listed]) -> list[Listed]:
    pupils = named(owner.name, roster)
    if not pupils and owner.source == "site" and may_be_same(owner.name, owner.stem):
        pupils = named(owner.stem, roster)  # The pupil typed "Ada", and the file is "Ada King".
    return pupils if len(pupils) == 1 else []


def _by_number_and_name(owners: list[Owner], roster: Sequence[Listed]) -> dict[Owner, list[Listed]]:
    """In one download of a platform. The list's numbers may be the school's, or another task's."""
    # With blind marking, Moodle calls everyone "Participant".
    blind = len(owners) > 1 and len({owner.name for owner in owners}) == 1
    blind = blind and " " not in owners[0].name

    def agree(owner: Owner, pupil: Listed) -> bool:
        nameless = blind or owner.name == owner.id or not pupil.name
        in_ascii = pupil.name.encode("ascii", "ignore").decode()  # as an older Canvas writes it
        fits = may_be_same(owner.name, pupil.name) or same_name(owner.name, in_ascii)
        return owner.id in pupil.ids and (fits or (nameless and pupil.platform == owner.source))

    numbered = {owner: [pupil for pupil in roster if agree(owner, pupil)] for owner in owners}
    members = {owner: [pupil for pupil in roster if _in_group(owner, pupil)] for owner in owners}
    proven = sum(map(bool, numbered.values()))
    if sum(map(bool, members.values())) >= max(proven, 1):
        return members  # Each number is a group's, and has nothing to do with any pupil's.
    by_name = {owner: _by_name(owner, roster) for owner in owners}
    same_numbers = 2 * proven > sum(map(bool, by_name.values()))
    found = {
        owner: numbered[owner]
        or [p for p in by_name[owner] if not (same_numbers and any(map(str.isdigit, p.ids)))]
        for owner in owners
    }
    # Two numbers are two people, so a pupil whom both would fit gets neither on the name alone.
    claims = Counter(pupil for pupils in found.values() for pupil in pupils)
    return {
        owner: pupils if len(pupils) == 1 and (numbered[owner] or claims[pupils[0]] == 1) else []
        for owner, pupils in found.items()
    }


def _in_group(owner: Owner, pupil: Listed) -> bool:
    """Moodle leaves some signs out of a group's name when it names the group's folder."""
    letters = "".join(words_of(owner.name))
    groups = ("".join(words_of(group)) for group in pupil.groups)
    return owner.source == "moodle" and bool(letters) and letters in groups


def _together(owners: Sequence[Owner], roster: Sequence[Listed]) -> list[list[Owner]]:
    """Work that no list has claimed, with the pieces of each pupil together."""
    names: dict[tuple[str, ...], set[str]] = defaultdict(set)  # in each download
    ids: dict[tuple[str, Hashable], set[str]] = defaultdict(set)  # that go with one name
    for owner in owners:
        names[owner.download].add(owner.name.casefold())
        ids[owner.name.casefold(), _scope(owner)] |= {owner.id} - {""}
    namesakes = {name for (name, _), found in ids.items() if len(found) > 1}
    # Downloads that share few names are of different classes, and not of different weeks.
    uses = Counter(name for some in names.values() for name in some)
    fewest = min(map(len, names.values()), default=0)
    one_class = 2 * sum(count > 1 for count in uses.values()) >= fewest

    pupils: dict[Hashable, list[Owner]] = defaultdict(list)
    for owner in owners:
        name = owner.name.casefold()
        if not owner.source or name in namesakes or len(named(name, roster)) > 1:
            pupils[(name, owner.id, _scope(owner)) if owner.id else owner].append(owner)
        else:
            pupils[name, () if one_class else owner.download].append(owner)
    return list(pupils.values())


def _scope(owner: Owner) -> Hashable:
    """Where an id holds. Moodle numbers its participants anew for each assignment."""
    return owner.download if owner.source == "moodle" else owner.source
