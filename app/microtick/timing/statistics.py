"""Medians and spreads. The standard `statistics` module would add 100 ms to the page's start."""

import math
from collections.abc import Sequence
from typing import TypedDict


class Summary(TypedDict):
    median_ms: float
    low_ms: float  # the first quartile
    high_ms: float  # the third
    spread: float  # between the two, as a fraction of the median
    samples_ms: list[float]


class Ratio(TypedDict):
    ratio: float  # of the medians
    low: float  # the least and the most that the samples allow
    high: float


_MIN_MS = 0.005  # the finest that a browser's timer gets; a ratio never divides by less


def _quantile(samples: Sequence[float], fraction: float) -> float:
    ordered = sorted(samples)
    position = fraction * (len(ordered) - 1)
    below, above = ordered[math.floor(position)], ordered[math.ceil(position)]
    return below + (above - below) * (position % 1)


def median(samples: Sequence[float]) -> float:
    return _quantile(samples, 0.5)


def summary(samples: Sequence[float]) -> Summary:
    low, middle, high = (_quantile(samples, fraction) for fraction in (0.25, 0.5, 0.75))
    return {
        "median_ms": middle,
        "low_ms": low,
        "high_ms": high,
        "spread": (high - low) / middle if middle else 0.0,
        "samples_ms": [round(sample, 6) for sample in samples],
    }


def ratio(slow: Summary, fast: Summary, *, least_ms: float = _MIN_MS) -> Ratio:
    """How many times as long `slow` takes as `fast`."""
    return {
        "ratio": slow["median_ms"] / max(fast["median_ms"], least_ms),
        "low": slow["low_ms"] / max(fast["high_ms"], least_ms),
        "high": slow["high_ms"] / max(fast["low_ms"], least_ms),
    }


def likely_ratio(slow: Sequence[float], fast: Sequence[float]) -> Ratio:
    """The ratio of the medians, with the interval that holds it in 99% of seeded resamplings."""
    from random import Random

    def of(above: Sequence[float], below: Sequence[float]) -> float:
        return max(median(above), _MIN_MS) / max(median(below), _MIN_MS)

    draw = Random(0).choices
    ratios = [of(draw(slow, k=len(slow)), draw(fast, k=len(fast))) for _ in range(2000)]
    return {
        "ratio": of(slow, fast),
        "low": _quantile(ratios, 0.005),
        "high": _quantile(ratios, 0.995),
    }


def geometric_mean(values: Sequence[float]) -> float:
    return math.exp(sum(map(math.log, values)) / len(values))
