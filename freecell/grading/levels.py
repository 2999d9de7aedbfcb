"""The three levels."""

from enum import StrEnum

# A change to a simulated player, the weights, a stored scale or the levels needs a new version.
GRADER_VERSION = 1

MEDIUM_FROM = 30
HARD_FROM = 70


class Level(StrEnum):
    """Scores below 30 are easy, and those from 70 up are hard."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def level_of(score: float) -> Level:
    """The level that a score falls in."""
    return Level.EASY if score < MEDIUM_FROM else Level.MEDIUM if score < HARD_FROM else Level.HARD
