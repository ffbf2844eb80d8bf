"""The mat with a match or a solo game around it, and what its page says. It needs no widget."""

from collections.abc import Callable
from math import ceil
from typing import Any

from puzzlekit.text.language import Plural, _, joined
from puzzlekit.text.words import listing, n_cards
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.hints import Hint, Hints
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.ubongo.bots import run
from puzzlekit.ubongo.cards import card
from puzzlekit.ubongo.match import ROUNDS, Match, Solo
from puzzlekit.widgets.tiles.mat import MOVES, Mat, Message

FACE_DOWN = Puzzle("triangle", [[(0, 0)]], [[(0, 0)]])  # The page gets no card before its time.
# A button is [message, text].
SET_UP, LEAVE, NEW_GAME = ["leave", _("Set-up")], ["leave", _("Leave")], ["leave", _("New game")]
STANDINGS = {
    "waiting": _("waiting"),
    "solving": _("solving"),
    "stopped": _("did not finish"),
    "late": _("out of time"),
}
TRYING = Plural("try {tries}: {n} tile down", "try {tries}: {n} tiles down")
TOOK_CARDS = Plural(
    "{name} called “Ubongo!” and took {n} extra card. No card this round: {late}.",
    "{name} called “Ubongo!” and took {n} extra cards. No card this round: {late}.",
)


class TimedMat(Mat):
    """A card that is face down at first, and can be worked on only while its turn lasts."""

    _solution: Board | None

    def __init__(self) -> None:
        super().__init__(FACE_DOWN)

    @property
    def solving(self) -> bool:
        """Is it this player's turn?"""
        raise NotImplementedError

    def hand_in(self) -> None:
        """The card has been solved."""
        raise NotImplementedError

    def about(self) -> dict[str, Any]:
        """What match.js shows around the mat."""
        raise NotImplementedError

    def receive(self, message: Message) -> None:
        if message.get("type") in MOVES and not self.solving:
            message = {**message, "type": "late"}
        super().receive(message)

    def on_drop(self, message: Message) -> None:
        super().on_drop(message)
        if self.board.is_solved():
            self.hand_in()

    def on_late(self, message: Message) -> None:
        self.say(Hint(_("That move came after the end of the turn, and did not count.")), "late")

    def on_show_solution(self, message: Message) -> None:
        """The solution is only shown. The board stays as the player left it."""
        if self.is_lost():
            self._solution = Hints(self.board).nearest.solution
            text = _("Here is a solution of card {name}.", name=self.board.puzzle.name)
            self.say(Hint(text), "solution")

    def on_hide_solution(self, message: Message) -> None:
        self._changed()

    def _changed(self) -> None:
        super()._changed()
        self._solution = None

    @property
    def revealed(self) -> bool:
        return self.board.puzzle != FACE_DOWN

    def is_lost(self) -> bool:
        """Has a turn ended with its card unsolved?"""
        return self.revealed and not self.solving and not self.board.is_solved()

    def state(self) -> dict[str, Any]:
        state, about = super().state(), self.about()
        if self._solution:
            state["spots"] = self.spots(self._solution)
            about["actions"].insert(0, ["hide_solution", _("Show my tiles")])
        elif self.is_lost():
            about["actions"].insert(0, ["show_solution", _("Show the solution")])
        about |= {"revealed": self.revealed, "solution": self._solution is not None}
        return {**state, "game": about}


class MatchMat(TimedMat):
    """A game at one screen. The page's ticks only ask it to read its clock."""

    def __init__(self, game: Match | Solo, leave: Callable[[], None]) -> None:
        self.game, self._leave = game, leave
        super().__init__()

    @property
    def solving(self) -> bool:
        return self.game.phase == "solving"

    def hand_in(self) -> None:
        self.game.finish(self.board)

    def about(self) -> dict[str, Any]:
        game = self.game
        about = about_match(game) if isinstance(game, Match) else about_solo(game)
        return about | {"phase": game.phase, "running": game.running}

    def receive(self, message: Message) -> None:
        self.game.catch_up()
        super().receive(message)
        if self.game.card_name and self.game.card_name != self.board.puzzle.name:
            self.board = card(self.game.card_name)

    def on_tick(self, message: Message) -> None:
        """Every message makes the game catch up."""

    def on_start(self, message: Message) -> None:
        if self.game.can_start:  # A double click starts one turn.
            self.game.start()

    def on_give_up(self, message: Message) -> None:
        self.game.give_up()

    def on_skip_the_wait(self, message: Message) -> None:
        if isinstance(self.game, Match):
            self.game.skip_the_wait()

    def on_leave(self, message: Message) -> None:
        self._leave()


def minutes(seconds: float) -> str:
    """Seconds as a stopwatch shows them.

    >>> minutes(65.9)
    '1:05'
    """
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def about_match(match: Match) -> dict[str, Any]:
    """The heading, the seats, the latest news, the buttons and the scores."""
    number = len(match.scored) + (not match.round_is_scored)
    return {
        "title": _("Round {number} of {last}", number=number, last=ROUNDS),
        "time": minutes(match.elapsed),
        "seats": [_seat(match, seat) for seat in range(len(match.seats))],
        "news": _news(match),
        "count": None if match.counted_to is None else [match.counted_to, match.count],
        "actions": _actions(match),
        "scores": _scores(match) if match.round_is_scored else None,
    }


