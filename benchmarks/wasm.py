"""Times the JavaScript package under Node beside the Python package, on the same deals.

It builds the package first, so it needs the wasm extra. Each side's time is the median of --repeat
runs. A missed goal is marked, but only a difference between the two sides' wins makes the exit
code 1.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import freecell

MOST_BYTES = 400_000
MOST_SLOWDOWN = 2.5

# The first solve is not timed on either side: Node compiles the engine during it.
RUN = """
const fc = await (await import("./freecell.js")).load();
const { first, count, mode } = JSON.parse(process.argv[1]);
fc.solve(first, { mode });
const start = performance.now();
const wins = Array.from({ length: count }, (_, index) => fc.solve(first + index, { mode }).moves);
console.log(JSON.stringify([(performance.now() - start) / 1000, wins]));
"""

Wins = list[list[str] | None]


def in_node(package: str, deals: range, mode: str) -> tuple[float, Wins]:
    order = json.dumps({"first": deals[0], "count": len(deals), "mode": mode})
    command = ["node", "--input-type=module", "-e", RUN, order]
    seconds, wins = json.loads(subprocess.check_output(command, cwd=package))
    return seconds, wins


def natively(deals: range, mode: str) -> tuple[float, Wins]:
    freecell.solve(deals[0], mode=mode)
    start = time.perf_counter()
    wins = [freecell.solve(number, mode=mode).moves for number in deals]
    return time.perf_counter() - start, [win and list(map(str, win)) for win in wins]


def goal(value: float, most: float) -> str:
    return f"({'at most' if value <= most else 'MISSED:'} {most:,})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=int, default=1_000_000_001, help="the first deal")
    parser.add_argument("--deals", type=int, default=200, help="how many deals (default: 200)")
    parser.add_argument("--repeat", type=int, default=3, help="runs of each side (default: 3)")
    args = parser.parse_args()
    deals = range(args.start, args.start + args.deals)
    with tempfile.TemporaryDirectory() as package:
        build = Path(__file__).parents[1] / "wasm" / "build.py"
        subprocess.run([sys.executable, build, "--output", package], check=True)
        size = Path(package, "freecell.wasm").stat().st_size
        print(f"freecell.wasm has {size:,} bytes {goal(size, MOST_BYTES)}")
        runs = [
            (in_node(package, deals, "short"), natively(deals, "short")) for _ in range(args.repeat)
        ]
    if any(node[1] != native[1] for node, native in runs):
        sys.exit("error: the wins under Node differ from the library's")
    node, native = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
    print(
        f"A short solve takes {1e3 * node / len(deals):.1f} ms under Node and"
        f" {1e3 * native / len(deals):.1f} ms natively, with the same moves on {len(deals)} deals:"
        f" {node / native:.2f} times {goal(node / native, MOST_SLOWDOWN)}"
    )


if __name__ == "__main__":
    main()
