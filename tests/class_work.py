"""Hand-ins for the marking tests."""

import io
import json
import zipfile

from puzzlekit.course import lessons
from puzzlekit.course.cells import blanked, worked
from puzzlekit.course.copies import material
from puzzlekit.course.grading import grade

TRIANGLES = "02-where-is-a-triangle"
IMPORT = "from puzzlekit.course import check, hint, progress"
RIGHT = """def neighbours(cell):
    row, col = cell
    return [(row, col - 1), (row, col + 1), (row + 1 - 2 * ((row + col) % 2), col)]
"""
SQUARE = "def neighbours(c): return [(c[0]+r, c[1]+k) for r, k in [(0,1), (1,0), (0,-1), (-1,0)]]"
STUB = blanked(lessons.find("neighbours").solution)
ANSWERS = [worked(e.solution) for e in lessons.exercises(TRIANGLES) if e.name != "shortest_path"]


def notebook(*sources, output="neighbours: passed"):
    outputs = [{"output_type": "stream", "name": "stdout", "text": output}]
    cells = [{"cell_type": "code", "source": source, "outputs": outputs} for source in sources]
    return json.dumps({"nbformat": 4, "cells": cells}, ensure_ascii=False).encode()


def kits(part):
    return (material() / part / f"{TRIANGLES}.ipynb").read_bytes()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def mark_one(folder, content, name="Ada.ipynb", **options):
    [pupil] = grade(write(folder, {name: content}), [2], progress=False, **options).pupils
    return pupil


GOOD, BAD = notebook(RIGHT), notebook(SQUARE)
