"""How one measure's values are spread over a survey's deals."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from freecell.surveys.file import SurveyFile
from freecell.surveys.layers import LENGTHS
from freecell.surveys.marks import Mark
from freecell.surveys.measures import Measure, is_proved


@dataclass(frozen=True)
class Summary:
    """The values of one measure, over the deals for which it is finished.

    So under "shortest" every length here is proved, and under "short" only `optimal` of them are.
    """

    column: str
    """What the values are: "length", "cells_needed", "par" or "score"."""
    counts: dict[float, int]
    """How many deals have each value, ascending."""
    unfinished: int
    """How many deals a limit cut short. They are not in `counts`."""
    optimal: int | None
    """How many of the lengths are proved shortest; None for the other measures."""

    @property
    def deals(self) -> int:
        """How many deals have a value."""
        return sum(self.counts.values())

    @property
    def mean(self) -> float:
        """NaN if no deal has a value."""
        total = math.fsum(value * count for value, count in self.counts.items())
        return total / self.deals if self.counts else math.nan

    @property
    def median(self) -> float:
        """The lower of the middle two, if there are two; NaN if no deal has a value."""
        if not self.counts:
            return math.nan
        middle = np.cumsum(list(self.counts.values())).searchsorted(self.deals / 2)
        return list(self.counts)[middle]


def summarise(file: SurveyFile, measure: Measure) -> Summary:
    """Read one measure's table, a block at a time."""
    table, (column, _) = file.tables[measure.layer], measure.layer.numbers[0]
    counts: Counter[float] = Counter()
    optimal = 0
    for block in table.holding(Mark.SOLVED):
        records = table.read(table.indexes(block))
        records = records[records["mark"] == Mark.SOLVED.value]
        values, times = np.unique(records[column], return_counts=True)
        counts.update(dict(zip(values.tolist(), times.tolist(), strict=True)))
        if measure.layer == LENGTHS:
            optimal += int(np.count_nonzero(is_proved(records)))
    return Summary(
        column,
        dict(sorted(counts.items())),
        file.count(Mark.UNKNOWN, measure),
        optimal if measure.layer == LENGTHS else None,
    )
