"""Bots playing a game among themselves. Time is only pretend: the quickest caller goes first."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.events import FALSE, Event
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.happenings import HAPPENINGS
from puzzlekit.ding.vocabulary import Card
from puzzlekit.text.blame import blame_learner


class Lookout:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.discards: tuple = ()  # the pile at the last look
        self.idle_hands: list[tuple] = [()] * game.players  # hands with nothing to call then

    def callable(self) -> dict[int, list[Card]]:
        """For each seat that has any, the cards whose condition holds."""
        now, idle_hands = self.game.positions[-1], self.idle_hands
        view = now.view(0)  # It goes round the table. Only the deck's own tests see this one.
        news = {"anything", *view.just}
        if now.discards is not self.discards:
            news.add("pile")
        self.discards = now.discards
        found: dict[int, list[Card]] = {}
        for seat, hand in enumerate(now.hands):
            changed = news if hand is idle_hands[seat] else news | {"hand", "pile"}
            view.seat = seat
            view.hand = idle_hands[seat] = hand
            for card in hand:
                if card.condition.watches in changed and card.condition.holds(view):
                    found.setdefault(seat, []).append(card)
                    idle_hands[seat] = ()
        return found


Ready = dict[int, list[Card]]
# Where no bot bluffs, a call is false only if a condition changes its mind, as one that rolls dice
# does. That is not the bot's fault, so it may try this often in a turn.
FICKLE_CALLS = 30
TRIED = {
    "choose": "Bot {bot} tried to play {move}.",
    "call": "Bot {bot} tried to call with {move}.",
    "provoke": "Bot {bot} tried to provoke {move}.",
}


def play_out(game: Game, bots: Sequence[Bot], rng: Random) -> Game:
    """Play to the end. Before each turn things happen at the table, and anyone may call."""
    lookout = Lookout(game)
    restless = [seat for seat, bot in enumerate(bots) if is_restless(bot)]
    while not game.over:
        if game.rules.dings:
            stir(game, rng)
            if game.turn in restless:
                tease(game, bots, rng)
            hear_calls(game, bots, lookout, restless)
        if not game.over:
            take_turn(game, bots[game.turn])
    return game


def is_restless(bot: Bot) -> bool:
    """Might this bot speak up even when it has no card to call?"""
    return bool(bot.false_calls or bot.cheek) or not bot.is_plain()


def take_turn(game: Game, bot: Bot) -> Event:
    """The bot whose turn it is plays a card, or draws if it has none to play."""
    seat = game.turn
    if not (playable := game.playable(seat)):
        return game.draw(seat)
    if not bot.strategy and bot.is_plain():  # It picks at random, so spare it the view.
        return game.play(seat, bot.pick(playable))
    card = ask(game, seat, bot, "choose")
    try:
        return game.play(seat, card)
    except ValueError as error:
        raise refusal(game, seat, bot, "choose", card, str(error)) from None


def stir(game: Game, rng: Random, seats: Sequence[int] = ()) -> list[Event]:
    """One turn's worth of coughs and the like, each by one of the `seats` (or by anyone)."""
    # Each happening has its own chance, but one roll finds the first, or that there is none.
    first = bisect(game.rules.chances_so_far, rng.random())
    if first == len(HAPPENINGS):
        return []
    chances, random, seats = game.rules.chance_list, rng.random, seats or range(game.players)
    events = []
    for what in [chances[first][0], *[name for name, p in chances[first + 1 :] if random() < p]]:
        seat = seats[int(random() * len(seats))]
        target = another(game, seat, rng) if HAPPENINGS[what].aimed else None
        events.append(game.happen(seat, what, target))
    return events


def tease(game: Game, bots: Sequence[Bot], rng: Random) -> None:
    """The bot about to play may try to provoke somebody."""
    seat = game.turn
    what = ask(game, seat, bots[seat], "provoke")
    if what is not None:
        target = another(game, seat, rng)
        try:
            game.provoke(seat, target, what, works=rng.random() < bots[target].gullibility)
        except ValueError as error:
            raise refusal(game, seat, bots[seat], "provoke", what, str(error)) from None


def hear_calls(game: Game, bots: Sequence[Bot], lookout: Lookout, restless: list[int]) -> None:
    """Judge the quickest call, then let everybody look again, until nobody calls.

    After a false call a bot keeps quiet until the next turn, or the calls might never end.
    """
    allowed = 1 if restless else FICKLE_CALLS
    false_callers: list[int] = []
    while not game.over:
        ready = lookout.callable()
        seats: Iterable[int] = ready
        if restless or false_callers:  # The restless must look for themselves.
            seats = [s for s in sorted({*ready, *restless}) if false_callers.count(s) < allowed]
            ready = {seat: cards for seat, cards in ready.items() if seat not in restless}
        if not seats or not (callers := race(game, bots, seats, ready)):
            return
        moment = game.moment
        _, first, card = callers.pop(0)
        rightful = callers and [each for each in callers if holds(game, *each[1:])]
        if game.call(first, card, since=moment).verdict == FALSE:
            false_callers.append(first)
        for _, seat, card in rightful:
            if not game.over and not holds(game, seat, card):
                game.call(seat, card, since=moment)  # too late


def race(
    game: Game, bots: Sequence[Bot], seats: Iterable[int], ready: Ready | None = None
) -> list[tuple[float, int, Card]]:
    """Everyone who wants to call, as (delay, seat, card), with the quickest first.

    `ready` spares some seats the look: it lists their callable cards.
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
    tried = TRIED[question].format(bot=culprit, move=repr(move))
    hand = f"It held {list(game.hands[seat])}, and the top card was the {game.top}."
    return blame_learner(IllegalMove(f"{tried} {why} {hand}"))
