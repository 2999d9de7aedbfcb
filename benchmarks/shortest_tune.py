"""Tune the weights of the beam search that finds short wins.

    python benchmarks/shortest_tune.py [--generations N]

An evolution strategy starts from the weights in freecell/_engine/short_score.pxd and prints new
ones to paste there. Each generation plays fresh deals above 5,000,000,000, which no benchmark
uses. It needs Cython and a C compiler.
"""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path
from types import ModuleType

import numpy as np
from Cython.Build import cythonize
from setuptools import Extension, setup

HERE = Path(__file__).resolve().parent
CHECK_DEALS = range(6_000_000_000, 6_000_001_000)
FIRST_DEAL = 7_000_000_000
WORST = 115  # the length that a lost deal counts as
PAIRS = 12


def build(folder: str) -> ModuleType:
    extension = Extension(
        "_beam",
        [str(HERE / "shortest_tune.pyx")],
        include_dirs=[str(HERE.parent / "freecell" / "_engine")],
        extra_compile_args=["-O2", "-g0", "-march=native"],
    )
    modules = cythonize(
        [extension],
        build_dir=folder,
        include_path=[str(HERE.parent)],
        compiler_directives={"language_level": 3, "cdivision": True},
        quiet=True,
    )
    setup(
        ext_modules=modules,
        script_args=["-q", "build_ext", "--build-lib", folder, "--build-temp", folder],
    )
    sys.path.insert(0, folder)
    return importlib.import_module("_beam")


def tune(beam: ModuleType, generations: int, deals: int, width: int) -> dict[str, int]:
    start = beam.default_weights()

    def named(vector: np.ndarray) -> dict[str, int]:
        return {name: round(value) for name, value in zip(start, vector, strict=True)}

    rng = np.random.default_rng(1)
    mean = np.array(list(start.values()), dtype=float)
    for generation in range(generations):
        if generation % 10 == 0:
            length = beam.mean_length(named(mean), CHECK_DEALS, width, WORST)
            print(f"generation {generation}: {length:.2f} moves", file=sys.stderr)
        numbers = range(FIRST_DEAL + generation * deals, FIRST_DEAL + (generation + 1) * deals)
        steps = rng.standard_normal((PAIRS, len(mean))) * (0.2 * np.abs(mean) + 6)
        steps = np.concatenate([steps, -steps])
        lengths = [beam.mean_length(named(mean + step), numbers, width, WORST) for step in steps]
        pace = 1.2 - generation / generations
        mean += pace * steps[np.argsort(lengths)[: PAIRS // 2]].mean(axis=0)
    length = beam.mean_length(named(mean), CHECK_DEALS, width, WORST)
    print(f"at the end: {length:.2f} moves", file=sys.stderr)
    return named(mean)


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune the beam search's weights.")
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--deals", type=int, default=150, help="for each candidate")
    parser.add_argument("--width", type=int, default=16)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        weights = tune(build(folder), args.generations, args.deals, args.width)
    for name, value in weights.items():
        print(f"    weights.{name} = {value}")


if __name__ == "__main__":
    main()
