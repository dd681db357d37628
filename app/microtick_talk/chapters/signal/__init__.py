"""A tiny signal that grows in four steps, and what the library adds to it."""

from microtick import View

from ...experiments import Result, runner_of
from ...figure import Guess, Picture, Program
from ...measured import gap
from ...steps import Demo, Step, sentence_to_keep
from ...verdicts import GAIN_RULE, Claim, Finding, verdict_on_gain
from ...widgets import Bar, bars, code, fold, measurement
from ..setters import THREE_WRITES, joined
from . import workbench
from .experiment import with_library

reset = workbench.clear
_costs = runner_of("signal-costs")


def _four_steps(result: Result) -> Finding:
    gain = gap(result["times"]["step 3"], result["times"]["step 4"], result["timer_resolution_ms"])
    return Finding(verdict_on_gain(gain), f"In Python, the gain of step 4 over step 3 is {gain}.")


CLAIMS = [
    Claim("talk", "Four steps lead to a fast signal.", "signal-costs", _four_steps, GAIN_RULE)
]

_WITHOUT_FLAG = Program(
    """
    def set_value(number):
        global value
        value = number
        queue_microtask(write_dom)
    def write_dom():
        label.textContent = value
    """,
    """
    let value;
    function setValue(number) {
      value = number;
      queueMicrotask(writeDom);
    }
    function writeDom() {
      label.textContent = value;
    }
    """,
)
_no_flag = Picture(
    "no-flag",
    joined(_WITHOUT_FLAG, THREE_WRITES),
    Guess(
        "What is written to the DOM?", ("3", "1, 2, 3", "3, 3, 3"), lambda end: ", ".join(end.dom)
    ),
    "A *microtask* only moves work to later. It is the flag that removes it.",
    ("microtask", "frame", "screen"),
)


def _draw_costs(result: Result) -> View:
    taken = result["times"]
    return bars(
        f"3 × {result['updates']:,} writes",
        [
            Bar("Blocking", taken["step 3"], "stack", "calls a setter and the DOM for each write"),
            Bar("Batched", taken["step 4"], "microtask", "still calls a setter for each write"),
            Bar(
                "microtick",
                taken["library"],
                "microtask",
                "skips its setter once a render is queued",
            ),
            Bar("No signal", taken["slot"], "task", "a plain attribute: Python can do no better"),
        ],
    )


STEPS = [
    Step(
        "build",
        "What does it take to build a signal?",
        "Step 1: the new value does not show. Step 2: now it does. Step 3: time it. Step 4: a flag "
        "and one microtask. Edit as you like: Ctrl+Enter runs, and the clicker still works.",
        130,
        body=workbench.view,
        presses=[workbench.Building()],
    ),
    _no_flag.step(
        "flag",
        "Is the microtask enough, without the `queued` flag?",
        "One change: every call queues a DOM write.",
        "Three microtasks pile up, and each writes the same last value.",
        30,
    ),
    Step(
        "costs",
        "What is left to save?",
        "Once the DOM writes are gone, the cost is calling a setter. The library removes that too.",
        30,
        "The two that were just built, beside microtick, which ran the first race, and beside no "
        "signal.",
        lambda: [
            measurement(
                _costs, "Compare with the library", _draw_costs, "How near is batched to the limit?"
            ),
            fold("The same signal, with the library", code(with_library)),
        ],
        [Demo("Compares them", _costs)],
    ),
    sentence_to_keep(
        "A fast signal is a value, a flag and one *microtask*.",
        "Most UI frameworks have this at their heart. Next: when it does not help.",
    ),
]
