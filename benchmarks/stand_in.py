"""Times one call of freecell-fc-solve, beside its floor and beside fc-solve itself.

The floor is the time to start Python and import the stand-in's modules, plus that of the search.
Times are CPU time, and each is the median over the deals.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time

from _common import fc_solve

import freecell

FLAGS = ["-m", "-p", "-opt", "-sel", "-hoi", "--max-iters", "100000"]
IMPORT = "from freecell.cli.fc_solve import main"
GOAL = 0.1


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def python_seconds(script: str, board: str) -> float:
    start = children_seconds()
    command = [sys.executable, "-c", script, *FLAGS]
    subprocess.run(command, input=board, text=True, capture_output=True, check=True)
    return children_seconds() - start


def measure(number: int) -> tuple[float, float, float, float]:
    """Seconds for the whole call, for starting and importing, for the search, and for fc-solve."""
    board = freecell.deal(number)
    text = board.to_text()
    start = time.process_time()
    freecell.solve(board, max_states=100_000)
    search = time.process_time() - start
    start = children_seconds()
    fc_solve("-l", "lg", *FLAGS, board=text)
    theirs = children_seconds() - start
    return python_seconds(f"{IMPORT}; main()", text), python_seconds(IMPORT, text), search, theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60)
    deals = range(1, parser.parse_args().deals + 1)
    with tempfile.TemporaryDirectory() as folder:
        # An installed package has its bytecode, and a first call writes it here for the others.
        os.environ.update(PYTHONPYCACHEPREFIX=folder, PYTHONDONTWRITEBYTECODE="")
        measure(1)
        rows = [measure(number) for number in deals]
    call, imports, search, theirs = (1000 * statistics.median(c) for c in zip(*rows, strict=True))
    extra = statistics.median(call / (imports + search) - 1 for call, imports, search, _ in rows)
    print(f"freecell-fc-solve: {call:.1f} ms a call; fc-solve -l lg: {theirs:.1f} ms")
    print(f"Starting and importing: {imports:.1f} ms; the search: {search:.1f} ms")
    print(f"The call takes {extra:.1%} more than those two (goal: under {GOAL:.0%})")


if __name__ == "__main__":
    main()
