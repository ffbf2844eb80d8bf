"""One game of DING! from top to bottom: a line for each event, beside the card it moved."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes

from puzzlekit.ding.events import FALSE, TOO_LATE, UPHELD
from puzzlekit.ding.game import Story, StoryLine
from puzzlekit.ding.vocabulary import Card
from puzzlekit.pictures import palette
from puzzlekit.pictures.ding.cards import box, draw_small_card, page, write
from puzzlekit.pictures.picture import Picture

PAGE, CARD_WIDTH, CARD_HEIGHT, LINE, TEXT = 8.8, 0.27, 0.36, 0.2, 0.138  # inches
EVIDENCE = CARD_HEIGHT + 0.1  # the height of the row of cards that a call was judged by
MOST_LINES = 200  # a longer picture would be too big for a browser
TINTS = {UPHELD: "#DDF3F3", FALSE: "#FBE3DE", TOO_LATE: "#EEEEEE"}


def plot_story(story: Story) -> Picture:
    lines, game = story.lines[:MOST_LINES], story.game
    ending = story.ending
    if len(story.lines) > MOST_LINES:
        ending = f"There is more: ask for the story with start={lines[-1].moment + 1}."
    hands = lines[0].position.hands if lines else ()
    top = 0.45 + len(hands) * (CARD_HEIGHT + 0.06) + 0.35
    calls = sum(line.position.event.verdict == UPHELD for line in lines)
    title = f"Game {game.number} of seed {game.seed}"
    description = f"{title} as a story: {len(lines)} events, {calls} upheld calls. {ending}"
    picture, ax = page(description, PAGE, top + sum(map(height_of, lines)) + 0.55)
    write(ax, 0.1, -0.22, title, 0.18, weight="bold")
    for seat, hand in enumerate(hands):
        y = -0.45 - seat * (CARD_HEIGHT + 0.06) - CARD_HEIGHT
        write(ax, 0.1, y + CARD_HEIGHT / 2, game.names[seat][:18], TEXT)
        left = 0.35 + 0.095 * min(18, max(map(len, game.names)))
        draw_row(ax, hand, left, y)
    write(ax, PAGE - 0.15, 0.15 - top, "cards held", 0.12, color=palette.MUTED, ha="right")
    for line in lines:
        draw_line(ax, line, -top)
        top += height_of(line)
    write(ax, 0.1, -top - 0.28, ending, 0.18, weight="bold")
    return picture


def draw_row(ax: Axes, cards: Sequence[Card], left: float, y: float) -> None:
    step = min(CARD_WIDTH + 0.05, (PAGE - left - 0.3) / max(1, len(cards)))
    for place, card in enumerate(cards):
        draw_small_card(ax, card, left + place * step, y, CARD_WIDTH, CARD_HEIGHT)


def wrapped(line: StoryLine) -> tuple[list[str], list[str]]:
    return textwrap.wrap(line.text, 72 if line.why else 80), textwrap.wrap(line.why, 82)


def height_of(line: StoryLine) -> float:
    text, why = wrapped(line)
    words = (len(text) + len(why)) * LINE + (0.16 if why else 0.05)
    words += EVIDENCE if line.concerned else 0
    return max(words, CARD_HEIGHT + 0.05) if line.position.event.card else words


def draw_line(ax: Axes, line: StoryLine, top: float) -> None:
    event, height, (text, why) = line.position.event, height_of(line), wrapped(line)
    middle, moved = top - height / 2, bool(event.card or event.kind == "draw")
    if event.verdict:
        band = 0.05, top - height + 0.03, PAGE - 0.1, height - 0.06
        box(ax, *band, facecolor=TINTS[event.verdict], edgecolor="none")
    write(ax, 0.4, middle, str(line.moment), 0.11, color=palette.MUTED, ha="right")
    if event.card:
        draw_small_card(ax, event.card, 0.5, middle - CARD_HEIGHT / 2, CARD_WIDTH, CARD_HEIGHT)
    style = {"weight": "bold"} if event.verdict else {} if moved else {"style": "italic"}
    first = middle + (len(text) + len(why) - 1) * LINE / 2
    if line.concerned:
        first += EVIDENCE / 2
        write(ax, 0.9, top - height + 0.28, "Judged by:", 0.12, color=palette.MUTED)
        draw_row(ax, line.concerned, 1.75, top - height + 0.1)
    for row, words in enumerate(text + why):
        write(ax, 0.9, first - row * LINE, words, TEXT, **(style if row < len(text) else {}))
    if moved:
        counts = " ".join(map(str, line.position.counts))
        write(ax, PAGE - 0.15, middle, counts, 0.12, color=palette.MUTED, ha="right")
