"""What a probe recorded, and the figures that follow from it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from ...timing import median
from .cpu_time import Cpu
from .timeline import Threads
from .trace import Trace

NAVIGATED = (
    "The page navigated while it was measured, and what was counted went with it. Measure one "
    "document at a time. To measure a load, make goto() or reload() the block's first action."
)

_WORK_MS = 16  # a shorter gap in the probe's heartbeat may be only a busy machine


class Block(NamedTuple):
    start: float
    end: float
    ms: float  # without the work of the probe and of Playwright


class Record:
    def __init__(
        self, probe: str, raw: dict[str, Any], searches: list[list[float]], slowdown: float
    ) -> None:
        self.probe = probe  # its name in the trace
        self.slowdown = slowdown
        self.cpu: Cpu | None = None  # once the trace has been read
        self.why_no_cpu = ""
        self.profile: dict[str, Any] | None = None
        self.trace: list[dict[str, Any]] = []  # its part, if it has a profile
        self.python: list[tuple[float, str, str]] = raw["python"]  # see python_profiler.py
        self.url: str = raw["url"]
        self.is_load: bool = raw["isLoad"]
        self.hidden: bool = raw["hidden"]
        self.writes: int = raw["writes"]
        self.renders: int = raw["renders"]
        self.render_times: list[float] = raw["renderTimes"]
        self.changes: list[float] = raw["changes"]
        self.actions: list[float] = raw["actions"]
        self.delays: list[float] = raw["delays"]
        self.frames: list[list[float]] = raw["frames"]
        self.elements: list[tuple[str, int]] = raw["elements"]
        self.causes: list[dict[str, Any]] = raw["causes"]
        self._ended: float = raw["ended"]
        self._unfinished: int = raw["unfinished"]
        self.blocks = [
            Block(start, end, max(0, end - start - own - _overlap(start, end, searches)))
            for start, end, own in raw["blocks"]
        ]
        self._own = [(end, own) for _, end, own in raw["blocks"]]
        self._searches = searches

        work = [block for block in self.blocks if block.ms >= _WORK_MS]
        # Before a click, Playwright waits for frames, which is no time of the page's.
        by_input = bool(self.actions) and not (
            self.is_load
            or any(change < self.actions[0] for change in self.changes[:1])
            or any(block.end < self.actions[0] for block in work[:1])
        )
        self.start: float = self.actions[0] if by_input else raw["began"]
        # Some handlers run before the first event that the probe sees: focus, pointerenter.
        for block in work:
            if by_input and block.start < self.start <= block.end:
                before = self.start - block.start - _overlap(block.start, self.start, searches)
                if before >= _WORK_MS:
                    self.start = block.start
        marks = [*self.changes[-1:], *self.actions[-1:], *(block.end for block in work[-1:])]
        if not by_input and not self.changes:
            marks.append(raw["left"])
        last = max(marks)
        self._worked_until = next((b.end for b in self.blocks if b.start <= last <= b.end), last)
        self._paint = next(
            (f for f in self.frames if self.changes and f[1] >= self.changes[-1]), None
        )
        self.end: float = self._paint[1] if self._paint else self._worked_until

    def _since_start(self, time: float) -> float:
        probe = sum(own for end, own in self._own if self.start < end <= time)
        return time - self.start - probe - _overlap(self.start, time, self._searches)

    @property
    def ms(self) -> float:
        return self._since_start(self.end)

    @property
    def ms_without_waiting_for_a_frame(self) -> float:
        """Until all work was done and drawn, as if the frame had come at once."""
        if self._paint is None or self._worked_until >= self._paint[1]:
            return self._since_start(self._worked_until)
        return self.ms - max(0, self._paint[0] - self._worked_until)

    @property
    def longest_block(self) -> Block:
        return max(
            self.blocks, key=lambda block: block.ms, default=Block(self.start, self.start, 0)
        )

    @property
    def frame_wait_ms(self) -> float:
        """How long a frame usually took to come, once it was asked for."""
        return median([wait for _, _, wait in self.frames] or [0])

    @property
    def timers_still_due_ms(self) -> list[float]:
        return self.cpu.timers_still_due_ms if self.cpu else []

    def why_unsettled(self) -> str:
        if self.changes and self._ended - self.changes[-1] < 1000 and self.elements:
            return f"keeps writing to {', '.join(name for name, _ in self.elements[:3])}"
        if self._unfinished:
            return "is waiting for the browser to read a response, a file or a database"
        return "keeps its main thread busy"


def _overlap(start: float, end: float, spans: list[list[float]]) -> float:
    return sum(max(0, min(end, to) - max(start, since)) for since, to in spans)


def add_cpu(records: Iterable[Record], trace: Trace) -> None:
    threads = Threads(trace.events)
    for record in records:
        if trace.problem or "start" not in dict(threads.marks.get(record.probe, ())):
            record.why_no_cpu = trace.problem or "the page has replaced console.timeStamp"
            continue
        cpu = Cpu(threads, record.probe, record.start, record.slowdown)
        if not cpu.is_one_document:
            raise RuntimeError(NAVIGATED)
        if not any("tdur" in task.event for task in cpu.tasks):  # the probe's own would be there
            record.why_no_cpu = "this browser's trace has no tasks with their CPU time"
            continue
        record.cpu = cpu
        if record.profile is not None:
            record.trace = threads.of_process(record.cpu.thread[0], *record.cpu.span)
