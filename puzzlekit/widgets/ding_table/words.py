"""The menus and the help of the DING! table."""

from puzzlekit.ding.events import FALSE
from puzzlekit.ding.rules import Rules
from puzzlekit.text.language import _
from puzzlekit.text.words import n_cards

PACE_NAMES = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "untimed": _("Untimed")}

BOT_STYLES = {  # A seat shows its bot's name, so that is translated too.
    _("random"): _("random: plays any card that fits"),
    _("sleepy"): _("sleepy: slow, and easy to trick"),
    _("hasty"): _("hasty: quick, and sometimes wrong"),
    _("planner"): _("planner: keeps its options open"),
    _("cheeky"): _("cheeky: tries to trick you"),
    _("sharp"): _("sharp: quick, and hard to trick"),
}


def welcome(rules: Rules) -> list[str]:
    """What stands beside the table until the first call."""
    lines = [
        _("Be first to get rid of your cards."),
        _("On your turn, press a card that matches the top one, or else the draw pile."),
    ]
    calling = _("Are a card’s words true? Press its DING! at once, on anyone’s turn.")
    return [*lines, calling] if rules.dings else lines


def how_to_play(rules: Rules, shared: bool) -> list[str]:
    """A shared table is one at which there may be several people."""
    alone = [
        _("Too fast? Pause, or choose Untimed: then the bots wait until you press Next."),
        _("More keys: C switches the coach, B switches the bell, and V shows the whole pile."),
    ]
    vote = _("Did someone really cough? Press DING! and say who. The others vote, and a tie wins.")
    away = _("If you drop out, or keep the table waiting, a bot takes your turns for a while.")
    together = [vote, away] if rules.dings else [away]
    return [
        _("You win by being the first with no cards left."),
        _(
            "On your turn, press a card with the top card’s number or colour. "
            "If you have none, draw."
        ),
        *(how_to_call(rules) if rules.dings else []),
        *(together if shared else alone),
    ]


def how_to_call(rules: Rules) -> list[str]:
    be_right = _(
        "Be right: after a false call you keep the card, and draw {penalty}. Too late is free."
    )
    return [
        _("At any moment, press DING! on a card whose words are true. It need not match."),
        _("On a card, “someone” is anyone but its holder, and “YOU” is its holder."),
        _("Be quick: a cough, a play or a draw counts only until the next play, draw or call."),
        be_right.format(penalty=n_cards(rules.penalty)),
        _("After a call, play jumps to the player on the caller’s left.")
        if rules.passes_turn(FALSE)
        else _("After an upheld call, play jumps to the player on the caller’s left."),
    ]


def keys(rules: Rules, shared: bool) -> list[tuple[str, str]]:
    calling = [("D", "DING!"), ("P", _("provoke")), ("A", _("act"))][: 2 if shared else 3]
    return [
        ("← →", _("choose")),
        ("Enter", _("play")),
        ("T", _("draw")),
        (_("Space"), _("start, next")),
        *(calling if rules.dings else []),
        ("?", _("help")),
    ]
