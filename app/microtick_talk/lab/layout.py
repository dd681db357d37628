"""The chapter's page: the loop's figure, with editors for its code."""

from functools import partial
from typing import Any

import js
from microtick import Computed, Effect, Signal, View, html, loop

from ..editing.drafts import other_versions
from ..editing.editor import editor
from ..figure import LANGUAGES, language
from ..figure.drawing import drawing
from ..figure.player import scrubber, speed, story, transport
from ..figure.ring import PARTS
from ..measuring.experiments import running
from ..slides import Slide
from ..widgets import button, choice, status
from . import answers, programs, replay, state
from .puzzles import LEVELS, PUZZLES, Puzzle
from .recorder.events import MAX_CALLBACKS, MAX_LINES
from .running import TIME_LIMIT_MS, WHOLE_LIMIT_MS, button_to_click, stop_waiting, warm_up


def _picker() -> View:
    numbers = {name: number for number, name in enumerate(PUZZLES, 1)}

    def option(puzzle: Puzzle) -> View:
        title = partial(programs.title, puzzle)

        def selected() -> bool:
            return programs.puzzle.value is puzzle

        return html(t"<option value={puzzle.name} .selected={selected}>{title}</option>")

    def linked() -> list[View]:
        return [option(program) for program in programs.linked.value.values()]

    def pick(event: Any) -> None:
        state.choose(event.target.value)

    def go_on() -> None:
        names = list(PUZZLES)
        state.choose(names[numbers.get(programs.puzzle.peek().name, 0) % len(names)])

    groups = [
        html(t"<optgroup label={level}>{[option(puzzle) for puzzle in puzzles]}</optgroup>")
        for level, puzzles in LEVELS.items()
    ]
    return html(t"""
        <select id="lab-puzzle" aria-label="Program" onchange={pick}>
            {option(programs.OWN)}{linked}{groups}</select>
        <button id="lab-next" onclick={go_on}>Next puzzle</button>""")


def _editors() -> View:
    """Made anew for each program, so that Undo never brings back another."""
    puzzle = programs.puzzle.value
    python, javascript = programs.texts(puzzle)

    def pane(name: str, text: Signal[str], label: str) -> View:
        marks = partial(replay.marks, name)
        widget = editor(text, label=label, language=name, read_only=puzzle.on_page, marks=marks)
        return html(
            t'<div id="lab-{name}" hidden={(lambda: language.value != name)}>{widget}</div>'
        )

    return html(t"""
        {pane("python", python, "Python program")}
        {pane("javascript", javascript, "JavaScript program")}""")


def _tools() -> View:
    if programs.puzzle.value.on_page:
        return html(t'<span class="fine">Read-only, because it runs on the page.</span>')

    def unedited() -> bool:
        return not state.edited.value

    now = programs.puzzle.value
    original = programs.original(now, language.value)
    versions = other_versions(programs.key(now, language.value), original)
    many = button(
        f"Run {state.MANY_RUNS} times",
        lambda: state.run(state.MANY_RUNS),
        id="lab-many",
        tone="small",
    )
    return html(t"""
        <button id="lab-restore" class="small" onclick={state.restore}
            disabled={unedited}>Restore</button>
        {versions}{many}
        <button id="lab-share" class="small" onclick={state.share}>Share</button>""")


def _compare() -> View | None:
    if not state.can_compare.value:
        return None
    other = "JavaScript" if language.value == "python" else "Python"
    return html(t"""
        <label class="fine lab-compare page-only">
            <input type="checkbox" id="lab-compare" bind:checked={state.compare}>
            Run the {other} too, and compare the outputs</label>""")


def _link() -> View | None:
    if not state.link.value:
        return None
    return html(t"""
        <input id="lab-link" readonly aria-label="Share link" value={state.link.value}
            onfocus={(lambda event: event.target.select())}>""")


def _click_request() -> View | None:
    if (target := button_to_click.value) is None:
        return None

    def place(element: Any) -> None:
        element.append(target)
        target.focus()

    def hand_focus_back() -> None:
        if js.document.activeElement == target:
            js.document.getElementById("lab-run").focus()

    Effect(lambda: hand_focus_back)
    return html(t'<div class="card lab-click-request" ref={place}></div>')


def _outputs() -> View | None:
    result = state.result.value
    if result is None:
        return None
    return html(t"{answers.outputs(result)}{answers.distribution(result)}")


def _writes() -> View | None:
    now = replay.playback.moment.value
    if now is None or not now.writes:
        return None
    writes = [
        html(t"<code>{write['name']} = {write['value']}</code> ") for write in now.writes[-6:]
    ]
    return html(t'<p id="lab-writes">Writes that wait for the flush: {writes}</p>')


def _stop_or_again() -> View | None:
    if (stop := stop_waiting.value) is not None:
        return html(t'<button id="lab-stop" onclick={(lambda: stop())}>Stop</button>')
    if state.result.value and state.can_guess.value:
        return html(t'<button id="lab-again" onclick={state.reset}>Guess again</button>')
    return None


def _on_key(event: Any) -> None:
    if event.key == "Enter" and (event.ctrlKey or event.metaKey):
        event.preventDefault()
        state.run()
    else:
        replay.playback.on_key(event)


def _prepare() -> None:
    if running.peek() is None:  # starting a Python would disturb a measurement
        loop.spawn(warm_up())


def _view() -> View:
    @Computed
    def has_run() -> bool:
        return state.result.value is not None and button_to_click.value is None

    def before() -> View | None:
        return None if has_run.value or button_to_click.value is not None else answers.guessing()

    source = html(t"""
        <div class="row lab-tools">{choice("Language", "lab-language", language, LANGUAGES)}
            <div class="row page-only">{_tools}</div></div>
        {_editors}{_compare}""")
    beside = html(t"""
        <div class="lab-before">{_click_request}{before}</div>
        <div class="flow" id="lab-replay"
            hidden={(lambda: not has_run.value)}>{_writes}{_outputs}</div>
        <div class="flow lab-explanation" aria-live="polite">{answers.explanation}</div>""")
    playback = replay.playback
    controls = transport("lab", playback, scrubber("lab", playback), speed("lab", playback))
    return html(t"""
        <div class="card lab" onkeydown={_on_key} onfocusin={_prepare} data-has-run={has_run}
            data-is-over={replay.playback.is_over}>
            <div class="row actions">{_picker()}{button("Run", state.run, id="lab-run")}
                {_stop_or_again}{status(state.lab)}</div>
            <div class="lab-messages">
                <p id="lab-notice" role="status">{state.notice}</p>
                <p id="lab-problem" class="error" role="alert">{state.problem}</p>{_link}
            </div>
            <div class="lab-grid" id="lab-figure">{beside}{story("lab", playback, PARTS)}
                <div class="source">{source}</div>
                {drawing("lab", playback, PARTS, screen=False)}{controls}</div>
            <p class="fine page-only">Ctrl+Enter runs the program, the arrow keys step, and K plays.
                A run stops at the first of these limits: {TIME_LIMIT_MS // 1000} s of computing,
                {WHOLE_LIMIT_MS // 1000} s in all, {MAX_CALLBACKS:,} callbacks or {MAX_LINES:,}
                lines of output. A dashed outline means that we inferred
                where a callback was waiting.</p>
        </div>""")


FIGURES = {"lab": _view}
SLIDES = [
    Slide(
        "puzzle",
        "Can you predict the order?",
        "",
        "Let the room call out the order, then run it. With time to spare, pick another puzzle, or "
        "type while True: pass. It runs in a worker, so the page stays alive.",
        90,
        "lab/lab",
        [replay.RunAndReplay()],
    )
]
