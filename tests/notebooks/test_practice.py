"""Every small task can be passed and is not passed as handed out, and no Predict is given away."""

import ast
import linecache
import re
from collections import Counter

import pytest

from puzzlekit.course import lessons
from puzzlekit.course.cells import blanked, worked
from puzzlekit.course.checker import FIND_IT, assess
from puzzlekit.course.exercise import Bug, Ordering, Prediction, Reading, Simulation, WarmUp
from puzzlekit.course.guard import Trouble
from puzzlekit.course.practice import ordering
from puzzlekit.course.practice.predicting import answer_mark, as_words
from tools import outline

CLIFFS = ["in_one_piece", "slide_home", "slides_into", "solve_board", "can_make"]
#: Words that pass a verdict on the code or its result.
TELLING = (
    r"weak|hasty|head.start|\bsame\b|no.change|with.a.guess|\btrap\b|wrong|\bbad\b|better idea"
)
SAYS_WHAT_TO_DO = {
    Bug: r"\bfix\b",
    Ordering: r"in order",
    Prediction: r"\?",
    Reading: r"\?",
    Simulation: r"in place of",
    WarmUp: r"\breturn\b",
}
every_lesson = pytest.mark.parametrize("lesson", lessons.names())


def every(kind):
    found = [
        (name, task) for name in lessons.names() for task in lessons.kit().lessons[name].practice
    ]
    wanted = [pytest.param(n, t, id=f"{n}-{t.name}") for n, t in found if isinstance(t, kind)]
    return pytest.mark.parametrize(("lesson", "task"), wanted)


def small_tasks(cells):
    tasks = [task for cell in cells for task in cell.practice]
    return [task for task in tasks if type(task) not in (Prediction, Simulation)]


def cell_of(lesson, task):
    [cell] = [cell for cell in outline.cells(lesson) if task in cell.practice]
    return cell


def as_run(cell, name, source):
    """A cell's function, after the imports and `def`s above it, with no exercise answered."""
    above = [c for c in outline.read(cell.lesson, cell.folder) if c.number < cell.number]
    sources = [blanked(c.source) for c in above if c.is_code and c.is_handed_out]
    namespace = {}
    for code in [*sources, source]:
        file, tree = f"<{cell} {hash(code)}>", ast.parse(code)
        linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
        kept = ast.Import | ast.ImportFrom | ast.FunctionDef
        kept |= ast.Assign if code is source else kept
        tree.body = [line for line in tree.body if isinstance(line, kept)]
        exec(compile(tree, file, "exec"), namespace)
    return namespace[name]


def test_no_two_tasks_or_exercises_share_a_name():
    tasks = [task for lesson in lessons.names() for task in lessons.kit().lessons[lesson].practice]
    names = Counter(each.name for each in [*tasks, *lessons.all_exercises()])
    assert [name for name, times in names.items() if times > 1] == []


@every_lesson
def test_each_lesson_has_two_small_tasks_in_its_core(lesson):
    assert len(small_tasks(cell for cell in outline.cells(lesson) if not cell.is_extension)) >= 2


@pytest.mark.parametrize("cliff", CLIFFS, ids=lambda name: f"{lessons.find(name).lesson}-{name}")
def test_all_three_kinds_of_task_lead_up_to_a_hard_exercise(cliff):
    run = []
    for cell in outline.read(lessons.find(cliff).lesson, "solutions"):
        if cliff in [exercise.name for exercise in cell.exercises]:
            break
        run = [] if cell.exercises else [*run, cell]
    assert {type(task) for task in small_tasks(run)} >= {Reading, Ordering, Bug}


@every_lesson
def test_each_predict_is_followed_by_a_cell_that_takes_the_guess(lesson):
    cells = outline.cells(lesson)
    for cell, following in zip(cells, cells[1:], strict=False):
        predicts = [task for task in following.practice if type(task) is Prediction]
        assert len(predicts) == cell.source.count("**Predict:**"), str(following)


