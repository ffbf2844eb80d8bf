"""Numbers, lists and values, as a sentence or a repr gives them."""

import hashlib
import reprlib
from collections.abc import Iterable, Mapping, Sequence

from puzzlekit.text.language import Plural, Text, _, joined

n_cards = Plural("{n:,} card", "{n:,} cards")
LAST_IN_LIST = {"and": _("{others} and {last}"), "or": _("{others} or {last}")}


def brief(value: object) -> str:
    """A repr that stays short, whatever it is given.

    >>> brief(list(range(1000)))
    '[0, 1, 2, 3, 4, 5, ...]'
    """
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to write out an integer of thousands of digits.
        return "a huge number"


def cut(text: str, most: int) -> str:
    """A text of at most so many letters."""
    return text if len(text) <= most else text[: most - 1] + "…"


def listing(things: Iterable[object], most: int = 8, last: str = "and") -> str:
    """Things as a sentence lists them.

    >>> listing([1, 2, 3]), listing("AB", last="or")
    ('1, 2 and 3', 'A or B')
    >>> listing(range(100), most=3)
    '0, 1, 2 and 97 more'
    """
    words = [thing if isinstance(thing, Text) else str(thing) for thing in things]
    if len(words) > most:
        words[most:] = [_("{n} more", n=len(words) - most)]
    if len(words) < 2:
        return joined(words)
    return LAST_IN_LIST[last].format(others=joined(words[:-1], ", "), last=words[-1])


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, in English only. What a player reads needs a `Plural`.

    >>> counted(1, "tile"), counted(1500, "tile"), counted(2, "pass", "passes")
    ('1 tile', '1,500 tiles', '2 passes')
    """
    return f"{number:,} {noun_for(number, noun, plural)}"


def noun_for(number: int, noun: str, plural: str = "") -> str:
    """The noun alone, in the form that goes with the number.

    >>> noun_for(1, "tile"), noun_for(2, "tile")
    ('tile', 'tiles')
    """
    return noun if number == 1 else plural or f"{noun}s"


def common_start(texts: Sequence[str]) -> str:
    """The characters with which all of the texts begin.

    >>> common_start(["tiles", "tiling"])
    'til'
    """
    first = texts[0] if texts else ""
    for length in range(len(first)):
        if any(text[length : length + 1] != first[length] for text in texts):
            return first[:length]
    return first


def digest(data: object) -> str:
    """Eight characters that change with the data, so that a repr shows a change in a picture."""
    return hashlib.sha256(repr(data).encode("utf-8")).hexdigest()[:8]


def sentences_about(things: Mapping[str, Sequence[object]]) -> list[str]:
    """Each sentence with its things listed in the gap. A sentence about nothing is left out.

    >>> sentences_about({"Late: {}.": ["Ada", "Bo"], "Absent: {}.": []})
    ['Late: Ada and Bo.']
    """
    return [sentence.format(listing(some, most=99)) for sentence, some in things.items() if some]
