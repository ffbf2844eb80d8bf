"""What the table tells the learner: what to do now, the rules in play, and the keys."""

from puzzlekit.ding.events import FALSE
from puzzlekit.ding.live import YOU, Table
from puzzlekit.ding.rules import Rules
from puzzlekit.text.words import counted


def prompt(table: Table, coach: bool) -> str:
    view = table.game.view(YOU)
    if table.problem:
        return (
            f"A bot or a condition failed ({type(table.problem).__name__}). "
            "To see why, write table = ding.play(...), and afterwards raise table.problem"
        )
    if table.game.over:
        return "The game is over. Press Replay to see every hand, or Play again."
    if table.time.paused and not table.time.untimed:
        return "Paused." if table.started else "Read your cards, then press Start."
    if view.turn != YOU:
        name = table.names[view.turn]
        return f"{name}’s turn. Press Next." if table.time.untimed else f"{name}’s turn."
    if coach and not view.playable:
        return f"Your turn. Nothing matches the {view.top}, so draw a card."
    return f"Your turn. Play any {view.top.colour} card or any {view.top.number}, or else draw."


def main_button(table: Table) -> dict[str, str]:
    """What the first button says, and the type of the message that it sends."""
    if table.stopped:
        return {"label": "Play again", "type": "deal"}
    if table.time.untimed:
        return {"label": "Next", "type": "next"}
    if table.time.paused:
        return {"label": "Resume" if table.started else "Start", "type": "resume"}
    return {"label": "Pause", "type": "pause"}


def welcome(rules: Rules) -> list[str]:
    """What stands beside the cloth until the first call."""
    lines = [
        "Be first to get rid of your cards.",
        "On your turn, press a card that matches the top one, or else the draw pile.",
    ]
    calling = "Are a card’s words true? Press its DING! at once, on anyone’s turn."
    return [*lines, calling] if rules.dings else lines


def how_to_play(rules: Rules) -> list[str]:
    return [
        "You win by being the first with no cards left.",
        "On your turn, press a card with the top card’s number or colour. If you have none, draw.",
        *(how_to_call(rules) if rules.dings else []),
        "Too fast? Pause, or choose Untimed: then the bots wait until you press Next.",
        "More keys: C switches the coach, B switches the bell, and V shows the whole pile.",
    ]


def how_to_call(rules: Rules) -> list[str]:
    penalty = counted(rules.penalty, "card")
    return [
        "At any moment, press DING! on a card whose words are true. It need not match.",
        "On a card, “someone” is anyone but its holder, and “YOU” is its holder.",
        "Be quick: a cough, a play or a draw counts only until the next play, draw or call.",
        f"Be right: after a false call you keep the card, and draw {penalty}. Too late is free.",
        "After a call, play jumps to the player on the caller’s left."
        if rules.passes_turn(FALSE)
        else "After an upheld call, play jumps to the player on the caller’s left.",
    ]


def keys(rules: Rules) -> list[tuple[str, str]]:
    calling = [("D", "DING!"), ("P", "provoke"), ("A", "act")]
    return [
        ("← →", "choose"),
        ("Enter", "play"),
        ("T", "draw"),
        ("Space", "start, next"),
        *(calling if rules.dings else []),
        ("?", "help"),
    ]
