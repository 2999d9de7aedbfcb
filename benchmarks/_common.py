"""What the benchmark commands share: outside data, and measuring in a process of its own."""

import multiprocessing
import os
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

MIB = 2**20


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


def with_peak_memory(function: Callable[..., T], *args: Any) -> tuple[T, int]:
    """Call a function in a new process. Gives its result and the process's peak bytes in RAM."""
    # A process forked or spawned from this one would start with this one's peak.
    context = multiprocessing.get_context("forkserver")
    with ProcessPoolExecutor(1, context) as pool:
        return pool.submit(_call, function, *args).result()


def _call(function: Callable[..., T], *args: Any) -> tuple[T, int]:
    result = function(*args)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return result, peak if sys.platform == "darwin" else peak * 1024
