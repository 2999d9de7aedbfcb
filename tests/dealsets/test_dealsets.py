import itertools
import pickle
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import freecell
from freecell import DealSet, GradedDeal, Level
from freecell.dealsets import making, pick_deal, picking
from freecell.dealsets.pools import Pool
from tests import naive


def numbers(deals):
    return [each.number for each in deals]


def assert_sound(deals):
    grades = freecell.grade_many(deals)
    assert [(d.level, d.score) for d in deals] == [(g.level, g.score) for g in grades]
    for each, result in zip(deals, freecell.solve_many(deals, keep_moves=True), strict=True):
        assert naive.is_won(naive.replay(naive.microsoft_deal(each.number), result.moves))


@pytest.fixture(scope="module")
def small():
    return freecell.generate(easy=4, medium=5, hard=6, seed=7)


def test_a_set_has_what_was_asked_for(small):
    assert [each.level for each in small] == ["easy"] * 4 + ["medium"] * 5 + ["hard"] * 6
    assert small.counts == {"easy": 4, "medium": 5, "hard": 6}
    assert len(set(numbers(small))) == 15
    assert all(type(n) is int and 1 <= n <= 10**6 for n in numbers(small))
    assert_sound(small)


def test_the_seed_alone_decides(small, monkeypatch):
    monkeypatch.setattr(making, "_LARGEST_DRAW", 3)
    random.seed(1)
    before = random.getstate()
    assert freecell.generate(easy=4, medium=5, hard=6, seed=np.int8(7), workers=3) == small
    assert random.getstate() == before
    assert freecell.generate(hard=6, seed="7", workers=1) == small[9:]
    assert freecell.generate(hard=6, seed=-7) != small[9:]
    assert freecell.generate(medium=3) != freecell.generate(medium=3)


def test_the_order_of_drawing_is_pinned():
    assert list(itertools.islice(Pool(range(1, 10**6 + 1), ()).shuffled(1), 4)) == [
        615587,
        276794,
        107013,
        383519,
    ]
    assert freecell.catalog().pick("hard", seed=1).number == 531594


SPANS = st.builds(range, st.integers(1, 40), st.integers(1, 40), st.sampled_from([1, 1, -1, 3]))
NUMBERS = st.lists(SPANS | st.integers(1, 40), max_size=5)


@given(NUMBERS, NUMBERS, st.integers())
def test_a_pool_gives_each_of_its_numbers_once(wanted, unwanted, seed):
    def flat(items):
        return {n for item in items for n in (item if isinstance(item, range) else [item])}

    expected = sorted(flat(wanted) - flat(unwanted))
    drawn = list(Pool(wanted, unwanted).shuffled(seed))
    assert sorted(drawn) == expected
    assert drawn == list(Pool(expected, ()).shuffled(seed))


def test_every_order_is_as_likely():
    orders = Counter(tuple(Pool(range(1, 4), ()).shuffled(seed)) for seed in range(1200))
    assert len(orders) == 6
    assert all(150 < count < 250 for count in orders.values())


def test_earlier_sets_are_skipped():
    pool = range(1, 61)
    first = freecell.generate(medium=6, seed=1, deals=pool)
    second = freecell.generate(medium=6, seed=1, deals=pool, exclude=first)
    third = freecell.generate(medium=6, seed=1, deals=pool, exclude=[first, numbers(second)])
    drawn = {*numbers(first), *numbers(second), *numbers(third)}
    assert len(drawn) == 18
    assert drawn <= set(pool)


def test_the_pool_may_be_every_deal():
    every = range(1, freecell.MAX_DEAL + 1)
    deals = freecell.generate(medium=2, seed=1, deals=every, exclude=every[:-30])
    assert min(numbers(deals)) > freecell.MAX_DEAL - 30


def test_a_pool_is_used_to_its_last_winnable_deal_and_no_further():
    pool = range(11_970, 12_000)
    counts = Counter(freecell.grade_many(pool).levels.tolist())
    assert counts.pop("") == 1
    deals = freecell.generate(**counts, seed=1, deals=[*pool, *pool])
    assert sorted(numbers(deals)) == [n for n in pool if n != 11_982]
    with pytest.raises(ValueError, match=f"hard deals.*pool of 30 has only {counts['hard']}:"):
        freecell.generate(hard=counts["hard"] + 1, seed=1, deals=pool)
    with pytest.raises(ValueError, match="31 deals were asked for, but the pool has only 30"):
        freecell.generate(easy=31, deals=pool)


