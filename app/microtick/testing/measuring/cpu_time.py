"""The CPU time that a page's main thread spent on the page's own work, read from a trace.

Times are in the trace's microseconds, until they are given out as milliseconds.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field

from .in_page import OWN_SCRIPTS
from .trace import Event

_PROBE = f"{OWN_SCRIPTS}probe.js"
_PROTOCOL = "DevToolsSession::DispatchProtocolCommand"  # a call of Playwright's, or of ours
_STYLE_AND_LAYOUT = ("UpdateLayoutTree", "Layout")
_SMALL_US = 2000  # Playwright needs less for a call that runs none of the page's code
_IDLE_US = 100  # the browser needs less for a task that does nothing
_BLOCKING_MS = 50


def _data(event: Event) -> Event:
    return event.get("args", {}).get("data") or {}


def _label(event: Event) -> str:
    return _data(event).get("message", "") if event["name"] == "TimeStamp" else ""


def _end(event: Event) -> float:
    end: float = event["ts"] + event.get("dur", 0)
    return end


class Threads:
    """A trace's events, sorted out once for all the measurements that share it."""

    def __init__(self, events: list[Event]) -> None:
        self.events: dict[tuple[int, int], list[Event]] = defaultdict(list)
        # What was marked in each run of a probe, by the probe's name and the run's number.
        self.marks: dict[str, list[tuple[str, Event]]] = {}
        unfinished: dict[str, list[tuple[str, Event]]] = defaultdict(list)
        self.protocol_calls: list[Event] = []
        self._all = sorted(events, key=lambda event: (event["ts"], -event.get("dur", 0)))
        for event in self._all:
            if event["ph"] in ("X", "I"):
                self.events[event["pid"], event["tid"]].append(event)
            if event["name"] == _PROTOCOL and event["ph"] == "X":
                self.protocol_calls.append(event)
            elif (label := _label(event)).startswith("microtick.probe."):
                probe, what, *detail = label.split()
                unfinished[probe].append((what, event))
                if what == "stop":
                    self.marks[f"{probe} {detail[0]}"] = unfinished.pop(probe)

    def of_process(self, pid: int, start: float, end: float) -> list[Event]:
        """With the names of all processes and threads."""
        return [
            event
            for event in self._all
            if event["ph"] == "M" or (event["pid"] == pid and start <= event["ts"] <= end)
        ]

    def between(self, first: Event, last: Event) -> list[Event]:
        """What began on their thread after the first, and until the last."""
        events = self.events[first["pid"], first["tid"]]
        start, end = (
            find(events, event["ts"], key=lambda each: each["ts"])
            for find, event in ((bisect_right, first), (bisect_left, last))
        )
        return events[start:end]


@dataclass
class _Task:
    event: Event
    inside: list[Event] = field(default_factory=list)

    def _calls(self, *, of_the_probe: bool) -> list[Event]:
        return [
            event
            for event in self.inside
            if event["name"] == "FunctionCall"
            and (_data(event).get("url") == _PROBE) == of_the_probe
        ]

    def _own_spans(self) -> list[tuple[float, float]]:
        """Where the probe ran, or Playwright searched, by the thread's clock. None overlap."""
        spans = [(e["tts"], e["tts"] + e.get("tdur", 0)) for e in self._calls(of_the_probe=True)]
        marks = [e["tts"] for e in self.inside if _label(e).startswith("microtick.search")]
        spans += zip(marks[::2], marks[1::2], strict=False)
        separate: list[tuple[float, float]] = []
        for start, end in sorted(spans):
            if not separate or start >= separate[-1][1]:
                separate.append((start, end))
        return separate

    @property
    def is_heartbeat(self) -> bool:
        calls = self._calls(of_the_probe=True)
        return any(_data(call).get("functionName") == "heartbeat" for call in calls)

    @property
    def runs_script(self) -> bool:
        is_a_call = any(event["name"] == _PROTOCOL for event in self.inside)
        return is_a_call or bool(self._calls(of_the_probe=False))

    @property
    def style_and_layout(self) -> list[Event]:
        outermost: list[Event] = []
        for event in self.inside:
            if event["name"] in _STYLE_AND_LAYOUT and not (
                outermost and event["ts"] < _end(outermost[-1])
            ):
                outermost.append(event)
        return outermost

    def cpu(self, began: float) -> float:
        """Without the measuring's own. `began` is the time of the first action."""
        left: float = self.event.get("tdur", 0)
        for start, end in self._own_spans():
            # The page owed this layout anyway. Playwright has only made it come sooner.
            owed = (e for e in self.style_and_layout if start <= e.get("tts", 0) < end)
            left -= end - start - sum(event.get("tdur", 0) for event in owed)
        names = {event["name"] for event in self.inside}
        is_only_ours = not self._calls(of_the_probe=False) and names.isdisjoint(
            (*_STYLE_AND_LAYOUT, "Paint")
        )
        if (_end(self.event) < began) or (
            is_only_ours and not names.isdisjoint((_PROTOCOL, "FunctionCall"))
        ):
            return left if left >= _SMALL_US else 0
        return max(left, 0) if names or left >= _IDLE_US else 0


