"""What a page is told of a game of DING!, as one seat may see it or with all hands open.

table.js takes `choices` once, and `seat_scene` after each move. replay.js takes `open_hands`.
"""

from collections.abc import Sequence
from typing import Any

from puzzlekit.ding.events import FALSE, TOO_LATE, UPHELD, Names, as_object, say
from puzzlekit.ding.game import Game
from puzzlekit.ding.happenings import HAPPENINGS
from puzzlekit.ding.rules import Rules
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import COLOUR_NAMES, COLOURS, Card
from puzzlekit.pictures.scene import card as face
from puzzlekit.text.language import _, joined
from puzzlekit.text.words import n_cards

Scene = dict[str, Any]
LOG_LINES = 40
SHOWN_DISCARDS = 6  # a card just called, and the five that its condition may have looked at
STAMPS = {UPHELD: _("✔ Upheld"), FALSE: _("✘ False"), TOO_LATE: _("◷ Too late")}
STYLES = ["scene/cards.css", "ding_table/tabletop.css", "ding_table/replay.css"]


def choices(rules: Rules, shared: bool = False) -> Scene:
    """What the menus offer, and the help. A shared table may have several people at it."""
    welcome = [
        _("Be first to get rid of your cards."),
        _("On your turn, press a card that matches the top one, or else the draw pile."),
        _("Are a card’s words true? Press its DING! at once, on anyone’s turn."),
    ]
    keys = [("← →", _("choose")), ("Enter", _("play")), ("T", _("draw"))]
    keys += [(_("Space"), _("start, next"))]
    if rules.dings:
        keys += [("D", "DING!"), ("P", _("provoke")), *([] if shared else [("A", _("act"))])]
    return {
        "calls": rules.dings,
        "deeds": [
            {"name": name, "text": happening.text, "act": happening.act}
            for name, happening in HAPPENINGS.items()
        ],
        "welcome": welcome if rules.dings else welcome[:2],
        "howToPlay": how_to_play(rules, shared),
        "keys": [*keys, ("?", _("help"))],
    }


def how_to_play(rules: Rules, shared: bool) -> list[str]:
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


def seat_scene(game: Game, seat: int, coach: bool = False) -> Scene:
    """All that one seat may see now. The coach marks what it can play or call."""
    view = game.view(seat)
    your_turn = view.turn == seat and not game.over
    others = [{"seat": n, "name": name} for n, name in enumerate(game.names) if n != seat]
    return tabletop(game, game.moment, seat) | {
        "hand": hand(view, coach and not game.over, game.rules.dings),
        "yourTurn": your_turn,
        "mustDraw": coach and your_turn and not view.playable,
        "prompt": ending(game) if game.over else prompt(view, game.names, coach),
        "targets": others,
        "calls": game.rules.dings,
        "coach": coach,
        "stopped": game.over,
    }


def prompt(view: View, names: Names, coach: bool) -> str:
    if view.turn != view.seat:
        return _("{name}’s turn.", name=names[view.turn])
    if coach and not view.playable:
        return _("Your turn. Nothing matches the {top}, so draw a card.", top=view.top)
    advice = _("Your turn. Play any {colour} card or any {number}, or else draw.")
    return advice.format(colour=COLOUR_NAMES[view.top.colour], number=view.top.number)


def open_hands(game: Game, step: int) -> Scene:
    """The table just after this step, or after the nearest one that there is."""
    step = min(max(0, step), game.moment)
    scene = tabletop(game, step, reader=None)
    views = [game.view(seat, step) for seat in range(game.players)]
    return scene | {
        "hands": [hand(view, scene["ending"] is None, game.rules.dings) for view in views],
        "last": game.moment,
        "callSteps": [moment for moment, event in enumerate(game.log) if event.verdict],
    }


def hand(view: View, marked: bool, calls: bool) -> list[Scene]:
    """A hand in the order of the deck. Marks say what can be played or called right now."""
    playable = view.playable if marked and view.turn == view.seat else []
    callable_ = view.callable if marked and calls else []
    latest = view.recent[0]
    drawn = view.hand[len(view.hand) - latest.drew :] if latest.seat == view.seat else ()
    return [
        face(card)
        | {"playable": card in playable, "callable": card in callable_, "new": card in drawn}
        for card in sorted(view.hand, key=lambda card: (COLOURS.index(card.colour), card.number))
    ]


