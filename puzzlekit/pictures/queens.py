"""Queens on a chessboard, for lesson 13."""

from collections.abc import Sequence
from itertools import combinations, product

from puzzlekit.pictures.palette import BAD, EMPTY, LINE, MUTED
from puzzlekit.pictures.picture import Picture, plot
from puzzlekit.pictures.scene import Item, column, group, lines, padded, rect, row, text
from puzzlekit.text.arguments import whole
from puzzlekit.text.words import counted

LARGEST = 30


def plot_queens(queens: Sequence[int], n: int | None = None) -> Picture:
    """Draw a queen in column `queens[row]` of each row, and a line between any two that attack.

    The board has `n` rows and columns, or else just enough.

    >>> plot_queens([0, 2, 1], 4).description
    'Queens at [0, 2, 1] on a board of 4 by 4: 1 attack.'
    """
    if not isinstance(queens, list | tuple):
        raise TypeError(f"Give a list of columns, such as [1, 3, 0, 2], not {queens!r}.")
    columns = [whole("A queen's column", x, 0, LARGEST - 1) for x in queens]
    least = max(1, len(columns), *(x + 1 for x in columns))
    n = whole("The board's size", least if n is None else n, least, LARGEST)
    attacks = [
        [(left, top), (right, bottom)]
        for (top, left), (bottom, right) in combinations(enumerate(columns), 2)
        if abs(left - right) in (0, bottom - top)
    ]
    outcome = counted(len(attacks), "attack") if attacks else "no attacks"
    side = min(22 + 64 / n, 440 / n)  # In points.
    items: list[Item] = [
        rect(padded([x, y, x, y], 0.5), fill=LINE if (x + y) % 2 else EMPTY, stroke="none")
        for x, y in product(range(n), repeat=2)
    ]
    items += [rect(padded([0, 0, n - 1, n - 1], 0.5)), lines(*attacks, stroke=BAD, width=3)]
    items += [text("♛", (x, y), 0.75) for y, x in enumerate(columns)]
    for number in range(n):
        places = (-0.5 - 9 / side, number), (number, n - 0.5 + 9 / side)
        items += [text(number, at, min(10 / side, 0.5)) for at in places]
    board = column(
        [text(outcome, size=12), group(*items, scale=side), text("column", fill=MUTED)], 3
    )
    description = f"Queens at {columns} on a board of {n} by {n}: {outcome}."
    return plot(description, row([text("row", fill=MUTED), board], 4))
