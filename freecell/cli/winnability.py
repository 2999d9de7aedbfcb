"""`freecell winnability`: the share of deals that can be won with each number of cells."""

import argparse
import math
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np
from numpy.typing import NDArray

from freecell.batch.by_cells import statuses_by_cells
from freecell.batch.winnable import winnable_share
from freecell.cli import plot
from freecell.cli.common import Subparsers, add_limits, add_workers, limits_of, progress_bar
from freecell.cli.input import add_boards, read_given
from freecell.cli.output import add_table, open_output, open_table, report_file
from freecell.cli.slices import inputs_of
from freecell.moves import MAX_CELLS
from freecell.rules import Rules, with_cell_count
from freecell.solver import Status
from freecell.wording import title

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_DEALS = 10**7
_MAX_STATES = 10**6
_Record = dict[str, Any]


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "winnability",
        help="the share of deals that can be won with each number of cells",
        description="Print the share of deals that can be won with each number of cells, up to "
        f"--cells or else {MAX_CELLS}, with a confidence interval.",
    )
    add_boards(parser, nargs="+")
    parser.add_argument(
        "--confidence",
        type=float,
        default=0.95,
        metavar="P",
        help="of the interval (default: 0.95)",
    )
    add_table(parser, row="number of cells")
    parser.add_argument("--plot", metavar="FILE", help="draw a chart, as .png, .svg or .pdf")
    add_workers(parser)
    add_limits(parser, max_states=_MAX_STATES)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    winnable_share(0, 0, 0, args.confidence)  # refuses a bad confidence before any work
    kind = None if args.plot is None else plot.check(args.plot)
    given = read_given(args, most=_MOST_DEALS)
    inputs = inputs_of(given.parts)
    games, rules = inputs.games(), inputs[0].rules
    if len({with_cell_count(each, 0) for each in games}) > 1:
        raise ValueError("the boards are of several games: give --rules, or one game at a time")
    most = max(MAX_CELLS, *(each.cells for each in games)) if args.cells is None else args.cells
    # Files are opened first, so that a bad path costs no work.
    with ExitStack() as files:
        table = files.enter_context(open_table(args, args.board))
        if kind:
            picture = files.enter_context(open_output(args.plot, args.board, beside=args.output))
        with progress_bar("deals") as progress:
            statuses = statuses_by_cells(
                inputs, most, limits_of(args), workers=args.workers, progress=progress
            )
        records = [_record(cells, each, args.confidence) for cells, each in statuses.items()]
        if table is not None:
            table.write({name: [row[name] for row in records] for name in records[0]})
        if kind:
            _draw(records, rules, args.confidence).savefig(picture.buffer, format=kind)
    _summarise(records, args.confidence, report_file(table))
    given.print_assumed(report_file(table))
    return 0


def _record(cells: int, statuses: NDArray[np.uint8], confidence: float) -> _Record:
    unknown, won, lost = np.bincount(statuses, minlength=len(Status)).tolist()
    share, low, high = winnable_share(won, lost, unknown, confidence)
    counts = {"cells": cells, "solved": won, "unsolvable": lost, "unknown": unknown}
    return counts | {"share": None if math.isnan(share) else share, "low": low, "high": high}


def _summarise(records: list[_Record], confidence: float, file: TextIO) -> None:
    heads = "".join(f"{head:>12}" for head in ("solved", "unsolvable", "unknown", "winnable"))
    print(f"cells{heads}   {100 * confidence:g}% interval", file=file)
    for row in records:
        counts = "".join(f"{row[name]:>12,}" for name in ("solved", "unsolvable", "unknown"))
        share = "-" if row["share"] is None else f"{row['share']:.3%}"
        interval = f"{row['low']:.3%} to {row['high']:.3%}"
        print(f"{row['cells']:>5}{counts}{share:>12}   {interval}", file=file)


def _draw(records: list[_Record], rules: Rules, confidence: float) -> "Figure":
    from matplotlib.figure import Figure

    cells = [row["cells"] for row in records]
    share, low, high = (
        100 * np.array([row[name] for row in records], float) for name in ("share", "low", "high")
    )
    figure = Figure(figsize=(7, 4.5), dpi=100, layout="constrained")
    axes = figure.subplots()
    axes.bar(cells, share, color="#56B4E9")
    label = f"{100 * confidence:g}% interval"
    axes.errorbar(
        cells, low, [0 * low, high - low], fmt="none", color="black", capsize=4, label=label
    )
    for x, value, top in zip(cells, share, high, strict=True):
        axes.text(x, top + 1.5, "" if np.isnan(value) else f"{value:.2f}", ha="center", fontsize=9)
    deals = sum(records[0][name] for name in ("solved", "unsolvable", "unknown"))
    axes.set(xlabel="Cells", ylabel="Deals that can be won (%)", xticks=cells, ylim=(0, 108))
    axes.set_title(f"{title(rules)}: {deals:,} deals", fontweight="bold")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower right", frameon=False)
    return figure
