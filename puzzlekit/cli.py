"""The `puzzlekit` command: arguments and printing only. See docs/commands.md."""

import io
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from puzzlekit import saving, ubongo
from puzzlekit.course.desktop import choice, commands, doctor, folder, lab
from puzzlekit.course.desktop.commands import program, quoted
from puzzlekit.text.words import counted, listing
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.notation import board_text, read_file
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import solve

OK, NO, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130  # exit codes
LAYOUTS = ["moodle", "canvas", "teams", "google", "github", "plain"]
SHEETS = ["tiles", "cards", "key", "ding", "ding-low-ink", "rules", "paper", "tree", "dominoes"]
CLASS_COPY = """This is a class copy: no solutions, no teacher's guides, and reveal() is off.
The installed package still holds the answers, so a pupil who looks can find them."""


def show_list(title: str, lines: list[str]) -> None:
    if lines:
        print(title, *lines, sep="\n  ")


def show_outdated(changes: folder.Changes, place: Path) -> None:
    show_list("These differ because the kit has a newer version. Yours are kept:", changes.outdated)
    if changes.outdated:
        command = f"{program()} reset {changes.outdated[0]} --dir {quoted(place)}"
        print(f"To take one, keeping yours as a backup: {command}")


def run_lab(args: Namespace) -> int:
    place = args.dir or folder.usual_folder()
    page = lab.START_PAGE
    if place.suffix.lower() == ".ipynb":  # One notebook, and nothing is put beside it.
        if not place.is_file():
            raise ValueError(f"There is no notebook {place}.")
        place, page = place.parent, place.name
    else:
        show_outdated(folder.init(place), place)
        print(f"Your lessons are in {place.resolve()}")
    print("Starting JupyterLab. If no browser opens, copy the http address below into one.")
    print("Keep this window open while you work. To stop, press Ctrl+C twice.", flush=True)
    options = ["--no-browser"] * args.no_browser + [f"--port={args.port}"] * (args.port is not None)
    lab.open_lab(place, options + args.jupyter, page)
    return OK


def run_new(args: Namespace) -> int:
    from puzzlekit.course.own.template import start_notebook

    path = start_notebook(args.notebook)
    print(f"Wrote {path}, with two exercises for you to change.")
    print(f"Open it with: {program()} lab {quoted(path)}")
    print(f"Save it, then make the pupils' version: {program()} handout {quoted(path)}")
    return OK


def pupils_version(path: Path) -> bytes:
    from puzzlekit.course.own.handout import read_handout

    print(f"Running and checking {path}.", flush=True)
    handout = read_handout(path)
    show_list(f"“{handout.title}” is ready:", handout.summary())
    show_list("You may want to look at these:", handout.remarks)
    return handout.notebook()


def run_handout(args: Namespace) -> int:
    out = args.out or args.notebook.parent
    if out.suffix.lower() != ".ipynb":
        out /= f"{args.notebook.stem}-pupils.ipynb"
    if out.exists() and args.notebook.exists() and out.samefile(args.notebook):
        raise ValueError(f"{out} is your own notebook. Give the pupils' version another name.")
    save(out, pupils_version(args.notebook))
    print("Send pupils that file alone. It holds no answer and no hidden case.")
    print(f"To mark their work: {program()} grade DIR --exercises {quoted(args.notebook)}")
    return OK


def own_notebooks(paths: list[Path]) -> dict[str, bytes]:
    if len({path.stem.casefold() for path in paths}) < len(paths):
        raise ValueError("Two of your notebooks have the same name. Rename one.")
    return {f"{path.stem}.ipynb": pupils_version(path) for path in paths}


def show_choice(place: Path) -> None:
    if (lessons := choice.read_choice(place)) is not None:
        numbers = listing((int(name[:2]) for name in lessons if name != choice.START), most=99)
        print(
            f"Lessons handed out: {numbers or 'none'}. To add more, run this with other --lessons."
        )


