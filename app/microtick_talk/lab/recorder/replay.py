"""Turns events into what could be seen at each step. Plain Python: nothing runs again."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import pairwise

from .events import STEPS, Event

# HTML makes a timer wait at least this long once timers are nested this deep.
_CLAMP_MS, _CLAMP_DEPTH = 4, 5


@dataclass(frozen=True)
class Job:
    """A callback, and where it waits or last waited."""

    number: int | None
    kind: str
    place: str
    name: str | None = None
    line: int | None = None  # that scheduled it
    delay: float | None = None
    inferred: bool = False  # its place was worked out, and not seen


def _unscheduled(start: Event) -> Job:
    """A callback that is seen only as it starts: a listener, or a microtask of the engine's."""
    if "kind" in start:
        return Job(None, start["kind"], "microtask", start["name"], inferred=True)
    return Job(None, "browser", "task", inferred=True)


@dataclass
class Moment:
    """The state just after `event`."""

    event: Event
    subject: Job | None = None  # the callback that the event is about
    running: Job | None = None
    stack: list[tuple[str, int]] = field(default_factory=list)  # name and line, outermost first
    # Under a loop that the program runs itself: the callback and the frames that started it.
    beneath: list[tuple[Job, list[tuple[str, int]]]] = field(default_factory=list)
    waiting: dict[int | None, Job] = field(default_factory=dict)  # in order of arrival
    output: list[str] = field(default_factory=list)
    writes: list[Event] = field(default_factory=list)  # since the last flush ended
    folded_writes: int = 0  # further ones, which were only counted
    previous: str = ""  # the type of the event before, if that was about the same callback
    returned: str = ""  # the function that has just left the stack
    has_paused: bool = False  # that function will go on later
    was_idle_call: bool = False  # in a brief replay: nothing moved or showed during that call
    dom: list[str] = field(default_factory=list)  # each text that was written to the DOM
    painted: list[str] = field(default_factory=list)  # each text that reached the screen

    @property
    def line(self) -> int | None:
        return self.stack[-1][1] if self.stack else None

    @property
    def is_unpainted(self) -> bool:
        return self.dom[-1:] != self.painted[-1:]

    @property
    def write_count(self) -> int:
        return len(self.writes) + self.folded_writes

    def queue(self, place: str) -> list[Job]:
        return [job for job in self.waiting.values() if job.place == place]

    def advance(self, event: Event) -> None:
        number = event.get("job")
        self.previous = self.event["type"] if self.event.get("job") == number else ""
        self.event, self.subject = event, None
        match event["type"]:
            case "schedule":
                fields = (event[key] for key in ("kind", "place", "name", "line", "delay"))
                self._put(Job(number, *fields))
            case "ready" if number in self.waiting:
                inferred = event.get("inferred", False)
                self._put(replace(self.waiting.pop(number), place="microtask", inferred=inferred))
            case "due" if number in self.waiting:
                self._put(replace(self.waiting.pop(number), place="task", inferred=True))
            case "cancel":
                self.subject = self.waiting.pop(number, self.running)
            case "start":
                if self.running is not None:
                    self.beneath.append((self.running, self.stack))
                    self.stack = []
                self.subject = self.running = job = self.waiting.pop(number, _unscheduled(event))
                self.has_paused = False
                if job.kind == "interval":
                    self.waiting[number] = replace(job, place="timer", inferred=False)
            case "end":
                self.subject = self.running
                self.running, self.stack = self.beneath.pop() if self.beneath else (None, [])
                if self.subject is not None and self.subject.kind == "flush":
                    self.writes, self.folded_writes = [], 0
            case "call":
                self.stack.append((event["name"], event["line"]))
            case "line" if self.stack:
                self.stack[-1] = (self.stack[-1][0], event["line"])
            case "return" if self.stack:
                self.returned, self.has_paused = self.stack.pop()[0], event["suspended"]
            case "unfold":
                own = event["stack"][sum(len(frames) for _, frames in self.beneath) :]
                self.stack, self.has_paused = [(name, line) for name, line in own], False
                if writes := event.get("writes"):  # the values that were seen are out of date
                    self.writes, self.folded_writes = [], self.write_count + writes
            case "dom":
                self.dom.append(event["text"])
            case "paint":
                self.painted.append(event["text"])
            case "print":
                self.output.append(event["text"])
            case "write":
                self.writes.append(event)
            case "cut":  # from here on, they would be out of date
                self.running, self.stack, self.waiting, self.writes = None, [], {}, []
                self.beneath, self.folded_writes = [], 0

    def _put(self, job: Job) -> None:
        self.subject = self.waiting[job.number] = job


