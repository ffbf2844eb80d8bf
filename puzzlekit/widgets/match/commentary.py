"""What the page says about a match or a solo game. It never holds a bot's card or its answer."""

from math import ceil
from typing import Any

from puzzlekit.text.words import counted, listing
from puzzlekit.ubongo.bots import run
from puzzlekit.ubongo.match import ROUNDS, Match, Solo

# A button is [message, text].
SET_UP, LEAVE, NEW_GAME = ["leave", "Set-up"], ["leave", "Leave"], ["leave", "New game"]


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
        "title": f"Round {number} of {ROUNDS}",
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
        "active": seat in match.winners or (match.phase == "solving" and seat == match.solver),
    }


def _doing(match: Match, seat: int, elapsed: float) -> str:
    standing, bot = match.standing(seat), match.seats[seat].bot
    if standing == "finished":
        return f"finished in {minutes(match.round.time(seat))}"
    if standing == "solving" and bot:
        work = run(bot, match.round.cards[seat])
        if tries := work.tries_after(elapsed):
            return f"try {tries}: {counted(work.tiles_down[tries - 1], 'tile')} down"
        return "looking"
    return {
        "waiting": "waiting",
        "solving": "solving",
        "stopped": "did not finish",
        "late": "out of time",
    }[standing]


def _news(match: Match) -> str:
    if match.phase == "over":
        return _ending(match)
    if match.phase == "scored":
        return _outcome(match)
    if not match.begun and match.advanced:
        return f"Side {match.side}, advanced: only the fastest scores."
    if not match.begun:
        return f"Side {match.side}. After “Ubongo!” the others have {match.count:g} seconds."
    if match.phase == "ready":
        return "Pass the screen on. The times are compared when everyone has had a turn."
    if match.round.caller is not None and match.counted_to is not None:
        return f"{match.seats[match.round.caller].name} called “Ubongo!”"
    return "Cover both areas!" if match.phase == "solving" else "The others are still solving."


def _outcome(match: Match) -> str:
    """Where the cards of the round went."""
    if match.round.caller is None:
        return "Nobody finished, so these cards leave the game."
    caller = match.seats[match.round.caller].name
    if match.advanced:
        return f"{caller} called “Ubongo!” and scored. The other cards leave the game."
    if late := [match.seats[seat].name for seat in match.round.late]:
        cards = counted(len(late), "extra card")
        return f"{caller} called “Ubongo!” and took {cards}. Not done in time: {listing(late)}."
    return f"{caller} called “Ubongo!” Everyone finished in time and kept their card."


def _ending(match: Match) -> str:
    winners = listing(match.seats[seat].name for seat in match.winners)
    cards = counted(max(match.scores), "card")
    if len(match.winners) == 1:
        return f"The winner: {winners}, with {cards}! (Seed {match.seed}.)"
    return f"A shared win: {winners}, with {cards}! (Seed {match.seed}.)"


def _actions(match: Match) -> list[list[str]]:
    if match.can_start:
        text = "Next round" if match.round_is_scored else "Reveal the cards"
        if match.up_next is not None and sum(not seat.bot for seat in match.seats) > 1:
            text = f"Reveal the card for {match.seats[match.up_next].name}"
        return [LEAVE if match.begun else SET_UP, ["start", text]]
    return {
        "solving": [LEAVE, ["give_up", "Give up"]],
        "counting": [LEAVE, ["skip_the_wait", "Skip the wait"]],
        "over": [NEW_GAME],
    }[match.phase]


def _scores(match: Match) -> list[list[str]]:
    """A row for each seat and a column for each round. A star marks the caller."""
    rows = [["Round", *map(str, range(1, ROUNDS + 1)), "Cards"]]
    for seat, (name, _) in enumerate(match.seats):
        won = [f"{past.points(seat)}{' ★' * (past.caller == seat)}" for past in match.scored]
        rows.append([name, *won, *[""] * (ROUNDS - len(won)), str(match.scores[seat])])
    return rows


def about_solo(solo: Solo) -> dict[str, Any]:
    """The same for the solo game, whose clock runs down."""
    seat = {
        "name": "Ubongo master" if solo.is_master else "Cards solved",
        "score": len(solo.solved),
        "doing": f"{len(solo.skipped)} skipped, {solo.cards_left} left",
        "progress": 1 - solo.cards_left / len(solo.stack),
        "active": solo.is_master,
    }
    actions = {
        "ready": [SET_UP, ["start", "Start the clock"]],
        "solving": [LEAVE, ["give_up", "Skip this card"]],
        "scored": [LEAVE, ["start", "Next card"]],
        "over": [NEW_GAME],
    }
    return {
        "title": "Solo",
        "time": minutes(ceil(solo.seconds_left)),
        "seats": [seat],
        "news": _solo_news(solo),
        "count": None,
        "actions": actions[solo.phase],
        "scores": None,
    }


def _solo_news(solo: Solo) -> str:
    solved = counted(len(solo.solved), "card")
    if solo.is_master:
        return f"All {solved} in time: you are an Ubongo master!"
    if not solo.cards_left:
        return f"That was the last card: you solved {solved}. (Seed {solo.seed}.)"
    return {
        "ready": f"Side {solo.side}. Solve as many cards as you can.",
        "solving": "Cover both areas! A skipped card does not come back.",
        "scored": f"{solved} solved. The clock is running!",
        "over": f"Time is up: you solved {solved}. (Seed {solo.seed}.)",
    }[solo.phase]
