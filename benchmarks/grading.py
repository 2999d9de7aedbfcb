"""Checks the grades against players' reports, times `generate`, and remakes the grader's numbers.

    validate   agreement with the reported-hard deals of 1..32,000 (needs FREECELL_SHARED)
    cells      whether scores with fewer cells rank the deals that need them all above the rest
    relatives  whether Hard deals have longer short wins than Easy ones, and the time for a pack
    speed      10,000 fresh deals on two workers, beside fc-solve's `-l lg` on 1..32,000
    fit        prints WEIGHTS for freecell/grading/scoring.py (needs FREECELL_SHARED)
    scale      prints the line of freecell/data/scales.json for --rules

The exit code is 1 if one of the first three misses a goal. Other output from `fit` than the file
has means that the grader has changed. A scale also shifts a little if a faster solver decides more.
"""

import argparse
import json
import secrets
import sys
import time
from pathlib import Path

import numpy as np
from _common import fc_solve_range, reference_numbers
from numpy.typing import NDArray

import freecell
from freecell.grading import MEDIUM_FROM, scoring
from freecell.grading.results import Grades
from freecell.grading.sampling import measure_scale, states_for
from freecell.limits import Limits
from freecell.rules import resolve

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

REPORTED_DEALS = 32_000
# FreeCell's scales come from these deals, and each relative's from so many of a seeded sample.
SCALE_DEALS = range(1_000_001, 1_050_001)
SCALE_SAMPLE = 5000
# The simulated player was designed, and the scales made, on other deals than these.
UNSEEN_DEALS = range(3_000_001, 3_001_001)
RELATIVES = ("bakers_game", "seahaven", "eight_off", "forecell", "7x4")
LEAST_LENGTH_AUC = 0.65
LEAST_AUC = 0.92
LEAST_CELLS_AUC = 0.8
MOST_EASY = 0.02
MOST_TIME = 3
FOLDS = 10


def placements(values: Floats, reported: Flags) -> Floats:
    """For each reported deal, the share of the others that it beats. Their mean is the AUC."""
    others = np.sort(values[~reported])
    below = others.searchsorted(values[reported]) + others.searchsorted(values[reported], "right")
    return below / (2 * len(others))


def fit(measures: Floats, reported: Flags) -> tuple[Floats, float]:
    """Logistic regression by Newton's method, with a weak ridge: the weights and the intercept."""
    mean, spread = measures.mean(axis=0), np.maximum(measures.std(axis=0), 1e-9)
    x = np.column_stack([(measures - mean) / spread, np.ones(len(measures))])
    ridge = np.diag([1.0] * measures.shape[1] + [0.0])
    beta = np.zeros(x.shape[1])
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ beta))
        curvature = (x.T * (p * (1 - p))) @ x + ridge
        beta += np.linalg.solve(curvature, x.T @ (reported - p) - ridge @ beta)
    weights = beta[:-1] / spread
    return weights, beta[-1] - weights @ mean


def held_out(measures: Floats, reported: Flags) -> Floats:
    """Each deal's percentile under weights that were fitted without it."""
    # Each fold gets every tenth reported deal, and every tenth other.
    fold = np.where(reported, reported.cumsum(), (~reported).cumsum()) % FOLDS
    scores = np.empty(len(reported))
    for k in range(FOLDS):
        weights, _ = fit(measures[fold != k], reported[fold != k])
        scale = np.sort(measures[fold != k] @ weights)
        scores[fold == k] = 100 * scale.searchsorted(measures[fold == k] @ weights) / len(scale)
    return scores


def labelled(args: argparse.Namespace) -> tuple[Grades, Flags, Floats, Flags]:
    """The grades and which were won; then, for those, the measures and which were reported."""
    if args.reported:
        numbers = [int(word) for word in args.reported.read_text().split()]
    else:
        numbers = reference_numbers("reported_hard.txt")
    grades = freecell.grade_many(range(1, (args.deals or REPORTED_DEALS) + 1), workers=args.workers)
    won = grades.levels != ""
    reported = np.isin(grades.deals[won], numbers)
    if reported.sum() < FOLDS:
        sys.exit(f"error: at least {FOLDS} reported deals are needed among those graded")
    measures = scoring.measures_of(grades._seen.evidence[won])
    return grades, won, measures.astype(float), reported


def validate(args: argparse.Namespace) -> bool:
    grades, won, measures, reported = labelled(args)
    print(f"{reported.sum():,} reported deals against {(~reported).sum():,} others\n")
    print(f"{'':<28}{'AUC':>7}{'error':>7}{'easy':>7}")
    passed = True
    for name, scores in [
        ("score", grades.scores[won]),
        (f"score, {FOLDS}-fold held out", held_out(measures, reported)),
    ]:
        places, easy = placements(scores, reported), np.mean(scores[reported] < MEDIUM_FROM)
        error = places.std(ddof=1) / np.sqrt(len(places))
        print(f"{name:<28}{places.mean():>7.3f}{error:>7.3f}{easy:>7.1%}")
        passed &= places.mean() >= LEAST_AUC and easy <= MOST_EASY
    signs = np.sign(list(scoring.WEIGHTS.values()))
    alone = dict(zip(scoring.WEIGHTS, (measures * signs).T, strict=True))
    alone |= {"win_rate": -grades.win_rates[won], "cells_needed": grades.cells_needed[won]}
    for name, values in alone.items():
        print(f"{name + ' alone':<28}{placements(values, reported).mean():>7.3f}")

    print(f"\n{'level':<8}{'deals':>7}{'reported':>9}{'win rate':>9}{'10% to 90%':>12}", end="")
    print(f"{'turns to win':>14}{'to lose':>9}   needing 0 to 4 cells")
    for level in freecell.Level:
        rows = grades.levels == level.value
        seen = scoring.Evidence(*grades._seen.evidence[rows].sum(axis=0))
        low, high = np.quantile(grades.win_rates[rows], [0.1, 0.9])
        cells = " ".join(f"{np.mean(grades.cells_needed[rows] == n):>5.1%}" for n in range(5))
        print(
            f"{level:<8}{rows.sum():>7,}{reported[rows[won]].sum():>9}"
            f"{grades.win_rates[rows].mean():>9.0%}{f'{low:.0%} to {high:.0%}':>12}"
            f"{seen.turns_in_wins / seen.wins:>14.0f}"
            f"{seen.turns_in_losses / (seen.games - seen.wins):>9.0f}   {cells}"
        )
    goals = f"AUC of at least {LEAST_AUC}, at most {MOST_EASY:.0%} easy"
    print(f"\n{'met' if passed else 'MISSED'}: {goals}")
    return bool(passed)


