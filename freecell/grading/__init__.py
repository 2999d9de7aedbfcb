"""How hard a position is for a person (docs/grading.md).

The names here need no NumPy. The functions that grade are in grader.py.
"""

from freecell.grading.levels import GRADER_VERSION, HARD_FROM, MEDIUM_FROM, Level, level_of
from freecell.grading.scales import check_graded, has_stored_scale

__all__ = [
    "GRADER_VERSION",
    "HARD_FROM",
    "MEDIUM_FROM",
    "Level",
    "check_graded",
    "has_stored_scale",
    "level_of",
]
