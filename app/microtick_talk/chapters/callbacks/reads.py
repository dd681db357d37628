"""The article's reads, measured here and on Node, and what lies around them."""

from collections.abc import Callable

from microtick import Signal, View, html
from microtick_bench.reads.rules import STYLES
from microtick_bench.reads.styles import VARIANTS

from ...experiments import Result, runner_of
from ...kept import kept
from ...steps import Demo
from ...widgets import button, choice, code, fold, heartbeat, measurement, outcome, status
from . import comparison, figures, further_results
from .figures import Rows, recorded

_STAGE_S = 11

_reads = runner_of("callbacks")
_awaiting = runner_of("callbacks-await")
_mistakes = runner_of("callbacks-mistakes")
_language: Signal[str] = kept("reads.language", "javascript")
_order: Signal[str] = kept("reads.order", "parallel")

READS_DEMO = Demo("Runs the reads", _reads, lambda: _reads.start(limit_s=_STAGE_S))
AWAIT_DEMO = Demo("Awaits, then blocks", _awaiting)


def _chosen(run: Result) -> Rows:
    return Rows(run, _language.value, _order.value)


def _card(title: str, *content: object) -> View:
    return html(t'<div class="card"><h4>{title}</h4>{list(content)}</div>')


def _live(draw: Callable[[Result], View]) -> View:
    def content() -> View:
        result = _reads.stand_in.value or _reads.result.value
        return draw(result) if result else html(t'<p class="empty">Not run yet.</p>')

    return html(t"{content}")


def _here(result: Result) -> View:
    cap = result["in_flight_cap"]
    waves = f" Parallel reads go in waves of {cap:,}, to spare the tab’s open files." if cap else ""
    return html(t"""
        {comparison.three_styles(_chosen(result))}
        <p class="fine page-only">On {figures.FILE_NAMES[result["file"]]}.{waves}</p>""")


def awaiting() -> list[View]:
    drawn = measurement(
        _awaiting,
        "Await, then block",
        further_results.frames,
        "Each frame will leave a mark here.",
        id="run-reads-await",
    )
    return [heartbeat("reads-typing", _awaiting), drawn]


def results() -> View:
    def listing() -> View:
        return code(*(VARIANTS[style][_order.value] for style in STYLES))

    run = button("Run the reads", _reads.start, id="run-reads")
    run_all = button(
        "All 10,000 (some minutes)",
        lambda: _reads.start(reads=10_000, samples=3),
        id="run-reads-full",
        tone="page-only",
    )
    orders = {"parallel": "All at once", "sequential": "One by one"}
    languages = {"javascript": "JavaScript", "python": "Python"}
    quoted = html(t"{(lambda: comparison.article(_order.value))}")
    node = html(t"""
        {(lambda: comparison.three_styles(_chosen(recorded())))}
        <p class="fine page-only">{figures.recorded_setup()}</p>""")
    return html(t"""
        <div class="row actions">{run}{run_all}{status(_reads)}</div>
        <div class="row">{choice("The order of the reads", "reads-order", _order, orders)}
            {choice("The language", "reads-language", _language, languages)}</div>
        <div class="reads-cards three grows">
            {_card("The article", quoted)}{_card("Node, recorded", node)}
            {_card("This browser", outcome(_reads, _here, "At most 20 seconds or so."))}
        </div>
        {fold("The Python that runs", listing)}""")


def controls() -> View:
    def on_node() -> View:
        return comparison.controls(_chosen(recorded()), "Two APIs, like the article")

    def here(result: Result) -> View:
        return comparison.controls(_chosen(result), "Two APIs, like the article")

    def all_here(result: Result) -> View:
        return comparison.every_variant("This browser", result)

    all_recorded = comparison.every_variant("Node and Go, recorded", recorded())
    return html(t"""
        <div class="reads-cards controls grows">
            {_card("Node, recorded", html(t"{on_node}"))}{_card("This browser", _live(here))}</div>
        {fold(f"How a first result of {figures.ARTICLE_WITHDRAWN} times came about", _withdrawn())}
        {fold("Outside the browser: Go, Node’s threads and Node’s queues", _beyond_the_browser())}
        {fold("Every variant", _live(all_here), all_recorded)}""")


def _withdrawn() -> View:
    def draw(result: Result) -> View:
        return further_results.mistakes(result, figures.resolution(result))

    start = button("Make both mistakes", _mistakes.start, id="run-reads-mistakes", tone="plain")
    node = further_results.mistakes(recorded()["mistakes"], figures.resolution(recorded()))
    return html(t"""
        <p>The article’s first version stopped the clock before the reads had
            ended, and set parallel runs against sequential ones. Its author withdrew it. Both slips
            are easy to make, so here they are on purpose.</p>
        <div class="row">{start}{status(_mistakes)}</div>
        <div class="reads-cards">
            {_card("Node, recorded", node)}
            {_card("This browser", outcome(_mistakes, draw, "Not run yet."))}
        </div>""")


def _beyond_the_browser() -> View:
    return html(t"""
        <div class="reads-cards three">
            {_card("Go, and reads that block", further_results.blocking_reads())}
            {_card("Node’s thread pool", further_results.thread_pool())}
            {_card("Node’s queues, in order", further_results.queue_order())}
        </div>
        <p class="fine">{figures.recorded_setup()}</p>""")
