"""Charts made of real text and boxes, so each is its own text equivalent, and wraps on a phone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from microtick import View, html
from microtick.timing import Summary

from ..measuring.comparisons import spread_of, time_of


@dataclass(frozen=True)
class Bar:
    label: str
    value: float | Summary  # milliseconds; a Summary also shows its spread
    colour: str = "stack"  # stack, microtask, task, frame, or quoted for a figure not measured here
    note: str = ""
    text: str = ""  # in place of the time

    @property
    def size(self) -> float:
        return self.value["median_ms"] if isinstance(self.value, dict) else self.value


def bar_row(bar: Bar, longest: float, step: float, track: View | None = None) -> View:
    """`step` is that of the clock that measured it. A `track` is drawn in place of the bar."""
    text = bar.text or time_of(bar.size, step)
    spread = spread_of(bar.value, step) if isinstance(bar.value, dict) else ""
    if track is None:
        width = f"width: {bar.size / (longest or 1):.2%}"
        track = html(t"""
            <span class="track" aria-hidden="true">
                <i class={bar.colour} style={width}></i></span>""")
    return html(t"""
        <span class="label">{bar.label}</span>{track}
        <span class="value"><b>{text}</b><small>{spread}</small></span>
        <small class="note">{bar.note}</small>""")


def bars(caption: str, rows: Sequence[Bar], step: float) -> View:
    """A bar chart on one linear scale from zero."""
    longest = max((bar.size for bar in rows), default=0)
    items = [html(t"<li>{bar_row(bar, longest, step)}</li>") for bar in rows]
    return html(t'<figure><figcaption>{caption}</figcaption><ul class="bars">{items}</ul></figure>')


def table(caption: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> View:
    """A table whose first column heads its rows. On a phone, each cell shows its label."""

    def line(first: object, *rest: object) -> View:
        cells = [
            html(t'<td role="cell" data-label={label}><span>{cell}</span></td>')
            for label, cell in zip(head[1:], rest, strict=True)
        ]
        return html(t'<tr role="row"><th scope="row" role="rowheader">{first}</th>{cells}</tr>')

    # The roles are written out, since a browser may drop them when CSS stacks the cells.
    names = [html(t'<th scope="col" role="columnheader">{name}</th>') for name in head]
    return html(t"""
        <table class="labelled" role="table">
            <caption>{caption}</caption>
            <thead><tr role="row">{names}</tr></thead>
            <tbody>{[line(*row) for row in rows]}</tbody>
        </table>""")


def sequence(caption: str, steps: Sequence[str]) -> View:
    """What ran, in order. Each step takes the colour of the queue that its first word names."""
    colours = {"microtask": "microtask", "listener": "stack", "timer": "task", "message": "task"}
    chips = [html(t"<li class='{colours[s.split()[0]]} {s.split()[0]}'>{s}</li>") for s in steps]
    return html(
        t'<figure><figcaption>{caption}</figcaption><ol class="chips">{chips}</ol></figure>'
    )


def frame_strip(title: object, text: str, frames_ms: Iterable[float], length_ms: float) -> View:
    """A stretch of time, with a mark for each frame in it."""
    marks = "".join(f"M{at:.0f} 0v1" for at in frames_ms if 0 < at < length_ms)
    return html(t"""
        <li><span>{title}</span><small>{text}</small>
            <svg viewBox="0 0 {length_ms:.1f} 1" preserveAspectRatio="none" aria-hidden="true">
                <path d={marks} /></svg></li>""")
