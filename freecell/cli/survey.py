"""`freecell survey`: start or resume a survey, report on one, or export its rows."""

import argparse
import json
import os
import sys
import time
from contextlib import ExitStack, nullcontext

from freecell.batch.inputs import Deals
from freecell.cli import plot, survey_report
from freecell.cli.cluster import cluster
from freecell.cli.common import (
    Subparsers,
    add_game,
    add_limits,
    add_workers,
    game,
    limits,
    progress_bar,
    scheme_of,
)
from freecell.cli.input import read_arguments
from freecell.cli.output import open_output, open_table, report_file, takes_stdout
from freecell.cli.slices import inputs_of
from freecell.deals import is_deal_number, parse_deal_range
from freecell.formats.games import DealRange
from freecell.frames.writing import TableWriter
from freecell.solver import Status
from freecell.surveys import Survey, survey
from freecell.surveys.measures import MEASURES, read_measures

_RUN_OPTIONS = ("measure", "cells", "rules", "scheme", "workers", "scheduler")
_LONGEST_LIST = 10**8  # a list is held in memory, and a range is not


def register(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "survey",
        help="decide and measure many deals into a file, resumably",
        description="Decide and measure every deal of a range or a list, and keep the results in "
        "FILE. Run it again to resume, to add a measure, or to extend a range. With FILE alone, "
        "report on a finished or running survey.",
    )
    parser.add_argument(
        "deals",
        nargs="*",
        metavar="DEALS",
        help="a range such as 1-100000000, deal numbers, a file, or - for standard input",
    )
    parser.add_argument("file", metavar="FILE", help="the survey's SQLite file")
    parser.add_argument(
        "--measure",
        action="append",
        metavar="NAMES",
        help=f"what to find besides each verdict, with commas between: {', '.join(MEASURES)}",
    )
    add_game(parser)
    add_workers(parser)
    parser.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="run on this Dask cluster; --max-memory is then for each of its threads",
    )
    parser.add_argument(
        "--retry-unknown",
        action="store_true",
        help="try again, at these limits, the verdicts and measures that a limit cut short",
    )
    parser.add_argument(
        "--repair",
        action="store_true",
        help="if FILE is damaged, keep it as FILE-damaged, save what is sound and do the rest",
    )
    add_limits(parser)
    results = parser.add_argument_group("results")
    results.add_argument(
        "--output",
        metavar="FILE",
        help="write a row for each deal: CSV, or what the name's ending says "
        "(.parquet, .json, .csv.xz); - is standard output",
    )
    results.add_argument(
        "--export",
        choices=[status.name.lower() for status in Status],
        help="write only the deals with this status, to --output or else instead of the report",
    )
    results.add_argument(
        "--no-moves", action="store_true", help="leave out the columns moves and solution"
    )
    results.add_argument(
        "--json", action="store_true", help="write JSON: the rows if asked for, or else the report"
    )
    results.add_argument("--plot", metavar="FILE", help="draw the report, as .png, .svg or .pdf")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    kind = None if args.plot is None else plot.check(args.plot)
    for name in filter(None, (args.output, args.plot)):
        if os.path.realpath(name) == os.path.realpath(args.file):
            raise ValueError(f"{name} is the survey itself: name another file to write")
    if args.export and args.output is None:
        args.output = "-"
    # Files are opened first, so that a bad path costs no work.
    with ExitStack() as files:
        table = None if args.output is None else files.enter_context(open_table(args, args.deals))
        if kind:
            picture = files.enter_context(open_output(args.plot, args.deals, beside=args.output))
        result = _survey(args) if args.deals else _open(args)
        if table is not None:
            _export(result, args, table)
        if kind:
            survey_report.draw(result).savefig(picture.buffer, format=kind)
    if table is None and args.json:
        print(json.dumps(survey_report.as_json(result)))
    elif not (args.export and takes_stdout(table)):
        survey_report.print_report(result, report_file(table))
    return 0


def _open(args: argparse.Namespace) -> Survey:
    given = any(getattr(args, name) is not None for name in _RUN_OPTIONS)
    if given or args.retry_unknown or args.repair or limits(args):
        raise ValueError("to run a survey, give its range or list and its file: 1-32000 run.db")
    try:
        return Survey.open(args.file)
    except FileNotFoundError:
        if parse_deal_range(args.file) is None:
            raise
        raise ValueError(f"a survey needs a file, as in: {args.file} run.db") from None


def _survey(args: argparse.Namespace) -> Survey:
    names = [each.name for each in read_measures(",".join(args.measure or ()))]
    if _is_typed(args.file, args):
        raise ValueError(f"the survey's file comes last, as in: {args.file} run.db")
    deals, scheme = _deals(args)
    executors = nullcontext() if args.scheduler is None else cluster(args.scheduler)
    with executors as executor, progress_bar("deals") as progress:
        start = time.perf_counter()
        result = survey(
            deals,
            args.file,
            measure=names,
            cells=args.cells,
            rules=args.rules,
            scheme=scheme,
            workers=args.workers,
            executor=executor,
            retry_unknown=args.retry_unknown,
            repair=args.repair,
            progress=progress,
            **limits(args),
        )
    print(f"This run took {time.perf_counter() - start:,.1f} s.", file=sys.stderr)
    if result.counts[Status.UNKNOWN] or any(result.unfinished.values()):
        print("For what a limit cut short, add --retry-unknown and higher limits.", file=sys.stderr)
    return result


def _deals(args: argparse.Namespace) -> tuple[Deals, str | None]:
    """One range or number as a range, which can be extended later, and anything else as a list."""
    typed = len(args.deals) == 1 and _is_typed(args.deals[0], args)
    given = read_arguments(args.deals, **game(args), most=None if typed else _LONGEST_LIST)
    if typed:
        (part,) = given.parts
        assert isinstance(part, DealRange)
        return part.numbers, part.scheme
    inputs = inputs_of(given.parts)
    given.print_assumed(sys.stderr)
    return inputs, None


def _is_typed(text: str, args: argparse.Namespace) -> bool:
    return is_deal_number(text) or parse_deal_range(text, scheme_of(args)) is not None


def _export(result: Survey, args: argparse.Namespace, table: TableWriter) -> None:
    status = None if args.export is None else Status[args.export.upper()]
    total = sum(result.counts.values()) if status is None else result.counts[status]
    rows = 0
    with progress_bar("rows") as progress:
        for chunk in result.select(status, moves=not args.no_moves)._chunks():
            table.write(chunk)
            rows += len(chunk["deal"])
            if rows < total and not takes_stdout(table):
                progress(rows, total)
