"""The talk's benchmark: three paragraphs, written many times each."""

from contextlib import nullcontext
from functools import partial
from typing import Any

import js
from microtick.timing import fit, round_down, take_turns
from microtick_bench.burst.contestants import LANGUAGES, MODES, counted
from microtick_bench.page import scratch_paragraphs
from microtick_bench.responsiveness import page_activity

from ...browser import sleep
from ...measuring.experiments import Result, Run, thread
from ...measuring.numbers import duration, one_of, whole_number

MOST_UPDATES = 10_000_000
DEFAULT_UPDATES = 100_000
TALKS_UPDATES = 1_000_000
SHORT_FREEZE_S = 3  # a default keeps to this, which leaves an estimate room to be wrong
LONGEST_FREEZE_MS = 60_000
_BETWEEN_MS = 500  # for the ball to move again, and for what was typed to arrive


async def time_of(
    language: str, mode: str, paragraphs: list[Any], prop: str, updates: int
) -> float:
    return float((await counted(language, mode, paragraphs, prop, updates))["ms"])


def read_updates(typed: object) -> int:
    return whole_number(typed, "The number of updates", most=MOST_UPDATES)


async def _expected_ms(language: str, mode: str, prop: str, updates: int) -> float:
    """Warms up on other elements, and scales the best of three: a busy machine only ever adds."""
    with scratch_paragraphs(3) as paragraphs:
        timed = partial(time_of, language, mode, paragraphs, prop)
        size = await fit(timed, 40, least=min(updates, 200), most=updates)
        return min([await timed(size) for _ in range(3)]) * updates / size


def _fitting(updates: int, expected_ms: float, limit_ms: float | None) -> int:
    """The size to run. It is scaled down to a limit, or without one it may be refused."""
    if expected_ms <= (limit_ms or LONGEST_FREEZE_MS):
        return updates
    if limit_ms is None:
        raise ValueError(
            f"That would freeze this page for about {duration(expected_ms)}, and the limit is "
            f"{LONGEST_FREEZE_MS // 1000} s. Choose fewer updates."
        )
    return max(1, round_down(updates * limit_ms / expected_ms))


async def freeze_of(updates: int) -> float:
    """How long blocking would take here, in ms."""
    async with thread:
        return await _expected_ms("python", "blocking", "textContent", updates)


async def headline(
    run: Run,
    *,
    mode: str = "both",
    language: str = "python",
    updates: int | str | None = None,
    prop: str = "textContent",
    limit_s: int | None = None,
    watch_ms: int = 0,
) -> Result:
    """One run for each mode asked for, on the page's own paragraphs.

    With `watch_ms`, each also has the times of the page's frames, from that long before it.
    """
    if updates is None:
        updates, limit_s = DEFAULT_UPDATES, limit_s or SHORT_FREEZE_S
    asked = read_updates(updates)
    watch_ms = whole_number(watch_ms, "The time to watch", least=0, most=5000)
    asked = 1000 if run.quick else asked
    modes = MODES if one_of(mode, "The mode", (*MODES, "both")) == "both" else (mode,)
    one_of(language, "The language", LANGUAGES)
    one_of(prop, "The property", ("textContent", "innerHTML"))
    limit_ms = None
    if limit_s is not None:
        limit_ms = 1000 * whole_number(limit_s, "The time limit", most=LONGEST_FREEZE_MS // 1000)
    estimates = {each: await _expected_ms(language, each, prop, asked) for each in modes}
    count = _fitting(asked, max(estimates.values()), limit_ms)
    result: Result = {"language": language, "updates": count, "asked": asked, "prop": prop}
    shown = [js.document.getElementById(f"paragraph-{n}") for n in (1, 2, 3)]
    with scratch_paragraphs(3) if run.unseen else nullcontext(shown) as paragraphs:
        for done, chosen in enumerate(modes):
            if done and not run.quick:
                await sleep(_BETWEEN_MS)
            expected = estimates[chosen] * count / asked
            warning = f"Running {chosen}. The page will now freeze for about {duration(expected)}."
            run.progress(done / len(modes), warning)
            await run.let_page_draw()
            async with page_activity() as recorded:
                if watch_ms:
                    await sleep(watch_ms)
                began = recorded.since()
                measured = await counted(language, chosen, paragraphs, prop, count)
                if watch_ms:  # both ways are watched for about as long
                    slowest_ms = result.get(modes[0], measured)["ms"]
                    await sleep(slowest_ms - measured["ms"] + watch_ms)
            gap = recorded.longest_gap
            result[chosen] = measured | {"longest_gap_ms": gap, "expected_ms": expected}
            if watch_ms:
                result[chosen]["frames_ms"] = [round(at - began) for at in recorded.frames]
    return result


async def talk_runs(run: Run) -> Result:
    """The talk's runs as it made them, with innerHTML, sampled at a size that fits a budget."""
    with scratch_paragraphs(3) as three:

        def timed(language: str, mode: str, count: int, updates: int) -> Any:
            return time_of(language, mode, three[:count], "innerHTML", updates)

        slowest = partial(timed, "python", "blocking", 3)
        size = await fit(slowest, 20 if run.quick else 250, least=200, most=100_000)
        sizes = {
            "one": size // 10,
            "three": size // 10,
            "batched": size if run.quick else 1_000_000,
        }
        times = await take_turns(
            {
                "one": partial(timed, "javascript", "blocking", 1, sizes["one"]),
                "three": partial(timed, "javascript", "blocking", 3, sizes["three"]),
                "batched": partial(timed, "javascript", "batched", 3, sizes["batched"]),
                **{
                    f"{language} {mode}": partial(timed, language, mode, 3, size)
                    for language in LANGUAGES
                    for mode in MODES
                },
            },
            samples=1 if run.quick else 5,
            budget_ms=4000,
            between=run.let_page_draw,
            progress=run.progress,
        )
    return {"updates": size, "other_sizes": sizes, "times": times}
