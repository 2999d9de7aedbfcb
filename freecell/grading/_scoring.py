"""From evidence to a score. Frozen: any change here needs a new GRADER_VERSION.

It is all in integers, so every platform agrees. `python benchmarks/grading.py fit` prints the
weights, and `python benchmarks/grading.py scale` the scale.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

GRADER_VERSION = 1


class Evidence(NamedTuple):
    """What _engine/player/play.pxd writes: numbers for one position, or arrays for many."""

    games: Any
    wins: Any
    turns_in_wins: Any
    turns_in_losses: Any
    setback: Any
    plan_disorder: Any
    twin_pairs: Any


# The log odds that players report a deal as hard, times 100,000, for one unit of each measure.
WEIGHTS = {
    "losses": 650,
    "setback": 830,
    "plan_disorder": 110,
    "twin_pairs": 12_000,
}

# Scores in hundredths, closer together at the ends, and the difficulty of the deal at each.
PERCENTILES = (0, 1, 10, 50, *range(100, 10_000, 100), 9950, 9990, 9999, 10_000)
# fmt: off
SCALE = (
    71200, 145870, 225440, 278530, 311450, 349240, 377050, 401690, 422630, 441090, 457940, 474240,
    489350, 505320, 518950, 532730, 546440, 558230, 569880, 582350, 593490, 604720, 616490, 627380,
    638200, 648090, 658010, 667260, 678080, 688090, 697860, 707470, 717100, 726480, 736710, 746650,
    756360, 765730, 774950, 783640, 792600, 801310, 810880, 819460, 828020, 837140, 845600, 853920,
    863600, 872270, 881170, 889930, 897990, 906550, 915260, 923920, 933250, 941760, 950500, 959220,
    967150, 975340, 983550, 992730, 1001990, 1011870, 1019760, 1028250, 1036930, 1046300, 1055390,
    1063470, 1072350, 1080980, 1090630, 1100480, 1109770, 1119400, 1128230, 1138460, 1149170,
    1159370, 1169480, 1180330, 1190730, 1201580, 1212870, 1224110, 1235540, 1246580, 1257560,
    1270390, 1282960, 1296500, 1310930, 1324620, 1338640, 1355340, 1371840, 1392430, 1414920,
    1444120, 1483330, 1509140, 1555230, 1611610, 1637630,
)
# fmt: on


def measures_of(evidence: NDArray[np.int32]) -> NDArray[np.int64]:
    """A row for each position, with a column for each of WEIGHTS."""
    seen = Evidence(*evidence.astype(np.int64).T)
    measures = {
        "losses": 1000 * (seen.games - seen.wins) // seen.games,
        "setback": seen.setback // seen.games,
        "plan_disorder": seen.plan_disorder,
        "twin_pairs": seen.twin_pairs,
    }
    return np.column_stack([measures[name] for name in WEIGHTS])


def difficulties_of(evidence: NDArray[np.int32]) -> NDArray[np.int64]:
    """The weighted sums of the measures."""
    return measures_of(evidence) @ np.array(list(WEIGHTS.values()), np.int64)


def scores_of(evidence: NDArray[np.int32]) -> NDArray[np.float64]:
    """Each difficulty's percentile, along straight lines between the points of the scale."""
    scale, percentiles = np.array(SCALE, np.int64), np.array(PERCENTILES, np.int64)
    difficulty = np.clip(difficulties_of(evidence), scale[0], scale[-1])
    high = np.minimum(scale.searchsorted(difficulty, "right"), len(scale) - 1)
    low = high - 1
    rise = (percentiles[high] - percentiles[low]) * (difficulty - scale[low])
    scores: NDArray[np.float64] = (percentiles[low] + rise // (scale[high] - scale[low])) / 100
    return scores
