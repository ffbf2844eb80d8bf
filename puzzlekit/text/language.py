"""What a player reads, in each player's own language. A language is one file in languages/.

Code writes `_("Tile {label} fits.", label=3)`. That is an English string which remembers its
template and its values. So `translate` can say it again for whoever is shown it, and a game
need not know who reads what. docs/maintaining.md has the rules for writing and for translating.
"""

import io
import re
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations
from pathlib import Path
from typing import Any, NamedTuple

CATALOGUES = {path.stem: path for path in Path(__file__).with_name("languages").glob("*.po")}
LANGUAGES = ("en", *sorted(CATALOGUES))
BLANK = re.compile(r"\{(\w+):?([^}]*)\}")  # Its name, and perhaps a form or a number's format.
_chosen = "en"


class Text(str):
    """English that can be translated. An f-string or a + makes it plain English for good."""

    __slots__ = ("template", "blanks")
    template: "str | Plural"
    blanks: Any  # Their values by name. From `joined`, the parts, with the template between them.

    def format(self, **blanks: Any) -> "Text":  # type: ignore[override]
        """Fill in the blanks of a text that was made without them."""
        text = Text(self.format_map(blanks))
        text.template, text.blanks = self, blanks
        return text


def _(template: str, /, **blanks: Any) -> str:
    """Mark English for translation, and fill in its blanks if they are given."""
    text = Text(template.format_map(blanks) if blanks else template)
    text.template, text.blanks = template, blanks
    return text


class Plural(NamedTuple):
    """Words that depend on a number, {n}. Call it with the number, and any other blanks."""

    one: str
    many: str

    def __call__(self, n: int, **blanks: Any) -> str:
        text = Text((self.one if n == 1 else self.many).format(n=n, **blanks))
        text.template, text.blanks = self, blanks | {"n": n}
        return text


def joined(parts: Iterable[str], between: str = " ") -> str:
    """Like `str.join`, but the parts can still be translated."""
    parts = list(parts)
    text = Text(between.join(parts))
    text.template, text.blanks = between, parts
    return text


class SecondPerson(Text):
    """The reader's name. Code tests for this type, and so need not know how the name is spelt."""

    def __init__(self, word: str) -> None:
        self.template, self.blanks = word, {}


READER = SecondPerson("You")


def set_language(language: str) -> None:
    """Show games, cards and printed sheets in this language from now on: "en" or "pl"."""
    global _chosen
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {str(LANGUAGES)[1:-1]}, not {language!r}.")
    _chosen = language


def chosen_language() -> str:
    return _chosen


def translate(data: Any, language: str | None = None) -> Any:
    """A text, or all the texts in some lists and dicts, in this language or else the chosen one.

    >>> translate({"id": "Cat", "name": _("Cat")}, "pl")
    {'id': 'Cat', 'name': 'Kot'}
    """
    language = language or _chosen
    if language == "en":
        return data
    if isinstance(data, dict):
        return {key: translate(value, language) for key, value in data.items()}
    if type(data) in (list, tuple):
        return [translate(each, language) for each in data]
    return _said_in(language, data)


def page_words(language: str) -> dict[str, str]:
    """The translation of all that a page's JavaScript says by itself."""
    entries = [] if language == "en" else _file(language).translated_entries()
    return {each.msgid: each.msgstr for each in entries if ".js" in str(each.occurrences)}


def _said_in(language: str, text: str, form: str = "") -> str:
    """A translation may have several forms, as in "karta | acc: kartę". {card:acc} asks for one."""
    if not isinstance(text, Text):
        return text
    english, blanks = text.template, text.blanks
    if isinstance(english, Plural):
        found = _catalogue(language).ngettext(*english, blanks["n"])
    elif isinstance(blanks, list):
        return english.join(_said_in(language, part, form) for part in blanks)
    else:
        found = _catalogue(language).gettext(english)
    usual, *others = found.split(" | ")
    forms = dict(other.split(": ", 1) for other in others)
    to_reader = [f"you-{name}" for name in blanks if isinstance(blanks[name], SecondPerson)]
    template = next((forms[each] for each in (form, *to_reader) if each in forms), usual)

    def fill(blank: re.Match[str]) -> str:
        value = getattr(blanks[blank[1]], "as_text", blanks[blank[1]])  # A card has one.
        if isinstance(value, str):
            return _said_in(language, value, blank[2] or form)
        return format(value, blank[2])

    return BLANK.sub(fill, template) if blanks else template


@cache
def _file(language: str) -> Any:
    import polib

    return polib.pofile(CATALOGUES[language].read_text(encoding="utf-8"))


@cache
def _catalogue(language: str) -> GNUTranslations:
    return GNUTranslations(io.BytesIO(_file(language).to_binary()))
