"""The race itself: its controls, and the latest run of each contestant."""

from collections.abc import Callable
from functools import partial
from typing import Any

from microtick import Computed, Signal, View, html
from microtick_bench.burst.contestants import MODES, connect, timed, write_all

from ...experiments import Result, is_free, runner_of
from ...kept import kept
from ...measured import gap
from ...numbers import count, duration, times
from ...steps import Demo
from ...widgets import Bar, button, choice, code, fold, heartbeat, status
from ...widgets.charts import bar_row
from ...widgets.controls import conditions
from .claims import TALK_BATCHED_MS, TALK_BLOCKING_MS, TALK_ONE_MS, TALK_THREE_MS
from .experiment import DEFAULT_UPDATES, read_updates

_SHORT_FREEZE_S = 7  # for the first button and the deck

_runner = runner_of("headline")
_updates: Signal[str] = kept("headline.updates", f"{DEFAULT_UPDATES:,}")
_prop: Signal[str] = kept("headline.prop", "textContent")
# Each row's latest run. Those of one language have one size and one property, so they compare.
_kept_runs: Signal[dict[str, Result]] = kept("headline.runs", {})


def _row(language: str, mode: str) -> str:
    return mode if language == "python" else f"js-{mode}"


def _by_row(result: Result) -> dict[str, Result]:
    return {_row(result["language"], m): result | result[m] for m in MODES if m in result}


def _keep(result: Result | None, _: Result | None) -> None:
    if result is not None:
        old = _kept_runs.peek().items()
        stay = {
            row: run
            for row, run in old
            if run["language"] != result["language"]
            or all(run[s] == result[s] for s in ("updates", "prop"))
        }
        _kept_runs.value = stay | _by_row(result)


_runner.result.subscribe(_keep)


@Computed
def _runs() -> dict[str, Result]:
    """Without a row whose run is under way. It comes back if that is refused or cancelled."""
    if (stand_in := _runner.stand_in.value) is not None:
        return _by_row(stand_in)
    if (asked := _runner.options.value) is None:
        return _kept_runs.value
    modes = [mode for mode in MODES if asked.get("mode", "both") in (mode, "both")]
    pending = [_row(asked.get("language", "python"), mode) for mode in modes]
    return {row: run for row, run in _kept_runs.value.items() if row not in pending}


def _sizes(language: str) -> tuple[int, int]:
    """The number of updates that its runs had, and the number that was asked for."""
    runs = [run for run in _runs.value.values() if run["language"] == language]
    size = runs[0]["updates"] if runs else DEFAULT_UPDATES
    return size, max((run["asked"] for run in runs), default=size)


def _start(language: str, mode: str, *, short: bool = False) -> None:
    """A short run is of the size that the others were scaled to, or is scaled itself."""
    try:
        updates = read_updates(_updates.peek())
    except ValueError as error:  # the results so far stay
        _runner.error.value = str(error)
        return
    how: dict[str, object] = {"updates": updates, "limit_s": _SHORT_FREEZE_S if short else None}
    size, asked = _sizes(language)
    if mode != "both" and updates == asked != size:
        how = {"updates": size}
    _runner.start(language=language, mode=mode, prop=_prop.peek(), **how)


def run_both(language: str = "python") -> None:
    _start(language, "both", short=True)


def demo(label: str, language: str, mode: str) -> Demo:
    rows = [_row(language, m) for m in MODES if mode in (m, "both")]
    start = partial(_start, language, mode, short=True)
    return Demo(label, _runner, start, is_done=lambda: all(r in _kept_runs.value for r in rows))


def _quoted() -> list[Bar]:
    """The talk's figures for the size that was run."""
    return {
        100_000: [
            Bar("Quoted, blocking", TALK_THREE_MS, "quoted"),
            Bar("Quoted, one paragraph", TALK_ONE_MS, "quoted"),
        ],
        1_000_000: [
            Bar("Quoted, blocking", TALK_BLOCKING_MS, "quoted", text="3.7–4 s"),
            Bar("Quoted, batched", TALK_BATCHED_MS, "quoted"),
        ],
    }.get(_sizes("javascript")[0], [])


def _longest(language: str) -> float:
    runs = [run["ms"] for run in _runs.value.values() if run["language"] == language]
    quoted = [bar.size for bar in _quoted()] if language == "javascript" else []
    return float(max(runs + quoted, default=1))


