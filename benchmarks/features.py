"""Times every feature as users call it, beside what its work should cost, worst gap last.

Each is timed through Python, the command line or JavaScript, on a small and a large input, with one
worker. What it should cost is timed in the same run: the engine's own work on as many deals in one
batch, plus, for a new process, a program of one line that solves one deal. JavaScript needs Node
and the wasm extra, or a package that is already built (--javascript).
"""

import argparse
import contextlib
import datetime
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from compare import timed

import freecell

FIRST = 3_000_000_001  # no tuning has seen these deals
WIDE = 10**19  # added to a number, it gives one of PySolFC's longest

Job = Callable[[range], object]


class Feature(NamedTuple):
    """`job` does it to some deals. It should take `times` as long as `work` on the same deals."""

    name: str
    job: Job
    work: str
    sizes: tuple[int, int]
    times: float = 1


def many(deals: Any, **options: Any) -> freecell.Batch:
    return freecell.solve_many(deals, workers=1, **options)


verdicts = partial(many, mode="verdict")

WORK: dict[str, Job] = {
    "verdict": verdicts,
    "fast": partial(many, keep_moves=True),
    "short": partial(many, mode="short"),
    "par": partial(many, mode="par"),
    "shortest": partial(many, mode="shortest"),
    "cells": partial(freecell.min_cells_many, workers=1),
    "grade": partial(freecell.grade_many, workers=1),
    # A certificate is checked before it is saved, by a plain program that takes most of the time.
    "check": lambda deals: [freecell.check_proof(saved("proof", range(1))) for _ in deals],
}


# What the jobs start from. Each job runs once before it is timed, which makes these.
decided, wins = cache(verdicts), cache(WORK["fast"])
boards = cache(lambda deals: [freecell.deal(number) for number in deals])
texts = cache(lambda deals: [board.to_text() for board in boards(deals)])
solutions = cache(lambda deals: wins(deals).to_dict()["moves"])
positions = cache(freecell.encode)
decided_positions = cache(lambda deals: verdicts(positions(deals)))
listed = cache(lambda deals: freecell.read_deals(saved("list", deals)))
frames = cache(lambda deals: decided(deals).to_arrow())
tables = cache(freecell.Tables)
surveyed = cache(lambda deals: freecell.survey(deals, f"{len(deals)}.db", workers=1))
packs = cache(lambda deals: freecell.DealSet(list(freecell.catalog())[: len(deals)]))
GENERATOR = np.random.default_rng(1)


@cache
def saved(kind: str, deals: range) -> Path:
    path = Path(f"{len(deals)}-{kind}" + ".csv" * (kind in ("wins", "pack")))
    if kind == "wins":
        wins(deals).to_csv(path)
    elif kind == "proof":
        freecell.prove(11982, path)
    elif kind == "pack":
        packs(deals).save(path)
    else:
        path.write_text("\n".join(texts(deals) if kind == "boards" else map(str, deals)))
    return path


def new(name: str) -> str:
    Path(name).unlink(missing_ok=True)
    return name


def each(call: Callable[..., object], *sources: Callable[[range], Any]) -> Job:
    """A job that makes one call for each deal, on its number or on its item from each source."""
    return lambda deals: list(map(call, *(source(deals) for source in sources or [list])))


def follow_hints(number: int) -> None:
    game = freecell.Game(number)
    while move := game.hint():
        game.play(move)


def step_at_random(deals: range) -> None:
    games = tables(deals)
    games.step(games.sample(seed=GENERATOR))


def generate(deals: range) -> None:
    count = len(deals) // 3
    freecell.generate(easy=count, medium=count, hard=count, seed=1, workers=1)


def calendar(deals: range) -> None:
    packs(deals).calendar(datetime.date(2027, 1, 4), len(deals))


