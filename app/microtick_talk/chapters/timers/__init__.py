"""A timeout says "no sooner than"."""

from microtick import View, html
from microtick.timing import median

from ...experiments import Result, runner_of
from ...figure import Guess, Picture, Program, printed
from ...numbers import duration
from ...steps import Demo, Step, sentence_to_keep
from ...verdicts import Claim, Finding, verdict
from ...widgets import Bar, bars, code, fold, measurement, table
from .experiment import expiry, fires_after, nested_gaps

_runner = runner_of("timers")


def _minimum(result: Result) -> Finding:
    fired = result["fired_after"]
    soonest = min(sample for times in fired.values() for sample in times["samples_ms"])
    slack = 1 + result["timer_resolution_ms"]  # browsers keep timers in whole milliseconds
    return Finding(
        verdict(soonest >= result["delay_ms"] - slack and fired["100"]["median_ms"] >= 100 - slack),
        f"A {result['delay_ms']} ms timer took {duration(fired['0']['median_ms'])} when idle, "
        f"and {duration(fired['100']['median_ms'])} behind 100 ms of work. Nested zero timers "
        f"settled at {duration(median(result['nested_gaps_ms'][-4:]))}.",
    )


def _timestamp(result: Result) -> Finding:
    checked = result["expiry"]
    by_timer, by_clock = (
        "expired" if checked[k] else "still valid" for k in ("by_timer", "by_timestamp")
    )
    return Finding(
        verdict(checked["by_timestamp"] and not checked["by_timer"]),
        f"After {checked['load_ms']} ms of work, a login that lasts {checked['lifetime_ms']} ms "
        f"was {by_timer} by its timer, and {by_clock} by its timestamp.",
    )


CLAIMS = [
    Claim(
        "talk",
        "A timeout is a minimum, not an appointment.",
        "timers",
        _minimum,
        "Holds if no timer is early, and one behind 100 ms of work waits for it.",
    ),
    Claim(
        "talk",
        "When time matters, check a timestamp.",
        "timers",
        _timestamp,
        "Holds if the timestamp sees the expiry and the timer does not.",
    ),
]


_zero = Picture(
    "zero",
    Program(
        """
        def ring():
            print("ring")

        set_timeout(ring, 0)
        work(100)  # computes for 100 ms
        print("worked")
        """,
        """
        function ring() {
          console.log("ring");
        }

        setTimeout(ring, 0);
        work(100); // computes for 100 ms
        console.log("worked");
        """,
    ),
    Guess("In what order is it printed?", ("ring, worked", "worked, ring"), printed),
    "The *timer* was due at once. But a due timer is only a *task* in a queue, and the *stack* was "
    "busy.",
    ("microtask", "task", "timer"),
)


def _draw_lateness(result: Result) -> View:
    rows = [
        Bar(f"Behind {ms} ms of work" if int(ms) else "On an idle page", times, "task")
        for ms, times in result["fired_after"].items()
    ]
    return bars(f"When a timer of {result['delay_ms']} ms really fired", rows)


def _draw_expiry(result: Result) -> View:
    checked = result["expiry"]
    asked = {"Has its timer fired?": "by_timer", "Is the clock past its end?": "by_timestamp"}
    rows = [
        (
            question,
            "Yes" if checked[key] else "No",
            "has ended" if checked[key] else "is still valid",
        )
        for question, key in asked.items()
    ]
    caption = f"A login of {checked['lifetime_ms']} ms, after {checked['load_ms']} ms of work"
    return table(caption, ["The check", "Its answer", "So the login"], rows)


def _draw_nested(result: Result) -> View:
    gaps = result["nested_gaps_ms"][:12]
    tallest = max(*gaps, 4)
    columns = [
        html(t'<li><small>{gap:.1f}</small><i style="height: {75 * gap / tallest:.1f}%"></i></li>')
        for gap in gaps
    ]
    return html(t"""
        <figure>
            <figcaption>How many ms each waited. The
                browser slows a long chain on purpose.</figcaption>
            <ol class="upright task">{columns}</ol>
        </figure>""")


STEPS = [
    _zero.step(
        "zero",
        "Does a timeout of 0 run at once?",
        "The browser keeps a *timer* off the *stack*, and watches the clock for it.",
        "Stop when ring moves to the task queue: its time is up, and still it cannot run.",
        30,
    ),
    Step(
        "lateness",
        "How late can a timer be?",
        "The timer is as late as the work is long. There is no upper limit.",
        25,
        "The same timer, with more and more work in front of it.",
        lambda: [
            measurement(_runner, "Run the timers", _draw_lateness, "Each will ask for 10 ms."),
            fold("The code that is measured", code(fires_after)),
        ],
        [Demo("Runs the timers", _runner)],
    ),
    Step(
        "expiry",
        "Can a timer end a login on time?",
        "A login that a timer ends stays valid while the page is busy. Compare timestamps instead.",
        25,
        "One change: ask the clock, in place of waiting for the *timer*.",
        lambda: [
            measurement(_runner, "Run the timers", _draw_expiry, "Which will notice?", "-expiry"),
            fold("The code that is measured", code(expiry)),
        ],
        [Demo("Runs the timers", _runner)],
    ),
    Step(
        "nested",
        "Is a timeout of 0 prompt on an idle page?",
        "Only at first. After a few in a chain, the browser makes each wait 4 ms.",
        10,
        "One change: no work at all, and each *timer* sets the next.",
        lambda: [
            measurement(
                _runner, "Run the timers", _draw_nested, "Each will ask for 0 ms.", "-nested"
            ),
            fold("The code that is measured", code(nested_gaps)),
        ],
        [Demo("Runs the timers", _runner)],
    ),
    sentence_to_keep(
        "A timeout means “no sooner than”. When its time is up, a *timer* only joins a *task "
        "queue*.",
        "Next: that wait in the queue is also what keeps a page alive.",
    ),
]
