"""The ring at the middle of the drawing, and the parts that the essay adds to it one by one.

It turns clockwise: from the stack at the top, past microtasks and the render step, to the tasks.
js/travel.js moves things along the same circle.
"""

from collections.abc import Collection

from microtick import View, html

# In the order in which the chapters explain them. The stack and the render step are always drawn.
# "shortcut" is the way back from the microtasks, and "frame" a callback of the render step.
PARTS = ("task", "timer", "microtask", "shortcut", "frame", "promise")

_STOPS = {"stack": (50, 8), "microtask": (92, 50), "frame": (50, 92), "task": (8, 50)}


def parts_up_to(part: str) -> tuple[str, ...]:
    return PARTS[: PARTS.index(part) + 1] if part else ()


def ring(parts: Collection[str], stop: object, new: str = "", unused: Collection[str] = ()) -> View:
    """`stop` is where the loop's marker stands: "stack", "frame" or "between"."""
    stops = [
        html(t"""
            <g class={ ({"deck-only": name in unused}) }>
                <path class="spoke {name}" d="M{x} {y}l{(x - 50) / 5.25} {(y - 50) / 5.25}" />
                <circle class="stop {name}" cx={x} cy={y} r="4.2" /></g>""")
        for name, (x, y) in _STOPS.items()
        if name in ("stack", "frame", *parts)
    ]
    arrows = [
        html(t'<path class="arrow" d="M47.5 4 54 8 47.5 12z" transform="rotate({angle} 50 50)" />')
        for angle in (62, 135, 225, 315)
    ]
    marks = {"new": new == "shortcut", "deck-only": "microtask" in unused}
    shortcut = html(t"""
        <g class={["shortcut", "microtask", marks]}>
            <path d="M92 50A42 42 0 0 1 50 8" /><path class="arrow" d="m58.6 33.6 7.6 2.6-5 5z" />
        </g>""")
    return html(t"""
        <div class="ring" aria-hidden="true">
            <svg viewBox="0 0 100 100"><circle class="track" cx="50" cy="50" r="42" />
                {arrows}{shortcut if "shortcut" in parts else None}{stops}</svg>
            <span>event<br>loop</span><i class="marker" data-stop={stop}></i>
        </div>""")
