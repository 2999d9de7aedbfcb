"""Reading a survey's file. docs/surveys.md describes the format.

The file has a table for each layer: the verdicts, each measure, and the deals if they are a list.
Every row has a checksum, and the settings hold the sum of those, so that a row that is changed,
missing or out of place shows.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from freecell.surveys.blocks import Blocks, Indexes, Stretch
from freecell.surveys.database import Database, check_place, connect, damaged
from freecell.surveys.layers import BLOCK_SIZE, VERDICTS
from freecell.surveys.marks import FINAL, Mark, Marks, is_final
from freecell.surveys.measures import VERDICT, Measure
from freecell.surveys.scope import Scope
from freecell.surveys.settings import VERSION, read_settings, read_version


class SurveyFile:
    """The tables of an open file."""

    def __init__(
        self, db: Database, scope: Scope, measures: tuple[Measure, ...], version: int = VERSION
    ) -> None:
        self.scope, self.measures, self.version = scope, measures, version
        self._db = db
        self._worked = (VERDICT, *measures)
        layers = [each.layer for each in self._worked] + (
            [scope.list_layer] if scope.digest else []
        )
        self.tables = {layer: Blocks(db, layer, scope, version) for layer in layers}
        self.verdicts = self.tables[VERDICTS]

    def count(self, mark: Mark, measure: Measure = VERDICT) -> int:
        """How many deals have this mark, which is not UNTRIED."""
        return sum(counts[mark] for counts in self.tables[measure.layer].counts.values())

    def count_done(self) -> int:
        """How many deals have a final mark for their verdict and for every measure."""
        if not self.measures:
            return sum(map(self.count, FINAL))
        started = set.intersection(*(self._holding(each, *FINAL) for each in self._worked))
        return sum(count_done(self.marks(self.verdicts.indexes(block))) for block in started)

    def marks(self, indexes: Indexes) -> dict[Measure, Marks]:
        """Some deals' marks for their verdict and for each measure."""
        return {each: self.tables[each.layer].marks(indexes) for each in self._worked}

    def waiting(self, mark: Mark) -> Iterator[Indexes]:
        """Yield the deals that have this mark in any measure, a block of verdicts at a time."""
        blocks: Iterable[int]
        if mark is Mark.UNTRIED:
            blocks = filter(self._may_be_untried, self.verdicts.numbers)
        else:
            blocks = sorted(set().union(*(self._holding(each, mark) for each in self._worked)))
        for indexes in map(self.verdicts.indexes, blocks):
            if len(found := having(mark, indexes, self.marks(indexes))):
                yield found

    def contents(self) -> list[Stretch]:
        """The results in every block that has a row."""
        return [s for each in self._worked for s in self.tables[each.layer].stretches()]

    def _holding(self, measure: Measure, *marks: Mark) -> set[int]:
        """The blocks of verdicts whose deals have one of these marks in a measure."""
        ratio = BLOCK_SIZE // measure.layer.block_size
        return {block // ratio for block in self.tables[measure.layer].holding(*marks)}

    def _may_be_untried(self, block: int) -> bool:
        indexes = self.verdicts.indexes(block)
        return any(
            each not in table.counts or table.counts[each][Mark.UNTRIED]
            for table in (self.tables[measure.layer] for measure in self._worked)
            for each in table.reached(indexes)
        )


def count_done(marks: dict[Measure, Marks]) -> int:
    """How many deals have only final marks."""
    return int(np.count_nonzero(reduce(np.logical_and, map(is_final, marks.values()))))


def having(mark: Mark, indexes: Indexes, marks: dict[Measure, Marks]) -> Indexes:
    """Those of some deals that have this mark in any measure."""
    return where(reduce(np.logical_or, (each == mark.value for each in marks.values())), indexes)


def where(rows: NDArray[np.bool_], indexes: Indexes) -> Indexes:
    """Those of some deals that a mask picks."""
    if rows.all():
        return indexes
    if not isinstance(indexes, range):
        return indexes[rows]
    found = indexes.start + np.flatnonzero(rows).astype(np.int64)
    unbroken = len(found) and found[-1] - found[0] + 1 == len(found)
    return range(found[0], found[-1] + 1) if unbroken else found


def is_blank(db: Database) -> bool:
    """Whether the file has nothing in it yet."""
    # On a FAT disk, macOS's SQLite gives a new file the one byte "S". So SQLite counts any file of
    # one byte as empty, a user's too.
    if db.pragma("page_count"):
        return False
    return db.path.stat().st_size != 1 or db.path.read_bytes() == b"S"


def check_pages(db: Database) -> None:
    """Have SQLite check its own structures."""
    if db.pragma("quick_check(1)") != "ok":
        raise damaged(db.path, "its pages do not fit together")


def read(db: Database) -> SurveyFile:
    """Check a whole file, within a transaction. Raises SurveyError unless all of it is sound."""
    version = read_version(db)
    scope, measures, total = read_settings(db, version)
    check_pages(db)
    file = SurveyFile(db, scope, measures, version)
    if sum(table.check() for table in file.tables.values()) != total:
        raise damaged(db.path, "some of its results are missing")
    return file


@contextmanager
def reading(path: Path, *, briefly: bool = False) -> Iterator[SurveyFile]:
    """Open a survey that may be running. `briefly` holds its commits off until the block ends."""
    check_place(path, to_write=False)
    with connect(path) as db:
        with db.transaction():
            file = read(db)
            if briefly:
                yield file
        if not briefly:
            yield file
