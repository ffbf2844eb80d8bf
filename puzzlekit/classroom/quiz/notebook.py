"""Write a version as a notebook, and read what a pupil typed into it. No code is run."""

import ast
import base64
import json
import operator
import re
import unicodedata
import warnings
from contextlib import suppress
from fractions import Fraction
from typing import Any

from puzzlekit.classroom.quiz.questions.question import LETTERS, QuizQuestion
from puzzlekit.classroom.quiz.versions import Version
from puzzlekit.pictures.exhibits import plot_exhibits

HOW = """\
Type each answer **between the quotes** in the cell below its question, like `"12"` or `"B"`. For
several letters, type `"A, C"`. Leave the rest of the cell as it is. You need not run anything.

Each question is worth one mark. **Save the notebook** before you hand it in."""
ANSWER = re.compile(r"^[ \t]*answer_?(\d{1,3})[ \t]*[=:]+([^#\n]*)", re.M | re.I)
SIGNS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
LONGEST = 60  # characters in an answer


def as_notebook(title: str, version: Version) -> bytes:
    """The questions as words and pictures. Neither the seed nor an answer is in it."""
    name = re.sub(r"[!-/:-@\[-`{-~]", _as_entity, version.pupil.name) if version.pupil else ""
    whose = f"**{name}**, version {version.code}" if name else f"Version {version.code}"
    cells = [_words(f"# {title}\n\n{whose}\n\n{HOW}")]
    for number, question in enumerate(version.questions, start=1):
        source = f'# Quiz version {version.code}\nanswer_{number} = ""'
        blank = {"outputs": (), "execution_count": None, "metadata": {"deletable": False}}
        cells += [_asked(number, question), {"cell_type": "code", "source": source, **blank}]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    page = {
        "cells": [cell | {"id": f"cell-{n}"} for n, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(page, indent=1).encode("ascii")


def _as_entity(sign: re.Match[str]) -> str:
    """A name stays text, although Markdown gives most signs a meaning."""
    return f"<span>&#{ord(sign[0])};</span>"


def _words(text: str) -> dict[str, Any]:
    locked = {"editable": False, "deletable": False}
    return {"cell_type": "markdown", "metadata": locked, "source": text}


def _asked(number: int, question: QuizQuestion) -> dict[str, Any]:
    parts, pictures = [f"## {number}. {question.title}", question.text], {}
    if question.exhibits:
        picture = plot_exhibits(question.exhibits)
        pictures[f"{number}.png"] = {"image/png": base64.b64encode(picture.png()).decode()}
        parts.append(f"![{picture.description}](attachment:{number}.png)")
    if question.lines:
        parts.append("\n".join(["```text", *question.lines, "```"]))
    cell = _words("\n\n".join([*parts, f"*{question.instruction}*"]))
    return cell | ({"attachments": pictures} if pictures else {})


def typed_answers(cells: list[str]) -> dict[int, str]:
    """What stands after each `answer_1 =`, without its quotes. The last that is filled counts.

    >>> typed_answers(['answer_1 = "B"  # I think', 'answer_2 = ""12', 'answer_3 = ""'])
    {1: 'B', 2: '12', 3: ''}
    """
    found: dict[int, str] = {}
    for cell in cells:
        lines = list(ANSWER.finditer(cell))
        for line in lines:
            text = line[2]
            if len(lines) == 1 and not _unquoted(text):  # It may be on the next line, or a comment.
                text = cell[line.start(2) :]
            found[int(line[1])] = _unquoted(text) or found.get(int(line[1]), "")
    return found


def _unquoted(text: str) -> str:
    return " ".join(re.sub("[\"'`“”„‘’«»]", " ", text).split())


def understood(typed: str, question: QuizQuestion) -> str | None:
    """An answer as the key would write it, or None if it is not of the form that was asked for."""
    text = unicodedata.normalize("NFKC", typed).upper().strip(" .;")
    if len(text) > LONGEST:
        return None
    if question.form == "number":
        return _number(text)
    letters = re.sub(r"\bAND\b|[\s,;&+:.()\[\]{}]", "", text)
    if not letters or set(letters) - set(LETTERS):
        return None
    return "".join(sorted(set(letters)))


def _number(text: str) -> str | None:
    text = re.sub(r"^(SEAT|X ?=) ?", "", text).replace("×", "*")
    text = re.sub(r"^([1-9]\d{0,2})[, .](\d{3})$", r"\1\2", text)  # 1,200
    with suppress(ValueError):
        return str(int(text))
    with suppress(SyntaxError, ValueError, KeyError), warnings.catch_warnings(action="ignore"):
        return str(_value(ast.parse(text, mode="eval").body))
    return None


def _value(node: ast.expr) -> Fraction:
    """A sum such as 3 * 4 * 20 is as good as its result."""
    match node:
        case ast.Constant(int(number) | float(number)):
            return Fraction(str(number))
        case ast.BinOp(left, sign, right):
            return SIGNS[type(sign)](_value(left), _value(right))
    raise ValueError
