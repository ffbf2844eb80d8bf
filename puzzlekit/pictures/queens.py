"""Queens on a chessboard, for lesson 13."""

from collections.abc import Sequence
from itertools import combinations, product

from matplotlib.patches import Rectangle

from puzzlekit.pictures.palette import BAD, EMPTY, INK, LINE
from puzzlekit.pictures.picture import Picture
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
    columns = [whole("A queen's column", column, 0, LARGEST - 1) for column in queens]
    least = max(1, len(columns), *(column + 1 for column in columns))
    n = whole("The board's size", least if n is None else n, least, LARGEST)
    attacks = [
        ((left, right), (top, bottom))
        for (top, left), (bottom, right) in combinations(enumerate(columns), 2)
        if abs(left - right) in (0, bottom - top)
    ]
    outcome = counted(len(attacks), "attack") if attacks else "no attacks"
    side = min(1.6 + 0.3 * n, 7)
    picture = Picture(f"Queens at {columns} on a board of {n} by {n}: {outcome}.", (side, side))
    ax = picture.add_subplot(aspect="equal", xlabel="column", ylabel="row", title=outcome)
    for row, column in product(range(n), repeat=2):
        colour = LINE if (row + column) % 2 else EMPTY
        ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, facecolor=colour))
    for across, down in attacks:
        ax.plot(across, down, color=BAD, linewidth=3)
    for row, column in enumerate(columns):
        ax.text(column, row, "♛", size=44 * side / (n + 1), color=INK, ha="center", va="center")
    ax.set(xlim=(-0.5, n - 0.5), ylim=(n - 0.5, -0.5), xticks=range(n), yticks=range(n))
    ax.tick_params(length=0, labelsize=10 if n < 16 else 7)
    return picture
