"""Read text whose encoding nobody wrote down, and compare names however they are typed."""

import json
import re
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

#: The code pages of Windows, for zips and for text files. The first of equals is taken.
ZIP_PAGES = ("cp850", "cp852", "cp866", "cp857", "cp775", "cp737", "cp1252", "cp1250", "cp1251")
TEXT_PAGES = ("cp1252", "cp1250", "cp1251", "cp1254", "cp1257", "cp1253", "mac-roman")
#: Accented letters that names often have. Most Cyrillic and Greek ones count as common too.
COMMON = "áäåçéèíñóöøúüßëãąćęłńśżźčěřšžőığş"
#: Letters that Unicode does not take apart into a plain one and an accent.
PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def likeliest_page(data: bytes, pages: Sequence[str]) -> str:
    """The encoding in which some bytes look most like words.

    >>> likeliest_page("Paweł Żak".encode("cp852"), ZIP_PAGES)
    'cp852'
    >>> likeliest_page("Søren Müller".encode("cp850"), ZIP_PAGES)
    'cp850'
    """
    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return "utf-8"
    if sys.platform == "win32":  # The pupils' computers are probably set up like this one.
        pages = ["oem" if pages is ZIP_PAGES else "mbcs", *pages]
    return max(pages, key=lambda page: _wordlike(data[:100_000].decode(page, "replace")))


def _wordlike(text: str) -> int:
    score = 0
    for match in re.finditer(r"[^\x00-\x7f]", text):
        letter = match[0]
        before, after = (
            f" {text[match.start() - 1 : match.start()]}"[-1],
            text[match.end() : match.end() + 1],
        )
        if not letter.isalpha():
            score += 1 if letter in "’–—" else -3
            continue
        score += 2 if letter.lower() in COMMON or _script(letter) != "LATIN" else 1
        neighbours = [other for other in (before, after) if other.isalpha()]
        score -= 3 * any(_script(other) != _script(letter) for other in neighbours)
        score -= 3 * (letter.isupper() and before.islower())
        score -= 3 * (letter.islower() and after.isupper())
        score -= 2 * (letter in "èøñçã" and not after.isalpha())
    return score


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def decoded(data: bytes) -> str:
    """A text file as any editor or spreadsheet may have saved it."""
    encoding: str = json.detect_encoding(data)
    if encoding == "utf-8":
        encoding = likeliest_page(data, TEXT_PAGES)
    return data.decode(encoding, "replace")


def readable(name: str) -> str:
    """macOS keeps accents apart from their letters, and a file's name may not be Unicode at all."""
    if re.search("[\udc80-\udcff]", name):
        data = name.encode("utf-8", "surrogateescape")
        name = data.decode(likeliest_page(data, ZIP_PAGES), "replace")
    return unicodedata.normalize("NFC", name).encode("utf-8", "replace").decode("utf-8")


def folded(text: str) -> str:
    """Without capitals and accents.

    >>> folded("Łucja Żółć")
    'lucja zolc'
    """
    letters = unicodedata.normalize("NFKD", text.casefold().translate(PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def sort_key(name: str) -> str:
    """Żółć among the Zs, Łucja among the Ls, and 9 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), folded(name))
