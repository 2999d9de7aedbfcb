"""Trains the playouts' policies, and writes them to freecell/_engine/lanes/policies.c.

    python -m benchmarks.tuning.policies

Each policy is trained on deals that all the earlier ones lose, by evolution strategies: try small
random changes to the weights, in opposite pairs, and move towards those that win more deals. The
deals come from TUNING_DEALS, and the seed fixes the result. It takes about three
minutes with AVX-512. Rebuild the package afterwards.
"""

import argparse
import shlex
import sys
import textwrap
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks._common import TUNING_DEALS
from freecell import _core

Floats = NDArray[np.float64]
Layouts = NDArray[np.uint8]

LANES = Path(__file__).parents[2] / "freecell" / "_engine" / "lanes"

# The fields of FcPolicy in order, each with its first guess. A table is trained at a few of its
# indices, and runs straight between them.
FIRST_GUESS: dict[str, dict[int, float] | float] = {
    "depth": {0: 10, 1: 12, 2: 6, 3: 2, 4: 0, 6: 0},
    "disorder": {0: 0, 1: 1, 4: 2, 12: 6},
    "lowest": {0: 6, 2: 3, 5: 0, 14: 0},
    "distance[0]": {0: 14, 1: 3, 3: 0, 12: 0},
    "distance[1]": {0: 8, 1: 2, 3: 0, 12: 0},
    "distance[2]": {0: 4, 1: 1, 3: 0, 12: 0},
    "no_parent[0]": -16,
    "no_parent[1]": -8,
    "no_parent[2]": -4,
    "no_cell_child[0]": -16,
    "no_cell_child[1]": -8,
    "no_cell_child[2]": -4,
    "home_lead": {0: 100, 1: 90, 2: 70, 5: 50},
    "parent_rank": {1: 80, 13: 80},
    "space_count": {1: 40, 2: 45, 3: 50},
    "space_rank": {1: -10, 7: -2, 12: 8, 13: 12},
    "space_length": {0: 0, 1: 3, 4: 8},
    "cell_room": {1: 20, 2: 35, 3: 45, 4: 50},
    "cell_rank": {1: 0, 7: -4, 12: -8, 13: -8},
    "cell_distance": {0: 3, 1: 3, 3: 0, 12: 0},
    "cell_length": {0: 0, 1: 0, 3: 0},
    "cell_frees_home": -10,
    "return_room": {0: 10, 1: 0, 3: -10},
    "return_rank": {1: -10, 7: 0, 12: 12, 13: 15},
    "return_no_cell_child": -20,
    "return_no_run_child": -15,
}
SIZES = {name: 16 if isinstance(guess, dict) else 1 for name, guess in FIRST_GUESS.items()}

PAIRS = 16  # of opposite changes in each generation
SAMPLE = 512  # deals that each changed policy plays
SPREAD = 3.5  # the size of a change to each weight
STRIDE = 1.6  # how far the first generation moves; later ones move less and less
MOMENTUM = 0.7
SHAKE = 10.0  # the random change from the first policy with which each later one starts
POOL = 40_000  # deals that a policy is trained on


def first_guess() -> tuple[Floats, Floats]:
    """The trained weights' first values, and the matrix that turns them into an FcPolicy."""
    weights, rows, offset = [], [], 0
    for name, size in SIZES.items():
        guess = FIRST_GUESS[name]
        points = guess if isinstance(guess, dict) else {0: guess}
        for unit in np.eye(len(points)):
            row = np.zeros(sum(SIZES.values()))
            row[offset : offset + size] = np.interp(range(size), list(points), unit)
            rows.append(row)
        weights += points.values()
        offset += size
    return np.array(weights, float), np.array(rows)


FIRST_WEIGHTS, EXPANSION = first_guess()


def as_policy(weights: Floats) -> NDArray[np.int8]:
    return np.rint(weights @ EXPANSION).clip(-127, 126).astype(np.int8)


