"""Tunes the limits of a schedule in freecell/data/weights.json: its tries' and its prover's.

    python -m benchmarks.tuning.limits 8x2

Each try, and the prover, is run alone on a sample of deals to learn how many positions it needs.
The cost of any limits then follows by arithmetic. They are changed one at a time while it falls.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from benchmarks._common import TUNING_DEALS
from benchmarks.tuning.schedules import (
    Numbers,
    Schedule,
    named,
    parser_for,
    run,
    run_try,
    write_schedules,
)
from freecell import Status, _core
from freecell._bridge import read_schedules

PROVER_COST = 2.1  # the time of one of its positions, in those of the fast search
ROUNDS_COST = 1.3  # the time of a round, in that of its prover
ROUNDS_TO_WIN = 15_000  # the prover's positions until a round wins a deal that some try can win
STRETCH = 3  # a try's limit may grow or shrink by this factor in one run of the command
MOST_NODES = 16_000
STALLING_TRIES = 3  # only these first tries get a turn of their own for a stall
# The prover is followed so far on a deal that a try wins, and on any other.
BRIEF_PROOF = 1_500
LONG_PROOF = 50_000
NEVER = 10**9
TURN = ("usually", "if_stalled", "headway")
HEADWAYS = range(0, 40, 2)
LIMITS = sorted(
    {digits * 10**power for digits in (10, 14, 20, 30, 40, 50, 70) for power in range(4)}
)


@dataclass(frozen=True)
class Sample:
    """What each search does on each deal. All but `proof` have a row for each try."""

    won: NDArray[np.bool_]
    nodes: Numbers
    headway: Numbers  # at the try's present limit, so a second run may find more
    proof: Numbers  # the positions in which the prover decides the deal, or NEVER


def measure(schedule: Schedule, deals: Numbers) -> Sample:
    """Run the searches on the deals that the first try does not win even at its smallest."""
    first, *_ = tries = schedule["tries"]
    deals = deals[~run_try(schedule, {**first, "nodes": first["nodes"] // STRETCH}, deals)[0]]
    won = np.zeros((len(tries), len(deals)), bool)
    nodes = np.full(won.shape, NEVER)
    headway = np.zeros(won.shape, np.int64)
    proof = np.full(len(deals), NEVER)
    left = np.ones(len(deals), bool)  # those that could get this far under some limits
    for row, attempt in enumerate(tries):
        largest = {**attempt, "nodes": min(attempt["nodes"] * STRETCH, MOST_NODES)}
        won[row, left], nodes[row, left], headway[row, left] = run_try(
            schedule, largest, deals[left]
        )
        cut = left & (nodes[row] > attempt["nodes"]) & (row < STALLING_TRIES)
        headway[row, cut] = run_try(schedule, attempt, deals[cut])[2]
        left &= ~(won[row] & (nodes[row] <= attempt["nodes"] // STRETCH))
    for chosen, limit in ((won.any(0), BRIEF_PROOF), (~won.any(0), LONG_PROOF)):
        status, states, _ = run(schedule, deals[chosen], limit, _core.Task.PROVE)
        proof[chosen] = np.where(status == Status.UNKNOWN, NEVER, states)
    return Sample(won, nodes, np.maximum.accumulate(headway), proof)


def cost(sample: Sample, limits: Numbers) -> float:
    """The sample's total time, in positions of the fast search. A row is (nodes, *TURN)."""
    undecided, proof, total = np.ones(len(sample.proof), bool), sample.proof, 0.0
    rows = zip(sample.won, sample.nodes, sample.headway, limits, strict=True)
    for won, nodes, headway, (limit, usually, if_stalled, least_headway) in rows:
        then_prove = np.where(headway < least_headway, if_stalled, usually)
        total += np.minimum(nodes, limit)[undecided].sum()
        undecided &= ~(won & (nodes <= limit))
        total += PROVER_COST * np.minimum(proof, then_prove)[undecided].sum()
        undecided &= proof > then_prove
        proof = proof - then_prove
    # What is left goes to the rounds, which end when the prover or a noisy try decides it.
    unproved = LONG_PROOF - limits[:, 1].sum()
    rest = np.minimum(proof, np.where(sample.won.any(0), ROUNDS_TO_WIN, max(unproved, 0)))
    return float(total + ROUNDS_COST * PROVER_COST * rest[undecided].sum())


def tune(sample: Sample, start: Numbers) -> Numbers:
    """The limits from which no change of one lowers the cost."""
    options = [
        (row, column, limit)
        for row, nodes in enumerate(start[:, 0])
        for column in ((3, 2, 1, 0) if row < STALLING_TRIES else (1, 0))
        for limit in (HEADWAYS if column == 3 else (0, *LIMITS))
        if column or nodes // STRETCH <= limit <= min(nodes * STRETCH, MOST_NODES)
    ]
    best, least = start.copy(), cost(sample, start)
    best[:STALLING_TRIES, 2] = np.where(start[:, 3], start[:, 2], BRIEF_PROOF)[:STALLING_TRIES]
    while True:
        before = least
        for row, column, limit in options:
            trial = best.copy()
            trial[row, column] = limit
            if (found := cost(sample, trial)) < least:
                best, least = trial, found
        if least == before:
            best[best[:, 3] == 0, 2] = 0  # no try stalls there
            return best


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="in the sample")
    options = parser.parse_args()
    schedules = read_schedules(options.file)
    schedule = named(schedules, options.game)
    rng = np.random.default_rng(options.seed)
    sample = measure(schedule, rng.integers(TUNING_DEALS.start, TUNING_DEALS.stop, options.deals))
    start = np.array([(t["nodes"], *map(t["then_prove"].get, TURN)) for t in schedule["tries"]])
    best = tune(sample, start)
    for limits in (start, best):
        print(f"{limits.tolist()} costs {cost(sample, limits) / options.deals:.1f} a deal")
    for attempt, (nodes, *turn) in zip(schedule["tries"], best.tolist(), strict=True):
        attempt.update(nodes=nodes, then_prove=dict(zip(TURN, turn, strict=True)))
    write_schedules(schedules, options.file)


if __name__ == "__main__":
    main()
