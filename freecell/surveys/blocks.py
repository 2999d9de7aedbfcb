"""One table of a survey's file: a layer's records, in blocks of deals with a row each.

A deal is known here by its index: its position, from 0, in the survey's range or list.
"""

import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from freecell.errors import SurveyError
from freecell.surveys.database import Database, damaged
from freecell.surveys.layers import Layer, Records
from freecell.surveys.marks import Mark, Marks, count, unpack_marks
from freecell.surveys.scope import Scope
from freecell.surveys.settings import checksum

# Ascending indexes. Most work is on unbroken stretches, which cost nothing a deal as ranges.
Indexes: TypeAlias = range | NDArray[np.int64]
# The block's number, its six counts, its packed records and, since format 2, its checksum.
Row: TypeAlias = tuple[Any, ...]
_Array = TypeVar("_Array", Marks, Records)


class Stretch(NamedTuple):
    """The packed records of some deals, apart from any file."""

    layer: Layer
    deals: range
    packed: bytes


def as_array(indexes: Indexes) -> NDArray[np.int64]:
    """Indexes as an array, even if they are a range."""
    if isinstance(indexes, range):
        return np.arange(indexes.start, indexes.stop, dtype=np.int64)
    return indexes


class Blocks:
    """A table of an open file. It knows of no row until `check` has read them.

    `write` changes rows in memory, and `save` puts them into the file. Ctrl-C can come between any
    two lines here, and a `save` after it still writes a sound table.
    """

    def __init__(self, db: Database, layer: Layer, scope: Scope, version: int) -> None:
        self.layer = layer
        self.counts: dict[int, tuple[int, ...]] = {}
        """How many places have each mark, for each block that has a row."""
        self.changed: dict[int, Row] = {}
        self._db, self._scope, self._version = db, scope, version
        # The place of index 0. Since format 2, a deal keeps its place when the range grows.
        self._first, origin = divmod(scope.deals.start, scope.deals.step)
        if version == 1:
            self._first = 0
        self._covered = (*scope.game(), scope.deals.step, origin)
        if version > 2:
            self._covered += scope.digest, layer.table
        self.numbers = self.reached(range(len(scope.deals)))
        """The numbers of the blocks that the survey reaches into."""

    def check(self) -> int:
        """Read every row, and give the sum of their checksums. Raises SurveyError at a bad one."""
        total = 0
        for row in self._db.execute(f"SELECT * FROM {self.layer.table}"):
            if not self._is_sound(row) or row[0] in self.counts:
                raise self._unreadable(row[0])
            self.counts[row[0]] = row[1:7]
            total += sum(row[8:])
        return total

    def reached(self, indexes: range) -> range:
        """The numbers of the blocks that some deals lie in."""
        first, last = ((self._first + indexes[end]) // self.layer.block_size for end in (0, -1))
        return range(first, last + 1)

    def indexes(self, block: int) -> range:
        """The deals that lie in one block."""
        start = block * self.layer.block_size - self._first
        return range(max(start, 0), min(start + self.layer.block_size, len(self._scope.deals)))

    def holding(self, *marks: Mark) -> list[int]:
        """The blocks whose rows have one of these marks, ascending."""
        return sorted(b for b, counts in self.counts.items() if any(counts[m] for m in marks))

    def marks(self, indexes: Indexes) -> Marks:
        """The marks of some deals."""
        marks = np.full(len(indexes), Mark.UNTRIED.value, np.uint8)
        return self._fill(marks, indexes, lambda packed, size: unpack_marks(packed, size)[0])

    def read(self, indexes: Indexes) -> Records:
        """The records of some deals."""
        return self._fill(self.layer.blank(len(indexes)), indexes, self.layer.unpack)

    def stretches(self) -> Iterator[Stretch]:
        """The records of every block that has a row."""
        return map(self.stretch_of, self._db.execute(f"SELECT * FROM {self.layer.table}"))

    def stretch_of(self, row: Row) -> Stretch:
        """The records in a row that has been read already. Raises SurveyError at a bad one."""
        records = self._unpack(row[0], row, self.layer.unpack)
        indexes = self.indexes(row[0])
        ((_, places, _),) = self._pieces(indexes)
        deals = self._scope.deals[indexes.start : indexes.stop]
        return Stretch(self.layer, deals, self.layer.pack(records[places]))

    def write(
        self,
        indexes: Indexes,
        records: Records,
        merge: Callable[[Records, Records], Records] | None = None,
    ) -> None:
        """Give some deals these records, or what `merge(old, new)` makes of them."""
        for block, places, part in self._pieces(indexes):
            if block in self.counts:
                whole = self._load(block, self.layer.unpack)
            else:
                whole = self.layer.blank(self.layer.block_size)
            whole[places] = merge(whole[places], records[part]) if merge else records[part]
            counts, packed = count(whole["mark"]), self.layer.pack(whole)
            self.changed[block] = (block, *counts, packed, self._checksum(block, counts, packed))
            self.counts[block] = counts

    def save(self) -> int:
        """Write the changed rows within a transaction. Gives the rise in the sum of checksums."""
        table, rise = self.layer.table, 0
        self._db.execute(
            f"""CREATE TABLE IF NOT EXISTS {table} (
            block INTEGER PRIMARY KEY,
            unknown INTEGER NOT NULL, solved INTEGER NOT NULL, unsolvable INTEGER NOT NULL,
            untried INTEGER NOT NULL, slow INTEGER NOT NULL, large INTEGER NOT NULL,
            marks BLOB NOT NULL, checksum INTEGER NOT NULL)"""
        )
        for block, row in self.changed.items():
            old = self._db.execute(f"SELECT checksum FROM {table} WHERE block = ?", (block,))
            rise += row[8] - sum(old.fetchone() or ())
            self._db.execute(f"REPLACE INTO {table} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        return rise

    def _pieces(self, indexes: Indexes) -> Iterator[tuple[int, slice | NDArray[np.int64], slice]]:
        """Each block that the deals lie in, their places in it, and which deals those are."""
        begin = 0
        while begin < len(indexes):
            block, place = divmod(self._first + int(indexes[begin]), self.layer.block_size)
            start = int(indexes[begin]) - place
            end = bisect_left(indexes, start + self.layer.block_size, begin)
            if isinstance(indexes, range):
                yield block, slice(place, place + end - begin), slice(begin, end)
            else:
                yield block, indexes[begin:end] - start, slice(begin, end)
            begin = end

    def _fill(
        self, out: _Array, indexes: Indexes, unpack: Callable[[bytes, int], _Array]
    ) -> _Array:
        for block, places, part in self._pieces(indexes):
            if block in self.counts:
                out[part] = self._load(block, unpack)[places]
        return out

    def _load(self, block: int, unpack: Callable[[bytes, int], _Array]) -> _Array:
        query = f"SELECT * FROM {self.layer.table} WHERE rowid = ?"
        row = self.changed.get(block) or self._db.execute(query, (block,)).fetchone() or ()
        return self._unpack(block, row, unpack)

    def _unpack(self, block: int, row: Row, unpack: Callable[[bytes, int], _Array]) -> _Array:
        if self._is_sound(row) and row[0] == block:
            with suppress(zlib.error, ValueError):
                found = unpack(row[7], sum(row[1:7]))
                # Format 1 has no checksum to show that the counts are these marks'.
                if self._version > 1 or count(unpack_marks(row[7], len(found))[0]) == row[1:7]:
                    return found
        raise self._unreadable(block)

    def _is_sound(self, row: Row) -> bool:
        kinds = [int] * 7 + [bytes] + [int] * (self._version > 1)
        if list(map(type, row)) != kinds or row[0] not in self.numbers:
            return False
        if self._version == 1:
            return bool(sum(row[1:7]) == len(self.indexes(row[0])))
        whole = sum(row[1:7]) == self.layer.block_size
        return bool(whole and row[8] == self._checksum(row[0], row[1:7], row[7]))

    def _checksum(self, block: int, counts: tuple[int, ...], packed: bytes) -> int:
        return checksum(self._version, (*self._covered, block, *counts), packed)

    def _unreadable(self, block: object) -> SurveyError:
        if self._db.pragma("user_version") != self._version:
            return SurveyError(f"{self._db.path} was upgraded while it was read: open it again")
        if not isinstance(block, int) or block not in self.numbers:
            return damaged(self._db.path, "some of its results are unreadable")
        deals = self._scope.describe(self.indexes(block))
        return damaged(self._db.path, f"the results of {deals} are unreadable")
