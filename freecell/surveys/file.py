"""Reading a survey's file. docs/surveys.md describes the format.

Each deal has a `Mark`, which is its verdict or says why it has none yet. The marks are stored in
blocks of BLOCK_SIZE deals, a row each. Every row has a checksum, and the settings hold the sum of
the blocks' checksums, so that a row that is changed, missing or out of place shows.
"""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from freecell.errors import SurveyError
from freecell.rules import Rules, resolve, with_cell_count
from freecell.surveys.database import Database, check_place, connect, damaged
from freecell.surveys.marks import BLOCK_SIZE, Mark, Marks, Numbers, Stretch, count, pack, unpack

APPLICATION_ID = int.from_bytes(b"FCsv", "big")
VERSION = 2
RULE_FIELDS = ("columns", "cells", "build", "fill", "runs", "dealing")


class Scope(NamedTuple):
    """What a survey covers."""

    deals: range
    rules: Rules
    scheme: str

    def fields(self) -> tuple[object, ...]:
        """The first columns of the table of settings."""
        return self.deals[0], self.deals[-1], self.deals.step, *self.game()

    def game(self) -> tuple[object, ...]:
        """All that a deal's verdict depends on, besides its number."""
        return self.scheme, *(getattr(self.rules, name) for name in RULE_FIELDS)

    def check_grows_to(self, wanted: "Scope", path: Path) -> None:
        """Raise SurveyError unless `wanted` is the same game and includes all these deals."""
        differences = []
        if not all(deal in wanted.deals for deal in (*self.deals[:2], self.deals[-1])):
            differences.append(
                f"its range is deals {describe(self.deals)}, not {describe(wanted.deals)}"
            )
        if with_cell_count(self.rules, wanted.rules.cells) != wanted.rules:
            differences.append(f"its rules are {self.rules}, not {wanted.rules}")
        elif self.rules != wanted.rules:
            differences.append(
                f"its number of cells is {self.rules.cells}, not {wanted.rules.cells}"
            )
        if self.scheme != wanted.scheme:
            differences.append(f"its scheme is {self.scheme}, not {wanted.scheme}")
        if differences:
            raise SurveyError(f"{path} holds another survey: {'; '.join(differences)}")


class Block(NamedTuple):
    """What is kept in memory of a block's row."""

    counts: tuple[int, ...]
    checksum: int


def describe(deals: range) -> str:
    """Name a range as the command line takes it."""
    return f"{deals[0]}-{deals[-1]}" + (f" in steps of {deals.step}" if deals.step > 1 else "")


def checksum(fields: Sequence[object], data: bytes = b"") -> int:
    """The CRC-32 of the format's version and some fields, as text, and then of some data."""
    return zlib.crc32(data, zlib.crc32(",".join(map(str, (VERSION, *fields))).encode()))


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


def read_version(db: Database) -> int:
    """The version of the file's format. Raises SurveyError unless it is one that can be read."""
    if db.pragma("application_id") != APPLICATION_ID:
        raise SurveyError(f"{db.path} is not a survey file")
    match db.pragma("user_version"):
        case int(version) if 1 <= version <= VERSION:
            return version
        case version:
            raise SurveyError(
                f"{db.path} is a survey of format {version}, and this release reads formats 1 to"
                f" {VERSION}: upgrade freecell"
            )


def read_settings(db: Database, version: int) -> tuple[Scope, int]:
    """What the survey covers, and the sum of its blocks' checksums (0 in format 1)."""
    with suppress(ValueError, TypeError):
        (row,) = db.execute("SELECT * FROM survey").fetchmany(2)
        if version == 1:
            first, last, step, cells, _, _, _ = row
            scheme, rules, total = "microsoft", resolve(cells=int(cells)), 0
        else:
            first, last, step, scheme, *values, total, stored, _, _, _ = row
            rules = Rules(**dict(zip(RULE_FIELDS, values, strict=True)))
        if (version == 1 or stored == checksum(row[:-4])) and 0 <= first <= last and step > 0:
            return Scope(range(first, last + 1, step), rules, scheme), total
    raise damaged(db.path, "its settings are unreadable")