def _result_row(language: str, mode: str) -> View:
    def field(name: str) -> Any:
        return _runs.value.get(_row(language, mode), {}).get(name)

    def content() -> View:
        if field("ms") is None:
            return bar_row(Bar(mode.capitalize(), 0, "none", "not run yet", "–"), 1)
        wait = duration(field("longest_gap_ms"))
        note = f"{count(field('writes'), 'DOM write')}. The screen stood still for {wait}."
        colour = "stack" if mode == "blocking" else "microtask"
        return bar_row(Bar(mode.capitalize(), field("ms"), colour, note), _longest(language))

    return html(t"""
        <li id="result-{_row(language, mode)}" data-ms={(lambda: field("ms"))}
            data-writes={(lambda: field("writes"))}>{content}</li>""")


def _summary(language: str, guessed: Callable[[float], str]) -> View:
    slow, fast = (_runs.value.get(_row(language, mode)) for mode in MODES)
    if slow is None or fast is None:
        return html(t'<p class="verdict empty">Run both to see how they compare.</p>')
    found = gap(slow["ms"], fast["ms"], fast["timer_resolution_ms"])
    if found.is_bound and found.ratio <= 1:
        return html(t'<p class="verdict empty">Too short for this clock. Try more updates.</p>')
    at_least = "at least " * found.is_bound
    return html(t"""
        <p class="verdict">Batched was {at_least}<b>{times(found.ratio)}</b> as fast.
            {guessed(found.ratio)}</p>""")


def _card(language: str, guessed: Callable[[float], str], *more: object) -> View:
    def caption() -> str:
        size, asked = _sizes(language)
        scaled = f", scaled down from {asked:,} to keep the freeze short" * (asked != size)
        return f"One run of 3 × {size:,} updates{scaled}"

    def measured() -> View | None:
        runs = [run for run in _runs.value.values() if run["language"] == language]
        hidden = any(run["hidden"] for run in runs)
        return conditions(runs[0] | {"hidden": hidden}, _runner) if runs else None

    return html(t"""
        <figure class="card grows">{(lambda: _summary(language, guessed))}
            <figcaption>{caption}</figcaption>
            <ul class="bars">{[_result_row(language, mode) for mode in MODES]}{more}</ul>
            {measured}</figure>""")


def _buttons(language: str) -> list[View]:
    return [
        button(
            f"Run {mode}",
            partial(_start, language, mode),
            id=f"run-{_row(language, mode)}",
            tone="plain",
        )
        for mode in MODES
    ]


def in_python(guessed: Callable[[float], str]) -> View:
    def preset(text: str) -> View:
        return html(t"""
            <button class="small"
                onclick={(lambda: _updates.update(lambda _: text))}>{text}</button>""")

    def on_key(event: Any) -> None:
        if event.key == "Enter" and is_free(event.timeStamp):
            _start("python", "both")

    counted = next((run["updates"] for run in _kept_runs.peek().values()), 0)  # before a reload
    props = {"textContent": "textContent", "innerHTML": "innerHTML, as in the talk"}
    method = html(t"""
        <p>The race uses microtick’s own signals, which work as the two setters above do:
            <code>schedule="sync"</code> blocks, and <code>"microtask"</code> batches.
            The clock stops after the last DOM write.</p>""")
    return html(t"""
        <div class="paragraphs">
            {[html(t'<p id="paragraph-{n}">{counted}</p>') for n in (1, 2, 3)]}</div>
        {heartbeat("typing", _runner)}
        <div class="row actions">{_buttons("python")}{status(_runner)}</div>
        {_card("python", guessed)}
        <div class="row page-only">
            <label class="field">Updates for each paragraph <input id="updates"
                bind:value={_updates}
                onkeydown={on_key} autocomplete="off" size="10"></label>
            {[preset(f"{n:,}") for n in (10_000, 100_000, DEFAULT_UPDATES)]}
            {choice("The property written", "prop", _prop, props)}
        </div>
        {fold("The code that is timed", method, code(connect, write_all, timed))}""")


def in_javascript() -> View:
    def quoted() -> list[View]:
        return [html(t"<li>{bar_row(bar, _longest('javascript'))}</li>") for bar in _quoted()]

    def credit() -> str:
        figures = f"3.7–4 s and {TALK_BATCHED_MS} ms for 3 × 1,000,000"
        return (
            "This page reproduces a talk by Michael Di Prisco. On his machine, with innerHTML and "
            f"no painting timed, he measured {'what is striped' if _quoted() else figures}."
        )

    return html(t"""
        <div class="row actions">{_buttons("javascript")}{status(_runner, "-js")}</div>
        {_card("javascript", lambda _: "", quoted)}<p class="fine">{credit}</p>""")
