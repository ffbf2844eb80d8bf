"""Every command and its options."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from puzzlekit.classroom.desktop.commands import program
from puzzlekit.cli.classes import LAYOUTS, run_grade, run_league, run_quiz
from puzzlekit.cli.lessons import (
    run_doctor,
    run_handout,
    run_init,
    run_lab,
    run_new,
    run_reset,
)
from puzzlekit.cli.puzzles import SHEETS, run_play, run_print, run_solve
from puzzlekit.cli.websites import run_room, run_site
from puzzlekit.text.language import LANGUAGES


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(prog=program(), description="Lessons on search and simulation.")
    parser.add_argument("--version", action="version", version=f"puzzlekit {version('puzzlekit')}")
    choices = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")

    def command(run: Callable[[Namespace], int], text: str) -> Callable[..., object]:
        sub = choices.add_parser(run.__name__.removeprefix("run_"), help=text, description=text)
        sub.set_defaults(run=run)
        return sub.add_argument

    usual = "your copy of the course (default: the one you are in, or my-lessons)"

    add = command(run_lab, "open the lessons in JupyterLab")
    add("dir", nargs="?", type=Path, metavar="DIR", help=f"{usual}, or one notebook")
    add("--no-browser", action="store_true", help="only print the address")
    add("--port", type=int, help="default: 8888, or the next free one")

    init = command(run_init, "copy the course into a folder, overwriting nothing")
    site = command(run_site, "build the course as a website, which needs nothing installed")
    room = command(run_room, "open a room on this computer, which keeps a class's work")
    for add in (init, site, room):
        add("dir", type=Path, metavar="DIR")
        add("--class", dest="for_class", action="store_true", help="leave out solutions and guides")
        add("--lessons", nargs="+", default=[], metavar="L", help="only these, such as 1-3")
        add("--exercises", nargs="+", type=Path, default=[], metavar="FILE", help="add your own")
    for add in (site, room):
        add(
            "--files", nargs="+", type=Path, default=[], metavar="FILE", help="add them as they are"
        )
        add("--with-answers", action="store_true", help="publish the solutions and guides too")
        add(
            "--pyodide",
            type=Path,
            metavar="PATH",
            help="a folder or archive (default: download it)",
        )
        add("--port", type=int, help="default: 8000")
    room("--roster", type=Path, metavar="FILE", help="the class list, as CSV, text or .xlsx")
    room("--host", default="0.0.0.0", help="the address to listen on (default: every network)")
    room("--language", default="en", type=str.lower, choices=LANGUAGES, help="of the games")
    room("--no-browser", action="store_true", help="only print the address of your own page")
    site("--serve", action="store_true", help="serve the site on this computer")
    site("--room", action="store_true", help="serve it to every computer on this network")

    add = command(run_new, "start a notebook of your own exercises")
    add("notebook", type=Path, metavar="FILE", help="such as week-1.ipynb")

    add = command(run_handout, "check your own exercises, and make the pupils' version")
    add("notebook", type=Path, metavar="FILE", help="your notebook, with the answers")
    add("-o", "--out", type=Path, metavar="FILE", help="default: its name, with -pupils")

    add = command(run_reset, "restore a lesson, keeping your version as a backup")
    add("lesson", metavar="LESSON", help="5, backtracking, or exercises/5 for one file alone")
    add("--dir", type=Path, help=usual)

    add = command(run_doctor, "find out why a widget does not show")
    add("--dir", type=Path, help=usual)

    add = command(run_play, "play a game together, each on their own phone or computer")
    add("game", type=str.lower, choices=["ubongo", "ding"])
    add("--language", default="en", type=str.lower, choices=LANGUAGES, help="default: en")
    add("--host", help="the address to listen on (default: every network)")
    add("--port", type=int, help="default: 8000")
    add("--no-browser", action="store_true", help="only print the addresses")

    add = command(run_solve, "solve a card, such as B7, or a puzzle in a text file")
    add("puzzle", nargs="+", metavar="CARD_OR_FILE")

    add = command(
        run_print, "make PDFs of tiles, cards, answers, rules, triangle paper or worksheets"
    )
    add("sheet", nargs="?", default="all", type=str.lower, choices=[*SHEETS, "all"])
    add("cards", nargs="*", default=[], metavar="CARD", help="A1 B7, A1-A8, or B (default: all 64)")
    add("--paper", default="a4", type=str.lower, choices=["a4", "letter"], help="default: a4")
    add("-o", "--out", type=Path, metavar="FILE", help="a PDF or a folder (default: this folder)")
    add("--language", default="en", type=str.lower, choices=LANGUAGES, help="default: en")
    add("--fresh", type=int, metavar="N", help="N new cards of side A or B (default: 8, of side A)")
    add("--seed", type=int, help="the first new card's seed (default: 1)")
    add("--difficulty", choices=["easy", "medium", "hard"], help="of the new cards")

    add = command(run_quiz, "make a short test in a version for each pupil, with its key")
    add("dir", type=Path, metavar="DIR", help="a new folder for it")
    add("--lessons", nargs="+", required=True, metavar="L", help="such as 2 or 1-4")
    add("--roster", type=Path, metavar="FILE", help="the class list: a version for each name")
    add("--versions", type=int, metavar="N", help="how many versions, counting any with names")
    add("--questions", type=int, metavar="N", help="default: one or two for each lesson")
    add("--seed", type=int, help="to make a quiz again (default: a new, secret one)")
    add("--paper", default="a4", type=str.lower, choices=["a4", "letter"], help="default: a4")

    add = grade = command(run_grade, "mark a class, by running the pupils' code in confinement")
    add("--csv", type=Path, default=Path("marks.csv"), metavar="FILE", help="default: marks.csv")
    add("--report", type=Path, metavar="FILE", help="default: the CSV's name, with .html")
    add("--lessons", nargs="+", default=[], metavar="L", help="what was set: 2, 2-5, 9.1 or is_up")
    own = "your own notebook; repeat the option for several"
    add("--exercises", action="append", type=Path, default=[], metavar="FILE", help=own)
    add("--seconds", type=float, default=120, metavar="S", help="for each pupil (default: 120)")
    add("--quiz", type=Path, metavar="DIR", help="mark the quiz that was made in this folder")
    add("--feedback", type=Path, metavar="DIR", help="write a page for each pupil here")
    add("--gradebook", type=Path, metavar="FILE", help="Moodle's or Canvas's file, to fill in")
    add("--assignment", metavar="NAME", help="which one, in Teams or in Canvas's gradebook")
    add("--changes", type=Path, metavar="FILE", help="your own marks (default: marks-changes.csv)")
    add("--boundaries", nargs="+", default=[], metavar="GRADE=PERCENT", help="A=80 B=60 C=0")
    add("--core-only", action="store_true", help=SUPPRESS)  # Percentages always count the core.

    add = command(run_league, "rank a class's DING! bots or solvers, with a page for the projector")
    add("kind", type=str.lower, choices=["ding", "search"], help="of my_bot, or of my_solver")
    add("--csv", type=Path, metavar="FILE", help="default: league-ding.csv or league-search.csv")
    add("--page", type=Path, metavar="FILE", help="default: the CSV's name, with .html")
    add("--nicknames", action="store_true", help="put nicknames on the page, and no pupil's name")
    add("--top", type=int, metavar="N", help="put only the best N on the page")
    add("--seed", type=int, help="chooses the deals or cards (default: made from all the entries)")
    add("--games", type=int, metavar="N", help="for each bot (default: 1000)")
    add("--cards", type=int, metavar="N", help="for each solver (default: 20)")
    add("--seconds", type=float, default=300, metavar="S", help="for each pupil (default: 300)")
    for each in (grade, add):
        each("dir", type=Path, metavar="DIR", help="a download, or an entry for each pupil")
        each("--semicolon", action="store_true", help="for an Excel that writes a half as 0,5")
        each("--jobs", type=int, metavar="N", help="pupils at a time (default: one per core)")
        each("--layout", type=str.lower, choices=LAYOUTS, help="default: told from the names")
        each("--roster", type=Path, metavar="FILE", help="the class list, as CSV, text or .xlsx")
    return parser
