"""A tiny signal that grows in four steps, edited live."""

import difflib
from typing import Any

from microtick import Computed, Signal, View, html

from ....timing import ratio
from ...drafts import draft
from ...editor import editor
from ...experiments import Result, runner_of
from ...numbers import duration, times
from ...verdicts import Claim, Finding, verdict
from ...widgets import Bar, bars, button, choice, code, outcome, status
from .deadline import LIMIT_MS
from .experiment import STEPS, end_program, program, source_of_step, with_library

NOTES = [
    'Step 1: run it, then enter signal.value = "abc" at the prompt. Nothing shows.',
    "Step 2: the setter renders, so the same line now works. Step 3: time it.",
    "Step 4: a flag and one microtask. Then compare: what is left is the cost of calling a setter.",
]

_SAYS = {
    1: "An element and a value. Writing the value changes nothing on the page yet.",
    2: "A setter renders each write. Try the prompt.",
    3: "Many writes, timed until after the render.",
    4: "Store the value, and queue one render unless one is queued already.",
}

_step = Signal(1)
_drafts = {step: draft(f"signal.step{step}", source_of_step(step)) for step in STEPS}
_prompt = Signal('signal.value = "abc"')


def reset() -> None:
    end_program()
    _step.value = 1


def _four_steps(result: Result) -> Finding:
    gain = ratio(result["times"]["step 3"], result["times"]["step 4"])
    return Finding(
        verdict(gain["low"] > 2), f"In Python, step 4 is {times(gain['ratio'])} as fast as step 3."
    )


CLAIMS = [Claim("talk", "Four steps lead to a fast signal.", "signal-costs", _four_steps)]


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
    marks = Computed(lambda: _marks(step))
    return editor(_drafts[step], label=f"The code of step {step}", marks=lambda: marks.value)


def _run(prompt: str = "") -> None:
    runner_of("signal").start(code=_drafts[_step.peek()].peek(), prompt=prompt)


def _enter(event: Any) -> None:
    event.preventDefault()
    if (running := program.peek()) is not None:
        running.run(_prompt.peek().strip(), at_prompt=True)
    else:
        _run(_prompt.peek().strip())


def _console() -> View:
    if (running := program.value) is None:
        return html(t"""
            <span class="empty">The code gets <code>paragraphs</code>, <code>loop</code> and
                <code>now</code>. It is stopped if it holds the page
                for {LIMIT_MS // 1000} s.</span>""")
    return html(t"""
        <pre>{(lambda: "\n".join(running.output.value[-4:]))}</pre>
        <span class="error">{running.error}</span>""")


def _draw_costs(result: Result) -> View:
    taken = result["times"]
    blocking, batched, floor = (taken[name]["median_ms"] for name in ("step 3", "step 4", "slot"))
    return bars(
        f"3 × {result['updates']:,} writes, and where the time goes",
        [
            Bar(
                "Step 3",
                taken["step 3"],
                "stack",
                f"{duration(blocking - batched)} in the DOM and its bridge",
            ),
            Bar(
                "Step 4",
                taken["step 4"],
                "microtask",
                f"{duration(batched - floor)} in calling the setter",
            ),
            Bar("microtick", taken["library"], "microtask", "drops its setter during a burst"),
            Bar("A plain slot", taken["slot"], "task", "Python’s own loop: the floor"),
        ],
    )


def view() -> View:
    steps, costs = runner_of("signal"), runner_of("signal-costs")

    def restore() -> None:
        _drafts[_step.peek()].value = source_of_step(_step.peek())

    def comparison() -> View | None:
        if _step.value != 4:
            return None
        return html(t"""
            <div class="card">
                <div class="row">
                    {
            button("Compare with the library", costs.start, id="run-signal-costs", tone="plain")
        }
                    {status(costs)}</div>
                {outcome(costs, _draw_costs, code(with_library))}
            </div>""")

    return html(t"""
        <div class="row">
            {choice("The step", "step", _step, {n: f"{n} {name}" for n, name in STEPS.items()})}
            <p class="lead">{(lambda: _SAYS[_step.value])}</p>
        </div>
        <div class="columns">
            {_editor}
            <div class="flow">
                <div class="paragraphs"><p></p><p></p><p></p></div>
                <div class="row">
                    {button("Run this code", _run, id="run-signal")}
                    <button id="restore-step" onclick={restore}>Undo my edits</button>
                    {status(steps)}
                </div>
                <form class="prompt" onsubmit={_enter}>
                    <label for="prompt">&gt;&gt;&gt;</label>
                    <input id="prompt" bind:value={_prompt} aria-label="A line of Python"
                        autocomplete="off" autocapitalize="off" spellcheck="false">
                    <button class="small">Enter</button>
                </form>
                <div id="signal-output" role="status">{_console}</div>
                {comparison}
            </div>
        </div>""")


_step.subscribe(lambda *_: end_program())
