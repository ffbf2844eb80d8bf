"""The kinds of thing that can be wrong with an answer. Code compares these, never the words."""

from enum import StrEnum, auto


class Trouble(StrEnum):
    # The guard had to stop it.
    TOO_SLOW = auto()
    TOO_BIG = auto()
    FLOOD = auto()
    ASKS = auto()
    EXITS = auto()
    ENDLESS = auto()
    LISTS = auto()
    # It ended by itself.
    ERROR = auto()
    PARAMETERS = auto()
    CHANGES_INPUT = auto()
    PRINTS = auto()
    NO_RETURN = auto()
    WRONG_KIND = auto()
    UNHASHABLE = auto()
    NOT_A_SET = auto()
    WRONG_VALUE = auto()
    #: Its answers are just those of one of the exercise's usual mistakes.
    USUAL_MISTAKE = auto()
    #: The exercise's judge found fault with it, and said why.
    JUDGED = auto()
    #: It has the kit do the very job that was set.
    BORROWED = auto()


#: The right items, held in something that a later exercise cannot use.
WRONG_WRAPPING = (Trouble.UNHASHABLE, Trouble.NOT_A_SET)
