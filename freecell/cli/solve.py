"""`freecell solve`: a readable solution for one deal, a summary or a table for many."""

import argparse
import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np

from freecell._bridge import LIMIT_OPTIONS
from freecell._support.checks import counted
from freecell._support.files import atomic_write
from freecell.batch import FIELDS, Batch, solve_many
from freecell.board import Board
from freecell.cli._common import Subparsers, add_limits, add_workers, limits, progress_bar
from freecell.cli._input import Inputs, add_boards, board_for, game, read_inputs
from freecell.cli._output import Record, add_table, is_input, write_csv, write_json
from freecell.cli._summary import print_counts
from freecell.formats import format_moves
from freecell.formats.files import scheme_of_numbers
from freecell.formats.text import draw, wants_colour
from freecell.solver import Result, Status, solve

# Many deals are solved a slice at a time, so that memory does not grow with their number.
_SLICE_OF_VERDICTS = 2**21
_SLICE_OF_OBJECTS = 2**16
_EXAMPLES = 20
_LIMIT_FLAGS = {limit: "--" + option.replace("_", "-") for limit, option in LIMIT_OPTIONS.items()}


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
        choices=("fast", "short", "shortest"),
        help="any win, a short one, or the shortest (default: short for one deal, fast for many)",
    )
    parser.add_argument(
        "--style",
        choices=("words", "standard"),
        default="words",
        help="one deal's solution as sentences (the default) or in standard notation",
    )
    add_workers(parser)
    add_table(parser)
    parser.add_argument(
        "--no-moves", action="store_true", help="leave out many deals' moves, which is faster"
    )
    add_limits(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    inputs = read_inputs(args)
    # The file is opened first, so that a bad path costs no search.
    with _open_table(args) as table:
        if inputs.single is None:
            _solve_many(inputs, args, table)
        else:
            _solve_one(inputs.single, args, table)
    return 0


def _open_table(args: argparse.Namespace) -> AbstractContextManager[TextIO | None]:
    """Where the CSV or JSON goes, if any is wanted."""
    if args.output in (None, "-"):
        return nullcontext(sys.stdout if args.json or args.output else None)
    output = Path(args.output)
    if is_input(args.output, args.board):
        raise ValueError(f"{output} is an input: name another file for --output")
    return atomic_write(output)


def _solve_one(item: int | Board, args: argparse.Namespace, table: TextIO | None) -> None:
    mode = args.mode or "short"
    watch = _bounds_printer() if mode == "shortest" and sys.stderr.isatty() else None
    result = solve(board_for(item, args), mode=mode, on_bounds=watch, **limits(args))
    if table is not None:
        record = _record(item, result)
        if args.json:
            more = {name: getattr(result, name) for name in ("limit", "lower_bound", "optimal")}
            print(json.dumps(record | more), file=table)
        else:
            write_csv([record], table)
    if table is not sys.stdout:
        if not isinstance(item, Board):
            print(f"Deal {item}\n")
        print(draw(result.board, colour=wants_colour(sys.stdout)).rstrip("\n"), end="\n\n")
        print(_verdict(result, mode))
        if result.moves:
            print("\n" + format_moves(result.board, result.moves, style=args.style).rstrip("\n"))


def _bounds_printer() -> Callable[[int, int], None]:
    start = time.perf_counter()

    def show(lower: int, upper: int) -> None:
        elapsed = time.perf_counter() - start
        print(f"{elapsed:7.1f} s  the shortest win has {lower} to {upper} moves", file=sys.stderr)

    return show


def _record(item: int | Board, result: Result) -> Record:
    """A result as the row that a batch of it alone would have."""
    values = (
        0,
        None if isinstance(item, Board) else item,
        len(result.board.cells),
        result.status.name.lower(),
        result.states,
        result.length,
        None if result.moves is None else " ".join(map(str, result.moves)),
    )
    return dict(zip(FIELDS, values, strict=True))


def _verdict(result: Result, mode: str) -> str:
    searched = f"{result.states:,} position{'' if result.states == 1 else 's'} searched"
    stopped = f"the search stopped at {_LIMIT_FLAGS[result.limit]}" if result.limit else ""
    if result.status is Status.UNKNOWN:
        return f"Unknown: {stopped} ({searched}). A higher limit may decide it."
    if result.moves is None:
        cells = counted(len(result.board.cells), "cell")
        return f"Unsolvable with {cells}: no line of play wins ({searched})."
    if not result.moves:
        return "Solved: the game is already won."
    verdict = f"Solved in {counted(len(result.moves), 'move')}"
    if result.length != len(result.moves):
        verdict += f", or {result.length} card by card"
    verdict += f" ({searched})."
    if result.optimal:
        verdict += "\nNo win is shorter card by card."
    elif mode == "shortest":
        bounds = f"{result.lower_bound} to {result.length}"
        verdict += f"\nThe shortest win has {bounds} single-card moves: {stopped}."
    return verdict


class _Tally:
    """What the summary needs of the batches so far."""

    def __init__(self) -> None:
        self.deals = 0
        self._start = time.perf_counter()
        self._counts = dict.fromkeys(Status, 0)
        self._examples: dict[Status, list[str]] = {Status.UNSOLVABLE: [], Status.UNKNOWN: []}
        self._moves = 0

    def add(self, batch: Batch) -> None:
        for status in Status:
            self._counts[status] += int(np.count_nonzero(batch.status == status.value))
        for status, names in self._examples.items():
            for index in np.flatnonzero(batch.status == status.value)[: _EXAMPLES - len(names)]:
                number = batch.deals[index]
                names.append(str(number) if number > 0 else f"board {self.deals + index + 1}")
        self._moves += int(batch.lengths[batch.lengths > 0].sum())
        self.deals += len(batch.status)

    def show(self, file: TextIO) -> None:
        seconds = time.perf_counter() - self._start
        rate = self.deals / seconds
        deals = f"{self.deals:,} deal{'' if self.deals == 1 else 's'}"
        print(f"{deals} in {seconds:.2f} s ({rate:,.{0 if rate > 99 else 2}f} a second)", file=file)
        print_counts(self._counts, self._examples, file)
        if self._moves:
            mean = self._moves / self._counts[Status.SOLVED]
            print(f"The wins average {mean:.1f} single-card moves.", file=file)


def _solve_many(inputs: Inputs, args: argparse.Namespace, table: TextIO | None) -> None:
    mode = args.mode or "fast"
    keep_moves = not args.no_moves and (table is not None or mode != "fast")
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
            (write_json if args.json else write_csv)(records, table)
    tally.show(sys.stderr if table is sys.stdout else sys.stdout)


def _slices(items: Iterable[int | Board], keep_moves: bool) -> Iterator[Iterable[int | Board]]:
    if isinstance(items, range):
        size = _SLICE_OF_OBJECTS if keep_moves else _SLICE_OF_VERDICTS
        yield from (items[start : start + size] for start in range(0, len(items), size))
    else:
        stream = iter(items)
        yield from iter(lambda: list(islice(stream, _SLICE_OF_OBJECTS)), [])
