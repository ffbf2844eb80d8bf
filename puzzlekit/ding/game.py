"""The rules of DING!. The table, the replays and the simulations all drive this one class.

A Game has no clock and no players of its own: it is told each move, and judges it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from random import Random
from typing import Any, NamedTuple

from puzzlekit.ding.deck.cards import card as find_card
from puzzlekit.ding.deck.evidence import evidence, explain
from puzzlekit.ding.events import (
    FALSE,
    HAPPENING_KINDS,
    MOVES,
    TOO_LATE,
    UPHELD,
    Event,
    event_kind,
    read_names,
    seat_names,
)
from puzzlekit.ding.happenings import HAPPENINGS
from puzzlekit.ding.rules import Rules, checked_rules
from puzzlekit.ding.view import Position, View
from puzzlekit.ding.vocabulary import Card, left_of
from puzzlekit.text.arguments import as_seed, whole
from puzzlekit.text.language import Plural, _, joined

n_turns = Plural("{n:,} turn", "{n:,} turns")


class IllegalMove(ValueError):
    """A move that the rules do not allow. The game is left as it was."""


class Game:
    """One round of DING!. `players` is how many there are, or their names.

    >>> game = Game(3, seed=1)
    >>> game.counts, len(game.draw_pile), game.turn
    ((8, 8, 8), 56, 0)
    """

    #: False saves time in a game that nobody will watch: it gives no reasons for its verdicts,
    #: and keeps only the positions that `keep_position` is called for.
    explaining = True

    def __init__(
        self,
        players: int | Sequence[str] = 4,
        rules: Rules | None = None,
        seed: int | None = 1,
        number: int = 0,
    ) -> None:
        self.rules = checked_rules(rules)
        if isinstance(players, list | tuple):
            self.names = read_names(players)
            self.players = self.rules.check_players(len(players))
        else:
            self.players = self.rules.check_players(players)
            self.names = seat_names(self.players)
        self.seed, self.number = as_seed(seed), whole("number", number, 0)
        self._shuffler = Random(f"deal {self.seed} {self.number}")
        deck = self._shuffled(self.rules.deck)
        dealt = self.players * self.rules.hand_size
        hands = [deck[seat : dealt : self.players] for seat in range(self.players)]
        self.start(hands, deck[dealt : dealt + 1], deck[dealt + 1 :])

    def start(
        self, hands: list[tuple[Card, ...]], discards: tuple[Card, ...], draw_pile: tuple[Card, ...]
    ) -> None:
        """Begin afresh with the cards laid out like this."""
        self.hands = hands
        self._counts = [len(hand) for hand in hands]
        self.discards = discards  # the top card is last
        self.draw_pile = draw_pile  # the next card to be drawn is first
        self.turn = self.rules.starter
        self.turns = 0  # ordinary turns taken: plays and passes, but not calls
        self.winner: int | None = None
        self.over = False
        self.recent: tuple[Event, ...] = ()  # the latest move, and all that has happened since
        self.just: tuple[str, ...] = ()  # the kinds of those events
        self._events: list[Event] = []
        self._ended_by: dict[int, Event | None] = {}  # by a call's moment: what made it late
        self.positions: list[Position] = []  # positions[i] is the table just after log[i]
        self._record(Event("deal", self.turn, self.top))

    # Looking

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(self._counts)

    @property
    def log(self) -> tuple[Event, ...]:
        """Every event so far."""
        return tuple(self._events)

    @property
    def moment(self) -> int:
        """The number of the latest event in the log."""
        return len(self._events) - 1

    def view(self, seat: int, moment: int | None = None) -> View:
        """What this seat may see, or what it saw at an earlier moment."""
        self._check_seat(seat)
        if moment is not None:
            return self.positions[self._past(moment)].view(seat)
        table = self.discards, self.counts, self.turn, len(self.draw_pile)
        return View(seat, self.hands[seat], *table, self.recent, self.just, self.log)

    def playable(self, seat: int) -> list[Card]:
        """This seat's cards that match the top one."""
        return self.discards[-1].matching(self.hands[seat])

    def can_play(self, seat: int) -> bool:
        return bool(self.playable(seat))

    def left_of(self, seat: int) -> int:
        return left_of(seat, self.players)

    def before_latest_move(self, moment: int | None = None) -> int:
        """People need time to react, so a call that was right at this moment is only late."""
        return max(0, self.view(0, moment).latest_move - 1)

    def reason(self, moment: int) -> str:
        """The `why` of the call at this moment, told with the names that the players have now."""
        call = self._events[moment]
        if not (call.why and call.verdict and call.card):
            return ""
        view, ended_by = self.view(call.seat, moment - 1), self._ended_by[moment]
        return explain(call.verdict, call.card.condition, view, self.names, ended_by)

    def concerned(self, moment: int, seat: int | None = None) -> tuple[Card, ...]:
        """The cards that the call at this moment was judged by, in the order of its reason.

        Give a seat to get only those that it may see: cards in the caller's hand are left out,
        unless it is the caller.
        """
        call = self.positions[self._past(moment)].event
        if not (call.verdict and call.card):
            return ()
        view = self.view(call.seat, moment - 1)
        cards = evidence(call.card.condition, view, self.names).cards
        return tuple([card for card in cards if seat in (None, call.seat) or card in view.discards])

    # Moving

    def play(self, seat: int, card: Card | str) -> Event:
        """Take your turn by playing a card that matches the top one."""
        self._check_turn(seat)
        card = self.held(seat, card)
        if not card.matches(self.discards[-1]):
            why = _("The {card} matches the {top} in neither number nor colour.")
            raise IllegalMove(why.format(card=card, top=self.top))
        self._discard(seat, card)
        self._end_turn()
        return self._record(Event("play", seat, card))

    def draw(self, seat: int) -> Event:
        """Take your turn by drawing a card, because you have none to play."""
        self._check_turn(seat)
        if self.playable(seat):
            why = _("You hold a card that matches the {top}, so you must play.", top=self.top)
            raise IllegalMove(why)
        drew, reshuffled = self._take(seat, 1)
        self._end_turn()
        return self._record(Event("draw", seat, None, drew, reshuffled))

    def call(self, seat: int, card: Card | str, since: int | None = None) -> Event:
        """Call DING! with a card, on your turn or not. The event has a `.verdict` and a `.why`.

        A call that would have been right at any moment from `since` on is only too late, not
        false. Unless you say otherwise, that is the moment before the latest move.
        """
        self._check_running(seat)
        if not self.rules.dings:
            raise IllegalMove(_("Calls are switched off in these rules."))
        since = self.before_latest_move() if since is None else whole("since", since, 0)
        card, why = self.held(seat, card), ""
        verdict, ended_by = self.judge(seat, card, since)
        if self.explaining:
            self._ended_by[self.moment + 1] = ended_by
            why = explain(verdict, card.condition, self.view(seat), self.names, ended_by)
        if verdict == UPHELD:
            self._discard(seat, card)
        drew, reshuffled = self._take(seat, self.rules.penalty) if verdict == FALSE else (0, False)
        if self.rules.passes_turn(verdict):
            self.turn = left_of(seat, self.players)
        return self._record(Event("call", seat, card, drew, reshuffled, verdict, why))

    def happen(self, seat: int, what: str, target: int | None = None) -> Event:
        """A player does something at the table: `game.happen(2, "cough")`.

        Pointing and the like have a target: the player on their left, unless you say.
        """
        self._check_running(seat)
        if not HAPPENINGS[event_kind(what, HAPPENING_KINDS)].aimed:
            return self._record(Event(what, seat))
        target = self.left_of(seat) if target is None else self._another(seat, target)
        return self._record(Event(what, seat, target=target))

    def provoke(self, seat: int, target: int, what: str, works: bool = True) -> Event:
        """Try to trick the target into doing something. If it works, they do it at once."""
        self._check_running(seat)
        what, target = event_kind(what, HAPPENING_KINDS), self._another(seat, target)
        attempt = self._record(Event("provoke", seat, target=target, hoping_for=what))
        return self.happen(target, what, seat) if works else attempt

    # Judging

    def judge(self, seat: int, card: Card, since: int) -> tuple[str, Event | None]:
        """The verdict that a call would get now. For a late one, also the event that made it so."""
        if card.condition.holds(self.view(seat)):
            return UPHELD, None
        for position in reversed(self.positions):
            if position.moment < since:
                break
            then = position.view(seat)
            if position.moment < self.moment and card in then.hand and card.condition.holds(then):
                return TOO_LATE, self._events[position.moment + 1]
        return FALSE, None

    def _check_seat(self, seat: int) -> None:
        if type(seat) is not int or not 0 <= seat < self.players:
            whole("seat", seat, 0, self.players - 1)

    def _check_running(self, seat: int) -> None:
        self._check_seat(seat)
        if self.over:
            raise IllegalMove(_("The game is over."))

    def _check_turn(self, seat: int) -> None:
        if seat != self.turn or self.over:
            self._check_running(seat)
            raise IllegalMove(
                _("It is not your turn: {name} must move.", name=self.names[self.turn])
            )

    def _another(self, seat: int, target: int) -> int:
        self._check_seat(target)
        if target == seat:
            raise IllegalMove(_("That needs another player."))
        return target

    def held(self, seat: int, card: Card | str) -> Card:
        """This card as it is in the hand, where house rules may have changed its condition."""
        for held in self.hands[seat]:
            if held is card:
                return held
        card, hand = find_card(card), self.hands[seat]
        if card in hand:
            return hand[hand.index(card)]
        raise IllegalMove(_("The {card} is not in your hand.", card=card))

    def _past(self, moment: int) -> int:
        return whole("moment", moment, 0, self.moment)

    # Moving cards about

    def _shuffled(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        # Of all Random's methods, only random() is promised to be the same in every Python.
        random = self._shuffler.random
        return tuple(sorted(cards, key=lambda card: random()))

    def _discard(self, seat: int, card: Card) -> None:
        self.hands[seat] = tuple([held for held in self.hands[seat] if held is not card])
        self._counts[seat] -= 1
        self.discards += (card,)
        if not self.hands[seat]:
            self.winner, self.over = seat, True

    def _take(self, seat: int, wanted: int) -> tuple[int, bool]:
        """Draw cards while there are any. Return how many, and whether it took a reshuffle."""
        drawn, reshuffled = self.draw_pile[:0], False
        for _card in range(wanted):
            reshuffled |= not self.draw_pile and self._refill()
            drawn += self.draw_pile[:1]
            self.draw_pile = self.draw_pile[1:]
            reshuffled |= not self.draw_pile and self._refill()
        self.hands[seat] += drawn
        self._counts[seat] += len(drawn)
        return len(drawn), reshuffled

    def _refill(self) -> bool:
        if len(self.discards) <= 2:
            return False
        self.draw_pile, self.discards = self._shuffled(self.discards[:-2]), self.discards[-2:]
        return True

    def _end_turn(self) -> None:
        self.turn = left_of(self.turn, self.players)
        self.turns += 1
        if self.turns >= self.rules.max_turns:
            self.over = True

    # Remembering

    def _record(self, event: Event) -> Event:
        if event.kind not in MOVES:
            self.recent, self.just = self.recent + (event,), self.just + (event.kind,)
        elif event.verdict != TOO_LATE:  # What happened before a move counts no longer.
            self.recent, self.just = (event,), (event.kind,)
        self._events.append(event)
        if self.explaining:
            self.keep_position()
        return event

    def keep_position(self) -> None:
        """Remember the table as it is, for a replay, or to judge a late call by."""
        table = tuple(self.hands), self.counts, self.discards, self.draw_pile, self.turn
        self.positions.append(Position(self.moment, *table, self.recent, self.just, self._events))

    def __copy__(self) -> Game:
        """A snapshot, which stays as it is when this game goes on."""
        twin, parts = object.__new__(type(self)), vars(self).items()
        vars(twin).update({k: copy(v) if type(v) in (list, dict) else v for k, v in parts})
        return twin

    def story(self, start: int = 0, stop: int | None = None) -> Story:
        """The game so far, told in words and pictures."""
        return Story(self, start, stop)

    def __repr__(self) -> str:
        turns = n_turns(self.turns)
        if self.winner is not None:
            return f"<DING!: {self.names[self.winner]} won after {turns}>"
        if self.over:
            return f"<DING!: unfinished after {turns}>"
        return f"<DING!: {self.names[self.turn]} to play on the {self.top}; hands {self.counts}>"


class StoryLine(NamedTuple):
    moment: int
    text: str
    why: str
    position: Position
    concerned: tuple[Card, ...] = ()  # for a call: the cards that it was judged by


class Story:
    """A game from moment `start` to just before `stop`: in words, or with cards in a notebook."""

    def __init__(self, game: Game, start: int = 0, stop: int | None = None) -> None:
        self.game = game
        self.lines = [self._line(moment) for moment in range(game.moment + 1)[start:stop]]

    def _line(self, moment: int) -> StoryLine:
        game, position = self.game, self.game.positions[moment]
        event = position.event
        told = [event.describe(game.names)]
        if event.drew:
            drawn = position.hands[event.seat][-event.drew :]
            told.append(_("Drawn: {cards}.", cards=joined([c.as_text for c in drawn], ", ")))
        if event.verdict and event.is_move and all(position.counts):
            told.append(_("Next: {name}.", name=game.names[position.turn]))
        return StoryLine(moment, joined(told), event.why, position, game.concerned(moment))

    @property
    def ending(self) -> str:
        game, turns = self.game, n_turns(self.game.turns)
        if not game.over or not self.lines or self.lines[-1].moment < game.moment:
            return _("The game goes on.")
        if game.winner is None:
            return _("Nobody had won after {turns}, so the game is unfinished.", turns=turns)
        return _("{name} won, after {turns}.", name=game.names[game.winner], turns=turns)

    def __repr__(self) -> str:
        told = [
            f"{line.moment:3}  {line.text}" + (f"\n       {line.why}" if line.why else "")
            for line in self.lines
        ]
        return "\n".join([*told, self.ending])

    def plot(self) -> Any:
        from puzzlekit.pictures.ding.cards import plot_story

        return plot_story(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.plot()._repr_mimebundle_(**options)
