"""What the projector's page is told, and when."""

import json
import random
from contextlib import closing
from zipfile import ZipFile

import pytest
from projector_driver import projecting, screen_of
from web_driver import Client, fetch, hosts_cookie
from websocket import WebSocketBadStatusException

from puzzlekit import ding
from puzzlekit.classroom.room.projector import MOST_RUNS, histogram, plain, screens
from puzzlekit.course import copies, lessons, predict, session
from puzzlekit.course.exercise import Prediction, Simulation
from tools import outline

RUBBISH = [None, 3, "x", [], [[]], {}, {"guess": 3}, {"guess": None}, {"successes": 1}]
ODD_TEXTS = ["", "(" * 5000, "{" * 200, "-" * 199 + "1", "1e999", "9" * 5000, "1j", "{[]}", "\0"]
ODD_TEXTS += ["\ud800", "'\\ud800'", "...", "b'x'", "-1e29", "1e29", "{1: 2}", "'{[]}'", "[[], 2]"]


@pytest.fixture
def room():
    with projecting() as room:
        yield room


@pytest.fixture
def page(room):
    page = Client(room.server.port, "/projector/socket", cookie=hosts_cookie(room.server))
    yield page
    page.close()


def view(page, step, task=None, **where):
    page.ask("show", step=step, **(screen_of(task) if task else where))
    return page.heard[-2]


def bars(task, guesses, tell=True):
    where = screen_of(task)
    screen = screens(where["lesson"])[where["place"]]
    return [tuple(bar) for bar in histogram(screen.task, guesses, screen.words, tell)]


def test_only_the_teacher_gets_the_page_or_its_socket(room):
    port, cookie = room.server.port, hosts_cookie(room.server)
    assert fetch(port, "/projector").status == 403
    assert fetch(port, "/projector", Cookie=cookie).status == 200
    for options in [{}, {"cookie": cookie + "x"}, {"cookie": cookie, "origin": "http://x.test"}]:
        with pytest.raises(WebSocketBadStatusException, match="403"):
            Client(port, "/projector/socket", **options)


@pytest.mark.parametrize("lesson", lessons.names())
def test_a_lesson_has_a_screen_for_each_question_and_three_exit_questions(lesson):
    *tasks, first, second, third = screens(lesson)
    practice = lessons.kit().lessons[lesson].practice
    wanted = [task.name for task in practice if isinstance(task, Prediction | Simulation)]
    assert sorted(screen.task.name for screen in tasks) == sorted(wanted)
    assert all("?" in screen.question and len(screen.question) < 280 for screen in tasks)
    in_order = [cell for cell in outline.cells(lesson) if set(cell.names_set) & set(wanted)]
    assert [int(screen.title.split()[1]) for screen in tasks] == [c.sitting for c in in_order]
    assert all(screen.answer and not screen.task for screen in (first, second, third))


def test_prose_loses_its_marks_and_code_keeps_them():
    assert plain("A **big**\n[set](look-up.ipynb#set): `2 * 3 * 4`") == "A big set: `2 * 3 * 4`"


def test_no_exit_answer_is_sent_before_it_is_asked_for(page):
    for lesson in lessons.names():
        for place, screen in list(enumerate(screens(lesson)))[-3:]:
            assert screen.answer not in str(view(page, 0, lesson=lesson, place=place))
            assert view(page, 1, lesson=lesson, place=place)["answer"] == screen.answer


def test_only_lessons_that_are_handed_out_are_offered(room, page):
    room.handed_out = ["00-start", "01-ubongo", "02-where-is-a-triangle"]
    shown = view(page, 0, lesson="../guides/05-backtracking", place=99)
    assert (shown["lessons"], shown["lesson"]) == (room.handed_out[1:], room.handed_out[2])
    room.handed_out = []
    assert view(page, 0, lesson="01-ubongo", place=0)["menu"] == []


def test_the_count_comes_first_then_the_guesses_and_then_the_lessons_answer(room, page):
    room.here = {"pupil-0", "pupil-7"}
    assert view(page, 0, "boards_on_b7")["note"] == "0 of 2 have guessed"
    room.report("guesses", [{"boards_on_b7": {"guess": g, "answer": 9}} for g in "939"])
    assert not page.wait_for("view", lambda view: view["note"] == "3 of 4 have guessed")["bars"]
    assert view(page, 1, "boards_on_b7")["bars"] == [["3", 1, False], ["9", 2, False]]
    assert "439" not in json.dumps(page.heard)
    last = view(page, 2, "boards_on_b7")
    assert (last["bars"][-1], last["answer"]) == (["439", 0, True], "The answer: 439")
    assert "pupil-" not in json.dumps(page.heard)


def test_many_numbers_go_into_bins_which_one_joker_does_not_stretch():
    guesses = [*range(40, 100, 3), 10**9]
    assert bars("lucky_deals", guesses) == [
        ("40 to 49", 4, False),
        ("50 to 59", 3, False),
        ("60 to 69", 3, False),
        ("70 to 79", 4, False),
        ("80 to 89", 3, True),
        ("90 to 99", 3, False),
        ("100 or more", 1, False),
    ]


