"""Other answers to lesson 2: right ones, and wrong ones with a phrase of their feedback."""


def neighbours(cell):
    row, col = cell
    yield [row + (-1) ** (row + col & 1), col]
    for step in (1, -1):
        yield [row, col + step]


def as_on_squares(cell):
    row, col = cell
    return [(row, col - 1), (row, col + 1), (row - 1, col), (row + 1, col)]


def by_column_alone(cell):
    row, col = cell
    return [(row, col - 1), (row, col + 1), (row - 1 if col % 2 else row + 1, col)]


RIGHT = {"neighbours": neighbours}
WRONG = {"neighbours": {as_on_squares: "only three sides", by_column_alone: "`row + col`"}}
