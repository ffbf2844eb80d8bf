"""What a pupil's page may ask of the room. Its other half is page/pupil.js."""

import json
import re
import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic, time

from puzzlekit.classroom.marking.tables import tidy
from puzzlekit.classroom.room.state import RoomHandler, Upload
from puzzlekit.classroom.room.store import MOST_IN_A_FILE, Changes, Member, Outdated
from puzzlekit.classroom.web.handlers import Files, Message, Socket

MOST_GUESSES = 20  # wrong codes in a minute, from one address
MOST_WAITING = 100
NOT_IN = "Your code is no longer valid. Ask your teacher for a new one."


def checked_name(text: str) -> str:
    name = tidy("".join(sign if sign.isprintable() else " " for sign in text))
    if not re.search(r"[^\W_]", name) or len(name) > 80:
        raise ValueError("Type a first and a last name, in up to 80 letters.")
    return name


class PupilSocket(RoomHandler, Socket):
    pupil = ""  # their id, once they have said hello
    name = ""  # while they wait to be let in
    token = ""

    def open(self, *path: str, **named: str) -> None:
        self.ticket = secrets.token_hex(8)
        self.send({"type": "door", "byName": not self.room.store.has_roster})

    def on_close(self) -> None:
        self.room.waiting.pop(self.ticket, None)
        self.room.sockets[self.pupil].discard(self)
        self.room.changed()

    def do_code(self, message: Message) -> None:
        guesses, now = self.settings["wrong codes"], monotonic()
        wrong = guesses.setdefault(self.request.remote_ip, deque(maxlen=MOST_GUESSES))
        if len(wrong) == MOST_GUESSES and now - wrong[0] < 60:
            raise ValueError("There have been too many wrong codes. Wait for a minute.")
        for member in self.room.store.members.values():
            if secrets.compare_digest(member.code.encode(), message["code"].encode()):
                return self.let_in(member)
        wrong.append(now)
        raise ValueError("That is not a code of this room. Look at your slip, or ask your teacher.")

    def do_knock(self, message: Message) -> None:
        if self.room.store.has_roster or len(self.room.waiting) >= MOST_WAITING:
            raise ValueError("Ask your teacher for your code.")
        self.name = checked_name(message["name"])
        self.room.waiting[self.ticket] = self
        self.room.changed()

    def let_in(self, member: Member) -> None:
        self.room.waiting.pop(self.ticket, None)
        tokens = {"token": self.room.token(member), "reader": self.room.token(member, "read")}
        who = {"id": member.id, "name": self.room.labels()[member.id], "code": member.code}
        self.send({"type": "welcome", **who, **tokens})

    async def do_hello(self, message: Message) -> None:
        self.room.sockets[self.pupil].discard(self)
        self.token, self.pupil = message["token"], ""
        if member := self.room.holder(self.token):
            self.pupil = member.id
            self.room.clock_errors[member.id] = time() - int(message["time"]) / 1000
            self.room.sockets[member.id].add(self)
            self.room.changed()
        await self.update()

    async def update(self) -> None:
        """Tell the page all that the room has for it."""
        room, store = self.room, self.room.store
        if not room.holder(self.token):
            room.sockets[self.pupil].discard(self)
            return self.send({"type": "out", "reason": NOT_IN})
        query = "SELECT title, returned FROM feedback WHERE pupil = ? AND page IS NOT NULL"
        feedback = await room.stored(store.rows, query, self.pupil)
        files = await room.stored(store.files, self.pupil)
        deleted = await room.stored(store.deleted, self.pupil)
        return self.send(
            {
                "type": "state",
                "files": {path: file["changes"] for path, file in files.items()},
                "deleted": deleted,
                "mostBytes": MOST_IN_A_FILE,
                "feedback": feedback,
                "hand": self.pupil in room.hands,
                "game": room.game_link(self.pupil),
                "built": room.assignments.built,
            }
        )

    def member(self) -> Member:
        if member := self.room.holder(self.token):
            return member
        raise ValueError(NOT_IN)

    async def do_hand(self, message: Message) -> None:
        if message["up"]:
            self.room.hands.setdefault(self.member().id, time())
        else:
            self.room.hands.pop(self.member().id, None)
        await self.room.update(self.pupil)

    async def do_feedback(self, message: Message) -> str:
        query = "SELECT page FROM feedback WHERE pupil = ? AND title = ? AND page IS NOT NULL"
        [row] = await self.room.stored(
            self.room.store.rows, query, self.member().id, message["title"]
        )
        return row["page"]


class WorkFile(Upload):
    """One of a pupil's own files. No address names another's: the token says whose it is."""

    def admit(self) -> None:
        member = self.room.holder(self.request.headers.get("X-Token", ""))
        self.pupil = member.id if member else self.refuse(403, NOT_IN)

    def changes(self) -> Changes:
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            changes = json.loads(self.request.headers["X-Changes"])
            if changes and all(0 < when < 2**53 for when in changes.values()):
                return changes
        return self.refuse(400, "The file came without its version.")

    async def get(self, path: str) -> None:
        found = await self.room.stored(self.room.store.read, self.pupil, path)
        content, changes = found or self.refuse(404, "The room does not have it.")
        self.set_header("X-Changes", json.dumps(changes))
        self.set_header("Content-Type", "application/octet-stream")
        self.write(content)

    async def put(self, path: str) -> None:
        changes, content = self.changes(), bytes(self.content)
        self.room.take_note(self.pupil, path, content)  # The grid need not wait for the disk.
        self.room.changed()
        await self.carry_out(self.room.store.save, path, content, changes)

    async def delete(self, path: str) -> None:
        await self.carry_out(self.room.store.delete, path, self.changes())

    async def carry_out(self, method: Callable[..., None], *arguments: object) -> None:
        room = self.room
        try:
            await room.stored(method, self.pupil, *arguments)
            room.trouble = ""
        except ValueError as error:
            self.refuse(409 if isinstance(error, Outdated) else 422, str(error))
        except OSError as error:
            room.trouble = f"Work cannot be saved on this computer: {error.strerror}."
            self.refuse(507, f"Your teacher's computer says: {error.strerror}.")
        finally:
            room.changed()
        if len(room.sockets[self.pupil]) > 1:  # They have another tab, or another computer.
            await room.update(self.pupil)


class HandedOut(RoomHandler, Files):
    """A teacher's own file may name pupils, so only the class reads what is handed out."""

    def validate_absolute_path(self, root: str, absolute_path: str) -> str | None:
        found = super().validate_absolute_path(root, absolute_path)
        top = found and self.file.resolve().relative_to(root).parts[0].lower()
        reader = self.room.holder(
            self.get_cookie(f"puzzlekit-reader-{self.settings['port']}", ""), "read"
        )
        if top in ("files", "catalogue.json") and not reader:
            self.refuse(403, "This is for the class. Enter your code first.")
        return found