def wins(policy: NDArray[np.int8], layouts: Layouts) -> NDArray[np.bool_]:
    won = _core.play_layouts(layouts.tobytes(), policy.tobytes())
    return np.frombuffer(won, np.bool_)


def train(weights: Floats, pool: Layouts, generations: int, rng: np.random.Generator) -> Floats:
    """Improve the share of a pool of deals that a policy wins."""
    velocity = np.zeros_like(weights)
    for generation in range(generations):
        changes = rng.standard_normal((PAIRS, len(weights)))
        ups, downs = as_policy(weights + SPREAD * changes), as_policy(weights - SPREAD * changes)
        gains = np.zeros(PAIRS)
        for pair, start in enumerate(rng.integers(len(pool) - SAMPLE, size=PAIRS)):
            sample = pool[start : start + SAMPLE]
            gains[pair] = wins(ups[pair], sample).sum() - wins(downs[pair], sample).sum()
        slope = gains @ changes / np.sqrt(gains @ gains + 1)
        velocity = MOMENTUM * velocity + (1 - MOMENTUM) * slope
        weights = weights + STRIDE * (1.05 - generation / generations) * velocity
    return weights


class Losses:
    """The tuning deals that every policy so far has lost."""

    def __init__(self) -> None:
        self.policies: list[NDArray[np.int8]] = []
        self.layouts: Layouts = np.empty((0, 52), np.uint8)
        self.dealt = 0

    def pool(self) -> Layouts:
        """At least POOL of them, dealing more as needed."""
        while len(self.layouts) < POOL:
            numbers = TUNING_DEALS[self.dealt : self.dealt + POOL]
            self.dealt += POOL
            new = np.frombuffer(b"".join(map(_core.deal_cards, numbers)), np.uint8).reshape(-1, 52)
            for policy in self.policies:
                new = new[~wins(policy, new)]
            self.layouts = np.concatenate([self.layouts, new])
        return self.layouts

    def add(self, policy: NDArray[np.int8]) -> None:
        self.policies.append(policy)
        self.layouts = self.layouts[~wins(policy, self.layouts)]


def as_c(policies: list[NDArray[np.int8]], command: str) -> str:
    """The text of policies.c."""
    lines = [f"/* Generated by: {command} */", "", '#include "playout.h"', ""]
    lines.append("const FcPolicy fc_policies[] = {")
    for policy in policies:
        values, fields = iter(policy.tolist()), []
        for name, size in SIZES.items():
            text = ",".join(str(next(values)) for _ in range(size))
            fields.append(f".{name}={{{text}}}" if size > 1 else f".{name}={text}")
        text = f"{{{', '.join(fields)}}},"
        lines += textwrap.wrap(text, 100, initial_indent=" " * 4, subsequent_indent=" " * 5)
    return "\n".join([*lines, "};", f"const int fc_policy_count = {len(policies)};", ""])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--policies", type=int, default=32, help="how many to train")
    parser.add_argument("--first", type=int, default=3000, help="generations for the first policy")
    parser.add_argument("--later", type=int, default=900, help="generations for each later one")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=LANES / "policies.c")
    args = parser.parse_args()
    command = shlex.join(["python", "-m", "benchmarks.tuning.policies", *sys.argv[1:]])

    rng = np.random.default_rng(args.seed)
    losses = Losses()
    first = weights = train(FIRST_WEIGHTS, losses.pool(), args.first, rng)
    for number in range(1, args.policies + 1):
        if number > 1:
            shaken = first + SHAKE * rng.standard_normal(len(first))
            weights = train(shaken, losses.pool(), args.later, rng)
        losses.add(as_policy(weights))
        print(
            f"policy {number}: {len(losses.layouts) / losses.dealt:.2%} of deals left", flush=True
        )
        args.output.write_text(as_c(losses.policies, command))


if __name__ == "__main__":
    main()
