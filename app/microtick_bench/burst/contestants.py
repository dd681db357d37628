"""The burst's contestants. Each writes `values` to three paragraphs, and returns its time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from microtick import Scope, Signal, bind, loop
from microtick.timing import now, own_copy
from pyodide.ffi import to_js

from ..checks import check
from ..page import script

MODES = ("blocking", "batched")
LANGUAGES = ("python", "javascript")


def write_all(cells: list[Any], values: Sequence[object]) -> None:
    first, second, third = cells
    for value in values:
        first.value = value
        second.value = value
        third.value = value


def _check_shown(paragraphs: list[Any], last: object) -> None:
    check("a contestant", [p.textContent for p in paragraphs], [str(last)] * len(paragraphs))


async def timed(work: Callable[[], object], paragraphs: list[Any], last: object) -> float:
    async def run() -> float:
        await loop.Promise.resolve()  # behind any render of the first values
        start = now()
        work()
        await loop.Promise.resolve()  # behind any render that the work has queued
        took = now() - start
        _check_shown(paragraphs, last)
        return took

    return await loop.spawn(run())


class _Slot:
    __slots__ = ("value",)

    value: object


async def plain_slot(paragraphs: list[Any], values: Sequence[object]) -> float:
    """The floor: Python's own loop, storing into a bare slot."""
    cells, write = [_Slot() for _ in paragraphs], own_copy(write_all)

    def work() -> None:
        write(cells, values)
        for paragraph, cell in zip(paragraphs, cells, strict=True):
            paragraph.textContent = cell.value

    for paragraph in paragraphs:
        paragraph.textContent = 0
    return await timed(work, paragraphs, values[-1])


class HandWritten:
    """The talk's blocking signal."""

    __slots__ = ("_value", "element")

    def __init__(self, element: Any, value: int) -> None:
        self.element = element
        self.value = value

    @property
    def value(self) -> int:
        return self._value

    @value.setter
    def value(self, value: int) -> None:
        self._value = value
        self.element.textContent = value


async def with_cells(
    make: Callable[[Any, int], object], paragraphs: list[Any], values: Sequence[object]
) -> float:
    """Any kind of signal: `make(paragraph, 0)` gives something with a `value` to write."""
    with Scope() as scope:
        cells = [make(paragraph, 0) for paragraph in paragraphs]
    try:
        return await timed(partial(own_copy(write_all), cells, values), paragraphs, values[-1])
    finally:
        scope.dispose()


def connect(paragraph: Any, value: int, prop: str, schedule: Any) -> Signal[int]:
    signal = Signal(value)
    bind(paragraph, signal, prop, schedule=schedule)
    return signal


async def ours(
    paragraphs: list[Any],
    values: Sequence[object],
    schedule: str = "microtask",
    *,
    prop: str = "textContent",
) -> float:
    return await with_cells(partial(connect, prop=prop, schedule=schedule), paragraphs, values)


async def _in_javascript(paragraphs: list[Any], mode: str, updates: int, prop: str) -> Any:
    module = await script("burst/contestants")
    for paragraph in paragraphs:
        setattr(paragraph, prop, "0")
    done = await loop.Promise.call(module, "burst", mode, to_js(paragraphs), prop, updates)
    _check_shown(paragraphs, updates)
    return done


async def javascript(paragraphs: list[Any], mode: str, updates: int) -> float:
    return float((await _in_javascript(paragraphs, mode, updates, "textContent")).ms)


@contextmanager
def counting_writes(module: Any, paragraphs: list[Any], prop: str) -> Iterator[Any]:
    """A counter of the writes to `prop`. `module` is this folder's JavaScript."""
    counter = module.countWrites(to_js(paragraphs), prop)
    try:
        yield counter
    finally:
        counter.stop()


async def counted(
    language: str, mode: str, paragraphs: list[Any], prop: str, updates: int
) -> dict[str, Any]:
    """One burst of 1 to `updates`: its `ms`, with the render, and its DOM `writes`."""
    if language == "javascript":
        done = await _in_javascript(paragraphs, mode, updates, prop)
        return {"ms": done.ms, "writes": done.writes}
    schedule = "sync" if mode == "blocking" else "microtask"
    with counting_writes(await script("burst/contestants"), paragraphs, prop) as counter:
        ms = await ours(paragraphs, range(1, updates + 1), schedule, prop=prop)
        return {"ms": ms, "writes": counter.take() - len(paragraphs)}  # without the first 0s
