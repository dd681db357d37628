"""The chapter's page: editors on the left, and the guess or the replay on the right."""

from typing import Any

import js

from microtick import Computed, Effect, Signal, View, each, html, loop

from ....trace.events import MAX_CALLBACKS, MAX_LINES
from ...browser import listen
from ...editor import editor
from ...experiments import running
from ...widgets import button, choice, status
from . import answers, player, state
from .puzzles import LEVELS, PUZZLES, Puzzle
from .running import TIME_LIMIT_MS, button_to_click, warm_up

_language = Signal("python")


def _picker() -> View:
    numbers = {name: number for number, name in enumerate(PUZZLES, 1)}

    def option(puzzle: Puzzle) -> View:
        number = f"{numbers[puzzle.name]}. " if puzzle.name in numbers else ""

        def selected() -> bool:
            return state.puzzle.value is puzzle

        return html(
            t"<option value={puzzle.name} .selected={selected}>{number}{puzzle.title}</option>"
        )

    def linked() -> View | None:
        return None if state.shared.value is None else option(state.shared.value)

    def pick(event: Any) -> None:
        state.choose(event.target.value)

    def go_on() -> None:
        names = list(PUZZLES)
        state.choose(names[numbers.get(state.puzzle.peek().name, 0) % len(names)])

    groups = [
        html(t"<optgroup label={level}>{[option(puzzle) for puzzle in puzzles]}</optgroup>")
        for level, puzzles in LEVELS.items()
    ]
    return html(t"""
        <select id="lab-puzzle" aria-label="Program" onchange={pick}>
            {option(state.OWN)}{linked}{groups}</select>
        <button id="lab-next" onclick={go_on}>Next puzzle</button>""")


def _twin_marks() -> dict[int, str]:
    twin = (state.result.value or {}).get("javascript")
    return {twin["error_line"]: "lab-error"} if twin and twin["error_line"] else {}


def _editors() -> View:
    """Made anew for each program, so that Undo never brings back another."""
    puzzle = state.puzzle.value
    python, javascript = state.texts(puzzle)

    def pane(language: str, text: Signal[str], label: str, marks: Any) -> View:
        def hidden() -> bool:
            return _language.value != language

        widget = editor(text, label=label, language=language, read_only=puzzle.on_page, marks=marks)
        return html(t'<div id="lab-{language}" hidden={hidden}>{widget}</div>')

    return html(t"""
        {pane("python", python, "Python program", player.marks)}
        {pane("javascript", javascript, "JavaScript twin", _twin_marks)}""")


def _tools() -> View:
    if state.puzzle.value.on_page:
        return html(t'<span class="fine">Read-only, because it runs on the page.</span>')

    def unedited() -> bool:
        return not state.edited.value

    many = button(
        f"Run {state.MANY_RUNS} times",
        lambda: state.run(state.MANY_RUNS),
        id="lab-many",
        tone="small",
    )
    return html(t"""
        <button id="lab-restore" class="small" onclick={state.restore}
            disabled={unedited}>Restore</button>
        {many}
        <button id="lab-share" class="small" onclick={state.share}>Share</button>""")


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
    count = Computed(answers.printed_count)
    printed = each(
        lambda: range(count.value), lambda index: html(t"<li>{result['output'][index.peek()]}</li>")
    )
    return html(t"{answers.outputs(result, printed)}{answers.distribution(result)}")


def _on_key(event: Any) -> None:
    if event.key == "Enter" and (event.ctrlKey or event.metaKey):
        event.preventDefault()
        state.run()
    else:
        player.on_key(event)


def _prepare() -> None:
    if running.peek() is None:  # starting a Python would disturb a measurement
        loop.spawn(warm_up())


def layout() -> View:
    state.open_link()
    Effect(lambda: listen(js.window, "hashchange", state.open_link))

    @Computed
    def has_run() -> bool:
        return state.result.value is not None and button_to_click.value is None

    def before() -> View | None:
        return None if has_run.value or button_to_click.value is not None else answers.guessing()

    languages = {"python": "Python", "javascript": "JavaScript twin"}
    switch = choice("Language", "lab-language", _language, languages)
    run = button("Run", state.run, id="lab-run")
    return html(t"""
        <div class="flow lab" onkeydown={_on_key} onfocusin={_prepare}>
            <div class="row">{_picker()}{run}{status(state.lab)}</div>
            <div class="columns">
                <div class="flow">
                    <div class="row lab-tools">{switch}{_tools}</div>
                    <div class="lab-messages">
                        <p id="lab-notice" role="status">{state.notice}</p>
                        <p id="lab-problem" class="error" role="alert">{state.problem}</p>
                        {_link}
                    </div>
                    {_editors}
                    <div class="flow" aria-live="polite">{answers.explanation}</div>
                    <p class="fine">Ctrl+Enter runs; the arrow keys step, and K plays. A run ends at
                        {TIME_LIMIT_MS // 1000} seconds, {MAX_CALLBACKS:,} callbacks or
                        {MAX_LINES:,} lines of output. Dashed: inferred, not observed.</p>
                </div>
                <div class="flow">
                    {_click_request}{before}
                    <div class="flow" id="lab-replay" hidden={(lambda: not has_run.value)}>
                        {player.player()}{_outputs}
                    </div>
                </div>
            </div>
        </div>""")
