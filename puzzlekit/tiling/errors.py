"""The one error that tiling raises."""

from functools import partial

from puzzlekit.text.arguments import whole


class PuzzleError(ValueError):
    """A puzzle or a move breaks the rules. The message says which rule, and where."""


whole_number = partial(whole, error=PuzzleError)
