"""The words of the DING! table and of the replay. The page fills in each {blank}."""

from puzzlekit.ding.events import FALSE
from puzzlekit.ding.live import ON_GUARD
from puzzlekit.ding.rules import Rules
from puzzlekit.text.words import counted

REPLAY_WORDS = {
    "ding": "DING!",
    "close": "Close",
    "draw": "Draw ({count})",
    "seePile": "See the discards. The top card is the {name}.",
    "pile": "The discard pile, from the top down",
    "log": "What has happened, newest first",
    "concerned": "evidence for the verdict",
    "autoplay": "Play",
    "pause": "Pause",
    "toDeal": "Deal",
    "previousCall": "« Call",
    "stepBack": "‹ Back",
    "stepOn": "Step ›",
    "nextCall": "Call »",
    "toEnd": "End",
    "slider": "Step",
    "counter": "Step {step} of {last}",
    "replayPrompt": "Press Step to go on. Point at a card to read it.",
    "canBePlayed": "can be played",
    "canBeCalled": "can be called",
    "justDrawn": "just drawn",
    "space": "Space",
    "keyStep": "step",
    "keyCalls": "calls",
    "keyEnds": "deal, end",
    "keyAutoplay": "play, pause",
    "keyPile": "pile",
}

TABLE_WORDS = REPLAY_WORDS | {
    "label": "DING! table",
    "pace": "Pace",
    "coach": "Coach",
    "bell": "Bell",
    "players": "Players…",
    "newGame": "New game",
    "help": "Help",
    "giveUp": "Give up this game?",
    "confirm": "Yes, deal again",
    "replay": "Replay",
    "leaveReplay": "Back to the table",
    "goAlong": "Go along",
    "hand": "Your hand",
    "playCard": "Play the {name}: {condition}",
    "callCard": "Call DING! with the {name}",
    "playOrCall": "✔ play or call",
    "mayPlay": "✔ play",
    "mayCall": "✔ call",
    "newCard": "new",
    "doubled": "That was a double press, so it counted once.",
    "outOfSight": "The game waits until you scroll your whole hand into sight.",
    "provoke": "Provoke…",
    "provokeTitle": "Trick a bot, and then call DING!",
    "onGuard": ON_GUARD,
    "whom": "Whom? The easiest is first:",
    "useful": "Choose what it should do. Your cards are waiting for these:",
    "noneUseful": "None of your cards waits for a cough or the like.",
    "otherTricks": "Other tricks",
    "act": "Act…",
    "actTitle": "Do something. Careful: a bot may hold the card for it!",
    "partner": "If it takes two, with:",
    "playersTitle": "Who plays against you?",
    "nobody": "nobody",
    "seatThem": "Deal a new game",
    "helpTitle": "How to play",
}

PACE_NAMES = {"slow": "Slow", "normal": "Normal", "fast": "Fast", "untimed": "Untimed"}

ACTS = {
    "laugh": "Laugh",
    "box": "Touch the game box",
    "name": "Say their name",
    "yawn": "Yawn",
    "stand": "Stand up",
    "sorry": "Say sorry",
    "scratch": "Scratch your head",
    "whose turn": "Ask whose turn it is",
    "point": "Point at them",
    "arms": "Fold your arms",
    "clock": "Check the time",
    "hum": "Hum a tune",
    "drop": "Drop a card",
    "thanks": "Say thank you",
    "drum": "Drum on the table",
    "sigh": "Sigh",
    "stretch": "Stretch",
    "high five": "Give them a high five",
    "cough": "Cough",
    "count": "Count out loud",
    "tidy": "Tidy the discard pile",
    "chin": "Rest your chin on a hand",
    "clap": "Clap",
    "shrug": "Shrug",
    "behind": "Look behind you",
    "thumb": "Give a thumbs-up",
    "animal": "Make an animal noise",
}

BOT_STYLES = {
    "random": "random: plays any card that fits",
    "sleepy": "sleepy: slow, and easy to trick",
    "hasty": "hasty: quick, and sometimes wrong",
    "planner": "planner: keeps its options open",
    "cheeky": "cheeky: tries to trick you",
    "sharp": "sharp: quick, and hard to trick",
}


def welcome(rules: Rules) -> list[str]:
    """What stands beside the table until the first call."""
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
