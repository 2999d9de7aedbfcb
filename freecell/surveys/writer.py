"""Writing a survey's file: starting, resuming, extending, upgrading and repairing it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from freecell._support.surveys import is_survey
from freecell.errors import SurveyError
from freecell.limits import Limits
from freecell.surveys.blocks import Indexes, Stretch
from freecell.surveys.database import Database, check_place, connect, sole_writer
from freecell.surveys.file import SurveyFile, is_blank, read
from freecell.surveys.layers import LENGTHS, Layer, Records
from freecell.surveys.marks import Mark
from freecell.surveys.measures import SHORTEST, VERDICT, Measure, combine, is_proved
from freecell.surveys.population import Population
from freecell.surveys.repair import salvage, set_aside
from freecell.surveys.scope import Scope
from freecell.surveys.settings import (
    VERSION,
    Settings,
    read_settings,
    read_version,
    start_anew,
    write_settings,
)

_LAST_COMMIT_SECONDS = 0.3


class SurveyWriter(SurveyFile):
    """A survey that is open for writing. Changes stay in memory until `commit`.

    Ctrl-C can come between any two lines here, and a commit after it still writes a sound file.
    """

    def __init__(
        self, db: Database, scope: Scope, measures: tuple[Measure, ...], stored: SurveyFile | None
    ) -> None:
        """Go on from the blocks of `stored`, or else replace the file's tables at the commit."""
        super().__init__(db, scope, measures)
        self.limits = Limits()
        self._has_tables = stored is not None
        for layer, table in stored.tables.items() if stored else ():
            self.tables[layer].counts = table.counts
        self._others_changes = db.pragma("data_version")

    def carry(self, stretch: Stretch) -> None:
        """Take over results from tables whose blocks may have been cut differently."""
        layer, deals, packed = stretch
        first, ratio = self.scope.deals.index(deals[0]), deals.step // self.scope.deals.step
        indexes: Indexes = range(first, first + len(deals))
        if ratio > 1:
            indexes = first + ratio * np.arange(len(deals), dtype=np.int64)
        self.tables[layer].write(indexes, layer.unpack(packed, len(deals)))

    def retry_unknown(self) -> None:
        """Open again all that a limit cut short."""
        for measure in (VERDICT, *self.measures):
            self._reopen(measure.layer, Mark.UNKNOWN)

    def want_proofs(self) -> None:
        """Open again every length that is not proved shortest. Its win stays until then."""
        self._reopen(LENGTHS, Mark.UNKNOWN)
        self._reopen(LENGTHS, Mark.SOLVED, unless=is_proved)

    def commit(self) -> None:
        """Make the changes so far safe from a crash."""
        db = self._db
        with db.transaction("IMMEDIATE"):
            if db.pragma("data_version") != self._others_changes:
                raise SurveyError(f"{db.path} was changed by another program during the survey")
            total = read_settings(db, VERSION).blocks_checksum if self._has_tables else 0
            if not self._has_tables:
                start_anew(db, (layer.table for layer in self.tables))
            total += sum(table.save() for table in self.tables.values())
            write_settings(db, Settings(self.scope, self.measures, total), self.limits)
        self._has_tables = True
        for table in self.tables.values():
            table.changed = {}

    def commit_if_free(self) -> None:
        """Commit as a stopped run ends, which must not wait long for a reader."""
        self._db.patience = _LAST_COMMIT_SECONDS
        with suppress(sqlite3.DatabaseError, SurveyError):  # what stopped the run matters more
            self.commit()

    def _reopen(
        self, layer: Layer, mark: Mark, unless: Callable[[Records], NDArray[np.bool_]] | None = None
    ) -> None:
        table = self.tables[layer]
        for indexes in map(table.indexes, table.holding(mark)):
            records = table.read(indexes)
            rows = records["mark"] == mark.value
            records["mark"][rows & ~unless(records) if unless else rows] = Mark.UNTRIED.value
            table.write(indexes, records)


@contextmanager
def writing(
    path: Path, population: Population, measures: tuple[Measure, ...] = (), *, repair: bool = False
) -> Iterator[SurveyWriter]:
    """Start this survey in a new or empty file, or open it as its only writer.

    The survey has these measures, and those that the file had.
    """
    check_place(path, to_write=True)
    repair = repair and is_survey(path)
    if path.exists() and not repair:
        with connect(path) as db:  # so that no lock is made beside a file of another kind
            if not is_blank(db):
                read_version(db)
    with sole_writer(path):
        carried: list[Stretch] = []
        if repair and (saved := salvage(path, population.scope)) is not None:
            measures, carried = combine(*measures, *saved[0]), saved[1]
            set_aside(path)
        with connect(path) as db:
            yield _start(db, population, measures, carried)


def _start(
    db: Database, population: Population, measures: tuple[Measure, ...], carried: list[Stretch]
) -> SurveyWriter:
    scope, stored = population.scope, None
    if not is_blank(db):
        with db.transaction():
            stored = read(db)
        stored.scope.check_grows_to(scope, db.path)
        measures = combine(*measures, *stored.measures)
    had_proofs = stored is not None and SHORTEST in stored.measures
    if stored and (stored.version < VERSION or stored.scope.deals.step != scope.deals.step):
        carried, stored = stored.contents(), None
    file = SurveyWriter(db, scope, measures, stored)
    if stored is None:
        for indexes, records in population.list_blocks():
            file.tables[scope.list_layer].write(indexes, records)
    for stretch in carried:
        file.carry(stretch)
    if SHORTEST in measures and not had_proofs:
        file.want_proofs()
    file.commit()
    return file
