"""The methods that every table of results has.

Each imports what it needs, so that a game which reads a pack does not wait for NumPy.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pyarrow

    from freecell.frames.columns import Chunk
    from freecell.frames.writing import Target


class Tabular(ABC):
    """Has a row for each deal. polars and DuckDB read it directly, as an Arrow stream."""

    @abstractmethod
    def _chunks(self) -> Iterator[Chunk]:
        """The rows, in the form that columns.py describes."""

    def to_arrow(self) -> pyarrow.Table:
        """The rows as a `pyarrow.Table`. This needs the extra `arrow`.

        A column has one type whatever its values, and null where there is none. `deal` is uint64,
        except under the scheme "pysol", where it is a decimal of 20 digits.
        """
        from freecell.frames.arrow import reader

        return reader(self._chunks()).read_all()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """The rows of `to_arrow`, made as they are read."""
        from freecell.frames.arrow import reader

        return reader(self._chunks()).__arrow_c_stream__(requested_schema)

    def to_dict(self) -> dict[str, list[Any]]:
        """A list for each column, with None where there is no value."""
        from freecell.frames.columns import columns_of, listed

        lists: dict[str, list[Any]] = {}
        for chunk in self._chunks():
            for name, column in columns_of(chunk).items():
                lists.setdefault(name, []).extend(listed(column))
        return lists

    def records(self) -> Iterator[dict[str, Any]]:
        """A dict for each row, with None where there is no value."""
        from freecell.frames.columns import columns_of, listed

        for chunk in self._chunks():
            for row in zip(*map(listed, columns_of(chunk).values()), strict=True):
                yield dict(zip(chunk, row, strict=True))

    def to_csv(self, path: Target) -> None:
        """Write the rows to an open text file, or to a path, which only a whole table replaces.

        A path that ends in .parquet, .json or .csv.xz gets that form instead of plain CSV.
        """
        from freecell.frames.writing import write_table

        write_table(path, self._chunks())
