"""The loops at full size: what the rest of the page could do meanwhile."""

from functools import partial

from microtick import Signal, View, html

from ... import recorded
from ...measuring.experiments import Result, runner_of
from ...measuring.numbers import count, duration
from ...session_storage import kept
from ...slides import Demo
from ...widgets import heartbeat, method, provenance, run_row
from ...widgets.charts import frame_strip
from .claims import frozen
from .experiment import LABELS, LOOPS

_LENGTH_MS = 2000
_COMPARED_BY_WORK = ("literal", "sliced")
_SMOOTH = 25  # frames a second

_runner = runner_of("loops")
_runs: Signal[Result] = kept("loops.runs", {"ms": 0, "loops": {}})  # the latest run of each loop


def _keep(new: Result) -> None:
    _runs.value = new | {"loops": _runs.peek()["loops"] | new["loops"]}


_runner.on_result = _keep


def _start(*kinds: str) -> None:
    _runner.start(kind=list(kinds), ms=_LENGTH_MS)


def demos(*kinds: str) -> list[Demo]:
    def demo(kind: str) -> Demo:
        label, start = f"Runs {LABELS[kind].lower()}", partial(_start, kind)
        return Demo(label, _runner, start, is_done=lambda: kind in _runs.value["loops"])

    return [demo(kind) for kind in kinds]


def _strip(kind: str, run: Result) -> View:
    start, end = run["timeline"]["start"], run["timeline"]["end"]
    waits = [handled - made for made, handled in run["timeline"]["inputs"]]
    text = count(run["frames_during"], "frame")
    text += f" and {count(run['steps'], 'iteration')}" * (kind in _COMPARED_BY_WORK)
    text += f" in {duration(end - start)}."
    text += f" Your input waited up to {duration(max(waits))}." if waits else ""
    rate = 1000 * run["frames_during"] / (end - start)
    alive = "left the page alive" + f", at only {rate:.0f} frames a second" * (rate < _SMOOTH)
    went = html(t'<b class="bad">froze the page</b>') if frozen(run) else alive
    frames = [at - start for at in run["timeline"]["frames"]]
    return frame_strip(html(t"<b>{LABELS[kind]}</b> {went}"), text, frames, end - start)


def view(suffix: str, *kinds: str) -> View:
    def live() -> Result | None:
        result = _runner.fallback.value or _runs.value
        return result if any(kind in result["loops"] for kind in kinds) else None

    def strips() -> list[View]:
        runs = (live() or recorded.result("loops"))["loops"]
        return [_strip(kind, runs[kind]) for kind in kinds if kind in runs]

    row = run_row(
        _runner,
        partial(_start, *kinds),
        lambda: provenance(_runner, live()),
        id=f"run-loops{suffix}",
        suffix=suffix,
    )
    return html(t"""
        <div class="card measurement">{heartbeat(f"loops-typing{suffix}", _runner)}
            <figure class="outcome" id="outcome-loops{suffix}"
                data-recorded={(lambda: live() is None)}>
                <figcaption>Each <b class="frame">mark</b> is a frame that the browser painted
                    while that code ran</figcaption>
                <ul class="strips">{strips}</ul></figure>
            {row}{method(*(LOOPS[kind] for kind in kinds))}</div>""")
