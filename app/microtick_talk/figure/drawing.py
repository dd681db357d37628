"""Draws the loop at one moment: a ring with its four stops, and the callbacks that wait at each."""

from collections.abc import Callable, Collection
from typing import Any

from microtick import Effect, View, html, import_js

from ..lab.recorder import Job, Moment
from .playback import Playback
from .ring import ring
from .wording import colour, function, label

_MOST_SHOWN = 3  # in a queue
_MOST_FRAMES = 8
# Each place that a callback can wait in: its title, and its classes.
_PLACES = {
    "timer": ("Timers", "task waits"),
    "task": ("Task queue", "task"),
    "promise": ("Promises", "microtask waits"),
    "microtask": ("Microtask queue", "microtask"),
}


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


def _gone(jobs: list[Job]) -> list[View]:
    names = dict.fromkeys(map(label, jobs))
    return [html(t'<li class="chip gone page-only"><span>{name}</span></li>') for name in names]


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
    names += [function(now.returned)] * now.was_idle_call  # that step is about the whole call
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
        chips.append(html(t'<li class="chip frame changed"><span>painting</span></li>'))
    return chips


def _panel(
    id: str, place: str, title: str, classes: object, chips: Callable[[], list[View]]
) -> View:
    return html(t"""
        <div class={["panel", f"at-{place}", classes]} id="{id}-{place}" data-place={place}
            role="group" aria-label={title}>
            <b aria-hidden="true">{title}</b><ol>{chips}</ol></div>""")


def _display(playback: Playback, title: str, kind: str) -> View:
    """What the DOM holds ("dom"), or what the screen shows ("paint")."""

    def text() -> str:
        now = playback.moment.value
        texts = [] if now is None else now.dom if kind == "dom" else now.painted
        return texts[-1] if texts else "0"

    def changed() -> bool:
        return playback.moment.value is not None and playback.moment.value.event["type"] == kind

    classes = ["display", kind, {"changed": changed}]
    return html(t"<p class={classes}><b>{title}</b> <span>{text}</span></p>")


def _stop(now: Moment | None) -> str:
    """Where on the ring the loop is."""
    if now is not None and now.running is not None:
        return "stack"
    return "frame" if now is not None and now.event["type"] == "paint" else "between"


def drawing(
    id: str,
    playback: Playback,
    parts: Collection[str],
    *,
    screen: bool,
    new: str = "",
    visited: Callable[[str], list[Job]] | None = None,
) -> View:
    """Only `parts` are drawn, and the part `new` is pointed out.

    With `visited`, the essay leaves out the places that the run does not use. At the end, the
    others show what has passed through them.
    """
    unused = set()
    if visited is not None:
        unused = {place for place in (*_PLACES, "frame") if not visited(place)}
        unused -= {"frame"} if screen else set()

    def animate(element: Any) -> None:
        loading = import_js("./js/travel.js")

        @Effect
        def travel() -> None:
            now, step = playback.moment.value, playback.step.value
            starts = now.subject if now is not None and now.event["type"] == "start" else None
            source, ms = "" if starts is None else colour(starts), min(900, 0.9 * playback.step_ms)
            loading.then(lambda module: module.travel(element, step, source, ms))

    def panel(place: str, title: str, classes: str) -> View:
        def chips() -> list[View]:
            if (now := playback.moment.value) is None:
                return []
            if visited is not None and now.event["type"] == "done":
                return _gone(visited(place))
            return _stack(playback, now) if place == "stack" else _queue(playback, place, now)

        marks = {"new": place == new, "deck-only": place in unused}
        return _panel(id, place, title, [classes, marks], chips)

    queues = [panel(place, *about) for place, about in _PLACES.items() if place in parts]
    render = panel("frame", "Render step", "frame")
    if screen:
        render = html(t"""
            {_display(playback, "DOM", "dom")}{render}{_display(playback, "Screen", "paint")}""")
    return html(t"""
        <div class="drawing" ref={animate}>{panel("stack", "Stack", "stack")}{queues}{render}
            {ring(parts, lambda: _stop(playback.moment.value), new, unused)}</div>""")
