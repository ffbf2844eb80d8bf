"""What the page says about a match or a solo game. It never holds a bot's card or its answer."""

from math import ceil
from typing import Any

from puzzlekit.text.words import counted, listing
from puzzlekit.ubongo.bots import run
from puzzlekit.ubongo.match import NEVER, ROUNDS, Match
from puzzlekit.ubongo.solo import SECONDS, Solo

View = dict[str, Any]


def minutes(seconds: float) -> str:
    """Seconds as a stopwatch shows them.

    >>> minutes(65.9)
    '1:05'
    """
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def match_view(match: Match) -> View:
    """The heading, the seats, the latest news, the buttons and the score table."""
    number = len(match.scored) + (match.phase not in ("scored", "over"))
    running = match.phase in ("solving", "counting")
    return {
        "title": f"Round {number} of {ROUNDS}",
        "time": minutes(match.elapsed),
        "running": running,
        "seats": [_seat(match, seat) for seat in range(len(match.seats))],
        "news": _news(match),
        "count": _count(match) if running else None,
        "actions": _actions(match),
        "table": _score_table(match) if match.phase in ("scored", "over") else None,
    }


def _begun(match: Match) -> bool:
    return match.phase != "ready" or match.solver is not None


def _seat(match: Match, seat: int) -> View:
    (name, bot), now, time = match.seats[seat], match.round, match.round.time(seat)
    elapsed = min(match.elapsed, now.deadline)
    if not _begun(match) or (seat not in now.times and seat != match.solver):
        doing = "waiting"
    elif time <= elapsed:
        doing = f"finished in {minutes(time)}"
    elif seat in now.times and time == NEVER:
        doing = "did not finish"
    elif match.phase in ("scored", "over"):
        doing = "out of time"
    elif bot:
        work = run(bot, now.cards[seat])
        tries = work.tries_after(elapsed)
        doing = (
            f"try {tries}: {counted(work.tiles_down[tries - 1], 'tile')} down"
            if tries
            else "looking"
        )
    else:
        doing = "solving"
    return {
        "name": name,
        "score": match.scores[seat],
        "doing": doing,
        "progress": round(min(1, elapsed / time), 3) if time else 1,
        "active": seat in match.winners or (match.phase == "solving" and seat == match.solver),
    }


def _count(match: Match) -> list[float] | None:
    """How far the caller has counted, and how far the count goes."""
    now = match.round
    if now.caller is None or match.elapsed < now.time(now.caller):
        return None
    return [int(match.elapsed - now.time(now.caller)), match.count]


def _news(match: Match) -> str:
    now, names = match.round, [seat.name for seat in match.seats]
    if match.phase == "over":
        winners, cards = [names[seat] for seat in match.winners], counted(max(match.scores), "card")
        verdict = "The winner" if len(winners) == 1 else "A shared win"
        return f"{verdict}: {_in_a_sentence(winners)}, with {cards}! (Seed {match.seed}.)"
    if match.phase == "scored":
        return _outcome(match)
    if not _begun(match):
        if match.advanced:
            return f"Side {match.side}, advanced: only the fastest scores."
        return f"Side {match.side}. After “Ubongo!” the others have {match.count:g} seconds."
    if match.phase == "ready":
        return "Pass the screen on. The times are compared when everyone has had a turn."
    if now.caller is not None and _count(match):
        return f"{names[now.caller]} called “Ubongo!”"
    return "Cover both areas!" if match.phase == "solving" else "The others are still solving."


def _outcome(match: Match) -> str:
    """Where the cards of the round went."""
    now, names = match.round, [seat.name for seat in match.seats]
    if now.caller is None:
        return "Nobody finished, so these cards leave the game."
    called = f"{names[now.caller]} called “Ubongo!”"
    if match.advanced:
        return f"{called} and scored. The other cards leave the game."
    if late := [names[seat] for seat in now.cards if now.keeper(seat) != seat]:
        return (
            f"{called} and took the card{'s' if len(late) > 1 else ''} from {_in_a_sentence(late)}."
        )
    return f"{called} Everyone finished in time and kept their card."


def _in_a_sentence(names: list[str]) -> str:
    return listing("you" if name == "You" else name for name in names)


def _actions(match: Match) -> list[list[str]]:
    """The buttons, each as [message, text]."""
    if match.phase in ("ready", "scored"):
        text = "Next round" if match.phase == "scored" else "Reveal the cards"
        if match.up_next is not None and sum(not seat.bot for seat in match.seats) > 1:
            text = f"Reveal the card for {match.seats[match.up_next].name}"
        return [*([] if _begun(match) else [["new_game", "Set-up"]]), ["start", text]]
    return {
        "solving": [["give_up", "Give up"]],
        "counting": [["skip_the_wait", "Skip the wait"]],
        "over": [["new_game", "New game"]],
    }[match.phase]


def _score_table(match: Match) -> list[list[str]]:
    """A row for each seat and a column for each round. A star marks the caller."""
    rows = [["Round", *map(str, range(1, ROUNDS + 1)), "Cards"]]
    for seat, (name, _) in enumerate(match.seats):
        won = [f"{past.points(seat)}{' ★' * (past.caller == seat)}" for past in match.scored]
        rows.append([name, *won, *[""] * (ROUNDS - len(won)), str(match.scores[seat])])
    return rows


def solo_view(solo: Solo) -> View:
    """The same for the solo game, whose clock runs down."""
    solved = counted(len(solo.solved), "card")
    ending = "Time is up" if solo.cards_left else "That was the last card"
    news, action = {
        "ready": (
            f"Side {solo.side}. Solve as many cards as you can.",
            ["start", "Start the clock"],
        ),
        "solving": (
            "Cover both areas! A skipped card does not come back.",
            ["give_up", "Skip this card"],
        ),
        "scored": (f"{solved} solved. The clock is running!", ["start", "Next card"]),
        "over": (f"{ending}: you solved {solved}. (Seed {solo.seed}.)", ["new_game", "New game"]),
    }[solo.phase]
    seat = {
        "name": "Ubongo master" if solo.is_master else "Cards solved",
        "score": len(solo.solved),
        "doing": f"{len(solo.skipped)} skipped, {solo.cards_left} left",
        "progress": 1 - solo.cards_left / len(solo.stack),
        "active": solo.is_master,
    }
    return {
        "title": "Solo",
        "time": minutes(ceil(SECONDS - solo.elapsed)),
        "running": solo.phase in ("solving", "scored"),
        "seats": [seat],
        "news": f"All {solved} in time: you are an Ubongo master!" if solo.is_master else news,
        "count": None,
        "actions": [["new_game", "Set-up"], action] if solo.phase == "ready" else [action],
        "table": None,
    }
