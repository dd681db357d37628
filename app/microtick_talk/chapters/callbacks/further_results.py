"""Views of what lies around the result: the heartbeat, the two mistakes, and Node's own matters."""

from microtick import View, html

from ...measuring.comparisons import so_long
from ...measuring.experiments import Result
from ...measuring.numbers import count, duration
from ...widgets import Bar, bars, table
from ...widgets.charts import frame_strip
from . import ratios
from .comparison import bar
from .ratios import Rows, recorded

_QUEUE_COLOURS = {"process.nextTick": "stack", "promise": "microtask"}  # the others are tasks


def frames(result: Result) -> View:
    def row(label: str, span: Result) -> View:
        text = f"{count(len(span['frames_ms']), 'frame')} in {duration(span['ms'])}."
        return frame_strip(html(t"<b>{label}</b>"), text, span["frames_ms"], span["ms"])

    rows = [
        row(f"Awaiting {count(result['reads'], 'read')}", result["await"]),
        row("A while loop", result["blocking"]),
    ]
    return html(t"""
        <figure><figcaption>Each <b class="frame">mark</b> is a frame that the browser painted
            </figcaption><ul class="strips">{rows}</ul></figure>""")


def mistakes(measured: Result, least_ms: float) -> View:
    labels = (
        ("Both mistakes", "stack", "This is wrong on purpose: the clock stops early."),
        ("One mistake", "stack", "This still compares one by one with all at once."),
        ("No mistake", "microtask", "Both start all at once, and are timed to the end."),
    )
    gaps = ratios.withdrawn_ratios(measured, least_ms)
    chart = bars(
        f"How many times as long await seems to take, for {count(measured['reads'], 'read')}",
        [
            Bar(label, found.ratio, colour, note, str(found))
            for (label, colour, note), found in zip(labels, gaps, strict=True)
        ],
        least_ms,
    )
    return html(t"""
        {chart}<p class="fine">Our benchmark would reject the first result, because
            {measured["noticed"]}.</p>""")


def blocking_reads() -> View:
    node, go, python = (
        Rows(recorded(), language, "sequential") for language in ("javascript", "go", "python")
    )
    chart = bars(
        f"{count(go['plain-loop']['reads'], 'read')}, one by one",
        [
            bar("Await", node, "await", "microtask"),
            bar("Callbacks", node, "callback", "task"),
            bar("readFileSync", node, "readFileSync", "stack"),
            bar("CPython", python, "plain-loop", "stack"),
            bar("Go", go, "plain-loop", "stack"),
        ],
        ratios.resolution(recorded()),
    )
    callback, awaited, blocking = (
        so_long(ratios.go_ratio(style).ratio) for style in ("callback", "await", "readFileSync")
    )
    return html(t"""
        {chart}
        <p class="fine">Against Go, callbacks took {callback}, and await took {awaited}.
            The article found {ratios.ARTICLE_GO_CALLBACK} and {ratios.ARTICLE_GO_AWAIT} times. But
            Go’s loop blocks, so the fair comparison is Node’s blocking read, readFileSync. That
            took {blocking}.</p>""")


def thread_pool() -> View:
    node = Rows(recorded())
    settings = {count(size, "thread"): f"pool-{size}-" for size in ratios.pool_sizes()}
    if any(row["style"] == "one-core-await" for row in recorded()["variants"]):
        settings[f"{recorded()['environment']['thread_pool']}, on one core"] = "one-core-"
    lines = [
        [name, *(duration(node[prefix + style]["median_ms"]) for style in ("callback", "await"))]
        for name, prefix in settings.items()
    ]
    caption = f"{count(node['callback']['reads'], 'read')}, all at once"
    return table(caption, ["Threads for files", "Callbacks", "Await"], lines)


def queue_order() -> View:
    def column(place: str, order: list[str]) -> View:
        steps = [
            html(t"<li class={_QUEUE_COLOURS.get(name, 'task')}><code>{name}</code></li>")
            for name in order
        ]
        return html(
            t"<figure><figcaption>Queued from a {place}</figcaption><ol>{steps}</ol></figure>"
        )

    columns = [column(*each) for each in recorded()["queue_order"].items()]
    return html(t"""
        <div class="reads-order">{columns}</div>
        <p class="fine">All four were queued at the end of a read. The nextTick callback goes first,
            unless Node is already running promise callbacks.</p>""")
