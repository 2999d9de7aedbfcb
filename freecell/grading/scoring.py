"""From evidence to a score. Frozen: any change here needs a new GRADER_VERSION.

It is all in integers, so every platform agrees. `python benchmarks/grading.py fit` prints the
weights.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from freecell.grading.scales import PERCENTILES, Scale


class Evidence(NamedTuple):
    """What _engine/player/evidence.pxd describes: numbers for one position, or arrays for many."""

    games: Any
    wins: Any
    turns_in_wins: Any
    turns_in_losses: Any
    setback: Any
    foreseen_disorder: Any
    twin_pairs: Any


# The log odds that players report a deal as hard, times 100,000, for one unit of each measure.
# They were fitted to FreeCell, and serve every game.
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


def scores_of(evidence: NDArray[np.int32], scale: Scale) -> NDArray[np.float64]:
    """Each difficulty's percentile, along straight lines between the points of the scale."""
    points, percentiles = np.array(scale, np.int64), np.array(PERCENTILES, np.int64)
    difficulty = np.clip(difficulties_of(evidence), points[0], points[-1])
    high = np.minimum(points.searchsorted(difficulty, "right"), len(points) - 1)
    low = high - 1
    rise = (percentiles[high] - percentiles[low]) * (difficulty - points[low])
    scores: NDArray[np.float64] = (percentiles[low] + rise // (points[high] - points[low])) / 100
    return scores


def scale_from(difficulties: NDArray[np.int64]) -> Scale:
    """The scale of a sample. Points that would be equal are parted, so that it always rises."""
    places = np.array(PERCENTILES, np.int64) * (len(difficulties) - 1) // PERCENTILES[-1]
    steps = np.arange(len(places))
    lowered = np.minimum.accumulate((np.sort(difficulties)[places] - steps)[::-1])[::-1]
    return tuple((lowered + steps).tolist())
