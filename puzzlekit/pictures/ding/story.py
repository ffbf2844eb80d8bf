"""One game of DING! from top to bottom: a line for each event, beside the card it moved."""

from puzzlekit.ding.events import FALSE, TOO_LATE, UPHELD
from puzzlekit.ding.game import Story, StoryLine
from puzzlekit.pictures.ding.cards import labelled_cards, small_cards
from puzzlekit.pictures.palette import MUTED
from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.render import plot
from puzzlekit.pictures.scene import (
    LEFT,
    MIDDLE,
    RIGHT,
    Item,
    card,
    column,
    group,
    in_room,
    paragraph,
    placed,
    rect,
    row,
    size_of,
    text,
)
from puzzlekit.text.language import _, translate

WIDTH = 620  # In points.
MOST_LINES = 200  # A longer picture would be too big for a browser.
TINTS = {UPHELD: "#DDF3F3", FALSE: "#FBE3DE", TOO_LATE: "#EEEEEE"}


def plot_story(story: Story) -> Picture:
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
        in_room(text(_("cards held"), size=8.5, fill=MUTED), WIDTH - 6, 8, RIGHT),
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
        and rect([0, -half, WIDTH, half], 4, fill=TINTS[event.verdict], stroke="none"),
        text(line.moment, (24, 0), 8, RIGHT, fill=MUTED),
        event.card and placed(small_cards([card(event.card)]), (41, 0)),
        words,
        moved and text(counts, (WIDTH - 6, 0), 8.5, RIGHT, fill=MUTED),
    )
    return drawn | {"box": [0, drawn["box"][1], WIDTH, drawn["box"][3]]}
