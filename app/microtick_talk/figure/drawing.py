"""Draws the loop at one moment: the code, the stack, the queues that feed it, and the screen."""

from collections.abc import Callable, Collection
from typing import Any

from microtick import Effect, View, html, import_js
from microtick.trace import Job, Moment

from ..widgets import prose
from .playback import STEP_MS, Playback
from .wording import colour, function, label, narrate

_SPEEDS = (0.5, 1, 2, 4, 16)
_MOST_SHOWN = 3  # in a queue
_MOST_FRAMES = 8
_MOST_PRINTED = 8
# Each place that a callback can wait in: its title, and its classes.
_PLACES = {
    "microtask": ("Microtask queue", "microtask"),
    "promise": ("Awaiting a promise", "microtask waits"),
    "task": ("Task queues", "task"),
    "timer": ("Timers, not yet due", "task waits"),
    "frame": ("Render step", "frame"),
}
ALL_PARTS = (*_PLACES, "screen")


def _chip(playback: Playback, job: Job, now: Moment, name: str = "") -> View:
    changed = now.subject is not None and now.subject.number == job.number
    classes = ["chip", colour(job), {"inferred": job.inferred and not name, "changed": changed}]
    detail = f"{job.delay:g} ms" if job.place == "timer" else ""
    if not detail and job.name in ("<lambda>", "arrow function") and job.line:
        detail = f"line {job.line}"
    title = f"From line {job.line}" if job.line else None
    return html(t"""
        <li class={classes} data-job={job.number} title={title}
            onpointerenter={(lambda: playback.pointed.update(lambda _: job))}
            onpointerleave={(lambda: playback.pointed.update(lambda _: None))}
            ><span>{name or label(job)}</span> <small>{detail}</small></li>""")


def _more(hidden: int) -> list[View]:
    return [html(t'<li class="more">and {hidden:,} more</li>')] if hidden > 0 else []


def _has_awaited(now: Moment) -> bool:
    is_queued = now.event["type"] == "schedule" or now.previous == "schedule"
    return is_queued and now.subject is not None and now.subject.kind == "await"


def line_of(now: Moment) -> int | None:
    """The line to mark: the `await` that has just paused a function, or the one that runs."""
    return now.subject.line if now.subject and _has_awaited(now) else now.line


def _stack(playback: Playback, now: Moment) -> list[View]:
    """From the top down. At the bottom is the callback that the loop has started."""
    names, job = [function(name) for name, _ in now.stack], now.running
    bottom = []
    if job is not None and (names or not _has_awaited(now)):
        # A callback of the library has no frame of the program's, and is on the stack all the same.
        is_frame = bool(names) and (job.name is not None or job.kind in ("script", "browser"))
        bottom = [_chip(playback, job, now, names.pop(0) if is_frame else label(job))]
    frames = [html(t'<li class="chip"><span>{n}</span></li>') for n in names[::-1][:_MOST_FRAMES]]
    if now.beneath:
        bottom.append(html(t'<li class="chip"><span>asyncio’s loop</span></li>'))
    return frames + _more(len(names) - _MOST_FRAMES) + bottom


def _queue(playback: Playback, place: str, now: Moment) -> list[View]:
    jobs = now.queue(place)
    shown = jobs if len(jobs) <= _MOST_SHOWN else jobs[: _MOST_SHOWN - 1]
    chips = [_chip(playback, job, now) for job in shown] + _more(len(jobs) - len(shown))
    if place == "frame" and now.event["type"] == "paint":
        chips.append(html(t'<li class="chip frame changed"><span>paint</span></li>'))
    elif place == "frame" and now.is_unpainted:
        chips.append(html(t'<li class="chip frame inferred"><span>a paint waits</span></li>'))
    return chips


def _panel(
    id: str, title: str, classes: str, playback: Playback, chips: Callable[[Moment], object]
) -> View:
    def content() -> object:
        return None if playback.moment.value is None else chips(playback.moment.value)

    return html(t"""
        <div class="panel {classes}" id={id} role="group" aria-label={title}>
            <b aria-hidden="true">{title}</b><ol>{content}</ol></div>""")


def _turn(playback: Playback, parts: Collection[str]) -> View:
    """The loop's round, with the phase that it is in."""

    def phase(place: str, text: str) -> View:
        def is_now() -> bool:
            now = playback.moment.value
            if now is None or now.running is None:
                return now is not None and place == "frame" and now.event["type"] == "paint"
            return colour(now.running) == place

        return html(t"<li class={[place, {'now': is_now}]}>{text}</li>")

    first = phase("task", "one task" if "task" in parts else "the code")
    later = {"microtask": "all microtasks", "frame": "maybe a frame"}
    rest = [phase(place, text) for place, text in later.items() if place in parts]
    return html(t'<div class="turn"><b>The loop</b><ol>{first}{rest}<li>again</li></ol></div>')


