"""What a survey can find out about each deal, and the batch call that finds it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from freecell._support.checks import one_of, quote
from freecell.batch.inputs import Inputs
from freecell.batch.solving import fewest_cells, solve_inputs
from freecell.batch.workers import Progress
from freecell.frames.moves import notation
from freecell.grading.grader import grade_inputs
from freecell.limits import Limits
from freecell.surveys.layers import CELLS, GRADES, LENGTHS, PARS, VERDICTS, Layer, Records
from freecell.surveys.marks import Mark, Marks, is_decided

_NO_CELLS_SUFFICE = -2


class Found(NamedTuple):
    """What a batch call found, a row a deal."""

    marks: Marks
    """UNKNOWN where a limit cut the measure short."""
    limits: NDArray[np.uint8]
    """The code of that limit."""
    status: Marks
    """The verdicts, which every measure finds on its way."""
    values: dict[str, Any]
    """By the names in the measure's layer."""


@dataclass(frozen=True)
class Measure:
    """Something to find out about each deal."""

    name: str
    layer: Layer
    find: Callable[[Inputs, Limits, Progress], Found] = field(compare=False)
    effort: int = 1
    """How many times a verdict's positions its first try may take. Few deals should need more,
    since a deal that is set aside starts again."""
    needs_win: bool = True
    slices: int = 1
    """The batch calls that a chunk is cut into. Each costs a millisecond or two, so more than one
    pay only where a single deal can take seconds."""


def _find_verdicts(inputs: Inputs, limits: Limits, progress: Progress) -> Found:
    batch = solve_inputs(inputs, "verdict", limits, workers=1, progress=progress)
    return Found(batch.status, batch.limits, batch.status, {})


def _find_wins(mode: str, inputs: Inputs, limits: Limits, progress: Progress) -> Found:
    batch = solve_inputs(inputs, mode, limits, keep_moves=True, workers=1, progress=progress)
    wins = [text or "" for text in notation(batch.packed_moves())]
    cut_short = batch.won if mode == "shortest" else batch.won & (batch.limits != 0)
    if mode == "par":
        values = {"par": batch.pars, "solution": wins}
    else:
        values = {"length": batch.lengths, "lower_bound": batch.lower_bounds, "moves": wins}
        cut_short = cut_short & ~batch.optimal
    return Found(
        np.where(cut_short, Mark.UNKNOWN, batch.status), batch.limits, batch.status, values
    )


def _find_cells(inputs: Inputs, limits: Limits, progress: Progress) -> Found:
    rows = fewest_cells(inputs, limits, workers=1, progress=progress)
    fewest = rows.answers.view(np.int8)
    marks = np.select(
        [fewest >= 0, fewest == _NO_CELLS_SUFFICE], [Mark.SOLVED, Mark.UNSOLVABLE], Mark.UNKNOWN
    )
    codes, games = inputs.game_codes()
    too_few = fewest > np.array([game.cells for game in games])[codes]
    status = np.where(too_few, Mark.UNSOLVABLE, marks)
    return Found(marks, rows.limits, status, {"cells_needed": np.maximum(fewest, -1)})


def _find_grades(inputs: Inputs, limits: Limits, progress: Progress) -> Found:
    grades = grade_inputs(inputs, limits, workers=1, progress=progress)
    values = {"score": grades.scores, "win_rate": grades.win_rates}
    stored = {name: np.nan_to_num(each, nan=-1) for name, each in values.items()}
    return Found(grades.status, grades.limits, grades.status, stored)


VERDICT = Measure("verdict", VERDICTS, _find_verdicts, needs_win=False)
SHORT = Measure("short", LENGTHS, partial(_find_wins, "short"), effort=5)
SHORTEST = Measure("shortest", LENGTHS, partial(_find_wins, "shortest"), effort=30, slices=8)
MIN_CELLS = Measure("min_cells", CELLS, _find_cells, effort=5, needs_win=False)
PAR = Measure("par", PARS, partial(_find_wins, "par"), effort=5)
GRADE = Measure("grade", GRADES, _find_grades)
# In the order of their columns.
MEASURES = {each.name: each for each in (SHORT, SHORTEST, MIN_CELLS, PAR, GRADE)}


def read_measures(names: Iterable[str] | str | None) -> tuple[Measure, ...]:
    """The measures that some names ask for. One text may hold several, with commas between."""
    if names is None or isinstance(names, str):
        names = (names or "").replace(",", " ").split()
    if not isinstance(names, Iterable):
        raise TypeError(f"measure must be a name or a list of names, not {quote(names)}")
    return combine(*(MEASURES[one_of(name, "measure", tuple(MEASURES))] for name in names))


def combine(*measures: Measure) -> tuple[Measure, ...]:
    """Each of these once, in the usual order. A shortest win serves as a short one."""
    wanted = set(measures) - {SHORT} if SHORTEST in measures else set(measures)
    return tuple(each for each in MEASURES.values() if each in wanted)


def is_proved(lengths: Records) -> NDArray[np.bool_]:
    """Where a length is proved to be that of a shortest win."""
    proved: NDArray[np.bool_] = lengths["length"] == lengths["lower_bound"]
    return proved & (lengths["length"] >= 0)


def merge(layer: Layer, old: Records, new: Records) -> Records:
    """The records after a task, which leaves UNTRIED the deals that it has no news of.

    A try that a limit cut short never replaces a better win or bound from an earlier one.
    """
    untouched = new["mark"] == Mark.UNTRIED.value
    if layer.text:
        (size, _), *_ = layer.numbers
        no_better = (new[size] < 0) | ((old[size] >= 0) & (old[size] < new[size]))
        keeps = ~is_decided(new["mark"]) & no_better
        for name in (size, layer.text):
            new[name][keeps] = old[name][keeps]
    if layer == LENGTHS:
        new["lower_bound"] = np.maximum(old["lower_bound"], new["lower_bound"])
        new["mark"][is_proved(new)] = Mark.SOLVED.value
    if untouched.any():
        new[untouched] = old[untouched]
    return new
