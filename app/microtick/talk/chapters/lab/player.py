"""The replay: its position, its controls, and the stack and queues at that position."""

from collections.abc import Callable
from typing import Any

from microtick import Computed, Effect, Signal, View, html, loop

from ....trace import Job, Moment, Replay
from . import state
from .wording import function, label, narrate, tone

_STEP_MS = 700  # at a speed of 1
_SPEEDS = (0.5, 1, 2, 4, 16)
_MOST_SHOWN = 12
_QUEUES = {
    "microtask": ("Microtasks", "microtask"),
    "task": ("Tasks", "task"),
    "frame": ("Next frame", "frame"),
    "promise": ("Waiting for a promise", "microtask waits"),
    "timer": ("Timers, not yet due", "task waits"),
}

_step = Signal(0)
_playing = Signal(False)
_speed = Signal(1.0)
_pointed: Signal[Job | None] = Signal(None)  # the callback under the pointer or the focus


@Computed
def replay() -> Replay | None:
    result = state.result.value
    return Replay(result["events"]) if result is not None and result["events"] else None


def _last() -> int:
    return len(replay.value or " ") - 1


@Computed
def moment() -> Moment | None:
    return None if replay.value is None else replay.value.at(min(_step.value, _last()))


def _seek(step: int) -> None:
    _playing.value, _pointed.value = False, None
    _step.value = max(0, min(step, _last()))


def _toggle() -> None:
    if not _playing.peek() and _step.peek() >= _last():
        _step.value = 0
    _playing.value = not _playing.peek()


def _advance() -> None:
    _pointed.value = None
    _step.value = min(_step.peek() + 1, _last())
    _playing.value = _step.peek() < _last()


def marks() -> dict[int, str]:
    """For the editor: the current line, the line that scheduled a callback, and an error's."""
    now, result = moment.value, state.result.value
    if now is None or result is None or not state.result_is_current.value:
        return {}
    found = {} if now.line is None else {now.line: "lab-current"}
    job = _pointed.value or now.subject or now.running
    if job is not None and job.line is not None:
        found[job.line] = f"{found.get(job.line, '')} lab-origin {tone(job)}".strip()
    if now.event["type"] in ("error", "done"):
        line = now.event.get("line") or result["error_line"]
        found = {line: "lab-error"} if line else found
    return found


def on_key(event: Any) -> None:
    """The replay's keys, anywhere in the lab where they mean nothing else."""
    if replay.peek() is None or event.ctrlKey or event.metaKey or event.altKey:
        return
    if event.target.closest(".cm-editor, select, input:not([type=range])"):
        return
    step = _step.peek()
    targets = {"ArrowLeft": step - 1, "ArrowRight": step + 1, "Home": 0, "End": _last()}
    if event.key in targets:
        _seek(targets[event.key])
    elif event.key == "k" or (event.key == " " and not event.target.closest("button, summary")):
        _toggle()
    else:
        return
    event.preventDefault()


def _chip(job: Job, now: Moment) -> View:
    changed = now.subject is not None and now.subject.number == job.number
    classes = f"lab-chip {tone(job)}{' inferred' * job.inferred}{' changed' * changed}"
    detail = f"{job.delay:g} ms · " if job.place == "timer" else ""
    detail += "inferred · " * job.inferred + (f"line {job.line}" if job.line else "")

    def point() -> None:
        _pointed.value = job

    def leave() -> None:
        _pointed.value = None

    return html(t"""
        <li class={classes} onpointerenter={point} onpointerleave={leave}><span>{label(job)}</span>
            <small>{detail.removesuffix(" · ")}</small></li>""")


def _more(count: int) -> list[View]:
    hidden = count - _MOST_SHOWN
    return [html(t'<li class="lab-more">and {hidden:,} more</li>')] if hidden > 0 else []


