"""Write a version as a notebook, and read what a pupil typed into it. No code is run."""

import ast
import base64
import operator
import re
import unicodedata
import warnings
from contextlib import suppress
from fractions import Fraction

from puzzlekit.classroom.quiz.questions.question import LETTERS, QuizQuestion
from puzzlekit.classroom.quiz.versions import Version
from puzzlekit.pictures.exhibits import plot_exhibits
from puzzlekit.text.notebooks import NotebookCell, notebook_file

HOW = """\
Type each answer **between the quotes** in the cell below its question, like `"12"` or `"B"`. For
several letters, type `"A, C"`. Leave the rest of the cell as it is. You need not run anything.

Each question is worth one mark. **Save the notebook** before you hand it in."""
ANSWER = re.compile(r"^[ \t]*answer_?(\d{1,3})[ \t]*[=:]+([^#\n]*)", re.M | re.I)
SIGNS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
#: Cyrillic and Greek letters that look like those on the paper.
LOOK_ALIKES = str.maketrans("АВСЕΑΒΕ", "ABCEABE")
#: "and", in languages where it is not itself one of the letters.
AND = re.compile(r"\b(AND|I|Y|UND|ET|EN|OCH|OG|JA|VE|IR|UN|ORAZ|ÉS|ȘI|И|І|Й|ТА|ΚΑΙ)\b")
LONGEST = 60  # characters in an answer


def as_notebook(title: str, version: Version) -> bytes:
    """The questions as words and pictures. Neither the seed nor an answer is in it."""
    name = re.sub(r"[!-/:-@\[-`{-~]", _as_entity, version.pupil.name) if version.pupil else ""
    whose = f"**{name}**, version {version.code}" if name else f"Version {version.code}"
    cells = [_words(f"# {title}\n\n{whose}\n\n{HOW}")]
    for number, question in enumerate(version.questions, start=1):
        source = f'# Quiz version {version.code}\nanswer_{number} = ""'
        cells += [_asked(number, question), NotebookCell("code", source, {"deletable": False})]
    return notebook_file(cells)


def _as_entity(sign: re.Match[str]) -> str:
    """A name stays text, although Markdown gives most signs a meaning."""
    return f"<span>&#{ord(sign[0])};</span>"


def _words(text: str, **pictures: object) -> NotebookCell:
    return NotebookCell("markdown", text, {"editable": False, "deletable": False}, pictures)


def _asked(number: int, question: QuizQuestion) -> NotebookCell:
    parts, pictures = [f"## {number}. {question.title}", question.text], {}
    if question.exhibits:
        picture = plot_exhibits(question.exhibits)
        pictures[f"{number}.png"] = {"image/png": base64.b64encode(picture.png()).decode()}
        parts.append(f"![{picture.description}](attachment:{number}.png)")
    if question.lines:
        parts.append("\n".join(["```text", *question.lines, "```"]))
    return _words("\n\n".join([*parts, f"*{question.instruction}*"]), **pictures)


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
    """An answer as the key would write it, or None if it is not clear what was meant."""
    text = unicodedata.normalize("NFKC", typed).strip(" .;")
    if len(text) > LONGEST:
        return None
    if question.form == "number":
        return _number(text.upper(), question.text.upper())
    if re.search(r"[A-F] [ae] [A-F]", text):  # That is "and" in Czech or Italian, or else a letter.
        return None
    letters = re.sub(r"[\s,;&+:.()\[\]{}、]", "", AND.sub("", text.upper())).translate(LOOK_ALIKES)
    if not letters or set(letters) - set(LETTERS):
        return None
    return "".join(sorted(set(letters)))


def _number(text: str, asked: str) -> str | None:
    text = re.sub(r"^(SEAT|X ?=) ?", "", text)
    if below := re.search(r"\bX/(\d+)", asked):  # Asked for x in x/210, many give 90/210.
        text = re.sub(rf" ?/ ?{below[1]}$", "", text)
    if (unit := re.search(r" ([A-Z]{3,})$", text)) and unit[1] in re.findall(r"\w+", asked):
        text = text[: unit.start()]  # 12 ways
    text = re.sub(r"(?<=[\d )])[×·XХ](?=[\d (])", "*", text)
    text = re.sub(r"^([1-9]\d{0,2})[, .](\d{3})$", r"\1\2", text)  # 1,200
    text = re.sub(r"^(\d+),00?$", r"\1", text)  # 90,0
    with suppress(ValueError):
        return str(int(text))
    with suppress(SyntaxError, ValueError, KeyError), warnings.catch_warnings(action="ignore"):
        values = {_value(ast.parse(side.strip(), mode="eval").body) for side in text.split("=")}
        return str(values.pop()) if len(values) == 1 else None
    return None


def _value(node: ast.expr) -> Fraction:
    """A sum such as 3 * 4 * 20 is as good as its result."""
    match node:
        case ast.Constant(int(number) | float(number)):
            return Fraction(str(number))
        case ast.BinOp(left, sign, right):
            return SIGNS[type(sign)](_value(left), _value(right))
    raise ValueError
