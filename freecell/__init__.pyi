# The public names, for type checkers and editors. __init__.py imports them on first use.
from freecell._version import __version__
from freecell.arrays import Positions, Tables, decode, encode
from freecell.batch import Batch, min_cells_many, solve_many
from freecell.board import Board
from freecell.cards import Card
from freecell.certificates import check_proof, prove
from freecell.deals import MAX_DEAL, Deal, deal
from freecell.deals.finding import find_deal
from freecell.dealsets import DealSet, GradedDeal, Tier, catalog
from freecell.dealsets.making import generate
from freecell.errors import (
    BoardError,
    BoardWarning,
    DealSetError,
    FreeCellError,
    IllegalMoveError,
    NotationError,
    ProofError,
    SurveyError,
    UndecidedError,
    UnsolvableError,
)
from freecell.formats import (
    Verification,
    format_moves,
    read_boards,
    read_deals,
    verify,
    verify_file,
)
from freecell.game import Advice, Game, analyse
from freecell.grading import GRADER_VERSION, Level
from freecell.grading.grader import grade, grade_many
from freecell.grading.results import Grade, Grades
from freecell.moves import MAX_CELLS, Move, Place
from freecell.rules import Rules
from freecell.solver import Result, Status, is_solvable, min_cells, solve
from freecell.surveys import Summary, Survey, survey

__all__ = [
    "GRADER_VERSION",
    "MAX_CELLS",
    "MAX_DEAL",
    "Advice",
    "Batch",
    "Board",
    "BoardError",
    "BoardWarning",
    "Card",
    "Deal",
    "DealSet",
    "DealSetError",
    "FreeCellError",
    "Game",
    "Grade",
    "GradedDeal",
    "Grades",
    "IllegalMoveError",
    "Level",
    "Move",
    "NotationError",
    "Place",
    "Positions",
    "ProofError",
    "Result",
    "Rules",
    "Status",
    "Summary",
    "Survey",
    "SurveyError",
    "Tables",
    "Tier",
    "UndecidedError",
    "UnsolvableError",
    "Verification",
    "__version__",
    "analyse",
    "catalog",
    "check_proof",
    "deal",
    "decode",
    "encode",
    "find_deal",
    "format_moves",
    "generate",
    "grade",
    "grade_many",
    "is_solvable",
    "min_cells",
    "min_cells_many",
    "prove",
    "read_boards",
    "read_deals",
    "solve",
    "solve_many",
    "survey",
    "verify",
    "verify_file",
]
