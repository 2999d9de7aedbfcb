"""Checks `DealSet.calibrate` on simulated players, and times it. Exits 1 if it misses its goal.

Each site has deals whose true difficulty the grade explains half of, and players of differing skill
who play deals at random. The figures are rank correlations with the true difficulty.
"""

import argparse
import sys
import time
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

import freecell

Floats = NDArray[np.float64]

LEAST_GAIN = 0.02


def simulate(
    deals: int, players: int, plays: int, seed: int
) -> tuple[freecell.DealSet, Floats, dict[str, NDArray[np.generic]]]:
    """A pack of the catalog's deals, their true difficulties in log odds, and a record of plays."""
    rng, catalog = np.random.default_rng(seed), freecell.catalog()
    pack = freecell.DealSet(catalog[i] for i in rng.choice(len(catalog), deals, replace=False))
    grades = [NormalDist().inv_cdf(min(max(each.score, 0.01), 99.99) / 100) for each in pack]
    truth = np.array(grades) + rng.normal(size=deals)
    skill = rng.normal(0.5, 1, players)
    deal, player = rng.integers(deals, size=plays), rng.integers(players, size=plays)
    won = rng.logistic(size=plays) < skill[player] - truth[deal]
    numbers = np.array([each.number for each in pack])
    return pack, truth, {"deal": numbers[deal], "player": player, "won": won}


def rank_correlation(first: Floats, second: Floats) -> float:
    """Spearman's, with ties at their mean rank."""
    ranks = [
        np.sort(values).searchsorted(values) + np.sort(values).searchsorted(values, "right")
        for values in (first, second)
    ]
    return float(np.corrcoef(ranks)[0, 1])


def correlations(seed: int) -> list[float]:
    """Of the grades, the raw loss rates and the calibrated scores, at one small site."""
    pack, truth, plays = simulate(400, 150, 6000, seed)
    losses = [1 - plays["won"][plays["deal"] == each.number].mean() for each in pack]
    old, new = ([each.score for each in deals] for deals in (pack, pack.calibrate(plays)))
    return [rank_correlation(np.array(values), truth) for values in (old, losses, new)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=20)
    parser.add_argument("--plays", type=int, default=10**6, help="in the record that is timed")
    args = parser.parse_args()
    found = np.array([correlations(seed) for seed in range(args.sites)])
    for name, mean in zip(("grade", "win rate", "calibrated"), found.mean(axis=0), strict=True):
        print(f"{name:<12}{mean:.3f}")
    gains = found[:, 2] - found[:, :2].max(axis=1)
    print(f"gain over the better of those: {gains.mean():.3f}, and at least {gains.min():.3f}")
    pack, _, plays = simulate(10_000, 20_000, args.plays, 0)
    start = time.perf_counter()
    pack.calibrate(plays)
    print(f"{args.plays:,} plays of 10,000 deals: {time.perf_counter() - start:.1f} s")
    return 0 if gains.mean() >= LEAST_GAIN else 1


if __name__ == "__main__":
    sys.exit(main())
