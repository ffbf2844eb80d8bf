"""Read a class list, and match it with the hand-ins. No doubtful match is made."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from puzzlekit.classroom.marking.downloads import Download, HandIn
from puzzlekit.classroom.marking.names import folded, sort_key
from puzzlekit.classroom.marking.tables import Rows, read_rows, tidy
from puzzlekit.text.words import counted, listing

WHOSE = "(?:student|pupil|learner|participant|user)?s?"
#: The headings of each kind of column, without capitals, accents or spaces.
HEADINGS = {
    "first": f"{WHOSE}(?:first|given|fore|christian)(?:names?)?|imie|imiona|vorname|prenom|nombre",
    "last": f"{WHOSE}(?:last|family|sur)(?:name)?|nazwisko|nachname|nomdefamille|apellidos?",
    "id": f"{WHOSE}(?:id|idnumber|number|no|identifier|username|login|email|emailaddress)"
    "|(?:moodle|canvas|github|sis|sisuser|sislogin)(?:id|username)?|rosteridentifier|nr|lp|mail",
    "name": f"{WHOSE}(?:full|display)?(?:names?)?|nom|nomcomplet|eleves?|schuler(?:in)?|uczen"
    "|imieinazwisko|nazwiskoiimie|alumnos?|nome|naam|namn|navn",
}
#: Rows of a gradebook or a spreadsheet that are nobody.
NOT_A_PUPIL = re.compile(r"(?i)points possible|student, test|test student|totals?:?( \d+)?|#.*")


@dataclass(frozen=True, eq=False)
class Listed:
    """A pupil on a class list or in a gradebook."""

    name: str
    ids: tuple[str, ...] = ()


def read_roster(path: Path) -> list[Listed]:
    rows = [[tidy(cell) for cell in row] for row in read_rows(path)]
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in rows]
    start = next((n for n, row in enumerate(rows[:10]) if _is_header(row)), None)
    if start is None:
        names, ids = _guess_columns(rows)
    else:
        header, rows = rows[start], [row for row in rows[start + 1 :] if row != rows[start]]
        names, ids = _headed_columns(header, rows)
    roster = [
        Listed(name, tuple(filter(None, (as_id(row[n]) for n in ids))))
        for row in rows
        if (
            name := " ".join(filter(None, (row[n] for n in names)))
            or max(["", *(row[n] for n in ids)])
        )
        if not any(NOT_A_PUPIL.fullmatch(text) for text in (name, row[0]))
    ]
    if not roster:
        raise ValueError(f"{path} names no pupils. Give it a column headed Name.")
    return roster


def _is_header(row: list[str]) -> bool:
    kinds = {_kind(cell) for cell in row if cell}
    return kinds == {"id"} or bool(kinds - {"", "id"})


def _kind(heading: str) -> str:
    word = re.sub(r"\(.*\)|[\W_]", "", folded(heading))
    return next((k for k, words in HEADINGS.items() if word[1:] and re.fullmatch(words, word)), "")


def _headed_columns(header: list[str], rows: Rows) -> tuple[list[int], list[int]]:
    """The columns that make up a name, and those that hold ids."""
    kinds = [_kind(heading) for heading in header]
    first, last, name = (kinds.index(k) if k in kinds else None for k in ("first", "last", "name"))
    if name is not None and None in (first, last):
        # Beside a column for one part of the name, "Name" is the other part.
        names = [first, name] if first is not None else [name, last]
        if any(n is not None and n != name and all(r[n] in r[name] for r in rows) for n in names):
            names = [name]
    else:
        names = [first, last]
    if not any(header[1:]) and not any(re.search(r"[\d@]", "".join(row[1:])) for row in rows):
        names = list(range(len(header)))  # "Lovelace, Ada" with no quotes around it
    return [n for n in names if n is not None], [n for n, kind in enumerate(kinds) if kind == "id"]


def _guess_columns(rows: Rows) -> tuple[list[int], list[int]]:
    """Without headings: the first column of words is the name, with the next if it is half one."""
    columns = [list(filter(None, column)) for column in zip(*rows, strict=True)]
    coded = [2 * sum(bool(re.search(r"[\d@]", c)) for c in cells) > len(cells) for cells in columns]
    words = [n for n, cells in enumerate(columns) if cells and not coded[n]] or [0][: len(columns)]
    whole = words and 2 * sum(" " in cell for cell in columns[words[0]]) > len(rows)
    names = words[: 1 if whole else 2]
    return names, [n for n in range(len(columns)) if n not in names]


def as_id(cell: str) -> str:
    """Moodle writes "Participant 12", and a spreadsheet may write "12.0"."""
    number = re.fullmatch(r"(?:\D+ )?(\d+)(?:[.,]0+)?", cell)
    return number[1] if number else cell


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", folded(name)))


@cache
def _spellings(name: str) -> set[str]:
    """A name with its surname first or last, and without the spaces that Canvas leaves out."""
    words = words_of(name)
    return {"".join(words[n:] + words[:n]) for n in range(len(words))}


def same_name(hand_in: HandIn, pupil: Listed) -> bool:
    return bool(_spellings(hand_in.name) & _spellings(pupil.name))


def same_id(hand_in: HandIn, pupil: Listed) -> bool:
    """A hand-in without an id may be named after one."""
    theirs = {text.casefold() for id in pupil.ids for text in (id, id.partition("@")[0])}
    return (hand_in.id or hand_in.name).casefold() in theirs


def pair(
    hand_ins: list[HandIn], roster: list[Listed], *tests: Callable[[HandIn, Listed], bool]
) -> dict[int, Listed]:
    """By each test in turn, the hand-ins (by index) and pupils that fit each other and no other."""
    pairs: dict[int, Listed] = {}
    for test in tests:
        free = [pupil for pupil in roster if pupil not in pairs.values()]
        waiting = [n for n, hand_in in enumerate(hand_ins) if n not in pairs and hand_in.owned]
        fits = [(n, pupil) for n in waiting for pupil in free if test(hand_ins[n], pupil)]
        rivals = Counter(side for fit in fits for side in fit)
        pairs |= {n: pupil for n, pupil in fits if rivals[n] == rivals[pupil] == 1}
    return pairs


def match(hand_ins: list[HandIn], roster: list[Listed]) -> dict[int, Listed]:
    """A school's numbers are not the platform's, so a number alone must first prove itself."""
    by_name = pair(hand_ins, roster, same_name)
    votes = [same_id(hand_ins[n], p) for n, p in by_name.items() if hand_ins[n].id and p.ids]
    same_numbers = 2 * sum(votes) > len(votes) or not by_name

    def by_id(hand_in: HandIn, pupil: Listed) -> bool:
        return same_id(hand_in, pupil) and (same_numbers or not hand_in.id.isdigit())

    def by_words(hand_in: HandIn, pupil: Listed) -> bool:
        told_apart = by_name and same_numbers and hand_in.id and pupil.ids
        return same_name(hand_in, pupil) and not told_apart

    return pair(
        hand_ins,
        roster,
        lambda hand_in, pupil: by_id(hand_in, pupil) and same_name(hand_in, pupil),
        by_id,
        lambda hand_in, pupil: by_words(hand_in, pupil) and hand_in.name == pupil.name,
        by_words,
    )


def enrol(download: Download, roster: list[Listed]) -> None:
    """Name the hand-ins as the class list does, and add an empty one for each pupil without."""
    if download.layout == "google":
        _part_namesakes(download, roster)
    pairs = match(download.hand_ins, roster)
    unmatched = [hand_in for n, hand_in in enumerate(download.hand_ins) if n not in pairs]
    for n, pupil in pairs.items():
        download.hand_ins[n].name = pupil.name
    for hand_in in unmatched:
        hand_in.problems.append("This work could not be matched with one pupil on the class list.")
    absent = [pupil for pupil in roster if pupil not in pairs.values()]
    why = "No work could be matched with this pupil." if unmatched else "Nothing was handed in."
    listed = [download.hand_ins[n] for n in pairs] + [
        HandIn(p.name, problems=[why]) for p in absent
    ]
    download.hand_ins = sorted(listed, key=lambda h: sort_key(f"{h.name} {h.id}")) + unmatched
    download.notices.append(f"The class list has {counted(len(roster), 'pupil')}.")
    if absent:
        download.notices.append(f"No work was found for: {listing([p.name for p in absent], 99)}.")
    if unmatched:
        names = listing([hand_in.name for hand_in in unmatched], 99)
        download.notices.append(f"This work is not matched with the class list: {names}.")


def _part_namesakes(download: Download, roster: list[Listed]) -> None:
    """Files with only a name on them may be the work of two pupils who share it."""
    for hand_in in list(download.hand_ins):
        if hand_in.owned and sum(same_name(hand_in, pupil) for pupil in roster) > 1:
            download.hand_ins.remove(hand_in)
            download.hand_ins += [
                HandIn(f"{hand_in.name} - {entry.path}", entries=[entry], owned=False)
                for entry in hand_in.entries
            ]
