"""Bots playing a game among themselves. There is no clock: the quickest caller goes first."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.events import FALSE, Event
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.happenings import HAPPENINGS
from puzzlekit.ding.vocabulary import Card
from puzzlekit.text.blame import blame_learner

Ready = dict[int, list[Card]]  # for each seat that has any, the cards whose condition holds
#: A bot may make one false call in a turn. But where no bot bluffs, a false call comes from a
#: house rule that rolls dice, and is not the bot's fault. Then it may make this many.
MOST_FALSE_CALLS = 30
TRIED = {"choose": "play", "call": "call with", "provoke": "provoke"}


class CallFinder:
    """Who could call right now? The answer is always the same as every seat's `view.callable`.

    Testing every card after every event would be most of a simulation's work. So each condition
    says what it `watches`, and one that was false is tested again only when that has changed.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.view = game.view(0)  # It is kept up to date, and serves all the seats in turn.
        self.idle_hands: list[tuple] = [()] * game.players  # those with no call at the last look

    def ready(self) -> Ready:
        view, game, idle_hands = self.view, self.game, self.idle_hands
        in_old_hand, in_new_hand = to_test(game.just, game.discards is not view.discards)
        view.discards, view.counts, view.turn = game.discards, game.counts, game.turn
        view.recent, view.just = game.recent, game.just
        found: Ready = {}
        for seat, hand in enumerate(game.hands):
            changed = in_old_hand if hand is idle_hands[seat] else in_new_hand
            view.seat = seat
            view.hand = idle_hands[seat] = hand
            for card in hand:
                condition = card.condition
                if condition.watches in changed and (
                    condition.test(view)  # The deck's own tests read only what is set above.
                    if condition.explainer
                    else condition.holds(game.view(seat))
                ):
                    found.setdefault(seat, []).append(card)
                    idle_hands[seat] = ()
        return found


@lru_cache(maxsize=256)
def to_test(just: tuple[str, ...], new_pile: bool) -> tuple[set[str], set[str]]:
    """The `watches` to test again: in a hand that is as it was, and in one that has changed."""
    changed = {"anything", *just, "pile"} if new_pile else {"anything", *just}
    return changed, changed | {"hand", "pile"}


def play_out(game: Game, bots: Sequence[Bot], rng: Random) -> Game:
    """Play to the end. Before each turn things happen at the table, and anyone may call."""
    finder = CallFinder(game)
    bluffers = [seat for seat, bot in enumerate(bots) if may_bluff(bot)]
    picks_at_random = [bot.is_plain() and not bot.strategy for bot in bots]
    while not game.over:
        if game.rules.dings:
            let_things_happen(game, rng)
            if game.turn in bluffers:
                let_provoke(game, bots, rng)
            hear_calls(game, bots, finder, bluffers)
        if not game.over:
            take_turn(game, bots[game.turn], picks_at_random[game.turn])
    return game


def may_bluff(bot: Bot) -> bool:
    """Might this bot call or provoke even when none of its conditions holds?"""
    return bool(bot.false_calls or bot.cheek) or not bot.is_plain()


def take_turn(game: Game, bot: Bot, at_random: bool = False) -> Event:
    """The bot whose turn it is plays a card, or draws if it has none to play."""
    seat = game.turn
    if not (playable := game.playable(seat)):
        return game.draw(seat)
    if at_random:  # That needs no view.
        return game.play(seat, bot.pick(playable))
    card = ask(game, seat, bot, "choose")
    try:
        return game.play(seat, card)
    except ValueError as error:
        raise refusal(game, seat, bot, "choose", card, str(error)) from None


def let_things_happen(game: Game, rng: Random, seats: Sequence[int] = ()) -> list[Event]:
    """One turn's worth of coughs and the like, each by one of the `seats` (or by anyone)."""
    # Each happening has its own chance, but one roll finds the first, or that there is none.
    first = bisect(game.rules.chances_so_far, rng.random())
    if first == len(HAPPENINGS):
        return []
    chances, random, seats = game.rules.chances, rng.random, seats or range(game.players)
    events = []
    for what in [chances[first][0], *[name for name, p in chances[first + 1 :] if random() < p]]:
        seat = seats[int(random() * len(seats))]
        target = another(game, seat, rng) if HAPPENINGS[what].aimed else None
        events.append(game.happen(seat, what, target))
    return events


