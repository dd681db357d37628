"""Turns the steps of a replay into the lanes of a timeline. Each step is one column."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby

from ..lab.recorder import Job, Moment
from .wording import function, label

_FRAME_MS = 1000 / 60
_MS_OF_A_COLUMN = 4  # of long work
_CHARACTERS = 38  # that fit across a timeline on a phone
_NAMELESS = ("frame", "missed", "work")  # the bars that may lose their text for lack of room


@dataclass(frozen=True)
class Span:
    first: int  # its first column, counted from 0
    width: int
    text: str
    classes: str


@dataclass(frozen=True)
class Lane:
    title: str
    spans: Sequence[Span]
    classes: str = ""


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


def _missed_frames(now: Moment) -> Cell:
    return now.event["t"], "×" * round(now.event["ms"] / _FRAME_MS), "missed"


def _held(texts: list[str], kind: str) -> Cell:
    return len(texts), texts[-1] if texts else "0", f"value {kind}{' first' * (not texts)}"


def lanes(moments: Sequence[Moment], parts: Collection[str]) -> list[Lane]:
    """Each lane that has something in it. The essay leaves out those that it can do without."""
    tasks: list[Cell] = []
    microtasks: list[Cell] = []
    frames: list[Cell] = []
    for now, running in zip(moments, _running(moments), strict=True):
        place = None if running is None else running[1].place
        tone = "microtask" if place == "microtask" else "task" if "task" in parts else "stack"
        cell: Cell = None if running is None else (running[0], _title(running[1], now), tone)
        microtasks.append(cell if place == "microtask" else None)
        # A task's turn lasts until its microtasks have run.
        tail = "tail", "", "task tail"
        tasks.append(tail if place == "microtask" else None if place == "frame" else cell)
        if now.event["type"] == "paint":
            frames.append((now.event["t"], "paint", "frame"))
        elif now.event["type"] == "busy":
            frames.append(_missed_frames(now))
        else:
            frames.append(cell and (*cell[:2], "frame callback") if place == "frame" else None)

    def printed(now: Moment) -> Cell:
        return (len(now.output), now.output[-1], "output") if now.output else None

    def spans(cell: Callable[[Moment], Cell]) -> list[Span]:
        return _spans([cell(now) for now in moments])

    work = [
        Span(at, 1, f"work({now.event['ms']})", "work")
        for at, now in enumerate(moments)
        if now.event["type"] == "busy"
    ]

    def with_work(cells: Sequence[Cell]) -> list[Span]:
        """Long work lies over the bar of the callback that does it."""
        own = [span for span in work if (cell := cells[span.first]) and cell[0] != "tail"]
        return [*_spans(cells), *own]

    only_paints = all(cell is None or cell[2] == "frame" for cell in frames)  # as the screen shows
    found = [
        Lane("Tasks" if "task" in parts else "Code", with_work(tasks)),
        Lane("Microtasks", with_work(microtasks)),
        Lane("Frames", _spans(frames), "deck-only" * only_paints),
        Lane("Printed", spans(printed)),
    ]
    if moments[-1].dom:
        dom = spans(lambda now: _held(now.dom, "dom"))
        found.append(Lane("DOM", dom, "deck-only" * bool(work)))
        found.append(Lane("Screen", spans(lambda now: _held(now.painted, "frame"))))
    return [lane for lane in found if lane.spans]


def widths(moments: Sequence[Moment], shown: Sequence[Lane]) -> list[float]:
    """Each column's share of the whole. Long work is long, and each name has room."""
    columns = [
        max(1, now.event["ms"] / _MS_OF_A_COLUMN) if now.event["type"] == "busy" else 1.0
        for now in moments
    ]
    columns[0] = 0.3  # before the program starts
    named = [s for lane in shown for s in lane.spans if s.text and s.classes not in _NAMELESS]
    for _ in range(8):  # each widening narrows the others a little
        for span in named:
            own = slice(span.first, span.first + span.width)
            scale = (len(span.text) + 1) / _CHARACTERS * sum(columns) / sum(columns[own])
            columns[own] = [width * max(1, scale) for width in columns[own]]
    return [width / sum(columns) for width in columns]
