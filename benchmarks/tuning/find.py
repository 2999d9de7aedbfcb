"""Tunes the fast search's weights in freecell/data/weights.json, by an evolution strategy.

    python -m benchmarks.tuning.find freecell          every try of that game's schedule
    python -m benchmarks.tuning.find 8x2 --try 0 1

A schedule's tries run in order, so each is tuned on the deals that the ones before it leave. The
cost is positions searched, not time, so a run repeats exactly. All deals come from TUNING_DEALS,
which no benchmark uses.
"""

import argparse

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
from freecell import Status
from freecell._bridge import read_schedules

# A typical step for a weight. One that counts many cards or ranks moves the score more.
STEP = 60.0
SMALL_STEPS = {
    "anchor": 25.0,
    "anchor_excess": 4.0,
    "anchor_height": 7.0,
    "card_home": 12.0,
    "cell_to_empty_rank": 9.0,
    "crowded_visit": 18.0,
    "free_cell_and_column": 30.0,
    "further_free_cell": 30.0,
    "next_below": 35.0,
    "split_card": 25.0,
    "stacked_card": 12.0,
    "stranded_cell_card": 35.0,
    "to_cells_rank": 7.0,
    "to_empty_rank": 9.0,
}
NUDGE = 0.4  # in steps; larger ones find weights that bear noise, but are not the best without it
MOMENTUM = 0.6
PAIRS = 24  # of opposite nudges, a generation
SAMPLE_NODES = 16_000  # a pair is compared on this many deals, divided by the try's limit
MISS_COST = 3  # times the try's limit


def deals_left(schedule: Schedule, index: int, count: int, rng: np.random.Generator) -> Numbers:
    """Deals that the tries before this one do not win, but that the whole schedule soon wins."""
    found: list[int] = []
    max_states = max(10_000, 10 * schedule["tries"][index]["nodes"])
    while len(found) < count:
        deals = rng.integers(TUNING_DEALS.start, TUNING_DEALS.stop, 1000)
        for attempt in schedule["tries"][:index]:
            deals = deals[~run_try(schedule, attempt, deals)[0]]
        found += deals[run(schedule, deals, max_states)[0] == Status.SOLVED].tolist()
    return np.array(found[:count])


def tune(schedule: Schedule, index: int, options: argparse.Namespace) -> dict[str, int]:
    """Better weights for one of a schedule's tries."""
    attempt = schedule["tries"][index]
    rng = np.random.default_rng(options.seed)
    nodes = attempt["nodes"]
    size = max(6, SAMPLE_NODES // nodes)
    check, pool = np.split(deals_left(schedule, index, options.deals, rng), [options.deals // 5])
    names = list(attempt["weights"])
    steps = np.array([SMALL_STEPS.get(name, STEP) for name in names])

    def weights(point: NDArray[np.float64]) -> dict[str, int]:
        return dict(zip(names, np.rint(point * steps).astype(int).tolist(), strict=True))

    def cost(point: NDArray[np.float64], deals: Numbers) -> float:
        won, states, _ = run_try(schedule, {**attempt, "weights": weights(point)}, deals)
        return float(np.where(won, states, MISS_COST * nodes).mean())

    start = np.array(list(attempt["weights"].values())) / steps
    point, velocity, points = start, np.zeros(len(names)), []
    for generation in range(options.generations):
        nudges = rng.standard_normal((PAIRS, len(names)))
        samples = (rng.choice(pool, size) for _ in nudges)
        gains = np.array(
            [
                cost(point - NUDGE * nudge, deals) - cost(point + NUDGE * nudge, deals)
                for nudge, deals in zip(nudges, samples, strict=True)
            ]
        )
        slope = gains @ nudges / (PAIRS * np.sqrt(np.mean(gains**2)) + 1e-9)
        velocity = MOMENTUM * velocity + (1 - MOMENTUM) * slope
        point = point + options.rate * (1 - 0.7 * generation / options.generations) * velocity
        # Scaling all weights alike changes no choice, so they are held at their size.
        point *= np.linalg.norm(start) / np.linalg.norm(point)
        points.append(point)
    # The costs are noisy, so the mean of the last third beats the last point.
    best = np.mean(points[-max(1, len(points) // 3) :], axis=0)
    print(f"try {index}: a deal cost {cost(start, check):.1f}, now {cost(best, check):.1f}")
    return weights(best)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--try", dest="indexes", type=int, nargs="+", help="only these tries")
    parser.add_argument("--deals", type=int, default=2000, help="to draw the samples from")
    parser.add_argument("--generations", type=int, default=200)
    parser.add_argument("--rate", type=float, default=0.3, help="of learning, at the start")
    options = parser.parse_args()
    schedules = read_schedules(options.file)
    schedule = named(schedules, options.game)
    for index in options.indexes or range(len(schedule["tries"])):
        schedule["tries"][index]["weights"] = tune(schedule, index, options)
        write_schedules(schedules, options.file)


if __name__ == "__main__":
    main()
