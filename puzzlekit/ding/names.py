"""The players' names. One player may be the person who is reading, who is spoken to as "you"."""

from collections.abc import Sequence

Names = Sequence[str]  # one for each seat


class SecondPerson(str):
    """The reader's name. Its type is the flag, so no code needs to know how it is spelt."""

    as_object = "you"


READER = SecondPerson("You")


def seat_names(players: int) -> tuple[str, ...]:
    return tuple([f"Seat {seat}" for seat in range(players)])


def read_names(typed: Sequence[object]) -> tuple[str, ...]:
    """Names as somebody typed them. To type the reader's name is to give the reader that seat."""
    return tuple([READER if name == READER else name for name in map(str, typed)])


def say(name: str, to_you: str, about_them: str, **blanks: object) -> str:
    """Fill in whichever of two sentences suits this player.

    >>> [say(name, "You hold {n}.", "{name} holds {n}.", n=3) for name in (READER, "Fox")]
    ['You hold 3.', 'Fox holds 3.']
    """
    return (to_you if isinstance(name, SecondPerson) else about_them).format(name=name, **blanks)


def as_object(name: str) -> str:
    """The name as it stands after a verb: "Fox pointed at you"."""
    return name.as_object if isinstance(name, SecondPerson) else name
