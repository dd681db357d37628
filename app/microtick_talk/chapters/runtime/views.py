"""What the experiments on the thread and its queues found."""

from microtick import View, html

from ...measuring.experiments import Result
from ...measuring.numbers import count, duration
from ...widgets import Bar, bars, table
from ...widgets.charts import sequence

_NEEDS_NO_INTRODUCTION = ("Promise", "console", "setTimeout", "document")


def interruptions(result: Result) -> View:
    ran, ticks = result["interruptions"], result["worker_ticks"]
    return bars(
        f"What ran while the stack was busy for {duration(result['blocked_ms'])}",
        [
            Bar("On this thread", ran, "task", text=count(ran, "callback")),
            Bar("In the worker", ticks, "task", text=count(ticks, "tick")),
        ],
        result["timer_resolution_ms"],
    )


def order(result: Result) -> View:
    runs, usual = sum(entry["runs"] for entry in result["orders"]), result["orders"][0]
    return sequence(f"The order in {usual['runs']} of {runs} runs", usual["order"])


def together(result: Result) -> View:
    return bars(
        "The time until all the work is done",
        [
            Bar("One async function", result["coroutine_ms"]),
            Bar("Two, started together", result["two_coroutines_ms"]),
        ],
        result["timer_resolution_ms"],
    )


def names(result: Result) -> View:
    def mark(present: bool) -> View:
        return html(t"yes") if present else html(t"<b>no</b>")

    rows = [
        (html(t"<code>{g['name']}</code>"), g["from"], mark(g["page"]), mark(g["worker"]))
        for g in result["globals"]
        if g["name"] in _NEEDS_NO_INTRODUCTION
    ]
    return table(
        "Which names exist where", ["Name", "Comes from", "In a page", "In a worker"], rows
    )


def windows(result: Result) -> View:
    labels = {"same_site": "Page on this thread", "sandboxed": "Page in its own process"}
    return bars(
        f"Ticks counted while this page was frozen for {result['blocked_ms']} ms",
        [
            Bar(labels[name], n, "task", "It kept running." if n else "It froze too.", str(n))
            for name, n in result["ticks"].items()
        ],
        result["timer_resolution_ms"],
    )
