"""The pages of a quiz, and of its answers. Lengths are in millimetres."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from matplotlib.font_manager import findfont, get_font

from puzzlekit.pictures.exhibits import exhibit_row
from puzzlekit.pictures.scene import LEFT, RIGHT, TOP, Item, column, group, placed, rect, size_of
from puzzlekit.pictures.sheets.page import GREY, HEIGHT, WIDTH, Page, writing

Question = Any  # classroom/quiz makes them.
HEADING, INDENT, GAP = 19, 8, 3
ANSWER_BOX = rect([0, 0, 30, 9], stroke="black", width=0.9)


def can_print(name: str) -> bool:
    letters = get_font(findfont("DejaVu Sans")).get_charmap()
    return all(ord(letter) in letters for letter in name)


def question_pages(
    paper: str, title: str, version: str, name: str, questions: Sequence[Question]
) -> Iterator[Page]:
    """Every page says whose it is, in case the pages come apart."""
    blocks = (_question(number, each) for number, each in enumerate(questions, start=1))
    for page in _pages(paper, f"Version {version}", blocks):
        page.write(0, 2, title, 15, bold=True)
        page.write(0, 11, f"Name: {name[:55] or '_' * 45}", 11)
        page.write(WIDTH, 11, f"Version {version}", 11, align=RIGHT)
        yield page


def _question(number: int, question: Question) -> Item:
    """The box for the answer goes beside the pictures and code, if there is room for it there."""
    code = writing(0, 0, "\n".join(question.lines), 9.5, font="monospace")
    shown = column([exhibit_row(question.exhibits), code], GAP, LEFT)
    body = column([writing(0, 0, question.text, 9.5, letters=94), shown], GAP, LEFT)
    width, height = size_of(shown)
    foot = 8 + size_of(body)[1] + (0 if width < WIDTH - 45 and height > 8 else 11)
    return group(
        writing(0, 5, f"{number}.", 10.5, bold=True),
        writing(INDENT, 5, question.title, 10.5, bold=True),
        writing(WIDTH, 5, question.instruction, 8.5, RIGHT, italic=True),
        placed(body, (INDENT, 8), (LEFT, TOP)),
        group(ANSWER_BOX, at=(WIDTH - 30, foot - 9)),
    )


def answer_pages(
    paper: str, title: str, versions: Mapping[str, Sequence[Question]]
) -> Iterator[Page]:
    for page in _pages(paper, "Answers", (_answers(*each) for each in versions.items())):
        page.write(0, 2, "ANSWERS: for the teacher only", 18, bold=True)
        page.write(0, 11, title, 10)
        yield page


def _answers(version: str, questions: Sequence[Question]) -> Item:
    rows, y = [writing(0, 4.5, version, 10, bold=True)], 9.0
    for number, question in enumerate(questions, start=1):
        reason = writing(22, y, question.why, 8.5, letters=98)
        rows += [writing(6, y, f"{number}.", 9, RIGHT), reason]
        rows.append(writing(INDENT, y, question.answer, 9.5, bold=True))
        y += size_of(reason)[1] + 0.3
    return group(*rows)


def _pages(paper: str, footer: str, blocks: Iterable[Item]) -> Iterator[Page]:
    """Blocks one under another, each below a line. None is split between two pages."""
    pages: list[list[tuple[Item, float]]] = [[]]
    y = HEADING
    for block in blocks:
        if pages[-1] and y + block["box"][3] > HEIGHT + GAP:
            pages.append([])
            y = HEADING
        pages[-1].append((block, y))
        y += block["box"][3] + GAP
    for number, filled in enumerate(pages, start=1):
        page = Page(paper, f"{footer}, page {number} of {len(pages)}", ruler=False)
        for block, top in filled:
            page.line((0, top), (WIDTH, top), width=0.4, stroke=GREY)
            page.draw(block, (0, top))
        yield page
