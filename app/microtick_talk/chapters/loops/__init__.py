"""Which loops freeze a page."""

from functools import partial

from microtick import View

from ...figure import Guess, Picture, Program, card, painted
from ...measuring.experiments import Result, runner_of
from ...slides import Slide, takeaway
from ...widgets import measurement, method
from ...widgets.charts import sequence
from . import devtools, frames
from .claims import CLAIMS
from .experiment import two_listeners

__all__ = ["CLAIMS", "FIGURES", "SLIDES"]

_EARLIER_NUMBERS = Guess(
    "Will 1 or 2 ever appear on the screen?",
    ("Yes", "No"),
    lambda end: "Yes" if {"1", "2"} & set(end.painted) else "No",
    painted,
)


def _counting(python: str, javascript: str, parameter: str = "") -> Program:
    """Counts to three. Each piece schedules the next with the line that is given."""
    return Program(
        f"""
        n = 0
        def piece({parameter}):
            global n
            n += 1
            label.textContent = n
            work(50)  # computes for 50 ms
            if n < 3:
                {python}

        piece()
        """,
        f"""
        let n = 0;
        function piece() {{
          n += 1;
          label.textContent = n;
          work(50); // computes for 50 ms
          if (n < 3)
            {javascript};
        }}

        piece();
        """,
    )


_by_timer = Picture(
    "loops/timer-loop",
    _counting("set_timeout(piece, 0)", "setTimeout(piece, 0)"),
    _EARLIER_NUMBERS,
    "Each piece is a *task*, and the browser can paint a *frame* between two tasks.",
    moments=("due 1", "paint 1", "paint 2"),
    up_to="microtask",
    by_chance=("Yes", "This time, no *frame* was due until the last *task* had ended."),
)
_by_promise = Picture(
    "loops/promise-loop",
    _counting("Promise.resolve().then(piece)", "Promise.resolve().then(piece)", "result=None"),
    _EARLIER_NUMBERS,
    "A *frame* waits until the *microtask queue* is empty, and each piece filled it again.",
    moments=("ready 2", "start 2", "paint 1"),
    up_to="shortcut",
    is_new=True,
)


def _draw_checkpoints(result: Result) -> list[View]:
    return [
        sequence("When the browser sends the event", result["by_browser"]),
        sequence("When a script sends the event", result["by_script"]),
    ]


FIGURES = {
    "timer-loop": partial(card, _by_timer),
    "promise-loop": partial(card, _by_promise),
    "three": lambda: frames.view("", "busy", "timer", "promise"),
    "devtools": devtools.view,
    "slices": lambda: frames.view("-slices", "literal", "sliced"),
    "checkpoints": lambda: measurement(
        runner_of("checkpoints"), _draw_checkpoints, method=method(two_listeners)
    ),
}
SLIDES = [
    _by_timer.slide(
        "timer",
        "Can the page paint during a chain of timers?",
        "Each piece does its work, sets a *timer* for the next piece, and returns.",
        "Watch the screen box. Between two tasks the loop goes all the way round, and a frame has "
        "its chance.",
        45,
    ),
    _by_promise.slide(
        "promise",
        "Can the page paint during a chain of promises?",
        "A *promise*’s `.then()` queues the next piece as a *microtask*.",
        "It returns after every piece, just like the chain of timers. But the microtask queue is "
        "never empty, so the event loop keeps taking the shortcut.",
        50,
    ),
    Slide(
        "measure",
        "Which of these will stop the ball?",
        "A `while` loop, a chain of timers and a chain of promises each run for two seconds.",
        "Before each press, ask: will the ball stop? Type while it runs.",
        50,
        "loops/three",
        frames.demos("busy", "timer", "promise"),
    ),
    Slide(
        "slices",
        "How do I keep long work fast as well?",
        "asyncio starts a *task* for every iteration. `loop.sliced` starts one every few ms.",
        "Both go through tasks, so both leave the page alive. Compare the numbers of iterations.",
        35,
        "loops/slices",
        frames.demos("literal", "sliced"),
    ),
    Slide(
        "devtools",
        "Finding this in your own page",
        "Open the Performance panel of Chrome’s developer tools, and record.",
        "When a page stutters, look for a wide bar with a red corner.",
        35,
        "loops/devtools",
    ),
    takeaway(
        "A chain of *microtasks* freezes the page. Long work must continue in a new *task*.",
        "The rule that freezes this loop also makes batching safe: no frame shows a stale value.",
    ),
]
