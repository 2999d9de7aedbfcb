"""Trains the policies of the search in lanes, and writes freecell/_engine/lanes/policies.c.

    python -m benchmarks.tuning.policies

Each policy is trained on deals that all the earlier ones of its cascade lose, by evolution
strategies: try small random changes to the weights, in opposite pairs, and move towards those that
cost less. The cost is the positions searched, plus a charge for each deal that is not won. The
deals come from TUNING_DEALS, and the seed fixes the result. It takes about two minutes with
AVX-512. Rebuild the package afterwards.
"""

import argparse
import itertools
import shlex
import struct
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks._common import TUNING_DEALS
from freecell import Rules, _core
from freecell.rules import engine_code

Floats = NDArray[np.float64]
Deals = NDArray[np.int64]
# A trained number's first guess, and what each unit of it adds to the entries of its field.
Part = tuple[float, Floats]

LANES = Path(__file__).parents[2] / "freecell" / "_engine" / "lanes"
INDEX = np.arange(16)


class Reach(NamedTuple):
    """The fields of FcPolicy that are chosen, and not trained."""

    lead: int
    queued: int
    remembered: int
    nodes: int


class Stage(NamedTuple):
    """A round of a cascade, and how it is trained."""

    reach: Reach
    charge: int  # for a deal that is not won: about the positions that later rounds spend on one
    generations: int
    sample: int  # deals that each changed policy searches


