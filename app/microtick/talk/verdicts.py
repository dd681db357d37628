"""A claim of a source, and how a measurement turns into a verdict on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..timing import Ratio

HOLDS = "holds"
CAVEAT = "holds with a caveat"
FAILS = "does not hold"
NOISY = "too noisy to tell"
EXPLAINED = "explained only"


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
    explanation: str = ""


def verdict(true: bool, *, caveat: bool = False) -> str:
    return FAILS if not true else CAVEAT if caveat else HOLDS


def verdict_on_ratio(measured: Ratio, claimed: float) -> str:
    """On "A takes `claimed` times as long as B".

    It holds within a factor of two, and with a caveat if only its direction is right.
    """
    if measured["low"] <= 1 <= measured["high"] and measured["high"] > 1.25 * measured["low"]:
        return NOISY
    if measured["ratio"] < 1.1:
        return FAILS
    return HOLDS if claimed / 2 <= measured["ratio"] <= claimed * 2 else CAVEAT