def print_weights(args: argparse.Namespace) -> bool:
    _, _, measures, reported = labelled(args)
    for name, weight in zip(scoring.WEIGHTS, fit(measures, reported)[0], strict=True):
        print(f'    "{name}": {int(float(f"{100_000 * weight:.2g}")):_},')
    return True


def print_scale(args: argparse.Namespace) -> bool:
    rules = resolve(args.rules)
    limits = Limits(states_for(rules))
    if 1 <= rules.cells <= 4 and rules == resolve(None, rules.cells):
        options = {"rules": rules, "workers": args.workers, "max_states": limits.max_states}
        seen = freecell.grade_many(SCALE_DEALS[: args.deals], **options)._seen
        scale = scoring.scale_from(scoring.difficulties_of(seen.evidence[seen.won]))
    else:
        scale = measure_scale(rules, args.deals or SCALE_SAMPLE, limits, args.workers)
    print(f"{json.dumps(str(rules))}: {json.dumps(scale)}")
    return True


def relatives(args: argparse.Namespace) -> bool:
    deals, passed, times = UNSEEN_DEALS[: args.deals], True, []
    mix = {"easy": len(deals) * 3 // 10, "medium": len(deals) * 4 // 10}
    mix["hard"] = len(deals) - sum(mix.values())
    print(f"{'':<14}{'AUC':>6}  win rates, Easy to Hard  a pack of {len(deals):,}")
    for name in ("freecell", *([args.rules] if args.rules else RELATIVES)):
        options = {"rules": name, "workers": args.workers}
        grades = freecell.grade_many(deals, **options)
        ends = np.isin(grades.levels, ("easy", "hard"))
        lengths = freecell.solve_many(grades.deals[ends], mode="short", **options).lengths
        area = placements(lengths, grades.levels[ends] == "hard").mean()
        rates = (grades.win_rates[grades.levels == level].mean() for level in freecell.Level)
        start = time.perf_counter()
        freecell.generate(**mix, par=args.par, **options)
        times.append(time.perf_counter() - start)
        print(f"{name:<14}{area:>6.2f}{''.join(f'{rate:>8.0%}' for rate in rates)}", end="")
        print(f"{times[-1]:>10.2f} s, {times[-1] / times[0]:.2f} times FreeCell's")
        passed &= area >= LEAST_LENGTH_AUC
    return bool(passed)


def fewer_cells(args: argparse.Namespace) -> bool:
    areas = []
    for cells in (2, 3):
        deals = range(1, (args.deals or 4000) + 1)
        grades = freecell.grade_many(deals, cells=cells, workers=args.workers)
        known = grades.cells_needed >= 0
        need_all = grades.cells_needed[known] == cells
        areas.append(placements(grades.scores[known], need_all).mean())
        print(f"{cells} cells: {known.sum():,} deals, AUC {areas[-1]:.3f}")
    return bool(min(areas) >= LEAST_CELLS_AUC)


def speed(args: argparse.Namespace) -> bool:
    count = args.deals or 10_000
    last = count * REPORTED_DEALS // 10_000
    mix = {"easy": count * 3 // 10, "medium": count * 4 // 10, "hard": count * 3 // 10}
    theirs, ours, cpu = [], [], []
    for _ in range(args.repeat):
        start = time.perf_counter()
        fc_solve_range(range(1, last + 1))
        theirs.append(time.perf_counter() - start)
        start, used = time.perf_counter(), time.process_time()
        deals = freecell.generate(**mix, seed=secrets.token_hex(), workers=args.workers or 2)
        ours.append(time.perf_counter() - start)
        cpu.append(time.process_time() - used)
    ratio = min(ours) / min(theirs)
    print(f"fc-solve on 1..{last:,}: {min(theirs):.2f} s")
    print(f"generate, {len(deals):,} deals: {min(ours):.2f} s ({min(cpu):.2f} s of CPU)")
    print(f"{'met' if ratio <= MOST_TIME else 'MISSED'}: {ratio:.2f} times, at most {MOST_TIME}")
    return True


def main() -> int:
    jobs = {"validate": validate, "speed": speed, "fit": print_weights, "scale": print_scale}
    jobs |= {"cells": fewer_cells, "relatives": relatives}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--deals", type=int, help="fewer deals, for a quick run")
    parser.add_argument("--rules", help="the game for scale, or one game for relatives")
    parser.add_argument("--par", action="store_true", help="relatives times packs with pars")
    parser.add_argument("--reported", type=Path, help="another list of reported-hard deals")
    parser.add_argument("--workers", type=int, help="default: all cores, and two for speed")
    parser.add_argument("--repeat", type=int, default=3, help="speed takes the best of these runs")
    args = parser.parse_args()
    return 0 if jobs[args.job](args) else 1


if __name__ == "__main__":
    sys.exit(main())
