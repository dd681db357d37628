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


def quantile(samples: Sequence[float], fraction: float) -> float:
    ordered = sorted(samples)
    position = fraction * (len(ordered) - 1)
    below, above = ordered[math.floor(position)], ordered[math.ceil(position)]
    return below + (above - below) * (position % 1)


def median(samples: Sequence[float]) -> float:
    return quantile(samples, 0.5)


def summary(samples: Sequence[float]) -> Summary:
    low, middle, high = (quantile(samples, fraction) for fraction in (0.25, 0.5, 0.75))
    return {
        "median_ms": middle,
        "low_ms": low,
        "high_ms": high,
        "spread": (high - low) / middle if middle else 0.0,
        "samples_ms": [round(sample, 6) for sample in samples],
    }


def geometric_mean(values: Sequence[float]) -> float:
    return math.exp(sum(map(math.log, values)) / len(values))
