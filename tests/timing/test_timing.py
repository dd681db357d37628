import pytest
from microtick.timing import (
    as_text,
    fit,
    report,
    row,
    sample_in_turns,
    summaries,
    summary,
    take_turns,
    target,
)
from microtick.timing.sampling import without_a_loop


def test_a_summary_is_not_moved_by_one_outlier():
    times = summary([10, 12, 11, 9, 900])
    assert (times["low_ms"], times["median_ms"], times["high_ms"]) == (10, 11, 12)


def test_contestants_rotate_and_warm_ups_do_not_count():
    order = []

    async def run(name):
        order.append(name)
        return len(order)

    contestants = {name: lambda name=name: run(name) for name in "ab"}
    times = without_a_loop(take_turns(contestants, samples=9, budget_ms=0))
    assert "".join(order) == "abbaabba"
    assert times["a"]["samples_ms"] == [4, 5, 8]


@pytest.mark.parametrize(("ms_each", "size"), [(0.0031, 30_000), (50, 10), (0, 10**6)])
def test_a_size_fits_its_budget_and_its_limits(ms_each, size):
    async def measure(count):
        return count * ms_each

    assert without_a_loop(fit(measure, 100, least=10, most=10**6)) == size


def test_a_report_says_what_was_met_missed_and_not_run():
    rows = [row("ours", summary([1, 2, 3])), row("theirs", None, "not installed")]
    goals = [target("a", 2, at_most=3), target("b", 2, at_least=3), target("c", None, at_least=3)]
    text = " ".join(as_text(report("x", [{"title": "t", "rows": rows}], goals)).split())
    for expected in ("2.00 ms ± 25%!", "theirs not installed", "met a", "MISSED b", "not run c"):
        assert expected in text


def test_a_sample_may_measure_several_things():
    counter = iter(range(9))

    async def run():
        return {"script": (n := next(counter)), "paint": 10 * n}

    taken = without_a_loop(sample_in_turns({"a": run}, samples=3, warmups=2))
    assert summaries(taken, "paint")["a"]["samples_ms"] == [20, 30, 40]
