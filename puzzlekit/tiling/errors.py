"""The one error that tiling raises."""

from functools import partial

from puzzlekit.text.arguments import whole


class PuzzleError(ValueError):
    """A puzzle or a move breaks the rules. The message says which rule, and where."""

    def __init__(self, message: str = "", misfit: str | None = None) -> None:
        super().__init__(message)
        self.misfit = misfit  # Why a tile does not fit: "outside", "bridge" or "overlap".


whole_number = partial(whole, error=PuzzleError)
