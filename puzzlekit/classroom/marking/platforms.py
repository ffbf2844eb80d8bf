"""Tell whose each file is, from the way that a school's platform names and nests them.

A layout takes all the entries of a download. It gives a `Claim` for each whose owner it knows, and
none at all if the download is not of its kind.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from puzzlekit.classroom.marking.files import Entry
from puzzlekit.classroom.marking.names import folded
from puzzlekit.course.copies import PUPILS_PARTS


@dataclass(frozen=True)
class Owner:
    name: str
    id: str = ""
    #: Tells namesakes apart where there is no id.
    place: tuple[str, ...] = ()


@dataclass(frozen=True)
class Claim:
    owner: Owner
    #: The file's path as the pupil had it.
    parts: tuple[str, ...]
    late: bool = False


Claims = dict[Entry, Claim]

MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z\d]+(?:_(.*))?")
CANVAS = re.compile(
    r"(?:(?P<name>\w*?)_)??(?P<late>LATE_)?(?P<id>[1-9]\d*|anon_[^\W_]+)"
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
SUBMITTED = "Submitted files"
#: "Version 2", in the languages that are known here.
VERSION = re.compile(folded("[vw]er[sz]|верс|έκδοσ|sürüm|版|バージョン|버전"))
WINDOWS_COPY = re.compile(r"(?i)(copy|copie|copia|kopi[ae]?)( \(\d+\))?(\.\w+)?")
NUMBERED = re.compile(r"\D+\d{1,3}|\d{1,3}\D+")
NO_NAME = re.compile(
    r"^\d|\b(copy|kopi[ae]|untitled|exercises?|lessons?|home ?work|assignment|week|task)\b"
)


def moodle(entries: list[Entry], title: str) -> Claims:
    """`Ada Lovelace_12_assignsubmission_file/x`, or with `_` for the `/`."""
    claims = {}
    for entry in entries:
        for depth, part in enumerate(entry.parts):
            if found := MOODLE.fullmatch(part):
                parts = (*filter(None, [found[3]]), *entry.parts[depth + 1 :])
                claims[entry] = Claim(Owner(found[1].strip(), found[2]), parts or (part,))
                break
    return claims


def canvas(entries: list[Entry], title: str) -> Claims:
    """`lovelaceada_LATE_12_345_x`. The numbers must behave like ids, unlike in `hw_7_1_ada`."""
    depth = _wrapping(entries, CANVAS)
    found = {e: m for e in entries if (m := CANVAS.fullmatch("".join(e.parts[depth : depth + 1])))}
    matches = {match[0]: match for match in found.values()}.values()
    attachments = Counter(match["attachment"] for match in matches if match["attachment"])
    owners = {Owner(match["name"] or match["id"], match["id"]) for match in matches}
    like_ids = len({owner.name for owner in owners}) > 1 or all(len(a) > 2 for a in attachments)
    unique = len({owner.id for owner in owners}) == len(owners)
    if not (like_ids and unique and _most(found, entries, depth)):
        return {}
    return {
        entry: Claim(
            Owner(match["name"] or match["id"], match["id"]),
            (match["file"] or match["page"], *entry.parts[depth + 1 :]),
            late=bool(match["late"]),
        )
        for entry, match in found.items()
    }


def teams(entries: list[Entry], title: str) -> Claims:
    """`Submitted files/Ada Lovelace/Assignment/Version 1/x`, in any language."""
    roots = _teams_roots([entry for entry in entries if entry.opener])
    claims = {
        entry: Claim(Owner(rest[0], place=root), rest[1:] or rest)
        for root in roots
        for entry in entries
        if entry.parts[: len(root)] == root
        if len(rest := entry.parts[len(root) :]) > bool(entry.opener)
    }
    # Beside the root, Teams has only the pupils' drafts. Other work means that this is not Teams.
    names = {claim.owner.name for claim in claims.values()}
    beside = [e for e in entries if e not in claims and e.suffix in (".ipynb", ".py", ".zip")]
    drafts = any("Working files" in e.parts or names.intersection(e.parts[1:]) for e in beside)
    return claims if not beside or (drafts and (len(names) > 1 or SUBMITTED in min(roots))) else {}


def _teams_roots(files: list[Entry]) -> set[tuple[str, ...]]:
    """The folders that hold a folder for each pupil."""
    if roots := {
        e.parts[: e.parts.index(SUBMITTED) + 1] for e in files if SUBMITTED in e.parts[:-1]
    }:
        return roots
    guesses: dict[tuple[str, ...], list[str]] = defaultdict(list)  # with each file's pupil
    sure = False
    for entry in files:
        folders = [folded(part) for part in entry.parts[:-1]]
        numbered = [n for n, part in enumerate(folders) if n >= 2 and NUMBERED.fullmatch(part)]
        versions = [n for n in numbered if VERSION.search(folders[n])][:1]
        sure |= bool(versions)
        for depth in versions or [n for n in numbered if n >= 3]:
            guesses[entry.parts[: depth - 2]].append(entry.parts[depth - 2])
    # One pupil's own "week 2" folder is no sign of Teams, but most files in such folders are.
    root, pupils = max(guesses.items(), key=lambda guess: len(guess[1]), default=((), []))
    inside = [entry for entry in files if entry.parts[: len(root)] == root]
    return {root} if 2 * len(pupils) > len(inside) and (sure or len(set(pupils)) > 1) else set()


def github(entries: list[Entry], title: str) -> Claims:
    """`slug-submissions/slug-username/x`."""
    claims = {}
    for entry in entries:
        parts = (title, *entry.parts)
        for depth in range(1, len(parts) - bool(entry.opener)):
            slug = re.fullmatch(r"(.+-)submissions(?: ?\(\d+\))?", parts[depth - 1])
            if slug and parts[depth].startswith(slug[1]) and parts[depth] != slug[0]:
                user = parts[depth].removeprefix(slug[1])
                claims[entry] = Claim(Owner(user, user), parts[depth + 1 :] or (user,))
                break
    return claims


def google(entries: list[Entry], title: str) -> Claims:
    """`Ada Lovelace - x`. What comes first must look like a name, unlike in `Week 1 - Ada`."""
    depth = _wrapping(entries, re.compile(".+ - .+"))
    files = [entry for entry in entries if len(entry.parts) == depth + 1 and entry.opener]
    split = {entry: entry.parts[-1].split(" - ", 1) for entry in files if " - " in entry.parts[-1]}
    uses = Counter(name for name, _ in split.values())
    claims = {
        entry: Claim(Owner(name.strip()), (rest,))
        for entry, (name, rest) in split.items()
        if not NO_NAME.search(folded(name)) and not WINDOWS_COPY.fullmatch(rest)
        if uses[name] == 1 or not re.search(r"\d", name)
    }
    owners = {claim.owner for claim in claims.values()}
    sure = len(owners) > 1 or (len(entries) == 1 and depth == 0)
    return claims if sure and _most(claims, entries, depth) else {}


def plain(entries: list[Entry], title: str) -> Claims:
    """A folder, zip or file for each pupil, named after them."""
    tops = {entry.parts[0] for entry in entries}
    if tops >= set(PUPILS_PARTS):  # one copy of the course
        return {entry: Claim(Owner(title), entry.parts) for entry in entries}
    names = {entry.parts[0]: _without_suffix(entry) for entry in entries}
    uses = Counter(names.values())
    return {
        entry: Claim(
            Owner(names[top] if uses[names[top]] == 1 else top, place=(top,)),
            entry.parts[1:] or entry.parts,
        )
        for entry in entries
        if (top := entry.parts[0])
    }


def _without_suffix(entry: Entry) -> str:
    name = entry.parts[0]
    if len(entry.parts) > 1 or not entry.suffix:
        return name
    return re.sub(r"(?i)\.ipynb$", "", name[: -len(entry.suffix)])


def _wrapping(entries: list[Entry], pattern: re.Pattern[str]) -> int:
    """How many single folders lie around the files, whatever loose files lie beside those."""
    depth = 0
    while True:
        folders = {e.parts[depth] for e in entries if len(e.parts) > depth + 1}
        files = [e.parts[depth] for e in entries if len(e.parts) == depth + 1]
        if len(folders) != 1 or any(map(pattern.fullmatch, files)):
            return depth
        depth += 1


def _most(claimed: dict, entries: list[Entry], depth: int) -> bool:
    """Whether at least half of the names at a depth are claimed."""
    names = {entry.parts[: depth + 1] for entry in entries}
    return 2 * len({entry.parts[: depth + 1] for entry in claimed}) >= len(names)


@dataclass(frozen=True)
class Platform:
    title: str
    claims: Callable[[list[Entry], str], Claims]


#: In the order in which they are tried: the surest first.
LAYOUTS = {
    "moodle": Platform("Moodle", moodle),
    "github": Platform("GitHub Classroom", github),
    "canvas": Platform("Canvas", canvas),
    "teams": Platform("Teams", teams),
    "google": Platform("Google Classroom", google),
    "plain": Platform("one entry for each pupil", plain),
}
