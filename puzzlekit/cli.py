"""The `puzzlekit` command: arguments and printing only. See docs/commands.md."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from puzzlekit.course import doctor, folder, lab

OK, NO, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130  # exit codes


def program() -> str:
    """What the user types to get here, which start.py changes."""
    return os.environ.get("PUZZLEKIT_COMMAND", "puzzlekit")


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def show_list(title: str, lines: list[str]) -> None:
    if lines:
        print(title, *lines, sep="\n  ")


def show_outdated(changes: folder.Changes) -> None:
    show_list("These differ because the kit has a newer version. Yours are kept:", changes.outdated)
    if changes.outdated:
        print(f"To take one, keeping yours as a backup: {program()} reset {changes.outdated[0]}")


def run_lab(args: Namespace) -> int:
    place = args.dir or folder.usual_folder()
    show_outdated(folder.init(place))
    print(f"Your lessons are in {place.resolve()}")
    print("Starting JupyterLab. If no browser opens, copy the http address below into one.")
    print("Keep this window open while you work. To stop, press Ctrl+C twice.", flush=True)
    options = ["--no-browser"] * args.no_browser + [f"--port={args.port}"] * (args.port is not None)
    lab.open_lab(place, options + args.jupyter)
    return OK


def run_init(args: Namespace) -> int:
    changes = folder.init(args.dir, args.for_class)
    print(f"Added {counted(len(changes.added), 'file')} to {args.dir}.")
    if len(changes.added) <= 12:
        print(*(f"  {name}\n" for name in changes.added), sep="", end="")
    show_list("These differ from the kit's, and are kept as they are:", changes.edited)
    show_outdated(changes)
    if folder.is_class_copy(args.dir):
        print("This is a class copy: no solutions, no teacher's guides, and reveal() is off.")
        print("The installed package still holds the answers, so a pupil who looks can find them.")
    print(f"Open it with: {program()} lab {doctor.quoted(str(args.dir))}")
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
    problems = 0
    for finding in doctor.examine(args.dir or folder.usual_folder()):
        print("PROBLEM " if finding.remedy else "ok      ", finding.text, flush=True)
        for line in finding.remedy.splitlines():
            print(f"         {line}")
        problems += bool(finding.remedy)
    if problems:
        print(f"\n{counted(problems, 'problem')}. Afterwards, stop JupyterLab and start it again:")
        print(f"  {program()} lab")
        return NO
    print("\nNo problem found. A widget is only a picture until its cell has been run, so reload")
    print("the browser page, then choose Kernel > Restart Kernel and Run All Cells.")
    return OK


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(prog=program(), description="Lessons on search and simulation.")
    parser.add_argument("--version", action="version", version=f"puzzlekit {version('puzzlekit')}")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")

    def command(run: Callable[[Namespace], int], text: str) -> Callable[..., object]:
        sub = commands.add_parser(run.__name__.removeprefix("run_"), help=text, description=text)
        sub.set_defaults(run=run)
        return sub.add_argument

    usual = "your copy of the course (default: the one you are in, or my-lessons)"

    add = command(run_lab, "open the lessons in JupyterLab")
    add("dir", nargs="?", type=Path, metavar="DIR", help=usual)
    add("--no-browser", action="store_true", help="only print the address")
    add("--port", type=int, help="default: 8888, or the next free one")

    add = command(run_init, "copy the course into a folder, overwriting nothing")
    add("dir", type=Path, metavar="DIR")
    add("--class", dest="for_class", action="store_true", help="leave out solutions and guides")

    add = command(run_reset, "restore a lesson, keeping your version as a backup")
    add("lesson", metavar="LESSON", help="5, backtracking, or exercises/5 for one file alone")
    add("--dir", type=Path, help=usual)

    add = command(run_doctor, "find out why a widget does not show")
    add("--dir", type=Path, help=usual)
    return parser


def explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows code page lacks most letters.
            stream.reconfigure(errors="backslashreplace")
    parser = make_parser()
    args, rest = parser.parse_known_args(arguments)
    if rest and not (args.command == "lab" and all(word.startswith("-") for word in rest)):
        parser.error(f"unrecognised arguments: {' '.join(rest)}")
    args.jupyter = rest
    if args.command is None:
        parser.print_help()
        return OK
    try:
        code = args.run(args)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as in `puzzlekit solve FILE | head -1`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OK
    except (ValueError, OSError) as error:
        print(f"puzzlekit {args.command}: {explain(error)}", file=sys.stderr)
        return BAD_INPUT
