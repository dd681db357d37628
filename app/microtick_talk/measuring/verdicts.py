"""A claim of a source, and how a measurement turns into a verdict on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from microtick.timing.verdicts import LEAST_DIFFERENCE

from .comparisons import FEWEST_SAMPLES, Gap

HOLDS = "holds"
CAVEAT = "holds with a caveat"
FAILS = "does not hold"
NOISY = "too noisy to tell"
EXPLAINED = "explained only"

RATIO_RULE = (
    "The claim holds if our ratio is within a factor of two of it. It fails if there is no gain, "
    "or less than a fifth of the claimed gain. A ratio that is further off, even a "
    "better one, gets a caveat."
)
TIME_RULE = (
    "The claim holds if our time is within a factor of two of it. Machines differ, so up to a "
    "factor of ten it holds with a caveat. Beyond that it fails."
)
GAIN_RULE = "The claim holds if batching is more than twice as fast."
NOISE_RULE = (
    f"We give no verdict on a measurement with fewer than {FEWEST_SAMPLES} samples. We also give "
    "none if the samples disagree, or are too quick for the browser’s clock."
)


@dataclass(frozen=True)
class Finding:
    verdict: str
    measured: str  # what this browser showed, in a sentence


@dataclass(frozen=True)
class Claim:
    """With an `experiment`, `judge` reads its result. Without, `explanation` is all there is."""

    source: str  # "talk" or "article"
    text: str
    experiment: str | None = None
    judge: Callable[[dict[str, Any]], Finding] | None = None
    rule: str = "No page can test this."
    explanation: str = ""
    by_reading: str = EXPLAINED  # the verdict of a claim that has no experiment
    recorded: bool = False  # judged on the recorded run on Node, and not on this browser's


def verdict(true: bool, *, caveat: bool = False) -> str:
    return FAILS if not true else CAVEAT if caveat else HOLDS


def verdict_on_ratio(measured: Gap, claimed: float) -> str:
    """On "A takes `claimed` times as long as B", by RATIO_RULE."""
    if not measured.is_clear or (measured.is_bound and measured.ratio <= claimed * 2):
        return NOISY
    if measured.ratio < max(LEAST_DIFFERENCE, claimed / 5):
        return FAILS
    return HOLDS if claimed / 2 <= measured.ratio <= claimed * 2 else CAVEAT


def verdict_on_time(ms: float, claimed_ms: float) -> str:
    apart = max(ms / claimed_ms, claimed_ms / ms)
    return verdict(apart <= 10, caveat=apart > 2)


def verdict_on_gain(measured: Gap, *, caveat: bool = False) -> str:
    """On "B is faster than A", which holds if it is more than twice as fast."""
    if not measured.is_clear or measured.low <= 2 < measured.high:
        return NOISY
    return verdict(measured.low > 2, caveat=caveat)
