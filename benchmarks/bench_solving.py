"""Times the searches. Run with `pytest benchmarks`; --benchmark-compare shows a change's effect."""

from itertools import count

import pytest

import freecell
from freecell import Status

START = 1_000_000_001
# The impossible deals among the first million, from Pringle and Fish's census.
IMPOSSIBLE = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948]


def deals(size):
    return range(START, START + size)


@pytest.mark.parametrize(
    ("cells", "size"), [(4, 20_000), (3, 2_000), (2, 200), (1, 200), (0, 2000)]
)
def test_batch(benchmark, cells, size):
    batch = benchmark(freecell.solve_many, deals(size), cells=cells, workers=1)
    benchmark.extra_info["states"] = int(batch.states.sum())
    assert len(batch.unknown) == 0


def test_verdicts(benchmark):
    batch = benchmark(freecell.solve_many, deals(100_000), mode="verdict", workers=1)
    assert len(batch.unknown) == 0


def test_batch_with_moves(benchmark):
    batch = benchmark(freecell.solve_many, deals(20_000), keep_moves=True, workers=1)
    assert batch.lengths.max() > 52


def test_proofs(benchmark):
    batch = benchmark(freecell.solve_many, IMPOSSIBLE, workers=1)
    assert batch.unsolvable.tolist() == IMPOSSIBLE


def test_one_call(benchmark):
    assert benchmark(freecell.is_solvable, START)


@pytest.mark.parametrize("mode", ["fast", "short"])
def test_solve(benchmark, mode):
    results = benchmark(lambda: [freecell.solve(number, mode=mode) for number in deals(10)])
    benchmark.extra_info["length"] = sum(result.length for result in results) / len(results)
    assert all(result.status is Status.SOLVED for result in results)


@pytest.mark.benchmark(group="a survey's overhead", min_rounds=3)
class TestSurvey:
    def test_survey(self, benchmark, tmp_path):
        paths = (tmp_path / f"{n}.db" for n in count())
        survey = benchmark(lambda: freecell.survey(deals(500_000), next(paths), workers=1))
        assert survey.done == survey.total

    def test_the_same_as_a_batch(self, benchmark):
        batch = benchmark(freecell.solve_many, deals(500_000), workers=1)
        assert len(batch.unknown) == 0
