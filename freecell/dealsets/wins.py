"""The solutions that a pack stores."""

from collections.abc import Sequence

from freecell.batch.inputs import read_inputs
from freecell.batch.solving import solve_inputs
from freecell.batch.workers import Progress
from freecell.dealsets.graded import GradedDeal, name_of
from freecell.errors import UndecidedError, UnsolvableError
from freecell.frames.moves import notation
from freecell.limits import DEFAULT_LIMITS, LIMIT_NAMES, Limits, why_stopped
from freecell.solver import Status


def with_pars(
    deals: Sequence[GradedDeal], limits: Limits, workers: int | None, progress: Progress | None
) -> list[GradedDeal]:
    """Each deal with a win in few moves as a player counts them, and their number."""
    wins = _wins(deals, "par", limits, workers, progress)
    return [
        each._with(par=len(win.split()), solution=win)
        for each, win in zip(deals, wins, strict=True)
    ]


def with_short_wins(
    deals: Sequence[GradedDeal], workers: int | None, progress: Progress | None
) -> list[GradedDeal]:
    """Each deal with a win in few single-card moves, if it has no solution.

    A par that came without its solution is left without one, since another win would not match.
    """
    lacking = [each for each in deals if each.par is None and each.solution is None]
    wins = dict(
        zip(lacking, _wins(lacking, "short", DEFAULT_LIMITS, workers, progress), strict=True)
    )
    return [each._with(solution=wins.get(each, each.solution)) for each in deals]


def _wins(
    deals: Sequence[GradedDeal],
    mode: str,
    limits: Limits,
    workers: int | None,
    progress: Progress | None,
) -> list[str]:
    batch = solve_inputs(
        read_inputs(deals), mode, limits, keep_moves=True, workers=workers, progress=progress
    )
    wins = notation(batch.packed_moves())
    if None in wins:
        row = wins.index(None)
        name = name_of(deals[row])
        if batch.status[row] == Status.UNSOLVABLE.value:
            raise UnsolvableError(f"{name} cannot be won, so it has no solution")
        raise UndecidedError(
            f"{name} has no solution: {why_stopped(LIMIT_NAMES[batch.limits[row]])}"
        )
    return [win or "" for win in wins]
