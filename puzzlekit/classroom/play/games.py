"""All the people and tables on one server, and what the host may choose."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from math import ceil, inf
from random import Random, SystemRandom
from typing import Any

from tornado.ioloop import PeriodicCallback

from puzzlekit.classroom.play.ding import DingTable
from puzzlekit.classroom.play.tables import Message, Person, SharedTable
from puzzlekit.classroom.play.ubongo import MOST_SEATS, ClassRace, UbongoTable
from puzzlekit.text.arguments import one_of
from puzzlekit.text.language import LANGUAGES, READER, _, translate
from puzzlekit.ubongo.match import LONGEST_NAME, ROUNDS, Clock

TICK = 100  # milliseconds
MOST_PEOPLE = 100
TITLES = {"ubongo": "Ubongo Trigo", "ding": "DING!"}
NEXT_GAME = _("You are in! The others have begun, so you get a seat in the next game.")
#: For each game: an option's name, its label, and its values with their texts. The first is usual.
OPTIONS: dict[str, dict[str, tuple[str, dict[str, str]]]] = {
    "ubongo": {
        "variant": (
            _("Variant"),
            {
                "standard": _("Standard: {rounds} rounds", rounds=ROUNDS),
                "advanced": _("Advanced: fastest only"),
                "race": _("Race: everyone on one card"),
            },
        ),
        "side": (_("Side"), {"A": _("A: easy"), "B": _("B: hard")}),
        "bots": (
            _("In empty seats"),
            {"": _("nobody"), **{b: b for b in (_("slow bot"), _("medium bot"), _("fast bot"))}},
        ),
    },
    "ding": {
        "rules": (_("Rules"), {"all": _("With calls"), "no calls": _("No calls, 5 cards")}),
        "size": (_("Most people at a table"), {size: size for size in "76543"}),
        "bots": (_("Bots at each table"), {bots: bots for bots in "0123456"}),
        "pace": (_("Pace"), {"normal": _("Normal"), "slow": _("Slow"), "fast": _("Fast")}),
        "coach": (_("Mark what can be played or called"), {"off": _("No"), "on": _("Yes")}),
    },
}


class Games:
    """People join `by_name`, or else only through the links that `deal` gives.

    `keep(id, file name, content)` is called for each person when their game of DING! ends.
    """

    def __init__(
        self,
        kind: str = "ubongo",
        language: str = "en",
        by_name: bool = True,
        keep: Callable[[Any, str, bytes], object] | None = None,
        clock: Clock = time.monotonic,
        dice: Random | None = None,
    ) -> None:
        self.kind, self.language = one_of("The game", kind, TITLES), language
        self.by_name, self.keep, self.clock = by_name, keep, clock
        self.dice = dice or SystemRandom()
        self.chosen = {
            game: {name: next(iter(values)) for name, (_label, values) in options.items()}
            for game, options in OPTIONS.items()
        }
        if not by_name:
            self.chosen["ding"]["size"] = "4"  # A class must hear who coughs.
        self.people: dict[Any, Person] = {}
        self.tables: dict[int, SharedTable] = {}  # by the number that people are told
        self.host_screens: set[Any] = set()
        self._progress: dict[int, object] = {}  # how far each table was when it was last shown
        self._timer = PeriodicCallback(self.tick, TICK)

    # People

    def join(self, name: str) -> Person:
        if not self.by_name:
            raise ValueError(_("Open the game from your own page in the room."))
        if len(self.people) >= MOST_PEOPLE:
            raise ValueError(_("There is room for only {most} players.", most=MOST_PEOPLE))
        person = Person(secrets.token_hex(6), self._free_name(name), self.clock())
        self.people[person.id] = person
        return person

    def deal(self, kind: str | None, pupils: Mapping[Any, str]) -> dict[Any, str]:
        """Invite these pupils to a game, or with None to the present one. Gives each a link."""
        if kind not in (None, self.kind):
            self.choose("game", kind)
        earlier = {person.id: person for table in self.tables.values() for person in table.people}
        for pupil, name in pupils.items():
            if pupil not in self.people:
                person = self.people[pupil] = earlier.get(pupil) or Person(pupil, "", self.clock())
                person.name = name
        self.show_all()
        return {pupil: str(self.link(pupil)) for pupil in pupils}

    def link(self, pupil: Any) -> str | None:
        return f"/play#{self.people[pupil].secret}" if pupil in self.people else None

    def find(self, secret: str) -> Person | None:
        people, given = self.people.values(), secret.encode()
        return next((p for p in people if secrets.compare_digest(p.secret.encode(), given)), None)

    def rename(self, id: Any, name: str) -> None:
        self.people[id].name = self._free_name(name, self.people[id])
        self.show_all()

    def forget(self, id: Any) -> None:
        """The person's secret opens nothing from now on, and a bot has their seat."""
        if person := self.people.pop(id, None):
            person.name, person.secret, person.left_at = _("Bot"), secrets.token_urlsafe(), -inf
            for screen in list(person.screens):
                screen.become(None)
            self.show_all()

    def _free_name(self, typed: str, owner: Person | None = None) -> str:
        name = " ".join(typed.split())
        if not name.isprintable() or not 1 <= len(name) <= LONGEST_NAME:
            raise ValueError(_("Type a name of 1 to {most} letters.", most=LONGEST_NAME))
        taken = [person.name for person in self.people.values() if person is not owner]
        taken += [translate(READER, language) for language in LANGUAGES]
        if name.casefold() in map(str.casefold, taken):
            raise ValueError(_("The name {name} is taken. Choose another.", name=name))
        return name

    def waiting(self) -> list[Person]:
        return [person for person in self.people.values() if not person.table]

    # Tables

    @property
    def options(self) -> dict[str, str]:
        return self.chosen[self.kind]

    @property
    def is_race(self) -> bool:
        return self.options.get("variant") == "race"

    @property
    def table_size(self) -> int:
        return len(self.people) if self.is_race else int(self.options.get("size", MOST_SEATS))

    def choose(self, option: str, value: Any) -> None:
        """Change the game or one of its options. That ends the games that are being played."""
        if option == "game":
            self.kind = one_of("The game", value, TITLES)
        else:
            self.options[option] = one_of(option, value, OPTIONS[self.kind][option][1])
        self.end()

    def start(self) -> None:
        """Deal everybody who is not playing into tables that are as even as can be."""
        self._clear([number for number, table in self.tables.items() if table.over])
        people = self.waiting()
        self.dice.shuffle(people)
        tables = ceil(len(people) / self.table_size) if people else 0
        for first in range(tables):
            self._seat(next(n for n in count(1) if n not in self.tables), people[first::tables])
        self.show_all()

    def stop_race(self) -> None:
        for table in self.tables.values():
            if isinstance(table, ClassRace) and table.begun:
                table.over = True
        self.show_all()

    def end(self) -> None:
        self._clear(list(self.tables))
        self.show_all()

    def close(self) -> None:
        """End every game, and forget everybody."""
        self.end()
        for id in list(self.people):
            self.forget(id)

    def _clear(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            for person in self.tables.pop(number).people:
                person.table = None

    def _seat(self, number: int, people: list[Person]) -> None:
        kind = DingTable if self.kind == "ding" else ClassRace if self.is_race else UbongoTable
        table = kind(people, dict(self.options), self.dice.getrandbits(64), self.clock)
        self.tables[number] = table
        for person in people:
            person.table = table

    def _play_again(self, number: int) -> None:
        """Those who are still here play on, with any who have been waiting for a seat."""
        table = self.tables[number]
        people = [table.people[seat] for seat in sorted(table.present)]
        people = [person for person in people if person.id in self.people]
        people += [p for p in self.waiting() if p.screens][: self.table_size - len(people)]
        self._clear([number])
        if people:
            self._seat(number, people)
        self.show_all()

    # Keeping the pages up to date

    def keep_time(self) -> None:
        """Begin to tick, in the server's event loop."""
        if not self._timer.is_running():
            self._timer.start()

    def receive(self, person: Person, message: Message) -> None:
        """A move is always for its sender's own seat, and only at the table that they saw."""
        table = person.table
        if table and message["table"] == table.id:
            try:
                table.receive(table.people.index(person), message)
            finally:
                self._show_table(table)

    def tick(self) -> None:
        for number, table in list(self.tables.items()):
            if isinstance(table, ClassRace) and not table.over:
                for latecomer in self.waiting():
                    table.people.append(latecomer)
                    latecomer.table = table
            table.catch_up()
            progress = table.id, table.progress, table.countdown, table.away
            if table.wants_another:
                self._play_again(number)
            elif progress != self._progress.get(number):
                self._progress[number] = progress
                self._show_table(table)
        self._show_host()

    def show_all(self) -> None:
        for table in self.tables.values():
            table.catch_up()
            self._show_table(table)
        self._show(self.waiting())
        self._show_host()

    def _show_table(self, table: SharedTable) -> None:
        self._show(table.people)
        if self.keep and isinstance(table, DingTable) and table.over and not table.is_kept:
            table.is_kept = True
            for seat, person in enumerate(table.people):
                if person.id in self.people:
                    self.keep(person.id, table.file_name, table.file(seat))

    def _show(self, people: Iterable[Person]) -> None:
        for person in people:
            for screen in person.screens:
                screen.show(self.page(person))

    def _show_host(self) -> None:
        for screen in self.host_screens:
            screen.show(self.host_page())

    def page(self, person: Person | None) -> Message:
        """All that a player's page shows. Somebody who has not joined is told no name."""
        page: Message = {"title": TITLES[self.kind], "name": person and person.name, "where": ""}
        page["playing"] = bool(person and person.table and not person.table.over)
        if not person:
            return page | {"view": "join", "table": ""}
        if not (table := person.table):
            others = [other.name for other in self.waiting()]
            news = NEXT_GAME if self.tables else _("You are in! Wait for the host to press Start.")
            return page | {"view": "lobby", "table": "", "waiting": others, "news": news}
        number = next(number for number, each in self.tables.items() if each is table)
        if len(self.tables) > 1:
            page["where"] = _("Table {number}", number=number)
        return page | {"table": table.id} | table.page(table.people.index(person))

    def host_page(self) -> Message:
        def listed(people: Iterable[Person]) -> list[Message]:
            known = [person for person in people if person.id in self.people]
            return [
                {"id": each.id, "name": each.name, "here": bool(each.screens)} for each in known
            ]

        options = {"game": (_("Game"), TITLES), **OPTIONS[self.kind]}
        chosen = {"game": self.kind, **self.options}
        return {
            "title": TITLES[self.kind],
            "options": [
                {"name": name, "label": label, "values": [*values.items()], "value": chosen[name]}
                for name, (label, values) in options.items()
                if not (self.is_race and name == "bots")
            ],
            "waiting": listed(self.waiting()),
            "tables": [
                {"number": number, "people": listed(table.people), "over": table.over}
                | table.summary()
                for number, table in sorted(self.tables.items())
            ],
        }


def saved_game(table: SharedTable | None) -> Message:
    if not (isinstance(table, DingTable) and table.over):
        raise ValueError(_("The hands stay hidden until the game is over."))
    return {"name": table.file_name, "text": table.file().decode()}
