"""The teacher's grid, from what the pupils' browsers have recorded of their checks."""

import time
from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any

from puzzlekit.classroom.marking.names import sort_key
from puzzlekit.classroom.room.assignments import Assignment
from puzzlekit.classroom.room.state import Room
from puzzlekit.course.history import BREAK


@dataclass
class Check:
    """How one exercise stands for one pupil. Times are by this computer's clock."""

    name: str
    passed: bool | None  # None if they have only taken hints
    hints: int
    time: float
    since: float
    cell: str
    message: str
    rows: list[list[str]]
    cause: str

    def mistake(self) -> object:
        """Equal for the same slip, and else for the same words on the same wrong result."""
        return self.name, self.cause or repr([self.message, self.rows[:3]])


def checks_of(room: Room, pupil: str, record: dict[str, Any]) -> dict[str, Check]:
    """An entry that is not as `History.remember` writes it is left out."""
    found, error = {}, room.clock_errors[pupil]
    for key, entry in record.items():
        try:
            failure = entry.get("failure") or {}
            found[key] = Check(
                name=key.rpartition(": ")[2],
                passed=bool(entry["passed"]) if "passed" in entry else None,
                hints=int(entry.get("hints", 0)),
                time=round(1000 * float(entry.get("time", 0))) / 1000 + error,
                since=round(1000 * float(entry.get("since", 0))) / 1000 + error,
                cell=str(failure.get("cell", "")),
                message=str(failure.get("message", "")),
                rows=[[str(label), str(text)] for label, text in failure.get("rows", [])],
                cause=str(failure.get("cause", "")),
            )
        except (AttributeError, TypeError, ValueError, OverflowError):
            continue
    return found


def grid(room: Room, assignment: Assignment) -> dict[str, Any]:
    """A row for each pupil. Of those who are here, whoever has needed help longest is first."""
    rows: list[dict[str, Any]] = []
    mistakes = defaultdict(list)
    records, present, now = room.records("checks"), room.present(), time.time()
    for pupil, label in room.labels().items():
        checks = checks_of(room, pupil, records.get(pupil, {}))
        shown = [checks.get(key) for key in assignment.exercises]
        for check in shown:
            if check and check.passed is False and check.message:
                mistakes[check.mistake()].append(check)
        # A pupil who has gone on to another exercise is not stuck on this one.
        last = max(checks.values(), key=lambda check: check.time, default=None)
        stuck = last if last and last.passed is False and now - last.time < BREAK else None
        rows.append(
            {
                "id": pupil,
                "name": label,
                "here": pupil in present,
                "hand": room.hands.get(pupil),
                "stuck": stuck and {"name": stuck.name, "since": stuck.since},
                "cells": [
                    c and {"passed": c.passed, "since": c.since, "hints": c.hints} for c in shown
                ],
            }
        )
    rows.sort(key=lambda row: (not row["here"], _waiting_since(row), sort_key(row["name"])))
    same = max(mistakes.values(), key=len, default=[])
    commonest = asdict(same[0]) | {"count": len(same)} if same[1:] else None
    return {"exercises": list(assignment.exercises.values()), "rows": rows, "commonest": commonest}


def _waiting_since(row: dict[str, Any]) -> float:
    times = [row["hand"], row["stuck"] and row["stuck"]["since"]]
    return min(filter(None, times), default=float("inf"))
