from freecell import limits
from freecell.limits import Limits, undecided


def test_started_limits_share_one_deadline(monkeypatch):
    clock = [100.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: clock[0])
    each = Limits(timeout=5)
    shared = each.started()
    clock[0] += 3
    assert (each.seconds_left(), shared.seconds_left()) == (5, 2)
    assert shared.started().within(10).seconds_left() == 2
    clock[0] += 3
    assert shared.seconds_left() == 0 and Limits().started().seconds_left() is None


def test_within_only_lowers_the_limit():
    assert [Limits(most).within(10).max_states for most in (None, 5, 50)] == [10, 5, 10]


def test_only_a_limit_of_the_callers_can_be_raised():
    assert str(undecided(2, 1)).endswith("the limit on memory was reached; raise max_memory")
    assert str(undecided(4, 1)).endswith("the system refused more memory")
