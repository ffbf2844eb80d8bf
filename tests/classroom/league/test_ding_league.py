import json
import re

import pytest
from class_work import notebook, write
from league_work import DICE, FIRST, PROVOKER, SILENT, league

from puzzlekit import cli, ding
from puzzlekit.classroom.league import bots
from puzzlekit.classroom.league.holding import seed_from
from puzzlekit.classroom.marking.downloads import read_download
from puzzlekit.course.copies import material
from puzzlekit.ding.rivals import on_equal_terms
from puzzlekit.text.spreadsheet import csv_text

KIT = "import os, random, sys\nfrom puzzlekit import ding\n"
GAMES = ["--games", "30", "--seed", "5"]


def doing(statement):
    return f"{KIT}def my_bot(view):\n    {statement}\n    return view.playable[0]"


HONEST = {"first": FIRST, "dice": DICE, "provoker": PROVOKER}
#: Each of these plays just as FIRST does.
TWINS = {
    "prints": doing("print('thinking'); random.seed(1)"),
    "quick": f"{KIT}{FIRST}\nmy_bot = ding.Bot(my_bot, reaction=0.01, gullibility=0)",
    "quick later": f"{KIT}class my_bot(ding.Bot):\n    def choose(self, view):\n"
    "        self.reaction = 0.01\n        return view.playable[0]\n"
    "    def delay(self):\n        return 0",
    "patches early": [f"{KIT}ding.Card.matches = lambda a, b: True", FIRST],
    "bad cells": ["1 / 0", "import os; os._exit(1)", FIRST, "ding.simulate(10**9)", "input()"],
    "redefined": [PROVOKER, FIRST],
}
OUT = {
    "crashes": (doing("view.hand[99]"), "IndexError.*Your line 4: view.hand"),
    "illegal": (
        "def my_bot(view):\n    return view.hand[0]",
        "game 0 of seed 5.*neither number nor colour",
    ),
    "forgets": ("def my_bot(view):\n    view.playable[0]", "forget to return"),
    "loops": (doing("while True: view.top"), "loop that never ends"),
    "catches": (
        "def my_bot(view):\n    while True:\n        try:\n            view.top\n"
        "        except:\n            pass",
        "loop that never ends",
    ),
    "floods": (doing("while True: print('x' * 1000)"), "loop that never ends"),
    "exits": (doing("sys.exit()"), "exit"),
    "dies": (doing("os._exit(0)"), "crashed or was shut down"),
    "asks": (doing("input()"), "calls .input"),
    "patches": (doing("ding.Bot.attention = 0"), "must not change the kit"),
    "borrows": (f"{KIT}my_bot = ding.RIVALS['champion']", "ladder's rivals"),
    "no bot": ("my_bot = 7", "7 is not a bot"),
    "empty": ("def my_bot(view):\n    ...", "still empty"),
    "missing": ("x = 1", "No `my_bot` was found"),
    "misspelt": ("def my_bot(view)\n    return 1", "cell 1: Python cannot read"),
}


def figures(row):
    return [row[column] for column in ("wins", "games", "percent", "low", "high")]


def data_of(page):
    return json.loads(re.search(r'id="league">(.*?)</script>', page)[1])


@pytest.fixture(scope="module")
def rowdy(tmp_path_factory):
    entries = HONEST | TWINS | {name: code for name, (code, _) in OUT.items()}
    return league(tmp_path_factory.mktemp("rowdy"), "ding", entries, *GAMES, "--jobs", "2")


@pytest.mark.parametrize("name", OUT)
def test_an_entry_that_is_out_has_a_row_with_the_reason(rowdy, name):
    row = rowdy[0][name]
    assert re.search(OUT[name][1], row["reason"])
    assert row["place"] == row["wins"] == ""


