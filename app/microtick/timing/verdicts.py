"""The three rules that decide whether something is slower. They differ because their noise does.

`by_wall_clock` is for samples of one run, in `compare` and the talk. A wait for a frame or for the
processor can move a sample either way, so it compares medians.

`by_cpu_time` is for two pages that took turns. A busy machine only ever adds CPU time, so the
fastest samples are the truest, and they resolve a third of what the wall clock can.

`across_runs` is for a baseline. CPU time drifts from one run to the next, which no interval from
within a run can show. So it has none, and asks for a wide margin.

A benchmark needs no verdict, but a figure to hold against its target: `per_round`. It runs for
minutes, in which a shared machine changes its speed, and that can move two medians apart by 40%.
"""

import math
from collections.abc import Sequence
from typing import TypedDict

from .statistics import median, quantile

FASTER, SLOWER, SAME, NOISY = "faster", "slower", "no difference", "too noisy to tell"
LEAST_DIFFERENCE = 1.1  # by the wall clock, the order of turns alone can make a smaller one
# Over 30 runs of one React table on a shared machine, half of them beside four busy processes,
# the median CPU time went from 33 to 92 ms.
_DRIFT = 3

Times = Sequence[float]  # in ms


class Ratio(TypedDict):
    """How many times as fast the second of two things is."""

    ratio: float
    low: float  # the least and the most that the samples allow
    high: float


class Judged(Ratio):
    verdict: str  # on the second


def _verdict(*, faster: bool, slower: bool, same: bool) -> str:
    return FASTER if faster else SLOWER if slower else SAME if same else NOISY


def median_and_bounds(times: Times) -> list[float]:
    """The median is between these quantiles 87 times in 100. Of nine, they are the quartiles."""
    reach = min(0.5, 0.75 / math.sqrt(len(times)))
    finest_clock_ms = 0.005
    return [max(quantile(times, 0.5 + by), finest_clock_ms) for by in (-reach, 0, reach)]


def by_wall_clock(first: Times, second: Times) -> Judged:
    """The ratio of the medians, with an interval of about 95%."""
    low, middle, high = median_and_bounds(first)
    other_low, other, other_high = median_and_bounds(second)
    least, most = low / other_high, high / other_low
    verdict = _verdict(
        faster=least > LEAST_DIFFERENCE,
        slower=most < 1 / LEAST_DIFFERENCE,
        same=least >= 1 / 1.25 and most <= 1.25,
    )
    return {"ratio": middle / other, "low": least, "high": most, "verdict": verdict}


def per_round(first: Times, second: Times) -> float:
    """The median of the ratios within each round. With unequal counts, the ratio of the medians."""
    if len(first) != len(second):
        return by_wall_clock(first, second)["ratio"]
    return median([by_wall_clock([a], [b])["ratio"] for a, b in zip(first, second, strict=True)])


def _logs(times: Times) -> Times:
    return [math.log(max(ms, 0.05)) for ms in times]


def _quarter(count: int) -> int:
    return max(3, round(count / 4))


def _mean_of_fastest(logs: Times) -> float:
    fastest = sorted(logs)[: _quarter(len(logs))]
    return sum(fastest) / len(fastest)


def fastest_quarter(times: Times) -> float:
    """The time that `by_cpu_time` compares: the geometric mean of the fastest quarter."""
    return math.exp(_mean_of_fastest(_logs(times)))


def by_cpu_time(first: Times, second: Times) -> Judged:
    """The ratio of each series' fastest quarter, with a 90% interval from a bootstrap.

    Between twins on a busy machine, that ratio varies half as much as that of the medians.
    Pairs are resampled whole, which cancels what drifts for both, such as the JIT's warming up.
    """
    from random import Random

    pairs = list(zip(_logs(first), _logs(second), strict=True))

    def difference(some: list[tuple[float, float]]) -> float:
        above, below = zip(*some, strict=True)
        return _mean_of_fastest(above) - _mean_of_fastest(below)

    draw = Random(0).choices
    found = difference(pairs)
    misses = [difference(draw(pairs, k=len(pairs))) - found for _ in range(1000)]
    error = math.hypot(*misses) / math.sqrt(len(misses))
    # As with Student's t, an error that was estimated from few samples needs a wider interval.
    reach = 1.645 * (1 + 1.25 / _quarter(len(pairs))) * error
    ratio, low, high = (math.exp(found + by) for by in (0, -reach, reach))
    verdict = _verdict(
        faster=low > 1 and ratio > 1.03,  # two copies of a page differ by less
        slower=high < 1 and ratio < 1 / 1.03,
        same=low >= 1 / 1.06 and high <= 1.06,
    )
    return {"ratio": ratio, "low": low, "high": high, "verdict": verdict}


def bad_sample(samples: Times) -> float:
    """The worst but one. Of fewer than six it is the worst, which may be every third run's."""
    return sorted(samples)[-2 if len(samples) >= 6 else -1]


def _is_beyond_the_drift(long: Times, short: Times) -> bool:
    # A busy machine only adds time, so the fastest samples must agree with the medians.
    return all(of(long) > max(_DRIFT * of(short), of(short) + 20) for of in (median, min))


def across_runs(before: Times, now: Times) -> str:
    """The verdict on this run's CPU times, against those of an earlier run."""
    return _verdict(
        faster=_is_beyond_the_drift(before, now),
        slower=_is_beyond_the_drift(now, before),
        same=median(now) <= max(1.5 * median(before), median(before) + 5),
    )