def calibrate(deals: range) -> None:
    """With ten plays of each deal."""
    numbers = np.repeat([each.number for each in packs(deals)], 10)
    packs(deals).calibrate({"deal": numbers, "won": GENERATOR.random(len(numbers)) < 0.6})


def play_and_undo(number: int, solution: str) -> None:
    game = freecell.Game(number)
    for move in solution.split():
        game.play(move)
    while game.moves:
        game.undo()


def survey(deals: range, **options: Any) -> None:
    freecell.survey(deals, new("x.db"), workers=1, **options)


def wide(deals: range) -> range:
    return range(WIDE + deals.start, WIDE + deals.stop)


HUGE, MANY, SOME, FEW = (1000, 1_000_000), (100, 100_000), (10, 2000), (3, 60)

PYTHON = [
    Feature("verdicts, of a list", lambda d: verdicts(list(d)), "verdict", HUGE),
    Feature("verdicts, of read_deals", lambda d: verdicts(listed(d)), "verdict", MANY),
    Feature("verdicts, of boards", lambda d: verdicts(boards(d)), "verdict", MANY),
    Feature("verdicts, of an array", lambda d: verdicts(positions(d)), "verdict", HUGE),
    Feature("verdicts, of a frame", lambda d: verdicts(frames(d)), "verdict", MANY),
    Feature("verdicts, random", partial(verdicts, scheme="random"), "verdict", HUGE),
    Feature("verdicts, pysol", partial(verdicts, scheme="pysol"), "verdict", MANY),
    Feature("verdicts, 20 digits", lambda d: verdicts(wide(d), scheme="pysol"), "verdict", MANY),
    Feature("to_csv", lambda d: decided(d).to_csv("x.csv"), "verdict", HUGE),
    Feature("to_csv, JSON", lambda d: decided(d).to_csv("x.json"), "verdict", HUGE),
    Feature("to_csv, Parquet", lambda d: decided(d).to_csv("x.parquet"), "verdict", HUGE),
    Feature("to_csv, wins", lambda d: wins(d).to_csv("x.csv"), "fast", MANY),
    Feature("to_arrow", lambda d: decided(d).to_arrow(), "verdict", HUGE),
    Feature("to_arrow, of an array", lambda d: decided_positions(d).to_arrow(), "verdict", MANY),
    Feature("to_dict", lambda d: decided(d).to_dict(), "verdict", MANY),
    Feature("iterating a batch", lambda d: list(wins(d)), "fast", SOME),
    Feature("survey", survey, "verdict", HUGE),
    Feature("survey, short", partial(survey, measure=["short"]), "short", FEW),
    Feature("survey.to_arrow", lambda d: surveyed(d).to_arrow(), "verdict", HUGE),
    Feature("encode", freecell.encode, "verdict", HUGE),
    Feature("decode", lambda d: freecell.decode(positions(d)), "verdict", MANY),
    Feature("Tables.sample and step", step_at_random, "verdict", MANY),
    Feature(
        "Tables.verdicts", lambda d: freecell.Tables(d).verdicts(workers=1), "verdict", SOME, 11
    ),
    Feature("deal", each(freecell.deal), "verdict", MANY),
    Feature("is_solvable", each(freecell.is_solvable), "fast", SOME),
    Feature("solve, fast", each(partial(freecell.solve, mode="fast")), "fast", SOME),
    Feature("solve", each(freecell.solve), "short", FEW),
    Feature("solve, par", each(partial(freecell.solve, mode="par")), "par", FEW),
    Feature("solve, shortest", each(partial(freecell.solve, mode="shortest")), "shortest", (1, 5)),
    Feature("min_cells", each(freecell.min_cells), "cells", FEW),
    Feature("analyse", each(freecell.analyse), "short", (1, 10), 11),
    Feature("a game by hints", each(follow_hints), "short", FEW),
    Feature("Game.play and undo", each(play_and_undo, list, solutions), "short", FEW),
    Feature("prove", each(lambda _: freecell.prove(11982, "x.proof")), "check", (1, 10)),
    Feature("grade", each(freecell.grade), "grade", FEW),
    Feature("generate", generate, "grade", (9, 300)),
    Feature("DealSet.calendar", calendar, "fast", SOME),
    Feature("DealSet.calibrate", calibrate, "grade", SOME),
    Feature("DealSet.load", lambda d: freecell.DealSet.load(saved("pack", d)), "fast", SOME),
    Feature("read_deals", lambda d: freecell.read_deals(saved("list", d)), "fast", MANY),
    Feature("read_boards", lambda d: list(freecell.read_boards(saved("boards", d))), "fast", SOME),
    Feature("Board.parse", each(freecell.Board.parse, texts), "fast", SOME),
    Feature("Board.to_text", each(freecell.Board.to_text, boards), "fast", SOME),
    Feature("find_deal", each(freecell.find_deal, boards), "short", FEW),
    Feature("verify", each(freecell.verify, list, solutions), "fast", SOME),
    Feature("format_moves", each(freecell.format_moves, list, solutions), "fast", SOME),
]


