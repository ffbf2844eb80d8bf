"""What the teacher's page may ask of the room. Its other half is page/teacher.js."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from puzzlekit.classroom.marking.names import sort_key
from puzzlekit.classroom.room.assignments import Assignment, GivesAway, title_of
from puzzlekit.classroom.room.grid import checks_of, grid
from puzzlekit.classroom.room.pupils import checked_name
from puzzlekit.classroom.room.state import Room, RoomHandler, Upload
from puzzlekit.classroom.room.store import BAD_NAME, MOST_IN_A_FILE
from puzzlekit.classroom.web.handlers import Message, Socket
from puzzlekit.course import lessons
from puzzlekit.text.notebooks import read_cells

STYLES = "classroom/site/page/page.css", "classroom/room/page/teacher.css"


class TeachersPage(RoomHandler):
    def get(self) -> None:
        self.need_key()
        name, script = self.room.name, "classroom/room/page/teacher.js"
        self.page(name, *STYLES, script, room=name, mostBytes=MOST_IN_A_FILE)


class Slips(RoomHandler):
    def get(self) -> None:
        self.need_key()
        labels, members = self.room.labels(), self.room.store.members
        slips = sorted(
            ([labels[id], members[id].code] for id in labels), key=lambda s: sort_key(s[0])
        )
        name, script = self.room.name, "classroom/room/page/slips.js"
        self.page(f"Codes for {name}", *STYLES, script, room=name, slips=slips)


class MarksFile(RoomHandler):
    def get(self, title: str, name: str) -> None:
        self.need_key()
        if not (path := self.room.assignments.marks_folder(title) / name).is_file():
            self.refuse(404, "Mark this first.")
        # The report quotes the pupils' work, so it gets none of the teacher's rights.
        self.set_header("Content-Security-Policy", "sandbox allow-scripts")
        self.set_header("Content-Type", f"text/{path.suffix[1:]}; charset=utf-8")
        self.write(path.read_bytes())


async def long_job(room: Room, doing: str, job: Callable[..., Any], *arguments: Any) -> Any:
    """Marking and handing out run in a thread, one at a time."""
    if room.doing:
        raise ValueError(f"Wait a moment. {room.doing}")
    room.doing = doing
    room.changed()
    try:
        return await asyncio.to_thread(job, *arguments)
    finally:
        room.doing = ""
        await room.update(*room.present())


class TeachersFile(Upload):
    def admit(self) -> None:
        self.need_key()

    async def put(self, name: str) -> None:
        if BAD_NAME.fullmatch(name) or Path(name).name != name:
            self.refuse(422, f"Give {name} a plainer name.")
        job = (
            self.room.assignments.hand_out_file,
            name,
            bytes(self.content),
            "anyway" in self.request.query,
        )
        try:
            self.write("\n".join(await long_job(self.room, f"Handing out {name}.", *job)))
        except (ValueError, OSError) as error:
            self.refuse(409 if isinstance(error, GivesAway) else 422, str(error))


class Marking(RoomHandler):
    """It can take minutes, for which a socket would be deaf."""

    async def put(self, title: str) -> None:
        self.need_key()
        room = self.room
        try:
            pages, said = await long_job(room, f"Marking {title}.", room.assignments.mark, title)
            ids = {(each.name, each.number): each.id for each in room.store.members.values()}
            drafts = {ids[pupil]: page for pupil, page in pages.items() if pupil in ids}
            await room.stored(room.store.keep_feedback, title, drafts)
        except (ValueError, OSError) as error:
            self.refuse(422, str(error))
        self.write("\n".join(said))


class TeacherSocket(RoomHandler, Socket):
    shown = ""  # the title of the assignment in the grid

    def prepare(self) -> None:
        super().prepare()
        self.need_key()

    def open(self, *path: str, **named: str) -> None:
        self.room.watchers.add(self.update)

    def on_close(self) -> None:
        self.room.watchers.discard(self.update)

    def update(self) -> None:
        room, given = self.room, self.room.assignments.all
        chosen = [each for each in given if each.title == self.shown] or given[:1]
        shown = chosen[0] if chosen else Assignment("", {}, {})
        self.shown, last = shown.title, max(room.lessons(), default="")
        to_come = [name for name in lessons.names() if name not in room.lessons()]
        to_come.sort(key=lambda name: name < last)
        self.send(
            {
                "type": "room",
                "now": time.time(),
                "notice": room.trouble or room.doing,
                "playing": room.is_playing and room.games.kind,
                "waiting": [{"ticket": t, "name": each.name} for t, each in room.waiting.items()],
                "next": [[name, title_of(name)] for name in to_come],
                "titles": [each.title for each in given],
                "shown": shown.title,
                "parts": list(shown.parts),
                **grid(room, shown),
            }
        )

    def do_show(self, message: Message) -> list[str]:
        self.shown = message["title"]
        self.update()
        return self.settings["server"].addresses()

    async def do_hand_out(self, message: Message) -> None:
        job = self.room.assignments.hand_out, [message["lesson"]]
        await long_job(self.room, "Handing out a lesson.", *job)

    async def do_marked(self, message: Message) -> Message:
        """How many feedback pages there are, and how many of them are still to be returned."""
        query = "SELECT COUNT(*) pages, TOTAL(draft IS NOT page) new FROM feedback WHERE title = ?"
        [found] = await self.room.stored(self.room.store.rows, query, message["title"])
        return found

    async def do_return(self, message: Message) -> None:
        await self.room.stored(self.room.store.return_feedback, message["title"])
        await self.room.update(*self.room.present())

    async def do_play(self, message: Message) -> None:
        """Invite the class to a `game`, or with none end it."""
        self.room.is_playing = bool(message["game"])
        if message["game"]:
            self.room.games.deal(message["game"], {})
        else:
            self.room.games.close()
        await self.room.update(*self.room.present())

    # Pupils

    async def do_add(self, message: Message) -> str:
        member = await self.room.stored(self.room.store.add, checked_name(message["name"]))
        self.room.changed()
        return member.id

    async def do_let_in(self, message: Message) -> None:
        """Let a newcomer in, as a new pupil or as the `pupil` who they are."""
        if socket := self.room.waiting.pop(message["ticket"], None):
            pupil = message.get("pupil") or await self.do_add({"name": socket.name})
            socket.let_in(self.room.store.members[pupil])
        self.room.changed()

    def do_turn_away(self, message: Message) -> None:
        if socket := self.room.waiting.pop(message["ticket"], None):
            socket.send({"type": "out", "reason": "You were not let in. Ask your teacher."})
        self.room.changed()

    async def do_pupil(self, message: Message) -> Message:
        room, pupil = self.room, message["pupil"]
        checks = checks_of(room, pupil, room.records("checks").get(pupil, {})).values()
        failures = sorted((c for c in checks if c.passed is False), key=lambda c: -c.time)
        history = await room.stored(room.store.history, pupil)
        query = "SELECT title, draft FROM feedback WHERE pupil = ?"
        return {
            "code": room.store.members[pupil].code,
            "failures": [asdict(each) for each in failures],
            "versions": [each for each in history if "/." not in "/" + each["path"]],
            "feedback": await room.stored(room.store.rows, query, pupil),
        }

    async def do_version(self, message: Message) -> str:
        content = await self.room.stored(self.room.store.content, message["version"])
        try:
            return "\n\n\n".join(cell.source for cell in read_cells(content) if cell.is_code)
        except ValueError:  # It is no notebook.
            return content[:20_000].decode(errors="replace")

    async def do_restore(self, message: Message) -> None:
        await self.room.stored(self.room.store.restore, message["pupil"], message["version"])
        await self.room.update(message["pupil"])

    async def do_lower_hand(self, message: Message) -> None:
        self.room.hands.pop(message["pupil"], None)
        await self.room.update(message["pupil"])

    async def do_renew(self, message: Message) -> None:
        await self.room.stored(self.room.store.renew_code, message["pupil"])
        self.room.games.forget(message["pupil"])
        await self.room.update(message["pupil"])

    async def do_remove(self, message: Message) -> None:
        room, member = self.room, self.room.store.members[message["pupil"]]
        await long_job(
            room, "Removing a pupil.", room.assignments.forget, member.name, member.number
        )
        await room.stored(room.store.remove, member.id)
        room.games.forget(member.id)
        await room.update(member.id)
