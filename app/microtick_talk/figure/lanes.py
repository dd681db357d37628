"""Turns the steps of a replay into the lanes of a timeline. Each step is one column."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby

from ..lab.recorder import Job, Moment
from .wording import function, label


@dataclass(frozen=True)
class Span:
    first: int  # its first column, counted from 0
    width: int
    text: str
    classes: str


# What fills a lane in one column: an identity, a text and classes. Equal neighbours are one span.
Cell = tuple[Hashable, str, str] | None


def _spans(cells: Sequence[Cell]) -> list[Span]:
    spans, first = [], 0
    for cell, group in groupby(cells):
        width = len(list(group))
        if cell is not None:
            spans.append(Span(first, width, cell[1], cell[2]))
        first += width
    return spans


def _running(moments: Sequence[Moment]) -> list[tuple[int, Job] | None]:
    """The callback in each column, with a number that tells it from an equal one before it."""
    found: list[tuple[int, Job] | None] = []
    started = 0
    for now in moments:
        started += now.event["type"] == "start"
        job = now.running or (now.subject if now.event["type"] == "end" else None)
        found.append(None if job is None else (started, job))
    return found


def _title(job: Job, now: Moment) -> str:
    if job.kind == "browser" and now.stack:  # a listener
        return function(now.stack[0][0])
    return label(job).removeprefix("the ")


def _call(now: Moment) -> Cell:
    """The function that the callback has called, told from the next by the line of the call."""
    name = now.stack[1][0] if len(now.stack) > 1 else now.returned if now.was_idle_call else None
    if name is None or not now.stack or now.running is None:
        return None
    return (now.running.number, now.stack[0]), function(name), "stack call"


def _work(now: Moment) -> Cell:
    return (now.event["t"], "work", "stack call") if now.event["type"] == "busy" else None


def _held(texts: list[str], kind: str) -> Cell:
    return len(texts), texts[-1] if texts else "0", f"value {kind}{' first' * (not texts)}"


def lanes(moments: Sequence[Moment], parts: Collection[str]) -> dict[str, list[Span]]:
    """Each lane that has something in it, by its title."""
    tasks: list[Cell] = []
    microtasks: list[Cell] = []
    frames: list[Cell] = []
    for now, running in zip(moments, _running(moments), strict=True):
        place = None if running is None else running[1].place
        cell = None if running is None else (running[0], _title(running[1], now))
        microtasks.append(cell and (*cell, "microtask") if place == "microtask" else None)
        if place == "microtask":  # the task's turn lasts until its microtasks have run
            tasks.append(("tail", "", "task tail"))
        else:
            tone = "task" if "task" in parts else "stack"
            tasks.append(cell and (*cell, tone) if place != "frame" else None)
        if now.event["type"] == "paint":
            frames.append((now.event["t"], "paint", "frame"))
        else:
            frames.append(cell and (*cell, "frame callback") if place == "frame" else None)

    def printed(now: Moment) -> Cell:
        return (len(now.output), now.output[-1], "output") if now.output else None

    def lane(cell: Callable[[Moment], Cell]) -> list[Span]:
        return _spans([cell(now) for now in moments])

    found = {
        "Tasks" if "task" in parts else "Code": _spans(tasks),
        "Microtasks": _spans(microtasks),
        "Calls": lane(_work) or lane(_call),  # both would crowd it
        "Frames": _spans(frames),
        "Printed": lane(printed),
    }
    if moments[-1].dom:
        found["DOM"] = lane(lambda now: _held(now.dom, "dom"))
        found["Screen"] = lane(lambda now: _held(now.painted, "frame"))
    return {title: spans for title, spans in found.items() if spans}
