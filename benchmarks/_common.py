"""What the benchmark commands share: the tuners' deals, outside data, fc-solve and peak memory."""

import multiprocessing
import os
import re
import resource
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

MIB = 2**20
# Weights are tuned on these deals alone, and no benchmark measures on them.
TUNING_DEALS = range(5_000_000_000, 5_100_000_000)
RANGE_SOLVER = "freecell-solver-range-parallel-solve"


def reference_file(name: str) -> Path:
    """A file of published results; docs/development.md says where they come from."""
    folder = os.environ.get("FREECELL_SHARED")
    if not folder:
        sys.exit(f"set FREECELL_SHARED to the folder that holds reference/{name}")
    path = Path(folder, "reference", name)
    if not path.is_file():
        sys.exit(f"{path} is missing")
    return path


def reference_numbers(name: str) -> list[int]:
    """All the numbers in a file of published results."""
    return [int(word) for word in reference_file(name).read_text().split()]


def fc_solve(
    *options: object, board: str = "", program: str = "fc-solve", folder: Path | None = None
) -> str:
    """Run one of fc-solve's programs with a board's text as its input, and return its output.

    The program is in `folder`, or else on the PATH.
    """
    path = shutil.which(program, path=folder)
    if path is None:
        where = "(Debian: freecell-solver-bin)" if folder is None else f"from {folder}"
        sys.exit(f"error: {program} is missing {where}")
    command = [path, *map(str, options)]
    return subprocess.run(command, input=board, capture_output=True, text=True, check=True).stdout


def fc_solve_range(deals: range, *options: object, folder: Path | None = None) -> set[int]:
    """Run fc-solve's `-l lg` preset on consecutive deals, and return those that it did not win."""
    span = deals[0], deals[-1], len(deals)
    output = fc_solve(*span, "-l", "lg", *options, program=RANGE_SOLVER, folder=folder)
    return set(map(int, re.findall(r"(?:Unsolved|Intractable) Board No\. (\d+)", output)))


def with_peak_memory(function: Callable[..., T], *args: Any) -> tuple[T, int]:
    """Call a function in a new process. Return its result and that process's peak bytes in RAM."""
    # A process forked or spawned from this one would start with this one's peak.
    context = multiprocessing.get_context("forkserver")
    with ProcessPoolExecutor(1, context) as pool:
        return pool.submit(_call, function, *args).result()


def _call(function: Callable[..., T], *args: Any) -> tuple[T, int]:
    result = function(*args)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return result, peak if sys.platform == "darwin" else peak * 1024
