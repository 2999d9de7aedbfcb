"""Trains a network of the beam search that finds short wins, and writes it into the engine.

    python -m benchmarks.tuning.beam freecell                  or relatives, or runs
    python -m benchmarks.tuning.beam runs --start freecell     from another network's weights
    python -m benchmarks.tuning.beam freecell --start nothing  after a change of features

Training goes on from the weights in the engine, in rounds. In each, the beam plays new deals with
the network so far. Every state on a win enters a "contest" against rivals from its layer, and the
network is fitted to pick the winners out. All deals come from TUNING_DEALS, which no benchmark
uses. It needs Cython and a C compiler. A round of the default size takes about 15 seconds.
"""

import argparse
import importlib
import itertools
import re
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, cast

import numpy as np
from Cython.Build import cythonize
from numpy.typing import NDArray
from setuptools import Distribution, Extension

from benchmarks._common import TUNING_DEALS
from freecell._core import cpu_level
from freecell.rules import Rules, engine_code

Floats = NDArray[np.float32]

HERE = Path(__file__).resolve().parent
ENGINE = HERE.parents[1] / "freecell" / "_engine"
WEIGHTS = ENGINE / "shorten" / "weights"

# The games that each network learns from. A game that is listed twice is played twice as often.
GAMES = {
    "freecell": ["8x4"] * 14 + ["8x3", "8x2", "8x2", "8x1", "8x1", "8x6"],
    "relatives": [
        *("bakers_game", "bakers_game", "eight_off", "seahaven", "forecell", "fan", "bakers_dozen"),
        *("beleaguered_castle", "streets_and_alleys", "6x4", "7x4", "9x1", "10x2", "5x8"),
        "build=any cells=2 fill=kings",
    ],
    "runs": [
        *["8x4"] * 8,
        *("8x3", "8x2", "8x2", "8x1", "7x4", "6x4", "relaxed_freecell", "relaxed_seahaven"),
        *("bakers_game", "bakers_game", "seahaven", "eight_off", "forecell", "beleaguered_castle"),
    ],
}
RIVALS = 15
EVEN_SHARE = 0.2  # of the rivals are drawn evenly, and the rest by the network's chances
EPOCHS = 4
BATCH = 256  # contests
RATE = 0.006
DECAY = 0.05
MAX_OUTPUT = 2000  # so that the engine's sum of the units fits in 32 bits


class Contests(NamedTuple):
    """The axes are contest, contestant and feature. The first contestant is on the win."""

    features: NDArray[np.int8]
    detours: Floats  # the fewest of any win through the contestant
    stands_for: Floats  # the logarithm of how many of the layer's nodes a contestant represents
    earliness: Floats  # the share of the deck that is anchored


class Network(NamedTuple):
    """As in freecell/_engine/shorten/network.pxd, but not yet scaled to whole numbers."""

    inputs: Floats
    outputs: Floats  # a row of early weights and one of late weights; the last is for detours


def build(folder: str) -> ModuleType:
    extension = Extension(
        "_beam",
        [str(HERE / "beam_player.pyx")],
        include_dirs=[str(ENGINE)],
        extra_compile_args=["-O3", "-g0", "-march=native", *["-DFC_HAS_AVX2"] * (cpu_level() > 0)],
    )
    modules = cythonize(
        [extension],
        build_dir=folder,
        include_path=[str(HERE.parents[1])],
        compiler_directives={"language_level": 3, "cdivision": True},
        quiet=True,
    )
    command: Any = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = folder
    command.ensure_finalized()
    command.run()
    sys.path.insert(0, folder)
    return importlib.import_module("_beam")


def whole_numbers(network: Network, beam: ModuleType) -> tuple[NDArray[np.int16], ...]:
    unit_scale, score_scale = beam.SCALES
    outputs = np.clip(network.outputs * score_scale, -MAX_OUTPUT, MAX_OUTPUT)
    return tuple(np.round(part).astype(np.int16) for part in (network.inputs * unit_scale, outputs))


def read_network(path: Path, beam: ModuleType) -> Network:
    (features, units), (unit_scale, score_scale) = beam.SHAPE, beam.SCALES
    numbers = np.array(re.findall(r"-?\d+", path.read_text().partition("*/")[2]), dtype=np.float32)
    inputs, outputs = np.split(numbers, [features * units])
    return Network(inputs.reshape(-1, units) / unit_scale, outputs.reshape(2, -1) / score_scale)


def write_network(path: Path, network: Network, beam: ModuleType, command: str) -> None:
    def braced(row: NDArray[np.int16]) -> str:
        return textwrap.fill("{" + ", ".join(map(str, row)) + "},", 100, subsequent_indent=" ")

    inputs, outputs = whole_numbers(network, beam)
    rows = ["{", *map(braced, inputs), "},", *map(braced, outputs)]
    path.write_text("\n".join([f"/* Last trained by\n   {command} */", *rows, ""]))


def untrained(beam: ModuleType, rng: np.random.Generator) -> Network:
    """A network that scores a state by its detours, and a little noise."""
    features, units = beam.SHAPE
    outputs = np.tile([*rng.choice([-0.3, 0.3], units), 1], (2, 1))
    inputs = rng.normal(0, 0.005, (features, units))
    return Network(inputs.astype(np.float32), outputs.astype(np.float32))


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return cast(Floats, powers / powers.sum(axis=-1, keepdims=True))