@dataclass
class CpuBlock:
    """Tasks that ran with no heartbeat of the probe's between them."""

    start: float
    end: float = 0
    ms: float = 0
    style_and_layout_ms: float = 0
    runs_script: bool = False


class Cpu:
    def __init__(self, threads: Threads, probe: str, began_ms: float) -> None:
        """`began_ms` is the time of the first action, by the page's clock."""
        # After a load, these are the new document's.
        marks = dict(threads.marks[probe])
        order = [what for what, _ in threads.marks[probe]]
        # A load may follow the first "start", but neither an action nor another load.
        self.is_one_document = order.count("start") == 1 or (
            order.count("start") == 2 and order[:2] == ["start", "start"]
        )
        first, last = marks["start"], marks["stop"]
        self.thread = first["pid"], first["tid"]
        self.origin = first["ts"] - 1000 * float(_label(first).split()[-1])  # of the page's clock
        self.frame: str = _data(first).get("frame", "")
        self.span = first["ts"], last["ts"]
        events = threads.between(first, last)
        self._blocks = _blocks_of(_tasks_of(events), self.origin + 1000 * began_ms)
        left = marks.get("left", last)
        self.drove_another_page = any(
            first["ts"] < call["ts"] < left["ts"] and call["pid"] != first["pid"]
            for call in threads.protocol_calls
        )
        self.timers_still_due_ms = _timers_still_due(events)

    @property
    def ms(self) -> float:
        return sum((block.ms for block in self._blocks), 0.0)

    @property
    def ran_script(self) -> bool:
        return any(block.runs_script for block in self._blocks)

    @property
    def longest_block(self) -> CpuBlock:
        return max(self._blocks, key=lambda block: block.ms, default=CpuBlock(0, 0, 0.0))

    @property
    def total_blocking_ms(self) -> float:
        return sum((max(0, block.ms - _BLOCKING_MS) for block in self._blocks), 0.0)


def _tasks_of(events: list[Event]) -> list[_Task]:
    tasks: list[_Task] = []
    for event in events:
        if tasks and event["ts"] < _end(tasks[-1].event):
            tasks[-1].inside.append(event)
        elif event["name"] == "RunTask":
            tasks.append(_Task(event))
    return tasks


def _blocks_of(tasks: list[_Task], began: float) -> list[CpuBlock]:
    blocks: list[CpuBlock] = []
    is_open = False
    for task in tasks:
        if cpu := task.cpu(began):
            if not is_open:
                blocks.append(CpuBlock(task.event["ts"]))
            block, is_open = blocks[-1], True
            block.end = _end(task.event)
            block.ms += cpu / 1000
            block.runs_script |= task.runs_script
            block.style_and_layout_ms += sum(e.get("tdur", 0) for e in task.style_and_layout) / 1000
        is_open = is_open and not task.is_heartbeat
    return blocks


def _timers_still_due(events: list[Event]) -> list[float]:
    """The delay of each timer that was set, and had neither fired nor been cleared at the end."""
    pending: dict[object, float] = {}
    for event in events:
        data = _data(event)
        timer = data.get("frame"), data.get("timerId")
        if event["name"] == "TimerInstall":
            pending[timer] = data["timeout"]
        elif event["name"] in ("TimerFire", "TimerRemove"):
            pending.pop(timer, None)
    return sorted(pending.values())
