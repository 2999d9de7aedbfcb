"""A worker's task: the measures of one chunk of deals. It needs no disk, so it can run anywhere."""

import threading
import time
from contextlib import suppress
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from freecell.batch.inputs import Inputs
from freecell.limits import LIMIT_NAMES, Limits
from freecell.surveys.blocks import Indexes
from freecell.surveys.layers import Records
from freecell.surveys.marks import Mark, Marks, is_decided, unpack_marks
from freecell.surveys.measures import VERDICT, Found, Measure
from freecell.surveys.population import inputs_in_range
from freecell.surveys.scope import Scope

# A chunk is sized by the deals before it, and a list can turn from easy deals to hard ones. So a
# task hands back the deals that it has not reached in time. It looks at the clock between slices
# of its chunk, which are single deals if it has few, and gives up a larger slice that is far too
# slow.
LONGEST_SECONDS = 1.0
OVERDUE_SECONDS = 3.0
_FEW_DEALS = 8


class Pass(NamedTuple):
    """Which deals a pass takes, and what it allows each."""

    takes: Mark
    limits: Limits
    out_of_memory: Mark
    """The mark of a deal that needs more memory than that."""
    first_try: int | None = None
    """The positions that a verdict may take before it is set aside as SLOW."""


class _OverdueError(Exception):
    """Ends a slice that takes far too long."""


class _StoppedError(Exception):
    """Ends a task whose run is over."""


class Stop(threading.Event):
    """Ends the searches in this process. A copy sent to another process is never set."""

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()


def do_chunk(
    deals: Indexes | Inputs,
    scope: Scope,
    marks: dict[Measure, bytes],
    step: Pass,
    stop: Stop,
    run_id: str,
) -> tuple[dict[Measure, bytes], float]:
    """Work on the measures whose packed marks the pass takes. Gives news and the seconds spent.

    The news is packed records, with the mark UNTRIED for a deal that there is no news of.

    Dask takes calls with equal arguments for one task, and cancels it for all who asked for it.
    `run_id` keeps the tasks of different runs apart.
    """
    start = time.perf_counter()
    inputs = deals if isinstance(deals, Inputs) else inputs_in_range(scope, deals)
    known = {each: unpack_marks(packed, len(inputs))[0] for each, packed in marks.items()}
    task = _Task(inputs, known, step, stop)
    with suppress(_OverdueError):
        # The other measures find most verdicts on their way.
        for measure in sorted(known, key=lambda each: each == VERDICT):
            task.work_on(measure)
    news = {each: each.layer.pack(records) for each, records in task.news.items()}
    return news, time.perf_counter() - start


class _Task:
    def __init__(self, inputs: Inputs, marks: dict[Measure, Marks], step: Pass, stop: Stop) -> None:
        self.news: dict[Measure, Records] = {}
        self._inputs, self._marks, self._step, self._stop = inputs, marks, step, stop
        self._start = time.perf_counter()

    def work_on(self, measure: Measure) -> None:
        """Find one measure of the deals that wait for it."""
        waiting = self._marks[measure] == self._step.takes.value
        if measure == VERDICT and waiting.all():  # the usual case, and the one that must be fast
            self._note(VERDICT, slice(None), self._find(VERDICT, self._inputs))
            return
        if measure.needs_win:
            lost = waiting & (self._marks[VERDICT] == Mark.UNSOLVABLE.value)
            if lost.any():
                self._records(measure)["mark"][lost] = Mark.UNSOLVABLE.value
                waiting &= ~lost
        rows = np.flatnonzero(waiting)
        size = 1 if len(rows) <= _FEW_DEALS else len(rows) // measure.slices
        for part in (rows[begin : begin + size] for begin in range(0, len(rows), size)):
            if self.news and time.perf_counter() - self._start > LONGEST_SECONDS:
                raise _OverdueError
            found = self._find(measure, self._inputs.take(part))
            self._note(measure, part, found)
            if measure != VERDICT:
                verdicts = self._marks[VERDICT]
                new = is_decided(found.status) & ~is_decided(verdicts[part])
                if new.any():
                    verdicts[part[new]] = found.status[new]
                    self._records(VERDICT)["mark"][part[new]] = found.status[new]

    def _find(self, measure: Measure, inputs: Inputs) -> Found:
        """A measure's results, with the deals that a later pass is to take set aside."""
        due = time.perf_counter() + OVERDUE_SECONDS

        def check(done: int, total: int | None) -> None:
            if self._stop.is_set():
                raise _StoppedError
            if len(inputs) > _FEW_DEALS and done < len(inputs) and time.perf_counter() > due:
                raise _OverdueError

        limits, set_aside = self._step.limits, {"memory": self._step.out_of_memory}
        if self._step.first_try is not None:
            limits = limits.within(self._step.first_try * measure.effort)
            if limits != self._step.limits:
                set_aside["states"] = Mark.SLOW
        found = measure.find(inputs, limits, check)
        marks = found.marks.astype(np.uint8)
        unknown = np.flatnonzero(marks == Mark.UNKNOWN.value)
        by_limit = np.array([set_aside.get(name or "", Mark.UNKNOWN) for name in LIMIT_NAMES])
        marks[unknown] = by_limit[found.limits[unknown]]
        return found._replace(marks=marks)

    def _note(self, measure: Measure, rows: slice | NDArray[np.intp], found: Found) -> None:
        for name, values in {"mark": found.marks, **found.values}.items():
            self._records(measure)[name][rows] = values

    def _records(self, measure: Measure) -> Records:
        if measure not in self.news:
            self.news[measure] = measure.layer.blank(len(self._inputs))
        return self.news[measure]
