"""Read a table as a teacher saves one: as CSV of any kind, as text, or from Excel."""

import csv
import io
import re
import unicodedata
import warnings
from collections import Counter
from pathlib import Path

from puzzlekit.text.decoding import decode

Rows = list[list[str]]

#: A title or a note may stand above the headings, in so many rows at most.
ROWS_ABOVE = 10
UNREADABLE = "{path} cannot be read as a table. Save it as a CSV file."


def read_rows(path: Path) -> Rows:
    """The rows that are not blank, with each cell as it was written."""
    data = path.read_bytes()
    rows = _from_excel(data, path) if data.startswith(b"PK\3\4") else _from_text(decode(data), path)
    rows = [row for row in rows if any(map(tidy, row))]
    # A table need not begin in the first column.
    margin = min((next(n for n, cell in enumerate(row) if tidy(cell)) for row in rows), default=0)
    return [row[margin:] for row in rows]


def tidy(cell: str) -> str:
    """A cell without stray spaces, unseen characters, or the marks that keep it text in Excel."""
    cell = re.sub("[\u200b-\u200f\u2060\ufeff\xad\x1a]", "", unicodedata.normalize("NFC", cell))
    return re.sub(r"""^="(.*)"$|^'(?=[\d=+@-])""", r"\1", " ".join(cell.split()))


def padded(rows: Rows) -> Rows:
    """The rows, each as long as the longest."""
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _from_text(text: str, path: Path) -> Rows:
    if "\0" in text or text.startswith(("%PDF", "{\\rtf", "<")):
        raise ValueError(UNREADABLE.format(path=path))
    text = re.sub(r"""\A\W?sep=.\W*?\n""", "", text).rstrip("\x1a")

    def parted(delimiter: str) -> Rows:
        """An extra line is added, which a quotation mark that is never closed would swallow."""
        lines, spaced = io.StringIO(f"{text}\nend", newline=""), f'{delimiter} "' in text
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced))

    def regularity(rows: Rows) -> int:
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    try:  # Of equals, the comma comes last: it also parts "Lovelace, Ada".
        best = max(map(parted, "\t;|,"), key=regularity)
        *rows, last = best if regularity(best) else parted(",")
    except csv.Error:
        raise ValueError(UNREADABLE.format(path=path)) from None
    if last != ["end"]:
        start = last[-1].splitlines()[0][:40]
        raise ValueError(f"In {path}, the quotation mark before “{start}” is never closed.")
    return rows


def _from_excel(data: bytes, path: Path) -> Rows:
    """The first sheet of an .xlsx file."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            sheet = openpyxl.load_workbook(io.BytesIO(data), data_only=True).worksheets[0]
    except Exception:  # A damaged file can fail in the zip, in its XML or in openpyxl.
        raise ValueError(UNREADABLE.format(path=path)) from None
    return [["" if value is None else str(value) for value in row] for row in sheet.values]
