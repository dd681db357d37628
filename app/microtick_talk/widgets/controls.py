"""Buttons that start experiments, and what is shown while they run."""

from collections.abc import Callable, Mapping
from typing import Any

from microtick import Signal, View, html

from .. import recorded
from ..measuring.experiments import Result, Runner, is_free, running
from .heartbeat import invite_typing

_WAITING = "Another measurement is running. Esc cancels it."


def button(label: object, start: Callable[[], object], *, id: str, tone: str = "primary") -> View:
    """A button that does nothing while any experiment runs. It keeps the keyboard's focus."""

    def click(event: Any) -> None:
        if is_free(event.timeStamp if event.isTrusted else float("inf")):
            start()
            invite_typing(event.currentTarget.closest("[data-figure]"))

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


def provenance(runner: Runner, live: Result | None, recording: str = "") -> View:
    """Where a figure's numbers come from: `live`, or else the recording of this name."""
    if live is None:
        label = recorded.label(recording or runner.name)
        if runner.error.value:
            return html(t'<p class="provenance warning">Not live. {label}</p>')
        return html(t'<p class="provenance">{label}</p>')
    if runner.fallback.value is not None:
        text = "Not live: this is the small run of the pre-flight check."
        return html(t'<p class="provenance warning">{text}</p>')
    if live["hidden"]:
        text = "The tab was hidden during this run, so do not trust it."
        return html(t'<p class="provenance warning">{text}</p>')
    step = live["timer_resolution_ms"]
    clock = f" Its clock is coarse: it steps by {step} ms." * (step >= 0.05)
    return html(t'<p class="provenance live">Measured in your browser.{clock}</p>')


def run_row(
    runner: Runner, start: Callable[[], object], source: object, *, id: str, suffix: str = ""
) -> View:
    """The foot of a measurement: its button, and its progress or else its `source`."""
    return html(t"""
        <div class="run-row">{button("Run it here", start, id=id)}
            {status(runner, suffix)}{source}</div>""")


def measurement(
    runner: Runner,
    draw: Callable[[Result], object],
    suffix: str = "",
    *,
    id: str = "",
    above: object = None,
    method: object = None,
) -> View:
    """`draw(result)`, and a button that measures anew. `suffix` tells two of one runner apart."""
    row = run_row(
        runner,
        runner.start,
        lambda: provenance(runner, runner.live),
        id=id or f"run-{runner.name}{suffix}",
        suffix=suffix,
    )
    return html(t"""
        <div class="card measurement">{above}
            <div class="outcome" id="outcome-{runner.name}{suffix}"
                data-recorded={(lambda: runner.live is None)}>{(lambda: draw(runner.shown))}</div>
            {row}{method}</div>""")


def choice(label: str, name: str, value: Signal[Any], options: Mapping[Any, str]) -> View:
    """Radio buttons that look like one switch."""
    radios = [
        html(t"""
            <label><input type="radio" name={name} value={option}
                bind:group={value}>{text}</label>""")
        for option, text in options.items()
    ]
    return html(t'<div class="switch" role="radiogroup" aria-label={label}>{radios}</div>')
