"""Files that commands write: a CSV or JSON row for each deal, and never over an input."""

import argparse
import json
import os
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, TextIO, TypeAlias

from freecell._support import tables
from freecell._support.files import atomic_write, same_file

Record: TypeAlias = dict[str, Any]


def add_table(parser: argparse.ArgumentParser, *, row: str = "deal") -> None:
    """Add --output and --json."""
    parser.add_argument(
        "--output", metavar="FILE", help=f"write a CSV row for each {row}; - is standard output"
    )
    parser.add_argument(
        "--json", action="store_true", help="write JSON, to --output or else to standard output"
    )


def open_output(
    name: str, inputs: Iterable[str], *, beside: str | None = None
) -> AbstractContextManager[TextIO]:
    """The file that a command is to write, where - is standard output. Bytes go to its `buffer`.

    `inputs` are the arguments that may name a file to read, and `beside` is the command's other
    output. Neither may be replaced, under any name.
    """
    if name == "-":
        return nullcontext(sys.stdout)
    if Path(name).is_file() and any(same_file(name, 0 if t == "-" else t) for t in inputs):
        raise ValueError(f"{name} is an input: name another file to write")
    if beside is not None and os.path.realpath(name) == os.path.realpath(beside):
        raise ValueError(f"{name} is named for two outputs: give each a file of its own")
    return nullcontext(sys.stdout) if same_file(name, 1) else atomic_write(name)


def write_csv(records: Iterable[Record], file: TextIO) -> None:
    """Write a row for each record, under a header of the first record's names."""
    rest = iter(records)
    if (first := next(rest, None)) is not None:
        tables.write_csv(file, first, (record.values() for record in chain([first], rest)))


def write_json(records: Iterable[Record], file: TextIO) -> None:
    """Write one array, with an object a line."""
    opening = "[\n"
    for record in records:
        file.write(opening + json.dumps(record))
        opening = ",\n"
    file.write("[]\n" if opening == "[\n" else "\n]\n")
