"""Checks and hints for lesson 11, Luck or skill?"""

from collections.abc import Callable
from itertools import product
from typing import Any

from puzzlekit import ding
from puzzlekit.course.exercise import Bug, Exercise, Ordering, Prediction, Reading, Simulation
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import draw_ranges, draw_steps, real_views
from puzzlekit.ding import Card, bots
from puzzlekit.ding.view import View

answers = Solutions(__name__)

Winners = list[int | None]
Rates = dict[str, float]


def tournaments() -> list[tuple[Winners, int]]:
    lists: list[Winners] = [[0, 1], [1, 1, 0, 2], [0, 1, None, 0], [2, None, None, 3, 2, 0, 1]]
    return list(product([*lists, lists[-1] * 150], range(4)))


def records() -> list[tuple[int, int, int]]:
    """Results on which the quick margin and `ding.proportion` agree."""
    percents = (10, 23, 29, 37, 44, 55, 71)
    sizes = [*product((50, 200, 1000), (4, 2)), (100_000, 3), (100_000, 11)]
    return [(p * games // 100, games, players) for games, players in sizes for p in percents]


def choices() -> list[View]:
    """Moments at which there is a card to play, those with small hands first."""
    made = ["blue 2, blue 9", "blue 2, red 9", "blue 9, red 7, red 1", "red 7, blue 1, blue 2"]
    real = [view for view in real_views() if len(view.playable) > 1]
    real.sort(key=lambda view: len(view.hand))
    return [*map(ding.situation, made), *real[:60]]


def bot_judge(score: Callable[[Card, View], float], reason: str) -> Callable[..., str | None]:
    """A judge that accepts any playable card with the best score."""

    def judge(yours: Any, view: View) -> str | None:
        if not isinstance(yours, Card):
            return "That is not a card. A bot gives the card itself, not its number or its colour."
        if yours not in view.playable:
            return f"The {yours} may not be played on the {view.top}: it is not in `view.playable`."
        best = max(view.playable, key=lambda card: score(card, view))
        return None if score(yours, view) == score(best, view) else reason.format(best, yours)

    return judge


def same_colour(card: Card, view: View) -> int:
    return sum(other.colour == card.colour for other in view.hand)


def rated_choices() -> list[tuple[View, Rates]]:
    """Made-up rates, in two orders, so that only a bot that reads them is right."""
    names = list(enumerate(map(str, ding.DECK)))
    tables = [{name: n * step % 83 / 100 for n, name in names} for step in (29, 54)]
    return [(view, rates) for view in choices()[:30] for rates in tables]


def judge_rate(yours: Any, view: View, rates: Rates) -> str | None:
    judge = bot_judge(lambda card, view: -rates[str(card)], "The {} has a lower rate than your {}.")
    return judge(yours, view)


def describe_rates(view: View, rates: Rates) -> str:
    held = {str(card): rates[str(card)] for card in view.hand}
    return f"the top card is the {view.top}; your cards and their made-up rates are {held}"


def hands() -> list[View]:
    """The red 7 and the white 8 wait for something too, but are not table cards."""
    made = ["white 3", "red 1", "red 1, red 3", "red 7, red 6", "white 8, red 2", "red 3, white 3"]
    return [*map(ding.situation, made), *real_views()[:120:3]]


def judge_provocation(yours: Any, view: View) -> str | None:
    wanted = {card.condition.after: card for card in view.hand if card.condition.kind == "table"}
    if yours is None:
        card = next(iter(wanted.values()), None)
        return f"You gave `None`, but the {card} in your hand is a table card." if card else None
    if not isinstance(yours, str):
        return 'Give the word that the card waits for, such as `"cough"`: its `.condition.after`.'
    return None if yours in wanted else f'No table card in your hand waits for `"{yours}"`.'


def draw_games(yours: Any, expected: float, winners: Winners, seat: int) -> Any:
    steps = [
        (f"game {game}", "nobody" if winner is None else f"seat {winner}", winner == seat)
        for game, winner in enumerate(winners)
    ]
    return draw_steps(f"Seat {seat} won {winners.count(seat)} of the {len(winners)} games", steps)


def draw_margin(yours: Any, expected: float, share: float, games: int) -> Any:
    from puzzlekit.pictures.sketches import drawable

    margins = {"Yours": drawable(yours), "Expected": expected}
    ranges = {name: (share - m, share + m) for name, m in margins.items() if m is not None}
    title = f"The margin either side of the share, after {games} games"
    return draw_ranges(title, "true chance", ranges, ("the share", share))


def draw_record(yours: Any, expected: bool, wins: int, games: int, players: int) -> Any:
    share = wins / games
    reach = answers.margin(share, games)
    ranges = {"Share": (share, share), "Interval": (share - reach, share + reach)}
    title = f"{wins} wins in {games} games: is the whole interval right of the line?"
    return draw_ranges(title, "share of the wins", ranges, ("an equal share", 1 / players))


EXERCISES = [
    Exercise(
        answers.win_share,
        cases=tournaments,
        draw=draw_games,
        hints=["`winners.count(seat)` counts the wins.", "Divide by the length of the whole list."],
    ),
    Exercise(
        answers.margin,
        cases=lambda: list(product((0.5, 0.25, 0.1, 0.9), (100, 25, 400, 10_000))),
        draw=draw_margin,
        hints=[
            "Work from the inside out: first `share * (1 - share) / games`.",
            "Put all of that inside `sqrt(...)`, and then multiply by 2.",
        ],
    ),
    Exercise(
        answers.beats_luck,
        cases=records,
        draw=draw_record,
        mistakes={
            lambda wins, games, players: wins / games > 1 / players: (
                "Luck alone can give a share a little above average. You allow no margin for it."
            ),
        },
        hints=[
            "The share is `wins / games`.",
            "The low end of the interval is `share - margin(share, games)`.",
        ],
    ),
    Exercise(
        answers.highest_first,
        kits_own=[bots.highest, bots.Bot.choose],
        judge=bot_judge(lambda card, view: card.number, "The {} is higher than your {}."),
        cases=choices,
        hints=[
            "Look at `lowest_first` in the lesson. Which word makes it pick the lowest?",
            "Use `max` on `view.playable`, with a `key` that gives a card's `.number`.",
        ],
    ),
    Exercise(
        answers.least_called,
        judge=judge_rate,
        cases=rated_choices,
        describe=describe_rates,
        hints=[
            "`rates[str(card)]` is a card's score. You want the playable card that scores least.",
            "Use `min` on `view.playable`, with `key=lambda card:` and then that score.",
        ],
    ),
    Exercise(
        answers.longest_colour,
        extension=True,
        judge=bot_judge(same_colour, "You hold more cards in the colour of the {} than of the {}."),
        cases=choices,
        hints=[
            "Make a list of the colours in your whole hand, playable or not.",
            "It is `highest_first` again, with `colours.count(card.colour)` for the number.",
        ],
    ),
    Exercise(
        answers.to_provoke,
        kits_own=[bots.Bot.provoke],
        judge=judge_provocation,
        cases=hands,
        hints=[
            "Go through all of `view.hand`. A card that you call need not match the top card.",
            'As soon as `card.condition.kind == "table"`, return `card.condition.after`.',
        ],
    ),
]

PRACTICE = [
    Prediction(
        "owls_rematch",
        usual=90,
        why="""That is 22.5%, and last place. The four bots are the same program! Owl's 40% was
        all luck. So when a bot of yours wins a lot, how will you know that it is skill?""",
    ),
    Prediction(
        "luckiest_tournament",
        usual=55,
        why="""In 20 games, luck alone gave from 10% to 55%. The squares are tournaments of 100
        games. They stay nearer to the true chance.""",
    ),
    Prediction(
        "half_as_wide",
        usual=4,
        why="Each halving takes about four times the games. So a small lead needs thousands.",
    ),
    Bug(
        answers.source("could_be"),
        fix=(" or ", " and "),
        cases=[(chance, share, 0.1) for share in (0.3, 0.6) for chance in (0.25, 0.1, 0.55, 0.8)],
        hints=["Can a chance be so low that it fails both tests?", "Both tests must be true."],
    ),
    Reading(
        "longest_word",
        usual="orange",
        why="The scores are 3, 6 and 5. `max` returns the word, and not its score.",
    ),
    Prediction(
        "lowest_or_random",
        choices=["lowest_first", "random", "cannot tell"],
        usual="cannot tell",
        why="""The interval for the difference includes 0. That does not make the bots equal:
        these games just cannot tell.""",
    ),
    Prediction(
        "rarest_kind",
        choices=["pile", "hands", "table"],
        usual="table",
        why="Some cards are called ten times as often as others. Which would you rather keep?",
    ),
    Reading(
        "first_card_waits",
        usual="cough",
        why="The first card is the white 3. This bot never looks at its other cards. Yours will.",
    ),
    Ordering(
        """
        def first_red(cards):
            for card in cards:
                if card.colour == "red":
                    return card
            return None
        """,
        cases=[ding.cards(hand) for hand in ("red 1", "blue 2", "blue 2, red 5, red 3")],
        hints=["The loop comes first.", "Give up only after the loop has ended."],
    ),
    Simulation(
        "own_tournament",
        question="How often does one of four equal players win?",
        chance=1 / 4,
        why="The four are the same program, and they take turns to start.",
        usual="5ee1aa16",
    ),
    Simulation(
        "own_bot",
        question="How often does your bot beat three random ones?",
        chance=1 / 4,
        why="That is what luck alone would give.",
    ),
]
