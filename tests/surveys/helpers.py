"""What the tests of surveys share."""

import sqlite3
from contextlib import closing

import freecell
from freecell import Status


class StopError(Exception):
    pass


def stop(done, total):
    raise StopError


def verdicts(survey):
    return {status: list(survey.deals(status)) for status in Status}


def expected(deals, **options):
    batch = freecell.solve_many(deals, **options)
    return {status: sorted(batch.deals[batch.status == status].tolist()) for status in Status}


def change(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)
