"""repeat, and its result."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Iterator
from statistics import median_high
from typing import TYPE_CHECKING, Any, overload

from ..timing import without_a_loop
from ..timing.verdicts import bad_sample
from .browser.playwright_calls import is_async
from .explaining.failure_text import explanation, figure, listed
from .explaining.hot_functions import culprits
from .judging.bounds import (
    FIELDS,
    STALLS,
    Figures,
    Values,
    are_about_the_longest_block,
    faults,
    values_of,
)
from .judging.entry import Entry
from .judging.gaps import pace_of
from .measuring.missed_work import notes_on
from .measuring.probe import Conditions
from .measuring.record import Record
from .measuring.sampler import Contestant, Sampler, checked_samples
from .reports.results import add_result, checked_name, heading, timed

if TYPE_CHECKING:
    from playwright import async_api, sync_api

_COUNTS = ("dom_writes", "renders", "frames")
_STALL_MS = 50


class Repetition(Figures):
    """The medians of an action's samples."""

    def __init__(
        self, samples: dict[str, list[float]], first_run: Values, last: Record, name: str | None
    ) -> None:
        self.samples = samples
        self.first_run = first_run  # the warm-up, which no bound judges
        self._last, self._name, self._entry = last, name, Entry()

    def _values(self) -> Values:
        return {name: median_high(taken) if taken else None for name, taken in self.samples.items()}

    def _extremes(self) -> Iterator[str]:
        """What the medians hide."""
        shown = [name for name in STALLS[:2] if self.samples[name]]
        if shown:
            yield f"the worst sample: {listed({name: max(self.samples[name]) for name in shown})}"
            yield f"the first run: {listed({name: self.first_run[name] for name in shown})}"

    def expect(self, **at_most: float) -> None:
        """Raise AssertionError, with what happened, unless each figure is within its bound.

        That is the median. For a stall it is the worst sample, but for one outlier in six or more.
        """
        __tracebackhide__ = True
        stalls = {name: bad_sample(self.samples[name]) for name in STALLS if self.samples[name]}
        if found := faults(at_most, self._values() | stalls, self._last):
            lines = [*found.values(), ""]
            lines += (
                f"The samples of {name}: {', '.join(map(figure, self.samples[name]))}"
                for name in found
                if self.samples[name]
            )
            lines += [f"Medians: {listed(self._values())}"]
            lines += [line[0].upper() + line[1:] for line in self._extremes()]
            lines += ["", "This is one more run, made with the profiler:"]
            lines += culprits(self._last, longest_only=are_about_the_longest_block(found))
            raise self._entry.failure([*lines, *explanation(self._last, self._name)])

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
        first = (await sampler.warm_up())[label]
        records = (await sampler.take(count))[label]
        profiled = (await sampler.take(3 if _sometimes_stalls(records) else 1, explain=True))[label]
    runs, last = [values_of(record) for record in records], max(profiled, key=_longest_block_ms)
    counted = runs if sampler.counts_writes else [values_of(last)]
    samples = {
        field: [
            v for run in (counted if field in _COUNTS else runs) if (v := run[field]) is not None
        ]
        for field in FIELDS
    }
    result = Repetition(samples, values_of(first), last, name)
    figures = heading("repeat", name, contestant.page, conditions, last) | result._values()
    figures |= {"samples": samples, "first_run": result.first_run, "pace": pace_of(records)}
    lines = [f"medians of {count}: {listed(result._values())}", *result._extremes()]
    result._entry = add_result(figures | timed(profiled, shown=last), [*lines, *notes_on(last)])
    return result


def _longest_block_ms(record: Record) -> float:
    return record.cpu.longest_block.ms if record.cpu else 0


def _sometimes_stalls(records: list[Record]) -> bool:
    """If so, one run with the profiler would probably miss the stall."""
    blocks = [_longest_block_ms(record) for record in records]
    return bad_sample(blocks) > 2 * min(blocks) + _STALL_MS
