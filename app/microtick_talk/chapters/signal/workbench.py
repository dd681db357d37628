"""The editor, the prompt and the paragraphs: a signal that grows in four steps, live."""

import difflib
from typing import Any

from microtick import Computed, Signal, View, html

from ...editing.drafts import draft, other_versions
from ...editing.editor import editor
from ...figure import LANGUAGES, language
from ...measuring.experiments import is_free, note_freeze_ended, runner_of
from ...session_storage import kept
from ...slides import Demo, Press
from ...widgets import button, choice, code, fold, prose, status
from .deadline import LIMIT_MS
from .experiment import end_program, program, shown_paragraphs, source_of_step
from .program import BENCHMARK

_NAMES = {1: "Scaffold", 2: "Signal", 3: "Benchmark", 4: "Microtask"}
_SAYS = {
    1: "A class holds an element and a value. Set the value to “abc”: will the page show it?",
    2: "Setting the value now calls a function that writes the DOM. Will “abc” show now?",
    3: "The last line makes many updates, and times them.",
    4: "An update now only stores the value, and one *microtask* writes the DOM.",
}
_PROMPT = 'signal.value = "abc"'

_runner = runner_of("signal")
_step: Signal[int] = kept("signal.step", 1)
_drafts = {step: draft(f"signal.step{step}", source_of_step(step)) for step in _NAMES}
_prompt = Signal(_PROMPT)


def _code_of(step: int) -> str:
    return _drafts[step].value if language.value == "python" else source_of_step(step, "javascript")


@Computed
def _last_run() -> dict[str, Any] | None:
    """The last run's result, if it was of the code in the editor. It outlasts a reload."""
    result = _runner.result.value
    return result if result and result["code"] == _code_of(_step.value) else None


def _texts() -> list[str]:
    """What the paragraphs showed after the last run of this code."""
    texts: list[str] = (_last_run.peek() or {}).get("paragraphs", [""] * 3)
    return texts


def clear(*_: object) -> None:
    """What the running program has left is about other code."""
    end_program()
    for paragraph, text in zip(shown_paragraphs(), _texts(), strict=False):
        paragraph.textContent = text
    _prompt.value, _runner.error.value = _PROMPT, ""


_CODE: list[Signal[Any]] = [_step, language, *_drafts.values()]  # these decide what is shown
for _changing in _CODE:
    _changing.subscribe(clear)


def _marks(step: int) -> dict[int, str]:
    """The lines that differ from the step before, and the line of an error."""
    marks: dict[int, str] = {}
    if step > 1:
        before, text = source_of_step(step - 1).splitlines(), _drafts[step].value.splitlines()
        for change, _, _, first, last in difflib.SequenceMatcher(None, before, text).get_opcodes():
            if change != "equal":
                marks |= dict.fromkeys(range(first + 1, last + 1), "changed")
    if program.value is not None and (line := program.value.error_line.value):
        marks[line] = "failed"
    return marks


def _editor() -> View:
    step = _step.value
    if language.value != "python":
        text = Signal(source_of_step(step, "javascript"))
        return editor(
            text, label=f"Step {step} in JavaScript", language="javascript", read_only=True
        )
    marks = Computed(lambda: _marks(step))
    return editor(_drafts[step], label=f"The code of step {step}", marks=lambda: marks.value)


def _run(prompt: str = "") -> None:
    if language.peek() == "python":
        _runner.start(code=_drafts[_step.peek()].peek(), prompt=prompt)
    else:
        _runner.start(step=_step.peek(), language="javascript")


