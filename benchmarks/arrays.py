"""Times `Tables.step`, masks included, beside fc-solve (Debian: freecell-solver-bin).

Each game takes random legal actions, and begins again when it is stuck. Only `step` is timed.
"""

import argparse
import time

import numpy as np
from _common import fc_solve_range
from compare import timed

import freecell

GOAL = 600  # steps in the time that fc-solve takes for one deal


def seconds_a_step(games: int, rounds: int, rules: str) -> float:
    """The CPU time of one game's step, which works out its new mask."""
    tables = freecell.Tables(range(games), rules=rules, scheme="random")
    rng = np.random.default_rng(1)
    spent = 0.0
    for _ in range(rounds):
        tables.reset(tables.finished)
        actions = tables.sample(seed=rng)
        start = time.process_time()
        tables.step(actions)
        spent += time.process_time() - start
    return spent / (games * rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4096)
    parser.add_argument("--rounds", type=int, default=300, help="steps of each game")
    parser.add_argument("--rules", default="freecell")
    parser.add_argument("--deals", type=int, default=5000, help="deals for fc-solve")
    args = parser.parse_args()
    seconds, _ = timed(lambda: fc_solve_range(range(1, args.deals + 1)), 3, "cpu")
    theirs, ours = seconds / args.deals, seconds_a_step(args.games, args.rounds, args.rules)
    print(f"fc-solve -l lg: {theirs * 1e6:.0f} µs a deal")
    print(f"Tables of {args.games:,} games: {ours * 1e9:.0f} ns a step")
    print(f"{theirs / ours:,.0f} steps in the time of one deal (goal: {GOAL})")


if __name__ == "__main__":
    main()