class SurveyFile:
    """The blocks of an open file. It knows of none until `check` has read them."""

    def __init__(self, db: Database, scope: Scope, version: int = VERSION) -> None:
        self.scope = scope
        self.version = version
        self._db = db
        self._blocks: dict[int, Block] = {}
        # The first deal of block 0. Since format 2 it stays the same when the range grows.
        self._origin = scope.deals.start if version == 1 else scope.deals.start % scope.deals.step
        self._checked_with = (*scope.game(), scope.deals.step, self._origin)

    def check(self, total: int) -> None:
        """Read every row. Raises SurveyError unless all are sound and none is missing."""
        check_pages(self._db)
        for row in self._db.execute("SELECT * FROM blocks"):
            if not self._is_sound(row) or row[0] in self._blocks:
                raise self._unreadable(row[0])
            self._blocks[row[0]] = Block(row[1:7], 0 if self.version == 1 else row[8])
        if sum(block.checksum for block in self._blocks.values()) != total:
            raise damaged(self._db.path, "some of its verdicts are missing")

    def _is_sound(self, row: tuple[Any, ...]) -> bool:
        """Whether a row is as it was written. Format 1 can show only that its counts add up."""
        kinds = [int] * 7 + [bytes] + [int] * (self.version > 1)
        if list(map(type, row)) != kinds or row[0] not in self.all_blocks():
            return False
        if self.version == 1:
            return sum(row[1:7]) == len(self.block_deals(row[0]))
        return bool(row[8] == self._checksum(row[0], row[1:7], row[7]))

    def counts(self) -> dict[Mark, int]:
        """How many deals of the whole range have each mark."""
        counts = {mark: sum(each.counts[mark] for each in self._blocks.values()) for mark in Mark}
        counts[Mark.UNTRIED] += len(self.scope.deals) - sum(counts.values())
        return counts

    def find(self, mark: Mark) -> Iterator[Numbers]:
        """Yield the deals that have this mark, ascending, a block at a time."""
        for block in self.all_blocks() if mark is Mark.UNTRIED else sorted(self._blocks):
            if block not in self._blocks or self._blocks[block].counts[mark]:
                deals = self.block_deals(block)
                places = np.flatnonzero(self.marks(block) == mark.value).astype(np.int64)
                if len(places):
                    yield deals.start + deals.step * places

    def all_blocks(self) -> range:
        """The numbers of the blocks that the range reaches into."""
        first, last = (self._place(self.scope.deals[end]) // BLOCK_SIZE for end in (0, -1))
        return range(first, last + 1)

    def contents(self) -> list[Stretch]:
        """The marks of every block that has a row."""
        return [Stretch(self.block_deals(b), pack(self.marks(b))) for b in sorted(self._blocks)]

    def block_deals(self, block: int) -> range:
        """The deals of the range that lie in one block."""
        start = block * BLOCK_SIZE - self._place(self.scope.deals.start)
        return self.scope.deals[max(start, 0) : start + BLOCK_SIZE]

    def marks(self, block: int) -> Marks:
        """A mark for each of `block_deals`."""
        return self._load(block)[self._span(block)]

    def marks_in(self, row: tuple[Any, ...]) -> Marks:
        """Like `marks`, from a row that has been read already."""
        return self._unpack(row[0], row)[self._span(row[0])]

    def _place(self, deal: int) -> int:
        return (deal - self._origin) // self.scope.deals.step

    def _span(self, block: int) -> slice:
        deals = self.block_deals(block)
        start = self._place(deals.start) % BLOCK_SIZE
        return slice(start, start + len(deals))

    def _checksum(self, block: int, counts: Sequence[int], packed: bytes) -> int:
        return checksum((*self._checked_with, block, *counts), packed)

    def _load(self, block: int) -> Marks:
        if block not in self._blocks:
            return np.full(BLOCK_SIZE, Mark.UNTRIED, np.uint8)
        row = self._db.execute("SELECT * FROM blocks WHERE block = ?", (block,)).fetchone()
        return self._unpack(block, row or ())

    def _unpack(self, block: int, row: tuple[Any, ...]) -> Marks:
        if self._is_sound(row) and row[0] == block:
            with suppress(zlib.error, ValueError):
                marks = unpack(row[7], sum(row[1:7]))
                if count(marks) == row[1:7]:
                    return marks
        raise self._unreadable(block)

    def _unreadable(self, block: object) -> SurveyError:
        if self._db.pragma("user_version") != self.version:
            return SurveyError(f"{self._db.path} was upgraded while it was read: open it again")
        if not isinstance(block, int) or block not in self.all_blocks():
            return damaged(self._db.path, "some of its verdicts are unreadable")
        deals = describe(self.block_deals(block))
        return damaged(self._db.path, f"the verdicts of deals {deals} are unreadable")


def read(db: Database) -> SurveyFile:
    """Check a whole file, in one state of it."""
    with db.transaction():
        version = read_version(db)
        scope, total = read_settings(db, version)
        file = SurveyFile(db, scope, version)
        file.check(total)
    return file


@contextmanager
def reading(path: Path) -> Iterator[SurveyFile]:
    """Open a survey that may be running."""
    check_place(path, to_write=False)
    with connect(path) as db:
        yield read(db)
