"""Read a class list: each pupil's whole name, and whatever else tells who they are.

A list whose names are not certain is refused, with the way to make them so.
"""

import re
from pathlib import Path

from puzzlekit.classroom.marking.gradebooks import pupils_in
from puzzlekit.classroom.marking.names import folded, words_of
from puzzlekit.classroom.marking.owners import ALIAS, Listed, aliases_in
from puzzlekit.classroom.marking.tables import ROWS_ABOVE, Rows, as_id, padded, read_rows, tidy

#: The words that tell what a column holds.
HEADING_WORDS = {
    "first": "first firstname given givenname forename forenames christian imię imiona vorname "
    "prénom prénoms voornaam förnamn fornavn jméno meno имя ім'я",
    "last": "last lastname surname family familyname nazwisko nachname familienname famille "
    "apellido apellidos cognome sobrenome apelido achternaam efternamn efternavn etternavn "
    "příjmení priezvisko фамилия прізвище",
    "id": "id identifier identyfikator idnumber studentid userid username login email mail number",
    "name": "name names fullname nazwa nom nome nombre nombres naam namn navn фио піб",
    # These mean the name if they stand alone.
    "pupil": "student students pupil pupils learner participant user uczeń ucznia uczniowie élève "
    "élèves schüler schülerin alumno alumnos alumna alunno aluno ученик учень",
}
#: Other words that such a heading may have. With any further word it is, say, a parent's name.
FILLERS = (
    "full display legal preferred address s e and of i et und y de del du l pełna complet completo "
    "moodle canvas github sis roster"
)
KINDS = {word: kind for kind, words in HEADING_WORDS.items() for word in words_of(words)}
KINDS |= dict.fromkeys(words_of(FILLERS), "")
#: A row is nobody if it is a total, a comment, a rule, or a note such as "Printed: 4 May".
NOT_A_PUPIL = re.compile(r"(?i)test student(\t.*)?|totals?\b[\W\d]*|#\D.*|\W*|[^\t]*:(\t.*|[^\t]*)")
CODE = re.compile(r"[\d@]")
ADVICE = "Put Name above the column of names, or First name and Last name above two."


def read_roster(path: Path) -> list[Listed]:
    written = read_rows(path)
    rows = padded([[tidy(cell) for cell in row] for row in written])
    start = _row_of_headings(rows)
    kinds = [_kind(cell) for cell in rows[start - 1]] if start else []
    if "last" not in kinds and (pupils := pupils_in(written)):
        return pupils
    headings = rows[start - 1] if start else []
    body = [row for row in rows[start:] if not _is_nobody(row, kinds)]
    # Without quotes around it, "Lovelace, Ada" is two cells, and the second has a space first.
    is_plain = all(cell[:1] in " " for row in written[start:] for cell in row[1:])
    is_plain = is_plain and not any(CODE.search(cell) for row in body for cell in row[1:])
    if any(headings[1:]) or (start and not any(any(row[1:]) for row in body)):
        names = _name_columns(kinds, body, headings, path)
    elif body and (not is_plain or (not start and _starts_with_a_title(body))):
        line = ", ".join(filter(None, body[0]))[:60]
        raise ValueError(f"In {path}, it is not clear what “{line}” is. {ADVICE}")
    else:
        names, kinds = list(range(len(body[0]))) if body else [], []
    for cell in (row[n] for row in padded(written)[start:] for n in names):
        # Two stray quotation marks make one name of all the lines between them.
        if len(re.findall(r"(?m)^.*\w[ ,;\t]+\w", cell)) > 1:
            raise ValueError(f"In {path}, several lines are in one cell: {cell[:60]!r}.")
    ids = [n for n, kind in enumerate(kinds) if kind == "id" and not _counts_rows(body, n)]
    roster = []
    for row in body:
        own_ids = tuple(as_id(row[n]) for n in ids if row[n])
        if name := " ".join(row[n] for n in names if row[n]) or max(own_ids, default=""):
            roster.append(Listed(name, own_ids, aliases=aliases_in(headings, row)))
    if not roster:
        raise ValueError(f"{path} names no pupils. {ADVICE}")
    return roster


def _kind(heading: str) -> str:
    """What a column holds: "first", "last", "name", "id", "alias", or "" for anything else.

    >>> [_kind(h) for h in ("Legal Surname", "Nazwisko i imię ucznia", "Student ID", "Class name")]
    ['last', 'name', 'id', '']
    """
    words = words_of(re.sub(r"\(.*\)|\bl['’]|['’]s\b", " ", heading))
    if words == ALIAS:
        return "alias"
    if any(word not in KINDS for word in words):
        return ""
    kinds = [KINDS[word] for word in words]
    if "id" in kinds or words == ("user", "name"):
        return "id"
    # "First name" is one part of a name, but "Nom et prénom" and "Surname and name" are both.
    joined = "name" in kinds and re.search(r"[,/&]| (and|et|und|e|y|i) ", folded(heading))
    parts = {"first", "last"}.intersection(kinds)
    if len(parts) == 1 and not joined:
        return parts.pop()
    return "name" if any(kinds) else ""


def _row_of_headings(rows: Rows) -> int:
    """Its number from 1, or 0. A title such as "Students" is like one, so the fullest is taken."""
    found = [(0, 0, 0)]
    for number, row in enumerate(rows[:ROWS_ABOVE], start=1):
        kinds = [_kind(cell) for cell in row if cell]
        if set(kinds) == {"id"} or {"first", "last", "name"}.intersection(kinds):
            found.append((sum(map(bool, kinds)), len(kinds), -number))
    return -max(found)[2]


def _is_nobody(row: list[str], kinds: list[str]) -> bool:
    """The headings may come again on each printed page."""
    line = "\t".join(filter(None, row))
    return bool(NOT_A_PUPIL.fullmatch(line)) or [_kind(cell) for cell in row] == kinds


def _name_columns(kinds: list[str], body: Rows, headings: list[str], path: Path) -> list[int]:
    first, last, name = (kinds.index(k) if k in kinds else None for k in ("first", "last", "name"))
    if name is None or None not in (first, last):
        names = [n for n in (first, last) if n is not None]
    else:  # Beside a column for one part of the name, "Name" is the other part, or the whole.
        names = [n for n in (first, name, last) if n is not None]
        if all(row[n] in row[name] for row in body for n in names):
            names = [name]
    if len(names) == 1 and sum(" " in row[names[0]] for row in body) * 2 <= len(body):
        for n, kind in enumerate(kinds):  # Most names are one word. Is the rest in another column?
            words = {row[n] for row in body if row[n][1:] and not CODE.search(row[n])}
            if not kind and len(words) * 2 > len(body):
                raise ValueError(
                    f"In {path}, it is not clear whether “{headings[n]}” is part of the name. "
                    f"{ADVICE} If it is not, delete that column."
                )
    return names


def _starts_with_a_title(body: Rows) -> bool:
    """Whether the first line is unlike the others: it alone has a number, or is a single word."""
    lines = [" ".join(row).strip() for row in body]
    shapes = [(bool(CODE.search(line)), " " in line) for line in lines]
    has_code, is_whole = usual = max(shapes, key=shapes.count)
    return shapes[0][0] != has_code or (shapes[0][1] < is_whole and shapes.count(usual) > 1)


def _counts_rows(body: Rows, column: int) -> bool:
    """1, 2, 3 and so on are nobody's id, whatever the heading says."""
    return all(row[column].rstrip(".") == str(n) for n, row in enumerate(body, start=1))
