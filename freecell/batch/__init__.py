"""Solving many positions at once."""

from freecell.batch.results import Batch
from freecell.batch.solving import min_cells_many, solve_many

__all__ = ["Batch", "min_cells_many", "solve_many"]
