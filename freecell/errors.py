"""The errors and the warning that the package raises."""

__all__ = [
    "BoardError",
    "BoardWarning",
    "DealSetError",
    "FreeCellError",
    "IllegalMoveError",
    "NotationError",
    "ProofError",
    "SurveyError",
    "UndecidedError",
    "UnsolvableError",
]


class FreeCellError(Exception):
    """The base of every error of this package."""


class BoardError(FreeCellError, ValueError):
    """A fault in a board's text or cards."""


class NotationError(FreeCellError, ValueError):
    """Moves that cannot be read."""


class IllegalMoveError(FreeCellError, ValueError):
    """A move that breaks a rule.

    `reason` is the broken rule, worded for a player. `number` counts from 1 among the moves
    given; it is None for a move given alone.
    """

    def __init__(self, reason: str, *, number: int | None = None, move: str = "") -> None:
        super().__init__(reason if number is None else f"move {number} ({move}): {reason}")
        self.reason = reason
        self.number = number


class UnsolvableError(FreeCellError, ValueError):
    """A position that is proved lost, where a winnable one is needed."""


class UndecidedError(FreeCellError):
    """A search that reached a limit before it had the answer."""


class DealSetError(FreeCellError, ValueError):
    """A file that is not a sound deal set."""


class ProofError(FreeCellError, ValueError):
    """A certificate that is not valid, or a position that has none because it can be won."""


class SurveyError(FreeCellError, ValueError):
    """A survey's file cannot be used: it is another survey's, in use, damaged, or no survey."""


class BoardWarning(UserWarning):
    """A board's text left something out, and the reader inferred it."""