def _stack(now: Moment) -> list[View]:
    frames = [
        html(t'<li class="lab-chip"><span>{function(name)}</span> <small>line {line}</small></li>')
        for name, line in now.stack[::-1][:_MOST_SHOWN]
    ]
    job = now.running
    # A callback of the library has no frame of the program's, and is on the stack all the same.
    below = [_chip(job, now)] if job is not None and (not frames or job.name is None) else []
    return (
        frames + _more(len(now.stack)) + ([] if frames and job and job.kind == "script" else below)
    )


def _queue(place: str) -> Callable[[Moment], list[View]]:
    def chips(now: Moment) -> list[View]:
        jobs = now.queue(place)
        return [_chip(job, now) for job in jobs[:_MOST_SHOWN]] + _more(len(jobs))

    return chips


def _panel(name: str, title: str, classes: str, chips: Callable[[Moment], list[View]]) -> View:
    def content() -> list[View]:
        return [] if moment.value is None else chips(moment.value)

    return html(t"""
        <div class="lab-panel {classes}" id="lab-{name}">
            <h3 id="lab-{name}-title">{title}</h3>
            <ol tabindex="0" aria-labelledby="lab-{name}-title">{content}</ol>
        </div>""")


def _writes() -> View | None:
    result, now = state.result.value, moment.value
    if result is None or now is None or all(e["type"] != "write" for e in result["events"]):
        return None
    earlier = len(now.writes) - 5
    chips = [html(t"<code>{w['name']} = {w['value']}</code>") for w in now.writes[-5:]]
    return html(t"""
        <p id="lab-writes"><b>Writes since the last flush</b>
            {f"{earlier:,} earlier, then" if earlier > 0 else ""} {chips or "none"}</p>""")


def player() -> View:
    @Effect
    def show_the_end_of_a_new_run() -> None:
        _seek(_last())

    @Effect
    def play() -> None:
        if _playing.value:
            loop.set_interval(_advance, _STEP_MS / _speed.value)

    def position() -> str:
        return f"{min(_step.value, _last()) + 1:,} / {_last() + 1:,}"

    def scrub(event: Any) -> None:
        _seek(int(event.target.value))

    def set_speed(event: Any) -> None:
        _speed.value = float(event.target.value)

    def story() -> str:
        return "" if moment.value is None else narrate(moment.value)

    def clock() -> str:
        return "" if moment.value is None else f"{moment.value.event['t']:,.1f} ms"

    def play_label() -> str:
        return "Pause" if _playing.value else "Play"

    def politeness() -> str:
        return "off" if _playing.value else "polite"

    def back() -> None:
        _seek(_step.peek() - 1)

    def forward() -> None:
        _seek(_step.peek() + 1)

    speeds = [html(t"<option value={s} selected={s == 1}>{s}×</option>") for s in _SPEEDS]
    panels = [_panel("stack", "Call stack", "stack", _stack)]
    panels += [_panel(place, *looks, _queue(place)) for place, looks in _QUEUES.items()]
    return html(t"""
        <div class="lab-transport" role="group" aria-label="Replay" data-keys>
            <button id="lab-play" class="small" onclick={_toggle} aria-keyshortcuts="k"
                title="Play or pause (K)">{play_label}</button>
            <button id="lab-back" class="small" onclick={back} aria-label="Step back"
                aria-keyshortcuts="ArrowLeft" title="Step back (left arrow)">‹</button>
            <button id="lab-forward" class="small" onclick={forward} aria-label="Step forward"
                aria-keyshortcuts="ArrowRight" title="Step forward (right arrow)">›</button>
            <input id="lab-scrubber" type="range" min="0" max={_last} .value={_step}
                oninput={scrub} aria-label="Step" aria-valuetext={position}>
            <span id="lab-position">{position}</span>
            <select id="lab-speed" aria-label="Speed" onchange={set_speed}>{speeds}</select>
        </div>
        <p class="lab-story"><span id="lab-story" aria-live={politeness}>{story}</span>
            <small>{clock}</small></p>
        <div class="lab-panels">{panels}</div>
        {_writes}""")