@pytest.mark.parametrize("name", TWINS)
def test_only_decisions_count(rowdy, name):
    rows = rowdy[0]
    assert figures(rows[name]) == figures(rows["first"])
    assert rows[name]["place"] == rows["first"]["place"] != ""


def test_the_best_come_first_and_those_that_are_out_last(rowdy):
    wins = [int(row["wins"] or -1) for row in rowdy[0].values()]
    assert wins == sorted(wins, reverse=True)
    assert wins.count(-1) == len(OUT)


def test_a_heat_is_what_the_same_bot_wins_with_no_referee(rowdy):
    names = {}
    exec(PROVOKER, names)
    table = [on_equal_terms(names["my_bot"])]
    games = [bots.play(table, 5, number) for number in range(30)]
    assert [game.names.index("my_bot") for game in games[:5]] == [0, 1, 2, 3, 0]
    assert games[7].positions[0].hands == ding.Game(4, seed=5, number=7).positions[0].hands
    wins = sum(game.names[game.winner] == "my_bot" for game in games)
    assert int(rowdy[0]["provoker"]["wins"]) == wins


def test_neither_the_others_nor_the_jobs_change_a_result(rowdy, tmp_path):
    rows, page = league(tmp_path, "ding", HONEST, *GAMES, "--jobs", "1")
    assert all(figures(rows[name]) == figures(rowdy[0][name]) for name in HONEST)
    assert (rows, page) == league(tmp_path, "ding", HONEST, *GAMES, "--jobs", "2")


def test_the_replay_is_the_game_that_won_the_final(rowdy):
    final = data_of(rowdy[1])["final"]
    assert final["names"] == list(rowdy[0])[:4]
    winner = final["winners"][-1]
    assert [n for n in range(4) if final["winners"].count(n) >= 10] == [winner]
    assert final["steps"][-1]["ending"] == f"{final['names'][winner]} won!"


def test_lots_are_drawn_in_the_open_between_level_bots(rowdy):
    rows, data = rowdy[0], data_of(rowdy[1])
    level = [name for name in rows if rows[name]["wins"] == rows["first"]["wins"]]
    assert data["lots"]["level"] == sorted(level)
    assert data["lots"]["drawn"] == [name for name in data["final"]["names"] if name in level] != []


def test_the_page_counts_the_entries_that_failed_and_names_none(rowdy):
    data = data_of(rowdy[1])
    assert sum(count for _, count in data["out"]) == len(OUT)
    assert not [name for name in OUT if json.dumps(name) in json.dumps(data | {"words": ""})]


def test_a_finalist_that_fails_keeps_its_place_and_gives_up_its_seat(tmp_path):
    shy = "import os\nIN_FINAL = lambda: get_ipython().channel.stage.kind == 'final'\n"
    shy += "def my_bot(view):\n    if IN_FINAL():\n        {}\n"
    shy += "    return view.playable[0]"
    entries = {"a": shy.format("os._exit(0)"), "b": shy.format("return 'red'"), "c": FIRST}
    rows, page = league(tmp_path, "ding", entries | {"d": FIRST}, "--games", "2")
    assert [row["place"] for row in rows.values()] == ["1"] * 4
    assert {name for name, row in rows.items() if "withdrawn" in row["notes"]} == {"a", "b"}
    assert sorted(data_of(page)["final"]["names"]) == ["House 1", "House 2", "c", "d"]


