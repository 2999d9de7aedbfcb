"""Files that commands write: a table with a row for each deal, and never over an input."""

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from freecell._support.files import atomic_write, same_file

if TYPE_CHECKING:
    from freecell.frames.writing import TableWriter


def add_table(parser: argparse.ArgumentParser, *, row: str = "deal") -> None:
    """Add --output and --json."""
    parser.add_argument(
        "--output",
        metavar="FILE",
        help=f"write a row for each {row}: CSV, or what the name's ending says "
        "(.parquet, .json, .csv.xz); - is standard output",
    )
    parser.add_argument(
        "--json", action="store_true", help="write JSON, to --output or else to standard output"
    )


@contextmanager
def open_table(
    args: argparse.Namespace, inputs: Iterable[str], *, beside: str | None = None
) -> Iterator["TableWriter | None"]:
    """The writer that --output and --json ask for, or None. The rest is as for `open_output`."""
    if args.output is None and not args.json:
        yield None
        return
    from freecell.frames.writing import table_writer  # here, since it loads NumPy

    target = output_target("-" if args.output is None else args.output, inputs, beside)
    with table_writer(target, as_json=args.json) as writer:
        yield writer


def takes_stdout(table: "TableWriter | None") -> bool:
    """Whether a table goes to standard output, where nothing else may then be printed."""
    return table is not None and table.file is sys.stdout


def report_file(table: "TableWriter | None") -> TextIO:
    """Where a command prints its summary."""
    return sys.stderr if takes_stdout(table) else sys.stdout


def open_output(
    name: str, inputs: Iterable[str], *, beside: str | None = None
) -> AbstractContextManager[TextIO]:
    """The file that a command is to write, where - is standard output. Bytes go to its `buffer`.

    `inputs` are the arguments that may name a file to read, and `beside` is the command's other
    output. Neither may be replaced, under any name, and nor may a survey.
    """
    target = output_target(name, inputs, beside)
    return atomic_write(target) if isinstance(target, str) else nullcontext(target)


def output_target(name: str, inputs: Iterable[str], beside: str | None = None) -> str | TextIO:
    """The path to write, or standard output if the name means that. See `open_output`."""
    if name == "-":
        return sys.stdout
    if not name:
        raise ValueError("the name of the file to write is empty")
    if Path(name).is_file() and any(same_file(name, 0 if t == "-" else t) for t in inputs):
        raise ValueError(f"{name} is an input: name another file to write")
    if beside is not None and os.path.realpath(name) == os.path.realpath(beside):
        raise ValueError(f"{name} is named for two outputs: give each a file of its own")
    return sys.stdout if same_file(name, 1) else name
