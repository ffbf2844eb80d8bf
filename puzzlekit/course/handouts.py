"""The line of a pupil's notebook that holds a teacher's exercises.

It is compressed so that a pupil does not read the hints by accident. It is no secret.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable
from typing import Any

#: Format 1 had no files and no judges, and its cases had nothing typed, printed or changed.
FORMAT = 2
CALL = re.compile(r"""^use_exercises\(\s*("(?:[^"\\\n]|\\.)*"),\s*"([^"]*)""", re.M)


def pack(exercises: list[dict[str, Any]], cells: list[str], files: dict[str, bytes]) -> str:
    """The exercises, the cells in which pupils answer them, and the data files, as one word."""
    data = {name: base64.b64encode(content).decode() for name, content in files.items()}
    text = json.dumps({"format": FORMAT, "exercises": exercises, "cells": cells, "files": data})
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def unpack(packed: str) -> dict[str, Any]:
    try:
        content = json.loads(zlib.decompress(base64.b64decode(packed)))
        is_newer = content["format"] > FORMAT
    except (ValueError, TypeError, LookupError, zlib.error):
        raise ValueError(
            "The long line in this cell has been changed. Undo that, or copy the cell from a "
            "fresh copy of the notebook."
        ) from None
    if is_newer:
        raise ValueError("These exercises were made with a newer puzzlekit. Upgrade this one.")
    return content


def call(title: str, packed: str) -> str:
    """The line that gives a pupil's notebook its exercises."""
    return f'use_exercises({json.dumps(title, ensure_ascii=False)}, "{packed}")'


def found_in(cells: Iterable[str]) -> tuple[str, str]:
    """The title and the packed exercises in a notebook's code. Both are "" if it has none."""
    for match in filter(None, map(CALL.search, cells)):
        try:
            return json.loads(match[1]), match[2]
        except ValueError:
            return match[1], match[2]
    return "", ""
