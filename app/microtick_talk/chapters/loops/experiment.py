"""Loops that would never end, each stopped by a deadline. They return their number of steps."""

import itertools
from collections.abc import Callable, Coroutine
from typing import Any

import js
from microtick import listen, loop
from microtick.loop import Promise
from microtick.timing import now
from microtick_bench.responsiveness import page_activity

from ...measuring.experiments import Result, Run
from ...measuring.numbers import duration, one_of, whole_number

LONGEST_MS = 5000
LABELS = {
    "busy": "The while loop",
    "timer": "The chain of timers",
    "promise": "The chain of promises",
    "literal": "The asyncio loop",
    "sliced": "The sliced loop",
}


async def busy(end: float) -> int:
    steps = 0
    while now() < end:
        steps += 1
    return steps


async def timer(end: float) -> int:
    def step(n: int, done: Any) -> None:
        if now() >= end:
            done(n)
        else:  # return; a task resumes
            loop.set_timeout(lambda: step(n + 1, done))

    return await Promise(lambda done, _: step(0, done))


async def promise(end: float) -> int:
    def step(n: int, done: Any) -> None:
        if now() >= end:
            done(n)
        else:  # return; a microtask resumes
            resolved = Promise.resolve()
            resolved.then(lambda _: step(n + 1, done))

    return await Promise(lambda done, _: step(0, done))


async def literal(end: float) -> int:
    steps = 0
    while now() < end:
        await js.Promise.resolve()  # costs a task
        steps += 1
    return steps


async def sliced(end: float) -> int:
    steps = 0
    async for chunk in loop.sliced(itertools.count()):
        for _ in chunk:
            if now() >= end:
                return steps
            steps += 1
    return steps


LOOPS: dict[str, Callable[[float], Coroutine[Any, Any, int]]] = {
    fn.__name__: fn for fn in (busy, timer, promise, literal, sliced)
}


async def loops(run: Run, *, kind: str | list[str] = "all", ms: int = 500) -> Result:
    length = whole_number(ms, "The time in ms", most=LONGEST_MS)
    length = 50 if run.quick else length
    asked = [
        one_of(k, "The loop", (*LOOPS, "all")) for k in (kind if type(kind) is list else [kind])
    ]
    kinds = list(LOOPS) if "all" in asked else asked
    runs = {}
    for done, name in enumerate(kinds):
        run.progress(done / len(kinds), f"{LABELS[name]} runs for {duration(length)}.")
        await run.let_page_draw()
        async with page_activity() as recorded:

            async def timed(name: str = name) -> tuple[float, int, float]:
                return recorded.since(), await LOOPS[name](now() + length), recorded.since()

            start, steps, end = await loop.spawn(timed())
        runs[name] = {
            "steps": steps,
            "frames_during": sum(start < at < end for at in recorded.frames),
            "timers_during": sum(start < at < end for at in recorded.timers),
            "longest_gap_ms": recorded.longest_gap,
            "timeline": {
                "start": start,
                "end": end,
                "length": recorded.end,
                "frames": recorded.frames,
                "timers": recorded.timers,
                "inputs": recorded.inputs,
            },
        }
    return {"ms": length, "loops": runs}


async def two_listeners(by_script: bool) -> list[str]:
    order: list[str] = []

    def on_message(n: int) -> None:
        order.append(f"listener {n}")
        loop.queue_microtask(lambda: order.append(f"microtask {n}"))

    channel = js.MessageChannel.new()
    stops = [listen(channel.port1, "message", lambda _, n=n: on_message(n)) for n in (1, 2)]
    channel.port1.start()
    if by_script:  # this function stays on the stack throughout
        channel.port1.dispatchEvent(js.Event.new("message"))
    else:  # the browser calls each listener from an empty stack
        channel.port2.postMessage(0)
    while len(order) < 4:
        await loop.next_task()
    for stop in stops:
        stop()
    channel.port1.close()
    return order


async def checkpoints(run: Run) -> Result:
    """When microtasks run, and whether a frame follows them."""

    async def drain_often(count: int) -> None:
        for _ in range(count):
            await loop.next_task()  # which resumes on a microtask

    count = 200
    async with page_activity() as recorded:
        start = recorded.since()
        await loop.spawn(drain_often(count))
        end = recorded.since()
    order: list[str] = []
    loop.request_frame(lambda _: order.append("frame"))
    loop.queue_microtask(lambda: order.append("microtask"))
    await loop.painted()
    return {
        "before_the_frame": order[0] == "microtask",
        "by_browser": await loop.spawn(two_listeners(False)),
        "by_script": await loop.spawn(two_listeners(True)),
        "checkpoints": count,
        "frames": sum(start < at < end for at in recorded.frames),
    }
