"""The one row of a survey's file that says what it covers, in each version of the format."""

import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from freecell._support.surveys import APPLICATION_ID
from freecell.errors import SurveyError
from freecell.limits import Limits
from freecell.rules import Rules
from freecell.surveys.database import Database, damaged
from freecell.surveys.measures import Measure, read_measures
from freecell.surveys.scope import RULE_FIELDS, Scope

VERSION = 3
_ID = int.from_bytes(APPLICATION_ID, "big")
# The deal numbers are text, since PySolFC's are beyond SQLite's integers.
_NEW_FILE = (
    """CREATE TABLE survey (
        first TEXT NOT NULL, last TEXT NOT NULL, step TEXT NOT NULL, scheme TEXT NOT NULL,
        columns INTEGER, cells INTEGER, build TEXT, fill TEXT, runs TEXT, dealing TEXT,
        list TEXT, measures TEXT NOT NULL,
        blocks_checksum INTEGER NOT NULL, checksum INTEGER NOT NULL,
        max_states INTEGER, max_memory INTEGER, timeout REAL)""",
    f"PRAGMA application_id = {_ID}",
    f"PRAGMA user_version = {VERSION}",
)


class Settings(NamedTuple):
    """What a file says of itself."""

    scope: Scope
    measures: tuple[Measure, ...] = ()
    blocks_checksum: int = 0
    """The sum of all blocks' checksums, which shows a missing block. Format 1 has none."""


def checksum(version: int, fields: Sequence[object], data: bytes = b"") -> int:
    """The CRC-32 of the format's version and some fields, as text, and then of some data."""
    text = ",".join(["" if field is None else str(field) for field in (version, *fields)])
    return zlib.crc32(data, zlib.crc32(text.encode()))


def read_version(db: Database) -> int:
    """The version of the file's format. Raises SurveyError unless it is one that can be read."""
    if db.pragma("application_id") != _ID:
        raise SurveyError(f"{db.path} is not a survey file")
    match db.pragma("user_version"):
        case int(version) if 1 <= version <= VERSION:
            return version
        case version:
            raise SurveyError(
                f"{db.path} is a survey of format {version}, and this release reads formats 1 to"
                f" {VERSION}: upgrade freecell"
            )


def read_settings(db: Database, version: int) -> Settings:
    """The settings of a file of this version. Raises SurveyError unless they are sound."""
    with suppress(ValueError, TypeError, IndexError):
        (row,) = db.execute("SELECT * FROM survey").fetchmany(2)
        first, last, step = map(int, row[:3])
        deals = range(first, last + 1, step)
        if 0 <= first <= last and step > 0:
            if version == 1:
                cells, _, _, _ = row[3:]
                return Settings(Scope(deals, Rules(cells=int(cells)), "microsoft"))
            if row[-4] == checksum(version, row[:-4]):
                fields = dict(zip(RULE_FIELDS, row[4:10], strict=True))
                rules = None if fields["columns"] is None else Rules(**fields)
                digest, names = row[10:12] if version > 2 else (None, "")
                return Settings(Scope(deals, rules, row[3], digest), read_measures(names), row[-5])
    raise damaged(db.path, "its settings are unreadable")


def start_anew(db: Database, tables: Iterable[str]) -> None:
    """Drop these tables and the settings, and make the file one of today's format."""
    for table in ("survey", *tables):
        db.execute(f"DROP TABLE IF EXISTS {table}")
    for statement in _NEW_FILE:
        db.execute(statement)


def write_settings(db: Database, settings: Settings, limits: Limits) -> None:
    """Replace the settings. The limits are a record for people, and bind no later run."""
    scope, measures, total = settings
    deals = map(str, (scope.deals[0], scope.deals[-1], scope.deals.step))
    fields = *deals, *scope.game(), scope.digest, ",".join(each.name for each in measures), total
    # As text, since a limit may be beyond SQLite's integers; the columns convert it.
    given = limits.max_states, limits.max_memory, limits.timeout
    row = *fields, checksum(VERSION, fields), *(None if x is None else str(x) for x in given)
    db.execute("DELETE FROM survey")
    db.execute(f"INSERT INTO survey VALUES ({', '.join('?' * len(row))})", row)
