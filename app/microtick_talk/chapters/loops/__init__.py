"""Which loops freeze a page."""

from microtick import View, html

from ...experiments import Result, runner_of
from ...figure import Guess, Picture, Program, printed
from ...steps import Step, sentence_to_keep
from ...widgets import code, fold, measurement
from ...widgets.charts import sequence
from . import timelines
from .claims import CLAIMS, last_step
from .experiment import two_listeners

__all__ = ["CLAIMS", "STEPS"]

_PARTS = ("microtask", "task", "timer", "frame", "screen")
_EARLIER_NUMBERS = Guess(
    "Does 1 or 2 ever reach the screen?",
    ("Yes", "No"),
    lambda end: "Yes" if {"1", "2"} & set(end.painted) else "No",
)


def _counting(python: str, javascript: str) -> Program:
    """Counts to three. Each step schedules the next with the line that is given."""
    return Program(
        f"""
        n = 0
        def step(result=None):
            global n
            n += 1
            label.textContent = n
            work(50)  # computes for 50 ms
            if n < 3:
                {python}

        step()
        """,
        f"""
        let n = 0;
        function step() {{
          n += 1;
          label.textContent = n;
          work(50); // computes for 50 ms
          if (n < 3)
            {javascript};
        }}

        step();
        """,
    )


_by_timer = Picture(
    "timer-loop",
    _counting("set_timeout(step, 0)", "setTimeout(step, 0)"),
    _EARLIER_NUMBERS,
    "Each step is a *task*, and between two tasks the browser may draw a *frame* or hear a key.",
    _PARTS,
)
_by_promise = Picture(
    "promise-loop",
    _counting("Promise.resolve().then(step)", "Promise.resolve().then(step)"),
    _EARLIER_NUMBERS,
    "A *frame* waits until the *microtask queue* is empty, and each step filled it again.",
    _PARTS,
)
_listeners = Picture(
    "listeners",
    Program(
        """
        def first(event):
            queue_microtask(soon)
            print("first")
        def second(event):
            print("second")
        def soon():
            print("soon")

        listen(port, "message", first)
        listen(port, "message", second)
        send()  # one message, so one task
        """,
        """
        function first() {
          queueMicrotask(soon);
          console.log("first");
        }
        function second() { console.log("second"); }
        function soon() { console.log("soon"); }

        port.addEventListener("message", first);
        port.addEventListener("message", second);
        send(); // one message, so one task
        """,
    ),
    Guess("In what order is it printed?", ("first, second, soon", "first, soon, second"), printed),
    "*Microtasks* run whenever the *stack* empties, even in the middle of a *task*.",
    ("microtask", "task", "timer"),
)


def _draw_checkpoints(result: Result) -> list[View]:
    return [
        sequence("Two listeners, called by the browser", result["by_browser"]),
        sequence("The same, called by a script, which stays on the stack", result["by_script"]),
        html(t"<p>{last_step(result).measured}</p>"),
    ]


def _listeners_and_more() -> list[View]:
    checkpoints = measurement(
        runner_of("checkpoints"), "Find out", _draw_checkpoints, "The stack never empties then."
    )
    more = fold(
        "What if a script sends the event itself?",
        checkpoints,
        code(two_listeners),
        id="checkpoints",
    )
    return [_listeners.view(), more]


STEPS = [
    _by_timer.step(
        "timer",
        "Can the page paint during a loop of timers?",
        "Each step does its work, sets a *timer* for the next, and returns.",
        "Watch the screen box. Whenever the stack and the microtask queue are empty, a frame has "
        "its chance.",
        40,
    ),
    _by_promise.step(
        "promise",
        "And during a loop of promises?",
        "One line changes. A *promise* stands for a result. `then` hands it a callback, which runs "
        "as a *microtask* once the result is there. `Promise.resolve()` has its result already.",
        "It returns after every step, just like the timer loop. But the microtask queue is never "
        "empty.",
    ),
    Step(
        "measure",
        "Now let them run for seconds",
        "Before each press, ask: will the ball stop? Type while it runs.",
        50,
        body=lambda: timelines.view("", "busy", "timer", "promise"),
        presses=timelines.demos("busy", "timer", "promise"),
    ),
    Step(
        "slices",
        "How can long work leave the page alive?",
        "Both go through tasks. asyncio pays for one at every step; slices pay for one every few "
        "ms. Compare the steps.",
        35,
        "Split it into *tasks*. Python’s asyncio needs a new task after every awaited promise. "
        "`loop.sliced` works for a few milliseconds in each, so it gets far more done.",
        lambda: timelines.view("-slices", "literal", "sliced"),
        timelines.demos("literal", "sliced"),
    ),
    Step(
        "listeners",
        "Do microtasks wait for the task to end?",
        "Most people say that they do. The rule is the stack, not the task.",
        30,
        "A *listener* is a callback for an event. `send()` sends one message to `port`, which has "
        "two listeners. The browser calls both within one *task*.",
        _listeners_and_more,
        [_listeners],
        "with-picture",
    ),
    sentence_to_keep(
        "A *frame* can come between two *tasks*, and never while a *microtask* waits. So a timer "
        "loop leaves the page alive, and a promise loop freezes it.",
        "The same rule that freezes this loop makes batching safe: no frame can show a stale "
        "value.",
    ),
]