def _with_due(events: Iterable[Event]) -> Iterator[Event]:
    """Adds the moment at which each timer's time is up, which no browser tells."""
    timers: dict[int, tuple[Event, int]] = {}  # each with how deeply it is nested
    armed: set[int] = set()
    times: list[tuple[float, int, int]] = []
    depth = 0

    def arm(timer: Event, now: float) -> None:
        delay = max(timer["delay"], _CLAMP_MS if depth > _CLAMP_DEPTH else 0)
        timers[timer["job"]] = (timer, depth + 1)
        armed.add(timer["job"])
        heappush(times, (now + delay, timer["job"], depth + 1))

    for event in events:
        kind, job, now = event["type"], event.get("job"), event["t"]
        while times and times[0][0] <= now:
            time, number, nesting = heappop(times)
            if number in armed and timers[number][1] == nesting:
                armed.remove(number)
                yield {"type": "due", "t": time, "job": number}
        if kind == "schedule" and event["place"] == "timer":
            arm(event, now)
        elif kind == "cancel":
            armed.discard(event["job"])
        elif kind == "cut":
            armed.clear()
        elif kind == "start":
            if job in armed:  # the browser's clock is coarser than ours
                armed.remove(job)
                yield {"type": "due", "t": now, "job": job}
            timer, depth = timers.get(event["job"], (None, 0))
            if timer is not None and timer["kind"] == "interval":
                arm(timer, now)
        yield event


def _with_fold_times(events: Iterable[Event]) -> list[Event]:
    """Gives each fold that has ended its length in `ms`."""
    timed = list(events)
    folds = [at for at, event in enumerate(timed) if event["type"] in ("fold", "unfold")]
    for first, last in zip(folds[::2], folds[1::2], strict=False):
        timed[first] = timed[first] | {"ms": timed[last]["t"] - timed[first]["t"]}
    return timed


def _inside_folds(events: list[Event]) -> Iterator[int]:
    """The steps that a fold stands for: those of its stretch, from the first line that repeats."""
    lines: set[int] = set()
    repeats: list[int] = []
    for at, event in enumerate(events):
        kind = event["type"]
        if kind in STEPS:
            if repeats or (kind == "line" and event["line"] in lines):
                repeats.append(at)
            elif kind == "line":
                lines.add(event["line"])
        elif kind not in ("due", "ready"):
            yield from repeats if kind == "fold" else [at] if kind == "unfold" else ()
            lines, repeats = set(), []


def _is_worth_a_step(event: Event, following: Event) -> bool:
    """Whether `event` shows anything that the next one does not."""
    pair = (event["type"], following["type"])
    if pair == ("schedule", "ready"):
        return bool(event["job"] != following["job"])
    if pair == ("call", "line"):
        return bool(event["resumed"])
    return pair != ("return", "end") or bool(event["suspended"])


def _every_step(events: list[Event]) -> Iterator[int]:
    return (at for at, pair in enumerate(pairwise(events)) if _is_worth_a_step(*pair))


def _main_steps(events: list[Event]) -> Iterator[int]:
    """Those at which something moves, shows or is printed, and calls in which nothing did."""
    calls: list[int] = []  # for each call on the stack, how many steps there were before it
    count = 0
    for at, (event, following) in enumerate(pairwise(events)):
        kind = event["type"]
        if kind == "call":
            calls.append(count)
            continue
        if kind == "return":
            worth = bool(calls) and calls.pop() == count and bool(calls) and not event["suspended"]
        elif kind == "end":  # after a callback, the next step says that the stack is empty
            worth = event["job"] == 0 and following["type"] != "done"
        else:
            worth = kind != "line" and _is_worth_a_step(event, following)
        if worth:
            count += 1
            yield at


class Replay:
    """With `brief`, a line that moves nothing is no step of its own."""

    def __init__(self, events: Iterable[Event], *, brief: bool = False) -> None:
        self._events = all_ = _with_fold_times(_with_due(events))
        self._brief = brief
        folded = set(_inside_folds(all_))
        steps = (_main_steps if brief else _every_step)(all_)
        self._stops = [at for at in steps if at not in folded]
        self._stops += [len(all_) - 1] if all_ else []

    def __len__(self) -> int:
        return len(self._stops)

    def at(self, step: int) -> Moment:
        stop = self._stops[step] + 1
        moment = Moment(self._events[0])
        for event in self._events[:stop]:
            moment.advance(event)
        moment.was_idle_call = self._brief and moment.event["type"] == "return"
        if self._brief and moment.event["type"] == "start":  # shown at its first line
            start, job = moment.event, moment.subject
            for kind, event in zip(("call", "line"), self._events[stop:], strict=False):
                if event["type"] == kind:
                    moment.advance(event)
            moment.event, moment.subject = start, job
        # The browser picks among many task queues, so list the tasks in the order that they ran.
        turn = {
            e["job"]: -i
            for i, e in enumerate(reversed(self._events[stop:]))
            if e["type"] == "start"
        }
        for job in sorted(moment.queue("task"), key=lambda job: turn.get(job.number, 1)):
            moment.waiting[job.number] = moment.waiting.pop(job.number)
        return moment
