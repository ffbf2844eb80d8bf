"""What became of each exercise before this kernel started. It is for `progress`, never for marks.

There are two sources: a small record that `check` keeps beside the exercises, and the saved
notebooks themselves. None of the saved code is run.
"""

import ast
import hashlib
import json
import linecache
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import Any

from puzzlekit import saving
from puzzlekit.course import copies
from puzzlekit.course.cells import statements
from puzzlekit.course.checking.definitions import body, code_of, definition, is_stub
from puzzlekit.course.checking.verdict import Verdict, in_notebook, show
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.course.handouts import found_in
from puzzlekit.text.notebooks import NotebookCell, read_cells

RECORD_FILE = ".puzzlekit-{}.json"
BREAK = 3600  # After so many seconds without a try, an exercise is taken up afresh.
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
    NOT_SAVED = "? {name}: passed earlier, but that answer is not in the saved notebook"
    CHANGED = "? {name}: changed since its last check, and has not been run in this kernel"
    WRITTEN = "? {name}: written, but has not been run in this kernel"


class Record:
    """A small hidden file beside the exercises. A room gets it with the rest of a pupil's work."""

    def __init__(self, name: str) -> None:
        self.path = _exercises_folder() / RECORD_FILE.format(name)
        self.entries: dict[str, dict[str, Any]] = {}
        with suppress(OSError, ValueError, AttributeError):  # If it is damaged, it counts as empty.
            found = json.loads(self.path.read_bytes())
            self.entries = {key: each for key, each in found.items() if isinstance(each, dict)}

    def note(self, key: str, **facts: Any) -> None:
        """Add to an entry, if this is a learner's folder and it can be written to."""
        entry = self.entries.get(key, {}) | facts
        with suppress(OSError, ValueError):
            if entry != self.entries.get(key) and _keeps_records(self.path.parent):
                self.entries[key] = entry
                saving.write(self.path, json.dumps(self.entries, indent=1).encode())


class History:
    """The exercises' folder as it is on disk, for the course with this title."""

    def __init__(self, title: str) -> None:
        self.checks, self.title = Record("checks"), title

    def standing(self, exercise: Exercise) -> Standing:
        versions, last = self._versions(exercise), self._last(exercise)
        written = set(versions) - {STUB}
        if "passed" in last:
            if last.get("code") in written or not last.get("code") or not self._cells:
                return Standing.PASSED_EARLIER if last.get("passed") else Standing.FAILED_EARLIER
            if last.get("saved") == versions:  # The answer has not been saved since its check.
                return Standing.NOT_SAVED if last.get("passed") else Standing.FAILED_EARLIER
            return Standing.CHANGED if written else Standing.NOT_STARTED
        if not written:
            return Standing.NOT_STARTED
        return Standing.SAVED_AS_PASSED if self._output_says_passed(exercise) else Standing.WRITTEN

    def remember(self, exercise: Exercise, function: Function, verdict: Verdict) -> None:
        """Record a check. A room shows the teacher its `failure`, and `since` when it fails."""
        if verdict.status == "not started":
            return
        code, last = code_of(function), self._last(exercise)
        tree = definition(code)
        facts: dict[str, Any] = {"passed": bool(verdict), "code": tree and _fingerprint(tree)}
        # `progress` does not look for a failure's cause, so what `check` has said of it stays.
        if verdict.cause or any(last.get(name) != facts[name] for name in facts):
            cell = "".join(linecache.getlines(code.co_filename)) if code else ""
            told = {"message": verdict.message, "rows": verdict.rows, "cause": verdict.cause}
            facts["failure"] = None if verdict else {"cell": cell, **told}
            facts["time"] = now = round(time.time(), 3)
            goes_on = last.get("failure") and now - last.get("time", 0) < BREAK
            facts["since"] = last.get("since") if goes_on else now
        self.checks.note(self._key(exercise), **facts, saved=self._versions(exercise))

    def remember_hints(self, exercise: Exercise, given: int) -> None:
        if given > self._last(exercise).get("hints", 0):
            self.checks.note(self._key(exercise), hints=given)

    def _last(self, exercise: Exercise) -> dict[str, Any]:
        return self.checks.entries.get(self._key(exercise), {})

    def _key(self, exercise: Exercise) -> str:
        """An exercise's name in the record. Another course may have one of the same name."""
        return f"{self.title}: {exercise.name}" if self.title else exercise.name

    def _versions(self, exercise: Exercise) -> list[str]:
        """The fingerprints of an exercise's answers in the saved notebooks."""
        return sorted({mark for cell in self._cells for mark in _fingerprints(exercise, cell)})

    @cached_property
    def _cells(self) -> list[NotebookCell]:
        cells = []
        for path in sorted(self.checks.path.parent.glob("*.ipynb")):
            with suppress(OSError, ValueError):
                code = [cell for cell in read_cells(path.read_bytes()) if cell.is_code]
                title, _ = found_in(cell.source for cell in code)
                cells += code if title == self.title else []
        return cells

    def _output_says_passed(self, exercise: Exercise) -> bool:
        """A folder may have no record. A saved check then begins with "name: passed"."""
        outputs = [output for cell in self._cells for output in cell.outputs]
        texts = ["".join(output.get("data", {}).get("text/plain", "")) for output in outputs]
        return any(text.startswith(f"{exercise.name}: passed\n") for text in texts)


def show_progress(lesson: str, standings: dict[str, Standing]) -> None:
    counts = Counter(standings.values())
    earlier = counts[Standing.PASSED_EARLIER] + counts[Standing.SAVED_AS_PASSED]
    passed, total = counts[Standing.PASSED] + earlier, len(standings)
    title = f"{lesson}: {passed} of {total} passed"
    if earlier:
        title = f"{lesson}: {passed} of {total} passed, {earlier} of them earlier"
    lines = [standing.value.format(name=name) for name, standing in standings.items()]
    unrun = counts.keys() - {Standing.PASSED, Standing.FAILED, Standing.NOT_STARTED}
    advice = "Python forgets your functions when it restarts. Run their cells to check them again."
    status = "passed" if counts[Standing.PASSED] == total else ""
    show(title, lines, notes=[advice] if unrun else [], status=status)


def _exercises_folder() -> Path:
    here = Path()
    with suppress(OSError):  # The working folder may have been deleted.
        here = here.resolve()
        beside = (here.parent if here.name == "notebooks" else here) / "exercises"
        return beside if beside.is_dir() else here
    return here


def _keeps_records(folder: Path) -> bool:
    """Nothing is written into the kit's own copy of the course, or beside a stray script."""
    if (folder.parent / copies.RECORD).exists():
        return True
    return in_notebook() and not folder.is_relative_to(copies.material())


def _fingerprints(exercise: Exercise, cell: NotebookCell) -> Iterator[str]:
    if f"\ndef {exercise.name}(" not in f"\n{cell.source}":
        return
    if not (trees := [each.tree for each in statements([cell.source])]):
        yield "unfinished"
    for tree in trees:
        if isinstance(tree, ast.FunctionDef) and tree.name == exercise.name:
            yield STUB if is_stub(exercise, tree) else _fingerprint(tree)


def _fingerprint(tree: ast.FunctionDef) -> str:
    parts = [*map(ast.unparse, [*tree.decorator_list, tree.args]), *body(tree)]
    return hashlib.sha256(json.dumps(parts).encode("utf-8")).hexdigest()[:12]