def let_provoke(game: Game, bots: Sequence[Bot], rng: Random) -> None:
    """The bot about to play may try to provoke somebody."""
    seat = game.turn
    what = ask(game, seat, bots[seat], "provoke")
    if what is not None:
        target = another(game, seat, rng)
        try:
            game.provoke(seat, target, what, works=rng.random() < bots[target].gullibility)
        except ValueError as error:
            raise refusal(game, seat, bots[seat], "provoke", what, str(error)) from None


def hear_calls(game: Game, bots: Sequence[Bot], finder: CallFinder, bluffers: list[int]) -> None:
    """Judge the quickest call, then let everybody look again, until nobody calls.

    After a false call a bot keeps quiet until the next turn, or the calls might never end.
    """
    false_callers: list[int] = []
    while not game.over:
        ready = finder.ready()
        seats: Iterable[int] = ready
        if bluffers or false_callers:  # A bluffer is asked in any case, and with a view.
            allowed = 1 if bluffers else MOST_FALSE_CALLS
            seats = [s for s in sorted({*ready, *bluffers}) if false_callers.count(s) < allowed]
            ready = {seat: cards for seat, cards in ready.items() if seat not in bluffers}
        if not seats or not (callers := race(game, bots, seats, ready)):
            return
        moment = game.moment
        _, first, card = callers.pop(0)
        rightful = callers and [each for each in callers if holds(game, *each[1:])]
        if rightful and not game.explaining:
            game.keep_position()
        if game.call(first, card, since=moment).verdict == FALSE:
            false_callers.append(first)
        for _, seat, card in rightful:
            if not game.over and not holds(game, seat, card):
                game.call(seat, card, since=moment)  # too late


def race(
    game: Game, bots: Sequence[Bot], seats: Iterable[int], ready: Ready | None = None
) -> list[tuple[float, int, Card]]:
    """Everyone who wants to call, as (delay, seat, card), with the quickest first.

    A seat whose callable cards are in `ready` already needs no view.
    """
    callers = []
    for seat in seats:
        bot = bots[seat]
        card = bot.notice(ready[seat]) if ready and seat in ready else ask(game, seat, bot, "call")
        if card is not None:
            try:
                card = game.held(seat, card)
            except ValueError as error:
                raise refusal(game, seat, bot, "call", card, str(error)) from None
            callers.append((bot.delay(), seat, card))
    return sorted(callers)


def holds(game: Game, seat: int, card: Card) -> bool:
    return card.condition.holds(game.view(seat))


def another(game: Game, seat: int, rng: Random) -> int:
    """One of the other seats, at random."""
    return (seat + 1 + int(rng.random() * (game.players - 1))) % game.players


def ask(game: Game, seat: int, bot: Bot, question: str) -> Any:
    """Ask a bot to "choose", "call" or "provoke". If its code fails, say whose it is."""
    try:
        return getattr(bot, question)(game.view(seat))
    except Exception as error:
        blame_learner(error, f"The bot '{bot}' in seat {seat} failed in `{question}`.")
        raise


def refusal(game: Game, seat: int, bot: Bot, question: str, move: object, why: str) -> IllegalMove:
    """The error for a bot's answer that the rules do not allow."""
    if move is None:
        why = "Did it forget to return a card?"
    elif question != "provoke" and not isinstance(move, Card | str):
        why = "It must return one card."
    culprit = f"'{bot}' (seat {seat}, game {game.number} of seed {game.seed})"
    tried = f"Bot {culprit} tried to {TRIED[question]} {move!r}."
    hand = f"It held {list(game.hands[seat])}, and the top card was the {game.top}."
    return blame_learner(IllegalMove(f"{tried} {why} {hand}"))
