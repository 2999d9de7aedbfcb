"""Tunes the fast search's weights in freecell/data/weights.json, by an evolution strategy.

    python -m benchmarks.tuning.find --cells 4      every try of the schedule for four cells
    python -m benchmarks.tuning.find --cells 2 --try 0 1

A schedule's tries run in order, so each is tuned on the deals that the ones before it leave. The
cost is positions searched, not time, so a run repeats exactly. All deals come from TUNING_DEALS,
which no benchmark uses.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks._common import TUNING_DEALS
from freecell import Status, _core, solve_many
from freecell._bridge import WEIGHTS_FILE, make_request
from freecell.rules import engine_code, resolve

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
    "next_below": 35.0,
    "stacked_card": 12.0,
    "stranded_cell_card": 35.0,
    "to_cells_rank": 7.0,
    "to_empty_rank": 9.0,
}
# Scaling all weights alike changes no choice, so they are held at this mean size, in steps.
SCALE = 5.5
MOMENTUM = 0.6
PAIRS = 24  # of opposite nudges, a generation
SAMPLE_NODES = 16_000  # a pair is compared on this many deals, divided by the try's limit
MISS_COST = 3  # times the try's limit

Try = dict[str, Any]
Numbers = NDArray[np.int64]


def search(attempt: Try, deals: Numbers, cells: int) -> tuple[NDArray[np.bool_], Numbers]:
    """Which deals one try wins, and the positions that each takes."""
    schedule = {"tries": [attempt]}
    solver = _core.Solver(_core.Strategy([schedule] * 8))
    answers, limits = np.zeros((2, len(deals)), np.uint8)
    states = np.zeros(len(deals), np.int64)
    details = np.zeros((len(deals), 0), np.int32)
    job = _core.Job(
        _core.Starts(deals, engine_code(resolve(None, cells))), answers, limits, states, details
    )
    solver.run_rows(make_request(_core.Task.FAST, attempt["nodes"]), job, 0, len(deals))
    return answers == 1, states


def deals_left(earlier: list[Try], cells: int, count: int, rng: np.random.Generator) -> Numbers:
    """Deals that the earlier tries do not win, less those that are quickly proved impossible."""
    found: list[int] = []
    while len(found) < count:
        deals = rng.integers(TUNING_DEALS.start, TUNING_DEALS.stop, 10_000)
        for attempt in earlier:
            deals = deals[~search(attempt, deals, cells)[0]]
        batch = solve_many(deals, cells=cells, workers=1, max_states=10_000)
        found += deals[batch.status != Status.UNSOLVABLE].tolist()
    return np.array(found[:count])


def tune(tries: list[Try], options: argparse.Namespace) -> dict[str, int]:
    """Better weights for the last of these tries."""
    *earlier, attempt = tries
    rng = np.random.default_rng(options.seed)
    nodes = attempt["nodes"]
    size = max(6, SAMPLE_NODES // nodes)
    pool = deals_left(earlier, options.cells, max(1000, size * size), rng)
    names = list(attempt["weights"])
    steps = np.array([SMALL_STEPS.get(name, STEP) for name in names])

    def weights(point: NDArray[np.float64]) -> dict[str, int]:
        return dict(zip(names, np.rint(point * steps).astype(int).tolist(), strict=True))

    def cost(point: NDArray[np.float64], deals: Numbers) -> float:
        won, states = search({**attempt, "weights": weights(point)}, deals, options.cells)
        return float(np.where(won, states, MISS_COST * nodes).mean())

    start = np.array(list(attempt["weights"].values())) / steps
    point, velocity, points = start, np.zeros(len(names)), []
    for generation in range(options.generations):
        nudges = rng.standard_normal((PAIRS, len(names)))
        samples = (rng.choice(pool, size) for _ in nudges)
        gains = np.array(
            [
                cost(point - nudge, deals) - cost(point + nudge, deals)
                for nudge, deals in zip(nudges, samples, strict=True)
            ]
        )
        slope = gains @ nudges / (PAIRS * np.sqrt(np.mean(gains**2)) + 1e-9)
        velocity = MOMENTUM * velocity + (1 - MOMENTUM) * slope
        point = point + options.rate * (1 - 0.7 * generation / options.generations) * velocity
        point *= SCALE / np.sqrt(np.mean(point**2))
        points.append(point)
    # The costs are noisy, so the mean of the last third beats the last point.
    best = np.mean(points[-max(1, len(points) // 3) :], axis=0)
    check = pool[:20_000]
    print(f"try {len(earlier)}: a deal cost {cost(start, check):.1f}, now {cost(best, check):.1f}")
    return weights(best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cells", type=int, default=4, help="whose schedule to tune")
    parser.add_argument("--try", dest="indexes", type=int, nargs="+", help="only these tries")
    parser.add_argument("--generations", type=int, default=200)
    parser.add_argument("--rate", type=float, default=1.5, help="of learning, at the start")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--file", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    schedules = json.loads(options.file.read_bytes())
    tries = next(schedule for schedule in schedules if options.cells in schedule["cells"])["tries"]
    for index in options.indexes or range(len(tries)):
        tries[index]["weights"] = tune(tries[: index + 1], options)
        options.file.write_text(json.dumps(schedules, indent=1) + "\n")


if __name__ == "__main__":
    main()
