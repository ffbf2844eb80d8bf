"""Pictures that stand in for the DING! table and the replay. They show what the page would."""

import math
import textwrap
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from puzzlekit.ding.vocabulary import Card, Condition
from puzzlekit.pictures.ding import cards as ding_cards
from puzzlekit.pictures.ding.cards import box, draw_card, draw_small_card, write
from puzzlekit.pictures.picture import Picture
from puzzlekit.text.words import counted

Scene = dict[str, Any]  # What the page is told of a game.

WIDTH, FELT_WIDTH, FELT_HEIGHT = 10.1, 7.0, 3.1  # inches
GOLD, DARK = "#FFD45E", "#14231F"
SMALL_PER_ROW = 20


def plot_table(scene: Scene) -> Picture:
    hand = list(map(as_card, scene["hand"]))
    description = f"{summary(scene)} Your hand: {', '.join(map(str, hand))}."
    top = FELT_HEIGHT + 0.25
    picture, ax = ding_cards.page(description, WIDTH, top + ding_cards.rows_height(len(hand)))
    draw_felt(ax, scene, "You against the bots")
    ding_cards.draw_rows(ax, hand, -top)
    return picture


def plot_open_hands(scene: Scene) -> Picture:
    rows = [
        (seat["name"] if start == 0 else "", hand[start : start + SMALL_PER_ROW])
        for seat, hand in zip(scene["seats"], scene["hands"], strict=True)
        for start in range(0, max(1, len(hand)), SMALL_PER_ROW)
    ]
    height = FELT_HEIGHT + 0.25 + 0.5 * len(rows)
    picture, ax = ding_cards.page(f"{summary(scene)} All hands are open.", WIDTH, height)
    draw_felt(ax, scene, f"Step {scene['moment']} of {scene['last']}")
    for row, (name, faces) in enumerate(rows):
        y = -FELT_HEIGHT - 0.7 - 0.5 * row
        write(ax, 0.15, y + 0.22, name[:12], 0.15, weight="bold")
        for column, face in enumerate(faces):
            draw_small_card(ax, as_card(face), 1.6 + 0.42 * column, y, 0.36, 0.44)
    return picture


def summary(scene: Scene) -> str:
    counts = ", ".join(f"{seat['name']} {seat['count']}" for seat in scene["seats"])
    return f"A DING! table. The top card is the {scene['pile'][-1]['name']}. Cards held: {counts}."


def as_card(face: Scene) -> Card:
    return Card(face["colour"], face["number"], Condition(face["condition"], bool))


def draw_felt(ax: Axes, scene: Scene, heading: str) -> None:
    x, y = 0.1 + FELT_WIDTH / 2, -0.1 - FELT_HEIGHT / 2
    shape = (0.1, -0.1 - FELT_HEIGHT), FELT_WIDTH, FELT_HEIGHT, "round,pad=0,rounding_size=1.1"
    ax.add_artist(FancyBboxPatch(*shape, facecolor="#1A6B50", edgecolor="#5D3D24", linewidth=5))
    box(ax, x - 1.05, y - 0.68, 0.95, 1.36, facecolor="#A82A3C", edgecolor="white", linewidth=2)
    write(ax, x - 0.575, y, "DING!", 0.2, color=GOLD, weight="bold", ha="center")
    draw_card(ax, as_card(scene["pile"][-1]), x + 0.1, y - 0.68, 0.95, 1.36)
    for number, seat in enumerate(scene["seats"]):
        angle = 2 * math.pi * number / len(scene["seats"])
        place = x - 2.75 * math.sin(angle), y - 1.17 * math.cos(angle)
        draw_seat(ax, seat, *place, has_turn=number == scene["turn"])
    write(ax, FELT_WIDTH + 0.3, -0.25, heading, 0.125, weight="bold")
    told = scene["log"][0]["text"], scene["log"][0]["why"]
    lines = [line for text in told for line in textwrap.wrap(text, 37)]
    for row, line in enumerate(lines[:13]):
        write(ax, FELT_WIDTH + 0.3, -0.55 - 0.21 * row, line, 0.13)


def draw_seat(ax: Axes, seat: Scene, x: float, y: float, has_turn: bool) -> None:
    fill, ink = (GOLD, DARK) if has_turn else (DARK, "white")
    box(ax, x - 0.6, y - 0.24, 1.2, 0.48, facecolor=fill)
    name = "▶ " * has_turn + seat["name"][:10]
    write(ax, x, y + 0.1, name, 0.14, color=ink, weight="bold", ha="center")
    write(ax, x, y - 0.11, counted(seat["count"], "card"), 0.13, color=ink, ha="center")
