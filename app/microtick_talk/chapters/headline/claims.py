"""The talk's four figures."""

from functools import partial

from ...measuring.comparisons import FEWEST_SAMPLES, gap, is_resolved, time_of
from ...measuring.experiments import Result
from ...measuring.numbers import duration
from ...measuring.verdicts import (
    NOISY,
    RATIO_RULE,
    TIME_RULE,
    Claim,
    Finding,
    verdict_on_ratio,
    verdict_on_time,
)

TALK_BLOCKING_MS, TALK_BATCHED_MS = 3700, 61  # three paragraphs, 1,000,000 updates each
TALK_ONE_MS, TALK_THREE_MS = 135, 394  # 100,000 updates each


def _scaled(name: str, updates: int, quoted_ms: float, result: Result) -> Finding:
    size = result["other_sizes"].get(name, result["updates"])
    taken, step = result["times"][name], result["timer_resolution_ms"]
    if not is_resolved(taken["median_ms"], step):
        return Finding(NOISY, f"{size:,} updates took {time_of(taken['median_ms'], step)}.")
    ms = taken["median_ms"] * updates / size
    is_noisy = taken["spread"] > 1 or len(taken["samples_ms"]) < FEWEST_SAMPLES
    scaled = "" if size == updates else f", scaled from {size:,} updates"
    verdict = NOISY if is_noisy else verdict_on_time(ms, quoted_ms)
    return Finding(verdict, f"It took {duration(ms)} in JavaScript{scaled}.")


def _speed_up(result: Result) -> Finding:
    taken, step = result["times"], result["timer_resolution_ms"]
    more = result["other_sizes"]["batched"] / result["updates"]  # so that the clock resolves it
    script = gap(taken["javascript blocking"], taken["batched"], step, scale=more)
    python = gap(taken["python blocking"], taken["python batched"], step)
    return Finding(
        verdict_on_ratio(script, 50),
        f"The gain was {script} in JavaScript and {python} in Python, with the last DOM write "
        "included in the time.",
    )


def _time_claim(text: str, name: str, updates: int, quoted_ms: float) -> Claim:
    return Claim("talk", text, "talk-runs", partial(_scaled, name, updates, quoted_ms), TIME_RULE)


CLAIMS = [
    _time_claim(
        "One paragraph, which is one of our boxes, takes 135 ms for 100,000 updates.",
        "one",
        100_000,
        TALK_ONE_MS,
    ),
    _time_claim(
        "Three paragraphs take 394 ms for 100,000 updates each.", "three", 100_000, TALK_THREE_MS
    ),
    _time_claim(
        "Three paragraphs take 3.7 to 4\u00a0s for 1,000,000 updates each, and the page freezes.",
        "javascript blocking",
        1_000_000,
        TALK_BLOCKING_MS,
    ),
    _time_claim(
        "Batched, those 3,000,000 updates take 61 ms.", "batched", 1_000_000, TALK_BATCHED_MS
    ),
    Claim(
        "talk",
        "Batching with a microtask makes the updates 50 times faster.",
        "talk-runs",
        _speed_up,
        RATIO_RULE,
    ),
]
