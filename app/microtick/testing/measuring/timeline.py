"""Finds a probe's run in a trace, and sorts its events into tasks. Times are in microseconds."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from .in_page import OWN_SCRIPTS
from .trace import Event

STYLE, LAYOUT = "UpdateLayoutTree", "Layout"
RENDERING = {STYLE: "style", LAYOUT: "layout", "PrePaint": "paint", "Paint": "paint"}
BY_CPU, BY_WALL_CLOCK = ("tts", "tdur"), ("ts", "dur")  # the keys of an event's start and length
_PROBE = f"{OWN_SCRIPTS}probe.js"
_PROTOCOL = "DevToolsSession::DispatchProtocolCommand"  # a call of Playwright's, or of ours
_SMALL_US = 2000  # Playwright needs less for a call that runs none of the page's code
_IDLE_US = 100  # the browser needs less for a task that does nothing

Span = tuple[float, float]


def data_of(event: Event) -> Event:
    return event.get("args", {}).get("data") or {}


def label_of(event: Event) -> str:
    return data_of(event).get("message", "") if event["name"] == "TimeStamp" else ""


def span_of(event: Event, clock: tuple[str, str] = BY_WALL_CLOCK) -> Span:
    start = event.get(clock[0], 0)
    return start, start + event.get(clock[1], 0)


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
            elif (label := label_of(event)).startswith("microtick.probe."):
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
class Task:
    event: Event
    inside: list[Event] = field(default_factory=list)

    def _calls(self, *, of_the_probe: bool) -> list[Event]:
        return [
            event
            for event in self.inside
            if event["name"] == "FunctionCall"
            and (data_of(event).get("url") == _PROBE) == of_the_probe
        ]

    def own_spans(self, clock: tuple[str, str]) -> list[Span]:
        """Where the probe ran, or Playwright searched or took a snapshot. None overlap."""

        def marks(label: str) -> list[float]:
            return [event[clock[0]] for event in self.inside if label_of(event) == label]

        spans = [span_of(call, clock) for call in self._calls(of_the_probe=True)]
        searches = marks("microtick.search")
        spans += zip(searches[::2], searches[1::2], strict=False)
        # The rest of a snapshot's task sends it to Playwright.
        spans += [(start, span_of(self.event, clock)[1]) for start in marks("microtick.snapshot")]
        separate: list[Span] = []
        for start, end in sorted(spans):
            if not separate or start >= separate[-1][1]:
                separate.append((start, end))
        return separate

    @property
    def is_heartbeat(self) -> bool:
        calls = self._calls(of_the_probe=True)
        return any(data_of(call).get("functionName") == "heartbeat" for call in calls)

    @property
    def runs_script(self) -> bool:
        is_a_call = any(event["name"] == _PROTOCOL for event in self.inside)
        return is_a_call or bool(self._calls(of_the_probe=False))

    def rendering(self) -> Iterator[Event]:
        """Its outermost events of style, layout and paint."""
        end = 0.0
        for event in self.inside:
            if event["name"] in RENDERING and event["ts"] >= end:
                end = span_of(event)[1]
                yield event

    def cpu(self, began: float) -> float:
        """Without the measuring's own. `began` is the time of the first action."""
        left: float = self.event.get("tdur", 0)
        for start, end in self.own_spans(BY_CPU):
            # The page owed this layout anyway. Playwright has only made it come sooner.
            owed = (event for event in self.rendering() if start <= event.get("tts", 0) < end)
            left -= end - start - sum(event.get("tdur", 0) for event in owed)
        names = {event["name"] for event in self.inside}
        is_only_ours = not self._calls(of_the_probe=False) and names.isdisjoint(
            (STYLE, LAYOUT, "Paint")
        )
        if (span_of(self.event)[1] < began) or (
            is_only_ours and not names.isdisjoint((_PROTOCOL, "FunctionCall"))
        ):
            return left if left >= _SMALL_US else 0
        return max(left, 0) if names or left >= _IDLE_US else 0


def tasks_of(events: list[Event]) -> list[Task]:
    tasks: list[Task] = []
    for event in events:
        if tasks and event["ts"] < span_of(tasks[-1].event)[1]:
            tasks[-1].inside.append(event)
        elif event["name"] == "RunTask":
            tasks.append(Task(event))
    return tasks
