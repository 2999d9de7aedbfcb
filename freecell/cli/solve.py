"""`freecell solve`: a readable solution for one deal, a summary or a table for many.

One deal is solved in less time than NumPy takes to load, so whatever needs NumPy is imported late.
"""

import argparse
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from freecell.cli.common import Subparsers, add_limits, add_workers, limits_of
from freecell.cli.input import add_boards, read_given
from freecell.cli.output import add_table, open_table, report_file, takes_stdout
from freecell.cli.solution import add_solution_options, check_solution_options, print_result
from freecell.deals import Deal
from freecell.solver import MODES, search

if TYPE_CHECKING:
    from freecell.frames.writing import TableWriter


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
        help="any win, a short one, the shortest, one of few moves as a player counts them, or "
        "only whether there is one (default: short for one deal, fast for many)",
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
    given = read_given(args)
    # The file is opened first, so that a bad path costs no search.
    with open_table(args, args.board) as table:
        if given.single is None:
            from freecell.cli.many import solve_all

            check_solution_options(args, None)
            solve_all(given, args, table)
        else:
            _solve_one(given.single, args, table)
    given.print_assumed(report_file(table))
    return 0


def _solve_one(deal: Deal, args: argparse.Namespace, table: "TableWriter | None") -> None:
    mode, board, limits = args.mode or "short", deal.board, limits_of(args)
    check_solution_options(args, None if takes_stdout(table) or mode == "verdict" else board)
    if mode == "verdict":
        result = replace(search(board, "fast", limits), moves=None, length=None, lower_bound=None)
    else:
        watch = _bounds_printer() if mode == "shortest" and sys.stderr.isatty() else None
        result = search(board, mode, limits, watch)
    if table is not None:
        from freecell.batch.results import batch_of

        (row,) = batch_of(deal, result, mode)._chunks()
        table.write_one(row, limit=result.limit, optimal=result.optimal)
    if not takes_stdout(table):
        print_result(deal, result, args, mode)


def _bounds_printer() -> Callable[[int, int], None]:
    start = time.perf_counter()

    def show(lower: int, upper: int) -> None:
        elapsed = time.perf_counter() - start
        print(f"{elapsed:7.1f} s  the shortest win has {lower} to {upper} moves", file=sys.stderr)

    return show
