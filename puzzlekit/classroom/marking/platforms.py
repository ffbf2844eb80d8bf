"""Tell whose each item in one folder is, from the way that a school's platform names them.

A layout gives the owner of each item that it knows, or none if the folder is of another kind.
"""

import re
from collections.abc import Sequence

from puzzlekit.classroom.marking.files import Item
from puzzlekit.classroom.marking.names import folded, words_of
from puzzlekit.classroom.marking.owners import SECOND_DOWNLOAD, Listed, Owner, named
from puzzlekit.course.copies import PUPILS_PARTS

Claims = dict[Item, Owner]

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
    owners = set(claims.values())
    like_ids = len({owner.name for owner in owners}) > 1 or long_numbers
    unique = len({owner.id for owner in owners}) == len(owners)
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


#: The layouts in which the platform itself names each pupil, the surest first.
PLATFORMS = {"moodle": moodle, "github": github, "canvas": canvas, "teams": teams}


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
