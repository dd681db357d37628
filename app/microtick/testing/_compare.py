"""compare and compare_pages."""

from __future__ import annotations

import time
from collections.abc import Callable, Coroutine, Mapping
from itertools import permutations
from typing import TYPE_CHECKING, Any, overload

from ..timing import median, summary, without_a_loop
from ..timing.verdicts import SLOWER
from .browser.playwright_calls import is_async
from .explaining.failure_text import timeline
from .judging.gaps import pace_of
from .judging.ratios import Comparison, PageComparison
from .measuring.probe import Conditions, is_number
from .measuring.record import Record
from .measuring.sampler import Contestant, Sampler, checked_samples
from .reports.results import add_result, checked_name, heading

if TYPE_CHECKING:
    from playwright import async_api, sync_api

_MAX_BATCHES = 3
_WIDE = 2.5  # an interval whose ends are this far apart is of no use to expect_faster
_FIRST_PAIRS = 10
_PROFILED_TURNS = 3
_NARROW = 1.04  # an interval whose ends are this close needs no more samples
_CLEAR = 1.3  # nor one that lies wholly beyond this

Samples = dict[str, list[Record]]


@overload
def compare(
    page: sync_api.Page,
    /,
    *,
    samples: int = ...,
    timeout_ms: float = ...,
    **contestants: Callable[[], object],
) -> Comparison: ...


@overload
def compare(
    page: async_api.Page,
    /,
    *,
    samples: int = ...,
    timeout_ms: float = ...,
    **contestants: Callable[[], object],
) -> Coroutine[Any, Any, Comparison]: ...


def compare(
    page: Any,
    /,
    *,
    samples: int = 9,
    timeout_ms: float = 10_000,
    **contestants: Callable[[], object],
) -> Comparison | Coroutine[Any, Any, Comparison]:
    """Time functions that act on `page`, in turns. With an async page, await the result."""
    if len(contestants) < 2 or not all(map(callable, contestants.values())):
        raise TypeError("compare needs two or more functions: compare(page, old=..., new=...)")
    awaited = is_async(page)
    turns = {name: Contestant(page, action) for name, action in contestants.items()}
    work = _compare(turns, Conditions(timeout_ms, 1), checked_samples(samples, least=5))
    return work if awaited else without_a_loop(work)


async def _compare(
    turns: Mapping[str, Contestant], conditions: Conditions, count: int
) -> Comparison:
    async with Sampler(turns, conditions) as sampler:
        await sampler.warm_up()
        taken: Samples = {}
        for _ in range(_MAX_BATCHES):
            taken = _joined(taken, await sampler.take(count))
            result = Comparison(_wall_times(taken))
            pairs = [result._pair(*pair) for pair in result._pairs()]
            if all(
                p["verdict"] != "too noisy to tell" and p["high"] < _WIDE * p["low"] for p in pairs
            ):
                break
    return _published(result, taken, taken, heading("compare", None, _a_page(turns), conditions))


@overload
def compare_pages(
    action: Callable[[sync_api.Page], object],
    /,
    *,
    setup: Callable[[sync_api.Page], object] | None = ...,
    name: str | None = ...,
    seconds: float = ...,
    cpu_slowdown: float = ...,
    timeout_ms: float = ...,
    **pages: sync_api.Page,
) -> Comparison: ...


@overload
def compare_pages(
    action: Callable[[async_api.Page], object],
    /,
    *,
    setup: Callable[[async_api.Page], object] | None = ...,
    name: str | None = ...,
    seconds: float = ...,
    cpu_slowdown: float = ...,
    timeout_ms: float = ...,
    **pages: async_api.Page,
) -> Coroutine[Any, Any, Comparison]: ...


