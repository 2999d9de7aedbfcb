"""A survey's file: its place, its lock, and each version of its format."""

import errno
import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import freecell
from freecell import Rules, Status, Survey, SurveyError, deal
from freecell.deals import Deal
from freecell.surveys.layers import BLOCK_SIZE
from freecell.surveys.marks import Mark, pack_marks, unpack_marks
from tests.surveys.helpers import change, expected, opened, verdicts, worked_on, write_marks

DATA = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize("last", [200, 300])
@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_file_opens_and_resumes(path, calls, version, last):
    # Deals 1 to 200 with one cell, stopped with every kind of mark in use.
    stored = DATA / f"survey-v{version}.db"
    shutil.copy(stored, path)
    survey = Survey.open(path)
    assert (survey.range, survey.rules, survey.done) == (range(1, 201), Rules(cells=1), 100)
    truth = expected(range(1, last + 1), cells=1)
    for status in (Status.SOLVED, Status.UNSOLVABLE):
        assert list(survey.deals(status)) == [n for n in truth[status] if n <= 90]
    assert list(survey.deals(Status.UNKNOWN)) == list(range(91, 101))
    assert path.read_bytes() == stored.read_bytes()
    assert verdicts(freecell.survey(range(1, last + 1), path, cells=1, retry_unknown=True)) == truth
    assert set(worked_on(calls)) == set(range(91, last + 1))
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (3,)


def test_a_stored_study_of_a_list_opens_whole_and_resumes(path, calls):
    # A list with every measure, under a limit that cut some short. The JSON has its rows.
    shutil.copy(DATA / "survey-v3-study.db", path)
    rows = json.loads((DATA / "survey-v3-study.json").read_text())
    assert list(Survey.open(path).records()) == rows
    deals = [
        617,
        11982,
        Deal(10**20 - 1, "pysol"),
        Deal(3, rules=Rules(cells=3)),
        deal(2).play("1a"),
    ]
    assert list(freecell.survey(deals, path).records()) == rows
    assert calls == []


def test_a_stored_list_of_numbers_opens_and_resumes(path, calls):
    shutil.copy(DATA / "survey-v3-list.db", path)
    deals = [10**20 - 1, 617, 2**63]
    assert Survey.open(path).to_dict()["deal"] == deals
    assert freecell.survey(deals, path, scheme="pysol").measures == ("short",)
    assert calls == []


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_file_takes_a_measure(path, calls, version):
    shutil.copy(DATA / f"survey-v{version}.db", path)
    study = freecell.survey(range(1, 201), path, cells=1, measure="min_cells")
    assert study.to_dict()["cells_needed"] == freecell.min_cells_many(range(1, 201)).tolist()
    assert verdicts(study) == expected(range(1, 201), cells=1)
    assert worked_on(calls, "verdict") == []


