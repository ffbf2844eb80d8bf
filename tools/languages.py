"""Bring each language's catalogue up to date with the source, or start a new one.

python tools/languages.py       adds new English to each catalogue, and drops what has gone
python tools/languages.py de    also starts puzzlekit/text/languages/de.po
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "puzzlekit"
FOLDER = PACKAGE / "text" / "languages"
MARKS = {
    "python": ("*.py", {"_": None, "SecondPerson": None, "Plural": (1, 2)}),
    "javascript": ("*.js", {"say": None}),
}


def english() -> Catalog:
    """Everything that is marked for translation, with the files that it is in."""
    found = Catalog(project="puzzlekit")
    for method, (pattern, marks) in MARKS.items():
        for path in sorted(PACKAGE.rglob(pattern)):
            file = path.relative_to(PACKAGE)
            if "vendor" not in file.parts:
                for line, text, *_ in extract_from_file(method, path, marks):
                    found.add(text, locations=[(file.as_posix(), line)])
    return found


def update(language: str, source: Catalog) -> None:
    """A translation whose English has changed a little is kept, and flagged as fuzzy."""
    path, catalogue = FOLDER / f"{language}.po", Catalog(language, "puzzlekit", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    catalogue.update(source, update_creation_date=False)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Other tools would refuse {card:acc} as a Python format.
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    source = english()
    for language in {*sys.argv[1:], *(path.stem for path in FOLDER.glob("*.po"))}:
        update(language, source)
