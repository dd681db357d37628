"""The cost of one step of each primitive, beside asyncio and JavaScript, and that of `sliced`."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import js
from microtick import Scope, Signal, bind, loop
from microtick.timing import (
    Progress,
    Report,
    Table,
    now,
    report,
    row,
    sample_in_turns,
    summaries,
    take_turns,
    target,
)

from ..checks import check, times_as_long
from ..page import scratch_paragraphs, script, settle
from ..responsiveness import page_activity

OURS = "await Promise.resolve(), under spawn"
THEIRS = "await js.Promise.resolve(), under asyncio"


async def _await_each(make: Callable[[int], Awaitable[Any]], count: int) -> None:
    total = 0
    for i in range(count):
        total += await make(i)
    check("await", total, count * (count - 1) // 2)


def _rescheduling(schedule: Callable[[Callable[..., None]], object], count: int) -> Awaitable[None]:
    def start(done: Callable[[], None], _: object) -> None:
        def step(_: object = None) -> None:
            nonlocal count
            count -= 1
            if count < 0:
                done()
            else:
                schedule(step)

        step()

    return loop.Promise(start)


async def _timed(run: Callable[[int], Awaitable[object]], count: int) -> float:
    start = now()
    await run(count)
    return now() - start


async def _steps(samples: int, progress: Progress, divisor: int) -> tuple[Table, float]:
    steps = (await script("loop/contestants")).steps
    resolve = loop.Promise.resolve
    runs: dict[str, tuple[Callable[[int], Awaitable[Any]], int]] = {
        OURS: (lambda n: loop.spawn(_await_each(resolve, n)), 10_000),
        "Promise.resolve().then": (partial(_rescheduling, lambda f: resolve().then(f)), 10_000),
        "queue_microtask": (partial(_rescheduling, loop.queue_microtask), 10_000),
        "queue_task": (partial(_rescheduling, loop.queue_task), 2000),
        "set_timeout(0)": (partial(_rescheduling, loop.set_timeout), 50),
        THEIRS: (partial(_await_each, js.Promise.resolve), 2000),
        "await asyncio.sleep(0)": (partial(_await_each, partial(asyncio.sleep, 0)), 2000),
        "asyncio's call_soon": (partial(_rescheduling, asyncio.get_running_loop().call_soon), 2000),
    }
    sizes = {"await": 500_000, "chain": 500_000, "microtask": 50_000, "task": 2000, "timer": 50}
    for name, count in sizes.items():
        runs[f"JavaScript, {name}"] = (partial(loop.Promise.call, steps, name), count)
    runs = {name: (run, count // divisor) for name, (run, count) in runs.items()}
    contestants = {name: partial(_timed, *run) for name, run in runs.items()}
    times = await take_turns(contestants, samples=samples, between=settle, progress=progress)
    each = {name: 1000 * times[name]["median_ms"] / count for name, (_, count) in runs.items()}
    rows = [row(n, times[n], f"{each[n]:9.2f} µs a step, over {c:,}") for n, (_, c) in runs.items()]
    return {"title": "One step after another", "rows": rows}, each[THEIRS] / each[OURS]


async def _sliced(samples: int, updates: int) -> Table:
    async def at_once(signal: Signal[int]) -> None:
        for i in range(1, updates + 1):
            signal.value = i

    async def sliced(signal: Signal[int]) -> None:
        async for chunk in loop.sliced(range(1, updates + 1)):
            for i in chunk:
                signal.value = i

    async def sample(name: str, work: Callable[[Signal[int]], Any]) -> dict[str, float]:
        with scratch_paragraphs(1) as [paragraph]:
            signal = Signal(0)
            with Scope() as scope:
                bind(paragraph, signal)
            async with page_activity() as recorded:
                took = await _timed(lambda _: loop.spawn(work(signal)), 0)
            scope.dispose()
            check(name, paragraph.textContent, str(updates))
        return {"ms": took, "gap": recorded.longest_gap}

    works = {"at once": at_once, "sliced": sliced}
    contestants = {name: partial(sample, name, work) for name, work in works.items()}
    taken = await sample_in_turns(contestants, samples=samples, between=settle)
    times, gaps = summaries(taken, "ms"), summaries(taken, "gap")
    notes = {
        name: f"{times_as_long(times, name, 'at once'):.2f} x, "
        f"longest gap {gap['median_ms']:.0f} ms"
        for name, gap in gaps.items()
    }
    return {"title": f"{updates:,} updates", "rows": [row(n, times[n], notes[n]) for n in works]}


async def measure(samples: int | None, progress: Progress, tiny: bool) -> Report:
    divisor = 50 if tiny else 1
    steps, lead = await _steps(samples or 7, progress, divisor)
    goal = target("await under spawn, times faster than under asyncio", lead, at_least=8)
    return report("loop", [steps, await _sliced(samples or 7, 3_000_000 // divisor)], [goal])
