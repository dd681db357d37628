"""A timeout says "no sooner than"."""

from microtick import View, html

from ....timing import median
from ...experiments import Result, runner_of
from ...numbers import duration
from ...verdicts import Claim, Finding, verdict
from ...widgets import Bar, bars, button, code, outcome, status
from .experiment import expiry, fires_after, nested_gaps

NOTES = [
    "A timer does not run code. It queues a task, which waits for the stack like any other.",
    "So a session that a timer expires stays valid for as long as the page is busy.",
    "Even a zero timer is slowed to 4 ms once it is nested deeply enough.",
]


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
        f"After {checked['load_ms']} ms of work, a {checked['lifetime_ms']} ms ticket was "
        f"{by_timer} by its timer, and {by_clock} by its timestamp.",
    )


CLAIMS = [
    Claim("talk", "A timeout is a minimum, not an appointment.", "timers", _minimum),
    Claim("talk", "When time matters, check a timestamp.", "timers", _timestamp),
]


def _draw(result: Result) -> View:
    late = bars(
        f"When a {result['delay_ms']} ms timer fired",
        [
            Bar(f"Behind {ms} ms of work", times, "task")
            for ms, times in result["fired_after"].items()
        ],
    )
    gaps = result["nested_gaps_ms"]
    tallest = max(*gaps, 4)
    columns = [
        html(t'<li><small>{gap:.1f}</small><i style="height: {80 * gap / tallest:.1f}%"></i></li>')
        for gap in gaps
    ]
    return html(t"""
        {late}
        <p>{_timestamp(result).measured}</p>
        <figure>
            <figcaption>Each of {len(gaps)} nested zero timers waited, in ms</figcaption>
            <ol class="upright task">{columns}</ol>
        </figure>""")


def view() -> View:
    timers = runner_of("timers")
    return html(t"""
        <p class="lead">When its time is up, a timer only joins the queue of
            <b class="task">tasks</b>. If the <b class="stack">stack</b> is busy, it waits.</p>
        <div class="columns">
            <div class="flow">
                <div class="row">{button("Run the timers", timers.start, id="run-timers")}
                    {status(timers)}</div>
                {code(fires_after, expiry)}
                <details><summary>The nested timers</summary>{code(nested_gaps)}</details>
            </div>
            <div class="card">{outcome(timers, _draw, "How late can a 10 ms timer be?")}</div>
        </div>""")
