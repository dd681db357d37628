"""What makes a user wait, and costs the page's thread nothing: requests, timers, the compositor.

Neither counts nor CPU time see these. The wall clock does, but only where the gap is large.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ...timing import median
from ...timing.verdicts import bad_sample
from ..measuring.record import Record

Pace = Mapping[str, Sequence[float]]  # the samples of each figure

_LEAST_TIMES, _LEAST_MS = 1.5, 100
_WAITS = {"ms": "took", "longest_block_ms": "was blocked for"}


def pace_of(records: Sequence[Record]) -> dict[str, list[float]]:
    return {
        "ms": [round(record.ms, 1) for record in records],
        "longest_block_ms": [round(record.longest_block.ms, 1) for record in records],
        "frames": [len(record.frames) for record in records],
        "frame_wait_ms": [round(record.frame_wait_ms, 1) for record in records],
        "timers_left": [len(record.timers_still_due_ms) for record in records],
    }


def gaps(old: Pace, new: Pace, *, times: float = 1) -> Iterator[tuple[str, str]]:
    """Each way in which `new` is far behind: what it did, and the old figure."""
    times = max(times, _LEAST_TIMES)
    for figure, verb in _WAITS.items():
        if not (before := old.get(figure)) or not (after := new.get(figure)):
            continue
        # A quarter of the samples, so that a stall on every third action is found too.
        far = [ms for ms in after if ms > times * bad_sample(before) + _LEAST_MS]
        if len(far) >= max(len(after) / 4, min(len(after), 3)):
            runs = f" in {len(far)} of {len(after)} runs" * (len(far) < len(after))
            yield f"{verb} {median(far):,.0f} ms{runs}", f"{median(before):,.0f} ms"
    if old.get("frames") and new.get("frames"):
        frames, earlier_frames = median(new["frames"]), median(old["frames"])
        # A page that asks for fewer frames is no slower. A file before format 3 cannot say.
        waits = [median(pace["frame_wait_ms"]) for pace in (old, new) if "frame_wait_ms" in pace]
        if frames * max(times, 2) < earlier_frames and (len(waits) < 2 or waits[1] > 2 * waits[0]):
            yield f"drew {frames:,.0f} frames", f"{earlier_frames:,.0f}"


def left_work_undone(old: Pace, new: Pace) -> bool:
    """Whether `new` leaves more timers behind, whose work no measurement has seen."""
    return "timers_left" in old and min(new["timers_left"]) > max(old["timers_left"])
