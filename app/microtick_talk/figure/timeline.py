"""A whole run at a glance, from left to right. Dragging along it moves the replay."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from microtick import View, html

from .lanes import Span
from .playback import Playback
from .player import scrubber


def lane_rows(lanes: Mapping[str, Sequence[Span]]) -> list[View]:
    def bar(span: Span) -> View:
        place = f"grid-column: {span.first + 1} / span {span.width}"
        return html(t"<i class={span.classes} style={place}><span>{span.text}</span></i>")

    return [
        html(t'<div class="lane"><b>{title}</b><div>{[bar(span) for span in spans]}</div></div>')
        for title, spans in lanes.items()
    ]


def timeline(id: str, playback: Playback, lanes: Callable[[], Mapping[str, list[Span]]]) -> View:
    """A keyboard and a screen reader get the slider that lies over it."""

    def seek(event: Any) -> None:
        box = event.currentTarget.getBoundingClientRect()
        last = playback.last.peek()
        playback.seek(min(last, int((event.clientX - box.left) / box.width * (last + 1))))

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
            style="--steps: {(lambda: playback.last.value + 1)}; --step: {playback.step}">
            <div aria-hidden="true">{(lambda: lane_rows(lanes()))}</div>
            <div class="drag" onpointerdown={press} onpointermove={drag} onclick={release}>
                {scrubber(id, playback)}<i class="playhead"></i></div>
        </div>""")