@every(Prediction)
def test_a_saved_question_shows_no_answer_but_holds_the_true_one(lesson, task):
    cell = cell_of(lesson, task)
    assert re.search(r"^my_guess = \.\.\.", cell.source, re.M)
    saved = cell.outputs[-1]
    assert "[answer " in saved["text/plain"] and "[answer " not in saved["text/html"]
    assert answer_mark(task.usual) in saved["text/plain"], "`usual` is not what the code gives"
    assert not task.choices or str(task.usual) in task.choices


@every(Simulation)
def test_a_saved_simulation_waits_for_a_number_and_is_the_lessons_own(lesson, task):
    saved = cell_of(lesson, task).outputs[-1]["text/plain"]
    assert saved.startswith("How many?")
    assert re.findall(r"\[experiment (\w+)", saved) == [task.usual] * bool(task.usual)


@every(Ordering)
def test_lines_can_be_put_in_order_and_are_not_handed_out_so(lesson, task):
    assert f'put_in_order("{task.name}")' in cell_of(lesson, task).source
    head, lines = ordering.cut_up(task.code)
    assert 3 <= len(lines) <= 10 and task.hints
    for order, works in [(lines, True), (ordering.shuffled(lines, task.name), False)]:
        verdict = ordering.judge(task, "\n".join([head, *order]), task.given)
        assert bool(verdict) == works, str(verdict)


@every(Bug)
def test_a_bug_shows_as_handed_out_and_can_be_fixed(lesson, task):
    cell = cell_of(lesson, task)
    assert task.stub in cell.source and task.hints
    verdict = assess(task, as_run(cell, task.name, cell.source))
    assert verdict.message == FIND_IT
    assert verdict.kind != Trouble.TOO_SLOW, "Run All would have to wait for it"
    fixed = cell.source.replace(task.stub, task.code)
    verdict = assess(task, as_run(cell, task.name, fixed))
    assert verdict, str(verdict)


@every(WarmUp)
def test_a_warm_up_is_not_started_as_handed_out_and_can_be_passed(lesson, task):
    cell = cell_of(lesson, task)
    assert assess(task, as_run(cell, task.name, blanked(cell.source))).status == "not started"
    assert assess(task, as_run(cell, task.name, worked(cell.source)))
    assert task.solution == cell.source and task.hints


def text_beside(cell, step):
    """The prose just above a cell (-1) or just below it (1)."""
    cells = list(outline.read(cell.lesson, cell.folder))
    other = cells[cell.number + step]
    return "" if other.is_code else other.source


@every_lesson
def test_every_task_has_a_sentence_that_says_what_to_do(lesson):
    silent = []
    for cell in outline.cells(lesson):
        wanted = [SAYS_WHAT_TO_DO[type(task)] for task in cell.practice]
        wanted += [r"\b(return|write)\b"] * len(cell.exercises)
        sentences = " ".join(re.sub(r"^#.*", "", text_beside(cell, -1), flags=re.M).split())
        silent += [str(cell) for words in wanted if not re.search(words, sentences, re.I)]
    assert silent == []


@every(Prediction)
def test_no_name_heading_or_next_line_gives_a_prediction_away(lesson, task):
    cell = cell_of(lesson, task)
    above, below = text_beside(cell, -1), text_beside(cell, 1)
    names = re.findall(r"^(?:def )?(\w+)(?: = |\()", cell.source, re.M)
    headings = re.findall(r"^#+ (.*)", f"{above}\n{below}", re.M)
    labels = " ".join([task.name, *names, *headings]).replace("_", " ")
    assert not re.search(TELLING, labels, re.I)
    assert not task.formerly or task.formerly not in cell.source

    answer = as_words(task.usual)
    printed = " ".join(output.get("text/plain", "") for output in cell.outputs[:-1])
    is_rare = len(answer) > 1 and not isinstance(task.usual, bool)  # Any text has a 2 or a True.
    for text in [labels, below, printed] if is_rare else []:
        named = [c for c in task.choices or [answer] if re.search(rf"\b{re.escape(c)}\b", text)]
        assert named != [answer], text
    if task.choices:  # The code may name the right choice only beside another.
        assert [choice for choice in task.choices if f'"{choice}"' in cell.source] != [answer]


def test_a_released_notebook_still_finds_a_prediction_that_was_renamed():
    tasks = lessons.kit().tasks
    assert tasks["head_start"] is tasks["race_to_twenty"]