def python(*words: object) -> None:
    subprocess.run([sys.executable, *map(str, words)], check=True, capture_output=True)


def command(line: str, work: str, sizes: tuple[int, int], times: float = 1) -> Feature:
    """In `line`, RANGE and DEAL stand for the deals, and LIST, BOARDS and WINS for their files."""

    def word(text: str, deals: range) -> object:
        if text in ("LIST", "BOARDS", "WINS"):
            return saved(text.lower(), deals)
        known = {"RANGE": f"{deals[0]}-{deals[-1]}", "DEAL": deals[0], "COUNT": len(deals) // 3}
        return new(text) if text == "x.db" else known.get(text, text)

    def job(deals: range) -> None:
        workers = ["--workers", 1] * bool(re.match("solve|grade|gen|surv|winn", line))
        python("-m", "freecell", *(word(text, deals) for text in line.split()), *workers)

    return Feature(line, job, work, sizes, times)


def stand_in(deals: range) -> None:
    python("-c", "from freecell.cli.fc_solve import main; main()", "-m", saved("boards", deals))


ONE = (1, 1)
NEW_GAME = "import freecell; freecell.Game.new('easy')"

PROCESSES = [
    Feature("Game.new('easy')", lambda _: python("-c", NEW_GAME), "verdict", ONE),
    Feature("the stand-in for fc-solve", stand_in, "fast", ONE),
    command("--version", "verdict", ONE),
    command("deal DEAL", "verdict", ONE),
    command("deal RANGE", "fast", SOME),
    command("solve DEAL", "verdict", ONE),
    command("solve DEAL --json", "verdict", ONE),
    command("solve RANGE --mode verdict", "verdict", HUGE),
    command("solve RANGE --mode verdict --output x.parquet", "verdict", HUGE),
    command("solve RANGE", "fast", MANY),
    command("solve RANGE --output x.csv", "fast", MANY),
    command("solve RANGE --json", "fast", MANY),
    command("solve LIST --mode verdict", "verdict", HUGE),
    command("solve BOARDS", "fast", SOME),
    command("verify WINS", "fast", SOME),
    command("analyse DEAL", "short", ONE, 11),
    command("prove 11982 --output x.proof", "check", ONE),
    command("grade RANGE --output x.csv", "grade", (3, 300)),
    command("generate --easy COUNT --medium COUNT --hard COUNT --seed 1", "grade", (9, 300)),
    command("survey RANGE x.db", "verdict", HUGE),
    command("winnability RANGE --cells 4", "cells", FEW),
]

# Each is the body of a function of `fc` and a deal number `n`.
JAVASCRIPT = {
    "deal": ("fc.deal(n)", "verdict", SOME),
    "legalMoves and play": ("const b = fc.deal(n); fc.play(b, fc.legalMoves(b)[0])", "fast", SOME),
    "solve, fast": ("fc.solve(n, { mode: 'fast' })", "fast", SOME),
    "solve": ("fc.solve(n)", "short", FEW),
    "a game by hints": (
        "const g = fc.game(n); for (let m; (m = g.hint()); ) g.play(m)",
        "short",
        FEW,
    ),
}

IN_NODE = """
const fc = await (await import("./freecell.js")).load();
const { body, first, count, repeat, clock } = JSON.parse(process.argv[1]);
const call = new Function("fc", "n", body);
const now = clock === "wall" ? () => performance.now() / 1e3 : () => process.cpuUsage().user / 1e6;
const run = () => {
  const start = now();
  for (let n = first; n < first + count; n++) call(fc, n);
  return now() - start;
};
run();
console.log(Array.from({ length: repeat }, run).sort((a, b) => a - b)[repeat >> 1]);
"""


class Timer:
    """Times the features that the arguments choose."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args = args
        self._work = cache(lambda work, deals: self._seconds(WORK[work], deals))
        self._start = cache(
            lambda: self._seconds(lambda _: python("-c", "import freecell; freecell.solve(617)"))
        )

    def rows(self) -> Iterator[tuple[float, str]]:
        """Each timing's gap and its line."""
        for interface, features in (("Python", PYTHON), ("process", PROCESSES)):
            for name, job, work, sizes, times in features:
                for deals in self._inputs(f"{interface}: {name}", sizes):
                    cost = times * self._work(work, deals)
                    cost += self._start() if interface == "process" else 0
                    yield _row(f"{interface}: {name}", deals, self._seconds(job, deals), cost, work)
        for name, (body, work, sizes) in JAVASCRIPT.items():
            for deals in self._inputs(f"JavaScript: {name}", sizes):
                seconds = self._in_node(body, deals)
                yield _row(f"JavaScript: {name}", deals, seconds, self._work(work, deals), work)

    def _inputs(self, title: str, sizes: tuple[int, int]) -> list[range]:
        chosen = sorted({*sizes[: 1 if self._args.small else 2]})
        wanted = re.search(self._args.only, title)
        return [range(FIRST, FIRST + size) for size in chosen if wanted]

    def _seconds(self, job: Job, deals: range = range(0)) -> float:
        job(deals)
        return timed(partial(job, deals), self._args.repeat, self._args.clock)[0]

    def _in_node(self, body: str, deals: range) -> float:
        args = self._args
        if args.javascript is None:
            args.javascript = Path("javascript").resolve()
            python(BUILD, "--output", args.javascript)
        order = {"body": body, "first": deals[0], "count": len(deals)}
        order |= {"repeat": args.repeat, "clock": args.clock}
        node = ["node", "--input-type=module", "-e", IN_NODE, json.dumps(order)]
        return float(subprocess.check_output(node, cwd=args.javascript))


BUILD = Path(__file__).resolve().parents[1] / "wasm" / "build.py"


def _row(title: str, deals: range, seconds: float, cost: float, work: str) -> tuple[float, str]:
    gap = seconds / cost
    times = f"{1e3 * seconds:>11.2f}{1e3 * cost:>11.2f}"
    return gap, f"{title[:56]:<56}{len(deals):>10,}{times} {work:<8}{gap:>6.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="features, such as ^Python")
    parser.add_argument("--small", action="store_true", help="leave out the large inputs")
    parser.add_argument("--repeat", type=int, default=3, help="runs for each median (default: 3)")
    parser.add_argument("--clock", choices=("wall", "cpu"), default="wall")
    parser.add_argument("--javascript", type=lambda text: Path(text).resolve(), metavar="FOLDER")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        rows = sorted(Timer(args).rows())
    print(f"{'feature':<56}{'deals':>10}{'takes, ms':>11}{'should':>11} {'work':<8}{'gap':>6}")
    print(*(line for _, line in rows), sep="\n")


if __name__ == "__main__":
    main()
