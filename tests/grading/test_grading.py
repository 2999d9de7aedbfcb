import hashlib
import math
import pickle
import random
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import freecell
from freecell import Board, Level, Status, grading
from freecell._core import Task
from freecell.batch.inputs import read_inputs
from freecell.grading import observing, scales, scoring
from freecell.limits import Limits
from tests import strategies

IMPOSSIBLE = 11982
RANKS = "A23456789TJQK"
ENGINE = Path(__file__).parents[2] / "freecell" / "_engine"


def digest(numbers):
    return hashlib.sha256(np.asarray(numbers).astype("<i8").tobytes()).hexdigest()[:16]


def observe_many(boards, **options):
    return observing.observe(read_inputs(boards), **options)


def relabelled(board, suits, order):
    swap = str.maketrans("CDHS", suits)
    columns = [[str(card).translate(swap) for card in board.columns[i]] for i in order]
    cells = [card and str(card).translate(swap) for card in reversed(board.cells)]
    home = {suit.translate(swap): rank for suit, rank in board.foundations.items()}
    return Board(columns, cells, home, rules=board.rules)


@pytest.fixture(scope="module")
def first_300():
    return freecell.grade_many(range(1, 301))


def test_the_grader_is_pinned(first_300):
    # A change here changes users' grades: it needs a new GRADER_VERSION and a new catalog.
    assert freecell.GRADER_VERSION == 1
    assert first_300.scores[:5].tolist() == [72.56, 17.32, 6.88, 75.78, 37.91]
    assert digest(np.rint(100 * first_300.scores)) == "114f6b8846edc919"
    assert digest(first_300._seen.evidence) == "7f970867b2873fd5"
    assert (
        digest(
            [
                *scoring.WEIGHTS.values(),
                *scoring.PERCENTILES,
                *scales.stored_scale(freecell.Rules()),
            ]
        )
        == "b5caef36e5b3cdb5"
    )


def test_the_player_is_pinned_in_the_middle_of_a_game():
    boards = []
    for number in range(1, 21):
        board = freecell.deal(number)
        boards.append(board.play("1a", "2b", "2c"))
        columns = [sum(board.columns[:4], ()), sum(board.columns[4:], ()), *[()] * 6]
        boards.append(Board(columns, board.cells, board.foundations))
    assert digest(observe_many(boards)) == "8809c45847a46d2a"


def test_the_player_shares_nothing_with_the_searches():
    sources = "".join(path.read_text() for path in ENGINE.glob("player/*.pxd"))
    used = set(re.findall(r"from freecell\._engine\.([\w.]+) cimport", sources))
    shared = {name for name in used if not name.startswith("player.")}
    assert shared == {"base.bits", "base.moves", "base.position", "base.rules"}
    assert not re.search(r"\b(?:double|float|safe_home|safe_cards)\b", sources)


@pytest.mark.parametrize("workers", [1, 3])
def test_workers_order_and_slices_change_nothing(first_300, monkeypatch, workers):
    monkeypatch.setattr(observing, "_SLICE", 7)
    numbers = random.Random(workers).sample(range(1, 301), 40)
    mixed = [freecell.deal(n) if n % 3 else n for n in numbers]
    grades = freecell.grade_many(iter(mixed), workers=workers)
    assert list(grades) == [first_300[n - 1] for n in numbers]
    assert grades.deals.tolist() == [-1 if n % 3 else n for n in numbers]


def test_one_grade_equals_its_row_and_sees_only_the_cards(first_300):
    for number in range(1, 11):
        grade = freecell.grade(np.int32(number))
        assert grade == first_300[number - 1]
        assert grade == freecell.grade(Board.parse(freecell.deal(number).to_text()))
        assert grade == pickle.loads(pickle.dumps(grade))
        assert grade.cells_needed == freecell.min_cells(number)
        assert type(grade.score) is float
        assert grade.level is Level(first_300.levels[number - 1])
        assert grade.win_rate == first_300.win_rates[number - 1]


