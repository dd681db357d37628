"""The two counts: their controls, and the latest run of each."""

from functools import partial
from typing import Any

from microtick import Computed, Effect, Resource, Signal, View, html
from microtick.timing.verdicts import LEAST_DIFFERENCE
from microtick_bench.burst.contestants import MODES, connect, timed, write_all

from ... import recorded
from ...measuring.comparisons import faster_or_slower, gap
from ...measuring.experiments import Result, is_free, runner_of
from ...measuring.numbers import count, duration
from ...session_storage import kept
from ...slides import Demo, presented
from ...widgets import Bar, button, choice, code, fold, provenance, run_row
from ...widgets.charts import bar_row
from ...widgets.heartbeat import heartbeat
from .claims import TALK_BATCHED_MS
from .experiment import DEFAULT_UPDATES, SHORT_FREEZE_S, TALKS_UPDATES, freeze_of, read_updates
from .replay import replay

_DEFAULT = f"{DEFAULT_UPDATES:,}"
_NOTICED_MS = 100  # a shorter gap between frames does not look like a stop
_RECORDINGS = {"python": "headline", "javascript": "headline-javascript"}

_runner = runner_of("headline")
_updates: Signal[str] = kept("headline.updates", _DEFAULT)
_prop: Signal[str] = kept("headline.prop", "textContent")
# Each row's latest run. Only another run of that row replaces it.
_kept_runs: Signal[dict[str, Result]] = kept("headline.runs", {})


def _row(language: str, mode: str) -> str:
    return mode if language == "python" else f"js-{mode}"


def _by_row(result: Result) -> dict[str, Result]:
    return {_row(result["language"], m): result | result[m] for m in MODES if m in result}


_runner.on_result = lambda result: _kept_runs.update(lambda old: old | _by_row(result))


@Computed
def _runs() -> dict[str, Result]:
    """Without a row whose run is under way. It comes back if that is refused or cancelled."""
    if (fallback := _runner.fallback.value) is not None:
        return _by_row(fallback)
    if (asked := _runner.options.value) is None:
        return _kept_runs.value
    modes = [mode for mode in MODES if asked.get("mode", "both") in (mode, "both")]
    pending = [_row(asked.get("language", "python"), mode) for mode in modes]
    return {row: run for row, run in _kept_runs.value.items() if row not in pending}


def _start(language: str, mode: str) -> None:
    """A run on a slide, or at the default, is scaled down to a freeze of a few seconds."""
    try:
        updates = read_updates(_updates.peek())
    except ValueError as error:  # the results so far stay
        _runner.error.value = str(error)
        return
    is_default = _updates.peek() == _DEFAULT
    if presented.peek():
        blocking = _kept_runs.peek().get(_row(language, "blocking"))
        if mode == "batched" and blocking is not None:  # the deck's second press
            updates = blocking["updates"]
        elif is_default:  # a room needs a freeze that lasts, on a fast laptop too
            updates = TALKS_UPDATES
    limit_s = SHORT_FREEZE_S if is_default or presented.peek() else None
    _runner.start(language=language, mode=mode, prop=_prop.peek(), updates=updates, limit_s=limit_s)


def demo(label: str, language: str, mode: str) -> Demo:
    rows = [_row(language, m) for m in MODES if mode in (m, "both")]
    start = partial(_start, language, mode)
    return Demo(label, _runner, start, is_done=lambda: all(r in _kept_runs.value for r in rows))


def _live(language: str) -> list[Result]:
    return [run for run in _runs.value.values() if run["language"] == language]


def _is_recorded(language: str) -> bool:
    """Until the first run in this language starts."""
    asked = _runner.options.value
    is_running = asked is not None and asked.get("language", "python") == language
    return not is_running and not _live(language)


def _shown(language: str) -> dict[str, Result]:
    """Each way's run: those made here, or else the recorded ones."""
    runs = _runs.value
    if _is_recorded(language):
        runs = _by_row(recorded.result(_RECORDINGS[language]))
    return {mode: runs[row] for mode in MODES if (row := _row(language, mode)) in runs}


def _result_row(language: str, mode: str) -> View:
    def measured_here(name: str) -> Any:
        return _runs.value.get(_row(language, mode), {}).get(name)

    def content() -> View:
        runs = _shown(language)
        if (run := runs.get(mode)) is None:
            return bar_row(Bar(mode.capitalize(), 0, "none", "No result yet.", "–"), 1, 1)
        # A gap beside a short run is the machine's doing.
        ball = "stopped" if min(run["ms"], run["longest_gap_ms"]) > _NOTICED_MS else "kept moving"
        note = f"{count(run['writes'], 'change')} to the three boxes."
        note += f" The ball {ball}." * (language == "python")  # the other figure has none
        bar = Bar(
            mode.capitalize(), run["ms"], "stack" if mode == "blocking" else "microtask", note
        )
        is_replay = _is_recorded(language) and "frames_ms" in run and not presented.value
        track = replay(run, list(runs.values()), bar.colour) if is_replay else None
        longest = max(each["ms"] for each in runs.values())
        return bar_row(bar, longest, run["timer_resolution_ms"], track)

    return html(t"""
        <li id="result-{_row(language, mode)}" data-ms={(lambda: measured_here("ms"))}
            data-writes={(lambda: measured_here("writes"))}>{content}</li>""")


