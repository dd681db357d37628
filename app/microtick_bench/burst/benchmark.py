"""The burst against its floor, its peers and JavaScript."""

import tracemalloc
from functools import partial
from typing import Any

from microtick import Signal
from microtick.timing import (
    Contestant,
    Progress,
    Report,
    Summary,
    report,
    row,
    sample_in_turns,
    summaries,
    take_turns,
    target,
)

from ..checks import MISSING, installed, times_as_long
from ..page import scratch_paragraphs, settle
from .contestants import HandWritten, javascript, ours, plain_slot, with_cells
from .peers import with_reaktiv, with_wybthon
from .subscribers import WithListeners, subscribing, told

# A target's name -> two contestants, and how many times as long the first may take.
_AT_MOST = {
    "time against a plain slot": ("microtick", "plain slot", 1.1),
    "sync against a hand-written setter": (
        'microtick, schedule="sync"',
        "hand-written setter",
        1.4,
    ),
    "a subscriber against a hand-written setter": (
        "microtick, with a subscriber",
        "hand-written, with listeners",
        1.2,
    ),
    "time for 10 times the writes": ("microtick, 10 times the writes", "microtick", 12),
    "subscribing, one signal against ten": (
        "subscribe, one signal",
        "subscribe, ten signals",
        1.5,
    ),
    "stopping those": ("stop, one signal", "stop, ten signals", 1.5),
}


async def _peak_bytes(paragraphs: list[Any], updates: int) -> int:
    await settle()
    tracemalloc.start()
    try:
        await ours(paragraphs, range(1, updates + 1))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


async def _subscriptions(samples: int) -> dict[str, Summary]:
    """Both ways make as many objects, so that the collector's share is the same."""
    ways = {
        "ten signals": partial(subscribing, 10, 1000),
        "one signal": partial(subscribing, 1, 10_000),
    }
    taken = await sample_in_turns(ways, samples=samples, between=settle)
    return {
        f"{what}, {way}": times
        for what in ("subscribe", "stop")
        for way, times in summaries(taken, what).items()
    }


async def measure(samples: int | None, progress: Progress, tiny: bool) -> Report:
    updates = 1000 if tiny else 1_000_000
    fewer = updates // 10  # for those that take microseconds a write
    numbers, few = range(1, updates + 1), range(1, fewer + 1)
    words = [f"item {i}" for i in range(1000)] * (updates // 1000)
    with scratch_paragraphs(3) as ps:
        batched: dict[str, Contestant] = {
            "plain slot": partial(plain_slot, ps, numbers),
            "microtick": partial(ours, ps, numbers),
            "microtick, strings": partial(ours, ps, words),
            "microtick, 10 times the writes": partial(ours, ps, range(1, 10 * updates + 1)),
            "wybthon": partial(with_wybthon, ps, numbers),
            "reaktiv": partial(with_reaktiv, ps, numbers),
            "JavaScript": partial(javascript, ps, "batched", updates),
        }
        blocking: dict[str, Contestant] = {
            "hand-written setter": partial(with_cells, HandWritten, ps, few),
            'microtick, schedule="sync"': partial(ours, ps, few, "sync"),
            "JavaScript, blocking": partial(javascript, ps, "blocking", fewer),
        }
        telling: dict[str, Contestant] = {
            "hand-written, with listeners": partial(told, WithListeners, numbers),
            "microtick, with a subscriber": partial(told, Signal, numbers),
        }
        everyone = batched | blocking | telling
        peers = {name: everyone.pop(name) for name in ("wybthon", "reaktiv")}
        times = await take_turns(everyone, samples=samples or 25, between=settle, progress=progress)
        # A sample of theirs takes seconds, and they are too far behind for noise to matter.
        if peers := {name: run for name, run in peers.items() if installed(name)}:
            times |= await take_turns(peers, samples=samples or 3, between=settle)
        small, large = await _peak_bytes(ps, fewer), await _peak_bytes(ps, updates)
    subscriptions = await _subscriptions(samples or 11)
    times |= subscriptions

    def against(base: str, name: str) -> dict[str, Any]:
        relative = times_as_long(times, name, base)
        return row(name, times.get(name), MISSING if relative is None else f"{relative:.2f} x")

    lead = times_as_long(times, "wybthon", "microtick")
    memory = f"{small:,} bytes at 3 x {fewer:,} writes, {large:,} at 3 x {updates:,}"
    return report(
        "burst",
        [
            {
                "title": f"3 x {updates:,} writes, batched, with the render",
                "rows": [against("plain slot", name) for name in batched],
            },
            {
                "title": f"3 x {fewer:,} writes, each to the DOM",
                "rows": [against("hand-written setter", name) for name in blocking],
            },
            {
                "title": f"3 x {updates:,} writes, each to one subscriber",
                "rows": [against("hand-written, with listeners", name) for name in telling],
            },
            {
                "title": "10,000 subscriptions",
                "rows": [row(name, times[name]) for name in subscriptions],
            },
            {"title": "Python's peak memory in a burst", "rows": [row("microtick", None, memory)]},
        ],
        [
            *(
                target(name, times_as_long(times, first, second), at_most=bound)
                for name, (first, second, bound) in _AT_MOST.items()
            ),
            target("times faster than wybthon", lead, at_least=12),
            target("memory for 10 times the writes", large / small, at_most=1.5),
        ],
    )
