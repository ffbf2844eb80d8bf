"""The commands that hand the course out, open it, and rescue it."""

import os
import sys
from argparse import Namespace
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlekit.classroom.desktop import commands, folder, lab
from puzzlekit.classroom.desktop.commands import program, quoted
from puzzlekit.cli.output import NO, OK, save, show_list
from puzzlekit.course import copies
from puzzlekit.text.words import counted, listing

if TYPE_CHECKING:
    from puzzlekit.classroom.authoring.handout import Handout

CLASS_COPY = """This is a class copy: no solutions, no teacher's guides, and reveal() is off.
The installed package still holds the answers, so a pupil who looks can find them."""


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
    from puzzlekit.classroom.authoring.template import start_notebook

    path = start_notebook(args.notebook)
    print(f"Wrote {path}, with two exercises for you to change.")
    print(f"Open it with: {program()} lab {quoted(path)}")
    print(f"Save it, then make the pupils' version: {program()} handout {quoted(path)}")
    return OK


def checked_handout(path: Path, class_folder: Path | None = None) -> tuple["Handout", Path]:
    """A teacher's notebook taken apart, and where it is now: never in a folder that pupils get."""
    from puzzlekit.classroom.authoring.handout import move_out, read_handout

    print(f"Running and checking {path}.", flush=True)
    handout = read_handout(path)
    show_list(f"“{handout.title}” is ready:", list(handout.summary()))
    show_list("You may want to look at these:", handout.remarks)
    around = copies.copy_around(path.parent) if copies.is_class_copy(path.parent) else None
    for place in filter(None, [class_folder, around]):
        if path.resolve().is_relative_to(place.resolve()):
            path = move_out(path, place.resolve(), handout)
            print(f"Pupils get {place}, so your notebook has been moved from there to {path}")
            print("If it is open in JupyterLab, close it without saving.")
            break
    return handout, path


def run_handout(args: Namespace) -> int:
    out = args.out or args.notebook.parent
    if out.suffix.lower() != ".ipynb":
        out /= f"{args.notebook.stem}-pupils.ipynb"
    if out.exists() and args.notebook.exists() and out.samefile(args.notebook):
        raise ValueError(f"{out} is your own notebook. Give the pupils' version another name.")
    handout, path = checked_handout(args.notebook)
    save(out, handout.notebook())
    if handout.given_away:
        print("Before you send pupils that file, look at what they can see, as listed above.")
    else:
        print("Send pupils that file alone. It holds no answer and no hidden case.")
    print(f"To mark their work: {program()} grade DIR --exercises {quoted(path)}")
    return OK


def own_handouts(paths: list[Path], class_folder: Path | None) -> "dict[Path, Handout]":
    if len({path.stem.casefold() for path in paths}) < len(paths):
        raise ValueError("Two of your notebooks have the same name. Rename one.")
    return {now: handout for handout, now in (checked_handout(p, class_folder) for p in paths)}


def pupils_versions(handouts: "dict[Path, Handout]") -> dict[str, bytes]:
    return {f"{path.stem}.ipynb": handout.notebook() for path, handout in handouts.items()}


def show_choice(place: Path) -> None:
    if (lessons := folder.read_choice(place)) is not None:
        numbers = listing((int(name[:2]) for name in lessons if name != folder.START), most=99)
        print(
            f"Lessons handed out: {numbers or 'none'}. To add more, run this with other --lessons."
        )


def run_init(args: Namespace) -> int:
    folder.check_target(args.dir, args.for_class)
    own = pupils_versions(own_handouts(args.exercises, args.dir if args.for_class else None))
    changes = folder.init(args.dir, args.for_class, args.lessons, own)
    print(f"Added {counted(len(changes.added), 'file')} to {args.dir}.")
    if len(changes.added) <= 12:
        print(*(f"  {name}\n" for name in changes.added), sep="", end="")
    show_list("These were untouched, and have been brought up to date:", changes.renewed)
    show_list("These differ from the kit's, and are kept as they are:", changes.edited)
    show_outdated(changes, args.dir)
    show_choice(args.dir)
    if copies.is_class_copy(args.dir):
        print(CLASS_COPY)
    if "JUPYTERHUB_USER" in os.environ or commands.in_a_notebook():  # JupyterLab is open already.
        print(f"In the list of files, open {args.dir / 'notebooks'}, then the first notebook.")
    else:
        print(f"Open it with: {program()} lab {quoted(args.dir)}")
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
    from puzzlekit.classroom.desktop import doctor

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
