"""The rules for "slower", on fixed and on seeded samples."""

import random

import pytest
from microtick.timing.verdicts import across_runs, by_cpu_time, by_wall_clock, per_round


def drawn(rng, ms, count, spread):
    return [ms * rng.lognormvariate(0, spread) for _ in range(count)]


def test_of_nine_samples_the_interval_is_from_the_quartiles():
    found = by_wall_clock([8, 9, 10, 11, 12, 13, 14, 15, 900], [2])
    assert found == {"ratio": 6, "low": 5, "high": 7, "verdict": "faster"}


def test_a_slow_spell_that_begins_within_a_round_leaves_a_benchmarks_ratio_alone():
    assert per_round([11, 11, 22, 22, 22], [10, 10, 10, 20, 20]) == pytest.approx(1.1)
    assert per_round([30, 40, 50], [10]) == 4


@pytest.mark.parametrize("count", [5, 9, 27, 100])
def test_the_interval_holds_the_true_ratio_at_any_count(count):
    rng = random.Random(count)
    found = [by_wall_clock(*(drawn(rng, ms, count, 0.2) for ms in (60, 30))) for _ in range(400)]
    assert 0.9 < sum(each["low"] <= 2 <= each["high"] for each in found) / 400 < 0.99


@pytest.mark.parametrize(
    ("rule", "second", "verdict"),
    [
        (by_wall_clock, 80, "faster"),
        (by_wall_clock, 105, "no difference"),
        (by_wall_clock, 120, "slower"),
        (by_cpu_time, 95, "faster"),
        (by_cpu_time, 102, "no difference"),
        (by_cpu_time, 105, "slower"),
    ],
)
def test_cpu_time_resolves_what_the_wall_clock_cannot(rule, second, verdict):
    rng = random.Random(1)
    assert rule(drawn(rng, 100, 12, 0.01), drawn(rng, second, 12, 0.01))["verdict"] == verdict


@pytest.mark.parametrize("count", [10, 40])
def test_the_interval_of_cpu_times_holds_the_true_ratio_nine_times_in_ten(count):
    rng = random.Random(count)
    found = [by_cpu_time(*(drawn(rng, ms, count, 0.15) for ms in (60, 30))) for _ in range(150)]
    assert 0.86 < sum(each["low"] <= 2 <= each["high"] for each in found) / 150 < 0.97


@pytest.mark.parametrize(
    ("before", "now", "verdict"),
    [
        ([97] * 5, [130] * 5, "no difference"),
        ([33] * 5, [92] * 5, "too noisy to tell"),
        ([100] * 5, [310] * 5, "slower"),
        ([310] * 5, [100] * 5, "faster"),
        ([1] * 5, [4] * 5, "no difference"),
        ([100] * 5, [100, 400, 400, 400, 400], "too noisy to tell"),
        ([100], [200], "too noisy to tell"),
        ([100], [400], "slower"),
    ],
)
def test_another_run_needs_a_wide_margin(before, now, verdict):
    assert across_runs(before, now) == verdict
