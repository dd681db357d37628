"""Charts made of real text and boxes, so each is its own text equivalent, and wraps on a phone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from microtick import View, html
from microtick.timing import Summary

from ..measured import spread_of, time_of


@dataclass(frozen=True)
class Bar:
    label: str
    value: float | Summary  # milliseconds; a Summary also shows its spread
    colour: str = "stack"  # stack, microtask, task, frame, or quoted for a figure not measured here
    note: str = ""
    text: str = ""  # in place of the time
    step: float | None = None  # of the clock, if it was not this page's

    @property
    def size(self) -> float:
        return self.value["median_ms"] if isinstance(self.value, dict) else self.value


def bar_row(bar: Bar, longest: float) -> View:
    text = bar.text or time_of(bar.size, bar.step)
    spread = spread_of(bar.value, bar.step) if isinstance(bar.value, dict) else ""
    return html(t"""
        <span class="label">{bar.label}</span>
        <span class="track" aria-hidden="true">
            <i class={bar.colour} style="width: {100 * bar.size / (longest or 1):.2f}%"></i></span>
        <span class="value"><b>{text}</b><small>{spread}</small></span>
        <small class="note">{bar.note}</small>""")


def bars(caption: str, rows: Sequence[Bar]) -> View:
    """A bar chart on one linear scale from zero."""
    longest = max((bar.size for bar in rows), default=0)
    items = [html(t"<li>{bar_row(bar, longest)}</li>") for bar in rows]
    return html(t'<figure><figcaption>{caption}</figcaption><ul class="bars">{items}</ul></figure>')


def table(caption: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> View:
    """A table whose first column heads its rows. It scrolls sideways where it must."""

    def line(first: object, *rest: object) -> View:
        return html(t'<tr><th scope="row">{first}</th>{[html(t"<td>{c}</td>") for c in rest]}</tr>')

    return html(t"""
        <div class="scroll" tabindex="0" role="group" aria-label={caption}><table>
            <caption>{caption}</caption>
            <thead><tr>{[html(t'<th scope="col">{name}</th>') for name in head]}</tr></thead>
            <tbody>{[line(*row) for row in rows]}</tbody>
        </table></div>""")


def sequence(caption: str, steps: Sequence[str]) -> View:
    """What ran, in order. Each step takes the colour of the queue that its first word names."""
    colours = {"microtask": "microtask", "listener": "stack", "timer": "task", "message": "task"}
    chips = [html(t"<li class='{colours[s.split()[0]]} {s.split()[0]}'>{s}</li>") for s in steps]
    return html(
        t'<figure><figcaption>{caption}</figcaption><ol class="chips">{chips}</ol></figure>'
    )
