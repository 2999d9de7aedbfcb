"""Saving what can be saved of a damaged survey."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from freecell.surveys.blocks import Blocks, Stretch
from freecell.surveys.database import Database, beside, connect, ignoring_damage
from freecell.surveys.file import check_pages, read
from freecell.surveys.measures import MEASURES, SHORTEST, VERDICT, Measure
from freecell.surveys.scope import Scope
from freecell.surveys.settings import VERSION, Settings, read_settings

_SMALLEST_ROW = 16  # bytes


def salvage(path: Path, scope: Scope) -> tuple[tuple[Measure, ...], list[Stretch]] | None:
    """A damaged file's measures and the results that can be trusted; None if it needs no repair.

    Raises SurveyError if the file can be seen to hold another survey than `scope`.
    """
    with connect(path) as db:
        if _is_whole(db):
            return None
        with ignoring_damage():
            # Without this, SQLite reads no page of a file whose end is cut off.
            db.execute("PRAGMA writable_schema = ON")
        if found := _find_settings(db):
            version, settings = found
            settings.scope.check_grows_to(scope, path)
            layers = (VERDICT, *settings.measures)
            saved = [s for m in layers for s in _sound_blocks(db, m, settings.scope, version)]
            return settings.measures, saved
        if _is_newer(db):
            return None
        # A block's checksum covers the format, the game, the step and the list, so it holds only
        # if they are these. Lengths may have come from either measure, so the lesser is taken.
        saved = list(_sound_blocks(db, VERDICT, scope, 2))
        measures = [each for each in MEASURES.values() if each != SHORTEST]
        saved += [s for m in (VERDICT, *measures) for s in _sound_blocks(db, m, scope, VERSION)]
        kept = {stretch.layer for stretch in saved}
        return tuple(each for each in measures if each.layer in kept), saved


def set_aside(path: Path) -> None:
    """Give a damaged file another name, and keep it."""
    names = (beside(path, f"damaged{number if number > 1 else ''}") for number in count(1))
    Path(os.path.realpath(path)).rename(next(name for name in names if not name.exists()))


def _is_whole(db: Database) -> bool:
    with ignoring_damage():
        with db.transaction():
            tables = read(db).tables.values()
        for table in tables:
            for block in table.counts:
                table.read(table.indexes(block))
        with db.transaction("IMMEDIATE"):  # a damaged header can allow reading but not writing
            db.execute("DELETE FROM survey WHERE 0")
        return True
    return False


def _is_newer(db: Database) -> bool:
    with ignoring_damage():
        return bool(db.pragma("user_version") > VERSION)
    return False


def _find_settings(db: Database) -> tuple[int, Settings] | None:
    """The version in the header may be what is damaged, so each format is tried."""
    for version in range(VERSION, 0, -1):
        with ignoring_damage():
            return version, read_settings(db, version)
    return None


def _sound_blocks(db: Database, measure: Measure, scope: Scope, version: int) -> Iterator[Stretch]:
    """Ask for the rows one by one, so that a bad page costs only the rows on it."""
    if version == 1 and not _pages_fit(db):
        return  # with no checksums, nothing would show that a row is out of place
    table = Blocks(db, measure.layer, scope, version)
    query = f"SELECT * FROM {measure.layer.table} WHERE rowid >= ? LIMIT 1"
    block = table.numbers[0]
    for _ in range(db.path.stat().st_size // _SMALLEST_ROW):
        with ignoring_damage():
            row = db.execute(query, (block,)).fetchone()
            if row is None:
                return
            yield table.stretch_of(row)
            block = max(block, row[0])
        block += 1
        if block not in table.numbers:
            return


def _pages_fit(db: Database) -> bool:
    with ignoring_damage():
        check_pages(db)
        return True
    return False
