"""A whole run at a glance, from left to right. Dragging along it moves the replay."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

from microtick import Computed, Readable, View, html

from ..lab.recorder import Moment
from .lanes import Lane, Span, lanes, widths
from .playback import Playback
from .player import scrubber


def lane_rows(shown: Iterable[Lane]) -> list[View]:
    def bar(span: Span) -> View:
        place = f"grid-column: {span.first + 1} / span {span.width}"
        pieces = [
            html(t"<span>{p}</span>")
            for p in (span.text if span.classes == "missed" else [span.text])
        ]
        return html(t"<i class={span.classes} style={place}>{pieces}</i>")

    return [
        html(t"""
            <div class={["lane", lane.classes]}><b>{lane.title}</b>
                <div>{[bar(span) for span in lane.spans]}</div></div>""")
        for lane in shown
    ]


def timeline(
    id: str, playback: Playback, steps: Readable[list[Moment]], parts: Sequence[str]
) -> View:
    """A keyboard and a screen reader get the slider that lies over it."""
    rows = Computed(lambda: lanes(steps.value, parts))
    columns = Computed(lambda: widths(steps.value, rows.value))

    def template() -> str:
        return " ".join(f"minmax(0, {100 * width:.1f}fr)" for width in columns.value)

    def played() -> float:
        return sum(columns.value[: playback.step.value + 1])

    def seek(event: Any) -> None:
        box = event.currentTarget.getBoundingClientRect()
        step = bisect(list(accumulate(columns.peek())), (event.clientX - box.left) / box.width)
        playback.seek(min(playback.last.peek(), step))

    def press(event: Any) -> None:
        event.currentTarget.setPointerCapture(event.pointerId)
        if event.pointerType == "mouse":  # a finger may only be scrolling the page
            seek(event)

    def drag(event: Any) -> None:
        if event.currentTarget.hasPointerCapture(event.pointerId):
            seek(event)

    def release(event: Any) -> None:
        seek(event)
        event.currentTarget.querySelector("input").focus(preventScroll=True)

    return html(t"""
        <div class="timeline" id="{id}-timeline"
            style="--columns: {template}; --played: {played:.1%}">
            <div aria-hidden="true">{(lambda: lane_rows(rows.value))}</div>
            <div class="drag" onpointerdown={press} onpointermove={drag} onclick={release}>
                {scrubber(id, playback)}<i class="playhead"></i></div>
        </div>""")
