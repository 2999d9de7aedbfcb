"""`freecell grade`: one deal's grade in words, a summary or a table for many."""

from __future__ import annotations

import argparse
from contextlib import ExitStack
from typing import TYPE_CHECKING, TextIO

from freecell.cli.common import Subparsers, add_limits, add_workers, limits_of, progress_bar
from freecell.cli.input import add_boards, read_given
from freecell.cli.output import add_table, open_output, open_table, report_file, takes_stdout
from freecell.deals import Deal
from freecell.grading import Level
from freecell.limits import LIMIT_NAMES, why_stopped
from freecell.solver import Status

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from freecell.grading.results import Grades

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
    import numpy as np

    from freecell.cli import plot
    from freecell.cli.slices import inputs_of
    from freecell.grading.grader import grade_alone, grade_inputs
    from freecell.grading.results import cells_needed_by

    given, limits = read_given(args, most=_MOST_DEALS), limits_of(args)
    # Files are opened first, so that a bad path costs no work.
    with ExitStack() as files:
        table = files.enter_context(open_table(args, args.board))
        if args.plot is not None:
            kind = plot.check(args.plot)
            picture = files.enter_context(open_output(args.plot, args.board, beside=args.output))
        with progress_bar("deals") as progress:
            if given.single is None:
                inputs = inputs_of(given.parts)
                grades = grade_inputs(inputs, limits, workers=args.workers, progress=progress)
            else:
                grades = grade_alone(given.single, limits)
        every = table is not None or args.plot is not None
        rows = np.arange(0, len(grades), 1 if every else max(1, len(grades) // _SAMPLE))
        with progress_bar("proofs") as progress:
            needed = cells_needed_by(grades, rows, progress)
        if len(rows) == len(grades):
            grades.cells_needed = needed
        if table is not None and given.single is None:
            table.write_all(grades._chunks())
        elif table is not None:
            grade = grades[0]
            table.write_one(next(grades._chunks()), evidence=grade and grade.evidence)
        if args.plot is not None:
            plot.draw(grades).savefig(picture.buffer, format=kind)
    if given.single is None:
        _summarise(grades, rows, needed, report_file(table))
    elif not takes_stdout(table):
        print(_describe(given.single, grades))
    given.print_assumed(report_file(table))
    return 0


def _describe(deal: Deal, grades: Grades) -> str:
    name = "This position" if deal.number is None else f"Deal {deal.number}"
    if (grade := grades[0]) is not None:
        return f"{name} is {grade.level}: score {grade.score:.2f} of 100.\n{grade.evidence}"
    if grades.status[0] == Status.UNSOLVABLE.value:
        return f"{name} is unsolvable, so it has no grade."
    return f"{name} has no grade: it is unknown, as {why_stopped(LIMIT_NAMES[grades.limits[0]])}."


def _summarise(
    grades: Grades, sample: NDArray[np.intp], needed: NDArray[np.int8], file: TextIO
) -> None:
    """Print a line for each level. `needed` has the fewest cells of the rows in `sample`."""
    import numpy as np

    needs = range(max((rules.cells for rules in grades._inputs.games()), default=0) + 1)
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