def compare_pages(
    action: Callable[[Any], object],
    /,
    *,
    setup: Callable[[Any], object] | None = None,
    name: str | None = None,
    seconds: float = 25,
    cpu_slowdown: float = 1,
    timeout_ms: float = 10_000,
    **pages: Any,
) -> Comparison | Coroutine[Any, Any, Comparison]:
    """Time `action(page)` on each page in turns, by CPU time. With async pages, await the result.

    It takes samples until the ratio is clear, or `seconds` have passed.
    """
    if len({id(page) for page in pages.values()}) < max(2, len(pages)):
        raise TypeError(
            "compare_pages needs two or more different pages: "
            "compare_pages(action, main=old_page, branch=new_page)"
        )
    if not (is_number(seconds) and seconds > 0):
        raise ValueError(f"seconds must be a number above 0, not {seconds!r}")
    awaited = all([is_async(page) for page in pages.values()])  # noqa: C419 - each is checked
    turns = {label: Contestant.on(page, action, setup) for label, page in pages.items()}
    conditions = Conditions(timeout_ms, cpu_slowdown, needs_wall_clock=False)
    work = _compare_pages(turns, conditions, checked_name(name), seconds)
    return work if awaited else without_a_loop(work)


async def _compare_pages(
    turns: Mapping[str, Contestant], conditions: Conditions, name: str | None, seconds: float
) -> Comparison:
    deadline = time.monotonic() + seconds
    async with Sampler(turns, conditions) as sampler:
        _cpu_times({label: [record] for label, record in (await sampler.warm_up()).items()})
        taken: Samples = {}
        count = _FIRST_PAIRS
        while count >= 2:
            began = time.monotonic()
            taken = _joined(taken, await sampler.take(count))
            result = PageComparison(_cpu_times(taken), _paces(taken))
            if all(_is_settled(result, *pair) for pair in result._pairs()):
                break
            each = (time.monotonic() - began) / count
            # An even number, so that each page goes first equally often.
            count = min(2 * count, int((deadline - time.monotonic()) / each) // 2 * 2)
        if any(result.verdict(a, than=b) == SLOWER for a, b in permutations(turns, 2)):
            result._profiled = await sampler.take(_PROFILED_TURNS, explain=True)
    about = heading("compare_pages", name, _a_page(turns), conditions)
    return _published(result, taken, result._profiled or taken, about)


def _is_settled(result: PageComparison, one: str, other: str) -> bool:
    found = result.ratio(one, than=other)
    has_a_gap = bool(result._gaps(one, other) or result._gaps(other, one))
    return has_a_gap or found["high"] < _NARROW * found["low"] or found["low"] > _CLEAR


def _paces(taken: Samples) -> dict[str, dict[str, list[float]]]:
    return {name: pace_of(runs) for name, runs in taken.items()}


def _a_page(turns: Mapping[str, Contestant]) -> Any:
    return next(iter(turns.values())).page


def _joined(old: Samples, new: Samples) -> Samples:
    return {name: old.get(name, []) + records for name, records in new.items()}


def _wall_times(taken: Samples) -> dict[str, list[float]]:
    return {name: [r.ms_without_waiting_for_a_frame for r in runs] for name, runs in taken.items()}


def _cpu_times(taken: Samples) -> dict[str, list[float]]:
    for record in (record for runs in taken.values() for record in runs if record.cpu is None):
        raise RuntimeError(f"compare_pages needs CPU time, but {record.why_no_cpu}.")
    return {name: [r.cpu.ms for r in runs if r.cpu] for name, runs in taken.items()}


def _published(
    result: Comparison, taken: Samples, shown: Samples, about: dict[str, Any]
) -> Comparison:
    cpu = _cpu_times(taken) if all(r.cpu for runs in taken.values() for r in runs) else {}
    result.cpu_medians = {name: median(times) for name, times in cpu.items()}
    figures = {
        "contestants": {name: summary(times) for name, times in _wall_times(taken).items()},
        "cpu": {name: summary(times) for name, times in cpu.items()},
        "ratios": [result._pair(*pair) for pair in result._pairs()],
        "verdicts": result._verdicts(),
        "paces": _paces(taken),
        "timeline": timeline(shown[result._pairs()[-1][1]][-1]),  # of the slowest
    }
    result._entry = add_result(about | figures, str(result).splitlines())
    return result
