"""Chunks as Arrow's record batches. Import this module only when it is needed: pyarrow is slow to
load, and is an extra.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO

from numpy.typing import NDArray

from freecell.frames.columns import COLUMNS, Chunk, Coded, columns_of

try:
    import pyarrow as pa
except ImportError:
    raise ImportError(
        "Arrow and Parquet need pyarrow, the extra arrow: pip install '.[arrow]' in a clone"
    ) from None

_PYSOL_DEAL = pa.decimal128(20, 0)  # uint64 cannot hold every number of 20 digits


def reader(chunks: Iterable[Chunk]) -> pa.RecordBatchReader:
    """A table as a stream."""
    rest = iter(chunks)
    first = next(rest)
    schema = _schema(first)
    batches: Iterator[pa.RecordBatch] = (_batch(chunk, schema) for chunk in chain([first], rest))
    return pa.RecordBatchReader.from_batches(schema, batches)


class ParquetFile:
    """Writes each chunk as a row group."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._writer = None

    def write(self, chunk: Chunk) -> None:
        """Add a chunk's rows."""
        from pyarrow.parquet import ParquetWriter

        schema = _schema(chunk)
        # Deal numbers mostly count up, so their differences take almost no room.
        counting = [each.name for each in schema if each.type in (pa.int64(), pa.uint64())]
        self._writer = writer = self._writer or ParquetWriter(
            self._file,
            schema,
            compression="zstd",
            use_dictionary=[name for name in schema.names if name not in counting],
            column_encoding=dict.fromkeys(counting, "DELTA_BINARY_PACKED"),
        )
        writer.write_batch(_batch(chunk, writer.schema))

    def close(self) -> None:
        """Write the footer. The file stays open."""
        if self._writer is not None:
            self._writer.close()


def _schema(chunk: Chunk) -> pa.Schema:
    types = {name: pa.type_for_alias(COLUMNS.get(name, "string")) for name in chunk}
    (schemes,) = columns_of({"scheme": chunk.get("scheme")}).values()
    if "deal" in types and isinstance(schemes, Coded) and "pysol" in schemes.labels:
        types["deal"] = _PYSOL_DEAL
    return pa.schema(types)


def _batch(chunk: Chunk, schema: pa.Schema) -> pa.RecordBatch:
    columns = columns_of(chunk)
    try:
        arrays = [_array(columns[field.name], field.type) for field in schema]
    except OverflowError:
        raise ValueError(
            "a PySolFC number comes too late to change the type of the column `deal`: "
            "put it first, or give the scheme 'pysol'"
        ) from None
    return pa.RecordBatch.from_arrays(arrays, schema=schema)


def _array(column: NDArray[Any] | Coded, kind: pa.DataType) -> pa.Array:
    if isinstance(column, Coded):
        return pa.array(column.labels, kind).take(_array(column.codes, pa.int64()))
    missing = column < 0
    return pa.array(column, mask=missing if missing.any() else None).cast(kind)
