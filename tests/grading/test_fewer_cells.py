"""Grades with one to three cells, and the fewest cells on demand."""

import pickle

import numpy as np
import pytest

import freecell
from freecell.grading import results, scales
from tests.grading.test_grading import digest

DEALS = range(1, 301)


@pytest.fixture(scope="module")
def two_cells():
    return freecell.grade_many(DEALS, cells=2)


def test_the_scales_are_pinned(two_cells):
    # A change here changes users' grades: it needs a new GRADER_VERSION.
    stored = [scales.stored_scale(freecell.Rules(cells=cells)) for cells in (1, 2, 3)]
    assert digest(stored) == "ea53a314aa1f0582"
    assert digest(np.rint(100 * two_cells.scores[two_cells.levels != ""])) == "7c4e8506db069f0e"


def test_levels_come_from_the_deals_that_two_cells_win(two_cells):
    won = two_cells.levels != ""
    assert (won == (freecell.solve_many(DEALS, cells=2).status == 1)).all()
    for level, share in zip(freecell.Level, (0.3, 0.4, 0.3), strict=True):
        assert np.mean(two_cells.levels[won] == level.value) == pytest.approx(share, abs=0.09)


def test_deals_that_need_both_cells_score_higher(two_cells):
    both = two_cells.scores[two_cells.cells_needed == 2]
    fewer = two_cells.scores[np.isin(two_cells.cells_needed, (0, 1))]
    assert np.mean(both[:, None] > fewer) >= 0.8


def test_each_board_is_graded_with_its_own_cells():
    boards = [freecell.deal(2, cells=cells) for cells in (2, 3, 4)]
    assert list(freecell.grade_many(boards)) == [freecell.grade(2, cells=n) for n in (2, 3, 4)]


def test_the_fewest_cells_are_proved_only_when_read(monkeypatch):
    asked, fewest_cells = [], results.fewest_cells

    def spy(inputs, *args, **options):
        asked.append(len(inputs))
        return fewest_cells(inputs, *args, **options)

    monkeypatch.setattr(results, "fewest_cells", spy)
    grades = pickle.loads(pickle.dumps(freecell.grade_many([1, 11982, 2])))
    assert (repr(grades), asked) == ("<Grades: 1 easy, 0 medium, 1 hard, 1 not won>", [])
    assert (grades[-3].cells_needed, asked) == (3, [1])
    assert grades.cells_needed.tolist() == [3, -1, freecell.min_cells(2)]
    assert (grades[0] == next(iter(grades)), asked) == (True, [1, 2])


def test_random_deals():
    grades = freecell.grade_many(range(3), scheme="random")
    assert grades.deals.tolist() == [0, 1, 2]
    assert list(grades) == [freecell.grade(freecell.deal(n, scheme="random")) for n in range(3)]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_in_one_call(library):
    grades = freecell.grade_many([1, 11982, freecell.deal(2)])
    frame = pytest.importorskip(library).DataFrame(grades.to_dict())
    assert list(frame["deal"])[:2] == [1, 11982]
    assert list(frame["status"]) == ["solved", "unsolvable", "solved"]
    assert (frame["score"][0], frame["cells_needed"][0]) == (72.56, 3)


def test_grades_are_one_typed_table():
    table = freecell.grade_many([1, 11982, freecell.deal(2)]).to_arrow()
    empty = freecell.grade_many([]).to_arrow()
    assert table.schema == empty.schema
    assert (str(table["deal"].type), table["deal"].to_pylist()) == ("uint64", [1, 11982, None])
    assert table["level"].to_pylist() == ["hard", None, "easy"]
    assert {"scheme", "rules", "cells", "status"} <= set(table.column_names)
