"""The result of compare and of compare_pages: ratios, and what may be concluded from them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations
from typing import Any

from ...timing import summary
from ...timing.verdicts import (
    FASTER,
    NOISY,
    SLOWER,
    Judged,
    Ratio,
    by_cpu_time,
    by_wall_clock,
    fastest_quarter,
)
from ..explaining.differences import differences
from ..explaining.failure_text import explanation
from ..explaining.hot_functions import cpu_costs
from ..measuring.probe import is_number
from ..measuring.record import Record
from .bounds import check_fraction
from .entry import Entry
from .gaps import Pace, gaps, left_work_undone

_NOTICED_MS = 50


class Comparison:
    """The times of contestants that took turns on one page."""

    def __init__(self, samples: Mapping[str, list[float]]) -> None:
        self._samples = samples
        self.medians = {name: summary(taken)["median_ms"] for name, taken in samples.items()}
        self.cpu_medians: dict[str, float] = {}  # where the browser reports CPU time
        self._judged: dict[tuple[str, str], Judged] = {}  # each may take 1,000 resamplings
        self._entry = Entry()

    def _judge(self, name: str, than: str) -> Judged:
        return by_wall_clock(self._samples[than], self._samples[name])

    def _pair(self, name: str, than: str) -> dict[str, Any]:
        if name == than or not {name, than} <= self._samples.keys():
            raise ValueError(f"Name two of {', '.join(self._samples)}, not {name!r} and {than!r}.")
        if (name, than) not in self._judged:
            self._judged[name, than] = self._judge(name, than)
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
        if verdict == FASTER and (found["low"] >= times or times == 1):
            return
        claim = f"{times:g} times as fast as {than}" if times > 1 else f"faster than {than}"
        if verdict in (FASTER, NOISY) and found["high"] >= times:
            fault = f"It is too noisy to tell whether {name} is {claim}. Take more samples."
        else:
            fault = f"{name} is not {claim}."
        raise self._entry.failure([fault, "", *str(self).splitlines()])

    def expect_no_slower(self, name: str, *, than: str, by: float = 0) -> None:
        """Raise AssertionError if `name` is surely slower by more than the fraction `by`."""
        __tracebackhide__ = True
        check_fraction(by)
        if faults := list(self._faults(name, than, by)):
            lines = [*faults, "", *str(self).splitlines(), *self._explanation(name, than)]
            raise self._entry.failure(lines)
        if self.verdict(name, than=than) == NOISY and self.ratio(than, than=name)["high"] > 1 + by:
            self._entry.too_noisy(f"{name} is slower than {than}")

    def _faults(self, name: str, than: str, by: float) -> Iterator[str]:
        found = self.ratio(than, than=name)
        if found["low"] > 1 + by and self._is_slower_by_ratio(name, than):
            slower, least, most = (
                f"{r - 1:.0%}" for r in (found["ratio"], found["low"], found["high"])
            )
            allowed = f"and {by:.0%} is allowed"
            yield f"{name} is {slower} slower than {than} ({least} to {most}), {allowed}."

    def _is_slower_by_ratio(self, name: str, than: str) -> bool:
        return self.verdict(name, than=than) == SLOWER

    def _explanation(self, name: str, than: str) -> Iterator[str]:
        return iter(())

    def _pairs(self) -> list[tuple[str, str]]:
        """Each two names, the faster first."""
        return list(combinations(sorted(self.medians, key=self.medians.__getitem__), 2))

    def _times_of(self, name: str) -> str:
        taken, cpu = self._samples[name], self.cpu_medians.get(name)
        return (
            f"{name}: {self.medians[name]:,.1f} ms, the median of {len(taken)} "
            f"({min(taken):,.1f} to {max(taken):,.1f})"
            + (f", and {cpu:,.1f} ms of CPU time" if cpu else "")
        )

    def _verdicts(self) -> list[str]:
        text = "{name} against {than}: {verdict}, "
        text += "{ratio:,.2f} times as fast ({low:,.2f} to {high:,.2f})"
        return [text.format_map(self._pair(*pair)) for pair in self._pairs()]

    def __str__(self) -> str:
        return "\n".join([*map(self._times_of, self._samples), *self._verdicts()])

    __repr__ = __str__


class PageComparison(Comparison):
    """The CPU times of pages that took turns at one action. Each turn's samples are a pair.

    A large gap by the wall clock, or in frames, makes a page slower whatever its CPU time.
    """

    def __init__(self, samples: Mapping[str, list[float]], paces: Mapping[str, Pace]) -> None:
        super().__init__(samples)
        self._paces = paces
        self._profiled: dict[str, list[Record]] = {}
        self._by_cpu_time = cache(lambda name, than: by_cpu_time(samples[than], samples[name]))

    def _gaps(self, name: str, than: str, by: float = 0) -> list[str]:
        found = gaps(self._paces[than], self._paces[name], times=1 + by)
        return [f"{name} {did}, and {than} {other}." for did, other in found]

    def _judge(self, name: str, than: str) -> Judged:
        judged = self._by_cpu_time(name, than)
        if self._gaps(name, than) or judged["verdict"] == SLOWER:
            return judged | {"verdict": SLOWER}
        if self._is_unfinished(name, than):
            return judged | {"verdict": NOISY}
        return judged | {"verdict": FASTER} if self._gaps(than, name) else judged

    def _is_unfinished(self, name: str, than: str) -> bool:
        return left_work_undone(self._paces[than], self._paces[name])

    def _is_slower_by_ratio(self, name: str, than: str) -> bool:
        return self._by_cpu_time(name, than)["verdict"] == SLOWER

    def _faults(self, name: str, than: str, by: float) -> Iterator[str]:
        yield from self._gaps(name, than, by)
        yield from super()._faults(name, than, by)

    def _explanation(self, name: str, than: str) -> Iterator[str]:
        if not self._profiled:
            return
        theirs, own = self._profiled[than], self._profiled[name]
        yield from ("", f"From {len(own)} more turns, made with the profiler:")
        waited = [
            max(r.cpu.longest_timer_ms if r.cpu else 0 for r in runs) for runs in (theirs, own)
        ]
        if waited[1] > 2 * waited[0] + _NOTICED_MS:
            yield f"{name} waited for a timer of {waited[1]:,} ms."
        # Beside a wait, a few ms more of CPU time would be a false lead.
        more_ms = self.medians[name] - self.medians[than]
        if more_ms > _NOTICED_MS or not self._gaps(name, than):
            old, new = (
                {"functions": {"cpu_ms": [cost.as_row() for cost in cpu_costs(runs)]}}
                for runs in (theirs, own)
            )
            yield from differences(old, new, f"on {than}")
        yield from explanation(max(own, key=lambda record: record.ms), name)

    def _times_of(self, name: str) -> str:
        taken = self._samples[name]
        return (
            f"{name}: {fastest_quarter(taken):,.1f} ms of CPU time in the fastest quarter of "
            f"{len(taken)} turns (all: {min(taken):,.1f} to {max(taken):,.1f})"
        )

    def _verdicts(self) -> list[str]:
        """Each page against those that were named before it."""
        lines = []
        for than, name in combinations(self._samples, 2):
            cpu = "{ratio:,.2f} times the CPU time ({low:,.2f} to {high:,.2f})"
            lines.append(
                f"{name} against {than}: {self.verdict(name, than=than)}. "
                f"It took {cpu.format_map(self.ratio(than, than=name))}."
            )
            for one, other in ((name, than), (than, name)):
                lines += self._gaps(one, other)
                if self._is_unfinished(one, other):
                    lines.append(f"{one} leaves a later timer, whose work was not measured.")
        return lines
