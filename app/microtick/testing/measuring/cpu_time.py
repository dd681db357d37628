"""The CPU time that a page's main thread spent on the page's own work, read from a trace.

Times are in the trace's microseconds, until they are given out as milliseconds.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from .timeline import (
    BY_WALL_CLOCK,
    LAYOUT,
    RENDERING,
    STYLE,
    Span,
    Task,
    Threads,
    data_of,
    label_of,
    span_of,
    tasks_of,
)
from .trace import Event

_BLOCKING_MS = 50


@dataclass
class CpuBlock:
    """Tasks that ran with no heartbeat of the probe's between them."""

    start: float
    end: float = 0
    ms: float = 0
    rendering_ms: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    not_script: list[Span] = field(default_factory=list)  # rendering, and the measuring's own work
    runs_script: bool = False

    def add(self, task: Task, cpu: float, slowdown: float) -> None:
        self.end = span_of(task.event)[1]
        self.ms += cpu * slowdown / 1000
        self.runs_script |= task.runs_script
        self.not_script += task.own_spans(BY_WALL_CLOCK)
        for event in task.rendering():
            self.rendering_ms[RENDERING[event["name"]]] += event.get("tdur", 0) * slowdown / 1000
            self.not_script.append(span_of(event))


class Cpu:
    def __init__(self, threads: Threads, probe: str, began_ms: float, slowdown: float) -> None:
        """`began_ms` is the time of the first action, by the page's clock.

        Each time is multiplied by `slowdown`. Chromium's own throttling would add three times too
        much CPU time on Linux, where it spins, and none on Windows, where it suspends the thread.
        """
        # After a load, these are the new document's.
        marks = dict(threads.marks[probe])
        order = [what for what, _ in threads.marks[probe]]
        # A load may follow the first "start", but neither an action nor another load.
        self.is_one_document = order.count("start") == 1 or (
            order.count("start") == 2 and order[:2] == ["start", "start"]
        )
        first, last = marks["start"], marks["stop"]
        self.thread = first["pid"], first["tid"]
        self.origin = first["ts"] - 1000 * float(label_of(first).split()[-1])  # of the page's clock
        self.frame: str = data_of(first).get("frame", "")
        self.span = first["ts"], last["ts"]
        events = threads.between(first, last)
        self.tasks = tasks_of(events)
        self.blocks = _blocks_of(self.tasks, self.origin + 1000 * began_ms, slowdown)
        self.layouts = sum(event["name"] == LAYOUT for event in events)
        self.styled_elements = sum(
            event["args"].get("elementCount", 0) for event in events if event["name"] == STYLE
        )
        left = marks.get("left", last)
        self.drove_another_page = any(
            first["ts"] < call["ts"] < left["ts"] and call["pid"] != first["pid"]
            for call in threads.protocol_calls
        )
        self.timers_still_due_ms, fired_ms = _timers(events)
        self.longest_timer_ms = max(fired_ms, default=0)

    @property
    def ms(self) -> float:
        return sum((block.ms for block in self.blocks), 0.0)

    @property
    def ran_script(self) -> bool:
        return any(block.runs_script for block in self.blocks)

    @property
    def longest_block(self) -> CpuBlock:
        return max(self.blocks, key=lambda block: block.ms, default=CpuBlock(0, 0, 0.0))

    @property
    def total_blocking_ms(self) -> float:
        return sum((max(0, block.ms - _BLOCKING_MS) for block in self.blocks), 0.0)


def _blocks_of(tasks: list[Task], began: float, slowdown: float) -> list[CpuBlock]:
    blocks: list[CpuBlock] = []
    is_open = False
    for task in tasks:
        if cpu := task.cpu(began):
            if not is_open:
                blocks.append(CpuBlock(task.event["ts"]))
            blocks[-1].add(task, cpu, slowdown)
            is_open = True
        is_open = is_open and not task.is_heartbeat
    return blocks


def _timers(events: list[Event]) -> tuple[list[float], list[float]]:
    """The delays of the timers that were set: those still to fire, and those that fired."""
    fired = []
    pending: dict[object, float] = {}
    for event in events:
        data = data_of(event)
        timer = data.get("frame"), data.get("timerId")
        if event["name"] == "TimerInstall":
            pending[timer] = data["timeout"]
        elif event["name"] in ("TimerFire", "TimerRemove") and timer in pending:
            fired += [pending.pop(timer)] * (event["name"] == "TimerFire")
    return sorted(pending.values()), fired
