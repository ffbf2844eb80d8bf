"""Bots playing a game among themselves. Time is only pretend: the quickest caller goes first."""

from collections.abc import Sequence
from random import Random
from typing import Any

from .bots import Bot
from .events import FALSE, Event
from .game import Game, IllegalMove
from .happenings import HAPPENINGS
from .vocabulary import Card


def play_out(game: Game, bots: Sequence[Bot], rng: Random) -> Game:
    """Play to the end. Before each turn things happen at the table, and anyone may call."""
    while not game.over:
        if game.rules.dings:
            stir(game, rng)
            tease(game, bots, rng)
            hear_calls(game, bots)
        if not game.over:
            take_turn(game, bots[game.turn])
    return game


def take_turn(game: Game, bot: Bot) -> Event:
    """The bot whose turn it is plays a card, or draws if it has none to play."""
    view = game.view(game.turn)
    if not view.playable:
        return game.draw(game.turn)
    card = ask(game, game.turn, bot, "choose", view)
    try:
        return game.play(game.turn, card)
    except ValueError as error:
        raise blame(game, game.turn, bot, "play", card, error) from None


def stir(game: Game, rng: Random, seats: Sequence[int] = ()) -> list[Event]:
    """One turn's worth of coughs and the like, each by one of the `seats` (or by anyone)."""
    events, random = [], rng.random
    for what in [what for what, chance in game.rules.chances.items() if random() < chance]:
        seat = (seats or range(game.players))[int(random() * (len(seats) or game.players))]
        target = another(game, seat, rng) if HAPPENINGS[what].aimed else None
        events.append(game.happen(seat, what, target))
    return events


def tease(game: Game, bots: Sequence[Bot], rng: Random) -> None:
    """The bot about to play may try to provoke somebody."""
    seat = game.turn
    what = ask(game, seat, bots[seat], "provoke", game.view(seat))
    if what is not None:
        target = another(game, seat, rng)
        try:
            game.provoke(seat, target, what, works=rng.random() < bots[target].gullibility)
        except ValueError as error:
            raise blame(game, seat, bots[seat], "provoke", what, error) from None


def hear_calls(game: Game, bots: Sequence[Bot]) -> None:
    """Judge the quickest call, then let everybody look again, until nobody calls.

    After a false call a bot keeps quiet until the next turn, or the calls might never end.
    """
    listening = list(range(game.players))
    while not game.over and (callers := race(game, bots, listening)):
        moment = game.moment
        (_, first, card), *slower = callers
        rightful = [(seat, card) for _, seat, card in slower if holds(game, seat, card)]
        if game.call(first, card, since=moment).verdict == FALSE:
            listening.remove(first)
        for seat, card in rightful:
            if not game.over and not holds(game, seat, card):
                game.call(seat, card, since=moment)  # too late


def race(game: Game, bots: Sequence[Bot], seats: list[int]) -> list[tuple[float, int, Card]]:
    """Everyone who wants to call, as (delay, seat, card), with the quickest first."""
    callers = []
    for seat in seats:
        bot = bots[seat]
        card = ask(game, seat, bot, "call", game.view(seat))
        if card is not None:
            try:
                callers.append((bot.delay(), bot.rng.random(), seat, game.held(seat, card)))
            except ValueError as error:
                raise blame(game, seat, bot, "call with", card, error) from None
    return [(delay, seat, card) for delay, _tie_break, seat, card in sorted(callers)]


def holds(game: Game, seat: int, card: Card) -> bool:
    return card.condition.holds(game.view(seat))


def another(game: Game, seat: int, rng: Random) -> int:
    return (seat + 1 + int(rng.random() * (game.players - 1))) % game.players


def ask(game: Game, seat: int, bot: Bot, question: str, view: object) -> Any:
    """Ask a bot to "choose", "call" or "provoke". If its code fails, say in which game."""
    try:
        return getattr(bot, question)(view)
    except Exception as error:
        error.add_note(f"This happened while asking {culprit(game, seat, bot)} to {question}.")
        raise


def blame(game: Game, seat: int, bot: Bot, verb: str, move: object, why: Exception) -> IllegalMove:
    reason = str(why)
    if move is None:
        reason = "Did it forget to return a card?"
    elif verb != "provoke" and not isinstance(move, Card | str):
        reason = "It must return one card."
    hand = f"It held {list(game.hands[seat])}, and the top card was the {game.top}."
    return IllegalMove(f"{culprit(game, seat, bot)} tried to {verb} {move!r}. {reason} {hand}")


def culprit(game: Game, seat: int, bot: Bot) -> str:
    return f"Bot '{bot}' (seat {seat}, game {game.number} of seed {game.seed})"