def test_the_upgrade_keeps_every_mark_of_many_blocks(path):
    deals = range(100_003, 100_003 + 7 * 150_000, 7)
    marks = np.random.default_rng(1).integers(0, 3, len(deals), np.uint8)
    shutil.copy(DATA / "survey-v1.db", path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE survey SET first = ?, last = ?, step = 7", (deals[0], deals[-1]))
        for block, part in enumerate(np.split(marks, [BLOCK_SIZE, 2 * BLOCK_SIZE])):
            row = block, *np.bincount(part, minlength=6).tolist(), pack_marks(part)
            db.execute("REPLACE INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    truth = {status: np.array(deals)[marks == status].tolist() for status in Status}
    assert verdicts(Survey.open(path)) == truth
    assert verdicts(freecell.survey(deals, path, cells=1)) == truth


@pytest.mark.parametrize("repair", [False, True])
def test_a_later_format_is_left_alone(path, repair):
    shutil.copy(DATA / "survey-v3.db", path)
    change(path, "PRAGMA user_version = 4")
    change(path, "ALTER TABLE survey ADD COLUMN decks")
    before = path.read_bytes()
    with pytest.raises(SurveyError, match="format 4.*upgrade"):
        freecell.survey(range(1, 201), path, cells=1, repair=repair)
    assert path.read_bytes() == before


def test_a_writer_that_opened_the_lock_early_still_holds_off_the_next(path):
    early = []

    def open_the_lock(done, total):
        early.append(sqlite3.connect(f"{path}-lock", isolation_level=None))

    freecell.survey(range(1, 11), path, progress=open_the_lock)
    early[0].execute("BEGIN EXCLUSIVE")
    with pytest.raises(SurveyError, match="another survey is writing"):
        freecell.survey(range(1, 11), path)
    for db in early:
        db.close()


def test_a_writer_that_got_round_the_lock_cannot_spoil_the_file(path):
    with opened(path, range(1, 11)) as file:
        Path(f"{path}-lock").unlink()
        freecell.survey(range(1, 21), path)
        with pytest.raises(SurveyError, match="changed by another program"):
            file.commit()
    assert Survey.open(path).done == 20


def test_a_reader_that_never_leaves_is_named(path, monkeypatch):
    monkeypatch.setattr("freecell.surveys.database.BUSY_SECONDS", 0.01)
    freecell.survey(range(1, 11), path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("BEGIN")
        db.execute("SELECT * FROM blocks")
        with pytest.raises(SurveyError, match="locked by another program"):
            freecell.survey(range(1, 21), path, repair=True)
    assert Survey.open(path).done == 10


def test_a_second_writer_is_refused_under_any_name(path):
    link = path.with_name("link.db")
    link.symlink_to(path)

    def intrude(done, total):
        for name in (path, link):
            with pytest.raises(SurveyError, match="another survey is writing"):
                freecell.survey(range(1, 101), name)

    assert freecell.survey(range(1, 101), path, progress=intrude).done == 100


@pytest.mark.parametrize("repair", [False, True])
@pytest.mark.parametrize("content", [b"x", b"my notes\n" * 100, None])
def test_other_files_are_refused_and_left_alone(path, content, repair):
    if content is None:
        change(path, "CREATE TABLE recipes (name)")
    else:
        path.write_bytes(content)
    before = path.read_bytes()
    with pytest.raises(SurveyError, match="not a survey file"):
        freecell.survey(range(1, 11), path, repair=repair)
    with pytest.raises(SurveyError, match="not a survey file"):
        Survey.open(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_missing_files_and_folders(path):
    with pytest.raises(FileNotFoundError):
        Survey.open(path)
    with pytest.raises(FileNotFoundError):
        freecell.survey(range(1, 11), path / "run.db")
    with pytest.raises(SurveyError, match="folder"):
        freecell.survey(range(1, 11), path.parent)
    assert not path.exists()


def test_an_odd_file_name_is_only_a_name(tmp_path):
    path = tmp_path / "a b?mode=memory#%41é.db"
    freecell.survey(range(1, 11), str(path))
    assert sorted(tmp_path.iterdir()) == [path, Path(f"{path}-lock")]
    assert Survey.open(path).done == 10


def test_a_new_file_on_a_mac_fat_disk(path):
    path.write_bytes(b"S")
    assert freecell.survey(range(1, 11), path).done == 10


def test_sqlite_gets_a_plain_path_and_options_by_keyword(path, monkeypatch):
    # It refuses a URI with a host, as a Windows share's has, and Python 3.15 takes only keywords.
    connect, names = sqlite3.connect, set()

    def strict(name, /, *, timeout, isolation_level, check_same_thread):
        names.add(name)
        return connect(name, timeout=timeout, isolation_level=isolation_level)

    monkeypatch.setattr(sqlite3, "connect", strict)
    freecell.survey(range(1, 11), path)
    assert names == {str(path), f"{path}-lock"}


@pytest.mark.parametrize("parts", [["x" * 250], ["x" * 300], ["x" * 200] * 3], ids=len)
def test_an_overlong_path_is_named(tmp_path, parts):
    path = tmp_path.joinpath(*parts)
    path.parent.mkdir(parents=True, exist_ok=True)
    with pytest.raises(OSError, match="too long") as caught:
        freecell.survey(range(1, 11), path)
    assert caught.value.errno == errno.ENAMETOOLONG
    assert list(path.parent.iterdir()) == []


@pytest.mark.parametrize(("name", "kind"), [("", "folder"), ("run.db", "file")])
def test_a_read_only_place_is_named_and_can_be_read(path, monkeypatch, name, kind):
    freecell.survey(range(1, 11), path)
    place = path.parent / name
    # Permissions do not bind root, so the system's answer is given here.
    monkeypatch.setattr(os, "access", lambda each, mode: (each, mode) != (place, os.W_OK))
    with pytest.raises(PermissionError, match=f"the {kind} is read-only") as caught:
        freecell.survey(range(1, 21), path)
    assert caught.value.filename == str(place)
    assert Survey.open(path).done == 10


@given(st.lists(st.sampled_from(Mark), min_size=1, max_size=100))
def test_marks_survive_packing(marks):
    assert unpack_marks(pack_marks(np.array(marks, np.uint8)), len(marks))[0].tolist() == marks


@pytest.mark.parametrize(
    ("lost", "bits_a_deal"), [(1.2e-5, 0.03), (0.0064, 0.3), (0.2, 2), (0.998, 0.2)]
)
def test_verdicts_are_compact_whichever_is_common(path, lost, bits_a_deal):
    # The shares lost with 4, 3, 2 and 0 cells. 0.09 bits a deal would be 100 MB for all deals.
    blocks, rng = 100, np.random.default_rng(1)
    marks = (rng.random(blocks * BLOCK_SIZE, np.float32) < lost).astype(np.uint8) + 1
    write_marks(path, range(1, len(marks) + 1), marks)
    assert 8 * path.stat().st_size / (blocks * BLOCK_SIZE) < bits_a_deal
