"""The end: what to use when, and the credits."""

from microtick import View, html

from ..steps import Step
from ..widgets import prose, table

_CHOICES = [
    (
        "A *microtask*",
        "to gather many changes before anyone sees them",
        "`queue_microtask`",
        "A loop of them freezes the page",
    ),
    (
        "A *task*",
        "to let clicks, keys and frames in first",
        "`await next_task()`",
        "A frame may show half-done work",
    ),
    (
        "A *frame*",
        "to change what is seen, once for each paint",
        "`request_frame`",
        "None come in a hidden tab",
    ),
    (
        "*Slices*",
        "for long work that needs the DOM",
        "`sliced(items)`",
        "It still uses the page’s thread",
    ),
    (
        "A *worker*",
        "for long work that does not",
        "`new Worker(…)`",
        "It has no DOM, only messages",
    ),
]


def _choices() -> View:
    rows = [[prose(cell) for cell in row] for row in _CHOICES]
    return table("The first four are in microtick.loop", ["Use", "When", "With", "But"], rows)


def _credits() -> View:
    return html(t"""
        <p>With thanks to Michael Di Prisco, for the talk
            <cite>Leveraging the Event Loop for Blazing Fast Applications</cite>, and to the author
                of
            <cite>NodeJS: 4.8x faster if you go back to callbacks!</cite></p>
        <p>Made with microtick, on Pyodide. Set in Inter and JetBrains Mono.</p>""")


STEPS = [
    Step(
        "table",
        "Who has to wait for your code?",
        "Go down the list, and name the picture that showed each row’s catch.",
        45,
        "Choose by what must happen before your code goes on.",
        _choices,
    ),
    Step(
        "credits",
        "Thank you",
        "Take questions. O opens an overview, to jump back to any picture.",
        10,
        "Empty the *stack*. Run every *microtask*. Perhaps *paint*. Take one *task*.",
        _credits,
        kind="cover",
    ),
]
