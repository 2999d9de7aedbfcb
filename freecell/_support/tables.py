"""Writing a table as CSV."""

import csv
import os
from collections.abc import Iterable
from itertools import chain
from typing import TextIO

from freecell._support.files import atomic_write

# A spreadsheet takes a field that starts with one of these for a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def write_csv(
    target: str | os.PathLike[str] | TextIO, header: Iterable[str], rows: Iterable[Iterable[object]]
) -> None:
    """Write a header and rows to a path, which is replaced whole, or to an open text file.

    None is an empty field. Text that a spreadsheet would run as a formula gets an apostrophe in
    front, so that it stays text. Numbers, negative ones too, are written as they are.
    """
    if isinstance(target, str | os.PathLike):
        with atomic_write(target) as file:
            write_csv(file, header, rows)
        return
    csv.writer(target, lineterminator="\n").writerows(
        [f"'{v}" if isinstance(v, str) and v.startswith(_FORMULA_STARTS) else v for v in row]
        for row in chain([header], rows)
    )