def run_init(args: Namespace) -> int:
    changes = folder.init(args.dir, args.for_class, args.lessons, own_notebooks(args.exercises))
    print(f"Added {counted(len(changes.added), 'file')} to {args.dir}.")
    if len(changes.added) <= 12:
        print(*(f"  {name}\n" for name in changes.added), sep="", end="")
    show_list("These were untouched, and have been brought up to date:", changes.renewed)
    show_list("These differ from the kit's, and are kept as they are:", changes.edited)
    show_outdated(changes, args.dir)
    show_choice(args.dir)
    if folder.is_class_copy(args.dir):
        print(CLASS_COPY)
    if "JUPYTERHUB_USER" in os.environ or commands.in_a_notebook():  # JupyterLab is open already.
        print(f"In the list of files, open {args.dir / 'notebooks'}, then the first notebook.")
    else:
        print(f"Open it with: {program()} lab {quoted(args.dir)}")
    return OK


def run_site(args: Namespace) -> int:
    from puzzlekit.course.site import building, serving

    serve = args.serve or args.room
    if args.port is not None and not serve:
        raise ValueError("--port is for --serve.")
    anew = args.for_class or args.pyodide or args.lessons or args.exercises
    if serve and building.is_site(args.dir) and not anew:
        print(f"Serving {args.dir} as it was built. To build it again, leave out --serve.")
    else:
        own = own_notebooks(args.exercises)
        print("Building the site. This takes about half a minute.", flush=True)
        copy = args.pyodide or os.environ.get("PUZZLEKIT_PYODIDE")
        building.build(args.dir, args.for_class, Path(copy) if copy else None, args.lessons, own)
        print(f"The site is in {args.dir}. Copy that folder to any web host.")
    show_choice(args.dir / "files")
    if folder.is_class_copy(args.dir / "files"):
        print(CLASS_COPY)
    if not serve:
        print(f"To try it here: {program()} site {quoted(args.dir)} --serve")
        return OK
    with serving.open_server(args.dir, args.room, args.port) as server:
        print(serving.invitation(server.server_port, args.room))
        print("Keep this window open. To stop, press Ctrl+C.", flush=True)
        server.serve_forever()
    return OK


def run_reset(args: Namespace) -> int:
    restored = folder.reset(args.dir or folder.usual_folder(), args.lesson)
    for name, backup in restored.items():
        print(f"Restored {name}." + (f" Your version is now {backup}" if backup else ""))
    if restored:
        print("If it is open in JupyterLab, choose File > Reload Notebook from Disk.")
    else:
        print("That lesson is already as it was handed out.")
    return OK


def run_doctor(args: Namespace) -> int:
    print(f"puzzlekit {version('puzzlekit')} on Python {sys.version.split()[0]}, {sys.executable}")
    if args.dir and not args.dir.is_dir():
        raise ValueError(f"{args.dir} is not a folder.")
    problems = unknown = 0
    for finding in doctor.examine(args.dir or folder.usual_folder()):
        label = "PROBLEM" if finding.remedy else "ok" if finding.examined else "UNKNOWN"
        print(f"{label:8}", finding.text, flush=True)
        for line in finding.remedy.splitlines():
            print(f"         {line}")
        problems += bool(finding.remedy)
        unknown += not finding.examined
    if problems:
        print(f"\n{counted(problems, 'problem')}. Type the commands in {commands.shell()}.")
        print("Afterwards, stop JupyterLab and start it again.")
    if unknown:
        print("\nWhat is marked UNKNOWN may have a problem. To examine a JupyterLab from inside,")
        print("run this in one of its notebooks: %run -m puzzlekit doctor")
    if problems or unknown:
        print(f"The kit's own JupyterLab starts with: {program()} lab")
        return NO
    print("\nNo problem found. A widget is only a picture until its cell has been run, so reload")
    print("the browser page, then choose Kernel > Restart Kernel and Run All Cells.")
    return OK


def card_or_file(name: str) -> Puzzle:
    if Path(name).is_file():
        return read_file(name)
    try:
        return ubongo.card(name)
    except PuzzleError as error:
        if name and (Path(name).exists() or not name.replace(" ", "").isalnum()):
            return read_file(name)
        raise PuzzleError(f"{error} Nor is there a file of that name.") from None


