"""A fast FreeCell library: deal, solve, prove, grade and play.

A name's module is imported when the name is first used, so a program that solves one board does
not wait for NumPy.
"""

from freecell._support.exports import on_first_use as _on_first_use
from freecell._version import __version__

# The module that each public name comes from.
_HOMES = {
    "arrays": ["Positions", "Tables", "decode", "encode"],
    "batch": ["Batch", "min_cells_many", "solve_many"],
    "board": ["Board"],
    "cards": ["Card"],
    "certificates": ["check_proof", "prove"],
    "deals": ["MAX_DEAL", "Deal", "deal"],
    "deals.finding": ["find_deal"],
    "dealsets": ["DealSet", "GradedDeal", "Tier", "catalog"],
    "dealsets.making": ["generate"],
    "errors": [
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
    ],
    "formats": [
        "Verification",
        "format_moves",
        "read_boards",
        "read_deals",
        "verify",
        "verify_file",
    ],
    "game": ["Advice", "Game", "analyse"],
    "grading": ["GRADER_VERSION", "Level"],
    "grading.grader": ["grade", "grade_many"],
    "grading.results": ["Grade", "Grades"],
    "moves": ["MAX_CELLS", "Move", "Place"],
    "rules": ["Rules"],
    "solver": ["Result", "Status", "is_solvable", "min_cells", "solve"],
    "surveys": ["Summary", "Survey", "survey"],
}
__all__ = ["__version__", *(name for names in _HOMES.values() for name in names)]
__getattr__ = _on_first_use(__name__, _HOMES)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
