"""Three signals, a million writes each, and the render."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

from pyodide.ffi import to_js

from microtick import Scope, Signal, bind, loop

from ..talk.browser import scratch_paragraphs
from ..timing import Contestant, Progress, Report, now, report, row, take_turns, target
from ..timing.sampling import own_copy
from . import MISSING, check, installed, script, settle, times_as_long

UPDATES = 1_000_000
FEW = UPDATES // 10  # for those that take microseconds a write


class Slot:
    __slots__ = ("value",)


class HandWritten:
    """The talk's blocking signal."""

    __slots__ = ("_value", "element")

    def __init__(self, element: Any) -> None:
        self.element = element

    @property
    def value(self) -> int:
        return self._value

    @value.setter
    def value(self, value: int) -> None:
        self._value = value
        self.element.textContent = value


def assign(cells: list[Any], values: Any) -> None:
    first, second, third = cells
    for value in values:
        first.value = value
        second.value = value
        third.value = value


def call(setters: list[Any], values: Any) -> None:
    first, second, third = setters
    for value in values:
        first(value)
        second(value)
        third(value)


async def _timed(work: Callable[[], object], paragraphs: list[Any], last: object) -> float:
    async def run() -> float:
        start = now()
        work()
        await loop.Promise.resolve()  # behind any render that the work has queued
        took = now() - start
        check("a contestant", [p.textContent for p in paragraphs], [str(last)] * 3)
        return took

    for paragraph in paragraphs:
        paragraph.textContent = ""
    return await loop.spawn(run())


async def slot(paragraphs: list[Any], values: Any) -> float:
    cells, loop_over = [Slot() for _ in paragraphs], own_copy(assign)

    def work() -> None:
        loop_over(cells, values)
        for paragraph, cell in zip(paragraphs, cells, strict=True):
            paragraph.textContent = cell.value  # type: ignore[attr-defined]

    return await _timed(work, paragraphs, values[-1])


async def hand_written(paragraphs: list[Any], values: Any) -> float:
    cells = [HandWritten(paragraph) for paragraph in paragraphs]
    return await _timed(partial(own_copy(assign), cells, values), paragraphs, values[-1])


async def ours(
    paragraphs: list[Any], values: Any, schedule: Any = "microtask", subscriber: bool = False
) -> float:
    signals = [Signal(0) for _ in paragraphs]
    with Scope() as scope:
        for paragraph, signal in zip(paragraphs, signals, strict=True):
            bind(paragraph, signal, schedule=schedule)
            if subscriber:
                signal.subscribe(lambda new, old: None)
    try:
        return await _timed(partial(own_copy(assign), signals, values), paragraphs, values[-1])
    finally:
        scope.dispose()


async def with_wybthon(paragraphs: list[Any], values: Any) -> float:
    from wybthon import create_effect, create_root, create_signal, flush

    pairs = [create_signal(0) for _ in paragraphs]

    def show(paragraph: Any, read: Any) -> None:
        create_effect(read, lambda value: setattr(paragraph, "textContent", value))

    def root(dispose: Any) -> Any:
        for paragraph, (read, _) in zip(paragraphs, pairs, strict=True):
            show(paragraph, read)
        return dispose

    def work() -> None:
        own_copy(call)([write for _, write in pairs], values)
        flush()

    dispose = create_root(root)
    flush()
    took = await _timed(work, paragraphs, values[-1])
    dispose()
    return took


async def with_reaktiv(paragraphs: list[Any], values: Any) -> float:
    import reaktiv

    signals = [reaktiv.Signal(0) for _ in paragraphs]
    effects = [
        reaktiv.Effect(partial(lambda p, signal: setattr(p, "textContent", signal()), *pair))
        for pair in zip(paragraphs, signals, strict=True)
    ]

    def work() -> None:
        with reaktiv.batch():
            own_copy(call)([signal.set for signal in signals], values)

    took = await _timed(work, paragraphs, values[-1])
    for effect in effects:
        effect.dispose()
    return took


async def javascript(paragraphs: list[Any], mode: str, updates: int) -> float:
    module = await script("talk/headline")
    done = await loop.Promise.call(module, "burst", mode, to_js(paragraphs), "textContent", updates)
    check("JavaScript", [p.textContent for p in paragraphs], [str(updates)] * 3)
    return float(done.ms)


async def _peak_bytes(paragraphs: list[Any], updates: int) -> int:
    await settle()
    tracemalloc.start()
    try:
        await ours(paragraphs, range(1, updates + 1))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


async def measure(samples: int | None, progress: Progress) -> Report:
    numbers, few = range(1, UPDATES + 1), range(1, FEW + 1)
    words = [f"item {i}" for i in range(1000)] * (UPDATES // 1000)
    with scratch_paragraphs(3) as ps:
        batched: dict[str, Contestant] = {
            "plain slot": partial(slot, ps, numbers),
            "microtick": partial(ours, ps, numbers),
            "microtick, strings": partial(ours, ps, words),
            "microtick, with a subscriber": partial(ours, ps, numbers, subscriber=True),
            "microtick, 10 times the writes": partial(ours, ps, range(1, 10 * UPDATES + 1)),
            "wybthon": partial(with_wybthon, ps, numbers),
            "reaktiv": partial(with_reaktiv, ps, numbers),
            "JavaScript": partial(javascript, ps, "batched", UPDATES),
        }
        blocking: dict[str, Contestant] = {
            "hand-written setter": partial(hand_written, ps, few),
            'microtick, schedule="sync"': partial(ours, ps, few, "sync"),
            "JavaScript, blocking": partial(javascript, ps, "blocking", FEW),
        }
        absent = {peer for peer in ("wybthon", "reaktiv") if not installed(peer)}
        present = {name: run for name, run in (batched | blocking).items() if name not in absent}
        times = await take_turns(present, samples=samples or 5, between=settle, progress=progress)
        small, large = await _peak_bytes(ps, FEW), await _peak_bytes(ps, UPDATES)

    def against(base: str, name: str) -> dict[str, Any]:
        relative = times_as_long(times, name, base)
        return row(name, times.get(name), MISSING if relative is None else f"{relative:.2f} x")

    memory = f"{small:,} bytes at 3 x {FEW:,} writes, {large:,} at 3 x {UPDATES:,}"
    return report(
        "burst",
        [
            {
                "title": f"3 x {UPDATES:,} writes, batched, with the render",
                "rows": [against("plain slot", name) for name in batched],
            },
            {
                "title": f"3 x {FEW:,} writes, each to the DOM",
                "rows": [against("hand-written setter", name) for name in blocking],
            },
            {"title": "Python's peak memory in a burst", "rows": [row("microtick", None, memory)]},
        ],
        [
            target(name, times_as_long(times, slow, fast), **bound)
            for name, slow, fast, bound in (
                ("time against a plain slot", "microtick", "plain slot", {"at_most": 1.3}),
                ("times faster than wybthon", "wybthon", "microtick", {"at_least": 12}),
                (
                    "sync against a hand-written setter",
                    'microtick, schedule="sync"',
                    "hand-written setter",
                    {"at_most": 1.5},
                ),
                (
                    "time for 10 times the writes",
                    "microtick, 10 times the writes",
                    "microtick",
                    {"at_most": 12},
                ),
            )
        ]
        + [target("memory for 10 times the writes", large / small, at_most=1.5)],
    )
