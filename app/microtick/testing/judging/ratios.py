"""The result of compare and of compare_pages: ratios, and what may be concluded from them."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from ...timing import summary
from ...timing.verdicts import FASTER, NOISY, Judged, Ratio, by_cpu_time, by_wall_clock
from ..explaining.failure_text import explanation
from ..measuring.probe import is_number
from ..measuring.record import Record


class Comparison:
    """The times of contestants that took turns on one page."""

    _judge = staticmethod(by_wall_clock)
    _UNIT = "ms"

    def __init__(self, samples: Mapping[str, list[float]]) -> None:
        self._samples = samples
        self.medians = {name: summary(taken)["median_ms"] for name, taken in samples.items()}
        self.cpu_medians: dict[str, float] = {}  # where the browser reports CPU time
        self._judged: dict[tuple[str, str], Judged] = {}  # each may take 2,000 resamplings
        self._explained: Mapping[str, Record] = {}

    def _pair(self, name: str, than: str) -> dict[str, Any]:
        if name == than or not {name, than} <= self._samples.keys():
            raise ValueError(f"Name two of {', '.join(self._samples)}, not {name!r} and {than!r}.")
        if (name, than) not in self._judged:
            self._judged[name, than] = self._judge(self._samples[than], self._samples[name])
        return {"name": name, "than": than, **self._judged[name, than]}

    def ratio(self, name: str, *, than: str) -> Ratio:
        """How many times as fast `name` is, as `ratio`, with its interval, `low` to `high`."""
        found = self._pair(name, than)
        return {"ratio": found["ratio"], "low": found["low"], "high": found["high"]}

    def verdict(self, name: str, *, than: str) -> str:
        """One of "faster", "slower", "no difference" and "too noisy to tell"."""
        return str(self._pair(name, than)["verdict"])

    def expect_faster(self, name: str, *, than: str, times: float = 1) -> None:
        """Raise AssertionError unless the whole interval says that it is so."""
        __tracebackhide__ = True
        if not (is_number(times) and times >= 1):
            raise ValueError(f"times must be a number from 1 up, not {times!r}")
        found, verdict = self.ratio(name, than=than), self.verdict(name, than=than)
        if verdict == FASTER and found["low"] >= times:
            return
        claim = f"{times:g} times as fast as {than}" if times > 1 else f"faster than {than}"
        if verdict in (FASTER, NOISY) and found["high"] >= times:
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
        if found["low"] <= 1 + by or self.verdict(than, than=name) != FASTER:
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

    _judge = staticmethod(by_cpu_time)
    _UNIT = "ms of CPU time"