@settings(max_examples=40)
@given(
    strategies.positions(),
    st.sampled_from(["CDHS", "SDHC", "CHDS", "SHDC", "DCSH", "HCSD", "DSCH", "HSCD"]),
    st.permutations(range(8)),
)
def test_the_order_of_columns_and_cells_and_the_suits_names_change_nothing(board, suits, order):
    first, second = observe_many([board, relabelled(board, suits, order)], workers=1)
    assert first.tolist() == second.tolist()


def test_the_player_never_wins_what_cannot_be_won():
    # With few cells many deals are lost, so one illegal turn would soon show as a win.
    for cells, count in (0, 600), (1, 600), (2, 300):
        batch = freecell.solve_many(range(1, count + 1), cells=cells)
        boards = [freecell.deal(number, cells=cells) for number in batch.deals.tolist()]
        wins = scoring.Evidence(*observe_many(boards).T).wins
        assert not wins[batch.status == Status.UNSOLVABLE].any()
        assert cells == 0 or wins.any()


@settings(max_examples=40)
@given(strategies.positions(st.just(4)))
def test_any_position_is_graded_or_refused(board):
    status = freecell.solve(board, mode="fast", max_states=20_000).status
    assume(status != Status.UNKNOWN)
    if status == Status.UNSOLVABLE:
        assert scoring.Evidence(*observe_many([board])[0]).wins == 0
        with pytest.raises(freecell.UnsolvableError, match="the position cannot be won"):
            freecell.grade(board)
    elif (grade := freecell.grade_many([board], max_states=200_000)[0]) is not None:
        assert 0 <= grade.score <= 100
        held = sum(card is not None for card in board.cells)
        assert grade.cells_needed in (None, *range(held, 5))


def test_a_column_may_hold_the_whole_deck():
    deck = [rank + suit for rank in reversed(RANKS) for suit in "CSDH"]
    grade = freecell.grade(Board([deck, *[[]] * 7], [None] * 4, dict.fromkeys("CDHS", 0)))
    assert (grade.level, grade.cells_needed, grade.win_rate) == ("easy", 0, 1)


def test_a_hard_deal_is_easy_near_the_end_of_its_win():
    result = freecell.solve(1941)
    assert freecell.grade(result.board).level == "hard"
    for left in 20, 5, 0:
        late = result.board.play(*result.moves[: len(result.moves) - left])
        assert freecell.grade(late).level == "easy"
    assert freecell.grade(late).score == 0


def test_scores_are_percentiles_and_the_evidence_follows_the_levels():
    grades = freecell.grade_many(range(7_000_000_001, 7_000_001_001))
    ranked = np.sort(grades.scores)
    assert np.abs(ranked - np.linspace(0, 100, len(ranked))).max() < 5
    expected = np.where(grades.scores < 30, "easy", np.where(grades.scores < 70, "medium", "hard"))
    assert grades.levels.tolist() == expected.tolist()
    rates = [grades.win_rates[grades.levels == level].mean() for level in Level]
    cells = [grades.cells_needed[grades.levels == level].mean() for level in Level]
    assert rates[0] > rates[1] + 0.15 > rates[2] + 0.3
    assert cells[0] < cells[1] - 0.2 < cells[2] - 0.4


def test_the_cuts_belong_to_the_higher_level():
    levels = [grading.level_of(score) for score in (0, 29.99, 30, 69.99, 70, 100)]
    assert levels == ["easy", "easy", "medium", "medium", "hard", "hard"]


def test_reported_deals_score_high(shared):
    numbers = np.loadtxt(shared / "reference" / "reported_hard.txt", dtype=int)
    grades = freecell.grade_many(numbers)
    # Scores are percentiles, so their mean is the area under the curve against all deals.
    assert grades.scores.mean() > 91.5
    assert np.mean(grades.levels == "easy") <= 0.02


