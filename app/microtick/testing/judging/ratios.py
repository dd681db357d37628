"""The result of compare and of compare_pages: ratios, and what may be concluded from them."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from ...timing import Ratio, likely_ratio, summary
from ..explaining.failure_text import explanation
from ..measuring.probe import is_number
from ..measuring.record import Record
from .paired import paired_ratio


class Comparison:
    """The times of contestants that took turns on one page."""

    _MAX_EQUAL_RATIO = 1.25
    _UNIT = "ms"

    def __init__(self, samples: Mapping[str, list[float]]) -> None:
        self._samples = samples
        self.medians = {name: summary(taken)["median_ms"] for name, taken in samples.items()}
        self.cpu_medians: dict[str, float] = {}  # where the browser reports CPU time
        self._ratios: dict[tuple[str, str], Ratio] = {}  # each takes 2,000 resamplings
        self._explained: Mapping[str, Record] = {}

    def _ratio(self, slow: list[float], fast: list[float]) -> Ratio:
        return likely_ratio(slow, fast)

    def _is_a_difference(self, found: Ratio) -> bool:
        return found["low"] > 1.1  # the order of turns alone can make one smaller than this

    def ratio(self, name: str, *, than: str) -> Ratio:
        """How many times as fast `name` is, as `ratio`, with its interval, `low` to `high`."""
        if name == than or not {name, than} <= self._samples.keys():
            raise ValueError(f"Name two of {', '.join(self._samples)}, not {name!r} and {than!r}.")
        if (name, than) not in self._ratios:
            self._ratios[name, than] = self._ratio(self._samples[than], self._samples[name])
        return self._ratios[name, than].copy()

    def verdict(self, name: str, *, than: str) -> str:
        """One of "faster", "slower", "no difference" and "too noisy to tell"."""
        found = self.ratio(name, than=than)
        if self._is_a_difference(found):
            return "faster"
        if self._is_a_difference(self.ratio(than, than=name)):
            return "slower"
        alike = found["low"] >= 1 / self._MAX_EQUAL_RATIO and found["high"] <= self._MAX_EQUAL_RATIO
        return "no difference" if alike else "too noisy to tell"

    def expect_faster(self, name: str, *, than: str, times: float = 1) -> None:
        """Raise AssertionError unless the whole interval says that it is so."""
        __tracebackhide__ = True
        if not (is_number(times) and times >= 1):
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

    def expect_no_slower(self, name: str, *, than: str, by: float = 0) -> None:
        """Raise AssertionError if `name` is surely slower by more than the fraction `by`."""
        __tracebackhide__ = True
        if not (is_number(by) and by >= 0):
            raise ValueError(f"by must be a fraction from 0 up, such as 0.05, not {by!r}")
        found = self.ratio(than, than=name)
        if found["low"] <= 1 + by or not self._is_a_difference(found):
            return
        slower, least, most = (
            f"{r - 1:.0%}" for r in (found["ratio"], found["low"], found["high"])
        )
        fault = (
            f"{name} is {slower} slower than {than} ({least} to {most}), and {by:.0%} is allowed."
        )
        lines = [fault, "", str(self)]
        if record := self._explained.get(name):
            lines += ["", f"One more run of {name}, with the profiler:", *explanation(record, name)]
        raise AssertionError("\n".join(lines))

    def _pairs(self) -> list[tuple[str, str]]:
        """Each two names, the faster first."""
        return list(combinations(sorted(self.medians, key=self.medians.__getitem__), 2))

    def _pair(self, name: str, than: str) -> dict[str, Any]:
        verdict = self.verdict(name, than=than)
        return {"name": name, "than": than, **self.ratio(name, than=than), "verdict": verdict}

    def _times_of(self, name: str) -> str:
        taken, cpu = self._samples[name], self.cpu_medians.get(name)
        beside = f", and {cpu:,.1f} ms of CPU time" if self._UNIT == "ms" and cpu else ""
        return (
            f"{name}: {self.medians[name]:,.1f} {self._UNIT}, the median of {len(taken)} "
            f"({min(taken):,.1f} to {max(taken):,.1f}){beside}"
        )

    def __str__(self) -> str:
        lines = [self._times_of(name) for name in self._samples]
        text = (
            "{name} against {than}: {verdict}, "
            "{ratio:,.2f} times as fast ({low:,.2f} to {high:,.2f})"
        )
        return "\n".join(lines + [text.format_map(self._pair(*pair)) for pair in self._pairs()])

    __repr__ = __str__


class PageComparison(Comparison):
    """The CPU times of pages that took turns at one action. Each turn's samples are a pair."""

    _MAX_EQUAL_RATIO = 1.06
    _UNIT = "ms of CPU time"

    def _ratio(self, slow: list[float], fast: list[float]) -> Ratio:
        return paired_ratio(slow, fast)

    def _is_a_difference(self, found: Ratio) -> bool:
        return found["low"] > 1 and found["ratio"] > 1.03  # two copies of a page differ by less
