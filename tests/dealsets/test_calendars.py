import datetime

import pytest

import freecell
from freecell import DealSet

MONDAY = datetime.date(2027, 1, 4)
WEEK = ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]


@pytest.fixture(scope="module")
def pack():
    return freecell.catalog()[::20]


@pytest.fixture(scope="module")
def year(pack):
    return pack.calendar(MONDAY, 365, levels=WEEK)


def test_each_day_has_its_own_deal_in_the_weekly_rhythm(pack, year):
    assert year.dates == tuple(MONDAY + datetime.timedelta(day) for day in range(365))
    assert len({each.number for each in year}) == 365
    for each in year:
        assert year.daily(each.date) is each in pack
        assert each.level == WEEK[each.date.weekday()]
    assert DealSet(reversed(pack)).calendar(MONDAY, 365, levels=WEEK) == year
    assert pack.calendar(MONDAY + datetime.timedelta(7), 365, levels=WEEK) != year


def test_extending_changes_no_day_and_repeats_no_deal(year, tmp_path):
    year.save(tmp_path / "year.csv")
    more = freecell.catalog()[::10]
    both = more.calendar(after=DealSet.load(tmp_path / "year.csv"), days=365, levels=WEEK)
    assert both[:365] == year
    assert len({each.number for each in both}) == len(both.dates) == 730
    assert all(each.level == WEEK[each.date.weekday()] for each in both)


def test_a_layout_does_not_repeat_a_numbered_deal(year):
    layouts = DealSet(freecell.GradedDeal(each.board, each.level, each.score) for each in year)
    with pytest.raises(ValueError, match="needs 1 deal, but the pack has only 0"):
        layouts.calendar(after=year, days=1)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda p, y: y.daily(MONDAY - datetime.timedelta(1)), ValueError, "runs from 2027-01-04"),
        (lambda p, y: y.daily(MONDAY, "hard"), ValueError, "is easy, not hard"),
        (lambda p, y: p.calendar(MONDAY, 151, levels=["hard"]), ValueError, "151 hard.*only 150"),
        (lambda p, y: p.calendar(MONDAY, 7, levels=["brutal"]), ValueError, "not 'brutal'"),
        (lambda p, y: p.calendar(MONDAY, 7, levels=[]), ValueError, "empty"),
        (lambda p, y: p.calendar(MONDAY, 0), ValueError, "days"),
        (lambda p, y: p.calendar(datetime.date.max, 2), ValueError, "9999"),
        (lambda p, y: p.calendar("2027-01-04", 7), TypeError, "start"),
        (lambda p, y: p.calendar(after=p, days=7), ValueError, "must be a calendar"),
        (lambda p, y: p.calendar(MONDAY, 7, after=y), ValueError, "too early"),
        (lambda p, y: DealSet([y[0], freecell.catalog()[1]]), ValueError, "no date"),
    ],
)
def test_bad_input_names_its_cause(pack, year, call, error, cause):
    with pytest.raises(error, match=cause):
        call(pack, year)
