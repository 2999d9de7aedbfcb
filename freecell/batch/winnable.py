"""The share of deals that can be won, with a confidence interval."""

import math
from statistics import NormalDist
from typing import NamedTuple


class Winnable(NamedTuple):
    """The share of deals that can be won, 0 to 1, with the ends of its confidence interval."""

    share: float
    low: float
    high: float


def winnable_share(won: int, lost: int, undecided: int, confidence: float) -> Winnable:
    """The share of the decided deals that are won (NaN if there are none), and Wilson's interval.

    Undecided deals count as lost for the interval's low end, and as won for its high end.
    """
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie between 0 and 1, not {confidence!r}")
    tried = won + lost + undecided
    z = -NormalDist().inv_cdf((1 - confidence) / 2)
    share = won / (won + lost) if won + lost else math.nan
    return Winnable(share, _wilson_low(won, tried, z), 1 - _wilson_low(lost, tried, z))


def _wilson_low(hits: int, trials: int, z: float) -> float:
    """The low end of Wilson's score interval; the high end is 1 less that of the misses."""
    if hits == 0:
        return 0.0
    spread = z * math.sqrt(hits * (trials - hits) / trials + z * z / 4)
    return (hits + z * z / 2 - spread) / (trials + z * z)
