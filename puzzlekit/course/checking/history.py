"""What became of each exercise before this kernel started. It is for `progress`, never for marks.

There are two sources: a small record that `check` keeps beside the exercises, and the saved
notebooks themselves. None of the saved code is run.
"""

import ast
import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import Any

from puzzlekit import saving
from puzzlekit.course import copies, lessons
from puzzlekit.course.checking import worked
from puzzlekit.course.checking.definitions import code_of, definition
from puzzlekit.course.checking.verdict import Verdict, in_notebook
from puzzlekit.course.exercise import Function
from puzzlekit.course.own.packing import found_in

CHECKS_FILE = ".puzzlekit-checks.json"
STUB = "stub"  # the fingerprint of a function that is as it was handed out


class Standing(Enum):
    PASSED = "✔ {name}: passed"
    FAILED = "✘ {name}: not right yet"
    NOT_STARTED = "○ {name}: not started"
    PASSED_EARLIER = "✔ {name}: passed earlier, but has not been run in this kernel"
    SAVED_AS_PASSED = (
        "✔ {name}: passed earlier, says its saved output, but has not been run in this kernel"
    )
    FAILED_EARLIER = "✘ {name}: not right at its last check, and has not been run in this kernel"
    CHANGED = "? {name}: changed since its last check, and has not been run in this kernel"
    WRITTEN = "? {name}: written, but has not been run in this kernel"


class History:
    """The exercises' folder as it is on disk."""

    def __init__(self) -> None:
        self.home, self.course = _exercises_folder(), lessons.in_use().title

    def key(self, name: str) -> str:
        """An exercise's name in the record. Another course may have one of the same name."""
        return f"{self.course}: {name}" if self.course else name

    def standing(self, name: str) -> Standing:
        versions, last = self.versions(name), self.checks.get(self.key(name))
        written = set(versions) - {STUB}
        if isinstance(last, dict):
            # If the notebooks have not been saved since the check, the check is the newer news.
            if last.get("code") in written or last.get("saved") == versions or not versions:
                return Standing.PASSED_EARLIER if last.get("passed") else Standing.FAILED_EARLIER
            return Standing.CHANGED if written else Standing.NOT_STARTED
        if not written:
            return Standing.NOT_STARTED
        return Standing.SAVED_AS_PASSED if self._output_says_passed(name) else Standing.WRITTEN

    def versions(self, name: str) -> list[str]:
        """The fingerprints of an exercise's answers in the saved notebooks."""
        sources = (_text(cell.get("source")) for cell in self.cells)
        return sorted({mark for source in sources for mark in _fingerprints(name, source)})

    @cached_property
    def checks(self) -> dict[str, Any]:
        return _read(self.home / CHECKS_FILE)

    @cached_property
    def cells(self) -> list[dict[str, Any]]:
        cells = []
        for path in sorted(self.home.glob("*.ipynb")):
            with suppress(TypeError, KeyError):
                code = [cell for cell in _read(path)["cells"] if cell["cell_type"] == "code"]
                title, _ = found_in(_text(cell.get("source")) for cell in code)
                cells += code if title == self.course else []
        return cells

    def _output_says_passed(self, name: str) -> bool:
        """A folder may have no record. A saved check then begins with "name: passed"."""
        outputs = [output for cell in self.cells for output in cell.get("outputs") or []]
        texts = [_text(output.get("data", {}).get("text/plain")) for output in outputs]
        return any(text.startswith(f"{name}: passed\n") for text in texts)


def remember(verdict: Verdict, function: Function) -> None:
    """Record a check, if this is a learner's folder and it can be written to."""
    with suppress(OSError, ValueError):
        past = History()
        if verdict.status == "not started" or not _keeps_records(past.home):
            return
        tree = definition(code_of(function))
        last = {
            "passed": bool(verdict),
            "code": tree and _fingerprint(tree),
            "saved": past.versions(verdict.name),
        }
        if past.checks.get(key := past.key(verdict.name)) != last:
            text = json.dumps(past.checks | {key: last}, indent=1)
            saving.write(past.home / CHECKS_FILE, text.encode("utf-8"))


def _exercises_folder() -> Path:
    here = Path()
    with suppress(OSError):  # The working folder may have been deleted.
        here = here.resolve()
        beside = (here.parent if here.name == "notebooks" else here) / "exercises"
        return beside if beside.is_dir() else here
    return here


def _keeps_records(home: Path) -> bool:
    """Nothing is written into the kit's own copy of the course, or beside a stray script."""
    if (home.parent / copies.RECORD).exists():
        return True
    return in_notebook() and not home.is_relative_to(copies.material())


def _fingerprints(name: str, source: str) -> Iterator[str]:
    if f"def {name}(" not in source:
        return
    python = [line for line in source.splitlines() if not line.startswith(("%", "!"))]
    try:
        statements = ast.parse("\n".join(python)).body
    except (SyntaxError, ValueError):
        yield "unfinished"
        return
    for tree in statements:
        if isinstance(tree, ast.FunctionDef) and tree.name == name:
            yield STUB if worked.is_stub(name, tree) else _fingerprint(tree)


def _fingerprint(tree: ast.FunctionDef) -> str:
    parts = [*map(ast.unparse, [*tree.decorator_list, tree.args]), *worked.body(tree)]
    return hashlib.sha256(json.dumps(parts).encode("utf-8")).hexdigest()[:12]


def _text(lines: Any) -> str:
    return "".join(lines or "")


def _read(path: Path) -> dict[str, Any]:
    """A JSON file. One that is missing or damaged counts as empty."""
    with suppress(OSError, ValueError):
        if isinstance(content := json.loads(path.read_text(encoding="utf-8-sig")), dict):
            return content
    return {}
