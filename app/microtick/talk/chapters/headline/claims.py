"""The talk's four figures."""

from ....timing import ratio
from ...experiments import Result
from ...numbers import duration, times
from ...verdicts import CAVEAT, FAILS, HOLDS, NOISY, Claim, Finding, verdict_on_ratio

TALK_BLOCKING_MS, TALK_BATCHED_MS = 3700, 61  # three paragraphs, 1,000,000 updates each
TALK_ONE_MS, TALK_THREE_MS = 135, 394  # 100,000 updates each


def _scaled(result: Result, name: str, updates: int, quoted_ms: float) -> Finding:
    """A time holds within a factor of two. Within ten, the machine may be the difference."""
    size = result["other_sizes"].get(name, result["updates"])
    taken = result["times"][name]
    ms = taken["median_ms"] * updates / size
    off = max(ms / quoted_ms, quoted_ms / max(ms, 0.001))
    verdict = HOLDS if off <= 2 else CAVEAT if off <= 10 or ms < quoted_ms else FAILS
    if taken["spread"] > 1 or taken["median_ms"] < 4 * result["timer_resolution_ms"]:
        verdict = NOISY
    note = " Times belong to their machine." if verdict == CAVEAT else ""
    scaled = "" if size == updates else f", scaled from {size:,} updates"
    return Finding(verdict, f"{duration(ms)} in JavaScript{scaled}.{note}")


def _speed_up(result: Result) -> Finding:
    step = result["timer_resolution_ms"]
    script, python = (
        ratio(
            result["times"][f"{name} blocking"], result["times"][f"{name} batched"], least_ms=step
        )
        for name in ("javascript", "python")
    )
    return Finding(
        HOLDS if script["low"] >= 50 else verdict_on_ratio(script, 50),
        f"{times(script['ratio'])} in JavaScript and {times(python['ratio'])} in Python, "
        "with the render inside the time.",
    )


CLAIMS = [
    Claim(
        "talk",
        "One paragraph, 100,000 updates: 135 ms.",
        "talk-runs",
        lambda result: _scaled(result, "one", 100_000, TALK_ONE_MS),
    ),
    Claim(
        "talk",
        "Three paragraphs, 100,000 updates each: 394 ms.",
        "talk-runs",
        lambda result: _scaled(result, "three", 100_000, TALK_THREE_MS),
    ),
    Claim(
        "talk",
        "Three paragraphs, 1,000,000 updates each: 3.7 to 4\u00a0s, with the page frozen.",
        "talk-runs",
        lambda result: _scaled(result, "javascript blocking", 1_000_000, TALK_BLOCKING_MS),
    ),
    Claim(
        "talk",
        "The same, batched: 61 ms.",
        "talk-runs",
        lambda result: _scaled(result, "batched", 1_000_000, TALK_BATCHED_MS),
    ),
    Claim("talk", "Batching on a microtask makes it 50 times faster.", "talk-runs", _speed_up),
]
