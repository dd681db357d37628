"""Callbacks against promises against await: the article's reads, reproduced and explained."""

from collections.abc import Callable

from microtick import Signal, View, html

from ....contests.reads.rules import STYLES
from ....contests.reads.styles import VARIANTS
from ...experiments import Result, runner_of
from ...widgets import button, choice, code, heartbeat, outcome, status
from . import comparison, figures, further_results
from .claims import CLAIMS
from .figures import Rows, recorded

__all__ = ["CLAIMS", "NOTES", "reset", "view"]

NOTES = [
    "Start the run, and tell the story while it goes: one file, 10,000 reads, three styles.",
    "Compare ratios across the cards, never times: machines and sizes differ.",
    "The article changes the style and the API at once. The tables change one at a time.",
    "Switch to Python: the same reads, plus the cost of crossing the bridge.",
    "Await: have the room watch the ball, first through the reads, then through real blocking.",
    "The author found the two mistakes and said so in public. That deserves credit.",
]

_reads = runner_of("callbacks")
_awaiting = runner_of("callbacks-await")
_mistakes = runner_of("callbacks-mistakes")
_language = Signal("javascript")
_order = Signal("parallel")


def reset() -> None:
    _language.value, _order.value = "javascript", "parallel"


def _chosen(run: Result) -> Rows:
    return Rows(run, _language.value, _order.value)


def _card(title: str, *content: object) -> View:
    return html(t'<div class="card"><h4>{title}</h4>{list(content)}</div>')


def _live(draw: Callable[[Result], View]) -> View:
    def content() -> View:
        result = _reads.result.value
        return draw(result) if result else html(t'<p class="empty">Not run yet.</p>')

    return html(t"{content}")


def _here(result: Result) -> View:
    cap = result["in_flight_cap"]
    waves = f" Parallel reads go in waves of {cap:,}, to spare the tab’s open files." if cap else ""
    return html(t"""
        {comparison.three_styles(_chosen(result))}
        <p class="fine">On {figures.FILE_NAMES[result["file"]]}.{waves}</p>""")


def _results() -> View:
    def on_node() -> View:
        return comparison.three_styles(_chosen(recorded()))

    def node_controls() -> View:
        return comparison.controls(_chosen(recorded()), "fs, fs/promises")

    def browser_controls(result: Result) -> View:
        return comparison.controls(_chosen(result), "FileReader, text()")

    def quoted() -> View:
        return comparison.article(_order.value)

    node = html(t'{on_node}<p class="fine">{figures.recorded_setup()}</p>')
    return html(t"""
        <h3 class="reads-unseen">The result</h3>
        <div class="reads-cards three">
            {_card("The article", html(t"{quoted}"))}
            {_card("Node, recorded", node)}
            {_card("This browser", outcome(_reads, _here, "Run the reads to see."))}
        </div>
        <h3>The style, or the read behind it?</h3>
        <p class="reads-aside">The article’s callbacks call one API, and its promises another.
            Give all three styles the same read, then no read at all.</p>
        <div class="reads-cards">
            {_card("Node, recorded", html(t"{node_controls}"))}
            {_card("This browser", _live(browser_controls))}
        </div>""")


def _await() -> View:
    start = button("Await, then block", _awaiting.start, id="run-reads-await")
    drawn = outcome(_awaiting, further_results.frames, "Each frame will leave a mark here.")
    return html(t"""
        <h3>Does await block?</h3>
        <div class="reads-cards">
            <div class="flow">
                <p class="reads-aside">The article says so. Await suspends one function, and hands
                    the thread back. Watch the ball through awaited reads, then through a busy
                    loop.</p>
                {heartbeat("reads-typing")}
                <div class="row">{start}{status(_awaiting)}</div>
            </div>
            {_card("This browser", drawn)}
        </div>""")


def _withdrawn() -> View:
    def draw(result: Result) -> View:
        return further_results.mistakes(result, figures.resolution(result))

    start = button("Make both mistakes", _mistakes.start, id="run-reads-mistakes", tone="plain")
    node = further_results.mistakes(recorded()["mistakes"], figures.resolution(recorded()))
    return html(t"""
        <h3>How {figures.ARTICLE_WITHDRAWN} times came about</h3>
        <p class="reads-aside">The article’s first version stopped the clock before the reads had
            ended, and set parallel runs against sequential ones. Its author withdrew it. Both slips
            are easy to make, so here they are on purpose.</p>
        <div class="row">{start}{status(_mistakes)}</div>
        <div class="reads-cards">
            {_card("Node, recorded", node)}
            {_card("This browser", outcome(_mistakes, draw, "Not run yet."))}
        </div>""")


def _beyond_the_browser() -> View:
    return html(t"""
        <h3>Outside the browser</h3>
        <div class="reads-cards three">
            {_card("Go, and reads that block", further_results.blocking_reads())}
            {_card("Node’s thread pool", further_results.thread_pool())}
            {_card("Node’s queues, in order", further_results.queue_order())}
        </div>
        <p class="fine">{figures.recorded_setup()}</p>""")


def view() -> View:
    def listing() -> View:
        return code(*(VARIANTS[style][_order.value] for style in STYLES))

    def all_here(result: Result) -> View:
        return comparison.every_variant("This browser", result)

    run = button("Run the reads", _reads.start, id="run-reads")
    run_all = button(
        "All 10,000 (a minute or two)",
        lambda: _reads.start(reads=10_000, limit_s=60),
        id="run-reads-full",
        tone="plain",
    )
    orders = {"parallel": "Parallel", "sequential": "Sequential"}
    languages = {"javascript": "JavaScript", "python": "Python"}
    switches = [
        choice("The order of the reads", "reads-order", _order, orders),
        choice("The language", "reads-language", _language, languages),
    ]
    return html(t"""
        <p class="lead">An article read one small file 10,000 times, and found
            <b class="task">callbacks</b> {figures.ARTICLE_AWAIT} times as fast as
            <b class="microtask">await</b>. Why?</p>
        <div class="row">{run}{run_all}<div class="row reads-switches">{switches}</div></div>
        <div class="reads-status">{status(_reads)}</div>
        {_results()}{_await()}{_withdrawn()}{_beyond_the_browser()}
        <details><summary>The Python that runs</summary>{listing}</details>
        <details><summary>Every variant</summary><div class="flow">
            {_live(all_here)}{comparison.every_variant("Node and Go, recorded", recorded())}
        </div></details>""")