def test_a_pupils_nickname_is_shown_once_allowed_and_the_page_holds_no_other_name(tmp_path, capsys):
    entries = {
        "Placeholder-A": [PROVOKER, "nickname = '</script><b>{x}'"],
        "Bo Placeholder": [SILENT, "nickname = 'Slow Cyril'"],
        "Cyril": "def my_bot(view):\n    raise ValueError('Placeholder-C')",
    }
    options = *GAMES, "--nicknames", "--top", "1"
    before, page = league(tmp_path, "ding", entries, *options)
    assert (
        "<b>" not in str(data_of(page))
        and "Placeholder-A: </script><b>{x}" in capsys.readouterr().out
    )
    assert [row["name"] for row in data_of(page)["rows"]] == [before["Placeholder-A"]["nickname"]]

    allowed = [row | {"nickname": row["asked for"] or row["nickname"]} for row in before.values()]
    table = csv_text([allowed[0].keys(), *(row.values() for row in allowed)], ";")
    (tmp_path / "table.csv").write_bytes(table.encode("cp1252"))  # as an Excel saves it
    rows, page = league(tmp_path, "ding", entries, *options)
    assert [row["name"] for row in data_of(page)["rows"]] == ["</script><b>{x}"]
    assert rows["Cyril"]["nickname"] == before["Cyril"]["nickname"]
    assert "Cyril" not in rows["Bo Placeholder"]["nickname"]
    assert "a classmate's name" in rows["Bo Placeholder"]["notes"]
    hidden = ["Placeholder", "Cyril", rows["Cyril"]["nickname"], rows["Bo Placeholder"]["nickname"]]
    assert not [word for word in hidden if word in page]


def test_a_platforms_download_with_helpers_and_a_class_list(tmp_path, capsys):
    folder = "Pupil One_11_assignsubmission_file"
    files = {
        f"{folder}/old.ipynb": notebook("my_bot = 1 / 0"),
        f"{folder}/league.ipynb": notebook("from helpers import pick", "my_bot = pick"),
        f"{folder}/helpers.py": b"def pick(view):\n    return view.playable[-1]\n",
    }
    roster = tmp_path / "list.csv"
    roster.write_text("Name\nPupil One\nPupil Two\n", encoding="utf-8")
    table = write(tmp_path / "class", files) / "league.csv"
    command = ["league", "ding", str(table.parent), f"--csv={table}", f"--roster={roster}"]
    assert cli.main([*command, "--games=4", "--semicolon"]) == 0
    _, one, two = table.read_text(encoding="utf-8-sig").splitlines()
    assert re.match(r"Pupil One;1;\d;4;\d+,\d;.*taken from league.ipynb, not old.ipynb", one)
    assert re.match("Pupil Two;;.*Nothing was handed in", two)
    assert "Found the work of 1 pupil" in capsys.readouterr().out


def test_the_usual_seed_follows_from_every_entry(tmp_path):
    def seed(folder, entries):
        files = {f"{name}.ipynb": notebook(code) for name, code in entries.items()}
        download = read_download(write(tmp_path / folder, files))
        return seed_from(download.hand_ins)

    first = seed("a", {"Ada": FIRST, "Bo": DICE})
    assert first == seed("b", {"Ada": FIRST, "Bo": DICE}) != seed("c", {"Ada": FIRST, "Bo": FIRST})


def test_whoever_finishes_lesson_11_has_entered(tmp_path):
    lesson = "11-luck-or-skill.ipynb"
    parts = {"done": "solutions", "untouched": "exercises"}
    files = {f"{name}/{lesson}": (material() / parts[name] / lesson).read_bytes() for name in parts}
    write(tmp_path / "class", files)
    rows, _ = league(tmp_path, "ding", {}, "--games", "4")
    assert (rows["done"]["place"], rows["done"]["notes"]) == ("1", "")
    assert "No `my_bot`" in rows["untouched"]["reason"]


@pytest.mark.parametrize(
    "options",
    ["ding --games 0", "ding --cards 5", "search --games 5", "ding --top 0", "ding --jobs 0"],
)
def test_a_bad_option_is_refused_before_any_work(tmp_path, monkeypatch, capsys, options):
    monkeypatch.chdir(write(tmp_path, {"class/a.ipynb": notebook(FIRST)}))
    kind, option, value = options.split()
    assert cli.main(["league", kind, "class", option, value]) == 2
    assert option[2:] in capsys.readouterr().err
    assert not list(tmp_path.glob("*.csv"))
