"""A sketch of Chrome's Performance panel, with the parts of the loop pointed out in it."""

from microtick import View, html

from ...figure.lanes import Lane, Span
from ...figure.timeline import lane_rows
from ...widgets import prose

_COLUMNS = 24
# A piece of a chain of timers, a frame, and then a chain of promises.
_LANES = {
    "Frames": [Span(0, 9, "Frame", "shown"), Span(9, 15, "A long frame", "shown key-4")],
    "Main": [
        Span(0, 5, "Task", "bar"),
        Span(5, 4, "Task", "bar"),
        Span(10, 14, "Task", "bar long key-1"),
    ],
    " ": [
        Span(0, 5, "Timer", "task"),
        Span(5, 4, "Paint", "frame callback key-3"),
        Span(10, 14, "Run microtasks", "microtask key-2"),
    ],
    "  ": [Span(first, 4, "piece", "stack") for first in (0, 11, 15, 19)],
}
_KEY = [
    "Each grey bar in the Main track is a *task*, together with its microtasks. A red corner "
    "marks one that took more than 50 ms.",
    "*Microtasks* are the bars under “Run microtasks”. Each bar lies under the one that called it.",
    "The *render step* appears as “Recalculate style”, “Layout” and “Paint”. Chrome puts a "
    "bar named “Task” over it, although it comes from no task queue.",
    "The Frames track shows how long each *frame* stayed on the screen.",
]


def view() -> View:
    return html(t"""
        <div class="card devtools">
            <div class="timeline" style="--columns: repeat({_COLUMNS}, minmax(0, 1fr))" role="img"
                aria-label="A sketch of the Performance panel, with a Frames track and a Main track"
                >{lane_rows(Lane(*lane) for lane in _LANES.items())}</div>
            <ol>{[html(t"<li>{prose(line)}</li>") for line in _KEY]}</ol>
            <p class="provenance">This is a sketch, not a measurement. Chrome’s colours differ.</p>
        </div>""")