def _seat(match: Match, seat: int) -> dict[str, Any]:
    time, elapsed = match.round.time(seat), min(match.elapsed, match.round.deadline)
    return {
        "name": match.seats[seat].name,
        "score": match.scores[seat],
        "doing": _doing(match, seat, elapsed),
        "progress": round(min(1, elapsed / time), 3) if time else 1,
        "active": seat in match.winners or (seat in match.solving and not match.together),
    }


def _doing(match: Match, seat: int, elapsed: float) -> str:
    standing, bot = match.standing(seat), match.seats[seat].bot
    if standing == "finished":
        return _("finished in {time}", time=minutes(match.round.time(seat)))
    if standing == "solving" and bot:
        work = run(bot, match.round.cards[seat])
        if tries := work.tries_after(elapsed):
            return TRYING(work.tiles_down[tries - 1], tries=tries)
        return _("looking")
    return STANDINGS[standing]


def _news(match: Match) -> str:
    if match.phase == "over":
        return _ending(match) if match.together else _with_seed(_ending(match), match)
    if match.phase == "scored":
        return _outcome(match)
    if not match.begun and match.advanced:
        return _("Side {side}, advanced: only the fastest scores.", side=match.side)
    if not match.begun:
        news = _("Side {side}. After “Ubongo!” the others have {count:g} seconds.")
        return news.format(side=match.side, count=match.count)
    if match.phase == "ready":
        return _("Pass the screen on. The times are compared when everyone has had a turn.")
    if match.round.caller is not None and match.counted_to is not None:
        return _("{name} called “Ubongo!”", name=match.seats[match.round.caller].name)
    solving = match.phase == "solving"
    return _("Cover both areas!") if solving else _("The others are still solving.")


def _outcome(match: Match) -> str:
    """Where the cards of the round went."""
    if match.round.caller is None:
        return _("Nobody finished, so these cards leave the game.")
    name = match.seats[match.round.caller].name
    if match.advanced:
        return _("{name} called “Ubongo!” and scored. The other cards leave the game.", name=name)
    if late := [match.seats[seat].name for seat in match.round.late]:
        return TOOK_CARDS(len(late), name=name, late=listing(late))
    return _("{name} called “Ubongo!” Everyone finished in time and kept their card.", name=name)


def _ending(match: Match) -> str:
    names, cards = [match.seats[seat].name for seat in match.winners], n_cards(max(match.scores))
    if len(names) == 1:
        return _("The winner: {name}, with {cards}!", name=names[0], cards=cards)
    return _("A shared win: {winners}, with {cards}!", winners=listing(names), cards=cards)


def _with_seed(ending: str, game: Match | Solo) -> str:
    return joined([ending, _("(Seed {seed}.)", seed=game.seed)])


def _actions(match: Match) -> list[list[str]]:
    if match.can_start:
        text = _("Next round") if match.round_is_scored else _("Reveal the cards")
        if match.up_next is not None and sum(not seat.bot for seat in match.seats) > 1:
            text = _("Reveal the card for {name}", name=match.seats[match.up_next].name)
        return [LEAVE if match.begun else SET_UP, ["start", text]]
    return {
        "solving": [LEAVE, ["give_up", _("Give up")]],
        "counting": [LEAVE, ["skip_the_wait", _("Skip the wait")]],
        "over": [NEW_GAME],
    }[match.phase]


def _scores(match: Match) -> list[list[str]]:
    """A row for each seat and a column for each round. A star marks the caller."""
    rows = [[_("Round"), *map(str, range(1, ROUNDS + 1)), _("Cards")]]
    for seat, (name, _bot) in enumerate(match.seats):
        won = [f"{past.points(seat)}{' ★' * (past.caller == seat)}" for past in match.scored]
        rows.append([name, *won, *[""] * (ROUNDS - len(won)), str(match.scores[seat])])
    return rows


def about_solo(solo: Solo) -> dict[str, Any]:
    """The same for the solo game, whose clock runs down."""
    seat = {
        "name": _("Ubongo master") if solo.is_master else _("Cards solved"),
        "score": len(solo.solved),
        "doing": _("{skipped} skipped, {n} left", skipped=len(solo.skipped), n=solo.cards_left),
        "progress": 1 - solo.cards_left / len(solo.stack),
        "active": solo.is_master,
    }
    actions = {
        "ready": [SET_UP, ["start", _("Start the clock")]],
        "solving": [LEAVE, ["give_up", _("Skip this card")]],
        "scored": [LEAVE, ["start", _("Next card")]],
        "over": [NEW_GAME],
    }
    return {
        "title": _("Solo"),
        "time": minutes(ceil(solo.seconds_left)),
        "seats": [seat],
        "news": _solo_news(solo),
        "count": None,
        "actions": actions[solo.phase],
        "scores": None,
    }


def _solo_news(solo: Solo) -> str:
    cards = n_cards(len(solo.solved))
    if solo.is_master:
        return _("All {cards} in time: you are an Ubongo master!", cards=cards)
    if not solo.cards_left:
        return _with_seed(_("That was the last card: you solved {cards}.", cards=cards), solo)
    return {
        "ready": _("Side {side}. Solve as many cards as you can.", side=solo.side),
        "solving": _("Cover both areas! A skipped card does not come back."),
        "scored": _("{cards} solved. The clock is running!", cards=cards),
        "over": _with_seed(_("Time is up: you solved {cards}.", cards=cards), solo),
    }[solo.phase]
