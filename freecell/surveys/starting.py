"""The call that starts or resumes a survey."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path

from freecell._support.checks import check_callback
from freecell.batch.workers import check_workers
from freecell.deals import check_deal_number, check_dealable, check_scheme
from freecell.limits import DEFAULT_MEMORY, Limits
from freecell.rules import Rules, resolve
from freecell.surveys.file import Scope
from freecell.surveys.marks import Mark
from freecell.surveys.results import Survey
from freecell.surveys.running import run
from freecell.surveys.writer import writing

_LAST_DEAL = 2**63 - 1  # SQLite's largest integer
_MOST_DEALS = 2**40


def survey(
    deals: range,
    path: str | os.PathLike[str],
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    retry_unknown: bool = False,
    repair: bool = False,
    progress: Callable[[int, int], object] | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> Survey:
    """Decide every deal of a range and keep the verdicts in a file, resuming if it has some.

    A range that includes the file's extends the survey. A file that holds other deals, rules or
    another scheme, or that another survey is writing to, raises SurveyError. So does a damaged one,
    unless `repair` is true: then its sound parts are kept, and the rest is solved again.

    The limits are `solve_many`'s and may differ from run to run; `retry_unknown` tries the unknown
    deals again under them.

    The work runs on `workers` threads, or on `executor`, which is left open. There `max_memory` is
    for each task, and `workers` says how many the executor runs at once (measured, if None).
    `progress(done, total)` is called in this thread after each commit.
    """
    scheme = check_scheme(scheme)
    scope = Scope(_check_range(deals, scheme), resolve(rules, cells), scheme)
    check_dealable(scope.rules)
    limits = Limits(max_states, max_memory, timeout)
    if workers is not None:
        workers = check_workers(workers)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            "executor must be a concurrent.futures.Executor, such as a Dask client's"
            f" get_executor(), not {type(executor).__name__}"
        )
    check_callback(progress, "progress")

    with writing(Path(path), scope, repair=bool(repair)) as file:
        file.limits = limits.max_states, limits.max_memory, limits.timeout
        if retry_unknown:
            for numbers in file.find(Mark.UNKNOWN):
                file.set_marks(numbers, Mark.UNTRIED)
        run(file, limits, workers, executor, progress)
    return Survey(path)


def _check_range(deals: object, scheme: str) -> range:
    """The one ascending range with these deals, so that equal sets are the same survey."""
    if not isinstance(deals, range):
        raise TypeError(
            f"a survey takes a range of deal numbers, not {type(deals).__name__};"
            " solve_many takes any deals"
        )
    if not deals:
        raise ValueError(f"{deals!r} has no deals")
    first, last = sorted(check_deal_number(deals[end], scheme) for end in (0, -1))
    if last > _LAST_DEAL:
        raise ValueError(f"a survey takes deal numbers up to {_LAST_DEAL:,}, not {last:,}")
    if deals[_MOST_DEALS:]:
        raise ValueError(f"a survey covers at most {_MOST_DEALS:,} deals")
    return range(first, last + 1, abs(deals.step) if first < last else 1)
