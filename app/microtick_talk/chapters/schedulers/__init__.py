"""Where the gain comes from, and where there is none."""

from functools import partial

from microtick import View, html
from microtick_bench.burst.schedules import burst, spread

from ...figure import Guess, Picture, Program, card, dom_writes, printed
from ...measuring.comparisons import gap, time_of
from ...measuring.experiments import Result, runner_of
from ...measuring.numbers import count
from ...measuring.verdicts import GAIN_RULE, Claim, Finding, verdict, verdict_on_gain
from ...slides import Demo, Slide, takeaway
from ...widgets import Bar, bars, measurement, method
from ..setters import BATCHED, joined
from .experiment import stale_read
from .plot import COLOURS, NAMES, plot

_compared = runner_of("schedulers")


def _the_microtask(result: Result) -> Finding:
    runs = result["burst"]["schedules"]
    gain = gap(
        runs["sync"]["until_right"], runs["microtask"]["until_right"], result["timer_resolution_ms"]
    )
    writes = ", ".join(
        f"{count(run['writes'], 'write')} {NAMES[name].lower()}" for name, run in runs.items()
    )
    return Finding(
        verdict_on_gain(gain, caveat=runs["task"]["writes"] == runs["microtask"]["writes"]),
        f"The gain was {gain}. It came from fewer DOM writes: {writes}.",
    )


def _not_always(result: Result) -> Finding:
    runs, stale = result["spread"]["schedules"], result["stale_read"]["before"]
    blocked = result["burst"]["schedules"]["microtask"]["loop"]["median_ms"]
    return Finding(
        verdict(stale == "old" and runs["microtask"]["writes"] == runs["sync"]["writes"]),
        f"{result['spread']['updates']} updates in separate tasks made "
        f"{count(runs['microtask']['writes'], 'DOM write')}. A read of the DOM just after an "
        f"update got the {stale} value. "
        "The batched loop still held the stack for "
        f"{time_of(blocked, result['timer_resolution_ms'])}.",
    )


CLAIMS = [
    Claim(
        "talk",
        "It is the microtask that makes the signal fast.",
        "schedulers",
        _the_microtask,
        f"{GAIN_RULE} It gets a caveat if a task saves as many writes.",
    ),
    Claim(
        "talk",
        "Batching is not always best.",
        "schedulers",
        _not_always,
        "Holds if the DOM can be out of date, and updates in separate tasks save no write.",
    ),
]


_TWO_TASKS = Program(
    "def later(): set_value(2)\nset_value(1)\nqueue_task(later)",
    "function later() { setValue(2); }\nsetValue(1);\nqueueTask(later);",
)
_BY_FRAME = Program(
    BATCHED.python.replace("queue_microtask", "request_frame"),
    BATCHED.javascript.replace("queueMicrotask", "requestAnimationFrame"),
)
_by_frame = Picture(
    "schedulers/by-frame",
    joined(_BY_FRAME, _TWO_TASKS),
    Guess("How many times will the DOM be written?", ("1", "2"), dom_writes),
    "A callback of the *render step* gathers every update that comes before the next *frame*.",
    moments=("schedule 2", "return 1", "start 3"),
    up_to="frame",
    is_new=True,
    by_chance=("1", "This time, a *frame* came between the two tasks, so each got its own write."),
    idle="This call only stores its number. The `queued` flag is set, so it queues nothing.",
)
_apart = Picture(
    "schedulers/apart",
    joined(BATCHED, _TWO_TASKS),
    Guess("How many times will the DOM be written?", ("1", "2"), dom_writes),
    "A *microtask* runs before the next *task*, so it gathers only the updates of one task.",
    moments=("dom 1", "dom 2"),
    up_to="frame",
)
_stale = Picture(
    "schedulers/stale",
    joined(
        BATCHED,
        Program(
            "set_value(1)\nprint(label.textContent)",
            "setValue(1);\nconsole.log(label.textContent);",
        ),
    ),
    Guess("Which number will be printed?", ("0", "1"), printed),
    "Until the *microtask* has run, the DOM holds the old value.",
    moments=("print 1", "dom 1"),
    up_to="frame",
)


def _draw(result: Result) -> View:
    step = result["timer_resolution_ms"]

    def bar(when: str, run: Result, *, timed: bool) -> Bar:
        note = f"It took {time_of(run['until_right']['median_ms'], step)}." if timed else ""
        return Bar(NAMES[when], run["writes"], COLOURS[when], note, count(run["writes"], "write"))

    def chart(name: str, how: str) -> View:
        runs = result[name]["schedules"].items()
        rows = [bar(when, run, timed=name == "burst") for when, run in runs]
        return bars(f"DOM writes for {result[name]['updates']:,} updates, {how}", rows, step)

    return html(t"""
        <div class="columns">{chart("burst", "all in one task")}
            {chart("spread", "each in its own task")}</div>""")


FIGURES = {
    "by-frame": partial(card, _by_frame),
    "apart": partial(card, _apart),
    "stale": partial(card, _stale),
    "four": lambda: measurement(_compared, _draw, method=method(burst, spread, stale_read)),
    "scaling": lambda: measurement(runner_of("scaling"), plot),
}
SLIDES = [
    _apart.slide(
        "apart",
        "What if the updates come one at a time?",
        "The second update comes in a *task* of its own, as a server’s message would.",
        "The flag is already down again when the second update comes, so nothing is saved.",
        40,
    ),
    _by_frame.slide(
        "by-frame",
        "Wait for the frame instead",
        "`request_frame` hands a callback to the *render step*.",
        "Both tasks run before the next frame is due, so they share one write.",
        45,
    ),
    Slide(
        "measure",
        "Is it the microtask that is fast?",
        "There are four moments at which a signal could write the DOM.",
        "On the left, any later moment writes once: the gain is the writes that were skipped. On "
        "the right, a microtask skips none, and a frame nearly all.",
        45,
        "schedulers/four",
        [Demo("Compares the four moments", _compared)],
    ),
    _stale.slide(
        "stale",
        "What does batching cost?",
        "This program reads the DOM right after an update.",
        "The price of batching: the DOM is out of date until the microtask has run.",
        30,
    ),
    takeaway(
        "The speed comes from skipping writes. A *microtask* gathers the updates of one *task*, "
        "and the *render step* gathers those of one frame.",
        "So use a microtask by default, and a frame for a stream of small updates.",
    ),
]
