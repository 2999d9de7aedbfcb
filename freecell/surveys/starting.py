"""The call that starts or resumes a survey."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from pathlib import Path

from freecell._support.checks import check_callback
from freecell.batch.inputs import Deals
from freecell.batch.workers import check_workers
from freecell.grading.sampling import scale_of
from freecell.limits import DEFAULT_MEMORY, Limits
from freecell.rules import Rules
from freecell.surveys.measures import GRADE, read_measures
from freecell.surveys.population import read_population
from freecell.surveys.results import Survey
from freecell.surveys.running import run
from freecell.surveys.writer import writing


def survey(
    deals: Deals,
    path: str | os.PathLike[str],
    *,
    measure: Iterable[str] | str | None = None,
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
    """Decide and measure deals, and keep the results in a file, resuming if it has some.

    `deals` is a range of up to 2**40 numbers, or any list that `solve_many` takes. `cells`, `rules`
    and `scheme` are as there. A range that includes the file's extends the survey, and a list must
    be the file's own, in the same order.

    `measure` names what to find besides each verdict: any of "short", "shortest", "min_cells",
    "par" and "grade". A file keeps the measures of its earlier runs, and only missing work is done.

    `max_states` and `timeout` are for each measure of each deal, and `max_memory` is for all the
    workers together. They may differ from run to run, and `retry_unknown` tries again, under them,
    the verdicts and measures that a limit cut short.

    The work runs on `workers` threads, by default one for each usable core, or on `executor`, which
    is left open. There `max_memory` is for each task, and `workers` says how many the executor runs
    at once (measured, if None). `progress(done, total)` is called in this thread about twice a
    second, and counts only what is saved.

    Raises SurveyError for a file that holds another survey, or that another is writing to. So does
    a damaged file, unless `repair` is true: then its sound parts are kept, and the rest is done
    again.
    """
    measures = read_measures(measure)
    limits = Limits(max_states, max_memory, timeout)
    if workers is not None:
        workers = check_workers(workers)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            "executor must be a concurrent.futures.Executor, such as a Dask client's"
            f" get_executor(), not {type(executor).__name__}"
        )
    check_callback(progress, "progress")
    population = read_population(deals, cells, rules, scheme)
    if GRADE in measures:
        for game in population.games():
            scale_of(game)  # refuses a game that has no grades, before the file takes the measure

    with writing(Path(path), population, measures, repair=bool(repair)) as file:
        file.limits = limits
        if retry_unknown:
            file.retry_unknown()
        run(file, population, limits, workers, executor, progress)
    return Survey(path)
