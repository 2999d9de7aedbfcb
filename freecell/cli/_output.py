"""Files that commands write: a CSV or JSON row for each deal, and never over an input."""

import argparse
import csv
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO, TypeAlias

Record: TypeAlias = dict[str, Any]


def add_table(parser: argparse.ArgumentParser) -> None:
    """Add --output and --json."""
    parser.add_argument(
        "--output", metavar="FILE", help="write a CSV row for each deal; - is standard output"
    )
    parser.add_argument(
        "--json", action="store_true", help="write JSON, to --output or else to standard output"
    )


def is_input(name: str, arguments: Iterable[str]) -> bool:
    """Whether a file to write is one that the arguments name for reading."""
    path = Path(name)
    return path.is_file() and any(Path(t).is_file() and path.samefile(t) for t in arguments)


def write_csv(records: Iterable[Record], file: TextIO) -> None:
    """Write a header from the first record's names, and a row a record."""
    writer = csv.writer(file, lineterminator="\n")
    for count, record in enumerate(records):
        if count == 0:
            writer.writerow(record)
        writer.writerow(record.values())


def write_json(records: Iterable[Record], file: TextIO) -> None:
    """Write one array, with an object a line."""
    opening = "[\n"
    for record in records:
        file.write(opening + json.dumps(record))
        opening = ",\n"
    file.write("[]\n" if opening == "[\n" else "\n]\n")