def test_a_large_pool_is_refused_long_before_it_is_used_up(monkeypatch):
    monkeypatch.setattr(making, "_LARGEST_DRAW", 100)
    with pytest.raises(ValueError, match="990,000 hard deals.*1,000,000 has only about"):
        freecell.generate(hard=990_000, seed=1)


def test_progress_rises_to_the_request():
    calls = []
    freecell.generate(easy=20, hard=20, seed=2, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (40, 40)
    assert any(0 < done < 40 for done, _ in calls)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"easy": -1}, ValueError, "easy"),
        ({"medium": 1.5}, TypeError, "medium"),
        ({"hard": True}, TypeError, "hard"),
        ({"seed": 1.5}, TypeError, "seed"),
        ({"deals": 1000}, TypeError, "deals must be an iterable"),
        ({"deals": range(100)}, ValueError, "deal number"),
        ({"deals": range(1, 2**33, 2)}, ValueError, "step"),
        ({"deals": [freecell.deal(1).columns]}, TypeError, "give a layout as a Board"),
        ({"max_states": -1}, ValueError, "max_states"),
        ({"exclude": "deals.csv"}, TypeError, "exclude must be an iterable"),
        ({"workers": 0}, ValueError, "workers"),
        ({"progress": 1}, TypeError, "progress"),
    ],
)
def test_bad_input_names_its_cause(options, error, cause):
    with pytest.raises(error, match=cause):
        freecell.generate(**options)


def test_a_set_is_a_sequence_of_usable_deals(small):
    assert small[0] in small
    assert small[0].number in small
    assert 11_982 not in small
    assert GradedDeal(small[0].number, "hard", 99) not in small
    assert small[-1] == list(small)[-1]
    assert pickle.loads(pickle.dumps(small)) == small
    assert freecell.deal(small[0]) == freecell.deal(small[0].number)
    assert repr(small) == "<DealSet: 4 easy, 5 medium, 6 hard>"
    assert DealSet(DealSet(small, grader_version=9)).grader_version == 9
    with pytest.raises(ValueError, match="twice"):
        DealSet([*small, small[0]])
    with pytest.raises(ValueError, match="from 0 to 100"):
        GradedDeal(1, "easy", float("nan"))


def test_pick(small):
    assert {small.pick("hard", seed=seed) for seed in range(80)} == set(small[9:])
    assert small.pick(Level.EASY, seed="2030-01-01") == small.pick("Easy", seed="2030-01-01")
    assert len({small.pick("medium") for _ in range(60)}) > 1
    with pytest.raises(ValueError, match="'easy', 'medium', 'hard', not 'expert'"):
        small.pick("expert")
    with pytest.raises(ValueError, match="no hard deal"):
        small[:4].pick("hard")


def test_the_catalog_is_regraded_and_won():
    catalog = freecell.catalog()
    assert catalog.counts == {"easy": 3000, "medium": 4000, "hard": 3000}
    assert catalog.grader_version == freecell.GRADER_VERSION
    assert max(numbers(catalog)) <= 10**6
    assert_sound(catalog[::50])


def test_the_catalog_is_what_its_command_makes():
    start = freecell.generate(easy=15, medium=20, hard=15, seed=1)
    catalog = freecell.catalog()
    assert list(start) == [*catalog[:15], *catalog[3000:3020], *catalog[7000:7015]]


def test_the_catalog_is_read_as_any_pack_is():
    loaded, catalog = DealSet.load(picking._CATALOG), freecell.catalog()
    assert loaded == catalog
    assert [each.solution for each in loaded] == [each.solution for each in catalog]
    for level in Level:
        assert pick_deal(level.title(), 3, None, None) == catalog.pick(level, seed=3)


def test_picking_from_the_catalog_loads_no_numpy():
    code = (
        "import sys; from freecell.dealsets import pick_deal; pick_deal('easy', 1, None, None); "
        "print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_deal_of_another_game_is_drawn():
    deal = pick_deal("hard", 1, None, freecell.Rules.named("seahaven"))
    assert deal == freecell.generate(hard=1, rules="seahaven", seed=1)[0]
    assert deal.board.play(deal.solution).is_won()
    with pytest.raises(ValueError, match="graded for seahaven, not for freecell"):
        pick_deal("hard", 1, DealSet([deal]), freecell.Rules())
