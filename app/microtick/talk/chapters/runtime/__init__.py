"""The engine, the runtime, one thread, and several queues."""

from microtick import View, html

from ...experiments import Result, runner_of
from ...numbers import count, duration
from ...verdicts import NOISY, Claim, Finding, verdict
from ...widgets import Bar, bars, button, code, outcome, status, table
from ...widgets.charts import sequence
from .experiment import interruptions, order_of_queues, two_coroutines

NOTES = [
    "The engine knows Promise. Everything that touches the world comes from the runtime.",
    "Python is one more layer: it shares JavaScript's thread, stack and queues.",
    "Point at the chips: each source keeps its own order, and the browser picks among sources.",
]


def _supplied(result: Result) -> Finding:
    has = {entry["name"]: (entry["page"], entry["worker"]) for entry in result["globals"]}
    differing = [name for name, (page, worker) in has.items() if page != worker]
    return Finding(
        verdict(all(has["Promise"]) and has["document"] == (True, False)),
        f"On one engine, the page and a worker differ in {' and '.join(differing) or 'nothing'}.",
    )


def _one_thread(result: Result) -> Finding:
    in_turn = result["two_coroutines_ms"] >= 1.9 * result["coroutine_ms"]
    return Finding(
        verdict(in_turn and result["interruptions"] == 0),
        f"{count(result['interruptions'], 'callback')} ran during a block, while a worker ticked "
        f"{count(result['worker_ticks'], 'time')}. Two coroutines of "
        f"{duration(result['coroutine_ms'])} took {duration(result['two_coroutines_ms'])}.",
    )


def _queues(result: Result) -> Finding:
    orders = [entry["order"] for entry in result["orders"]]
    kept = all(
        [step[-1] for step in order if step.startswith(source)] == ["1", "2", "3"]
        for order in orders
        for source in ("timer", "message", "microtask")
    )
    first = all(step.startswith("microtask") for order in orders for step in order[:3])
    return Finding(
        verdict(kept and first, caveat=True),
        f"Microtasks {'came' if first else 'did not always come'} first. Each source of tasks "
        f"{'kept' if kept else 'lost'} its order: tasks are several queues, not one unordered set.",
    )


def _neighbours(result: Result) -> Finding:
    same, apart = result["ticks"]["same_site"], result["ticks"]["sandboxed"]
    return Finding(
        verdict(True, caveat=not same) if apart else NOISY,
        f"While this page was blocked, a window of the same site ticked {count(same, 'time')}, and "
        f"a sandboxed one {count(apart, 'time')}. Only a window in another process is left alone.",
    )


CLAIMS = [
    Claim(
        "talk",
        "The engine runs the language. The runtime supplies the console, the DOM and files.",
        "runtime",
        _supplied,
    ),
    Claim(
        "talk",
        "One thread; code runs to completion; async is not parallel.",
        "runtime",
        _one_thread,
    ),
    Claim(
        "talk",
        "Calls live on a stack, and objects on a heap.",
        explanation="A page cannot look at the heap. The lab shows Python’s stack, step by step.",
    ),
    Claim("talk", "Tasks form a set, and microtasks a queue.", "runtime", _queues),
    Claim("talk", "A blocked tab leaves other tabs alone.", "windows", _neighbours),
]


def _draw(result: Result) -> View:
    def mark(present: bool) -> View:
        return html(t'<b class="microtask">yes</b>') if present else html(t"no")

    probed = table(
        f"Globals, probed just now. On top of them: {result['python']}",
        ["Name", "Comes from", "Page", "Worker"],
        [
            (html(t"<code>{g['name']}</code>"), g["from"], mark(g["page"]), mark(g["worker"]))
            for g in result["globals"]
        ],
    )
    runs = sum(entry["runs"] for entry in result["orders"])
    orders = [
        sequence(f"The order in {entry['runs']} of {runs} runs", entry["order"])
        for entry in result["orders"][:2]
    ]
    return html(t"{probed}<p>{_one_thread(result).measured}</p>{orders}")


def _draw_windows(result: Result) -> View:
    names = {"same_site": "A window of this site", "sandboxed": "A sandboxed window"}
    return bars(
        f"Ticks of a neighbour’s 10 ms timer while this page blocked for {result['blocked_ms']} ms",
        [
            Bar(names[name], ticks, "task", text=str(ticks))
            for name, ticks in result["ticks"].items()
        ],
    )


def view() -> View:
    main, windows = runner_of("runtime"), runner_of("windows")
    return html(t"""
        <p class="lead">The engine has a <b class="stack">stack</b> and a heap. The runtime adds the
            world, and feeds the one thread from queues: all <b class="microtask">microtasks</b>,
            then one <b class="task">task</b>, now and then a <b class="frame">frame</b>.</p>
        <div class="columns">
            <div class="flow">
                <div class="grid-2">
                    {button("Probe the runtime", main.start, id="run-runtime")}
                    {button("Block a neighbour", windows.start, id="run-windows", tone="plain")}
                </div>
                <div class="statuses">{status(main)}{status(windows)}</div>
                {code(order_of_queues)}
                <details><summary>The code that blocks</summary>{
        code(interruptions, two_coroutines)
    }</details>
                <div class="card">{
        outcome(
            windows,
            _draw_windows,
            "Another site’s tab goes on when this one is blocked. Does a window of this site?",
        )
    }</div>
            </div>
            <div class="card">{
        outcome(main, _draw, "What exists where, and what runs first?")
    }</div>
        </div>""")
