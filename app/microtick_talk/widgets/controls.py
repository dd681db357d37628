"""Buttons that start experiments, and what is shown while they run."""

from collections.abc import Callable, Mapping
from typing import Any

from microtick import Signal, View, html

from ..experiments import Result, Runner, is_free, running

_WAITING = "Waiting for the measurement that is running. Esc cancels it."


def button(label: object, start: Callable[[], object], *, id: str, tone: str = "primary") -> View:
    """A button that does nothing while any experiment runs. It keeps the keyboard's focus."""

    def click(event: Any) -> None:
        if is_free(event.timeStamp if event.isTrusted else float("inf")):
            start()

    def reason() -> str | None:
        return None if running.value is None else _WAITING

    return html(t"""
        <button type="button" id={id} class={tone} onclick={click} title={reason}
            aria-disabled={(lambda: running.value is not None)}>{label}</button>""")


def status(runner: Runner, suffix: str = "") -> View:
    """Progress and Cancel while `runner` runs, its error afterwards, or what it waits for."""

    def progress() -> View | None:
        if running.value is None:
            return None
        if running.value is not runner:
            return html(t'<span class="waiting">{_WAITING}</span>')
        return html(t"""
            <progress value={runner.fraction} aria-label="Progress"></progress>
            <button type="button" class="small" onclick={runner.cancel}>Cancel</button>""")

    return html(t"""
        <div class="status" id="status-{runner.name}{suffix}">
            {progress}<span role="status">{runner.status}</span>
            <span class="error" role="alert" title={runner.error}>{runner.error}</span>
        </div>""")


def outcome(
    runner: Runner, draw: Callable[[Result], object], empty: object, suffix: str = ""
) -> View:
    """`draw(result)` once there is one, and under what conditions it was measured."""

    def content() -> object:
        result = runner.stand_in.value or runner.result.value
        if result is None:
            return html(t'<div class="empty">{empty}</div>')
        return [draw(result), conditions(result, runner)]

    return html(t'<div class="outcome" id="outcome-{runner.name}{suffix}">{content}</div>')


def measurement(
    runner: Runner,
    label: str,
    draw: Callable[[Result], object],
    empty: object,
    suffix: str = "",
    *,
    id: str = "",
) -> View:
    """A button, its progress, and a card for its result. `suffix` tells two of one runner apart."""
    start = button(label, runner.start, id=id or f"run-{runner.name}{suffix}")
    return html(t"""
        <div class="row actions">{start}{status(runner, suffix)}</div>
        <div class="card grows">{outcome(runner, draw, empty, suffix)}</div>""")


def conditions(result: Result, runner: Runner) -> View:
    step = result["timer_resolution_ms"]
    text = f"Measured here, with a {'coarse ' * (step >= 0.05)}clock that steps by {step} ms."
    if runner.stand_in.value is not None:
        return html(t'<p class="fine stand-in">Not live: this is the pre-flight’s small run.</p>')
    if result["hidden"]:
        return html(
            t'<p class="fine error">The tab was hidden during this run, so distrust it.</p>'
        )
    return html(t'<p class="fine">{text}</p>')


def choice(label: str, name: str, value: Signal[Any], options: Mapping[Any, str]) -> View:
    """Radio buttons that look like one switch."""
    radios = [
        html(t"""
            <label><input type="radio" name={name} value={option}
                bind:group={value}>{text}</label>""")
        for option, text in options.items()
    ]
    return html(t'<div class="switch" role="radiogroup" aria-label={label}>{radios}</div>')
