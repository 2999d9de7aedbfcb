"""Learning deals' difficulties from a record of plays (docs/packs.md).

The model is Rasch's: the log odds of a win are the player's skill less the deal's difficulty.
Skills are normal about zero. Difficulties are normal about a straight line in the deal's grade,
taken as a normal score. The line and both spreads are estimated from the plays (empirical Bayes).
"""

from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_ROUNDS = 200
_SETTLED = 2e-3  # the largest change of a difficulty in the last round, in log odds
_LONGEST_STEP = 1.0  # Newton's method overshoots from far off

# What is believed before any play, and how firmly; a few hundred plays outweigh it. The slope is
# about that of FreeCell's simulated player.
_SLOPE, _SLOPE_WEIGHT = 1.0, 4.0
_VARIANCE, _VARIANCE_WEIGHT = 0.5, 2.0
_LEAST_SLOPE = 0.1  # so that the grade still orders deals that have no plays
_LEAST_VARIANCE = 0.01
_LEAST_SPREAD = 0.25  # of a pack's normal scores, so that equal scores can part
_EDGE = 0.005  # of the scores 0 and 100, whose normal scores would be infinite


class Plays(NamedTuple):
    """A row for each game played: the indexes of its deal and its player, and the outcome."""

    deal: NDArray[np.intp]
    player: NDArray[np.intp]
    won: NDArray[np.bool_]


class _Effects:
    """The deals' difficulties or the players' skills, with the variance of their prior."""

    def __init__(self, index: NDArray[np.intp], start: Floats) -> None:
        self.index, self.values = index, start
        self.variance = _VARIANCE
        self.information = np.zeros(len(start))

    def weigh(self, surprise: Floats, certainty: Floats) -> tuple[Floats, Floats]:
        """Each effect as its own plays show it: a weight, and the estimate times that weight."""
        size = len(self.values)
        self.information = np.bincount(self.index, certainty, size).astype(np.float64)
        pull = np.bincount(self.index, surprise, size) + self.information * self.values
        scale = 1 + self.variance * self.information
        return self.information / scale, pull / scale

    def update(self, weights: Floats, weighted: Floats, prior: Floats | float) -> float:
        """Take a Newton step, then Fay and Herriot's for the variance. Returns the longest step."""
        misfit = weighted - weights * prior
        step = np.clip(prior + self.variance * misfit - self.values, -_LONGEST_STEP, _LONGEST_STEP)
        self.values = self.values + step
        excess = (misfit**2 - weights).sum() + _VARIANCE_WEIGHT * (_VARIANCE - self.variance)
        change = excess / ((weights**2).sum() + _VARIANCE_WEIGHT)
        self.variance = max(self.variance + min(change / 2, self.variance), _LEAST_VARIANCE)
        return float(np.abs(step).max())


def calibrated_scores(scores: Sequence[float], plays: Plays) -> list[float]:
    """New scores, which keep about the mean and the spread of the old ones.

    A deal with no plays keeps its score.
    """
    if not len(plays.won):
        return list(scores)
    normal = NormalDist()
    grades = np.array([normal.inv_cdf(min(max(s, _EDGE), 100 - _EDGE) / 100) for s in scores])
    centre, spread = grades.mean(), max(grades.std(), _LEAST_SPREAD)
    deals, level, slope = _fit(grades - centre, plays)
    # A difficulty varies by its grade and, as far as its plays reveal it, by the rest.
    revealed = deals.variance**2 * deals.information / (1 + deals.variance * deals.information)
    learned = centre + spread * (deals.values - level) / np.sqrt((slope * spread) ** 2 + revealed)
    played = np.bincount(plays.deal, minlength=len(scores)) > 0
    return [
        round(100 * normal.cdf(new), 2) if has_plays else old
        for old, new, has_plays in zip(scores, learned.tolist(), played.tolist(), strict=True)
    ]


def _fit(grades: Floats, plays: Plays) -> tuple[_Effects, float, float]:
    """The difficulties, and the level and slope of their line, by turns with the skills."""
    deals = _Effects(plays.deal, _SLOPE * grades)
    players = _Effects(plays.player, np.zeros(plays.player.max() + 1))
    line = np.stack([np.ones(len(grades)), grades])
    belief = np.diag([1 / 25, _SLOPE_WEIGHT])  # in a level of zero hardly at all, and in the slope

    def outcomes() -> tuple[Floats, Floats]:
        odds = np.exp(players.values[plays.player] - deals.values[plays.deal])
        chance = odds / (1 + odds)
        return plays.won - chance, chance * (1 - chance)

    for _ in range(_ROUNDS):
        surprise, certainty = outcomes()
        weights, weighted = deals.weigh(-surprise, certainty)
        level, slope = np.linalg.solve(
            (line * weights) @ line.T + belief, line @ weighted + belief @ [0, _SLOPE]
        )
        slope = max(slope, _LEAST_SLOPE)
        moved = deals.update(weights, weighted, level + slope * grades)
        players.update(*players.weigh(*outcomes()), 0.0)
        # Only differences count, so the two would otherwise drift together, slowly.
        shift = players.values.mean()
        players.values, deals.values = players.values - shift, deals.values - shift
        level -= shift
        if moved < _SETTLED:
            break
    return deals, float(level), float(slope)
