import pytest
from microtick.timing import summary
from microtick_bench.checks import times_as_long


def test_a_slow_spell_that_begins_within_a_round_leaves_the_ratio_alone():
    times = {"a": summary([11, 11, 22, 22, 22]), "b": summary([10, 10, 10, 20, 20])}
    assert times_as_long(times, "a", "b") == pytest.approx(1.1)


def test_contestants_sampled_apart_or_missing():
    times = {"a": summary([30, 40, 50]), "b": summary([10])}
    assert (times_as_long(times, "a", "b"), times_as_long(times, "a", "c")) == (4, None)
