"""The pages of a quiz, and of its answers."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

from matplotlib.font_manager import findfont, get_font

from puzzlekit.pictures.exhibits import Exhibit, exhibit_row
from puzzlekit.pictures.scene import LEFT, RIGHT, placed, size_of
from puzzlekit.pictures.sheets.page import GREY, HEIGHT, WIDTH, Page

TOP = 19  # Millimetres for the heading.
LINE, SMALL_LINE = 4.8, 4.2
INDENT = 8
#: Letters in a line. No font is measured, so these leave room to spare.
ROOM, KEY_ROOM = 94, 98

Thing = TypeVar("Thing")


class Printable(Protocol):
    title: str
    text: str
    answer: str
    why: str
    lines: list[str]
    exhibits: list[Exhibit]

    @property
    def instruction(self) -> str: ...


class QuizPage(Page):
    """Nothing on it is cut out, so it needs no ruler."""

    def _footer(self, title: str) -> None:
        self.write(WIDTH, HEIGHT + 10, title, 8, align=RIGHT, fill=GREY)


def can_print(name: str) -> bool:
    letters = get_font(findfont("DejaVu Sans")).get_charmap()
    return all(ord(letter) in letters for letter in name)


def question_pages(
    paper: str, title: str, version: str, name: str, questions: Sequence[Printable]
) -> Iterator[Page]:
    """Every page says whose it is, in case the pages come apart."""
    pages = _in_pages(list(enumerate(questions, start=1)), lambda pair: _height(pair[1]))
    for count, filled in enumerate(pages, start=1):
        page = QuizPage(paper, f"Version {version}, page {count} of {len(pages)}")
        page.write(0, 2, title, 15, bold=True)
        page.write(0, 11, f"Name: {name[:55] or '_' * 45}", 11)
        page.write(WIDTH, 11, f"Version {version}", 11, align=RIGHT)
        for (number, question), top in filled:
            _draw_question(page, number, question, top)
        yield page


def _height(question: Printable) -> float:
    pictures = size_of(exhibit_row(question.exhibits))[1] + 3 if question.exhibits else 0
    lines = len(_wrapped(question.text)) + len(question.lines)
    return 11 + LINE * lines + pictures + (0 if _has_room_for_the_box(question) else 10)


def _has_room_for_the_box(question: Printable) -> bool:
    """Whether the box for the answer fits beside the question's last lines or its pictures."""
    if question.lines:
        return len(question.lines) > 1 and max(map(len, question.lines)) < 70
    return bool(question.exhibits) and size_of(exhibit_row(question.exhibits))[0] < WIDTH - 45


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, ROOM)


def _draw_question(page: Page, number: int, question: Printable, y: float) -> None:
    page.line((0, y), (WIDTH, y), width=0.4, stroke=GREY)
    page.write(0, y := y + 5, f"{number}.", 10.5, bold=True)
    page.write(INDENT, y, question.title, 10.5, bold=True)
    page.write(WIDTH, y, question.instruction, 8.5, align=RIGHT, italic=True)
    for line in _wrapped(question.text):
        page.write(INDENT, y := y + LINE, line, 9.5)
    y += 1.5
    if question.exhibits:
        page.draw(placed(exhibit_row(question.exhibits), (INDENT, y + 3), (LEFT, 0)))
        y += size_of(exhibit_row(question.exhibits))[1] + 3
    for line in question.lines:
        page.write(INDENT, y := y + LINE, line, 9.5, font="monospace")
    y += -7 if _has_room_for_the_box(question) else 3
    page.frame((WIDTH - 30, y, WIDTH, y + 9), 0.9, "black")


def answer_pages(
    paper: str, title: str, versions: Mapping[str, Sequence[Printable]]
) -> Iterator[Page]:
    def height(version: str) -> float:
        return 9 + SMALL_LINE * sum(len(_reason(question)) for question in versions[version])

    pages = _in_pages(list(versions), height)
    for count, filled in enumerate(pages, start=1):
        page = QuizPage(paper, f"Answers, page {count} of {len(pages)}")
        page.write(0, 2, "ANSWERS: for the teacher only", 18, bold=True)
        page.write(0, 11, title, 10)
        for version, y in filled:
            page.line((0, y), (WIDTH, y), width=0.4, stroke=GREY)
            page.write(0, y := y + 4.5, version, 10, bold=True)
            for number, question in enumerate(versions[version], start=1):
                page.write(6, y + SMALL_LINE, f"{number}.", 9, align=RIGHT)
                page.write(INDENT, y + SMALL_LINE, question.answer, 9.5, bold=True)
                for line in _reason(question):
                    page.write(22, y := y + SMALL_LINE, line, 8.5)
        yield page


def _reason(question: Printable) -> list[str]:
    return textwrap.wrap(question.why, KEY_ROOM)


def _in_pages(
    things: list[Thing], height: Callable[[Thing], float]
) -> list[list[tuple[Thing, float]]]:
    """Each page's things, with where their tops are. None is split between pages."""
    pages: list[list[tuple[Thing, float]]] = [[]]
    y: float = TOP
    for thing in things:
        if pages[-1] and y + height(thing) > HEIGHT + 6:
            pages.append([])
            y = TOP
        pages[-1].append((thing, y))
        y += height(thing)
    return pages
