"""Options and output that several commands share."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, TypeAlias

from freecell.deals import SCHEMES, check_scheme
from freecell.limits import Limits
from freecell.rules import Rules

# What a command's `register` is given. argparse has no public name for it.
Subparsers: TypeAlias = "argparse._SubParsersAction[Any]"

_SIZE = re.compile(r"([0-9]{1,20}(?:\.[0-9]{1,20})?) ?(?:([KMGT])(?:I?B)?|B?)", re.IGNORECASE)
_COUNT = re.compile(r"(?:[0-9]{1,3}(?:[,_][0-9]{3}){1,6}|[0-9]{1,20})(?:[eE][0-9]{1,2})?")


def size(text: str) -> int:
    """Read a number of bytes such as 8G or 1.5GiB; each unit is 1024 of the one before."""
    match = _SIZE.fullmatch(text.strip())
    count = (
        int(Decimal(match[1]) * 1024 ** " KMGT".index((match[2] or " ").upper())) if match else 0
    )
    if count < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive size such as 512M or 8G")
    return count


def _count(text: str) -> int:
    """Read a positive whole number such as 1000000, 1,000,000 or 1e6."""
    count = int(Decimal(text.replace(",", ""))) if _COUNT.fullmatch(text) else 0
    if count < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return count


def add_game(parser: argparse.ArgumentParser, *, scheme: bool = True) -> None:
    """Add --rules, --cells and --scheme. Each is None unless given, and then overrules a file."""
    parser.add_argument(
        "--rules",
        type=_rules,
        metavar="NAME",
        help="a game such as bakers_game, seahaven or 6x4, perhaps with settings as in "
        "'columns=6 build=suit' (default: what a file says, or else freecell)",
    )
    parser.add_argument(
        "--cells",
        type=int,
        metavar="N",
        help="0 to 10 (default: what a file says, or else the game's)",
    )
    if scheme:
        parser.add_argument(
            "--scheme",
            choices=SCHEMES,
            help="whose deal numbers these are (default: what a file says, or else microsoft)",
        )


def _rules(text: str) -> Rules:
    try:
        return Rules.named(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def game(args: argparse.Namespace) -> dict[str, Any]:
    """The options of `add_game`, as keyword arguments for the library."""
    return {name: getattr(args, name) for name in ("cells", "rules", "scheme") if name in args}


def scheme_of(args: argparse.Namespace) -> str:
    """The scheme of a plain deal number."""
    return check_scheme(args.scheme)


def add_limits(parser: argparse.ArgumentParser, *, max_states: int | None = None) -> None:
    """Add --max-states, --max-memory and --timeout; `limits` reads them back."""
    group = parser.add_argument_group("limits", 'a deal that reaches one is "unknown"')
    group.add_argument(
        "--max-states",
        type=_count,
        default=max_states,
        metavar="N",
        help=f"positions for each deal (default: {max_states or 'no limit'})",
    )
    group.add_argument(
        "--max-memory", type=size, metavar="SIZE", help="for all workers, such as 8G (default: 1G)"
    )
    group.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="for each deal (default: no limit)"
    )


def limits(args: argparse.Namespace) -> dict[str, Any]:
    """The limits that the user gave, as keyword arguments; the library has the defaults."""
    given = {name: getattr(args, name, None) for name in ("max_states", "max_memory", "timeout")}
    return {name: value for name, value in given.items() if value is not None}


def limits_of(args: argparse.Namespace) -> Limits:
    """The same as one checked value."""
    return Limits(**limits(args))


def add_workers(parser: argparse.ArgumentParser) -> None:
    """Add --workers, which is None unless given."""
    parser.add_argument(
        "--workers", type=_count, metavar="N", help="threads to use (default: all usable cores)"
    )


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int | None], None]]:
    """Give a `progress(done, total)` callback that draws a bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return

    from tqdm import tqdm

    bar = None

    def progress(done: int, total: int | None) -> None:
        nonlocal bar
        if bar is None:
            # Work that was done before the first call, as in a resumed survey, is not in the rate.
            bar = tqdm(
                total=total,
                initial=done,
                unit=f" {unit.strip()}",
                unit_scale=True,
                dynamic_ncols=True,
                leave=False,
                miniters=0,
                smoothing=0.05,
            )
        bar.total = total
        bar.update(done - bar.n)

    try:
        yield progress
    finally:
        if bar is not None:
            bar.close()