def run_solve(args: Namespace) -> int:
    puzzle = card_or_file(" ".join(args.puzzle))
    print(puzzle.describe(), *puzzle.notes, sep="\n", flush=True)
    board = solve(puzzle)
    if board is None:
        print("No solution.", puzzle.size_problem() or "Every way to lay the tiles fails.")
        return NO
    print(f"\n{board_text(board)}")
    return OK


def save(path: Path, content: bytes) -> None:
    kept = saving.replace(path, content)
    print(f"Wrote {path}" + (f" (the file that was there is now {kept})" if kept else ""))


def run_print(args: Namespace) -> int:
    from puzzlekit.pictures.sheets import printing

    fresh = args.fresh is not None or args.seed is not None or args.difficulty is not None
    if (args.cards or fresh) and args.sheet in printing.FIXED:
        raise ValueError(f"Choosing cards is for the sheets cards and key, not {args.sheet}.")
    if fresh:
        cards = printing.fresh_cards(args.cards, args.fresh, args.seed, args.difficulty)
    else:
        cards = printing.stored_cards(args.cards)
    for sheet in SHEETS if args.sheet == "all" else [args.sheet]:
        path = args.out or Path()
        if args.sheet == "all" or path.is_dir():
            path /= f"puzzlekit-{sheet}.pdf"
        saving.check_writable(path)
        save(path, printing.make_pdf(sheet, args.paper, cards))
    print('Print at "Actual size", and check the ruler line at the foot of the page.')
    return OK


def run_quiz(args: Namespace) -> int:
    from puzzlekit.course.grading.reading.rosters import read_roster
    from puzzlekit.course.quiz import handouts, versions

    roster = read_roster(args.roster) if args.roster else []
    quiz = versions.make_quiz(args.lessons, args.versions, roster, args.questions, args.seed)
    handouts.write_quiz(quiz, args.dir, args.paper)
    count = counted(len(quiz.versions), "version")
    print(f"{quiz.title}: {len(quiz.lessons)} questions, in {count}.")
    print(f"To print, on one side of the paper: {args.dir / handouts.PAPERS}")
    print(f"Or give each pupil their notebook from: {args.dir / handouts.NOTEBOOKS}")
    print(f"The answers and the seed are for you alone: {args.dir / handouts.ANSWERS}")
    print(f"Mark the notebooks with: {program()} grade DOWNLOAD --quiz {quoted(args.dir)}")
    show_list("The paper's font lacks these names, so write them in:", handouts.unprintable(quiz))
    if abs(quiz.seed) < versions.GUESSABLE:
        print("A pupil can guess so short a seed, and make the key. For a test, leave out --seed.")
    return OK


def run_grade(args: Namespace) -> int:
    from puzzlekit.course.grading.marking import marker_for
    from puzzlekit.course.grading.marks import printable
    from puzzlekit.course.grading.reading import downloads, rosters
    from puzzlekit.course.grading.results import gradebooks, outputs, reports

    if args.gradebook and not (args.lessons or args.exercises or args.quiz):
        raise ValueError("Marks for a gradebook need --lessons, to say what was set.")
    boundaries, pictures = " ".join(args.boundaries), bool(args.feedback)
    options = args.jobs, args.seconds, boundaries, args.core_only, pictures
    marker = marker_for(args.exercises, args.lessons, *options)
    inputs = [path for path in (args.roster, args.gradebook, args.exercises) if path]
    if args.quiz:
        from puzzlekit.course.quiz import marking, versions

        if args.lessons or args.exercises or args.core_only:
            raise ValueError("--lessons, --exercises and --core-only are not for a quiz.")
        inputs.append(versions.key_file(args.quiz))
        marker = marking.QuizMarker(versions.read_key(args.quiz), boundaries, pictures)
    out = outputs.Outputs.named(args.csv, args.report, args.feedback, args.gradebook)
    out.check([args.dir, *inputs])
    download = downloads.read_download(args.dir, args.layout, ignore=[*inputs, *out.files])
    marker.enrol(download, rosters.read_roster(args.roster) if args.roster else [])
    if book := args.gradebook and gradebooks.read_gradebook(args.gradebook, args.assignment):
        book.join(download, marker.blank.boundaries)
    out.check([args.dir, *inputs], download)
    print(*map(printable, download.notices), sep="\n")
    if not args.quiz:
        print("This runs the pupils' code with your own rights. It is no sandbox.", flush=True)

    marks = marker.mark(download)
    print(*map(printable, marks.notices[len(download.notices) :]), marks, sep="\n")
    save(out.csv, reports.spreadsheet(marks, ";" if args.semicolon else ","))
    save(out.report, reports.report(marks))
    if args.feedback:
        out.save_feedback(download, marks)
        print(f"Wrote {counted(len(marks.pupils), 'feedback page')} to {args.feedback}")
        if download.layout == "moodle":
            print(f"Wrote {args.feedback / outputs.MOODLE_ZIP}")
    if book and out.filled:
        content, notices = book.filled(marks)
        save(out.filled, content)
        print(*map(printable, notices), sep="\n")
    return OK


