"""repeat, and its result."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from statistics import median_high
from typing import TYPE_CHECKING, Any, overload

from ..timing import without_a_loop
from .browser.playwright_calls import is_async
from .explaining.failure_text import explanation, listed
from .judging.bounds import FIELDS, Figures, Values, values_of
from .measuring.missed_work import notes_on
from .measuring.probe import Conditions
from .measuring.record import Record
from .measuring.sampler import Contestant, Sampler, checked_samples
from .reports.results import add_result, checked_name, heading

if TYPE_CHECKING:
    from playwright import async_api, sync_api

_COUNTS = ("dom_writes", "renders", "frames")


class Repetition(Figures):
    """The medians of an action's samples."""

    def __init__(self, samples: dict[str, list[float]], last: Record, name: str | None) -> None:
        self.samples = samples
        self._last, self._name = last, name

    def _values(self) -> Values:
        return {name: median_high(taken) if taken else None for name, taken in self.samples.items()}

    def expect(self, **at_most: float) -> None:
        """Raise AssertionError, with what happened, unless each median is within its bound."""
        __tracebackhide__ = True
        if faults := self._faults(at_most, self._last):
            lead = ["", "Those are medians. This is one more run, made with the profiler:"]
            raise AssertionError("\n".join([*faults, *lead, *explanation(self._last, self._name)]))

    def __repr__(self) -> str:
        return f"<Repetition {listed(self._values())}>"


@overload
def repeat(
    page: sync_api.Page,
    action: Callable[[sync_api.Page], object],
    *,
    name: str | None = ...,
    setup: Callable[[sync_api.Page], object] | None = ...,
    samples: int = ...,
    cpu_slowdown: float = ...,
    timeout_ms: float = ...,
) -> Repetition: ...


@overload
def repeat(
    page: async_api.Page,
    action: Callable[[async_api.Page], object],
    *,
    name: str | None = ...,
    setup: Callable[[async_api.Page], object] | None = ...,
    samples: int = ...,
    cpu_slowdown: float = ...,
    timeout_ms: float = ...,
) -> Coroutine[Any, Any, Repetition]: ...


def repeat(
    page: Any,
    action: Callable[[Any], object],
    *,
    name: str | None = None,
    setup: Callable[[Any], object] | None = None,
    samples: int = 9,
    cpu_slowdown: float = 1,
    timeout_ms: float = 10_000,
) -> Repetition | Coroutine[Any, Any, Repetition]:
    """Sample `action(page)`. `setup(page)` is not timed. With an async page, await the result."""
    awaited = is_async(page)
    work = _repeat(
        Contestant.on(page, action, setup),
        Conditions(timeout_ms, cpu_slowdown),
        checked_name(name),
        checked_samples(samples, least=1),
    )
    return work if awaited else without_a_loop(work)


async def _repeat(
    contestant: Contestant, conditions: Conditions, name: str | None, count: int
) -> Repetition:
    label = "The action"
    async with Sampler({label: contestant}, conditions) as sampler:
        await sampler.warm_up()
        runs = [values_of(record) for record in (await sampler.take(count))[label]]
        last = (await sampler.explained([label]))[label]
    counted = runs if sampler.counts_writes else [values_of(last)]
    samples = {
        field: [
            v for run in (counted if field in _COUNTS else runs) if (v := run[field]) is not None
        ]
        for field in FIELDS
    }
    result = Repetition(samples, last, name)
    about = heading("repeat", name, contestant.page, conditions, last)
    lines = [f"medians of {count}: {listed(result._values())}", *notes_on(last)]
    add_result(about | result._values() | {"samples": samples}, lines, last)
    return result
