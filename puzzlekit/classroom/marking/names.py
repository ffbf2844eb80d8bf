"""Compare and sort pupils' names however they are typed, and make file names of them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

#: Letters that Unicode does not take apart into a plain one and an accent.
PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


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


@lru_cache(maxsize=10_000)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", re.sub("['’]", "", folded(text))))


def same_name(one: str, other: str) -> bool:
    """The surname may be first or last, and Canvas leaves out the spaces.

    >>> same_name("Ada King", "kingada"), same_name("Ada King", "Ada Maria King")
    (True, False)
    """
    return not _spellings(one).isdisjoint(_spellings(other))


@lru_cache(maxsize=10_000)
def _spellings(name: str) -> frozenset[str]:
    words = words_of(name)
    return frozenset("".join(words[n:] + words[:n]) for n in range(len(words)))


def may_be_same(one: str, other: str) -> bool:
    """Whether two names do not contradict each other. That alone is no proof."""
    shorter, longer = sorted((set(words_of(one)), set(words_of(other))), key=len)
    return same_name(one, other) or (bool(shorter) and shorter <= longer)


def label(name: str, id: str) -> str:
    """A name, with the id that tells namesakes apart."""
    return name if id in ("", name) else f"{name} ({id})"


def file_stems(pupils: Iterable[tuple[str, str]]) -> list[str]:
    """The start of a file name for each name and id, which any system takes and no two share.

    >>> file_stems([("Ada/Bo", ""), ("Sam", "7"), ("ada:bo", "")])
    ['Ada Bo', 'Sam 7', 'ada bo (2)']
    """
    stems: dict[str, str] = {}
    for name, id in pupils:
        stem = free = for_a_file(name if id == name else f"{name[:50]} {id}") or "pupil"
        number = 1
        while free.casefold() in stems:
            free = f"{stem} ({(number := number + 1)})"
        stems[free.casefold()] = free
    return list(stems.values())


def for_a_file(name: str) -> str:
    return " ".join(re.sub(r'[<>:"/\\|?*_~\x00-\x1f]', " ", name).split())[:70].strip(". ")


def printable(text: str) -> str:
    """A pupil's text cannot steer the terminal."""
    return "".join(filter(str.isprintable, text))
