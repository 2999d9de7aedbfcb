"""`freecell survey`: start or resume a survey, or report on one."""

import argparse
import json
import math
import sys
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from freecell.cli.common import Subparsers, add_game, add_limits, add_workers, limits, progress_bar
from freecell.cli.summary import print_counts
from freecell.deals import parse_deal, parse_deal_range
from freecell.errors import FreeCellError
from freecell.solver import Status
from freecell.surveys import Survey, survey
from freecell.wording import title

if TYPE_CHECKING:
    from distributed import Client

_CONNECT_SECONDS = 10
_KINDS_OF_DEAL = {"microsoft": "Deals", "pysol": "PySolFC deals", "random": "Random deals"}
_RUN_OPTIONS = ("cells", "rules", "scheme", "workers", "scheduler")


def register(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "survey",
        help="decide a large range of deals into a file, resumably",
        description="Decide every deal of a range and keep the verdicts in FILE. Run it again to "
        "resume, or with a wider range to extend. With FILE alone, report on a finished or "
        "running survey.",
    )
    parser.add_argument("range", nargs="?", metavar="RANGE", help="deals, such as 1-100000000")
    parser.add_argument("file", metavar="FILE", help="the survey's SQLite file")
    add_game(parser)
    add_workers(parser)
    parser.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="run on this Dask cluster; --max-memory is then for each of its threads",
    )
    parser.add_argument(
        "--retry-unknown", action="store_true", help="try the unknown deals again, at these limits"
    )
    parser.add_argument(
        "--repair",
        action="store_true",
        help="if FILE is damaged, keep it as FILE-damaged, save what is sound and solve the rest",
    )
    report = parser.add_mutually_exclusive_group()
    report.add_argument("--json", action="store_true", help="print the report as JSON")
    report.add_argument(
        "--export",
        choices=[status.name.lower() for status in Status],
        help="print a CSV of the deals with this status instead of the report",
    )
    add_limits(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    result = _open(args) if args.range is None else _survey(args)
    if args.export:
        result.to_csv(sys.stdout, Status[args.export.upper()])
    elif args.json:
        _print_json(result)
    else:
        _print_report(result)
    return 0


def _open(args: argparse.Namespace) -> Survey:
    given = any(getattr(args, name) is not None for name in _RUN_OPTIONS)
    if given or args.retry_unknown or args.repair or limits(args):
        raise ValueError("to run a survey, give its range and its file, as in: 1-32000 run.db")
    try:
        return Survey.open(args.file)
    except FileNotFoundError:
        if parse_deal_range(args.file) is None:
            raise
        raise ValueError(f"a survey needs a file, as in: {args.file} run.db") from None


def _survey(args: argparse.Namespace) -> Survey:
    deals, scheme = _deals(args.range, args.scheme or "microsoft")
    cluster = nullcontext() if args.scheduler is None else _cluster(args.scheduler)
    with cluster as executor, progress_bar("deals") as progress:
        start = time.perf_counter()
        result = survey(
            deals,
            args.file,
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
    if result.counts[Status.UNKNOWN]:
        print("For the unknown deals, add --retry-unknown and higher limits.", file=sys.stderr)
    return result


def _deals(text: str, scheme: str) -> tuple[range, str]:
    """The deals of a range or of one number, and their scheme."""
    if (deals := parse_deal_range(text, scheme)) is not None:
        return deals, scheme
    number, scheme = parse_deal(text, scheme)
    return range(number, number + 1), scheme


def _connect(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        raise FreeCellError(
            "--scheduler needs Dask: install freecell with its extra, as in"
            " pip install '.[cluster]'"
        ) from None
    if not address.strip():
        # Given no address, Dask would start a cluster of its own.
        raise ValueError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FreeCellError(f"no Dask scheduler answers at {address}: {error}") from error


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    with _connect(address) as client:
        from distributed import KilledWorker

        if not client.nthreads():
            print("The scheduler has no workers yet: waiting for one.", file=sys.stderr)
        resume = "run the survey again to resume"
        try:
            yield client.get_executor()
        except KilledWorker as error:
            raise FreeCellError(
                f"workers keep dying on one chunk; if it is for want of memory, lower"
                f" --max-memory and {resume}"
            ) from error
        except Exception as error:
            # Dask has several errors for this, depending on what the client was doing.
            if client.status != "running":
                raise FreeCellError(f"the scheduler at {address} was lost; {resume}") from error
            if isinstance(error, CancelledError):
                raise FreeCellError(
                    f"the cluster at {address} was restarted, or cancelled the work; {resume}"
                ) from error
            raise


def _print_report(result: Survey) -> None:
    deals, done = result.range, result.done
    steps = f" in steps of {deals.step:,}" if deals.step > 1 else ""
    cells = f"{result.cells} cell{'' if result.cells == 1 else 's'}"
    game = "" if title(result.rules) == "FreeCell" else f" of {title(result.rules)}"
    kind = _KINDS_OF_DEAL[result.scheme]
    print(f"{kind} {deals[0]:,} to {deals[-1]:,}{steps}{game} with {cells}: ", end="")
    print("finished" if done == result.total else f"{done:,} of {result.total:,} done")
    print_counts(result.counts)
    share, low, high = result.winnable()
    if not math.isnan(share):
        # Two digits of the interval's width tell its ends apart.
        digits = max(1, 1 - math.floor(math.log10(100 * (high - low))))
        interval = f"{low:.{digits}%} to {high:.{digits}%}"
        print(f"Winnable: {share:.{digits}%} (95% confidence: {interval})")


def _print_json(result: Survey) -> None:
    winnable = result.winnable()
    report = {
        "first": result.range[0],
        "last": result.range[-1],
        "step": result.range.step,
        "cells": result.cells,
        "rules": str(result.rules),
        "scheme": result.scheme,
        "total": result.total,
        "done": result.done,
        "counts": {status.name.lower(): count for status, count in result.counts.items()},
        "winnable": None if math.isnan(winnable.share) else winnable._asdict(),
    }
    print(json.dumps(report))
