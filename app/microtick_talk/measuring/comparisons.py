"""What may be said of a measurement. A time that the clock cannot resolve is only a bound."""

from dataclasses import dataclass

from microtick.timing import Summary, summary, timer_resolution
from microtick.timing.verdicts import LEAST_DIFFERENCE, by_wall_clock, median_and_bounds

from .numbers import duration, multiple, times

RESOLVED_STEPS = 10  # so many steps of the clock leave an error of a tenth
FEWEST_SAMPLES = 3
_FAR_APART = 1.3  # “no clear difference” beside such medians would puzzle a reader


def is_resolved(ms: float, step: float | None) -> bool:
    return ms >= RESOLVED_STEPS * (step or timer_resolution())


def time_of(ms: float, step: float | None = None) -> str:
    """`step` is that of the clock, if it was not this page's."""
    if is_resolved(ms, step):
        return duration(ms)
    return f"under {duration(ms + max(2 * (step or timer_resolution()), 0.01))}"


def spread_of(taken: Summary, step: float | None = None) -> str:
    """How far off the median may be, and never less than the clock allows."""
    if len(taken["samples_ms"]) < FEWEST_SAMPLES or not is_resolved(taken["median_ms"], step):
        return ""
    least = (step or timer_resolution()) / taken["median_ms"]
    low, middle, high = median_and_bounds(taken["samples_ms"])
    return f" ±{max((high - low) / middle / 2, least, 0.01):.0%}"


@dataclass(frozen=True)
class Gap:
    """How many times as long one thing takes as another."""

    ratio: float  # of the medians, or the least that it can be
    low: float  # the least and the most that the samples allow
    high: float
    samples: int = FEWEST_SAMPLES
    is_bound: bool = False

    @property
    def is_clear(self) -> bool:
        """Whether the samples show which is the slower, or that neither is."""
        either_way = self.low <= 1 <= self.high and self.high > 1.25 * self.low
        return self.samples >= FEWEST_SAMPLES and not either_way

    def __str__(self) -> str:
        if not self.is_bound:
            return times(self.ratio)
        return (
            f"at least {times(self.ratio)}"
            if self.ratio > LEAST_DIFFERENCE
            else "too short to time"
        )


def gap(
    slow: Summary | float, fast: Summary | float, step: float | None = None, *, scale: float = 1
) -> Gap:
    """`scale` is how many times as much work `fast` has done."""
    slower, faster = (t if isinstance(t, dict) else summary([t]) for t in (slow, fast))
    samples = min(len(slower["samples_ms"]), len(faster["samples_ms"]))
    if is_resolved(min(slower["median_ms"], faster["median_ms"]), step):
        found = by_wall_clock(slower["samples_ms"], faster["samples_ms"])
        return Gap(scale * found["ratio"], scale * found["low"], scale * found["high"], samples)
    step = step or timer_resolution()
    least = scale * max(slower["low_ms"] - step, 0) / (faster["high_ms"] + step)
    return Gap(least, least, float("inf"), samples, is_bound=True)


def faster_or_slower(found: Gap) -> str:
    """What the second of the two things was, against the first."""
    if found.is_bound:
        return f"at least {multiple(found.ratio)} faster"
    if 1 / LEAST_DIFFERENCE < found.ratio < LEAST_DIFFERENCE:
        return "about as fast"
    if found.ratio < 1:
        return f"{multiple(1 / found.ratio)} slower"
    return f"{multiple(found.ratio)} faster"


def as_long(found: Gap) -> str:
    """How long the first of the two things took, against the second, as far as the samples tell."""
    if found.samples < FEWEST_SAMPLES:
        return "too few samples to tell, so run it again"
    if found.is_bound and found.ratio < LEAST_DIFFERENCE:
        return "too quick for this clock"
    if not found.is_clear and not 1 / _FAR_APART < found.ratio < _FAR_APART:
        return f"about {so_long(found.ratio)}, but the runs vary too much to be sure"
    if not found.is_clear or 1 / LEAST_DIFFERENCE < found.ratio < LEAST_DIFFERENCE:
        return "no clear difference"
    return f"{'at least ' * found.is_bound}{so_long(found.ratio)}"


def so_long(ratio: float) -> str:
    """What follows "it took"."""
    if 1 / LEAST_DIFFERENCE < ratio < LEAST_DIFFERENCE:
        return "about as long"
    return f"{1 - ratio:.0%} less time" if ratio < 1 else f"{multiple(ratio)} as long"
