"""SQLite as a survey uses it: connections that Ctrl-C can leave, one writer, and plain errors.

The file uses SQLite's rollback journal and not its write-ahead log: whatever is committed is in
the one file, and it can lie on a network disk. A reader then delays a commit, so reads are short.
"""

import errno
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from freecell.errors import SurveyError

BUSY_SECONDS = 30.0
# SQLite does not look for Ctrl-C while it waits for a lock, so it waits only this long at a time.
_WAIT_SECONDS = 0.1
# SQLite opens no longer path on Unix: its limit is 512 bytes, with "-journal" added.
_LONGEST_PATH = 504


class Database:
    """An open file. A statement is its own transaction, unless one has been begun."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.patience = BUSY_SECONDS
        self._connection = connection

    def execute(self, statement: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        """Run a statement, waiting up to `patience` seconds for another program's lock."""
        deadline = time.monotonic() + self.patience
        while True:
            try:
                return self._connection.execute(statement, values)
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                    raise

    def pragma(self, name: str) -> Any:
        """The value of one of SQLite's settings."""
        return self.execute(f"PRAGMA {name}").fetchone()[0]

    @contextmanager
    def transaction(self, kind: str = "DEFERRED") -> Iterator[None]:
        """Make the block's statements see one state of the file, and last all or not at all."""
        try:
            self.execute(f"BEGIN {kind}")
            yield
            self.execute("COMMIT")
        finally:
            self._connection.rollback()


def damaged(path: Path, fault: str) -> SurveyError:
    """The error for a file that was a survey."""
    return SurveyError(
        f"{path} is damaged: {fault}; to solve what was lost again, "
        "run the survey with repair=True (--repair)"
    )


def beside(path: Path, ending: str) -> Path:
    """A file that belongs to a survey. It lies beside the survey itself, not beside a link."""
    return Path(f"{os.path.realpath(path)}-{ending}")


def check_place(path: Path, *, to_write: bool) -> None:
    """Raise the true cause if SQLite could not use this path. It has one error for them all."""
    journal = beside(path, "journal")
    if os.name == "posix" and len(os.fsencode(os.path.realpath(path))) > _LONGEST_PATH:
        cause = f"the full path is too long: SQLite takes at most {_LONGEST_PATH} bytes"
        raise OSError(errno.ENAMETOOLONG, cause, str(path))
    (path.parent if to_write else path).stat()
    try:
        journal.stat()
    except FileNotFoundError:
        journal.parent.stat()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    if path.exists() and not path.is_file():
        raise SurveyError(f"{path} is a folder or a device, and a survey needs a file")
    if path.exists() and not os.access(path, os.R_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    if to_write:
        for place in (journal.parent, path, beside(path, "lock")):
            if place.exists() and not os.access(place, os.W_OK):
                kind = "folder" if place.is_dir() else "file"
                cause = f"the {kind} is read-only, and the survey must write to it"
                raise PermissionError(errno.EACCES, cause, str(place))


@contextmanager
def connect(path: Path) -> Iterator[Database]:
    """Open or create a file. SQLite's errors in the block come out naming the file and cause."""
    try:
        with closing(_open(path)) as connection:
            yield Database(path, connection)
    except UnicodeDecodeError as error:  # SQLite's message quotes the damaged part
        raise damaged(path, "its tables are unreadable") from error
    except sqlite3.DatabaseError as error:
        raise _explained(error, path) from error


@contextmanager
def ignoring_damage() -> Iterator[None]:
    """Leave the block quietly at a fault in a file's contents, but not at a lock or a bad disk."""
    try:
        yield
    except (SurveyError, UnicodeDecodeError):
        pass
    except sqlite3.DatabaseError as error:
        if _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            raise


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Hold SQLite's lock on an empty file beside the survey.

    Unlike flock, it works on every system and no forked worker inherits it, so it ends with the
    process that took it. The file is never removed: a writer that had opened it just before would
    lock the removed file, and the next writer a new one.
    """
    lock = beside(path, "lock")
    with connect(lock) as db:
        db.patience = 0
        try:
            db.pragma("journal_mode = MEMORY")
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            if _code(error) == sqlite3.SQLITE_BUSY:
                raise SurveyError(f"{path} is in use: another survey is writing to it") from None
            raise SurveyError(f"{lock} cannot serve as the survey's lock: {error}") from error
        yield


def _open(path: Path) -> sqlite3.Connection:
    # A plain path, since SQLite takes no URI with a host, as a Windows share's has. Being absolute,
    # it cannot be one of SQLite's special names. An iterator over deals may change threads.
    return sqlite3.connect(
        os.path.realpath(path), timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )


def _code(error: sqlite3.Error) -> int:
    code = int(getattr(error, "sqlite_errorcode", 0))
    # Newer SQLite reports a file that is cut off in its last page as a fault of the disk.
    return sqlite3.SQLITE_CORRUPT if code == sqlite3.SQLITE_IOERR_SHORT_READ else code & 0xFF


def _explained(error: sqlite3.DatabaseError, path: Path) -> Exception:
    code = _code(error)
    if code == sqlite3.SQLITE_BUSY:
        return SurveyError(f"{path} is locked by another program")
    if code == sqlite3.SQLITE_NOTADB:
        return SurveyError(f"{path} is not a survey file, or its start is damaged")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        number = errno.ENOSPC if code == sqlite3.SQLITE_FULL else errno.EIO
        advice = f"{error}; make room on the disk and run the survey again to resume"
        return OSError(number, advice, str(path))
    if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
        # Even a reader writes after a crash, to roll the broken commit back.
        check_place(path, to_write=True)
        if code != sqlite3.SQLITE_READONLY:
            return OSError(errno.EIO, str(error), str(path))
    return damaged(path, str(error))
