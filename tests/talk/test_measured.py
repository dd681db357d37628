"""What may be said of a time, and the rules that turn it into a verdict."""

import pytest
from microtick.timing import summary
from microtick_talk.measuring.comparisons import (
    Gap,
    as_long,
    faster_or_slower,
    gap,
    so_long,
    spread_of,
    time_of,
)
from microtick_talk.measuring.verdicts import (
    CAVEAT,
    FAILS,
    HOLDS,
    NOISY,
    verdict_on_gain,
    verdict_on_ratio,
)


def test_a_time_at_the_clock_s_floor_is_a_bound_with_no_spread():
    at_floor = summary([0.1] * 5)
    assert (time_of(0.1, 0.1), spread_of(at_floor, 0.1)) == ("under 0.30 ms", "")
    found = gap(summary([5.7] * 5), at_floor, 0.1)
    assert (str(found), verdict_on_ratio(found, 50)) == ("at least 28×", NOISY)
    assert str(gap(at_floor, at_floor, 0.1)) == "too short to time"


def test_more_samples_narrow_the_median_and_no_ratio_reads_as_one():
    assert [spread_of(summary([70, 90, 100, 110, 130] * n), 0.005) for n in (2, 20)] == [
        " ±10%",
        " ±1%",
    ]
    assert (so_long(1.04), as_long(Gap(1.04, 1.04, 9, is_bound=True))) == (
        "about as long",
        "too quick for this clock",
    )


def test_equal_samples_are_no_surer_than_the_clock():
    assert spread_of(summary([2.0] * 5), 0.1) == " ±5%"


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        (Gap(5, 4, 6), HOLDS),
        (Gap(1.5, 1.4, 1.6), CAVEAT),
        (Gap(20, 19, 21), CAVEAT),
        (Gap(0.5, 0.4, 0.6), FAILS),
        (Gap(1.3, 0.7, 2), NOISY),
        (Gap(5, 5, 5, samples=1), NOISY),
    ],
)
def test_a_claimed_ratio_holds_within_a_factor_of_two_either_way(found, verdict):
    assert verdict_on_ratio(found, 4.8) == verdict


def test_a_gain_is_undecided_while_the_samples_straddle_two():
    found = [Gap(3, 2.5, 4), Gap(2.1, 1.8, 2.4), Gap(1.5, 1.4, 1.6)]
    assert [verdict_on_gain(each) for each in found] == [HOLDS, NOISY, FAILS]


@pytest.mark.parametrize(
    ("found", "of_the_first", "of_the_second"),
    [
        (Gap(5.8, 5, 6), "5.8 times as long", "5.8 times faster"),
        (Gap(0.3, 0.29, 0.31), "70% less time", "3.3 times slower"),
        (
            Gap(0.4, 0.2, 1.1),
            "about 60% less time, but the runs vary too much to be sure",
            "2.5 times slower",
        ),
        (Gap(5, 5, 5, samples=2), "too few samples to tell, so run it again", "5.0 times faster"),
        (Gap(1.05, 0.7, 1.7), "no clear difference", "about as fast"),
        (
            Gap(28, 28, float("inf"), is_bound=True),
            "at least 28 times as long",
            "at least 28 times faster",
        ),
    ],
)
def test_a_ratio_is_said_in_words(found, of_the_first, of_the_second):
    assert (as_long(found), faster_or_slower(found)) == (of_the_first, of_the_second)
