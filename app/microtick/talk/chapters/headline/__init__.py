"""Blocking against batched."""

from typing import Any

from microtick import Signal, View, html

from ....contests.burst.contestants import LANGUAGES, MODES, connect, timed, write_all
from ...experiments import Result, runner_of
from ...numbers import count, duration, times
from ...widgets import Bar, button, choice, code, heartbeat, status
from ...widgets.charts import bar_row
from ...widgets.controls import conditions
from .claims import CLAIMS, TALK_BATCHED_MS, TALK_BLOCKING_MS, TALK_ONE_MS, TALK_THREE_MS
from .experiment import read_updates

__all__ = ["CLAIMS", "NOTES", "reset", "view"]

NOTES = [
    "Run blocking first. Ask the room to watch the ball, and type in the box while it is frozen.",
    "Then run batched: the same loop, the same three million writes, and three DOM writes.",
    "Leave the question open: where did the render go? The next chapters answer it.",
]

_DEFAULT = "1,000,000"
_runner = runner_of("headline")
_updates = Signal(_DEFAULT)
_prop = Signal("textContent")
# (language, mode) -> its latest run. All are of one size and one property, so they compare.
_runs: Signal[dict[tuple[str, str], Result]] = Signal({})


def _keep(result: Result | None, _: Result | None) -> None:
    if result is None:
        _runs.value = {}
        return
    same = ("updates", "prop")
    kept = {k: run for k, run in _runs.peek().items() if all(run[s] == result[s] for s in same)}
    _runs.value = kept | {(result["language"], m): result | result[m] for m in MODES if m in result}


_runner.result.subscribe(_keep)


def reset() -> None:
    _updates.value, _prop.value = _DEFAULT, "textContent"


def _start(language: str, mode: str) -> None:
    try:
        updates = read_updates(_updates.peek())
    except ValueError as error:  # the results so far stay
        _runner.error.value = str(error)
        return
    _runs.value = {key: run for key, run in _runs.peek().items() if key != (language, mode)}
    _runner.start(language=language, mode=mode, updates=updates, prop=_prop.peek())


def _suffix(language: str, mode: str) -> str:
    return mode if language == "python" else f"js-{mode}"


def _size() -> int:
    return int(next((run["updates"] for run in _runs.value.values()), 1_000_000))


def _quoted() -> list[Bar]:
    """The talk's figures for the size that was run."""
    size = _size()
    if size == 100_000:
        return [
            Bar("Talk, blocking", TALK_THREE_MS, "quoted"),
            Bar("Talk, one paragraph", TALK_ONE_MS, "quoted"),
        ]
    if size != 1_000_000:
        return []
    return [
        Bar("Talk, blocking", TALK_BLOCKING_MS, "quoted", text="3.7–4 s"),
        Bar("Talk, batched", TALK_BATCHED_MS, "quoted"),
    ]


def _longest() -> float:
    sizes = [run["ms"] for run in _runs.value.values()] + [bar.size for bar in _quoted()]
    return float(max(sizes, default=1))


def _result_row(language: str, mode: str) -> View:
    label = f"{'Python' if language == 'python' else 'JavaScript'}, {mode}"

    def field(name: str) -> Any:
        return _runs.value.get((language, mode), {}).get(name)

    def content() -> View:
        if field("ms") is None:
            return bar_row(Bar(label, 0, "none", "not run yet", "–"), 1)
        gap = duration(field("longest_gap_ms"))
        note = f"{count(field('writes'), 'DOM write')} · longest frame gap {gap}"
        colour = "stack" if mode == "blocking" else "microtask"
        return bar_row(Bar(label, field("ms"), colour, note), _longest())

    return html(t"""
        <li id="result-{_suffix(language, mode)}" data-ms={(lambda: field("ms"))}
            data-writes={(lambda: field("writes"))}>{content}</li>""")


def _speed_up(language: str) -> str:
    slow, fast = (_runs.value.get((language, mode)) for mode in MODES)
    if slow is None or fast is None:
        return ""
    return times(slow["ms"] / max(fast["ms"], fast["timer_resolution_ms"]))


def _summary() -> View:
    python, script = map(_speed_up, LANGUAGES)
    if not python and not script:
        return html(t'<p class="verdict empty">Run both to see the speed-up.</p>')
    if not python:
        return html(t'<p class="verdict"><b>{script}</b> as fast when batched, in JavaScript</p>')
    also = f", and {script} in JavaScript" if script else ""
    return html(t'<p class="verdict"><b>{python}</b> as fast when batched, in Python{also}</p>')


def _conditions() -> View | None:
    runs = list(_runs.value.values())
    return conditions(runs[0] | {"hidden": any(run["hidden"] for run in runs)}) if runs else None


def view() -> View:
    def run_button(label: str, language: str, mode: str, tone: str) -> View:
        name = f"run-{_suffix(language, mode)}"
        return button(label, lambda: _start(language, mode), id=name, tone=tone)

    def preset(text: str) -> View:
        return html(t"""
            <button class="small"
                onclick={(lambda: _updates.update(lambda _: text))}>{text}</button>""")

    def quoted_rows() -> list[View]:
        return [html(t"<li>{bar_row(bar, _longest())}</li>") for bar in _quoted()]

    return html(t"""
        <p class="lead">Python writes to three signals, and each shows in a paragraph.
            <b class="stack">Blocking</b> writes the DOM every time.
            <b class="microtask">Batched</b> waits for one microtask,
            and writes only the last value.</p>
        <div class="columns">
            <div class="flow">
                <div class="paragraphs">
                    <p id="paragraph-1">0</p><p id="paragraph-2">0</p><p id="paragraph-3">0</p>
                </div>
                {heartbeat("typing")}
                <div class="row">
                    <label class="field">Updates each
                        <input id="updates" bind:value={
        _updates
    } autocomplete="off" size="10"></label>
                    {[preset(text) for text in ("10,000", "100,000", _DEFAULT)]}
                </div>
                <div class="grid-2">
                    {run_button("Run blocking", "python", "blocking", "primary stack")}
                    {run_button("Run batched", "python", "batched", "primary")}
                    {run_button("Blocking in JavaScript", "javascript", "blocking", "plain")}
                    {run_button("Batched in JavaScript", "javascript", "batched", "plain")}
                </div>
                {
        choice(
            "The property written",
            "prop",
            _prop,
            {"textContent": "textContent", "innerHTML": "innerHTML, as in the talk"},
        )
    }
                {status(_runner)}
            </div>
            <figure class="card">
                {_summary}
                <figcaption>Time for 3 × {(lambda: f"{_size():,}")} updates, with the render
                </figcaption>
                <ul class="bars">
                    {[_result_row(language, mode) for language in LANGUAGES for mode in MODES]}
                    {quoted_rows}
                </ul>
                <p class="fine">Striped: Michael Di Prisco’s own figures, in JavaScript
                    with innerHTML, on his machine. His clock stops before the render.</p>
                {_conditions}
            </figure>
        </div>
        <details><summary>The code that runs</summary>{
        code(connect, write_all, timed)
    }</details>""")
