"""From evidence to a score. Frozen: any change here needs a new GRADER_VERSION.

It is all in integers, so every platform agrees. `python benchmarks/grading.py fit` prints the
weights.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from freecell.grading.scales import PERCENTILES, SCALES

GRADER_VERSION = 1


class Evidence(NamedTuple):
    """What _engine/player/play.pxd writes: numbers for one position, or arrays for many."""

    games: Any
    wins: Any
    turns_in_wins: Any
    turns_in_losses: Any
    setback: Any
    foreseen_disorder: Any
    twin_pairs: Any


# The log odds that players report a deal as hard, times 100,000, for one unit of each measure.
WEIGHTS = {
    "losses": 650,
    "setback": 830,
    "foreseen_disorder": 110,
    "twin_pairs": 12_000,
}


def measures_of(evidence: NDArray[np.int32]) -> NDArray[np.int64]:
    """A row for each position, with a column for each of WEIGHTS."""
    seen = Evidence(*evidence.astype(np.int64).T)
    measures = {
        "losses": 1000 * (seen.games - seen.wins) // seen.games,
        "setback": seen.setback // seen.games,
        "foreseen_disorder": seen.foreseen_disorder,
        "twin_pairs": seen.twin_pairs,
    }
    return np.column_stack([measures[name] for name in WEIGHTS])


def difficulties_of(evidence: NDArray[np.int32]) -> NDArray[np.int64]:
    """The weighted sums of the measures."""
    return measures_of(evidence) @ np.array(list(WEIGHTS.values()), np.int64)


def scores_of(evidence: NDArray[np.int32], cells: int) -> NDArray[np.float64]:
    """Each difficulty's percentile, along straight lines between the points of the scale."""
    scale, percentiles = np.array(SCALES[cells], np.int64), np.array(PERCENTILES, np.int64)
    difficulty = np.clip(difficulties_of(evidence), scale[0], scale[-1])
    high = np.minimum(scale.searchsorted(difficulty, "right"), len(scale) - 1)
    low = high - 1
    rise = (percentiles[high] - percentiles[low]) * (difficulty - scale[low])
    scores: NDArray[np.float64] = (percentiles[low] + rise // (scale[high] - scale[low])) / 100
    return scores