def _verdict(language: str) -> object:
    runs = _shown(language)
    if not runs:
        return "Counting…"
    size = next(iter(runs.values()))["updates"]
    if len(runs) < len(MODES):
        return f"Each box counted to {size:,}."
    slow, fast = (runs[mode] for mode in MODES)
    if slow["prop"] != fast["prop"]:
        return f"Blocking wrote {slow['prop']} and batched {fast['prop']}, so they do not compare."
    scale = fast["updates"] / slow["updates"]
    found = gap(slow["ms"], fast["ms"], fast["timer_resolution_ms"], scale=scale)
    if found.is_bound and found.ratio < LEAST_DIFFERENCE:
        return f"Counting to {min(size, fast['updates']):,} is too quick for this browser’s clock."
    if scale != 1:
        return html(t"""
            Batched was <b>{faster_or_slower(found)}</b> for each number. Blocking counted to
            {size:,}, and batched to {fast["updates"]:,}.""")
    when = "In a recorded run, batched" if _is_recorded(language) else "Batched"
    return html(t"{when} was <b>{faster_or_slower(found)}</b> at counting to {size:,}.")


def _outcome(language: str) -> View:
    return html(t"""
        <div class="outcome" data-recorded={(lambda: _is_recorded(language))}>
            <p class="verdict">{(lambda: _verdict(language))}</p>
            <ul class="bars">{[_result_row(language, mode) for mode in MODES]}</ul></div>""")


def _run_row(language: str, id: str, suffix: str) -> View:
    def source() -> View:
        runs = _live(language)
        live = runs[0] | {"hidden": any(run["hidden"] for run in runs)} if runs else None
        return provenance(_runner, live, _RECORDINGS[language])

    return run_row(_runner, partial(_start, language, "both"), source, id=id, suffix=suffix)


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


def _count_to() -> View:
    wants_a_million = Computed(lambda: _updates.value == f"{TALKS_UPDATES:,}")

    async def estimate(is_wanted: bool) -> float | None:
        return await freeze_of(TALKS_UPDATES) if is_wanted else None

    expected = Resource(estimate, wants_a_million)

    def on_key(event: Any) -> None:
        if event.key == "Enter" and is_free(event.timeStamp):
            _start("python", "both")

    def note() -> str:
        if wants_a_million.value:
            took = duration(expected.value) if expected.value else "…"
            return f"Blocking will freeze this page for about {took}."
        last = _runner.result.value
        if last is None or last["updates"] == last["asked"]:
            return ""
        return (
            f"To keep the freeze short, it counted to {last['updates']:,}, not {last['asked']:,}."
        )

    def switch() -> None:
        _updates.value = _DEFAULT if wants_a_million.peek() else f"{TALKS_UPDATES:,}"

    return html(t"""
        <div class="row race-controls page-only">
            <label class="field">Count to <input id="updates" bind:value={_updates}
                onkeydown={on_key} autocomplete="off" size="10"></label>
            <button id="a-million" class="small" aria-pressed={wants_a_million}
                onclick={switch}>A million</button>
            <span class="row">{_buttons("python")}</span>
            <p class="fine" id="scaled" role="status">{note}</p></div>""")


def _boxes() -> View:
    """The run writes to them itself. Between runs they hold the count of the last."""

    def counted() -> str:
        last = _runner.result.value or (None if presented.value else recorded.result("headline"))
        return str(last["updates"] if last else 0)

    def keep(boxes: Any) -> None:
        @Effect
        def restore() -> None:
            for box in boxes.children if _runner.options.value is None else ():
                if box.textContent != counted():
                    box.textContent = counted()

    boxes = [html(t'<p id="paragraph-{n}"></p>') for n in (1, 2, 3)]
    return html(t'<div class="paragraphs" ref={keep}>{boxes}</div>')


def in_python() -> View:
    return html(t"""
        <div class="card measurement race">{_boxes()}{heartbeat("typing", _runner)}
            {_outcome("python")}{_run_row("python", "run-both", "")}{_count_to()}</div>""")


def in_javascript() -> View:
    props = {"textContent": "textContent", "innerHTML": "innerHTML"}
    return html(t"""
        <div class="card measurement">{_outcome("javascript")}
            {_run_row("javascript", "run-both-js", "-js")}
            <p class="fine">This comparison comes from a talk by Michael Di Prisco. He counted to
                1,000,000, and wrote <code>innerHTML</code> in place of <code>textContent</code>.
                On his machine, blocking took about 4 seconds, and batched {TALK_BATCHED_MS} ms.</p>
            <div class="row page-only">{_buttons("javascript")}
                {choice("The property that is written", "prop", _prop, props)}</div>
            {fold("The Python that the first figure times", code(connect, write_all, timed))}
        </div>""")
