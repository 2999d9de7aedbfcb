"""Writing a survey's file: starting, resuming, extending, upgrading and repairing it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise, starmap
from pathlib import Path
from typing import Any

import numpy as np

from freecell.errors import SurveyError
from freecell.surveys.database import Database, check_place, connect, sole_writer
from freecell.surveys.file import (
    APPLICATION_ID,
    VERSION,
    Block,
    Scope,
    SurveyFile,
    checksum,
    is_blank,
    read,
    read_version,
)
from freecell.surveys.marks import BLOCK_SIZE, Mark, Marks, Numbers, Stretch, count, pack, unpack
from freecell.surveys.repair import salvage, set_aside, was_a_survey

_NEW_TABLES = (
    "DROP TABLE IF EXISTS survey",
    "DROP TABLE IF EXISTS blocks",
    """CREATE TABLE survey (
        first INTEGER NOT NULL, last INTEGER NOT NULL, step INTEGER NOT NULL, scheme TEXT NOT NULL,
        columns INTEGER NOT NULL, cells INTEGER NOT NULL, build TEXT NOT NULL, fill TEXT NOT NULL,
        runs TEXT NOT NULL, dealing TEXT NOT NULL,
        blocks_checksum INTEGER NOT NULL, checksum INTEGER NOT NULL,
        max_states INTEGER, max_memory INTEGER, timeout REAL)""",
    """CREATE TABLE blocks (
        block INTEGER PRIMARY KEY,
        unknown INTEGER NOT NULL, solved INTEGER NOT NULL, unsolvable INTEGER NOT NULL,
        untried INTEGER NOT NULL, slow INTEGER NOT NULL, large INTEGER NOT NULL,
        marks BLOB NOT NULL, checksum INTEGER NOT NULL)""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
_LAST_COMMIT_SECONDS = 0.3


class SurveyWriter(SurveyFile):
    """A survey that is open for writing. Changes stay in memory until `commit`.

    Ctrl-C can come between any two lines here, and a commit after it still writes a sound file.
    """

    def __init__(self, db: Database, scope: Scope, stored: SurveyFile | None) -> None:
        """Go on from the blocks of `stored`, or else replace the file's tables at the commit."""
        super().__init__(db, scope)
        self.limits: Sequence[object] = None, None, None
        """The limits of this run. They are a record for people, and bind no later run."""
        self._has_tables = stored is not None
        if stored is not None:
            self._blocks = stored._blocks
        self._changed: dict[int, tuple[Any, ...]] = {}
        self._others_changes = db.pragma("data_version")

    def set_marks(self, deals: Numbers, marks: Marks | Mark) -> None:
        """Mark some ascending deals."""
        blocks, places = np.divmod((deals - self._origin) // self.scope.deals.step, BLOCK_SIZE)
        values = np.broadcast_to(np.asarray(marks, np.uint8), deals.shape)
        starts = [0, *np.flatnonzero(np.diff(blocks)) + 1, len(deals)]
        for inside in starmap(slice, pairwise(starts)):
            block = int(blocks[inside.start])
            merged = self._load(block)
            merged[places[inside]] = values[inside]
            counts, packed = count(merged), pack(merged)
            crc = self._checksum(block, counts, packed)
            self._changed[block] = (block, *counts, packed, crc)
            self._blocks[block] = Block(counts, crc)

    def commit(self) -> None:
        """Make the changes so far safe from a crash."""
        db = self._db
        with db.transaction("IMMEDIATE"):
            if db.pragma("data_version") != self._others_changes:
                raise SurveyError(f"{db.path} was changed by another program during the survey")
            for statement in () if self._has_tables else _NEW_TABLES:
                db.execute(statement)
            for block, row in self._changed.items():
                db.execute("REPLACE INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
                self._blocks[block] = Block(row[1:7], row[8])
            fields = *self.scope.fields(), sum(each.checksum for each in self._blocks.values())
            # As text, since a limit may be beyond SQLite's integers; the columns convert it.
            limits = (None if limit is None else str(limit) for limit in self.limits)
            settings = *fields, checksum(fields), *limits
            db.execute("DELETE FROM survey")
            db.execute(f"INSERT INTO survey VALUES ({', '.join('?' * len(settings))})", settings)
        self._has_tables = True
        self._changed = {}

    def commit_if_free(self) -> None:
        """Commit as a stopped run ends, which must not wait long for a reader."""
        self._db.patience = _LAST_COMMIT_SECONDS
        with suppress(sqlite3.DatabaseError, SurveyError):  # what stopped the run matters more
            self.commit()

    def _load(self, block: int) -> Marks:
        if block in self._changed:
            return self._unpack(block, self._changed[block])
        return super()._load(block)


@contextmanager
def writing(path: Path, scope: Scope, *, repair: bool = False) -> Iterator[SurveyWriter]:
    """Start this survey in a new or empty file, or open it as its only writer."""
    check_place(path, to_write=True)
    repair = repair and path.exists() and was_a_survey(path)
    if path.exists() and not repair:
        with connect(path) as db:  # so that no lock is made beside a file of another kind
            if not is_blank(db):
                read_version(db)
    with sole_writer(path):
        saved = salvage(path, scope) if repair else None
        if saved is not None:
            set_aside(path)
        with connect(path) as db:
            yield _start(db, scope, saved or [])


def _start(db: Database, scope: Scope, carried: list[Stretch]) -> SurveyWriter:
    stored = None if is_blank(db) else read(db)
    if stored is not None:
        stored.scope.check_grows_to(scope, db.path)
        if stored.version < VERSION or stored.scope.deals.step != scope.deals.step:
            # The blocks are cut differently now, so the marks are carried over to new tables.
            carried, stored = stored.contents(), None
    file = SurveyWriter(db, scope, stored)
    for deals, packed in carried:
        numbers = deals.start + deals.step * np.arange(len(deals), dtype=np.int64)
        file.set_marks(numbers, unpack(packed, len(deals)))
    file.commit()
    return file