class Building(Press):
    """Runs the code of each step, and then shows the next."""

    rewinds_at_once = False

    def __init__(self) -> None:
        self._demo = Demo(
            "Runs this code",
            _runner,
            lambda: _run(_prompt.peek().strip() if _step.peek() < 3 else ""),
            is_done=lambda: _last_run.value is not None,
        )
        for changing in _CODE:  # other code has not been tried
            changing.subscribe(lambda *_: self.arrive())

    @property
    def count(self) -> int:
        return 2 * len(_NAMES) - 1

    def upcoming(self) -> str | None:
        following = _NAMES.get(_step.value + 1)
        return self._demo.upcoming() or (following and f"Shows the code of “{following}”")

    def forward(self) -> None:
        if self._demo.upcoming():
            self._demo.forward()
        else:
            _step.value += 1

    def back(self) -> bool:
        if _step.peek() == 1:
            return False
        _step.value -= 1
        return True

    def arrive(self) -> None:
        self._demo.arrive()


def _enter(event: Any) -> None:
    event.preventDefault()
    if (running := program.peek()) is None:
        _run(_prompt.peek().strip())
    elif is_free(event.timeStamp):
        running.run(_prompt.peek().strip(), at_prompt=True)
        note_freeze_ended()


def _on_key(event: Any) -> None:
    if event.key == "Enter" and (event.ctrlKey or event.metaKey):
        event.preventDefault()
        if is_free(event.timeStamp):
            _run()


def _console() -> View:
    if (running := program.value) is not None:
        output, error, entered = running.output.value, running.error.value, running.entered.value
    elif (last := _last_run.value) is not None:
        output, error = last["output"], last["error"]
        entered = "" if output else last.get("prompt", "")
    else:
        return html(t'<span class="empty">Ctrl+Enter runs the code.</span>')
    if entered and not error:
        output = [*output, f"Ran: {entered}"]
    return html(t"""<pre>{"\n".join(output[-4:])}</pre><span class="error">{error}</span>""")


def handout() -> list[View]:
    return [
        html(t"""
            <div class="columns workbench"><p class="lead"><b>{step} {name}.</b>
                {prose(_SAYS[step])}</p><div class="editor">{code(_code_of(step))}</div></div>""")
        for step, name in _NAMES.items()
    ]


def view() -> View:
    def restore() -> None:
        _drafts[_step.peek()].value = source_of_step(_step.peek())

    def paragraph(text: str) -> View:  # the code that runs owns its content
        return html(t"<p ref={(lambda element: setattr(element, 'textContent', text))}></p>")

    def is_javascript() -> bool:
        return language.value != "python"

    def versions() -> View:
        return other_versions(f"signal.step{_step.value}", source_of_step(_step.value))

    numbered = {n: f"{n} {name}" for n, name in _NAMES.items()}
    given = html(t"""
        <p>{prose("The code can use `paragraphs`, `loop`, the clock `now()` and this function.")}
            It is stopped if it freezes the page for {LIMIT_MS // 1000} s, or if its calls nest too
            deeply.</p>""")
    return html(t"""
        <div class="card"><div class="columns workbench" onkeydown={_on_key}>
            <div class="flow">
                {choice("The step", "step", _step, numbered)}
                <div class="deck-only">
                    {choice("Language", "signal-language", language, LANGUAGES)}</div>
                <p class="lead">{(lambda: prose(_SAYS[_step.value]))}</p>
            </div>
            {_editor}
            <div class="flow">
                <div class="paragraphs">{[paragraph(text) for text in _texts()]}</div>
                <div class="row">
                    {button("Run this code", _run, id="run-signal")}
                    <button id="restore-step" onclick={restore} hidden={is_javascript}
                        >Undo my edits</button>
                    <span class="page-only" hidden={is_javascript}>{versions}</span>
                    <span class="empty" hidden={(lambda: not is_javascript())}>The
                        JavaScript is read-only.</span>
                </div>
                <form class="prompt" onsubmit={_enter} hidden={is_javascript}>
                    <label for="prompt">&gt;&gt;&gt;</label>
                    <input id="prompt" bind:value={_prompt} aria-label="A line of Python"
                        autocomplete="off" autocapitalize="off" spellcheck="false">
                    <button class="small">Enter</button>
                </form>
                <div id="signal-output" role="status">{_console}</div>{status(_runner)}
            </div>
        </div>
        {fold("What the code can use", given, code(BENCHMARK))}</div>""")
