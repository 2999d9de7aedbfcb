"""Grading one position, or many."""

from contextlib import suppress

import numpy as np

from freecell._support.checks import check_callback
from freecell.batch.inputs import Deals, Inputs, read_inputs
from freecell.batch.workers import Progress, check_workers
from freecell.deals import AnyDeal, Deal, as_deal
from freecell.errors import UndecidedError, UnsolvableError
from freecell.grading.observing import Observed, observe, observe_winnable
from freecell.grading.results import STATES_FOR_PROOFS, Grade, Grades
from freecell.grading.sampling import scale_of
from freecell.grading.scoring import scores_of
from freecell.limits import DEFAULT_MEMORY, LIMIT_NAMES, Limits, undecided
from freecell.rules import Rules
from freecell.solver import Status, fewest_cells, search


def grade(
    board: AnyDeal,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> Grade:
    """Grade a deal or any position, among the winnable deals of its game.

    `cells`, `rules` and `scheme` name the game, as for `deal`. A game that cannot be dealt, or is
    hardly ever won, raises ValueError, and a position that cannot be won raises UnsolvableError.
    The limits are those of `solve`, and hold for all the call's searches together. They never
    change a score: reaching one before a win raises UndecidedError, and after it leaves
    `cells_needed` None.
    """
    return grade_deal(as_deal(board, cells, rules, scheme), Limits(max_states, max_memory, timeout))


def grade_many(
    deals: Deals,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> Grades:
    """Grade a range, an array or any iterable of deals or boards, on every usable core.

    Each graded input has been won, and the win replayed. The options are `solve_many`'s, so
    `max_states` and `timeout` are for each deal.
    """
    threads = check_workers(workers)
    limits = Limits(max_states, max_memory, timeout)
    check_callback(progress, "progress")
    inputs = read_inputs(deals, cells, rules, scheme)
    return grade_inputs(inputs, limits, workers=threads, progress=progress)


def grade_inputs(
    inputs: Inputs, limits: Limits, *, workers: int | None = None, progress: Progress | None = None
) -> Grades:
    """`grade_many`, for options that have been checked."""
    codes, games = inputs.game_codes()
    scales = [scale_of(game, limits, workers) for game in games]
    seen = observe_winnable(inputs, limits, workers=workers, progress=progress)
    scores = np.full(len(inputs), np.nan)
    for code, scale in enumerate(scales):
        rows = seen.won & (codes == code)
        scores[rows] = scores_of(seen.evidence[rows], scale)
    return Grades(inputs, seen, scores, limits, workers)


def grade_alone(deal: Deal, limits: Limits) -> Grades:
    """One deal's row with its fewest cells, all worked out within one set of limits."""
    limits = limits.started()
    scale, inputs, board = scale_of(deal.rules, limits), read_inputs([deal]), deal.board
    result, seen = search(board, "fast", limits), Observed.blank(1)
    seen.status[0], seen.limits[0] = result.status, LIMIT_NAMES.index(result.limit)
    seen.states[0] = result.states
    scores, cells = np.full(1, np.nan), -1
    if result.status is Status.SOLVED:
        seen.evidence[:] = observe(inputs, workers=1)
        scores = scores_of(seen.evidence, scale)
        states = STATES_FOR_PROOFS
        if limits.max_states is not None:
            states = max(limits.max_states - result.states, 0)
        with suppress(UndecidedError):
            cells = fewest_cells(board, limits.within(states))
    grades = Grades(inputs, seen, scores, limits, 1)
    grades.cells_needed = np.array([cells], np.int8)
    return grades


def grade_deal(deal: Deal, limits: Limits) -> Grade:
    """`grade`, for options that have been checked."""
    grades = grade_alone(deal, limits)
    if (found := grades[0]) is not None:
        return found
    name = "the position" if deal.number is None else f"deal {deal.number}"
    if grades.status.item() == Status.UNSOLVABLE.value:
        raise UnsolvableError(f"{name} cannot be won, so it has no grade")
    cause = undecided(grades.limits.item(), grades._seen.states.item())
    raise UndecidedError(f"{name} has no grade: it is {cause}")