def later_stages(*nodes: int, work: int) -> list[Stage]:
    """Searches of so many positions. Each is trained for `work` divided by those generations."""
    return [
        Stage(Reach(1 + turn % 2, 24, min(most // 2, 200), most), 2 * most, work // most, 128)
        for turn, most in enumerate(nodes, 1)
    ]


# By the number of cells. With fewer, nearly all the time goes to deals that the lanes cannot win.
CASCADES = {
    4: [
        Stage(Reach(13, 0, 6, 60), 130, 2000, 384),
        Stage(Reach(4, 6, 40, 127), 220, 2500, 256),
        Stage(Reach(2, 12, 72, 200), 420, 1000, 192),
        *later_stages(250, 300, 400, 500, 500, 600, 600, 700, work=110_000),
    ],
    3: [
        Stage(Reach(3, 8, 48, 127), 400, 800, 192),
        *later_stages(250, 400, 600, 800, work=70_000),
    ],
}
# Then these stages, counted from 0, run again with another lead, which makes other moves.
ENCORES = {4: [(3, 1), (4, 3), (5, 1), (6, 3), (7, 1), (2, 1), (1, 1), (8, 3)]}

PAIRS = 16  # of opposite changes in each generation
SPREAD = 2.5  # the size of a change to each weight
STRIDE = 0.7  # how far the first generation moves; later ones move less and less
MOMENTUM = 0.7
SHRINK, SHAKE = 0.9, 3.0  # a later policy starts from the last one, made smaller and changed
PLAYOUT_SHAKE = 8.0
POOL = 60  # a policy is trained on so many samples of deals, if there are as many
MOST_DEALT = 15_000_000
BLOCK = 50_000


def curve(guesses: dict[int, float]) -> list[Part]:
    """A table that is trained at a few of its indices, and runs straight between them."""
    points = sorted(guesses)
    units = np.eye(len(points))
    return [(guesses[at], np.interp(INDEX, points, units[i])) for i, at in enumerate(points)]


def facts(base: float, *guesses: float) -> list[Part]:
    """A table with a weight for each bit of its index, and for each pair of bits."""
    bits = [1.0 * (INDEX >> i & 1) for i in range(len(guesses))]
    pairs = [(0.0, one * other) for one, other in itertools.combinations(bits, 2)]
    # A fact holds about one time in four, so its weight leaves the table's mean alone.
    singles = [(guess, bit - 0.25) for guess, bit in zip(guesses, bits, strict=True)]
    return [(base + sum(guesses) / 4, np.ones(16)), *singles, *pairs]


def by_room(cells: list[float], spaces: list[float]) -> list[Part]:
    """A table with a weight for each number of free cells, and of empty columns."""
    return [
        *((guess, 1.0 * (free == INDEX % 5)) for free, guess in enumerate(cells)),
        *((guess, 1.0 * (empty == INDEX // 5)) for empty, guess in enumerate(spaces)),
        *((0.0, 1.0 * (tight == INDEX)) for tight in (0, 1, 5)),
    ]


def single(guess: float) -> list[Part]:
    return [(guess, np.ones(1))]


# The trained fields of FcPolicy, in order.
FIELDS = {
    "uncover.height": curve({1: 40, 2: 22, 3: 0, 4: -15, 5: -28, 7: -35}),
    "uncover.blockers": curve({0: -4, 1: 0, 2: 2, 5: 10}),
    "uncover.over": curve({0: 0, 1: 0, 4: 0, 12: 9}),
    "uncover.lowest": curve({0: 5, 2: -10, 5: 0, 10: -4, 13: 5}),
    "uncover.near": facts(-23, 22, 36, 19, 16),
    "uncover_far": facts(-4, 12, 6, 14),
    "uncover_home": facts(0, 14, 4, 0),
    "parent_rank": curve({1: 36, 7: 31, 13: 31}),
    "parent_part": curve(
        dict(enumerate([20, 20, 50, 50, -120, -70, -110, -25, *[-120, -95, -115, -45] * 2]))
    ),
    "space_room": by_room([-7, 0, 4, 6, 7], [0, -12, 4]),
    "space_rank": curve({1: -9, 7: -3, 12: -1, 13: 0}),
    "space_length": curve({0: -6, 1: 4, 4: 30}),
    "lift_cells": curve(
        {f - 1 + 4 * on: 10 * f - 22 * on - 25 for on in range(4) for f in range(on + 1, 5)}
    ),
    "lift_rank": curve({1: 12, 7: 2, 12: -2, 13: -13}),
    "fill_room": by_room([5, -20, -22, -25, -25], [0, -20, -10]),
    "fill_rank": curve({1: 0, 7: 0, 12: 4, 13: 22}),
    "fill_takes": facts(0, 22, 36),
    "value.height": curve({0: 24, 1: 24, 2: 16, 3: 8, 5: -10, 7: -25}),
    "value.blockers": curve({0: 20, 1: 10, 2: 0, 5: -25}),
    "value.over": curve({0: 10, 1: 0, 4: -4, 12: -12}),
    "value.lowest": curve({0: -8, 2: -3, 5: 0, 10: 0, 13: 0}),
    "value.near": facts(0, 4, 4, 1, 1),
    "value_room": by_room([-50, -32, -20, -10, -2], [0, 20, 35]),
    "value_home": curve({0: -30, 1: -20, 3: -5, 5: 10, 10: 40}),
    "value_cell": curve({0: 0, 7: 0, 12: -2, 13: -4}),
    "value_crowded": curve({0: 0, 1: -4, 4: -10, 15: -30}),
    "home": single(25),
    "pass": single(30),
    "tried": single(60),
    "hopeless": single(-100),
}
SIZES = {name: len(parts[0][1]) for name, parts in FIELDS.items()}
FIRST_WEIGHTS = np.array([guess for parts in FIELDS.values() for guess, _ in parts], float)


def expansion() -> Floats:
    """The matrix that turns the trained numbers into the entries of the fields."""
    total, ends = sum(SIZES.values()), itertools.accumulate(SIZES.values())
    return np.array(
        [
            np.pad(unit, (end - len(unit), total - end))
            for parts, end in zip(FIELDS.values(), ends, strict=True)
            for _, unit in parts
        ]
    )


EXPANSION = expansion()


def entries(weights: Floats) -> NDArray[np.int8]:
    table: NDArray[np.int8] = np.rint(weights @ EXPANSION).clip(-127, 127).astype(np.int8)
    return table


def search(
    table: NDArray[np.int8], reach: Reach, cells: int, deals: Deals
) -> tuple[NDArray[np.bool_], int]:
    """Which deals a policy wins, and the positions that it searches."""
    starts = _core.Starts(deals, GAMES[cells])
    won, nodes = _core.search_in_lanes(starts, table.tobytes() + struct.pack("=BBBxH", *reach))
    return np.frombuffer(won, np.bool_), nodes


GAMES = [engine_code(Rules(cells=cells)) for cells in range(5)]


def train(
    weights: Floats, stage: Stage, cells: int, pool: Deals, rng: np.random.Generator
) -> Floats:
    """Lower a policy's cost on a pool of deals."""

    def cost(table: NDArray[np.int8], first: int) -> int:
        won, nodes = search(table, stage.reach, cells, pool[first : first + stage.sample])
        return nodes - stage.charge * int(np.count_nonzero(won))

    velocity = np.zeros_like(weights)
    for generation in range(stage.generations):
        changes = rng.standard_normal((PAIRS, len(weights)))
        ups, downs = entries(weights + SPREAD * changes), entries(weights - SPREAD * changes)
        firsts = rng.integers(max(1, len(pool) - stage.sample), size=PAIRS)
        gains = np.array([cost(downs[i], at) - cost(ups[i], at) for i, at in enumerate(firsts)])
        slope = gains @ changes / np.sqrt(gains @ gains + 1)
        velocity = MOMENTUM * velocity + (1 - MOMENTUM) * slope
        weights = weights + STRIDE * (1.03 - generation / stage.generations) * velocity
    return weights


def train_cascade(cells: int, effort: float, seed: int) -> Iterator[tuple[NDArray[np.int8], Reach]]:
    """Train the rounds for a number of cells, each on the deals that are left by then."""
    rng = np.random.default_rng([seed, cells])
    trained: list[tuple[NDArray[np.int8], Reach]] = []
    weights, pool, dealt = FIRST_WEIGHTS, np.empty(0, np.int64), 0
    for stage in CASCADES[cells]:
        wanted = POOL * stage.sample * (1 if trained else 20)
        while len(pool) < wanted * effort and dealt < MOST_DEALT:
            deals = np.arange(BLOCK) + TUNING_DEALS[dealt]
            for policy in trained:
                deals = deals[~search(*policy, cells, deals)[0]]
            pool, dealt = np.concatenate([pool, deals]), dealt + BLOCK
        if trained and trained[-1][1].queued:
            weights = SHRINK * weights + SHAKE * rng.standard_normal(len(weights))
        shortened = stage._replace(generations=round(effort * stage.generations))
        weights = train(weights, shortened, cells, pool, rng)
        trained.append((entries(weights), stage.reach))
        won, nodes = search(*trained[-1], cells, pool)
        pool = pool[~won]
        print(
            f"{cells} cells, round {len(trained)}: {nodes / dealt:.2f} positions for each deal of"
            f" a batch, and {len(pool) / dealt:.4%} are left",
            flush=True,
        )
        yield trained[-1]
        if not stage.reach.queued:
            # A second playout wins some of the first one's losses for less than a search would.
            # The searches are trained on those too.
            aside = np.random.default_rng([seed, cells, len(trained)])
            shaken = weights + PLAYOUT_SHAKE * aside.standard_normal(len(weights))
            yield entries(train(shaken, shortened, cells, pool, aside)), stage.reach
    for index, lead in ENCORES.get(cells, ()):
        yield trained[index][0], Reach(lead, 32, 200, 800)


def as_c(cascades: dict[int, list[tuple[NDArray[np.int8], Reach]]], command: str) -> str:
    """The text of policies.c."""
    lines = [f"/* Generated by: {command} */", "", '#include "policy.h"']
    for cells, policies in cascades.items():
        lines += ["", f"static const FcPolicy CELLS_{cells}[] = {{"]
        for table, reach in policies:
            fields = [f".{name}={value}" for name, value in reach._asdict().items()]
            values = iter(table.tolist())
            for name, size in SIZES.items():
                text = ",".join(str(next(values)) for _ in range(size))
                fields.append(f".{name}={{{text}}}" if size > 1 else f".{name}={text}")
            text = f"{{{', '.join(fields)}}},"
            lines += textwrap.wrap(text, 100, initial_indent=" " * 4, subsequent_indent=" " * 5)
        lines.append("};")
    lines += ["", f"const FcCascade fc_cascades[{len(GAMES)}] = {{"]
    lines += [
        f"    [{cells}] = {{CELLS_{cells}, {len(each)}}}," for cells, each in cascades.items()
    ]
    return "\n".join([*lines, "};", ""])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--effort", type=float, default=1, help="scales the generations and deals")
    parser.add_argument("--rounds", type=int, help="the most to train for each number of cells")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=LANES / "policies.c")
    args = parser.parse_args()
    cascades = {
        cells: list(itertools.islice(train_cascade(cells, args.effort, args.seed), args.rounds))
        for cells in CASCADES
    }
    command = shlex.join(["python", "-m", "benchmarks.tuning.policies", *sys.argv[1:]])
    args.output.write_text(as_c(cascades, command))


if __name__ == "__main__":
    main()
