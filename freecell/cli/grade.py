"""`freecell grade`: one deal's grade in words, a summary or a table for many."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

from freecell.board import DEFAULT_CELLS, Board
from freecell.cli import plot
from freecell.cli.common import Subparsers, add_limits, add_workers, limits, progress_bar
from freecell.cli.input import add_boards, game, read_inputs
from freecell.cli.output import Record, add_table, open_output, write_csv, write_json
from freecell.formats.files import scheme_of_numbers
from freecell.grading import Grades, Level, grade_many
from freecell.grading.results import cells_needed_by
from freecell.solver import Status

_EXAMPLES = 20
# Results are kept in memory, and this many take days.
_MOST_DEALS = 10**8
# The fewest cells take proofs that no score needs, so a summary alone asks for a sample of them.
_SAMPLE = 1000


def register(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "grade",
        help="grade one deal or many",
        description="For one deal, print its grade and the evidence. For many, print a summary.",
    )
    add_boards(parser, nargs="+")
    parser.add_argument(
        "--plot", metavar="FILE", help="draw the evidence by level, as .png, .svg or .pdf"
    )
    add_table(parser)
    add_workers(parser)
    add_limits(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    inputs = read_inputs(args, most=_MOST_DEALS)
    # Files are opened first, so that a bad path costs no work.
    with ExitStack() as files:
        table = None
        if args.json or args.output:
            table = files.enter_context(open_output(args.output or "-", args.board))
        if args.plot is not None:
            kind = plot.check(args.plot)
            picture = files.enter_context(open_output(args.plot, args.board, beside=args.output))
        with progress_bar("deals") as progress:
            options: dict[str, Any] = {
                **game(args),
                **limits(args),
                "scheme": scheme_of_numbers(args.scheme),
            }
            grades = grade_many(inputs.items, workers=args.workers, progress=progress, **options)
        every = table is not None or args.plot is not None
        rows = np.arange(0, len(grades), 1 if every else max(1, len(grades) // _SAMPLE))
        with progress_bar("proofs") as progress:
            needed = cells_needed_by(grades, rows, progress)
        if len(rows) == len(grades):
            grades.cells_needed = needed
        if table is not None:
            _write_table(grades, table, as_json=args.json, single=inputs.single is not None)
        if args.plot is not None:
            plot.draw(grades).savefig(picture.buffer, format=kind)
    if inputs.single is None:
        _summarise(grades, rows, needed, sys.stderr if table is sys.stdout else sys.stdout)
    elif table is not sys.stdout:
        print(_describe(inputs.single, grades))
    return 0


def _describe(item: int | Board, grades: Grades) -> str:
    name = "This position" if isinstance(item, Board) else f"Deal {item}"
    if (grade := grades[0]) is not None:
        return f"{name} is {grade.level}: score {grade.score:.2f} of 100.\n{grade.evidence}"
    if grades.status[0] == Status.UNSOLVABLE:
        return f"{name} is unsolvable, so it has no grade."
    return f"{name} has no grade: it is unknown at these limits. Higher ones may decide it."


def _records(grades: Grades) -> Iterator[Record]:
    columns = grades.to_dict()
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _write_table(grades: Grades, file: TextIO, *, as_json: bool, single: bool) -> None:
    records = _records(grades)
    if as_json and single:
        grade = grades[0]
        print(json.dumps(next(records) | {"evidence": grade and grade.evidence}), file=file)
    else:
        (write_json if as_json else write_csv)(records, file)


def _summarise(
    grades: Grades, sample: NDArray[np.intp], needed: NDArray[np.int8], file: TextIO
) -> None:
    """Print a line for each level. `needed` has the fewest cells of the rows in `sample`."""
    needs = range(DEFAULT_CELLS + 1)
    heads = "".join(f"{f'{cells} cell' + 's' * (cells != 1):>9}" for cells in needs)
    print(f"{'level':<10}{'deals':>10}{'win rate':>10}{heads}", file=file)
    for level in Level:
        rows = grades.levels == level.value
        line = f"{level:<10}{np.count_nonzero(rows):>10,}"
        if rows.any():
            line += f"{grades.win_rates[rows].mean():>10.0%}"
        if rows[sample].any():
            line += "".join(f"{np.mean(needed[rows[sample]] == n):>9.1%}" for n in needs)
        print(line, file=file)
    for status in (Status.UNSOLVABLE, Status.UNKNOWN):
        found = np.flatnonzero(grades.status == status.value)
        if len(found):
            names = [
                str(grades.deals[row]) if grades.deals[row] >= 0 else f"board {row + 1}"
                for row in found[:_EXAMPLES]
            ]
            listed = ", ".join(names + ["..."] * (len(found) > _EXAMPLES))
            print(f"{status.name.lower():<10}{len(found):>10,}  {listed}", file=file)
    if len(sample) < len(grades):
        print(
            f"The cells needed are those of a sample of {len(sample):,} deals. "
            "--output gives them for every deal.",
            file=file,
        )