def run_league(args: Namespace) -> int:
    from puzzlekit.course.grading.marks import printable
    from puzzlekit.course.grading.reading import downloads, rosters
    from puzzlekit.course.grading.results.outputs import Outputs
    from puzzlekit.course.grading.running.wardens import checked_limits
    from puzzlekit.course.league import holding, projector, tables

    plan = holding.LeaguePlan(args.kind, args.games, args.cards, args.seed, args.top)
    limits, inputs = checked_limits(args.jobs, args.seconds), [args.roster] * bool(args.roster)
    out = Outputs.named(args.csv or Path(f"league-{args.kind}.csv"), args.page, None, None)
    out.check([args.dir, *inputs])
    download = downloads.read_download(args.dir, args.layout, ignore=[*inputs, *out.files])
    if args.roster:
        rosters.enrol(download, rosters.read_roster(args.roster))
    print(*map(printable, download.notices), sep="\n")
    print("This runs the pupils' code with your own rights. It is no sandbox.", flush=True)

    league = holding.hold(plan, download.hand_ins, *limits)
    print(tables.summary(league, args.nicknames))
    save(out.csv, tables.spreadsheet(league, ";" if args.semicolon else ","))
    save(out.report, projector.page(league, args.nicknames))
    return OK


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
    for add in (init, site):
        add("dir", type=Path, metavar="DIR")
        add("--class", dest="for_class", action="store_true", help="leave out solutions and guides")
        add("--lessons", nargs="+", default=[], metavar="L", help="only these, such as 1-3")
        add("--exercises", nargs="+", type=Path, default=[], metavar="FILE", help="add your own")
    site("--pyodide", type=Path, metavar="PATH", help="a folder or archive (default: download it)")
    site("--serve", action="store_true", help="serve the site on this computer")
    site("--room", action="store_true", help="serve it to every computer on this network")
    site("--port", type=int, help="default: 8000")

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

    add = command(run_solve, "solve a card, such as B7, or a puzzle in a text file")
    add("puzzle", nargs="+", metavar="CARD_OR_FILE")

    add = command(
        run_print, "make PDFs of tiles, cards, answers, rules, triangle paper or worksheets"
    )
    add("sheet", nargs="?", default="all", type=str.lower, choices=[*SHEETS, "all"])
    add("cards", nargs="*", default=[], metavar="CARD", help="A1 B7, A1-A8, or B (default: all 64)")
    add("--paper", default="a4", type=str.lower, choices=["a4", "letter"], help="default: a4")
    add("-o", "--out", type=Path, metavar="FILE", help="a PDF or a folder (default: this folder)")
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

    add = command(run_grade, "mark a class; this runs the pupils' code and is no sandbox")
    add("dir", type=Path, metavar="DIR", help="a platform's download, or an entry for each pupil")
    add("--csv", type=Path, default=Path("marks.csv"), metavar="FILE", help="default: marks.csv")
    add("--report", type=Path, metavar="FILE", help="default: the CSV's name, with .html")
    add("--semicolon", action="store_true", help="for an Excel that writes a half as 0,5")
    add("--lessons", nargs="+", default=[], metavar="L", help="such as 2 or 2-5 (default: all)")
    add("--exercises", type=Path, metavar="FILE", help="your own notebook, in place of lessons")
    add("--jobs", type=int, metavar="N", help="pupils at a time (default: one for each core)")
    add("--seconds", type=float, default=120, metavar="S", help="for each pupil (default: 120)")
    add("--layout", type=str.lower, choices=LAYOUTS, help="default: told from the files' names")
    add("--roster", type=Path, metavar="FILE", help="the class list, as CSV, text or .xlsx")
    add("--quiz", type=Path, metavar="DIR", help="mark the quiz that was made in this folder")
    add("--feedback", type=Path, metavar="DIR", help="write a page for each pupil here")
    add("--gradebook", type=Path, metavar="FILE", help="Moodle's or Canvas's file, to fill in")
    add("--assignment", metavar="NAME", help="which column of Canvas's gradebook to fill in")
    add("--boundaries", nargs="+", default=[], metavar="GRADE=PERCENT", help="A=80 B=60 C=0")
    add("--core-only", action="store_true", help="leave extensions out of percentages and grades")

    add = command(run_league, "rank a class's DING! bots or solvers, with a page for the projector")
    add("kind", type=str.lower, choices=["ding", "search"], help="of my_bot, or of my_solver")
    add("dir", type=Path, metavar="DIR", help="a platform's download, or an entry for each pupil")
    add("--csv", type=Path, metavar="FILE", help="default: league-ding.csv or league-search.csv")
    add("--page", type=Path, metavar="FILE", help="default: the CSV's name, with .html")
    add("--nicknames", action="store_true", help="put nicknames on the page, and no pupil's name")
    add("--top", type=int, metavar="N", help="put only the best N on the page")
    add("--seed", type=int, default=1, help="chooses the deals or the cards (default: 1)")
    add("--games", type=int, metavar="N", help="for each bot (default: 1000)")
    add("--cards", type=int, metavar="N", help="for each solver (default: 20)")
    add("--semicolon", action="store_true", help="for an Excel that writes a half as 0,5")
    add("--jobs", type=int, metavar="N", help="pupils at a time (default: one for each core)")
    add("--seconds", type=float, default=300, metavar="S", help="for each pupil (default: 300)")
    add("--layout", type=str.lower, choices=LAYOUTS, help="default: told from the files' names")
    add("--roster", type=Path, metavar="FILE", help="the class list, as CSV, text or .xlsx")
    return parser


