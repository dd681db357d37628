"""The summary: the whole loop, what to use when, and five questions."""

from functools import partial

from microtick import View, html

from ...contents import TITLES
from ...figure import puzzle
from ...figure.languages import in_the_chosen_language
from ...figure.ring import PARTS, ring
from ...slides import Slide, paths_in_the_deck, presented
from ...widgets import prose, table
from .questions import QUESTIONS

# Each place of the drawing: its title, its classes, and what puts a callback there.
_PLACES = {
    "stack": ("Stack", "stack", ["The code that runs now"]),
    "timer": ("Timers", "task waits", ["`set_timeout`"]),
    "task": ("Task queue", "task", ["`queue_task`", "Clicks and keys", "Network answers"]),
    "promise": ("Promises", "microtask waits", ["`then`, `await`"]),
    "microtask": ("Microtask queue", "microtask", ["`queue_microtask`", "A signal’s write"]),
    "frame": ("Render step", "frame", ["`request_frame`", "Then it paints"]),
}
_PIECES, _SLICES = "loops/timer", "loops/slices"
# By the slide that explains each.
_CHOICES = {
    "signal/turns": (
        "Gather many changes before anyone sees them",
        "A *microtask*",
        "`queue_microtask`",
        "`queueMicrotask`",
        "A long chain of them freezes the page",
    ),
    "runtime/tasks": (
        "Let clicks and frames go first",
        "A *task*",
        "`queue_task` or `set_timeout`",
        "`setTimeout`",
        "A frame may show half-finished work",
    ),
    "schedulers/by-frame": (
        "Change what is seen, once for each frame",
        "The *render step*",
        "`request_frame`",
        "`requestAnimationFrame`",
        "It does not run in a hidden tab",
    ),
    _PIECES: (
        "Do long work",
        "Pieces, one in each *task*",
        "`set_timeout`",
        "`setTimeout`",
        "A chain of promises would freeze the page",
    ),
    _SLICES: (
        "Do long work that needs the DOM",
        "Slices, one in each *task*",
        "`sliced`",
        "`scheduler.yield`, or `setTimeout` in Safari",
        "The work still shares the page’s thread",
    ),
    "runtime/measure": (
        "Do long work that needs no DOM",
        "A *worker*",
        "`workers.run`",
        "`new Worker`",
        "Data must be copied to it and back",
    ),
}


def _loop() -> View:
    def panel(place: str, title: str, classes: str, lines: list[str]) -> View:
        items = [html(t"<li>{prose(line, in_the_chosen_language)}</li>") for line in lines]
        return html(t'<div class="panel at-{place} {classes}"><b>{title}</b><ul>{items}</ul></div>')

    panels = [panel(place, *about) for place, about in _PLACES.items()]
    return html(
        t'<div class="card"><div class="drawing whole">{panels}{ring(PARTS, "stack")}</div></div>'
    )


def _table() -> View:
    head = ["To do this", "Use", "In Python", "In JavaScript", "The catch"]

    def choices() -> View:
        """A deck has only the rows that its slides have explained."""
        explained = paths_in_the_deck.value if presented.value else _CHOICES.keys() - {_PIECES}
        paths = [path for path in _CHOICES if path in explained]
        paths = [path for path in paths if path != _PIECES or _SLICES not in paths]
        return table("What to use when", head, [list(map(prose, _CHOICES[p])) for p in paths])

    return html(t'<div class="card choices">{choices}</div>')


FIGURES = {"loop": _loop, "table": _table} | {
    picture.name: partial(puzzle, picture, chapter, TITLES[chapter])
    for chapter, picture in QUESTIONS.items()
}
SLIDES = [
    Slide(
        "loop",
        "The whole event loop",
        "Run one *task*. Run every *microtask*. Paint a *frame* if one is due. Repeat.",
        "Go round the ring once, clockwise from the task queue.",
        25,
        "choosing/loop",
    ),
    Slide(
        "table",
        "What to use when",
        "Ask what should be allowed to happen before your code runs.",
        "Go down the list. Then recall the ball, which the room can now explain.",
        45,
        "choosing/table",
    ),
    Slide(
        "thanks",
        "Thank you",
        "Run one *task*. Run every *microtask*. Paint a *frame* if one is due. Repeat.",
        "Leave the rule up for the questions. O opens an overview, to jump back to any slide.",
        10,
        kind="cover",
    ),
]
