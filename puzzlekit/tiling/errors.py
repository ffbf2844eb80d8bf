"""The one error that tiling raises."""


class PuzzleError(ValueError):
    """A puzzle or a move breaks the rules. The message says which rule, and where."""
