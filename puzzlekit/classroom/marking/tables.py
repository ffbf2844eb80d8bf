"""Read a table as a teacher saves one (CSV of any kind, text, or Excel), and write one."""

import csv
import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

from puzzlekit.text.decoding import decode, encoding_of
from puzzlekit.text.spreadsheet import csv_text
from puzzlekit.text.words import listing

Rows = list[list[str]]

#: A title or a note may stand above the headings, in so many rows at most.
ROWS_ABOVE = 10
EXCEL = b"PK\3\4"  # how an .xlsx file starts
UNREADABLE = "{path} cannot be read as a table. Save it as a CSV file."


def read_rows(path: Path) -> Rows:
    """The rows that are not blank, with each cell as it was written."""
    data = path.read_bytes()
    rows = _from_excel(data, path) if data.startswith(EXCEL) else _from_text(decode(data), path)
    rows = [row for row in rows if any(map(tidy, row))]
    # A table need not begin in the first column.
    margin = min((next(n for n, cell in enumerate(row) if tidy(cell)) for row in rows), default=0)
    return [row[margin:] for row in rows]


def guessed_letters(path: Path, texts: Iterable[str]) -> list[str]:
    """A warning, if some texts from a file have letters that its bytes do not settle."""
    data, doubtful = path.read_bytes(), [f"“{text}”" for text in texts if not text.isascii()]
    if not doubtful or data.startswith(EXCEL) or encoding_of(data).lower().startswith("utf"):
        return []
    return [
        f"{path} is not saved as Unicode, so the letters of these are a guess: "
        f"{listing(doubtful, most=99)}. If one is wrong, open the file, check that it is right "
        "there, and save it as “CSV UTF-8”."
    ]


def as_csv(rows: Iterable[Iterable[object]], delimiter: str) -> bytes:
    """The byte order mark at its start tells Excel that it is UTF-8."""
    return csv_text(rows, delimiter, newline="\r\n").encode("utf-8-sig", errors="replace")


def tidy(cell: str) -> str:
    """A cell without stray spaces, unseen characters, or the marks that keep it text in Excel."""
    cell = re.sub("[\u200b-\u200f\u2060\ufeff\xad\x1a]", "", unicodedata.normalize("NFC", cell))
    return re.sub(r"""^="(.*)"$|^'(?=[\d=+@-])""", r"\1", " ".join(cell.split()))


def number_in(cell: str) -> Fraction | None:
    """The value of a cell such as "2", "0.5" or "0,5"."""
    text = tidy(cell).replace(",", ".")
    return Fraction(text) if re.fullmatch(r"\d+\.?\d*|\.\d+", text) else None


def as_id(cell: str) -> str:
    """A spreadsheet may write 12 as 12.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)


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
