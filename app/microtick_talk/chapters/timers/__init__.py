"""A timeout says "no sooner than"."""

from functools import partial

from microtick import View, html
from microtick.timing import median

from ...figure import Guess, Picture, Program, card, printed
from ...measuring.experiments import Result, runner_of
from ...measuring.numbers import duration
from ...measuring.verdicts import Claim, Finding, verdict
from ...slides import Demo, Slide, takeaway
from ...widgets import Bar, bars, measurement, method, table
from .experiment import expiry, fires_after, nested_gaps

_runner = runner_of("timers")


def _minimum(result: Result) -> Finding:
    fired = result["fired_after"]
    soonest = min(sample for times in fired.values() for sample in times["samples_ms"])
    slack = 1 + result["timer_resolution_ms"]  # browsers keep timers in whole milliseconds
    return Finding(
        verdict(soonest >= result["delay_ms"] - slack and fired["100"]["median_ms"] >= 100 - slack),
        f"A {result['delay_ms']} ms timer took {duration(fired['0']['median_ms'])} when idle, "
        f"and {duration(fired['100']['median_ms'])} behind 100 ms of work. In a long chain of "
        f"0 ms timers, each took {duration(median(result['nested_gaps_ms'][-4:]))}.",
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
    "timers/zero",
    Program(
        """
        def alarm():
            print("alarm")

        set_timeout(alarm, 0)
        work(100)  # computes for 100 ms
        print("worked")
        """,
        """
        function alarm() {
          console.log("alarm");
        }

        setTimeout(alarm, 0);
        work(100); // computes for 100 ms
        console.log("worked");
        """,
    ),
    Guess("In what order will the words be printed?", ("alarm, worked", "worked, alarm"), printed),
    "The *timer* was due at once, but its *task* had to wait for the *stack* to empty.",
    moments=("due 1", "schedule 2", "start 2"),
    up_to="timer",
    is_new=True,
)


def _draw_lateness(result: Result) -> View:
    rows = [
        Bar(f"With {ms} ms of work" if int(ms) else "With no work", times, "task")
        for ms, times in result["fired_after"].items()
    ]
    caption = f"How long a timer of {result['delay_ms']} ms really took"
    return bars(caption, rows, result["timer_resolution_ms"])


def _draw_expiry(result: Result) -> View:
    checked = result["expiry"]
    asked = {
        "Has the login’s timer fired?": "by_timer",
        "Is the clock past the deadline?": "by_timestamp",
    }
    rows = [
        (
            question,
            "Yes" if checked[key] else "No",
            "has expired" if checked[key] else "seems valid, wrongly",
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
            <figcaption>How many milliseconds each timer in the chain waited</figcaption>
            <ol class="upright task">{columns}</ol>
        </figure>""")


FIGURES = {
    "zero": partial(card, _zero),
    "lateness": lambda: measurement(_runner, _draw_lateness, method=method(fires_after)),
    "expiry": lambda: measurement(_runner, _draw_expiry, "-expiry", method=method(expiry)),
    "nested": lambda: measurement(_runner, _draw_nested, "-nested", method=method(nested_gaps)),
}
SLIDES = [
    _zero.slide(
        "zero",
        "Does a timer of 0 ms run at once?",
        "This program sets a *timer*, and then keeps the *stack* busy.",
        "Stop when alarm moves to the task queue: its time is up, and still it cannot run.",
        45,
    ),
    Slide(
        "lateness",
        "How late can a timer be?",
        "The program sets a *timer* of 10 ms, and then keeps the *stack* busy.",
        "The timer is as late as the work is long. There is no upper limit.",
        25,
        "timers/lateness",
        [Demo("Runs the timers", _runner)],
    ),
    Slide(
        "expiry",
        "Can a timer expire a login on time?",
        "The login should have expired. We ask its *timer*, and then we ask the clock.",
        "A login that a timer ends stays valid while the page is busy. Compare timestamps instead.",
        25,
        "timers/expiry",
        [Demo("Runs the timers", _runner)],
    ),
    Slide(
        "nested",
        "Does a timer of 0 ms fire at once on an idle page?",
        "Each *timer*’s callback sets the next timer.",
        "Only at first. After a few in a chain, the browser makes each wait 4 ms.",
        15,
        "timers/nested",
        [Demo("Runs the timers", _runner)],
    ),
    takeaway(
        "A delay means “no sooner than”. A *timer* that is due only joins the *task queue*.",
        "A task is too late for our DOM write: a frame could come first. We need something sooner.",
    ),
]
