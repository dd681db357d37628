"""One signal on each of the four schedules, under a burst or under one update to a task."""

from collections.abc import Callable, Coroutine
from typing import Any

from microtick import Scope, Signal, loop
from microtick.timing import now

from ..page import scratch_paragraphs, script
from .contestants import connect, counting_writes

SCHEDULES = ("sync", "microtask", "task", "frame")
Workload = Callable[[Signal[int], int], Coroutine[Any, Any, None]]


async def burst(signal: Signal[int], updates: int) -> None:
    for i in range(1, updates + 1):
        signal.value = i


async def spread(signal: Signal[int], updates: int) -> None:
    for i in range(1, updates + 1):
        await loop.next_task()
        signal.value = i


async def sample(work: Workload, schedule: str, updates: int) -> dict[str, float]:
    """The DOM `writes`, and the times of the `loop`, `until_right` and `until_paint`."""

    async def timed() -> dict[str, float]:
        right = loop.Promise.call(counter, "whenWritten", updates)
        start = now()
        await work(signal, updates)
        taken = {"loop": now() - start}
        await right
        taken["until_right"] = now() - start
        # A write in a frame's callback is drawn by that very frame.
        await (loop.next_task() if schedule == "frame" else loop.painted())
        return taken | {"until_paint": now() - start, "writes": counter.take()}

    module = await script("burst/contestants")
    with scratch_paragraphs(1) as paragraphs:
        with Scope() as scope:
            signal = connect(paragraphs[0], 0, "textContent", schedule)
        try:
            with counting_writes(module, paragraphs, "textContent") as counter:
                return await loop.spawn(timed())
        finally:
            scope.dispose()
