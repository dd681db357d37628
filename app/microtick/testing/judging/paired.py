"""The ratio of two series of CPU times whose samples were taken in pairs."""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean

from ...timing import Ratio

_LEAST_MS = 0.05
_SHARE = 0.25
_FEWEST = 3
_RESAMPLINGS = 2000
_OUTSIDE = 100  # of those, at each end


def _fastest(logs: Sequence[float]) -> float:
    return fmean(sorted(logs)[: max(_FEWEST, round(_SHARE * len(logs)))])


def paired_ratio(slow: Sequence[float], fast: Sequence[float]) -> Ratio:
    """The ratio of each series' fastest quarter, with its 90% bootstrap interval.

    A neighbour on the same core or cache only ever adds CPU time, so the fastest samples are the
    truest: between twins on a busy machine, their ratio varied half as much as that of the medians.
    Pairs are resampled whole, which cancels what drifts for both, such as the JIT's warming up.
    """
    pairs = [[math.log(max(ms, _LEAST_MS)) for ms in pair] for pair in zip(slow, fast, strict=True)]

    def ratio(some: list[list[float]]) -> float:
        above, below = zip(*some, strict=True)
        return math.exp(_fastest(above) - _fastest(below))

    draw = Random(0).choices
    ratios = sorted(ratio(draw(pairs, k=len(pairs))) for _ in range(_RESAMPLINGS))
    return {"ratio": ratio(pairs), "low": ratios[_OUTSIDE], "high": ratios[-1 - _OUTSIDE]}