def test_the_evidence_is_in_words():
    facts = {"level": Level.HARD, "score": 90.5, "turns_to_lose": 12.4}
    grade = freecell.Grade(cells_needed=1, win_rate=0.256, turns_to_win=33.6, **facts)
    assert str(grade) == (
        "Hard, score 90.50 of 100. It needs 1 free cell. A simulated player who never undoes wins "
        "26% of its games, in about 34 turns; when it loses, it is stuck after about 12 turns."
    )
    lost = freecell.Grade(cells_needed=4, win_rate=0, turns_to_win=None, **facts)
    assert "4 free cells" in lost.evidence
    assert "wins 0% of its games; when it loses" in lost.evidence


def test_what_is_not_won_has_no_grade():
    with pytest.raises(freecell.UnsolvableError, match="deal 11982 cannot be won"):
        freecell.grade(IMPOSSIBLE)
    with pytest.raises(freecell.UndecidedError, match="deal 617 has no grade.*max_states"):
        freecell.grade(617, max_states=3)
    grades = freecell.grade_many([1, IMPOSSIBLE, 2])
    assert grades.status.tolist() == [Status.SOLVED, Status.UNSOLVABLE, Status.SOLVED]
    assert math.isnan(grades.scores[1])
    assert math.isnan(grades.win_rates[1])
    assert (grades.levels[1], grades.cells_needed[1], grades[1]) == ("", -1, None)
    assert grades[-1] == freecell.grade(2)
    with pytest.raises(IndexError, match="3 grades"):
        grades[3]


def test_a_limit_withholds_a_grade_but_never_changes_it(first_300):
    grades = freecell.grade_many(range(1, 101), max_states=60)
    won = grades.status == Status.SOLVED
    assert 0 < won.sum() < 100
    assert (grades.status[~won] == Status.UNKNOWN).all()
    assert np.isnan(grades.scores[~won]).all()
    assert (grades.scores[won] == first_300.scores[:100][won]).all()


def test_a_won_deal_is_graded_even_if_its_fewest_cells_are_undecided():
    limit = freecell.solve(617, mode="fast").states + 1
    grade = freecell.grade(617, max_states=limit)
    assert (grade.score, grade.cells_needed) == (freecell.grade(617).score, None)
    assert grade.evidence.startswith("A simulated player")
    grades = freecell.grade_many([617], max_states=limit)
    assert (grades[0], grades.cells_needed[0]) == (grade, -1)


def test_the_searches_of_one_grade_share_its_limits(monkeypatch):
    requests, request = [], Limits.request

    def spy(limits, task, **options):
        if task != Task.OBSERVE:
            requests.append(limits)
        return request(limits, task, **options)

    monkeypatch.setattr(Limits, "request", spy)
    assert freecell.grade(617, timeout=600, max_states=10**6).cells_needed is not None
    first, last = requests[0], requests[-1]
    assert first.deadline == last.deadline is not None
    assert last.max_states < first.max_states == 10**6


def test_no_deals_give_empty_arrays():
    grades = freecell.grade_many([])
    assert grades.scores.shape == grades.levels.shape == grades.status.shape == (0,)


def test_progress_rises_to_the_total(monkeypatch):
    monkeypatch.setattr(observing, "_SLICE", 16)
    calls = []
    freecell.grade_many(range(11_960, 12_000), progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[0][0] < 40
    assert calls[-1] == (40, 40)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: freecell.grade(True), TypeError, "bool"),
        (lambda: freecell.grade(617.0), TypeError, "float"),
        (lambda: freecell.grade(0), ValueError, "deal number"),
        (lambda: freecell.grade_many([1, freecell.deal(1, cells=0)]), ValueError, "8x0.*too few"),
        (lambda: freecell.grade(1, scheme="other"), ValueError, "scheme"),
        (lambda: freecell.grade_many(617), TypeError, "iterable"),
        (lambda: freecell.grade_many([], workers=0), ValueError, "workers"),
        (lambda: freecell.grade_many([], timeout=-1), ValueError, "timeout"),
        (lambda: freecell.grade_many([1], progress=True), TypeError, "progress"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
