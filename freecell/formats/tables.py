"""Tables as spreadsheets and programs save them."""

import csv
import re
from collections.abc import Iterable, Iterator

from freecell.errors import FreeCellError

DELIMITERS = ",;\t|"


def split_row(line: str, delimiter: str) -> list[str]:
    """The fields of one line, without their quotes and outer blanks."""
    reader = csv.reader(
        [line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True
    )
    return [field.strip() for field in next(reader, [])]


def column_names(fields: Iterable[str]) -> list[str]:
    """A header's fields in one spelling: "Deal #" and "deal-number" are both "deal_number"."""
    words = (re.findall(r"[^\W_]+", field.lower().replace("#", " number ")) for field in fields)
    return list(map("_".join, words))


def rows(
    lines: Iterable[tuple[int, str]], delimiter: str, error: type[FreeCellError]
) -> Iterator[tuple[int, list[str]]]:
    """The fields of each row, with the number of the line that the row starts on."""
    numbers: list[int] = []

    def texts() -> Iterator[str]:
        for number, text in lines:
            numbers.append(number)
            yield text + "\n"

    try:
        for row in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield numbers[0], [field.strip() for field in row]
            numbers.clear()
    except csv.Error as fault:
        cause = str(fault).replace("unexpected end of data", "a quoted field is never closed")
        raise error(f"line {numbers[0]}: this is not valid CSV: {cause}") from None
