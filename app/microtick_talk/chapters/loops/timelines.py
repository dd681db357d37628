"""The loops at full size: what the rest of the page could do meanwhile."""

from functools import partial

from microtick import Signal, View, html

from ...experiments import Result, runner_of
from ...kept import kept
from ...numbers import count, duration
from ...steps import Demo
from ...widgets import button, choice, code, fold, heartbeat, status
from ...widgets.controls import conditions
from .claims import frozen
from .experiment import LABELS, LONGEST_MS, LOOPS

_LENGTHS = {ms: f"{ms // 1000} s" for ms in (1000, 3000, LONGEST_MS)}
_SMOOTH = 25  # frames a second
_COLOURS = {"busy": "stack", "promise": "microtask"}

_runner = runner_of("loops")
_ms: Signal[int] = kept("loops.ms", 3000)
_runs: Signal[Result] = kept("loops.runs", {"ms": 0, "loops": {}})


def _keep(new: Result | None, _: Result | None) -> None:
    """Only runs of one length stand together."""
    if new is not None:
        alike = _runs.peek()["loops"] if _runs.peek()["ms"] == new["ms"] else {}
        _runs.value = new | {"loops": alike | new["loops"]}


_runner.result.subscribe(_keep)


def _start(kind: str) -> None:
    _runner.start(kind=kind, ms=_ms.peek())


def demos(*kinds: str) -> list[Demo]:
    def demo(kind: str) -> Demo:
        label, start = f"Runs the {LABELS[kind].lower()}", partial(_start, kind)
        return Demo(label, _runner, start, is_done=lambda: kind in _runs.value["loops"])

    return [demo(kind) for kind in kinds]


def _timeline(kind: str, run: Result) -> View:
    line = run["timeline"]
    waits = [heard - made for made, heard in line["inputs"]]
    counted = {"steps": "step", "frames_during": "frame", "timers_during": "timer tick"}
    text = ", ".join(count(run[key], noun) for key, noun in counted.items())
    text += f", input waited {duration(max(waits))}" if waits else ""
    rate = 1000 * run["frames_during"] / (line["end"] - line["start"])
    alive = "left the page alive" + f", at only {rate:.0f} frames a second" * (rate < _SMOOTH)
    went = "froze the page" if frozen(run) else alive
    frames = "".join(f"M{at:.1f} 7v9" for at in line["frames"])
    timers = "".join(f"M{at:.1f} 18v7" for at in line["timers"])
    inputs = "".join(f"M{made:.1f} 27v5v-2.5H{heard:.1f}" for made, heard in line["inputs"])
    return html(t"""
        <li>
            <span><b>{LABELS[kind]}</b> <b
                class={"input" if frozen(run) else "microtask"}>{went}</b></span>
            <small>{text}</small>
            <svg viewBox="0 0 {line["length"]:.1f} 33" preserveAspectRatio="none"
                aria-hidden="true">
                <rect class={_COLOURS.get(kind, "task")} x={line["start"]} height="4"
                    width={line["end"] - line["start"]} />
                <path class="frame" d={frames} /><path class="task" d={timers} />
                <path class="input" d={inputs} />
            </svg>
        </li>""")


def view(suffix: str, *kinds: str) -> View:
    def timelines() -> View:
        result = _runner.stand_in.value or _runs.value
        rows = [_timeline(kind, result["loops"][kind]) for kind in kinds if kind in result["loops"]]
        if not rows:
            return html(t'<p class="empty">Which will stop the ball? Type while each runs.</p>')
        return html(t"""
            <figure>
                <figcaption>{duration(result["ms"])} of each. A mark is a <b
                    class="frame">frame</b>,
                    a tick of a <b class="task">10 ms timer</b>, or
                    <b class="input">your input</b> waiting.</figcaption>
                <ul class="timelines">{rows}</ul>
            </figure>
            {conditions(result, _runner)}""")

    buttons = [
        button(
            LABELS[k],
            partial(_start, k),
            id=f"run-loop-{k}",
            tone=f"primary {_COLOURS.get(k, 'task')}",
        )
        for k in kinds
    ]
    length = choice("How long", f"loop-ms{suffix}", _ms, _LENGTHS)
    return html(t"""
        {heartbeat(f"loops-typing{suffix}", _runner)}
        <div class="row actions">{buttons}<div
            class="page-only">{length}</div>{status(_runner, suffix)}</div>
        <div class="card grows"><div class="outcome"
            id="outcome-loops{suffix}">{timelines}</div></div>
        {fold("The code that is measured", code(*(LOOPS[kind] for kind in kinds)))}""")
