"""Buttons that start experiments, and what is shown while they run."""

from collections.abc import Callable, Mapping
from typing import Any

import js

from microtick import Signal, View, html

from ..experiments import Result, Runner, running


class _Quiet:
    """When the last run ended. A click made during a freeze is only delivered after it."""

    since = 0.0


def _note_end(now: Runner | None, _: Runner | None) -> None:
    if now is None:
        _Quiet.since = js.performance.now()


running.subscribe(_note_end)


def button(label: object, start: Callable[[], object], *, id: str, tone: str = "primary") -> View:
    """A button that does nothing while any experiment runs. It keeps the keyboard's focus."""

    def click(event: Any) -> None:
        if running.peek() is None and (event.timeStamp >= _Quiet.since or not event.isTrusted):
            start()

    return html(t"""
        <button id={id} class={tone} onclick={click}
            aria-disabled={(lambda: running.value is not None)}>{label}</button>""")


def status(runner: Runner) -> View:
    """Progress and Cancel while `runner` runs, and its error afterwards."""

    def progress() -> View | None:
        if running.value is not runner:
            return None
        return html(t"""
            <progress value={runner.fraction} aria-label="Progress"></progress>
            <button class="small" onclick={runner.cancel}>Cancel</button>""")

    return html(t"""
        <div class="status" id="status-{runner.name}">
            {progress}<span role="status">{runner.status}</span>
            <span class="error" role="alert">{runner.error}</span>
        </div>""")


def outcome(runner: Runner, draw: Callable[[Result], object], empty: object) -> View:
    """`draw(result)` once there is one, with a warning if the tab was hidden meanwhile."""

    def content() -> object:
        result = runner.result.value
        if result is None:
            return html(t'<div class="empty">{empty}</div>')
        return [draw(result), conditions(result)]

    return html(t'<div class="outcome" id="outcome-{runner.name}">{content}</div>')


def conditions(result: Result) -> View:
    step = result["timer_resolution_ms"]
    coarse = "" if step < 0.05 else " That is coarse: this page has no isolation headers."
    warning = None
    if result["hidden"]:
        warning = html(t"""
            <strong class="error">The tab was hidden during this run, so distrust it.</strong> """)
    return html(
        t'<p class="fine">{warning}Measured here; the timer steps by {step} ms.{coarse}</p>'
    )


def choice(label: str, name: str, value: Signal[Any], options: Mapping[Any, str]) -> View:
    """Radio buttons that look like one switch."""
    radios = [
        html(t"""
            <label><input type="radio" name={name} value={option}
                bind:group={value}>{text}</label>""")
        for option, text in options.items()
    ]
    return html(t'<div class="switch" role="radiogroup" aria-label={label}>{radios}</div>')