def explain(error: Exception) -> str:
    if isinstance(error, PermissionError) and error.filename:
        return f"{error.filename}: {error.strerror}. Is it read-only, or open in another program?"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error) if isinstance(error, ValueError | OSError) else f"Unexpected {error!r}"


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows code page lacks most letters.
            stream.reconfigure(errors="backslashreplace")
    parser = make_parser()
    words = sys.argv[1:] if arguments is None else arguments
    # argparse would take a JupyterLab option that holds a space for the folder's name.
    jupyters = [word for word in words if words[0] == "lab" and re.match(r"--\w+\.\w+=", word)]
    args, rest = parser.parse_known_args([word for word in words if word not in jupyters])
    if args.command == "print" and not any(word.startswith("-") for word in rest):
        args.cards, rest = args.cards + rest, []  # argparse misses those that follow an option
    if rest and not (args.command == "lab" and all(word.startswith("-") for word in rest)):
        parser.error(f"unrecognised arguments: {' '.join(rest)}")
    args.jupyter = rest + jupyters
    if args.command is None:
        parser.print_help()
        return OK
    try:
        if sys.platform == "emscripten" and args.command not in ("solve", "print"):
            raise ValueError("In a browser, use the buttons at the top right of the page instead.")
        code = args.run(args)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as in `puzzlekit solve FILE | head -1`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OK
    except Exception as error:  # Python itself would exit with 1, which means "no solution".
        print(f"puzzlekit {args.command}: {explain(error)}", file=sys.stderr)
        return BAD_INPUT
