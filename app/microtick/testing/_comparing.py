"""compare, and its result."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Mapping
from itertools import combinations
from typing import TYPE_CHECKING, Any, overload

from ..timing import Ratio, likely_ratio, sample_in_turns, summary, without_a_loop
from ._playwright import is_async, maybe_await
from ._probe import Probe
from ._results import add_result

if TYPE_CHECKING:
    from playwright import async_api, sync_api

_MIN_DIFFERENCE = 1.1  # the order of turns alone can make one smaller than this
_MAX_EQUAL_RATIO = 1.25
_MAX_BATCHES = 3
_MANY_WRITES = 1000


class Comparison:
    """The times of contestants that took turns on one page."""

    def __init__(self, samples: Mapping[str, list[float]]) -> None:
        self._samples = samples
        self.medians = {name: summary(taken)["median_ms"] for name, taken in samples.items()}

    def ratio(self, name: str, *, than: str) -> Ratio:
        """How many times as fast `name` is, as `ratio`, with its 99% interval, `low` to `high`."""
        if name == than or not {name, than} <= self._samples.keys():
            raise ValueError(f"Name two of {', '.join(self._samples)}, not {name!r} and {than!r}.")
        return likely_ratio(self._samples[than], self._samples[name])

    def verdict(self, name: str, *, than: str) -> str:
        """One of "faster", "slower", "no difference" and "too noisy to tell"."""
        found = self.ratio(name, than=than)
        if found["low"] > _MIN_DIFFERENCE:
            return "faster"
        if found["high"] < 1 / _MIN_DIFFERENCE:
            return "slower"
        alike = found["low"] >= 1 / _MAX_EQUAL_RATIO and found["high"] <= _MAX_EQUAL_RATIO
        return "no difference" if alike else "too noisy to tell"

    def expect_faster(self, name: str, *, than: str, times: float = 1) -> None:
        """Raise AssertionError unless the whole interval says that it is so."""
        __tracebackhide__ = True
        if isinstance(times, bool) or not isinstance(times, int | float) or not times >= 1:
            raise ValueError(f"times must be a number from 1 up, not {times!r}")
        found, verdict = self.ratio(name, than=than), self.verdict(name, than=than)
        if verdict == "faster" and found["low"] >= times:
            return
        claim = f"{times:g} times as fast as {than}" if times > 1 else f"faster than {than}"
        if verdict in ("faster", "too noisy to tell") and found["high"] >= times:
            fault = f"It is too noisy to tell whether {name} is {claim}. Take more samples."
        else:
            fault = f"{name} is not {claim}."
        raise AssertionError(f"{fault}\n\n{self}")

    def _pairs(self) -> list[tuple[str, str]]:
        """Each two names, the faster first."""
        return list(combinations(sorted(self.medians, key=self.medians.__getitem__), 2))

    def _pair(self, name: str, than: str) -> dict[str, Any]:
        verdict = self.verdict(name, than=than)
        return {"name": name, "than": than, **self.ratio(name, than=than), "verdict": verdict}

    def __str__(self) -> str:
        lines = [
            f"{name}: {self.medians[name]:,.1f} ms, the median of {len(taken)} "
            f"({min(taken):,.1f} to {max(taken):,.1f})"
            for name, taken in self._samples.items()
        ]
        text = (
            "{name} against {than}: {verdict}, "
            "{ratio:,.2f} times as fast ({low:,.2f} to {high:,.2f})"
        )
        return "\n".join(lines + [text.format_map(self._pair(*pair)) for pair in self._pairs()])

    __repr__ = __str__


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
    if type(samples) is not int or samples < 5:
        raise ValueError(f"samples must be a whole number from 5 up, not {samples!r}")
    awaited = is_async(page)
    turns = {name: _Sampler(page, fn, timeout_ms) for name, fn in contestants.items()}
    return _compare(turns, samples) if awaited else without_a_loop(_compare(turns, samples))


class _Sampler:
    """Times one contestant. Its first run, the warm-up, shows whether counting would slow it."""

    def __init__(self, page: Any, act: Callable[[], object], timeout_ms: float) -> None:
        self._page, self._act, self._timeout_ms = page, act, timeout_ms
        self._count_writes = True

    async def __call__(self) -> float:
        probe = Probe(self._page, self._timeout_ms, explain=False)
        await probe.start(count_writes=self._count_writes)
        try:
            await maybe_await(self._act())
        except Exception:
            await probe.abandon()
            raise
        record = await probe.finish()
        if record.hidden:
            raise AssertionError("The page was hidden, so it drew nothing and cannot be timed.")
        self._count_writes &= record.writes < _MANY_WRITES
        return record.ms_without_waiting_for_a_frame


async def _compare(turns: Mapping[str, Callable[[], Any]], samples: int) -> Comparison:
    times: dict[str, list[float]] = {name: [] for name in turns}
    for batch in range(_MAX_BATCHES):
        taken = await sample_in_turns(turns, samples=samples, warmups=0 if batch else 1)
        times = {name: times[name] + taken[name] for name in times}
        result = Comparison(times)
        pairs = [result._pair(*pair) for pair in result._pairs()]
        if all(pair["verdict"] != "too noisy to tell" for pair in pairs):
            break
    summaries = {name: summary(taken) for name, taken in times.items()}
    add_result({"kind": "compare", "contestants": summaries, "ratios": pairs}, str(result))
    return result
