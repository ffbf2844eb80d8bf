"""From a file's bytes to numbered lines, whichever editor saved them."""

import codecs
import re
from typing import NamedTuple

from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError

MAX_BYTES = 10_000_000
MAX_LINES = 400_000

BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16, whose mark is the start of this one.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
DOCUMENTS = "{\\rtf", "PK\x03\x04", "%PDF"
INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\x1a]")
ODD_SPACE = re.compile(r"[^\S \t]")
BEFORE_COMMENT = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^"/]|(?<=\S)/|/(?!/))*+(?=//)')
HASH_COMMENT = re.compile(r"\s*+#\s++[^\W_].*?(?<=[^\W_xo01])[^\W_]", re.IGNORECASE)
RULER = re.compile(r"\s*+(={3,}|~{3,}|```\w*)$")


class Line(NamedTuple):
    """A line with something on it. `blanks` is how many blank lines lie just above it."""

    number: int
    text: str
    blanks: int = 0

    def error(self, cause: str) -> PuzzleError:
        """An error that names this line."""
        return PuzzleError(f"Line {self.number}: {cause}")

    def quoted(self) -> str:
        """The line, kept short, for use in a message."""
        return brief(self.text.strip())


def decode(data: bytes) -> tuple[str, bool]:
    """Bytes as text, and whether a Windows code page had to be guessed for want of Unicode."""
    if len(data) > MAX_BYTES:
        raise PuzzleError(f"The file is too big: the limit is {MAX_BYTES:,} bytes.")
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, errors="replace"), False
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4:  # In UTF-16, every other byte of plain text is zero.
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace"), False
    try:
        return data.decode("utf-8"), False
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace"), True


def split_lines(text: str) -> list[Line]:
    """The lines that say something, without comments and trailing spaces."""
    if len(text) > MAX_BYTES:
        raise PuzzleError(f"The text is too long: the limit is {MAX_BYTES:,} characters.")
    if "\0" in text or text.startswith(DOCUMENTS):
        raise PuzzleError("This is not plain text. Save the puzzle as a plain text (.txt) file.")
    rows = INVISIBLE.sub("", text).replace("\r\r\n", "\n").splitlines()
    if len(rows) > MAX_LINES:
        raise PuzzleError(f"The text has too many lines: the limit is {MAX_LINES:,}.")
    lines = []
    blanks = run = 0
    for number, row in enumerate(rows, start=1):
        row = ODD_SPACE.sub(" ", row).rstrip()
        if not row or RULER.match(row):
            run += 1
            continue
        blanks, run = max(blanks, run), 0  # Blank lines above and below a comment count once.
        if row := without_comment(row):
            lines.append(Line(number, row, blanks))
            blanks = 0
    return lines


def without_comment(row: str) -> str:
    """The row up to a `//` outside quotes. A row of words after `# ` is all comment."""
    if "//" in row and (kept := BEFORE_COMMENT.match(row)):
        row = kept[0].rstrip()
    return "" if HASH_COMMENT.match(row) else row
