"""Views of what lies around the result: the heartbeat, the two mistakes, and Node's own matters."""

from microtick import View, html

from ...experiments import Result
from ...numbers import count, duration, times
from ...widgets import Bar, bars, table
from . import figures
from .comparison import bar
from .figures import Rows, recorded

_QUEUE_COLOURS = {"process.nextTick": "stack", "promise": "microtask"}  # the others are tasks


def frames(result: Result) -> View:
    def strip(label: str, span: Result, colour: str) -> View:
        marks = [
            html(t'<i style="left: {100 * at / span["ms"]:.2f}%"></i>') for at in span["frames_ms"]
        ]
        return html(t"""
            <div>
                <p><b class={colour}>{label}</b> for {duration(span["ms"])}:
                    {count(len(marks), "frame")}, {count(span["timers"], "timer tick")}</p>
                <div class="reads-frames" aria-hidden="true">{marks}</div>
            </div>""")

    return html(t"""
        {strip(f"Awaiting {count(result['reads'], 'read')}", result["await"], "microtask")}
        {strip("A while loop", result["blocking"], "stack")}""")


def mistakes(measured: Result, least_ms: float) -> View:
    labels = (
        ("Both mistakes", "stack", "wrong on purpose: an early clock, and unlike orders"),
        ("Clock mended", "stack", "still wrong: sequential against parallel"),
        ("Like with like", "microtask", "both parallel, both timed to the last read"),
    )
    ratios = figures.withdrawn_ratios(measured, least_ms)
    chart = bars(
        f"Await against callbacks in JavaScript, {count(measured['reads'], 'read')}",
        [
            Bar(label, found.ratio, colour, note, str(found))
            for (label, colour, note), found in zip(labels, ratios, strict=True)
        ],
    )
    return html(t"""
        {chart}<p class="fine">Our check refuses the first: {measured["noticed"]}.</p>""")


def blocking_reads() -> View:
    node, go, python = (
        Rows(recorded(), language, "sequential") for language in ("javascript", "go", "python")
    )
    chart = bars(
        f"{count(go['plain-loop']['reads'], 'read')}, in sequence",
        [
            bar("Await", node, "await", "microtask"),
            bar("Callbacks", node, "callback", "task"),
            bar("readFileSync", node, "readFileSync", "stack"),
            bar("CPython", python, "plain-loop", "stack"),
            bar("Go", go, "plain-loop", "stack"),
        ],
    )
    callback, awaited, blocking = (
        times(figures.go_ratio(style).ratio) for style in ("callback", "await", "readFileSync")
    )
    return html(t"""
        {chart}
        <p class="fine">Callbacks take {callback} Go’s time and await {awaited}; the article has
            {figures.ARTICLE_GO_CALLBACK}× and {figures.ARTICLE_GO_AWAIT}×, with Go at
            {figures.ARTICLE_GO_MS} ms. Go’s loop blocks, so its counterpart is readFileSync:
            {blocking}.</p>""")


def thread_pool() -> View:
    node = Rows(recorded())
    settings = {count(size, "thread"): f"pool-{size}-" for size in figures.pool_sizes()}
    if any(row["style"] == "one-core-await" for row in recorded()["variants"]):
        settings[f"{recorded()['environment']['thread_pool']}, on one core"] = "one-core-"
    lines = [
        [name, *(duration(node[prefix + style]["median_ms"]) for style in ("callback", "await"))]
        for name, prefix in settings.items()
    ]
    caption = f"{count(node['callback']['reads'], 'read')}, in parallel"
    return table(caption, ["Pool", "Callbacks", "Await"], lines)


def queue_order() -> View:
    def column(place: str, order: list[str]) -> View:
        steps = [
            html(t"<li class={_QUEUE_COLOURS.get(name, 'task')}><code>{name}</code></li>")
            for name in order
        ]
        return html(t"<figure><figcaption>From a {place}</figcaption><ol>{steps}</ol></figure>")

    columns = [column(*each) for each in recorded()["queue_order"].items()]
    return html(t"""
        <div class="reads-order">{columns}</div>
        <p class="fine">All four are queued as a read ends. Node empties the queue that it is in
            before it turns to the next.</p>""")
