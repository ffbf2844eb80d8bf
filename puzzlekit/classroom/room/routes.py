"""Which handler answers each of a room's addresses."""

from typing import Any

from puzzlekit.classroom.play.routes import ROUTES as GAMES
from puzzlekit.classroom.room import projector, pupils, teacher
from puzzlekit.classroom.room.state import Room
from puzzlekit.classroom.web.server import SCRIPTS, Route, folder_route


def routes(room: Room) -> list[Route]:
    return [
        ("/pupil", pupils.PupilSocket),
        ("/work/(.+)", pupils.WorkFile),
        ("/teacher", teacher.TeachersPage),
        ("/teacher/socket", teacher.TeacherSocket),
        ("/teacher/slips", teacher.Slips),
        ("/teacher/files/(.+)", teacher.TeachersFile),
        ("/teacher/marks/([^/]+)", teacher.Marking),
        (r"/teacher/marks/([^/]+)/(marks\.(?:csv|html))", teacher.MarksFile),
        *projector.ROUTES,
        *GAMES,
        SCRIPTS,
        folder_route(room.assignments.site, pupils.HandedOut),
    ]


def settings(room: Room) -> dict[str, Any]:
    return {"room": room, "games": room.games, "wrong codes": {}}
