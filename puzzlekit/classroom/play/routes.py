"""The players' page at /play and the host's at /games, each with its socket."""

from collections.abc import Callable
from typing import Any

from puzzlekit.classroom.play.games import TITLES, Games, saved_game
from puzzlekit.classroom.play.tables import Person
from puzzlekit.classroom.web.handlers import Handler, Message, Socket
from puzzlekit.classroom.web.server import Route
from puzzlekit.text.arguments import one_of
from puzzlekit.text.language import LANGUAGES, _, page_words, translate
from puzzlekit.widgets.ding_table.scene import STYLES

PLAYERS_STYLES = [*STYLES, "ding_table/table.css", "tiles/tiles.css", "match/match.css"]
ORDERS = ("choose", "start", "stop_race", "end", "rename", "forget")  # methods of Games
OWN_NAME = _("English")  # Each catalogue has its own language's name for this.


class GamesHandler(Handler):
    @property
    def games(self) -> Games:
        return self.settings["games"]

    @property
    def language(self) -> str:
        """The one in the address, or else the one that this browser chose before."""
        wanted = self.get_query_argument("language", self.get_cookie("puzzlekit-language"))
        return str(wanted) if wanted in LANGUAGES else self.games.language

    def games_page(self, *files: str, **given: Any) -> None:
        if self.get_query_argument("language", None):
            self.set_cookie("puzzlekit-language", self.language, samesite="Lax")
        given["languages"] = {each: translate(OWN_NAME, each) for each in LANGUAGES}
        given |= {"words": page_words(self.language), "byName": self.games.by_name}
        files = (*files, "classroom/play/play.css")
        self.page(TITLES[self.games.kind], *files, language=self.language, **given)


class PlayersPage(GamesHandler):
    def get(self) -> None:
        self.games_page("classroom/play/player.js", *(f"widgets/{each}" for each in PLAYERS_STYLES))


class HostsPage(GamesHandler):
    def get(self) -> None:
        self.need_key()
        addresses = self.settings["server"].invitation() if self.games.by_name else []
        self.games_page("classroom/play/host.js", addresses=addresses)


class GamesSocket(GamesHandler, Socket):
    """An open page. It is sent only the parts that have changed, in its own language."""

    def open(self, *args: str, **kwargs: str) -> None:
        self.shown: Message = {}
        self.speaks = self.language
        self.set_nodelay(True)
        self.games.keep_time()

    def show(self, page: Message) -> None:
        changes = {key: part for key, part in page.items() if self.shown.get(key, ...) != part}
        self.shown |= changes
        if changes:
            self.send({"type": "show"} | translate(changes, self.speaks))

    def attempt(self, action: Callable[..., Any], *arguments: Any) -> Any:
        """Give a refusal in the page's language."""
        try:
            return action(*arguments)
        except ValueError as refusal:
            raise ValueError(translate(refusal.args[0], self.speaks)) from None


class PlayersSocket(GamesSocket):
    person: Person | None = None

    def become(self, person: Person | None) -> None:
        """From now on this screen is that person's, or nobody's."""
        if self.person:
            self.person.screens.discard(self)
            if self.person.id in self.games.people:
                self.person.left_at = self.games.clock()
        self.person = person
        if person:
            person.screens.add(self)
        self.show(self.games.page(person))

    def on_close(self) -> None:
        if self.person:
            self.become(None)

    def do_hello(self, message: Message) -> None:
        person = self.games.find(message["secret"])
        self.become(person)
        if person and person.table:
            self.do_move({"move": {"type": "back", "table": person.table.id}})

    def do_join(self, message: Message) -> str:
        if not self.person:  # A second press of the button makes no second player.
            self.become(self.attempt(self.games.join, message["name"]))
            self.games.show_all()
        assert self.person
        return self.person.secret

    def do_leave(self, message: Message) -> None:
        if self.person and self.games.by_name:
            self.games.forget(self.person.id)

    def do_move(self, message: Message) -> None:
        if self.person:
            self.attempt(self.games.receive, self.person, message["move"])

    def do_save(self, message: Message) -> Message:
        return self.attempt(saved_game, self.person and self.person.table)


class HostsSocket(GamesSocket):
    def prepare(self) -> None:
        super().prepare()
        self.need_key()

    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        self.games.host_screens.add(self)
        self.show(self.games.host_page())

    def on_close(self) -> None:
        self.games.host_screens.discard(self)

    def do_order(self, message: Message) -> None:
        action = getattr(self.games, one_of("An order", message["action"], ORDERS))
        self.attempt(action, *message.get("values", ()))

    def do_save(self, message: Message) -> Message:
        return self.attempt(saved_game, self.games.tables.get(message["number"]))


ROUTES: list[Route] = [
    ("/play", PlayersPage),
    ("/play/socket", PlayersSocket),
    ("/games", HostsPage),
    ("/games/socket", HostsSocket),
]
