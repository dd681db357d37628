"""The article's reads, measured here and on Node, and what lies around them."""

from microtick import Signal, View, html
from microtick_bench.reads.rules import STYLES
from microtick_bench.reads.styles import VARIANTS

from ...measuring.comparisons import FEWEST_SAMPLES
from ...measuring.experiments import Result, runner_of
from ...session_storage import kept
from ...slides import Demo
from ...widgets import button, choice, code, fold, heartbeat, measurement, provenance, run_row
from . import comparison, further_results, ratios
from .ratios import Rows, recorded

_STAGE_S = 11

_reads = runner_of("callbacks")
_awaiting = runner_of("callbacks-await")
_mistakes = runner_of("callbacks-mistakes")
_language: Signal[str] = kept("reads.language", "javascript")
_order: Signal[str] = kept("reads.order", "parallel")

READS_DEMO = Demo("Runs the reads in this browser", _reads, lambda: _reads.start(limit_s=_STAGE_S))
AWAIT_DEMO = Demo("Awaits, then blocks", _awaiting)


def _chosen(run: Result) -> Rows:
    return Rows(run, _language.value, _order.value)


def _panel(title: str, *content: object) -> View:
    return html(t'<div class="part"><h4>{title}</h4>{list(content)}</div>')


def _on_node() -> View:
    return html(t'<p class="provenance">{ratios.recorded_setup()}</p>')


def _start() -> None:
    """After a run whose time limit left too few samples, the next has no limit."""
    rows = (_reads.result.peek() or {}).get("variants", ())
    has_too_few = any(0 < len(row["samples_ms"] or ()) < FEWEST_SAMPLES for row in rows)
    _reads.start(samples=5) if has_too_few else _reads.start()


def _run_row(id: str, suffix: str) -> View:
    return run_row(_reads, _start, lambda: provenance(_reads, _reads.live), id=id, suffix=suffix)


def answer() -> View:
    def here() -> View | None:
        if (result := _reads.live) is None:
            return None
        chart = comparison.with_and_without_the_module(Rows(result), "FileReader", "Blob.text")
        return html(t"""
            <div class="part page-only"><h4>In your browser</h4>{chart}
                {provenance(_reads, result)}</div>""")

    node = comparison.with_and_without_the_module(Rows(recorded()), "fs", "fs/promises")
    note = html(t"""
        <p class="provenance">A browser has no fs, so this button compares the browser’s two
            ways to read a file.</p>""")
    row = run_row(_reads, _start, note, id="run-reads-answer", suffix="-answer")
    return html(t"""
        <div class="card measurement answer">
            <div class="outcome">{node}{_on_node()}</div>
            {here}<div class="page-only">{row}</div></div>""")


def awaiting() -> View:
    ball = heartbeat("reads-typing", _awaiting)
    return measurement(_awaiting, further_results.frames, id="run-reads-await", above=ball)


def _switches(suffix: str) -> View:
    orders = {"parallel": "All at once", "sequential": "One by one"}
    languages = {"javascript": "JavaScript", "python": "Python"}
    return html(t"""
        <div class="row">{choice("The order of the reads", f"reads-order{suffix}", _order, orders)}
            {choice("The language", f"reads-language{suffix}", _language, languages)}</div>""")


def styles() -> View:
    def in_a_browser() -> View:
        result = _reads.shown
        cap = result["in_flight_cap"]
        waves = f" It starts at most {cap:,} reads at once, to limit open files." if cap else ""
        return html(t"""
            {comparison.three_styles(_chosen(result))}
            <p class="fine page-only">It reads {ratios.FILE_NAMES[result["file"]]}.{waves}</p>""")

    def listing() -> View:
        return code(*(VARIANTS[style][_order.value] for style in STYLES))

    def every_variant() -> list[View]:
        runs = {"In a browser": _reads.shown, "On Node and Go": recorded()}
        return [comparison.every_variant(*pair) for pair in runs.items()]

    run_all = button(
        "Run all 10,000 reads here, which takes minutes",
        lambda: _reads.start(reads=10_000, samples=3),
        id="run-reads-full",
        tone="quiet page-only",
    )
    browser = html(t"""
        <div class="outcome" id="outcome-callbacks"
            data-recorded={(lambda: _reads.live is None)}>{in_a_browser}</div>""")
    return html(t"""
        <div class="card measurement">{_switches("")}
            <div class="parts three">
                {_panel("The article", lambda: comparison.article(_order.value))}
                {_panel("Node", lambda: comparison.three_styles(_chosen(recorded())), _on_node())}
                {_panel("A browser", browser)}</div>
            {_run_row("run-reads", "")}{run_all}
            {fold("The Python that runs", listing)}{fold("Every variant", every_variant)}</div>""")


def controls() -> View:
    return html(t"""
        <div class="card measurement controls"><div class="page-only">{_switches("-2")}</div>
            {_panel("Node", lambda: comparison.controls(_chosen(recorded())), _on_node())}
            {_panel("A browser", lambda: comparison.controls(_chosen(_reads.shown)))}
            {_run_row("run-reads-controls", "-controls")}</div>""")


def mistakes() -> View:
    def draw(result: Result) -> View:
        node = further_results.mistakes(recorded()["mistakes"], ratios.resolution(recorded()))
        here = further_results.mistakes(result, ratios.resolution(result))
        return html(t"""
            <div class="parts">{_panel("Node", node, _on_node())}{_panel("A browser", here)}</div>
            <p class="fine">The last bar for Node makes the same comparison as this chapter’s main
                measurement, but in a separate run. This benchmark varies from run to run, so the
                two ratios can differ.</p>""")

    return measurement(_mistakes, draw, id="run-reads-mistakes")


def node() -> View:
    return html(t"""
        <div class="card measurement"><div class="parts">
            {_panel("Go, and reads that block", further_results.blocking_reads())}
            {_panel("Node’s threads", further_results.thread_pool())}
            {_panel("Node’s queues, in the order that they ran", further_results.queue_order())}
        </div>{_on_node()}</div>""")
