"""Questions on lessons 9 to 12: the rules of DING!, chances and intervals."""

from random import Random

from puzzlekit.classroom.quiz.questions.question import (
    LETTERS,
    QuizQuestion,
    lettered,
    letters_of,
    shuffled,
)
from puzzlekit.ding import DECK, card, proportion, situation
from puzzlekit.ding.vocabulary import left_of
from puzzlekit.pictures.exhibits import Exhibit
from puzzlekit.text.words import listing

#: The cards whose words are about the top three numbers, and can be read in one way only.
ABOUT_THE_PILE = ["red 1", "orange 3", "orange 6", "yellow 2", "green 1", "pink 2", "black 2"]
HOUSE_RULES = [
    "everyone swaps hands at a 9",
    "a 1 skips the next player",
    "a 5 turns the play round",
    "you may play two 3s at once",
    "you may pass once in a game",
    "hands are held face up",
]


def playable_cards(dice: Random) -> QuizQuestion:
    count = dice.randint(2, 3)
    while True:
        top, *hand = dice.sample(DECK, 7)
        playable = [each for each in hand if each.matches(top)]
        if len(playable) == count and len({each.colour == top.colour for each in playable}) == 2:
            break
    return QuizQuestion(
        "Can I play?",
        f"It is your turn in DING!, and the top card is the {top}. Which of your cards may you "
        "play, without a call?",
        "letters",
        letters_of(hand, playable),
        f"A card must be {top.colour}, or have the number {top.number}.",
        exhibits=[Exhibit(f"Top: {top}", card=str(top))]
        + [Exhibit(f"{LETTERS[n]}: {each}", card=str(each)) for n, each in enumerate(hand)],
    )


def stuck_hand(dice: Random) -> QuizQuestion:
    misses = dice.randint(5, 11)
    size = misses + dice.randint(2, 6)
    return QuizQuestion(
        "The chance of being stuck",
        f"A small deck has {size} cards, and {size - misses} of them match the top card. You are "
        f"dealt two cards from it. The chance that neither matches is x/{size * (size - 1)}. "
        "What is x?",
        "number",
        str(misses * (misses - 1)),
        f"The chance is {misses}/{size} × {misses - 1}/{size - 1}.",
    )


def next_player(dice: Random) -> QuizQuestion:
    players = dice.randint(5, 7)
    turns = [dice.randrange(players)]
    lines: list[str] = []
    for what in [dice.choice(["play", "draw"]), "call", *shuffled(dice, ["cough", "play", "draw"])]:
        turn = turns[-1]
        other = dice.choice([seat for seat in range(players) if seat != turn])
        line, seat = {
            "play": ("The player whose turn it is plays a card.", turn),
            "draw": ("The player whose turn it is cannot play, and draws.", turn),
            "call": (f"Seat {other} calls DING!, and the call is upheld.", other),
            "cough": (f"Seat {other} coughs.", other),
        }[what]
        lines.append(f"{len(lines) + 1}. {line}")
        turns.append(turn if what == "cough" else left_of(seat, players))
    return QuizQuestion(
        "Who plays next",
        f"In a game of DING! the seats are 0 to {players - 1}. Seat 1 is on the left of seat 0, "
        f"and so on round the table. It is the turn of seat {turns[0]}. Then these things happen, "
        "and nobody runs out of cards. Which seat's turn is it now?",
        "number",
        str(turns[-1]),
        f"After each event, the turn is with seat {listing(turns[1:])}.",
        lines,
    )


def true_conditions(dice: Random) -> QuizQuestion:
    while True:
        pile = dice.sample(DECK, 3)
        conditions = [card(name).condition for name in dice.sample(ABOUT_THE_PILE, 5)]
        true = [each for each in conditions if each.holds(situation(discards=pile))]
        if len(true) == 2:
            break
    places = ["Bottom", "Middle", "Top"]
    return QuizQuestion(
        "Conditions",
        "The discard pile has these three cards. Which of the conditions are true?",
        "letters",
        letters_of(conditions, true),
        f"From the top down, the numbers are {listing(each.number for each in pile[::-1])}.",
        lettered(conditions),
        [Exhibit(f"{places[n]}: {each}", card=str(each)) for n, each in enumerate(pile)],
    )


def allowed_chances(dice: Random) -> QuizQuestion:
    games = dice.choice([40, 50, 60, 80, 100])
    wins = dice.randint(games // 4, games // 2)
    interval = proportion(wins, games)
    low, high = round(100 * interval.low), round(100 * interval.high)
    # No choice lies at an end of the interval, where rounding would decide.
    inside = dice.sample(range(low + 2, high - 1), dice.randint(2, 3))
    outside = [dice.randint(low - 9, low - 2), dice.randint(high + 2, high + 5), high + 9]
    chances = shuffled(dice, inside + outside[: 5 - len(inside)])
    return QuizQuestion(
        "What an interval allows",
        f"A bot won {wins} of {games} games. The 95% interval for its true chance of winning is "
        f"{low}% to {high}%. Which of these true chances does that interval allow?",
        "letters",
        letters_of(chances, inside),
        f"The interval allows every chance from {low}% to {high}%.",
        lettered(f"{chance}%" for chance in chances),
    )


def games_needed(dice: Random) -> QuizQuestion:
    games, times = 10 * dice.randint(4, 30), dice.randint(3, 5)
    factors = shuffled(dice, [times, 2 * times, times**2, dice.choice([2, times**3])])
    return QuizQuestion(
        "How many games",
        f"After {games} games, the interval for a bot's chance of winning is {times} times as wide "
        "as you want it to be. About how many games in all will make it the width that you want?",
        "letter",
        letters_of(factors, [times**2]),
        f"It takes {times} × {times} times the games.",
        lettered(games * factor for factor in factors),
    )


def shorter_games(dice: Random) -> QuizQuestion:
    kinds = ["shorter", "longer", "unsure", "unsure", dice.choice(["shorter", "unsure"])]
    lines, kinds = [], shuffled(dice, kinds)
    for rule, kind in zip(dice.sample(HOUSE_RULES, 5), kinds, strict=True):
        margin, clear = dice.randint(20, 45), dice.randint(5, 40)  # in tenths of a turn
        change = {"shorter": -margin - clear, "longer": margin + clear}.get(
            kind, -dice.randint(5, margin - 5)
        )
        low, high = (change - margin) / 10, (change + margin) / 10
        lines.append(f"{rule:29} {change / 10:+.1f}  (95% interval {low:+.1f} to {high:+.1f})")
    return QuizQuestion(
        "Drawing a conclusion",
        "Here are made-up results for five house rules: the average turns in a game with the rule, "
        "minus those without it. For which rules does the interval let you conclude that games "
        "are shorter?",
        "letters",
        letters_of(kinds, ["shorter"]),
        "The whole interval must lie below 0.",
        lettered(lines),
    )


def lucky_findings(dice: Random) -> QuizQuestion:
    rules, games = 20 * dice.randint(3, 19), 100 * dice.randint(2, 9)
    return QuizQuestion(
        "Fishing",
        f"You test {rules} house rules on {games} games each. In truth, none of them changes the "
        "length of a game. For each rule you work out a 95% interval for the change. On average, "
        "how many of the intervals will leave out 0?",
        "number",
        str(rules // 20),
        f"A 95% interval misses the truth one time in twenty: {rules} / 20.",
    )
