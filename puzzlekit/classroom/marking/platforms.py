"""Tell whose each file is, from the way that a school's platform names and nests them.

A layout takes all the entries of a download. It gives a `Claim` for each whose owner it knows, and
none at all if the download is not of its kind.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from puzzlekit.classroom.marking.files import Entry
from puzzlekit.classroom.marking.names import folded, words_of
from puzzlekit.classroom.marking.owners import SECOND_DOWNLOAD, Listed, Owner, named
from puzzlekit.course.copies import PUPILS_PARTS


@dataclass(frozen=True)
class Claim:
    owner: Owner
    #: The file's path as the pupil had it.
    parts: tuple[str, ...]
    late: bool = False


Claims = dict[Entry, Claim]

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
    r"(?:(?P<name>\w*?)_)??(?P<late>LATE_)?(?P<id>[1-9]\d*|anon_[^\W_]+)"
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
SUBMITTED = "Submitted files"
#: "Version 2", in the languages that are known here.
VERSION = re.compile(folded("[vw]er[sz]|верс|έκδοσ|sürüm|版|バージョン|버전"))
NUMBERED = re.compile(r"\D+\d{1,3}|\d{1,3}\D+")
#: Words of which a file's title is made, and a pupil's name is not.
TITLE_WORDS = words_of(
    "assignment copy copie copia kopia kopie download exercise exercises homework home lesson "
    "lessons my notebook notebooks of pupils quiz task untitled version week work"
)


def moodle(entries: list[Entry], title: str) -> Claims:
    """`Ada Lovelace_12_assignsubmission_file/x`, or with `_` for the `/`."""
    claims = {}
    for entry in entries:
        for depth, part in enumerate(entry.parts):
            if found := MOODLE.fullmatch(part):
                owner = Owner("moodle", found[1].strip(), found[2] or "", entry.parts[:depth])
                parts = (*filter(None, [found[3]]), *entry.parts[depth + 1 :])
                claims[entry] = Claim(owner, parts or (part,))
                break
    return claims


def canvas(entries: list[Entry], title: str) -> Claims:
    """`lovelaceada_LATE_12_345_x`. The numbers must behave like ids, unlike in `hw_7_1_ada`."""
    depth = _wrapping(entries, CANVAS)
    found = {e: m for e in entries if (m := CANVAS.fullmatch("".join(e.parts[depth : depth + 1])))}
    claims = {
        entry: Claim(
            Owner("canvas", match["name"] or match["id"], match["id"]),
            (match["file"] or match["page"], *entry.parts[depth + 1 :]),
            late=bool(match["late"]),
        )
        for entry, match in found.items()
    }
    owners = {claim.owner for claim in claims.values()}
    long_numbers = all(len(match["attachment"] or "none") > 2 for match in found.values())
    like_ids = len({owner.name for owner in owners}) > 1 or long_numbers
    unique = len({owner.id for owner in owners}) == len(owners)
    return claims if like_ids and unique and _most(claims, entries, depth) else {}


def teams(entries: list[Entry], title: str) -> Claims:
    """`Submitted files/Ada Lovelace/Assignment/Version 1/x`, in any language."""
    roots = _teams_roots([entry for entry in entries if entry.opener])
    claims = {
        entry: Claim(Owner("teams", rest[0], download=root), rest[1:] or rest)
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
                owner = Owner("github", user, user, parts[1:depth])
                claims[entry] = Claim(owner, parts[depth + 1 :] or (user,))
                break
    return claims


#: The layouts in which the platform itself names each pupil, the surest first.
PLATFORMS = {"moodle": moodle, "github": github, "canvas": canvas, "teams": teams}


def google(entries: list[Entry], roster: Sequence[Listed]) -> Claims:
    """`Ada Lovelace - x` or `x - Ada Lovelace`. The class list tells which part is the name."""
    depth = _wrapping(entries, re.compile(".+ - .+"))
    files = [entry for entry in entries if len(entry.parts) == depth + 1 and entry.opener]
    split = {e: re.split(" +- +", stem(e.at(e.parts[-1]))) for e in files if " - " in e.parts[-1]}
    # Without a list, the name is at the end at which more files have something like one.
    ends = [[SECOND_DOWNLOAD.sub("", parts[end]) for parts in split.values()] for end in (0, -1)]
    first, last = (sum(map(is_like_a_name, end)) * (len(set(end)) > 1) for end in ends)
    claims = {}
    for entry, parts in split.items():
        names = [part for part in parts if named(part, roster)]
        if not names and first != last:
            names = list(filter(is_like_a_name, parts[:1] if first > last else parts[-1:]))
        if len(names) == 1:
            owner = Owner("google", SECOND_DOWNLOAD.sub("", names[0]), place=entry.parts[-1])
            rest = " - ".join(part for part in parts if part != names[0])
            claims[entry] = Claim(owner, (rest + entry.suffix,))
    return claims if _most(claims, entries, depth) else {}


def plain(entries: list[Entry], title: str) -> Claims:
    """A folder, zip or file for each pupil, named after them."""
    if {entry.parts[0] for entry in entries} >= set(PUPILS_PARTS):  # one copy of the course
        return {entry: Claim(Owner("plain", title), entry.parts) for entry in entries}
    claims = {}
    for entry in entries:
        name = stem(entry)
        first = SECOND_DOWNLOAD.sub("", name)
        # "triangles (1).py" may well be another pupil's, whose file had the same name.
        is_packed = len(entry.parts) > 1 or entry.suffix == ".zip"
        if is_a_title(first) or " - " in first:
            owner = Owner("", name, place=entry.parts[0])
        else:
            pupil = first if is_packed or is_like_a_name(first) else name
            owner = Owner("plain", pupil, place=entry.parts[0])
        claims[entry] = Claim(owner, entry.parts[1:] or entry.parts)
    return claims


def stem(entry: Entry) -> str:
    """The first part of an entry's path, without any suffix."""
    name = entry.parts[0]
    if len(entry.parts) > 1 or not entry.suffix:
        return name
    return re.sub(r"(?i)\.ipynb$", "", name[: -len(entry.suffix)])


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


def _wrapping(entries: list[Entry], pattern: re.Pattern[str]) -> int:
    """How many single folders lie around the files, whatever loose files lie beside those."""
    depth = 0
    while True:
        folders = {e.parts[depth] for e in entries if len(e.parts) > depth + 1}
        files = [e.parts[depth] for e in entries if len(e.parts) == depth + 1]
        if len(folders) != 1 or any(map(pattern.fullmatch, files)):
            return depth
        depth += 1


def _most(claimed: Claims, entries: list[Entry], depth: int) -> bool:
    """Whether at least half of the names at a depth are claimed."""
    names = {entry.parts[: depth + 1] for entry in entries}
    return 2 * len({entry.parts[: depth + 1] for entry in claimed}) >= len(names)
