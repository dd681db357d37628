"""The text of a failed expectation."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ._record import Record

_COLUMNS = 60
_SHOWN_BLOCK_MS = 4
_MAX_CAUSES = 5


def figure(value: float | None) -> str:
    if value is None:
        return "not observed"
    return f"{value:,}" if isinstance(value, int) else f"{value:,.1f}"


def listed(figures: dict[str, float | None]) -> str:
    return ", ".join(f"{name} {figure(value)}" for name, value in figures.items())


def explanation(record: Record) -> Iterator[str]:
    yield from ("", *_timeline(record))
    if record.elements:
        yield from ("", "Written most:")
        yield from (f"  {writes:>9,}  {name}" for name, writes in record.elements)
    if record.causes:
        yield from ("", "Writes, and what they woke:")
    for cause in record.causes[:_MAX_CAUSES]:
        times = f"  ({cause['times']:,} times)" if cause["times"] > 1 else ""
        yield f"  {cause['write']}{times}"
        yield from (f"      woke {woken}" for woken in cause["woke"])
    if len(record.causes) > _MAX_CAUSES:
        yield f"  and {len(record.causes) - _MAX_CAUSES:,} more"


def _timeline(record: Record) -> Iterator[str]:
    longest = record.longest_block
    start = record.start
    end = max(record.end, longest.end if longest.ms >= _SHOWN_BLOCK_MS else 0, start + 1)

    def line(name: str, mark: str, spans: Iterable[Sequence[float]]) -> str:
        cells = ["."] * _COLUMNS
        for span in spans:
            if span[-1] >= start and span[0] <= end:
                first, last = (
                    min(_COLUMNS - 1, max(0, int((time - start) / (end - start) * _COLUMNS)))
                    for time in (span[0], span[-1])
                )
                cells[first : last + 1] = mark * (last + 1 - first)
        return f"  {name:<8}{''.join(cells)}"

    yield f"  {'':<8}0{f'{end - start:,.0f} ms':>{_COLUMNS - 1}}"
    yield line("input", "^", zip(record.actions))
    yield line("blocked", "#", (b[:2] for b in record.blocks if b.ms >= _SHOWN_BLOCK_MS))
    yield line("renders", "*", zip(record.changes if record.renders else ()))
    yield line("frames", "|", (frame[1:] for frame in record.frames))
