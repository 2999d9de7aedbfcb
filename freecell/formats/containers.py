"""Files that are not text as they stand: xlsx and Parquet, whose rows become CSV, and xz."""

import csv
import io
import json
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any

from freecell._support.checks import quote
from freecell.errors import FreeCellError

# The most that is read in one piece: a spreadsheet, a Parquet file, or a table in JSON.
MAX_WHOLE_FILE = 2**28
SIGNATURES = (b"PK\x03\x04", b"PAR1", b"\xfd7zXZ")

_ROWS_AT_ONCE = 1000


def contents(head: bytes, stream: IO[bytes], error: type[FreeCellError]) -> Iterator[bytes | str]:
    """The text of a file that begins with `head`, in chunks."""
    kind, extra, unpack = _KINDS[head[:2]]
    try:
        yield from unpack(stream)
    except ImportError:
        raise error(f"reading {kind} needs the extra {extra!r}, which is not installed") from None
    except Exception as fault:  # each library has errors of its own for a damaged file
        raise error(f"this cannot be read as {kind}: {quote(str(fault), 200)[1:-1]}") from None


def _xz(stream: IO[bytes]) -> Iterator[bytes]:
    import lzma

    with lzma.open(stream) as file:
        yield from iter(file.read1, b"")


def _parquet(stream: IO[bytes]) -> Iterator[str]:
    from pyarrow import parquet

    file = parquet.ParquetFile(_whole(stream))
    rows = (
        row
        for batch in file.iter_batches()
        for row in zip(*(column.to_pylist() for column in batch.columns), strict=True)
    )
    yield from _as_csv(chain([file.schema_arrow.names], rows))


def _xlsx(stream: IO[bytes]) -> Iterator[str]:
    import zipfile

    from openpyxl import load_workbook

    data = _whole(stream)
    if sum(part.file_size for part in zipfile.ZipFile(data).infolist()) > 4 * MAX_WHOLE_FILE:
        raise ValueError(f"it unpacks to more than {4 * MAX_WHOLE_FILE:,} bytes")
    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(data, read_only=True, data_only=True)
    starts = {}
    for sheet in book.worksheets:
        # Some programs record a size that is too small.
        sheet.reset_dimensions()
        if sheet.sheet_state == "visible":
            starts[sheet.title] = list(map(as_text, chain(*islice(sheet.values, 99))))
    # A sheet of notes or an empty one does not count.
    names = [name for name, start in starts.items() if any(map(str.isdigit, start))]
    names = names or [name for name, start in starts.items() if any(start)]
    if names[1:]:
        raise ValueError(f"its sheets {names[0]} and {names[1]} could both be meant: keep only one")
    for name in names:
        yield from _as_csv(map(_as_kept, book[name].values))


def _as_kept(row: Sequence[object]) -> list[object]:
    """A sheet keeps 15 digits, so a longer number is given as the rounded one that it is."""
    return [f"{v:.14e}" if isinstance(v, int | float) and abs(v) >= 1e15 else v for v in row]


def _whole(stream: IO[bytes]) -> io.BytesIO:
    data = stream.read(MAX_WHOLE_FILE + 1)
    if len(data) > MAX_WHOLE_FILE:
        raise ValueError(f"the limit is {MAX_WHOLE_FILE:,} bytes")
    return io.BytesIO(data)


def _as_csv(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """A line a row, so that a line's number is its row's. Commas could pass for thousands."""
    lines = ([as_text(value).replace("\n", " ") for value in row] for row in rows)
    while some := list(islice(lines, _ROWS_AT_ONCE)):
        csv.writer(text := io.StringIO(), delimiter=";").writerows(some)
        yield text.getvalue()


def as_text(value: Any, depth: int = 0) -> str:
    """A value of a sheet, a data frame or JSON as the field that CSV would have for it."""
    if isinstance(value, str | int) and not isinstance(value, bool):
        return str(value)
    if hasattr(value, "tolist"):
        return as_text(value.tolist())
    if isinstance(value, float):
        if abs(value) >= 2**53:
            return f"{value:.15g}"  # so that it shows as the rounded number that it is
        return "" if value != value else repr(value).removesuffix(".0")
    if depth > 2:
        return "..."
    if isinstance(value, dict):
        return json.dumps(value, default=str)
    if isinstance(value, list | tuple):
        is_nested = any(isinstance(item, list | tuple) for item in value)
        return (" / " if is_nested else " ").join(as_text(item, depth + 1) or "-" for item in value)
    text = str(value).removesuffix(" 00:00:00")
    return "" if value is None or text in ("<NA>", "NaT") else text.lower()


_KINDS: dict[bytes, tuple[str, str, Callable[[IO[bytes]], Iterator[bytes | str]]]] = {
    b"PK": ("an xlsx spreadsheet", "xlsx", _xlsx),
    b"PA": ("Parquet", "arrow", _parquet),
    b"\xfd7": ("xz", "", _xz),
}
