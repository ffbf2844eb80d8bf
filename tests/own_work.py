"""A teacher's notebooks, and their pupils' answers, for the tests of own exercises."""

import json

from puzzlekit.course.cells import BLANK
from puzzlekit.text.notebooks import NotebookCell, notebook_file

IMPORTS = "import puzzlekit as pk\nfrom puzzlekit.course import check, set_exercise"
#: The kit has an exercise of this name too, on triangles.
NEIGHBOURS = '''def neighbours(cell):
    """The four squares beside this one."""
    row, col = cell
    # BEGIN SOLUTION
    secret_steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    return {(row + down, col + across) for down, across in secret_steps}
    # END SOLUTION'''
SET_NEIGHBOURS = """set_exercise(
    neighbours, cases=[(0, 0), (1, 2)], hidden=[(7177, -4)], hints=["Four.", "Up."], grid="square"
)"""
LONELY = """def is_lonely(cell, shape):
    # BEGIN SOLUTION
    return not neighbours(cell) & shape
    # END SOLUTION"""
SET_LONELY = "set_exercise(is_lonely, [((0, 0), {(0, 1)}), ((0, 0), {(1, 1)})], grid='square')"
WEEK = ["# Squares", IMPORTS, NEIGHBOURS, SET_NEIGHBOURS, LONELY, SET_LONELY]

RIGHT = "return {(row, col + 1), (row, col - 1), (row + 1, col), (row - 1, col)}"


def exercise(head, answer):
    return f"def {head}:\n    # BEGIN SOLUTION\n    {answer}\n    # END SOLUTION"


def save(path, sources):
    """A cell that begins with a heading is text."""
    kinds = ["markdown" if text.startswith(("# S", "## ")) else "code" for text in sources]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(notebook_file(map(NotebookCell, kinds, sources)))
    return path


def answered(notebook, *answers):
    """The pupils' version, with one line in place of each of the first blanks."""
    for answer in answers:
        notebook = notebook.replace(BLANK.encode(), json.dumps(answer)[1:-1].encode(), 1)
    return notebook


def code_of(notebook):
    cells = json.loads(notebook)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
