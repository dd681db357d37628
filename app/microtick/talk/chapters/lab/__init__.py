"""The lab: write a program, run it on the real event loop, and step through what happened.

A worker imports this package too, so what needs a page is imported only when it is asked for.
"""

from microtick import View

NOTES = [
    "Pick a puzzle, and let the room call out the order before you run it.",
    "Nothing is simulated or slowed: it ran once, at full speed, and this is the recording.",
    "Step with the arrow keys. Stop where the stack empties: that is when microtasks run.",
    "In “Three writes, one flush”, watch the second and third write queue nothing.",
    "Type while True: pass, and run it. It is in a worker, so the page lives.",
]


def view() -> View:
    from .layout import layout

    return layout()


def reset() -> None:
    from .state import forget

    forget()