def contests_of_win(player: Any, rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    """The fields of Contests for each state on the player's last win that had enough rivals."""
    for anchored, winners in player.winners().items():
        scores = player.scores(anchored)
        if len(scores) < 3 * RIVALS + len(winners):
            continue
        odds = (1 - EVEN_SHARE) * softmax(-scores) + EVEN_SHARE / len(scores)
        odds[winners] = 0
        odds *= RIVALS / odds.sum()  # how often each is drawn, on average
        for winner in winners:
            rivals = np.searchsorted(odds.cumsum(), np.arange(RIVALS) + rng.uniform(0.001, 0.999))
            chosen = player.rows(anchored, [winner, *rivals.tolist()])
            features = np.minimum(chosen[:, :-1], 127).astype(np.int8)
            yield features, chosen[:, -1], np.append(0, -np.log(odds[rivals])), anchored / 52


def play(
    beam: ModuleType, network: Network, name: str, deals: range, width: int
) -> tuple[Contests, list[int]]:
    """Play deals of a network's games in turn. Return the contests, and the wins' lengths."""
    player = beam.Player(np.concatenate(whole_numbers(network, beam), axis=None))
    games = itertools.cycle(engine_code(Rules.named(game)) for game in GAMES[name])
    rng = np.random.default_rng(deals[0])
    lengths, rows = [], list[tuple[Any, ...]]()
    for number, game in zip(deals, games, strict=False):
        if (length := player.play(number, game, name == "runs", width)) is not None:
            lengths.append(length)
            rows += contests_of_win(player, rng)
    features, *others = zip(*rows, strict=True)
    return Contests(np.array(features), *(np.array(o, dtype=np.float32) for o in others)), lengths


def gradient(network: Network, batch: Contests) -> tuple[float, Network]:
    """The mean of minus the log of the chance given to each winner, and its gradient."""
    contests, size, _ = batch.features.shape
    features = batch.features.reshape(contests * size, -1).astype(np.float32)
    units = np.maximum(features @ network.inputs, 0).reshape(contests, size, -1)
    blend = np.stack([batch.earliness, 1 - batch.earliness], axis=1)
    outputs = blend @ network.outputs
    scores = (units @ outputs[:, :-1, None])[..., 0] + batch.detours * outputs[:, -1:]
    chances = softmax(batch.stands_for - scores)
    loss = -np.log(chances[:, 0] + 1e-9).mean()
    by_score = -chances / contests
    by_score[:, 0] += 1 / contests
    by_output = np.column_stack(
        [(by_score[:, None] @ units)[:, 0], (by_score * batch.detours).sum(axis=1)]
    )
    by_unit = (units > 0) * by_score[..., None] * outputs[:, None, :-1]
    return loss, Network(features.T @ by_unit.reshape(contests * size, -1), blend.T @ by_output)


def fit(network: Network, contests: Contests, rng: np.random.Generator) -> float:
    """Train a network in place, by Adam with weight decay. Return its loss in the last epoch."""
    # The weights change as if each feature had mean 0 and deviation 1. The first feature is always
    # 1, so it can take the means. The weights of one that never varies only decay.
    sample = contests.features[:, 1].astype(np.float32)
    deviation = sample.std(axis=0)
    scaling = np.diag(np.where(deviation > 0, 1 / np.maximum(deviation, 0.5), 0))
    scaling[0] = -sample.mean(axis=0) * scaling.diagonal()
    scaling[0, 0] = 1
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    batches = max(len(sample) // BATCH, 1)
    epochs = (np.array_split(rng.permutation(len(sample)), batches) for _ in range(EPOCHS))
    losses = []
    for done, chosen in enumerate(itertools.chain.from_iterable(epochs)):
        loss, slopes = gradient(network, Contests._make(field[chosen] for field in contests))
        losses.append(loss)
        rate = RATE * min(done / 50, 1 - done / (EPOCHS * batches))
        for i, slope in enumerate((scaling.T @ slopes.inputs, slopes.outputs)):
            means[i] += 0.1 * (slope - means[i])
            squares[i] += 0.01 * (slope**2 - squares[i])
            change = rate * means[i] / (np.sqrt(squares[i]) + 1e-8)
            network[i][:] -= scaling @ change if i == 0 else change
        network.inputs[:] *= 1 - rate * DECAY
        network.outputs[:, :-1] *= 1 - rate * DECAY
    return float(np.mean(losses[-batches:]))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("network", choices=GAMES)
    parser.add_argument("--start", choices=[*GAMES, "nothing"], help="by default, the same network")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--deals", type=int, default=1000, help="in each round")
    parser.add_argument("--width", type=int, default=192, help="of the beam")
    parser.add_argument("--seed", type=int, default=1, help="1 to 99; each has its own deals")
    parser.add_argument("--output", type=Path, help="instead of the engine's file")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        beam = build(folder)
    rng = np.random.default_rng(args.seed)
    if args.start == "nothing":
        network = untrained(beam, rng)
    else:
        network = read_network(WEIGHTS / f"{args.start or args.network}.h", beam)
    command = " ".join(["python -m benchmarks.tuning.beam", *sys.argv[1:]])
    played = []
    for done in range(args.rounds):
        deals = TUNING_DEALS[args.seed * 1_000_000 + done * args.deals :][: args.deals]
        contests, lengths = play(beam, network, args.network, deals, args.width)
        played.append(contests)
        loss = fit(network, Contests(*map(np.concatenate, zip(*played, strict=True))), rng)
        write_network(args.output or WEIGHTS / f"{args.network}.h", network, beam, command)
        print(f"won {len(lengths)} deals in {np.mean(lengths):.2f} moves; loss {loss:.3f}")


if __name__ == "__main__":
    main()
