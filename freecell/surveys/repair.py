"""Saving what can be saved of a damaged survey."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from freecell.surveys.database import Database, beside, connect, ignoring_damage
from freecell.surveys.file import (
    APPLICATION_ID,
    VERSION,
    Scope,
    SurveyFile,
    check_pages,
    read,
    read_settings,
)
from freecell.surveys.marks import Stretch, pack

_SMALLEST_ROW = 16  # bytes


def was_a_survey(path: Path) -> bool:
    """Whether a file's first page still has the application's id or the words of its tables."""
    with path.open("rb") as file:
        page = file.read(4096)
    return int.from_bytes(page[68:72], "big") == APPLICATION_ID or b"unsolvable INTEGER" in page


def salvage(path: Path, scope: Scope) -> list[Stretch] | None:
    """The marks of a damaged file that can be trusted, or None if there is nothing to repair.

    Raises SurveyError if the file can be seen to hold another survey than `scope`.
    """
    with connect(path) as db:
        if _is_whole(db):
            return None
        with ignoring_damage():
            # Without this, SQLite reads no page of a file whose end is cut off.
            db.execute("PRAGMA writable_schema = ON")
        file = _by_its_settings(db)
        if file is not None:
            file.scope.check_grows_to(scope, path)
        elif _is_newer(db):
            return None
        else:
            # A block's checksum covers the game and the step, so it holds only if they are these.
            file = SurveyFile(db, scope)
        return list(_sound_blocks(db, file))


def set_aside(path: Path) -> None:
    """Give a damaged file another name, and keep it."""
    names = (beside(path, f"damaged{number if number > 1 else ''}") for number in count(1))
    Path(os.path.realpath(path)).rename(next(name for name in names if not name.exists()))


def _is_whole(db: Database) -> bool:
    with ignoring_damage():
        read(db).contents()
        with db.transaction("IMMEDIATE"):  # a damaged header can allow reading but not writing
            db.execute("DELETE FROM survey WHERE 0")
        return True
    return False


def _is_newer(db: Database) -> bool:
    with ignoring_damage():
        return bool(db.pragma("user_version") > VERSION)
    return False


def _by_its_settings(db: Database) -> SurveyFile | None:
    """The version in the header may be what is damaged, so each format is tried."""
    for version in range(VERSION, 0, -1):
        with ignoring_damage():
            return SurveyFile(db, read_settings(db, version)[0], version)
    return None


def _sound_blocks(db: Database, file: SurveyFile) -> Iterator[Stretch]:
    """Ask for the rows one by one, so that a bad page costs only the rows on it."""
    if file.version == 1 and not _pages_fit(db):
        return  # with no checksums, nothing would show that a row is out of place
    block, last = file.all_blocks()[0], file.all_blocks()[-1]
    for _ in range(db.path.stat().st_size // _SMALLEST_ROW):
        with ignoring_damage():
            row = db.execute("SELECT * FROM blocks WHERE rowid >= ? LIMIT 1", (block,)).fetchone()
            if row is None:
                return
            packed = pack(file.marks_in(row))
            yield Stretch(file.block_deals(row[0]), packed)
            block = max(block, row[0])
        block += 1
        if block > last:
            return


def _pages_fit(db: Database) -> bool:
    with ignoring_damage():
        check_pages(db)
        return True
    return False
