"""Pictures of DING! cards: some side by side, what one seat sees, a table, and a game's story.

Lengths are in points.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from puzzlekit.ding.deck.cards import Cards, cards
from puzzlekit.ding.events import FALSE, TOO_LATE, UPHELD, seat_names
from puzzlekit.ding.game import Story, StoryLine
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card
from puzzlekit.pictures.palette import ACCENT, INK, MUTED
from puzzlekit.pictures.picture import Picture, plot
from puzzlekit.pictures.scene import (
    LEFT,
    MIDDLE,
    RIGHT,
    TOP,
    Item,
    card,
    column,
    discs,
    flow,
    group,
    in_room,
    padded,
    paragraph,
    placed,
    rect,
    row,
    size_of,
    sized,
    text,
)
from puzzlekit.text.language import READER, _, translate
from puzzlekit.text.words import counted, n_cards

WIDTH, HEIGHT, GAP = 83, 119, 7  # Of a whole card.
PER_ROW = 8
GOLD, DARK = "#FFD45E", "#14231F"
STORY_WIDTH = 620
MOST_LINES = 200  # A longer picture would be too big for a browser.
TINTS = {UPHELD: "#DDF3F3", FALSE: "#FBE3DE", TOO_LATE: "#EEEEEE"}


def plot_cards(shown: Cards, marked: Cards = (), title: str = "") -> Picture:
    """Some cards side by side, with a frame and a tick on any `marked` ones."""
    found, ticked = cards(shown), cards(marked)
    words = in_words(found) if len(found) <= 12 else counted(len(found), "DING! card")
    description = f"{title}: " * bool(title) + words + f". Marked: {ticked}" * bool(ticked)
    rows = in_rows(map(card, found), ticked, 9 if len(found) % 9 == 0 else PER_ROW)
    return plot(description, titled(title, rows))


def plot_view(view: View, marked: Cards = ()) -> Picture:
    """What one seat sees: the top of the pile, the others' card counts, the news, its hand."""
    pile, ticked = view.discards[::-1][:3], cards(marked)
    names = [READER if seat == view.seat else name for seat, name in enumerate(seat_names(7))]
    facts = [
        "It is your turn." if view.turn == view.seat else f"It is seat {view.turn}'s turn.",
        f"From your left, the others hold {', '.join(map(str, view.others))}.",
        f"The discard pile has {counted(len(view.discards), 'card')}.",
        *(event.describe(names) for event in view.recent if event.kind != "deal"),
    ]
    description = (
        f"Discards, top first: {', '.join(map(str, pile))}. {' '.join(facts)} "
        f"Your hand: {in_words(view.hand)}." + f" Marked: {ticked}" * bool(ticked)
    )
    discards = [
        titled(label, in_rows([card(each)], ticked), bold=each is pile[0])
        for label, each in zip(["Top card", "below it", "below that"], pile, strict=False)
    ]
    news = titled(" ", paragraph("\n".join(facts), 42, LEFT, size=11))
    hand = titled(f"YOUR hand (seat {view.seat})", in_rows(map(card, view.hand), ticked))
    return plot(description, column([row([row(discards, GAP), news], 16, TOP), hand], 14, LEFT))


def plot_table(scene: Mapping[str, Any]) -> Picture:
    """What stands in for the table or the replay. The scene is the one that its page is sent."""
    counts = ", ".join(f"{seat['name']} {seat['count']}" for seat in scene["seats"])
    top = scene["pile"][-1]["name"]
    summary = f"A DING! table. The top card is the {top}. Cards held: {counts}."
    if "hands" in scene:
        heading = _("Step {step} of {last}", step=scene["moment"], last=scene["last"])
        held = "All hands are open."
        names = [translate(seat["name"])[:12] for seat in scene["seats"]]
        below = labelled_cards(zip(names, scene["hands"], strict=True), per_row=20)
    else:
        heading, below = _("You against the bots"), in_rows(scene["hand"])
        held = f"Your hand: {', '.join(face['name'] for face in scene['hand'])}."
    told = paragraph("{text}\n{why}".format(**translate(scene["log"][0])), 37, LEFT, size=9.5)
    above = row([_table(scene), titled(heading, told)], 14, TOP)
    return plot(f"{summary} {held}", column([above, below], 12, LEFT))


