"""The text of a failed expectation."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TypedDict

from ..measuring.record import Record
from . import trace_file

_COLUMNS = 60
_SHOWN_BLOCK_MS = 4
_MAX_CAUSES = 5
_MARKS = {"input": "^", "blocked": "#", "renders": "*", "frames": "|"}
_MOST_SPANS = 500


class Timeline(TypedDict):
    ms: float
    lanes: dict[str, list[tuple[float, float]]]  # from and to, in ms since the first action


def figure(value: float | None) -> str:
    if value is None:
        return "not observed"
    return f"{value:,}" if isinstance(value, int) else f"{value:,.1f}"


def listed(figures: Mapping[str, float | None]) -> str:
    return ", ".join(f"{name} {figure(value)}" for name, value in figures.items())


def explanation(record: Record, name: str | None) -> Iterator[str]:
    yield from ("", *_drawn(timeline(record)), *writes(record))
    if record.trace:
        yield from ("", trace_file.keep(record, name))


def writes(record: Record) -> Iterator[str]:
    if record.elements:
        yield from ("", "Written most:")
        yield from (f"  {count:>9,}  {name}" for name, count in record.elements)
    if record.causes:
        yield from ("", "Writes, and what they woke:")
    for cause in record.causes[:_MAX_CAUSES]:
        times = f"  ({cause['times']:,} times)" if cause["times"] > 1 else ""
        yield f"  {cause['write']}{times}"
        yield from (f"      woke {woken}" for woken in cause["woke"])
    if len(record.causes) > _MAX_CAUSES:
        yield f"  and {len(record.causes) - _MAX_CAUSES:,} more"


def timeline(record: Record) -> Timeline:
    longest = record.longest_block
    start = record.start
    end = max(record.end, longest.end if longest.ms >= _SHOWN_BLOCK_MS else 0, start + 1)
    lanes = {
        "input": [(time, time) for time in record.actions],
        "blocked": [(b.start, b.end) for b in record.blocks if b.ms >= _SHOWN_BLOCK_MS],
        "renders": [(time, time) for time in record.render_times],
        "frames": [(painted, painted) for _, painted, _ in record.frames],
    }

    def within(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
        seen = [(max(a, start), min(b, end)) for a, b in spans if b >= start and a <= end]
        seen.sort(key=lambda span: span[0] - span[1])  # so that the longest are kept
        return sorted((round(a - start, 1), round(b - start, 1)) for a, b in seen[:_MOST_SPANS])

    return {"ms": end - start, "lanes": {name: within(spans) for name, spans in lanes.items()}}


def _drawn(shown: Timeline) -> Iterator[str]:
    length = f"{shown['ms']:,.0f} ms"
    yield f"  {'':<8}0{length:>{_COLUMNS - 1}}"
    for name, spans in shown["lanes"].items():
        cells = ["."] * _COLUMNS
        for span in spans:
            first, last = (min(_COLUMNS - 1, int(time / shown["ms"] * _COLUMNS)) for time in span)
            cells[first : last + 1] = _MARKS[name] * (last + 1 - first)
        yield f"  {name:<8}{''.join(cells)}"
