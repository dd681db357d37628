"""The four schedules, against a burst and against updates that come one to a task."""

from functools import partial
from typing import Any

from microtick import Scope, Signal, bind, flush
from microtick.timing import fit, median, sample_in_turns, summary
from microtick_bench.burst.schedules import SCHEDULES, Workload, burst, sample, spread
from microtick_bench.page import scratch_paragraphs

from ...measuring.experiments import Result, Run


def stale_read(paragraph: Any) -> dict[str, str]:
    signal = Signal("old")
    bind(paragraph, signal)
    signal.value = "new"
    before = paragraph.textContent
    flush()
    return {"before": before, "after": paragraph.textContent}


async def _compare(run: Run, work: Workload, updates: int, samples: int, progress: Any) -> Result:
    taken = await sample_in_turns(
        {name: partial(sample, work, name, updates) for name in SCHEDULES},
        samples=1 if run.quick else samples,
        budget_ms=2500,
        between=run.let_page_draw,
        progress=progress,
    )
    return {
        "updates": updates,
        "schedules": {
            name: {
                "writes": round(median([one["writes"] for one in each])),
                **{
                    t: summary([one[t] for one in each])
                    for t in ("until_right", "until_paint", "loop")
                },
            }
            for name, each in taken.items()
        },
    }


async def _largest_burst(run: Run) -> int:
    async def blocking(size: int) -> float:
        return (await sample(burst, "sync", size))["until_right"]

    return await fit(blocking, 10 if run.quick else 200, least=1000, most=100_000)


async def schedulers(run: Run) -> Result:
    with scratch_paragraphs(1) as [paragraph], Scope() as scope:
        result: Result = {"stale_read": stale_read(paragraph)}
    scope.dispose()
    sizes = {burst: await _largest_burst(run), spread: 20 if run.quick else 300}
    for done, (work, updates) in enumerate(sizes.items()):
        result[work.__name__] = await _compare(
            run,
            work,
            updates,
            5,
            lambda part, name, done=done: run.progress((done + part) / 2, name),
        )
    return result


async def scaling(run: Run) -> Result:
    """One burst at sizes from one update up."""
    largest = await _largest_burst(run)
    sizes = [size for size in (1, 10, 100, 1000, 10_000) if size * 2 <= largest] + [largest]
    points = []
    for done, size in enumerate(sizes[-2:] if run.quick else sizes):
        run.progress(done / len(sizes), f"{size:,} updates")
        points.append(await _compare(run, burst, size, 3, None))
    return {"points": points}
