"""What the tests of surveys share."""

import sqlite3
from contextlib import closing
from typing import NamedTuple

import freecell
from freecell import Status
from freecell.limits import Limits
from freecell.surveys.layers import VERDICTS
from freecell.surveys.population import read_population
from freecell.surveys.writer import writing


class Call(NamedTuple):
    deals: list[int]
    measure: str
    limits: Limits


def worked_on(calls, measure=None):
    """The deals of some calls, sorted, each as often as it was tried."""
    return sorted(n for call in calls if measure in (None, call.measure) for n in call.deals)


def opened(path, deals, cells=None, repair=False):
    return writing(path, read_population(deals, cells, None, None), repair=repair)


def write_marks(path, deals, marks, cells=None):
    """A survey with made-up verdicts."""
    records = VERDICTS.blank(len(deals))
    records["mark"] = marks
    with opened(path, deals, cells) as file:
        file.verdicts.write(range(len(deals)), records)
        file.commit()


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
