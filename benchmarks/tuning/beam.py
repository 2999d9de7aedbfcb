"""Fit the weights of the beam search that finds short wins.

    python benchmarks/tuning/beam.py

A wide beam plays deals with the weights in freecell/_engine/shorten/weights.pxd. Each state on its
win is set against random rivals from its layer, and the weights are fitted to pick it out
(softmax regression). They are printed, to be pasted into that file. The deals are above
5,000,000,000, where no benchmark looks. It needs Cython and a C compiler.
"""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path
from types import ModuleType

import numpy as np
from Cython.Build import cythonize
from setuptools import Distribution, Extension

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CHECK_DEALS = range(5_000_000_001, 5_000_000_301)
CHECK_WIDTH = 50
FIRST_DEAL = 5_001_000_000
WORST = 115  # the length that a lost deal counts as
RIVALS = 100
DETOUR = 512  # the mean weight of a detour, which sets the scale


def build(folder: str) -> ModuleType:
    extension = Extension(
        "_beam",
        [str(HERE / "beam_player.pyx")],
        include_dirs=[str(ROOT / "freecell" / "_engine")],
        extra_compile_args=["-O2", "-g0", "-march=native"],
    )
    modules = cythonize(
        [extension],
        build_dir=folder,
        include_path=[str(ROOT)],
        compiler_directives={"language_level": 3, "cdivision": True},
        quiet=True,
    )
    command = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = folder
    command.ensure_finalized()
    command.run()
    sys.path.insert(0, folder)
    return importlib.import_module("_beam")


def fit(contests: np.ndarray) -> np.ndarray:
    """Weights under which the first of each contest has the lowest score, by Newton's method."""
    leads = contests - contests[:, :1]
    flat = leads.reshape(-1, leads.shape[2])
    weights = np.zeros(leads.shape[2], dtype=np.float32)
    for _ in range(12):
        scores = leads @ weights
        chances = np.exp(scores.min(axis=1, keepdims=True) - scores)
        chances /= chances.sum(axis=1, keepdims=True)
        means = np.einsum("ij,ijk->ik", chances, leads)
        curvature = (flat * chances.reshape(-1, 1)).T @ flat - means.T @ means
        weights += 0.8 * np.linalg.solve(curvature + np.eye(len(weights)), means.sum(axis=0))
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the beam search's weights.")
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--width", type=int, default=300)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        beam = build(folder)
    player, old = beam.Player(), beam.default_weights()
    rng = np.random.default_rng(1)
    contests = []
    for number in range(FIRST_DEAL, FIRST_DEAL + args.deals):
        player.play(number, old, args.width, WORST)
        contests.append(player.contests(RIVALS, rng))
    fitted = fit(np.concatenate(contests)).reshape(2, -1)
    fitted *= DETOUR / fitted[:, 0].mean()
    new = [dict(zip(old[0], map(round, phase.tolist()), strict=True)) for phase in fitted]
    for label, weights in (("old", old), ("new", new)):
        length = np.mean([player.play(n, weights, CHECK_WIDTH, WORST) for n in CHECK_DEALS])
        print(f"{label} weights: {length:.2f} moves on other deals", file=sys.stderr)
    for name in old[0]:
        print(f"    early.{name}, late.{name} = {new[0][name]}, {new[1][name]}")


if __name__ == "__main__":
    main()
