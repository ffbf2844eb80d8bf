"""The one error that tiling raises."""

from functools import partial

from puzzlekit.text.arguments import whole


class PuzzleError(ValueError):
    """A puzzle or a move breaks the rules. The message says which rule, and where."""

    #: Why a tile does not fit, for code that has to know: "outside", "bridge" or "overlap".
    misfit: str | None = None

    def because(self, misfit: str) -> "PuzzleError":
        """The same error, with its `misfit` set."""
        self.misfit = misfit
        return self


whole_number = partial(whole, error=PuzzleError)