def tabletop(game: Game, moment: int, reader: int | None) -> Scene:
    """All that lay open on the table at this moment, and what had been said there.

    `reader` is the seat that the page belongs to, or None if all hands are open.
    """
    view, names = game.view(reader or 0, moment), game.names
    over, move = game.over and moment == game.moment, view.recent[0]
    return {
        "moment": moment,
        "reader": reader,
        "seats": [
            {
                "name": name,
                "count": view.counts[seat],
                "holds": n_cards(view.counts[seat]),
                "says": says(view, seat, names),
            }
            for seat, name in enumerate(names)
        ],
        "turn": None if over else view.turn,
        "pile": [face(card) for card in view.discards],
        "spread": SHOWN_DISCARDS,
        "pileCaption": pile_caption(view.discards),
        "toDraw": view.left_to_draw,
        "move": {
            "moment": view.latest_move,
            "seat": move.seat,
            "laid": move.laid,
            "drew": move.drew,
            "called": move.verdict is not None,
            "jumped": bool(move.verdict and game.rules.passes_turn(move.verdict) and not over),
        },
        "log": log_lines(game, view),
        "verdict": verdict(game, view, reader),
        "ending": ending(game) if over else None,
    }


def pile_caption(discards: Sequence[Card]) -> str:
    cards, is_deep = n_cards(len(discards)), len(discards) > SHOWN_DISCARDS
    return _("{cards}; bottom: {card}", cards=cards, card=discards[0]) if is_deep else cards


def log_lines(game: Game, view: View) -> list[Scene]:
    latest = view.latest_move
    return [
        {"moment": moment, "text": event.describe(game.names), "why": game.reason(moment)}
        | {"counts": moment >= latest and event.verdict != TOO_LATE}
        for moment, event in list(enumerate(view.log))[::-1][:LOG_LINES]
    ]


def says(view: View, seat: int, names: Names) -> str:
    """A seat's speech bubble: the last thing that it did, unless that was to show a card."""
    deeds = [event for event in view.recent if event.seat == seat and not event.card]
    if not deeds:
        return ""
    event, name = deeds[-1], names[seat]
    if event.kind == "draw":
        return (_("{name} drew a card.") if event.drew else _("{name} passed.")).format(name=name)
    if event.hoping_for and event.target is not None:
        return _("{name} provoked {target}.", name=name, target=as_object(names[event.target]))
    return event.describe(names)


def verdict(game: Game, view: View, reader: int | None) -> Scene | None:
    """The latest call, why it was judged so, and what came of it.

    Another player's late call is only a line in the log, so that the winner's stays in sight.
    """
    for moment in reversed(range(len(view.log))):
        call = view.log[moment]
        if call.verdict and (call.verdict != TOO_LATE or reader in (None, call.seat)):
            fresh = moment >= view.latest_move
            name, card = game.names[call.seat], call.card
            who = _("{name} called with the {card}.", name=name, card=card)
            earlier = _("Earlier, {name} called with the {card}.", name=as_object(name), card=card)
            return {
                "moment": moment,
                "verdict": call.verdict,
                "stamp": STAMPS[call.verdict],
                "fresh": fresh,
                "who": who if fresh else earlier,
                "why": game.reason(moment),
                "cards": [face(card) for card in game.concerned(moment, reader)],
                "then": joined(consequences(game, moment)) if fresh else "",
            }
    return None


def consequences(game: Game, moment: int) -> list[str]:
    """What came of the call at this moment."""
    call, names = game.log[moment], game.names
    if call.verdict == TOO_LATE:
        return [_("There is no penalty, and play goes on.")]
    if game.over and moment == game.moment:
        return []
    penalty = [_("Penalty: {cards}.", cards=n_cards(call.drew))] if call.drew else []
    if not game.rules.passes_turn(call.verdict):
        return [*penalty, _("Play goes on where it was.")]
    jump = say(
        names[call.seat],
        _("Play jumps to your left: {onward}."),
        _("Play jumps to {name}’s left: {onward}."),
        onward=as_object(names[game.positions[moment].turn]),
    )
    return [*penalty, jump]


def ending(game: Game) -> str:
    if game.winner is None:
        return _("Out of turns: nobody won.")
    return say(game.names[game.winner], _("You won!"), _("{name} won!"))
