"""Where the gain comes from, and where there is none."""

from microtick import View, html

from ....contests.burst.schedules import burst, spread
from ....timing import ratio
from ...experiments import Result, runner_of
from ...numbers import count, duration, times
from ...verdicts import Claim, Finding, verdict
from ...widgets import Bar, bars, button, code, outcome, status
from .experiment import stale_read
from .plot import COLOURS, plot

NOTES = [
    "In a burst, all three batched schedules write once. The gain is the writes saved.",
    "One update to a task, as from a socket: the microtask saves nothing, and only a frame does.",
    "The price of batching: the DOM is stale until the flush, and the loop itself still blocks.",
]


def _the_microtask(result: Result) -> Finding:
    runs = result["burst"]["schedules"]
    gain = ratio(runs["sync"]["until_right"], runs["microtask"]["until_right"])
    writes = ", ".join(f"{name} {run['writes']:,}" for name, run in runs.items())
    return Finding(
        verdict(gain["ratio"] > 2, caveat=runs["task"]["writes"] == runs["microtask"]["writes"]),
        f"{times(gain['ratio'])} as fast, from writing less, as any later schedule does: {writes}.",
    )


def _not_always(result: Result) -> Finding:
    runs, stale = result["spread"]["schedules"], result["stale_read"]["before"]
    blocked = result["burst"]["schedules"]["microtask"]["loop"]["median_ms"]
    return Finding(
        verdict(stale == "old" and runs["microtask"]["writes"] == runs["sync"]["writes"]),
        f"{result['spread']['updates']} updates in separate tasks made "
        f"{count(runs['microtask']['writes'], 'write')}. A read before the flush got “{stale}”. "
        f"The batched burst still blocked for {duration(blocked)}.",
    )


CLAIMS = [
    Claim("talk", "It is the microtask that makes the signal fast.", "schedulers", _the_microtask),
    Claim("talk", "Batching is not always best.", "schedulers", _not_always),
]


def _draw(result: Result) -> list[View]:
    def chart(name: str, how: str) -> View:
        rows = [
            Bar(
                schedule,
                run["until_right"],
                COLOURS[schedule],
                f"{count(run['writes'], 'DOM write')} · "
                f"painted at {duration(run['until_paint']['median_ms'])}",
            )
            for schedule, run in result[name]["schedules"].items()
        ]
        return bars(f"{result[name]['updates']:,} updates {how}: until the DOM is right", rows)

    read = result["stale_read"]
    return [
        chart("burst", "in one burst"),
        chart("spread", "one to a task"),
        html(
            t"<p>The stale read: “{read['before']}” before the flush, “{read['after']}” after.</p>"
        ),
    ]


def view() -> View:
    compared, scaled = runner_of("schedulers"), runner_of("scaling")
    return html(t"""
        <p class="lead">A binding can write <b class="stack">at once</b>, in a
            <b class="microtask">microtask</b>, in a <b class="task">task</b> or in a
            <b class="frame">frame</b>. The later it writes, the more it can skip.</p>
        <div class="columns">
            <div class="flow">
                <div class="grid-2">
                    {button("Compare the four", compared.start, id="run-schedulers")}
                    {button("Plot against size", scaled.start, id="run-scaling", tone="plain")}
                </div>
                <div class="statuses">{status(compared)}{status(scaled)}</div>
                <div class="card">{outcome(scaled, plot, "When does batching start to pay?")}</div>
                {code(burst, spread)}
                <details><summary>The stale read</summary>{code(stale_read)}</details>
            </div>
            <div class="card">{outcome(compared, _draw, "Is it the microtask that is fast?")}</div>
        </div>""")
