"""Ways for a coroutine to let the browser have a turn."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import islice
from time import perf_counter
from typing import TypeVar

from ..bridge import require_browser
from ._jobs import jobs, new_id, queues
from ._promise import Promise, no_executor
from ._schedule import check_duration

T = TypeVar("T")

# The clock is read this often in a slice, so a slice ends soon after its budget.
_CHUNKS_PER_SLICE = 8


def _after(kind: str) -> Promise[None]:
    promise: Promise[None] = Promise(no_executor)
    job = new_id()
    getattr(queues, kind)(job)
    jobs[job] = lambda _: promise._settle(True, None)
    if queues.observer is not None:
        queues.observer.scheduled(job, kind, None)
    return promise


def next_task() -> Promise[None]:
    """A promise that is fulfilled in a new task, so input and frames can come first."""
    return _after("task")


def painted() -> Promise[None]:
    """A promise that is fulfilled once a frame was drawn, or soon where none will be."""
    return _after("painted")


def sliced(items: Iterable[T], budget_ms: float = 8) -> AsyncIterator[Sequence[T]]:
    """Yield `items` in chunks, and give up the thread whenever the loop has used `budget_ms`."""
    budget = check_duration("budget_ms", budget_ms) / 1000
    if not budget:
        raise ValueError(f"budget_ms must be above 0, not {budget_ms!r}")
    require_browser("loop.sliced")
    return _chunks(items if isinstance(items, range) else iter(items), budget)  # type: ignore[arg-type]


async def _chunks(items: Sequence[T] | Iterator[T], budget: float) -> AsyncIterator[Sequence[T]]:
    size = 1
    aim = budget / _CHUNKS_PER_SLICE
    began = now = perf_counter()
    while True:
        chunk: Sequence[T]
        if isinstance(items, Iterator):
            chunk = list(islice(items, size))
        else:  # slicing a range costs nothing per item
            chunk, items = items[:size], items[size:]
        if not chunk:
            return
        yield chunk
        took = perf_counter() - now
        size = size * 2 if took < aim / 2 else max(1, int(size * aim / took))
        now += took
        if now - began >= budget:
            await next_task()
            began = now = perf_counter()
