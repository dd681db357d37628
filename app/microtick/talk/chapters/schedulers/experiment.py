"""The four schedules, against a burst and against updates that come one to a task."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from pyodide.ffi import to_js

from microtick import Scope, Signal, bind, flush, loop

from ....timing import fit, median, now, summary, take_turns
from ...browser import scratch_paragraphs, script
from ...experiments import Result, Run

SCHEDULES = ("sync", "microtask", "task", "frame")
Workload = Callable[[Signal[int], int], Coroutine[Any, Any, None]]


async def burst(signal: Signal[int], updates: int) -> None:
    for i in range(1, updates + 1):
        signal.value = i


async def spread(signal: Signal[int], updates: int) -> None:
    for i in range(1, updates + 1):
        await loop.next_task()
        signal.value = i


def stale_read(paragraph: Any) -> dict[str, str]:
    signal = Signal("old")
    bind(paragraph, signal)
    signal.value = "new"
    before = paragraph.textContent
    flush()
    return {"before": before, "after": paragraph.textContent}


async def _sample(work: Workload, schedule: Any, updates: int, log: list[Result]) -> float:
    """The time until the DOM is right. All else that was measured goes into `log`."""
    counting = await script("headline")
    with scratch_paragraphs(1) as [paragraph]:
        signal = Signal(0)
        with Scope() as scope:
            bind(paragraph, signal, schedule=schedule)
        counter = counting.countWrites(to_js([paragraph]), "textContent")

        async def timed() -> float:
            right = loop.Promise.call(counter, "whenWritten", updates)
            start = now()
            await work(signal, updates)
            looped = now() - start
            await right
            took = now() - start
            # A write in a frame's callback is drawn by that very frame.
            await (loop.next_task() if schedule == "frame" else loop.painted())
            log.append({"writes": counter.take(), "loop": looped, "paint": now() - start})
            return took

        try:
            return await loop.spawn(timed())
        finally:
            scope.dispose()


async def _compare(run: Run, work: Workload, updates: int, samples: int, progress: Any) -> Result:
    logs: dict[str, list[Result]] = {schedule: [] for schedule in SCHEDULES}
    times = await take_turns(
        {name: partial(_sample, work, name, updates, log) for name, log in logs.items()},
        samples=1 if run.quick else samples,
        budget_ms=2500,
        between=run.breathe,
        progress=progress,
    )
    return {
        "updates": updates,
        "schedules": {
            name: {
                "writes": round(median([entry["writes"] for entry in log[1:]])),
                "until_right": times[name],
                "until_paint": summary([entry["paint"] for entry in log[1:]]),
                "loop": summary([entry["loop"] for entry in log[1:]]),
            }
            for name, log in logs.items()
        },
    }


async def _largest_burst(run: Run) -> int:
    def blocking(size: int) -> Coroutine[Any, Any, float]:
        return _sample(burst, "sync", size, [])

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
