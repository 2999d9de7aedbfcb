"""The three levels, and the games that have them."""

from enum import StrEnum

from freecell._support.checks import one_of
from freecell.rules import Rules, is_freecell

MEDIUM_FROM = 30
HARD_FROM = 70
GRADED_CELLS = range(1, 5)


class Level(StrEnum):
    """Scores below 30 are easy, and those from 70 up are hard."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def level_of(score: float) -> Level:
    """The level that a score falls in."""
    return Level.EASY if score < MEDIUM_FROM else Level.MEDIUM if score < HARD_FROM else Level.HARD


def check_level(level: object) -> Level:
    """Return a level, given in any letter case, or raise TypeError or ValueError."""
    name = level.strip().lower() if isinstance(level, str) else level
    return Level(one_of(name, "level", tuple(each.value for each in Level)))


def check_graded(rules: Rules) -> int:
    """Return the number of cells of a game that has grades, or raise ValueError."""
    if not is_freecell(rules):
        raise ValueError(f"grades are for FreeCell only, not for {rules}")
    if rules.cells not in GRADED_CELLS:
        raise ValueError(f"grades are for games with 1 to 4 cells, and this one has {rules.cells}")
    return rules.cells