def _screen(playback: Playback) -> View:
    def cell(title: str, kind: str, texts: Callable[[Moment], list[str]]) -> View:
        def text() -> str:
            now = playback.moment.value
            return texts(now)[-1] if now is not None and texts(now) else "0"

        def changed() -> bool:
            return playback.moment.value is not None and playback.moment.value.event["type"] == kind

        return html(t"""
            <p class={[kind, {"changed": changed}]}><b>{title}</b> <span>{text}</span></p>""")

    return html(t"""
        <div class="screen frame">{cell("DOM", "dom", lambda now: now.dom)}
            {cell("Screen", "paint", lambda now: now.painted)}</div>""")


def _transport(id: str, playback: Playback) -> View:
    def position() -> str:
        return f"{playback.step.value + 1:,} / {playback.last.value + 1:,}"

    def set_speed(event: Any) -> None:
        playback.speed.value = float(event.target.value)

    speeds = [html(t"<option value={s} selected={s == 1}>{s}×</option>") for s in _SPEEDS]
    return html(t"""
        <div class="transport" role="group" aria-label="Replay">
            <button id="{id}-back" class="small" onclick={(lambda: playback.move(-1))}
                aria-keyshortcuts="ArrowLeft" title="Step back (left arrow)">Back</button>
            <button id="{id}-forward" class="small primary" onclick={(lambda: playback.move(1))}
                aria-keyshortcuts="ArrowRight" title="Step forward (right arrow)">Step</button>
            <button id="{id}-play" class="small play" onclick={playback.toggle}
                aria-keyshortcuts="k"
                title="Play or pause (K)"
                >{(lambda: "Pause" if playback.playing.value else "Play")}</button>
            <input id="{id}-scrubber" type="range" min="0" max={playback.last}
                .value={playback.step}
                oninput={(lambda event: playback.seek(int(event.target.value)))}
                aria-label="Step" aria-valuetext={position}>
            <span id="{id}-position" class="position">{position}</span>
            <select id="{id}-speed" aria-label="Speed" onchange={set_speed}>{speeds}</select>
        </div>""")


def _printed(id: str, playback: Playback) -> View:
    def lines() -> list[View]:
        output = [] if playback.moment.value is None else playback.moment.value.output
        return [html(t"<li>{line:.40}</li>") for line in output[-_MOST_PRINTED:]]

    return html(t'<div class="printed"><b>Printed</b><ol id="{id}-printed">{lines}</ol></div>')


def figure(
    id: str,
    playback: Playback,
    code: object,
    *,
    parts: Collection[str],
    printed: bool,
    instead: Callable[[], str | None] = lambda: None,
    beside: object = None,
) -> View:
    """Only `parts` are drawn. `instead` may give another sentence. `beside` joins the grid."""

    def story() -> list[object]:
        now = playback.moment.value
        return prose(instead() or ("" if now is None else narrate(now, parts)))

    def animate(element: Any) -> None:
        loading = import_js("./js/figure.js")

        @Effect
        def travel() -> None:
            playback.moment.value
            ms = min(550, STEP_MS / playback.speed.peek() / 2)
            loading.then(lambda module: module.travel(element, ms))

    def queue(place: str) -> View:
        title, classes = _PLACES[place]
        chips = lambda now: _queue(playback, place, now)  # noqa: E731
        return _panel(f"{id}-{place}", title, f"queue at-{place} {classes}", playback, chips)

    stack = _panel(f"{id}-stack", "Stack", "stack", playback, lambda now: _stack(playback, now))
    return html(t"""
        <div class="loop" id="{id}-figure" ref={animate} onkeydown={playback.on_key}
            data-at-start={(lambda: playback.step.value == 0)}>
            {beside}
            <p class="story" id="{id}-story"
                aria-live={(lambda: "off" if playback.playing.value else "polite")}
                ><span>{story}</span></p>
            <div class="source">{code}</div>
            <div class="panels">{_turn(playback, parts)}
                {stack}{[queue(place) for place in _PLACES if place in parts]}
                {_screen(playback) if "screen" in parts else None}</div>
            {_printed(id, playback) if printed else None}{_transport(id, playback)}
        </div>""")
