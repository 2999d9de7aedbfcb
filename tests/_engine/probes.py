"""Tasks of the engine that no public function offers."""

from freecell._bridge import run_one
from freecell._core import Task
from freecell.limits import DEFAULT_MEMORY, Limits
from freecell.solver import engine_board


def work(task, board, max_states=None, max_memory=DEFAULT_MEMORY, **options):
    """The core's answer, limit, states, lower bound, length and moves."""
    return run_one(Limits(max_states, max_memory).request(task, **options), engine_board(board))


def estimate(board):
    """The length that the sweep's estimate says every win needs."""
    return work(Task.ESTIMATE, board)[0]
