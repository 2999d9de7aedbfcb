"""Damage to a survey's file is an error or changes nothing, and a repair recovers from it."""

import random
import shutil
from pathlib import Path

import numpy as np
import pytest

import freecell
from freecell import Rules, Status, Survey, SurveyError
from freecell.surveys.file import reading
from freecell.surveys.layers import BLOCK_SIZE
from freecell.surveys.marks import Mark
from freecell.surveys.scope import Scope
from tests.surveys.helpers import change, expected, opened, verdicts, worked_on, write_marks

DATA = Path(__file__).parents[1] / "data"
# Five blocks, with made-up verdicts, on a dozen pages of every kind.
SCOPE = Scope(range(BLOCK_SIZE - 9000, 4 * BLOCK_SIZE + 50), Rules(cells=2), "microsoft")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a finished survey, and its marks."""
    path = tmp_path_factory.mktemp("sound") / "run.db"
    lost = np.random.default_rng(1).random(len(SCOPE.deals)) < 0.1
    write_marks(path, SCOPE.deals, Mark.SOLVED + lost.astype(np.uint8), cells=2)
    return path.read_bytes(), marks_of(path)


def marks_of(path):
    with reading(path) as file:
        assert file.scope == SCOPE
        marks = file.verdicts.marks(range(len(SCOPE.deals)))
        assert file.count(Mark.SOLVED) == np.count_nonzero(marks == Mark.SOLVED.value)
    return marks


def spoil(data, rng):
    """A copy with a flipped bit, some random bytes, a page of zeros or a cut-off end."""
    data = bytearray(data)
    page = 4096 * rng.randrange(len(data) // 4096)
    # Most bytes are marks or unused, so half of the damage aims at the ends of pages.
    edge = page + rng.choice([rng.randrange(120), 4095 - rng.randrange(120)])
    at = rng.choice([edge, rng.randrange(len(data))])
    match rng.randrange(6):
        case 0:
            del data[at:]
        case 1:
            data[page : page + 4096] = bytes(4096)
        case 2:
            data[at : at + 8] = rng.randbytes(8)
        case _:
            data[at] ^= 1 << rng.randrange(8)
    return data


def test_900_damaged_copies_are_refused_or_unchanged(path, sound):
    data, truth = sound
    rng, refused = random.Random(1), 0
    for _ in range(900):
        path.write_bytes(spoil(data, rng))
        try:
            assert np.array_equal(marks_of(path), truth)
        except SurveyError:
            refused += 1
    assert 450 < refused < 900


def test_a_repair_keeps_most_marks_and_no_wrong_one(path, sound):
    data, truth = sound
    rng, kept = random.Random(2), []
    for _ in range(30):
        path.write_bytes(spoil(data, rng))
        try:
            with opened(path, SCOPE.deals, cells=2, repair=True):
                pass
        except SurveyError as error:
            assert "not a survey" in str(error)  # nothing is left to tell it by
            assert b"FCsv" not in path.read_bytes()[:100]
            continue
        marks = marks_of(path)
        assert np.all((marks == truth) | (marks == Mark.UNTRIED.value))
        kept.append(np.mean(marks == truth))
    assert np.median(kept) > 0.6


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE blocks SET marks = substr(marks, 2) WHERE block = 1",
        "UPDATE blocks SET solved = unsolvable, unsolvable = solved WHERE block = 1",
        "DELETE FROM blocks WHERE block = 1",
        "UPDATE blocks SET block = 2 WHERE block = 1",
    ],
)
def test_a_repair_solves_only_the_bad_block_again(path, calls, statement):
    deals = range(BLOCK_SIZE - 40, BLOCK_SIZE + 30)
    freecell.survey(deals, path, cells=1)
    change(path, statement)
    damaged = path.read_bytes()
    with pytest.raises(SurveyError, match="damaged.*repair=True"):
        freecell.survey(deals, path, cells=1)
    calls.clear()
    assert verdicts(freecell.survey(deals, path, cells=1, repair=True)) == expected(deals, cells=1)
    assert set(worked_on(calls)) == set(deals[40:])
    assert path.with_name("run.db-damaged").read_bytes() == damaged


@pytest.mark.parametrize(("cells", "again"), [(1, 0), (2, 50)])
def test_without_its_settings_a_repair_trusts_blocks_of_the_same_game_only(
    path, calls, cells, again
):
    deals = range(1, 51)
    freecell.survey(deals, path, cells=1)
    change(path, "UPDATE survey SET cells = 2")
    calls.clear()
    repaired = freecell.survey(deals, path, cells=cells, repair=True)
    assert verdicts(repaired) == expected(deals, cells=cells)
    assert len(set(worked_on(calls))) == again


@pytest.mark.parametrize(
    ("statement", "again"),
    [
        ("UPDATE lengths SET marks = substr(marks, 2) WHERE block = 1", {"short": 256}),
        ("DROP TABLE cells_needed", {"min_cells": 0}),
        (
            "UPDATE blocks SET (marks, checksum) = (SELECT marks, checksum FROM list)",
            {"verdict": 0},
        ),
        ("DELETE FROM list", {}),
        ("DELETE FROM survey", {}),
    ],
)
def test_a_repair_of_a_study_does_only_the_lost_work(path, calls, statement, again):
    deals = [1, *[11982] * 3, *[164] * 255, 2]
    rows = freecell.survey(deals, path, measure="short,min_cells", max_states=300).to_dict()
    change(path, statement)
    with pytest.raises(SurveyError, match="damaged"):
        Survey.open(path)
    calls.clear()
    repaired = freecell.survey(deals, path, repair=True, max_states=300)
    assert {call.measure for call in calls} == set(again)
    assert all(worked_on(calls, name) == sorted(deals[first:]) for name, first in again.items())
    assert repaired.to_dict() == rows


def test_damaged_copies_of_a_study_are_refused_or_unchanged(path):
    data = (DATA / "survey-v3-study.db").read_bytes()
    path.write_bytes(data)
    truth, rng, refused = Survey.open(path).to_dict(), random.Random(3), 0
    for _ in range(300):
        path.write_bytes(spoil(data, rng))
        try:
            assert Survey.open(path).to_dict() == truth
        except SurveyError:
            refused += 1
    assert 100 < refused < 300


def test_a_header_that_forbids_writing_is_damage(path):
    freecell.survey(range(1, 11), path)
    with path.open("r+b") as file:
        file.seek(18)  # the oldest version of SQLite that may write
        file.write(b"\x03")
    with pytest.raises(SurveyError, match="damaged"):
        freecell.survey(range(1, 21), path)
    assert freecell.survey(range(1, 21), path, repair=True).done == 20


def test_a_repair_of_a_sound_file_is_a_resumption(path):
    freecell.survey(range(1, 11), path, repair=True)
    assert freecell.survey(range(1, 21), path, repair=True).done == 20
    assert not path.with_name("run.db-damaged").exists()


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("DELETE FROM survey", "settings"),
        ("DROP TABLE blocks", "damaged"),
        ("UPDATE blocks SET marks = substr(marks, 1, length(marks) - 2)", "deals 1-200"),
        ("UPDATE blocks SET marks = 'text'", "deals 1-200"),
        ("UPDATE blocks SET solved = solved + 1", "deals 1-200"),
    ],
)
@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_format_shows_damage_and_can_be_repaired(path, version, statement, cause):
    shutil.copy(DATA / f"survey-v{version}.db", path)
    change(path, statement)
    with pytest.raises(SurveyError, match=cause):
        next(Survey.open(path).deals(Status.SOLVED))
    repaired = freecell.survey(
        range(1, 201), path, cells=1, repair=True, retry_unknown=True, max_states=50
    )
    assert repaired.done == 200
