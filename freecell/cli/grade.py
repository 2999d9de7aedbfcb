"""`freecell grade`: one deal's grade in words, a summary or a table for many."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

import numpy as np

from freecell._support.files import atomic_write
from freecell.board import DEFAULT_CELLS, Board
from freecell.cli import _plot
from freecell.cli._common import Subparsers, add_limits, add_workers, limits, progress_bar
from freecell.cli._input import add_boards, read_inputs
from freecell.cli._output import Record, add_table, is_input, write_csv, write_json
from freecell.grading import GRADER_VERSION, Grades, Level, grade_many
from freecell.solver import Status

_EXAMPLES = 20
# Results are kept in memory, and this many take days.
_MOST_DEALS = 10**8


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
    if args.cells not in (None, DEFAULT_CELLS):
        raise ValueError(f"grades are for games with {DEFAULT_CELLS} cells, not {args.cells}")
    inputs = read_inputs(args)
    if (inputs.total or 0) > _MOST_DEALS:
        raise ValueError(f"one run grades at most {_MOST_DEALS:,} deals, not {inputs.total:,}")
    # Files are opened first, so that a bad path costs no work.
    with ExitStack() as files:
        table: TextIO | None = sys.stdout if args.json or args.output else None
        if args.output not in (None, "-"):
            table = files.enter_context(atomic_write(_output(args.output, args.board)))
        if args.plot is not None:
            kind = _plot.check(args.plot)
            picture = files.enter_context(atomic_write(_output(args.plot, args.board)))
        with progress_bar("deals") as progress:
            grades = grade_many(
                inputs.items, workers=args.workers, progress=progress, **limits(args)
            )
        if table is not None:
            _write_table(grades, table, as_json=args.json, single=inputs.single is not None)
        if args.plot is not None:
            _plot.draw(grades).savefig(picture.buffer, format=kind)
    if inputs.single is None:
        _summarise(grades, sys.stderr if table is sys.stdout else sys.stdout)
    elif table is not sys.stdout:
        print(_describe(inputs.single, grades))
    return 0


def _output(name: str, inputs: list[str]) -> Path:
    if is_input(name, inputs):
        raise ValueError(f"{name} is an input: name another file to write")
    return Path(name)


def _describe(item: int | Board, grades: Grades) -> str:
    name = "This position" if isinstance(item, Board) else f"Deal {item}"
    if (grade := grades[0]) is not None:
        return f"{name} is {grade.level}: score {grade.score:.2f} of 100.\n{grade.evidence}"
    if grades.status[0] == Status.UNSOLVABLE:
        return f"{name} is unsolvable, so it has no grade."
    return f"{name} has no grade: it is unknown at these limits. Higher ones may decide it."


def _records(grades: Grades) -> Iterator[Record]:
    for index, grade in enumerate(grades):
        number = grades.deals.item(index)
        yield {
            "index": index,
            "deal": number if number > 0 else None,
            "status": Status(grades.status.item(index)).name.lower(),
            "level": grade and grade.level.value,
            "score": grade and grade.score,
            "cells_needed": grade and grade.cells_needed,
            "win_rate": grade and round(grade.win_rate, 3),
            "grader_version": GRADER_VERSION,
        }


def _write_table(grades: Grades, file: TextIO, *, as_json: bool, single: bool) -> None:
    records = _records(grades)
    if as_json and single:
        grade = grades[0]
        print(json.dumps(next(records) | {"evidence": grade and grade.evidence}), file=file)
    else:
        (write_json if as_json else write_csv)(records, file)


def _summarise(grades: Grades, file: TextIO) -> None:
    needs = range(DEFAULT_CELLS + 1)
    heads = "".join(f"{f'{cells} cell' + 's' * (cells != 1):>9}" for cells in needs)
    print(f"{'level':<10}{'deals':>10}{'win rate':>10}{heads}", file=file)
    for level in Level:
        rows = grades.levels == level.value
        line = f"{level:<10}{np.count_nonzero(rows):>10,}"
        if rows.any():
            line += f"{grades.win_rates[rows].mean():>10.0%}"
            line += "".join(f"{np.mean(grades.cells_needed[rows] == n):>9.1%}" for n in needs)
        print(line, file=file)
    for status in (Status.UNSOLVABLE, Status.UNKNOWN):
        found = np.flatnonzero(grades.status == status.value)
        if len(found):
            names = [
                str(grades.deals[row]) if grades.deals[row] > 0 else f"board {row + 1}"
                for row in found[:_EXAMPLES]
            ]
            listed = ", ".join(names + ["..."] * (len(found) > _EXAMPLES))
            print(f"{status.name.lower():<10}{len(found):>10,}  {listed}", file=file)
