"""A room while it is open: who is here, whose hand is up, and what their browsers have reported."""

import asyncio
import hmac
import json
import re
import secrets
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from tornado.ioloop import IOLoop
from tornado.web import stream_request_body

from puzzlekit.classroom.marking.names import label
from puzzlekit.classroom.play.games import Games
from puzzlekit.classroom.room.assignments import Assignments
from puzzlekit.classroom.room.store import MB, MOST_IN_A_FILE, Member, Store
from puzzlekit.classroom.web.handlers import Handler

T = TypeVar("T")

#: The files of `course.history.Record` that the room follows.
RECORD = re.compile(r"exercises/\.puzzlekit-(checks|guesses|runs)\.json")
MOST_IN_A_RECORD = MB
PAUSE = 0.2  # Changes within so many seconds are shown together.


class Room:
    def __init__(self, folder: Path, language: str = "en") -> None:
        self.store, self.name = Store(folder), folder.resolve().name
        self.key = self.store.setting("key") or self.store.remember("key", secrets.token_hex(16))
        self.assignments = Assignments(folder)
        self.games, self.is_playing = Games(language=language, by_name=False, keep=self.give), False
        #: The open sockets of each pupil, and of those who have given a name and wait to be let in.
        self.sockets: dict[str, set[Any]] = defaultdict(set)
        self.waiting: dict[str, Any] = {}
        #: Since when each hand is up, and how many seconds each pupil's clock is behind ours.
        self.hands: dict[str, float] = {}
        self.clock_errors: dict[str, float] = defaultdict(float)
        #: Why the last save failed, if this computer is to blame, and which long job is running.
        self.trouble = self.doing = ""
        #: These are called soon after anything has changed.
        self.watchers: set[Callable[[], object]] = set()
        self._records: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
        self._disk, self._is_due = ThreadPoolExecutor(1), False
        for pupil in self.store.members:
            for path, file in self.store.files(pupil).items():
                if RECORD.fullmatch(path):
                    self.take_note(pupil, path, self.store.content(file["id"]))

    async def stored(self, method: Callable[..., T], *arguments: Any) -> T:
        """Call a method of the store. It has a thread of its own, so nobody waits for the disk."""
        try:
            return await asyncio.wrap_future(self._disk.submit(method, *arguments))
        except sqlite3.Error as error:
            raise OSError(0, str(error)) from None

    def close(self) -> None:
        self._disk.shutdown()
        self.store.db.close()

    # Who is who

    def labels(self) -> dict[str, str]:
        """Each pupil's name, with a number where two have the same."""
        members = self.store.members.values()
        uses = Counter(each.name for each in members)
        return {m.id: label(m.name, m.number) if uses[m.name] > 1 else m.name for m in members}

    def token(self, member: Member, purpose: str = "work") -> str:
        """Proof that a pupil has given their code. It ends when that code is renewed."""
        text = f"{purpose} {member.id} {member.code}"
        return f"{member.id}.{hmac.digest(self.key.encode(), text.encode(), 'sha256').hex()}"

    def holder(self, token: str, purpose: str = "work") -> Member | None:
        member = self.store.members.get(token.partition(".")[0])
        is_right = member and hmac.compare_digest(
            token.encode(), self.token(member, purpose).encode()
        )
        return member if is_right else None

    def present(self) -> set[str]:
        return {pupil for pupil, sockets in self.sockets.items() if sockets}

    # Games

    def game_link(self, pupil: str) -> str | None:
        """While the class is playing, whoever comes is invited too."""
        if self.is_playing and not self.games.link(pupil):
            self.games.deal(None, {pupil: self.labels()[pupil]})
        return self.games.link(pupil)

    def give(self, pupil: str, name: str, content: bytes) -> None:
        """Put a finished game among a pupil's exercises, where lesson 10 reads it."""

        async def save() -> None:
            with suppress(ValueError, OSError):  # The game's own page can still save it.
                await self.stored(self.store.put, pupil, f"exercises/{name}", content)
            await self.update(pupil)

        IOLoop.current().add_callback(save)

    # What has changed

    def lessons(self) -> list[str]:
        return self.assignments.lessons

    def records(self, name: str) -> dict[str, dict[str, Any]]:
        """Each pupil's record of this name. A browser wrote it, so it may hold anything."""
        return {
            pupil: each
            for pupil, each in self._records[name].items()
            if pupil in self.store.members
        }

    def take_note(self, pupil: str, path: str, content: bytes) -> None:
        if (match := RECORD.fullmatch(path)) and len(content) <= MOST_IN_A_RECORD:
            with suppress(ValueError, TypeError, RecursionError):
                self._records[match[1]][pupil] = dict(json.loads(content, parse_constant=str))

    def changed(self) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(PAUSE, self._tell_watchers)

    def _tell_watchers(self) -> None:
        self._is_due = False
        for watcher in list(self.watchers):
            asyncio.get_running_loop().call_soon(watcher)  # One that fails stops no other.

    async def update(self, *pupils: str) -> None:
        """Bring these pupils' pages up to date, and the teacher's."""
        self.changed()
        await asyncio.gather(*(each.update() for pupil in pupils for each in self.sockets[pupil]))


class RoomHandler(Handler):
    @property
    def room(self) -> Room:
        return self.settings["room"]


@stream_request_body
class Upload(RoomHandler):
    """Takes a file into `self.content`, but only from somebody whom `admit` has not refused."""

    def admit(self) -> None:
        raise NotImplementedError

    def prepare(self) -> None:
        super().prepare()
        self.admit()
        if int(self.request.headers.get("Content-Length", 0)) > MOST_IN_A_FILE:
            self.refuse(413, f"A file may have up to {MOST_IN_A_FILE // MB} MB.")
        self.request.connection.set_max_body_size(MOST_IN_A_FILE)  # type: ignore[union-attr]
        self.content = bytearray()

    def data_received(self, chunk: bytes) -> None:
        self.content += chunk
