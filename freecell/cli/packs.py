"""What the commands that make packs share."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from freecell.cli.common import progress_bar
from freecell.cli.ending import one_line
from freecell.cli.output import output_target
from freecell.dealsets import DealSet, catalog
from freecell.dealsets.sets import contents_of


def add_pack_output(parser: argparse.ArgumentParser) -> None:
    """Add --output, --json, --layouts and --solutions."""
    parser.add_argument(
        "--output",
        metavar="FILE",
        default="-",
        help="a .csv, .json or .parquet file (default: standard output)",
    )
    parser.add_argument("--json", action="store_true", help="write JSON, whatever the file's name")
    parser.add_argument("--layouts", action="store_true", help="add each deal's cards")
    parser.add_argument("--solutions", action="store_true", help="add a short win for each deal")


@contextmanager
def pack_output(
    args: argparse.Namespace, inputs: Iterable[str]
) -> Iterator[Callable[[DealSet], None]]:
    """Gives a function that writes the pack. Enter this first, so that a bad path costs no work."""
    from freecell.dealsets.writing import pack_writer

    def save(pack: DealSet) -> None:
        with progress_bar("solutions") as progress:
            workers = getattr(args, "workers", None)
            write(contents_of(pack, args.layouts or None, args.solutions, workers, progress))

    with pack_writer(output_target(args.output, inputs), as_json=args.json) as write:
        yield save


def report(pack: DealSet, args: argparse.Namespace, remark: str) -> None:
    """Say what was written."""
    counts = ", ".join(f"{count:,} {level}" for level, count in pack.counts.items())
    place = "standard output" if args.output == "-" else args.output
    print(one_line(f"Wrote {counts} to {place} ({remark})."), file=sys.stderr)


def names_catalog(text: str) -> bool:
    """Whether an argument means the pack that ships."""
    return text == "catalog" and not Path(text).is_file()


def load_pack(text: str) -> DealSet:
    """The pack that an argument names."""
    return catalog() if names_catalog(text) else DealSet.load(text)
