"""The commands that put the course into the pupils' browsers: a plain site, and a room."""

import os
from argparse import Namespace
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlekit.classroom.desktop.commands import program, quoted
from puzzlekit.cli.classes import roster_from
from puzzlekit.cli.lessons import own_handouts, pupils_versions, show_choice
from puzzlekit.cli.output import OK, show_list
from puzzlekit.course import copies
from puzzlekit.text.words import counted

if TYPE_CHECKING:
    from puzzlekit.classroom.room.state import Room

PUPILS_SITE = """This is a class copy: no solutions, no teacher's guides, and reveal() is off.
To publish those too, add --with-answers. The checker holds the answers to the lessons that are
handed out, so a pupil who looks can find them."""
SITE_WITH_ANSWERS = "Anyone who opens this site can read its SOLUTIONS AND TEACHER'S GUIDES."
#: A room's site is built again when one of these has changed.
BUILT_FROM = "puzzlekit", "anywidget", "ipywidgets", "jupyterlab_widgets"


def teachers_files(args: Namespace) -> dict[str, bytes]:
    from puzzlekit.classroom.site import catalogue

    if args.for_class and args.with_answers:
        raise ValueError("A site for a class has no answers. Give --class or --with-answers.")
    names = [path.name.casefold() for path in args.files + args.exercises]
    if len(set(names)) < len(names):
        raise ValueError("Two of your files have the same name. Rename one.")
    for path in args.files + args.exercises:
        catalogue.check_name(path)
    return {path.name: catalogue.teachers_file(path) for path in args.files}


def build(args: Namespace, place: Path, own: dict[str, bytes], for_room: bool = False) -> None:
    from puzzlekit.classroom.site import building

    print("Building the site. This takes about half a minute.", flush=True)
    given = args.pyodide or os.environ.get("PUZZLEKIT_PYODIDE")
    copy = Path(given) if given else None
    building.build(place, args.with_answers, copy, args.lessons, own, for_room)


def show_site(place: Path, with_answers: bool) -> None:
    from puzzlekit.classroom.site import catalogue

    show_choice(place / "files")
    show_list("Your own files:", [p.name for p in catalogue.teachers_files_in(place / "files")])
    print(SITE_WITH_ANSWERS if with_answers else PUPILS_SITE)


def run_site(args: Namespace) -> int:
    from puzzlekit.classroom.site import building
    from puzzlekit.classroom.web import server

    serve, own = args.serve or args.room, teachers_files(args)
    if args.port is not None and not serve:
        raise ValueError("--port is for --serve.")
    anew = args.pyodide or args.lessons or args.exercises or args.files
    if serve and not anew and building.is_ready(args.dir, args.with_answers):
        print(f"Serving {args.dir} as it was built. To build it again, leave out --serve.")
    else:
        had_answers = building.has_answers(args.dir)
        build(args, args.dir, own | pupils_versions(own_handouts(args.exercises, args.dir)))
        print(f"The site is in {args.dir}. Copy that folder to any web host.")
        if had_answers and not args.with_answers:
            print("Its solutions and guides have been taken out. Delete them on your web host too.")
    show_site(args.dir, args.with_answers)
    if not serve:
        print(f"To try it here: {program()} site {quoted(args.dir)} --serve")
        return OK
    host = server.EVERY_NETWORK if args.room else server.THIS_COMPUTER
    server.Server(host, args.port).run([server.folder_route(args.dir)])
    return OK


def run_room(args: Namespace) -> int:
    from puzzlekit.classroom.desktop import folder
    from puzzlekit.classroom.room import routes
    from puzzlekit.classroom.room.state import Room
    from puzzlekit.classroom.room.store import DATABASE
    from puzzlekit.classroom.site import building
    from puzzlekit.classroom.web.server import Server

    is_published = building.is_site(args.dir) or copies.copy_around(args.dir)
    is_taken = any((args.dir / name).exists() for name in ("site", "work", "marks", "own"))
    if (is_published or is_taken) and not (args.dir / DATABASE).exists():
        raise ValueError(
            f"{args.dir} is in use for something else. Name a new folder for the room."
        )
    folder.lessons_meant(args.lessons)  # A slip in the command should leave no room behind.
    own, roster = teachers_files(args), roster_from(args.roster)
    server = Server(args.host, args.port)
    with closing(Room(args.dir, args.language)) as room:
        furnish(room, args, own)
        if roster:
            absent = [member.name for member in room.store.enrol(roster)]
            show_list("These are in the room, but not on the class list:", absent)
        members = room.store.members
        numbered = [name for id, name in room.labels().items() if name != members[id].name]
        show_list("These have a namesake, so tell them which slip is whose:", numbered)
        print(f"The room has {counted(len(members), 'pupil')}.")
        print(f"Their work is kept in {args.dir.resolve() / 'work'}")
        server.key = room.key
        server.run(routes.routes(room), "/teacher", not args.no_browser, **routes.settings(room))
    return OK


def furnish(room: "Room", args: Namespace, own: dict[str, bytes]) -> None:
    """Hand out what the command names, beside all that the room had."""
    from puzzlekit.classroom.site import building

    given = room.assignments
    handouts = own_handouts(args.exercises, None)
    for path, handout in handouts.items():
        given.keep_original(path, handout)
    own, versions = own | pupils_versions(handouts), " ".join(map(version, BUILT_FROM))
    is_whole = building.is_ready(given.site, given.with_answers)
    if not is_whole or room.store.setting("built from") != versions:
        build(args, given.site, own, for_room=True)
        room.store.remember("built from", versions)
    given.with_answers = args.with_answers
    given.hand_out(args.lessons, own)
    show_site(given.site, args.with_answers)
