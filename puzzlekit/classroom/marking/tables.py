"""Read the rows of a list as a teacher saves one: as CSV of any kind, as text, or from Excel."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from puzzlekit.classroom.marking.names import decoded

Rows = list[list[str]]


def read_rows(path: Path) -> Rows:
    """The rows that are not blank, with each cell as it was written."""
    data = path.read_bytes()
    try:
        rows = _from_excel(data) if data.startswith(b"PK\3\4") else _from_text(decoded(data))
    except (csv.Error, LookupError, ValueError, SyntaxError, zipfile.BadZipFile):
        raise ValueError(f"{path} cannot be read as a list. Save it as a CSV file.") from None
    return [row for row in rows if any(map(tidy, row))]


def tidy(cell: str) -> str:
    """A cell without stray spaces, unseen characters, or the marks that keep it text in Excel."""
    cell = re.sub("[\u200b-\u200f\u2060\ufeff\xad\x1a]", "", unicodedata.normalize("NFC", cell))
    return re.sub(r"""^="(.*)"$|^'(?=[\d=+@-])""", r"\1", " ".join(cell.split()))


def _from_text(text: str) -> Rows:
    if "\0" in text or text.startswith(("%PDF", "{\\rtf", "<")):
        raise ValueError
    text = re.sub(r"""\A\W?sep=.\W*?\n""", "", text)

    def parted(delimiter: str) -> Rows:
        lines, spaced = io.StringIO(text, newline=""), f'{delimiter} "' in text
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced))

    def regularity(rows: Rows) -> int:
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0)

    # Of equals, the comma comes last: it also parts "Lovelace, Ada".
    best = max(map(parted, "\t;|,"), key=regularity)
    return best if regularity(best) else parted(",")


def _from_excel(data: bytes) -> Rows:
    """The first sheet of an .xlsx file."""
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        shared = "xl/sharedStrings.xml"
        strings = ElementTree.fromstring(book.read(shared) if shared in book.namelist() else "<a/>")
        sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml"))
    rows = []
    for row in sheet.iterfind(".//{*}row"):
        cells: list[str] = []
        for cell in row.iterfind("{*}c"):
            column = 0
            for letter in cell.get("r", "").rstrip("0123456789"):
                column = 26 * column + ord(letter) - ord("A") + 1
            value = cell.findtext("{*}v", "")
            texts = (strings[int(value)] if cell.get("t") == "s" else cell).findall(".//{*}t")
            cells += [""] * (column - 1 - len(cells))
            cells.append("".join(text.text or "" for text in texts) if texts else value)
        rows.append(cells)
    return rows
