"""What the runtime supplies, and how it takes turns."""

import json
import sys
from collections import Counter
from functools import partial
from typing import Any

import js
from microtick import import_js, loop
from microtick.loop import queue_microtask, queue_task, set_timeout
from microtick.timing import now

from ...browser import block, sleep
from ...measuring.experiments import Result, Run

GLOBALS = {
    "Promise": "the language",
    "WebAssembly": "the engine",
    "console": "the runtime",
    "setTimeout": "the runtime",
    "document": "the runtime",
    "importScripts": "the runtime",
    "require": "Node’s runtime",
}


def interruptions(ms: float) -> int:
    ran: list[None] = []
    for schedule in (queue_microtask, queue_task, set_timeout):
        schedule(lambda: ran.append(None))
    block(ms)
    return len(ran)


async def two_coroutines(ms: float) -> float:
    async def work() -> None:
        await loop.Promise.resolve()
        block(ms)

    start = now()
    await loop.Promise.all([work(), work()])
    return now() - start


async def order_of_queues() -> list[str]:
    order: list[str] = []
    log = order.append
    for n in (1, 2, 3):
        set_timeout(partial(log, f"timer {n}"), 0)
        queue_task(partial(log, f"message {n}"))
        queue_microtask(partial(log, f"microtask {n}"))
    while len(order) < 9:
        await sleep(5)
    return order


async def _ticks_within(neighbour: Any, start: float, end: float) -> int:
    ticks = json.loads(await loop.Promise.call(neighbour, "ask", ""))["ticks"]
    return sum(start + 5 < tick < end - 5 for tick in ticks)


async def runtime(run: Run) -> Result:
    ms = 100 if run.quick else 300
    worker = await loop.Promise.call(await import_js("./js/neighbours.js"), "worker")
    try:
        in_worker = json.loads(await loop.Promise.call(worker, "ask", " ".join(GLOBALS)))["has"]
        run.progress(0.2, f"The page will now freeze for {ms} ms, twice.")
        await run.let_page_draw()
        start = js.Date.now()
        interrupted = interruptions(ms)
        worker_ticks = await _ticks_within(worker, start, js.Date.now())
    finally:
        worker.close()
    together = await two_coroutines(ms / 2)
    orders: Counter[tuple[str, ...]] = Counter()
    for _ in range(2 if run.quick else 20):
        await loop.next_task()
        orders[tuple(await order_of_queues())] += 1
    return {
        "globals": [
            {"name": name, "from": origin, "page": hasattr(js, name), "worker": name in in_worker}
            for name, origin in GLOBALS.items()
        ],
        "python": f"Python {sys.version.split()[0]} on {sys.platform}",
        "blocked_ms": ms,
        "interruptions": interrupted,
        "worker_ticks": worker_ticks,
        "coroutine_ms": ms / 2,
        "two_coroutines_ms": together,
        "orders": [{"order": order, "runs": runs} for order, runs in orders.most_common()],
    }


async def windows(run: Run) -> Result:
    ms = 100 if run.quick else 400
    neighbours = await import_js("./js/neighbours.js")
    frames = {}
    try:
        for name, sandboxed in (("same_site", False), ("sandboxed", True)):
            frames[name] = await loop.Promise.call(neighbours, "frame", sandboxed)
        await run.let_page_draw()
        start = js.Date.now()
        block(ms)
        end = js.Date.now()
        ticks = {name: await _ticks_within(frame, start, end) for name, frame in frames.items()}
    finally:
        for frame in frames.values():
            frame.close()
    return {"blocked_ms": ms, "ticks": ticks}
