"""Rows as CSV that a spreadsheet shows as they were meant."""

import csv
import io
import re
from collections.abc import Iterable

#: What a spreadsheet would take for a formula, or would turn into a date or another number.
MISREAD = re.compile(r"\s*[=+\-@]|[\t\r]|(0\d+|\d{12,}|\d+([-/.,:eE]\d+)+)$")


def as_cell(value: object, delimiter: str = ",") -> object:
    """Text stays text if it follows a quote. Where semicolons part the cells, a half is 0,5.

    >>> as_cell("=1+1"), as_cell("3/4"), as_cell(-2), as_cell(0.5, ";")
    ("'=1+1", "'3/4", -2, '0,5')
    """
    if isinstance(value, str) and MISREAD.match(value):
        return f"'{value}"
    if isinstance(value, float) and delimiter == ";":
        return str(value).replace(".", ",")
    return value


def csv_text(
    rows: Iterable[Iterable[object]], delimiter: str = ",", newline: str = "\n", guard: bool = True
) -> str:
    """Without `guard`, each cell stays as it is, for a file that goes back to another program."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=newline)
    writer.writerows([as_cell(v, delimiter) for v in row] if guard else row for row in rows)
    return text.getvalue()


def for_excel(text: str) -> bytes:
    """Excel garbles accents unless a byte order mark says UTF-8. Plain ASCII needs no mark.

    >>> for_excel("Zoe"), for_excel("Zoë")
    (b'Zoe', b'\\xef\\xbb\\xbfZo\\xc3\\xab')
    """
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")
