"""`freecell solve`: a readable solution for one deal, a summary or a table for many."""

import argparse
import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice
from typing import TextIO

import numpy as np

from freecell.batch import Batch, solve_many
from freecell.batch.results import batch_of
from freecell.board import Board
from freecell.cli.common import Subparsers, add_limits, add_workers, limits, progress_bar
from freecell.cli.input import Inputs, add_boards, board_for, game, read_inputs
from freecell.cli.output import add_table, open_output, write_csv, write_json
from freecell.cli.solution import add_solution_options, check_solution_options, print_result
from freecell.cli.summary import print_counts
from freecell.deals import as_deal
from freecell.formats.files import scheme_of_numbers
from freecell.solver import MODES, Status, solve

# Many deals are solved a slice at a time, so that memory does not grow with their number.
_SLICE_OF_VERDICTS = 2**21
_SLICE_OF_OBJECTS = 2**16
_EXAMPLES = 20


def register(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "solve",
        help="solve one deal or many",
        description="For one deal, print the board and a solution. For many, print a summary.",
    )
    add_boards(parser, nargs="+")
    parser.add_argument(
        "--mode",
        choices=[*MODES, "verdict"],
        help="any win, a short one, the shortest, or only whether there is one "
        "(default: short for one deal, fast for many)",
    )
    add_workers(parser)
    add_table(parser)
    parser.add_argument(
        "--no-moves", action="store_true", help="leave out many deals' moves, which is faster"
    )
    add_solution_options(parser)
    add_limits(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    inputs = read_inputs(args)
    output = args.output or ("-" if args.json else None)
    # The file is opened first, so that a bad path costs no search.
    with nullcontext() if output is None else open_output(output, args.board) as table:
        if inputs.single is None:
            check_solution_options(args, None)
            _solve_many(inputs, args, table)
        else:
            _solve_one(inputs.single, args, table)
    return 0


def _solve_one(item: int | Board, args: argparse.Namespace, table: TextIO | None) -> None:
    mode, board = args.mode or "short", board_for(item, args)
    check_solution_options(args, None if table is sys.stdout or mode == "verdict" else board)
    if mode == "verdict":
        result = solve(board, mode="fast", **limits(args))
        result = replace(result, moves=None, length=None, lower_bound=None)
    else:
        watch = _bounds_printer() if mode == "shortest" and sys.stderr.isatty() else None
        result = solve(board, mode=mode, on_bounds=watch, **limits(args))
    if table is not None:
        deal = as_deal(item, **game(args), scheme=scheme_of_numbers(args.scheme))
        (record,) = batch_of(deal, result, mode).records()
        if args.json:
            more = {name: getattr(result, name) for name in ("limit", "lower_bound", "optimal")}
            print(json.dumps(record | more), file=table)
        else:
            write_csv([record], table)
    if table is not sys.stdout:
        print_result(item, result, args, mode)


def _bounds_printer() -> Callable[[int, int], None]:
    start = time.perf_counter()

    def show(lower: int, upper: int) -> None:
        elapsed = time.perf_counter() - start
        print(f"{elapsed:7.1f} s  the shortest win has {lower} to {upper} moves", file=sys.stderr)

    return show


class _Tally:
    """What the summary needs of the batches so far."""

    def __init__(self) -> None:
        self.deals = 0
        self._start = time.perf_counter()
        self._counts = dict.fromkeys(Status, 0)
        self._examples: dict[Status, list[str]] = {Status.UNSOLVABLE: [], Status.UNKNOWN: []}
        self._moves = self._bounds = self._proved = 0

    def add(self, batch: Batch) -> None:
        for status, count in batch.counts.items():
            self._counts[status] += count
        for status, names in self._examples.items():
            for index in np.flatnonzero(batch.status == status.value)[: _EXAMPLES - len(names)]:
                number = batch.deals[index]
                names.append(str(number) if number >= 0 else f"board {self.deals + index + 1}")
        self._moves += int(batch.lengths[batch.lengths > 0].sum())
        self._bounds += int(batch.lower_bounds[batch.lengths > 0].sum())
        self._proved += int(np.count_nonzero(batch.optimal))
        self.deals += len(batch.status)

    def show(self, mode: str, file: TextIO) -> None:
        seconds = time.perf_counter() - self._start
        rate = self.deals / seconds
        deals = f"{self.deals:,} deal{'' if self.deals == 1 else 's'}"
        print(f"{deals} in {seconds:.2f} s ({rate:,.{0 if rate > 99 else 2}f} a second)", file=file)
        print_counts(self._counts, self._examples, file)
        if not self._moves:
            return
        wins = self._counts[Status.SOLVED]
        print(f"The wins average {self._moves / wins:.1f} single-card moves.", file=file)
        if mode == "shortest":
            proved = f"Proved shortest: {self._proved:,} of {wins:,}."
            bound = f" The shortest wins average at least {self._bounds * 10 // wins / 10} moves."
            print(proved + (bound if self._proved < wins else ""), file=file)


def _solve_many(inputs: Inputs, args: argparse.Namespace, table: TextIO | None) -> None:
    mode = args.mode or "fast"
    keep_moves = not args.no_moves and table is not None and mode != "verdict"
    tally = _Tally()
    with progress_bar("deals") as progress:

        def solve_slice(items: Iterable[int | Board]) -> Batch:
            batch = solve_many(
                items,
                **game(args),
                scheme=scheme_of_numbers(args.scheme),
                mode=mode,
                keep_moves=keep_moves,
                workers=args.workers,
                progress=lambda done, _: progress(tally.deals + done, inputs.total),
                **limits(args),
            )
            tally.add(batch)
            return batch

        slices = _slices(inputs.items, keep_moves)
        if table is None:
            for items in slices:
                solve_slice(items)
        else:
            rows = (record for items in slices for record in solve_slice(items).records())
            records = (record | {"index": index} for index, record in enumerate(rows))
            if args.json:
                write_json(records, table)
            else:
                write_csv(records, table)
    tally.show(mode, sys.stderr if table is sys.stdout else sys.stdout)


def _slices(items: Iterable[int | Board], keep_moves: bool) -> Iterator[Iterable[int | Board]]:
    if isinstance(items, range):
        size = _SLICE_OF_OBJECTS if keep_moves else _SLICE_OF_VERDICTS
        yield from (range(n, min(n + size, items.stop)) for n in items[::size])
    else:
        stream = iter(items)
        yield from iter(lambda: list(islice(stream, _SLICE_OF_OBJECTS)), [])
