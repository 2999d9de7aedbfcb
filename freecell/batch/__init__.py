"""Solving many positions at once."""

from freecell.batch.results import Batch
from freecell.batch.solving import min_cells_many, solve_many

__all__ = ["Batch", "min_cells_many", "solve_many"]


def observe_many(deals, **options):  # noqa  # TRANSITION
    from freecell._core import Task
    from freecell.batch import solving

    return solving.run_many(
        Task.OBSERVE, solving.read_inputs(deals), solving.Limits(), **options
    ).details  # noqa