def _table(scene: Mapping[str, Any]) -> Item:
    items = [
        rect([-252, -112, 252, 112], 80, fill="#1A6B50", stroke="#5D3D24", width=5),
        rect([-76, -49, -8, 49], 5, fill="#A82A3C", stroke="white", width=2),
        text("DING!", (-42, 0), 14, fill=GOLD, bold=True),
        placed(sized(scene["pile"][-1], 68, 98), (42, 0)),
    ]
    for number, seat in enumerate(scene["seats"]):
        angle, has_turn = math.tau * number / len(scene["seats"]), number == scene["turn"]
        fill, ink = (GOLD, DARK) if has_turn else (DARK, "white")
        plate = [
            rect([-43, -17, 43, 17], 3, fill=fill),
            text("▶ " * has_turn + translate(seat["name"])[:10], (0, -7), 10, fill=ink, bold=True),
            text(n_cards(seat["count"]), (0, 8), 9.5, fill=ink),
        ]
        items.append(group(*plate, at=(-198 * math.sin(angle), 84 * math.cos(angle))))
    return group(*items)


def titled(title: str, scene: Item, bold: bool = True) -> Item:
    return column([title and text(title, size=11.5, bold=bold), scene], 5, LEFT)


def in_rows(faces: Iterable[Item], marked: Sequence[Card] = (), per_row: int = PER_ROW) -> Item:
    """Whole cards, with a frame and a tick on the marked ones."""
    box, tick, names = [0, 0, WIDTH, HEIGHT], (WIDTH / 2, HEIGHT - 6), set(map(str, marked))
    frame = rect(padded(box, 3), 8, fill=ACCENT, width=2)
    sign = group(discs([tick], 8, ACCENT, stroke=INK, width=1), text("✓", tick, 12))
    wholes = ((sized(face, WIDTH, HEIGHT), face["name"] in names) for face in faces)
    drawn = (group(frame, it, sign, box=box) if is_marked else it for it, is_marked in wholes)
    return flow(drawn, per_row * (WIDTH + GAP), GAP)


def small_cards(faces: Iterable[Item], per_row: int = 22) -> Item:
    return flow((sized(face, 21, 28, "small") for face in faces), per_row * 24, 3)


def labelled_cards(heaps: Iterable[tuple[str, Iterable[Item]]], per_row: int) -> Item:
    """Rows of small cards, each with a label on its left."""
    rows = [(text(label), small_cards(faces, per_row)) for label, faces in heaps]
    room = max((2 * label["box"][2] for label, faces in rows), default=0)
    return column([row([in_room(a, room, 28, LEFT), b], 12, TOP) for a, b in rows], 6, LEFT)


def in_words(shown: Sequence[Card]) -> str:
    return "; ".join(f"{each} ({each.condition})" for each in shown) or "no cards"


def plot_story(story: Story) -> Picture:
    """One game from top to bottom: a line for each event, beside the card that it moved."""
    lines, game, ending = story.lines[:MOST_LINES], story.game, story.ending
    if len(story.lines) > MOST_LINES:
        ending = _("There is more: ask for the story with start={n}.", n=lines[-1].moment + 1)
    hands = [map(card, hand) for hand in (lines[0].position.hands if lines else ())]
    names = [name[:18] for name in translate(game.names)]
    calls = sum(line.position.event.verdict == UPHELD for line in lines)
    title = _("Game {number} of seed {seed}", number=game.number, seed=game.seed)
    description = f"{title} as a story: {len(lines)} events, {calls} upheld calls. {ending}"
    parts = [
        text(title, size=13, bold=True),
        labelled_cards(zip(names, hands, strict=False), per_row=20),
        in_room(text(_("cards held"), size=8.5, fill=MUTED), STORY_WIDTH - 6, 8, RIGHT),
        column(map(_line, lines), 3, LEFT),
        text(ending, size=13, bold=True),
    ]
    return plot(description, column(parts, 8, LEFT))


def _line(line: StoryLine) -> Item:
    """The line's middle is at a height of 0."""
    event = line.position.event
    moved, judged = bool(event.card or event.kind == "draw"), bool(event.verdict)
    evidence = [
        text(_("Judged by:"), size=8.5, fill=MUTED),
        small_cards(map(card, line.concerned), 18),
    ]
    said = [
        paragraph(line.text, 72 if line.why else 80, LEFT, size=10, bold=judged, italic=not moved),
        paragraph(line.why, 82, LEFT, size=10),
        line.concerned and row(evidence, 6),
    ]
    words = placed(column(said, 2, LEFT), (60, 0), (LEFT, MIDDLE))
    half = max(size_of(words)[1] / 2 + 4, 17)
    counts = " ".join(map(str, line.position.counts))
    drawn = group(
        event.verdict
        and rect([0, -half, STORY_WIDTH, half], 4, fill=TINTS[event.verdict], stroke="none"),
        text(line.moment, (24, 0), 8, RIGHT, fill=MUTED),
        event.card and placed(small_cards([card(event.card)]), (41, 0)),
        words,
        moved and text(counts, (STORY_WIDTH - 6, 0), 8.5, RIGHT, fill=MUTED),
    )
    return drawn | {"box": [0, drawn["box"][1], STORY_WIDTH, drawn["box"][3]]}
