"""Which loops freeze a page."""

from functools import partial

from microtick import Signal, View, html

from ...experiments import Result, runner_of
from ...numbers import count, duration
from ...verdicts import Claim, Finding, verdict
from ...widgets import button, choice, code, heartbeat, outcome, status
from ...widgets.charts import sequence
from ...widgets.controls import conditions
from .experiment import LONGEST_MS, LOOPS, two_listeners

NOTES = [
    "Before each button, ask the room: will the ball stop? Type while it runs.",
    "The promise loop returns after every step, like the timer loop, and still freezes the page.",
    "Its literal port does not: Pyodide's await goes through tasks. Hence microtick.loop.",
]

_LABELS = {
    "busy": "Busy loop",
    "timer": "Timer loop",
    "promise": "Promise loop",
    "literal": "Its literal port",
    "sliced": "Sliced work",
}
_LENGTHS = {ms: f"{ms // 1000} s" for ms in (1000, 3000, LONGEST_MS)}
_COLOURS = {"busy": "stack", "promise": "microtask"}

_runner = runner_of("loops")
_ms = Signal(1000)
_shown = Signal("busy")
_runs: Signal[dict[str, Result]] = Signal({})
_runner.result.subscribe(lambda new, _: _runs.update(lambda old: old | new["loops"] if new else {}))


def reset() -> None:
    _ms.value, _shown.value = 1000, "busy"


def _frozen(run: Result) -> bool:
    return bool(run["frames_during"] == run["timers_during"] == 0)


def _frames(result: Result, *kinds: str) -> str:
    seen = [f"{_LABELS[k].lower()}, {result['loops'][k]['frames_during']}" for k in kinds]
    return f"Frames in {duration(result['ms'])}: {'; '.join(seen)}."


def _busy_and_timer(result: Result) -> Finding:
    runs = result["loops"]
    return Finding(
        verdict(_frozen(runs["busy"]) and not _frozen(runs["timer"])),
        f"{_frames(result, 'busy', 'timer')} Each step must return, and schedule the next.",
    )


def _promise(result: Result) -> Finding:
    runs = result["loops"]
    return Finding(verdict(_frozen(runs["promise"])), _frames(result, "promise", "literal"))


def _last_step(result: Result) -> Finding:
    between = result["by_browser"][1].startswith("microtask")
    return Finding(
        verdict(True, caveat=between or result["frames"] < result["checkpoints"]),
        f"They {'also ran' if between else 'did not run'} between two listeners, and "
        f"{result['checkpoints']} rounds of them brought {count(result['frames'], 'frame')}.",
    )


CLAIMS = [
    Claim(
        "talk",
        "An endless loop freezes the page; the same through setTimeout(0) does not.",
        "loops",
        _busy_and_timer,
    ),
    Claim("talk", "The same loop through a resolved promise freezes it again.", "loops", _promise),
    Claim("talk", "Microtasks are the last step before rendering.", "checkpoints", _last_step),
]


def _timeline(kind: str, run: Result) -> View:
    line = run["timeline"]
    waits = [heard - made for made, heard in line["inputs"]]
    text = f"{count(run['frames_during'], 'frame')}, {count(run['timers_during'], 'timer tick')}"
    text += f", input waited {duration(max(waits))}" if waits else ""
    frames = "".join(f"M{at:.1f} 7v9" for at in line["frames"])
    timers = "".join(f"M{at:.1f} 18v7" for at in line["timers"])
    inputs = "".join(f"M{made:.1f} 27v5v-2.5H{heard:.1f}" for made, heard in line["inputs"])
    return html(t"""
        <li>
            <span><b>{_LABELS[kind]}</b> <small>{count(run["steps"], "step")}</small></span>
            <small>{text}</small>
            <svg viewBox="0 0 {line["length"]:.1f} 33" preserveAspectRatio="none"
                aria-hidden="true">
                <rect class={_COLOURS.get(kind, "task")} x={line["start"]} height="4"
                    width={line["end"] - line["start"]} />
                <path class="frame" d={frames} /><path class="task" d={timers} />
                <path class="input" d={inputs} />
            </svg>
        </li>""")


def _timelines() -> View:
    runs, latest = _runs.value, _runner.result.value
    if latest is None:
        return html(t'<p class="empty">Run a loop, and type while it runs.</p>')
    return html(t"""
        <figure>
            <figcaption>The loop, <b class="frame">frames</b>, ticks of a
                <b class="task">10 ms timer</b>, and how long
                <b class="input">your input</b> waited</figcaption>
            <ul class="timelines">{[_timeline(k, runs[k]) for k in LOOPS if k in runs]}</ul>
        </figure>
        {conditions(latest)}""")


def _draw_checkpoints(result: Result) -> list[View]:
    return [
        sequence("Two listeners, called by the browser", result["by_browser"]),
        sequence("The same, dispatched by a script", result["by_script"]),
        html(t"<p>{_last_step(result).measured}</p>"),
    ]


def _start(kind: str) -> None:
    _shown.value = kind
    _runner.start(kind=kind, ms=_ms.peek())


def view() -> View:
    checkpoints = runner_of("checkpoints")
    buttons = [
        button(
            label, partial(_start, k), id=f"run-loop-{k}", tone=f"primary {_COLOURS.get(k, 'task')}"
        )
        for k, label in _LABELS.items()
    ]
    return html(t"""
        <p class="lead">A <b class="frame">frame</b> can come between two <b class="task">tasks</b>.
            It never comes between two <b class="microtask">microtasks</b>: their queue is drained
            until it is empty.</p>
        <div class="columns">
            <div class="flow">
                {heartbeat("loops-typing")}
                <div class="row">{buttons}
                    {choice("How long", "loop-ms", _ms, _LENGTHS)}
                </div>
                {status(_runner)}
                {(lambda: code(LOOPS[_shown.value]))}
            </div>
            <div class="card"><div class="outcome" id="outcome-loops">{_timelines}</div></div>
        </div>
        <details id="checkpoints"><summary>When exactly do microtasks run?</summary>
            <div class="columns">
                {code(two_listeners)}
                <div class="card">
                    <div class="row">{button("Find out", checkpoints.start, id="run-checkpoints")}
                        {status(checkpoints)}</div>
                    {outcome(checkpoints, _draw_checkpoints, "Whenever the stack is empty.")}
                </div>
            </div>
        </details>""")