@pytest.mark.parametrize("task", ["lucky_deals", "pentomino_years", "flat_or_upright"])
def test_each_number_is_counted_in_the_bar_that_names_it(task):
    luck, answer = random.Random(task), lessons.kit().tasks[task].usual
    for _ in range(200):
        top, size = luck.choice([1, 2, 3, 6, 12, 25]), luck.choice([1, 3, 12, 40, 400])
        guesses = [round(10 ** luck.uniform(0, top)) - luck.choice([1, 20]) for _ in range(size)]
        found = bars(task, guesses)
        assert len(found) <= 9 and sum(count for _, count, _ in found) == size
        for label, count, is_answer in found:
            match label.replace(",", "").split():
                case ["under", high]:
                    low, high = -99, int(high) - 1
                case [low, "or", "more"]:
                    high = 10**30
                case [low, "to", high] | [low as high]:
                    pass
            assert count == sum(int(low) <= guess <= int(high) for guess in guesses)
            is_open = "under" in label or "more" in label
            assert is_answer == (int(low) <= answer <= int(high) and not is_open)


def test_choices_keep_their_order_and_a_right_guess_counts_however_it_is_written():
    assert bars("honest_try", ["C", "A", "C", "D"]) == [
        ("A", 1, False),
        ("B", 0, False),
        ("C", 2, True),
        ("something else", 1, False),
    ]
    guesses = ["11 6 1 3 0", "11, 6, 1, 3, 0", [11, 6, 1, 3, 0], "11 6 1"]
    assert bars("amounts_to_pay", guesses) == [("11 6 1 3 0", 3, True), ("11 6 1", 1, False)]


def test_a_word_that_the_lesson_lacks_is_not_put_on_the_wall():
    guesses = ["white", "Zofia", "Zofia", "red Zofia", "Лена", "💩", ["Zofia"], "orange"]
    assert bars("longest_word", guesses, tell=False) == [
        ("orange", 1, False),
        ("white", 1, False),
        ("something else", 6, False),
    ]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("task", ["lucky_deals", "honest_try", "amounts_to_pay", "sums_with_a_six"])
def test_rubbish_spoils_no_histogram(room, page, task):
    entries = RUBBISH + [{"guess": text} for text in [*ODD_TEXTS, *"123456789"]]
    room.report("guesses", [{task: entry} for entry in entries])
    found = view(page, 2, task)["bars"]
    assert len(found) <= 10 and sum(count for _, count, _ in found) == len(ODD_TEXTS) + 9


def test_runs_are_pooled_once_each_and_rubbish_is_not(room, page):
    def run(successes, trials):
        return {"successes": successes, "trials": trials}

    wrong = [*RUBBISH, run(51, 50), run(-1, 50), run(0, 0), run(5, 10**400), run("5", 50)]
    records = [{"own_deals 5": run(40, 50)}, {"own_deals 5": run(81, 100), "own_bot 6": run(1, 50)}]
    records += [{"own_deals 7": run(30, 50), "own_deals x": run(1, 50), 4: run(1, 50)}]
    room.report("runs", records + [{f"own_deals {n}": each} for n, each in enumerate(wrong, 10)])
    before, after = view(page, 0, "own_deals"), view(page, 1, "own_deals")
    assert before["pooled"] == f"All together: {ding.proportion(70, 100)}"
    assert "chance" not in before and not any(row["misses"] for row in before["rows"])
    assert [row["misses"] for row in after["rows"]] == [False, True]
    assert "84.7%" in after["answer"] and "1 of 2" in after["answer"]
    room.report("runs", [{f"own_deals {n}": run(40, 50) for n in range(1, 500) if n != 7}])
    rows = view(page, 1, "own_deals")["rows"]
    assert rows[:2] == after["rows"] and len(rows) == MOST_RUNS + 1


def test_the_pooled_interval_narrows_and_about_one_in_twenty_misses(room, page):
    room.simulate("own_deals", 400)
    shown = view(page, 1, "own_deals")
    widths = [high - low for low, high in (row["all"] for row in shown["rows"])]
    assert widths[399] == pytest.approx(widths[99] / 2, rel=0.05)
    assert 8 <= sum(row["misses"] for row in shown["rows"]) <= 32


def test_where_each_pupil_has_a_bot_of_their_own_nothing_is_called_a_miss(room, page):
    room.report("runs", [{"own_bot 1": {"successes": 120, "trials": 300}}])
    shown = view(page, 1, "own_bot")
    assert not shown["rows"][0]["misses"] and "true" not in shown["answer"]


def test_a_guess_goes_from_a_pupils_python_through_a_real_room(server, ada, tmp_path, monkeypatch):
    (tmp_path / copies.RECORD).touch()
    (tmp_path / "exercises").mkdir()
    monkeypatch.chdir(tmp_path)
    session.start(session.Session())
    predict("slide_by_five", 1, 2)
    with closing(Client(server.port, "/projector/socket", cookie=hosts_cookie(server))) as page:
        assert view(page, 1, "slide_by_five")["bars"] == []
        path = "exercises/.puzzlekit-guesses.json"
        assert ada.save(path, (tmp_path / path).read_bytes()).status == 200
        page.wait_for("view", lambda view: view["bars"] == [["1", 1, False]])
        assert "Ada" not in str(page.heard)


def test_a_pupil_cannot_get_at_the_exit_answers(server, folder, ada):
    lesson = "02-where-is-a-triangle"
    assert ada.handed_out(f"files/notebooks/{lesson}.ipynb").status == 200
    for path in [
        "projector",
        f"files/guides/{lesson}.md",
        f"puzzlekit/material/guides/{lesson}.md",
    ]:
        assert ada.handed_out(path).status in (403, 404)
    archives = list(folder.rglob("*.zip"))
    assert archives and not any("guides/" in str(ZipFile(each).namelist()) for each in archives)
