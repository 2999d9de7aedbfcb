"""A survey's SQLite file. docs/surveys.md describes the format.

Each deal has a `Mark`, which is its verdict or says why it has none yet. The marks are stored in
blocks of BLOCK_SIZE consecutive deals. A block's marks and their counts are one row, written by one
statement, so every committed state of the file is a consistent survey.

The file uses SQLite's rollback journal and not its write-ahead log: whatever is committed is in
the one file, and it can lie on a network disk. A reader then delays a commit, so reads are short.
"""

import errno
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import IntEnum
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from freecell.errors import SurveyError

Marks: TypeAlias = NDArray[np.uint8]

APPLICATION_ID = int.from_bytes(b"FCsv", "big")
VERSION = 1
BLOCK_SIZE = 2**16
_MARK_BITS = 3
_BUSY_SECONDS = 30

_SCHEMA = (
    """CREATE TABLE survey (
        first INTEGER NOT NULL, last INTEGER NOT NULL, step INTEGER NOT NULL,
        cells INTEGER NOT NULL, max_states INTEGER, max_memory INTEGER, timeout REAL)""",
    """CREATE TABLE blocks (
        block INTEGER PRIMARY KEY,
        unknown INTEGER NOT NULL, solved INTEGER NOT NULL, unsolvable INTEGER NOT NULL,
        untried INTEGER NOT NULL, slow INTEGER NOT NULL, large INTEGER NOT NULL,
        marks BLOB NOT NULL)""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


class Mark(IntEnum):
    """Where a deal stands. The first three are final, and equal their `Status`."""

    UNKNOWN = 0
    SOLVED = 1
    UNSOLVABLE = 2
    UNTRIED = 3
    SLOW = 4  # set aside: it needs more positions than a first try allows
    LARGE = 5  # set aside: it needs more than one worker's share of the memory


def pack(marks: Marks) -> bytes:
    """Compress marks as bit planes: a few bytes when most agree, about a bit each at worst."""
    planes = (np.packbits(marks & (1 << bit)).tobytes() for bit in range(_MARK_BITS))
    return zlib.compress(b"".join(planes))


def unpack(packed: bytes, count: int) -> Marks:
    """Undo `pack`. Raises ValueError or zlib.error unless it holds just `count` marks."""
    stream = zlib.decompressobj()
    data = stream.decompress(packed, _MARK_BITS * BLOCK_SIZE)
    if not stream.eof:
        raise ValueError("the marks have no end")
    planes = np.frombuffer(data, np.uint8).reshape(_MARK_BITS, (count + 7) // 8)
    marks = np.zeros(count, np.uint8)
    for bit, plane in enumerate(planes):
        marks |= np.unpackbits(plane, count=count) * np.uint8(1 << bit)
    return marks


def describe(deals: range) -> str:
    """Name a range as the command line takes it."""
    return f"{deals[0]}-{deals[-1]}" + (f" in steps of {deals.step}" if deals.step > 1 else "")


def _count(marks: Marks) -> list[int]:
    return [int(np.count_nonzero(marks == mark.value)) for mark in Mark]


class SurveyFile:
    """An open survey, from `reading` or `writing`. Changes last once `commit` has returned."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self._path = path
        self._db = db
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise SurveyError(f"{path} is not a survey file")
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version != VERSION:
            raise SurveyError(
                f"{path} is a survey of format {version}, and this release reads format {VERSION}:"
                " upgrade freecell"
            )
        match db.execute("SELECT first, last, step, cells FROM survey").fetchall():
            case [(int(first), int(last), int(step), int(cells))] if first <= last and step > 0:
                self.deals = range(first, last + 1, step)
                self.cells = cells
            case _:
                raise SurveyError(f"{path} is damaged: its settings are unreadable")

    def counts(self) -> dict[Mark, int]:
        """How many deals of the whole range have each mark."""
        columns = ", ".join(f"total({mark.name})" for mark in Mark)
        sums = self._db.execute(f"SELECT {columns} FROM blocks").fetchone()
        counts = {mark: int(count) for mark, count in zip(Mark, sums, strict=True)}
        counts[Mark.UNTRIED] += len(self.deals) - sum(counts.values())
        return counts

    def find(self, mark: Mark) -> Iterator[tuple[int, NDArray[np.intp]]]:
        """Yield, in order, each block that has this mark, with the places in it that do."""
        for block in range(-(-len(self.deals) // BLOCK_SIZE)):
            query = f"SELECT {mark.name} FROM blocks WHERE block = ?"
            row = self._db.execute(query, (block,)).fetchone()
            if row[0] if row else mark is Mark.UNTRIED:
                yield block, np.flatnonzero(self._load(block) == mark.value)

    def block_deals(self, block: int) -> range:
        """The deal numbers of one block."""
        return self.deals[block * BLOCK_SIZE : (block + 1) * BLOCK_SIZE]

    def set_marks(self, block: int, places: NDArray[np.intp], marks: Marks | Mark) -> None:
        """Mark some deals of one block."""
        self._begin()
        merged = self._load(block)
        merged[places] = marks
        self._db.execute(
            "REPLACE INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (block, *_count(merged), pack(merged)),
        )

    def set_limits(self, max_states: int | None, max_memory: int, timeout: float | None) -> None:
        """Note the limits of this run. They are a record for people, and bind no later run."""
        self._begin()
        # As text, since a limit may be beyond SQLite's integers; the columns convert it.
        values = [None if v is None else str(v) for v in (max_states, max_memory, timeout)]
        self._db.execute("UPDATE survey SET max_states = ?, max_memory = ?, timeout = ?", values)

    def commit(self) -> None:
        """Make the changes so far safe from a crash."""
        self._db.commit()

    def _begin(self) -> None:
        if not self._db.in_transaction:
            self._db.execute("BEGIN IMMEDIATE")

    def _load(self, block: int) -> Marks:
        size = len(self.block_deals(block))
        row = self._db.execute("SELECT * FROM blocks WHERE block = ?", (block,)).fetchone()
        if row is None:
            return np.full(size, Mark.UNTRIED, np.uint8)
        _, *counts, packed = row
        with suppress(zlib.error, ValueError, TypeError):
            marks = unpack(packed, size)
            if _count(marks) == counts and sum(counts) == size:
                return marks
        deals = describe(self.block_deals(block))
        raise SurveyError(f"{self._path} is damaged: the verdicts of deals {deals} are unreadable")


@contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the file and the cause."""
    if path.exists() and not path.is_file():
        raise SurveyError(f"{path} is a folder or a device, and a survey needs a file")
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise SurveyError(f"{path} is not a survey file") from error
        if code == sqlite3.SQLITE_BUSY:
            raise SurveyError(f"{path} is locked by another program") from error
        if code in {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}:
            number = errno.ENOSPC if code == sqlite3.SQLITE_FULL else errno.EIO
            advice = f"{error}; make room on the disk and run the survey again to resume"
            raise OSError(number, advice, str(path)) from error
        if code in {sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM}:
            raise PermissionError(errno.EACCES, str(error), str(path)) from error
        raise SurveyError(f"{path} is damaged: {error}") from error


def _connect(path: Path, mode: str, timeout: float = _BUSY_SECONDS) -> closing[sqlite3.Connection]:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    # An iterator over a survey's deals may be handed from one thread to another.
    return closing(
        sqlite3.connect(uri, timeout, isolation_level=None, check_same_thread=False, uri=True)
    )


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    """Hold SQLite's lock on an empty file beside the survey.

    Unlike flock, it works on every system and no forked worker inherits it, so it ends with the
    process that took it.
    """
    lock = Path(f"{path.resolve()}-lock")
    with _connect(lock, "rwc", timeout=0) as db:
        try:
            db.execute("PRAGMA journal_mode = MEMORY")
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise SurveyError(f"{path} is in use: another survey is writing to it") from None
            raise SurveyError(f"{lock} cannot serve as the survey's lock: {error}") from error
        try:
            yield
        finally:
            with suppress(OSError):
                if lock.stat().st_size == 0:
                    lock.unlink()


@contextmanager
def reading(path: Path) -> Iterator[SurveyFile]:
    """Open a survey that may be running."""
    path.stat()
    # Not read-only: after a crash, the first to open the file rolls the broken commit back.
    with _plain_errors(path), _connect(path, "rw") as db:
        yield SurveyFile(path, db)


@contextmanager
def writing(path: Path, deals: range, cells: int) -> Iterator[SurveyFile]:
    """Start this survey in a new or empty file, or open it as its only writer."""
    path.parent.stat()
    with _plain_errors(path), _sole_writer(path), _connect(path, "rwc") as db:
        db.execute("BEGIN EXCLUSIVE")
        if path.stat().st_size == 0:
            for statement in _SCHEMA:
                db.execute(statement)
            db.execute(
                "INSERT INTO survey (first, last, step, cells) VALUES (?, ?, ?, ?)",
                (deals[0], deals[-1], deals.step, cells),
            )
        file = SurveyFile(path, db)
        differences = []
        if file.deals != deals:
            differences.append(f"its range is deals {describe(file.deals)}, not {describe(deals)}")
        if file.cells != cells:
            differences.append(f"its number of cells is {file.cells}, not {cells}")
        if differences:
            raise SurveyError(f"{path} holds another survey: {'; '.join(differences)}")
        file.commit()
        yield file
