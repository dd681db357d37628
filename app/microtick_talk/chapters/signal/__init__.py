"""Microtasks, and the signal that batches with one."""

from functools import partial

from microtick import View, html

from ...figure import LANGUAGES, Program, card, language
from ...measuring.comparisons import gap
from ...measuring.experiments import Result, runner_of
from ...measuring.verdicts import GAIN_RULE, Claim, Finding, verdict_on_gain
from ...slides import Demo, Slide, takeaway
from ...widgets import Bar, bars, choice, code, measurement, method
from ..setters import BATCHED, BLOCKING
from . import pictures, workbench
from .experiment import with_library

reset = workbench.clear
_costs = runner_of("signal-costs")


def _four_steps(result: Result) -> Finding:
    gain = gap(result["times"]["step 3"], result["times"]["step 4"], result["timer_resolution_ms"])
    return Finding(verdict_on_gain(gain), f"In Python, batching in step 4 gave a gain of {gain}.")


CLAIMS = [
    Claim("talk", "Four steps lead to a fast signal.", "signal-costs", _four_steps, GAIN_RULE)
]


def _setters() -> View:
    def listing(title: str, program: Program) -> View:
        return html(t"""
            <figure><figcaption>{title}</figcaption>
                {(lambda: code(program.source(language.value), label=title))}</figure>""")

    switch = choice("Language", "setters-language", language, LANGUAGES)
    return html(t"""
        <div class="card setters"><div class="deck-only">{switch}</div>
            <div class="columns">{listing("Blocking: every call writes the DOM", BLOCKING)}
                {listing("Batched: one microtask writes the DOM", BATCHED)}</div></div>""")


def _draw_costs(result: Result) -> View:
    taken = result["times"]
    return bars(
        f"The time for {3 * result['updates']:,} updates",
        [
            Bar("Blocking", taken["step 3"], "stack", "Each update calls a function and the DOM."),
            Bar("Batched", taken["step 4"], "microtask", "Each update still calls a function."),
            Bar("microtick", taken["library"], "microtask", "Most updates call nothing."),
            Bar("Plain attribute", taken["slot"], "task", "This is no signal: it only stores."),
        ],
        result["timer_resolution_ms"],
    )


FIGURES = {
    "turns": partial(card, pictures.turns),
    "batched": partial(card, pictures.batched),
    "setters": _setters,
    "no-flag": partial(card, pictures.no_flag),
    "listeners": partial(card, pictures.listeners),
    "build": workbench.view,
    "costs": lambda: measurement(_costs, _draw_costs, method=method(with_library)),
}
SLIDES = [
    pictures.turns.slide(
        "turns",
        "Where does a microtask fit in?",
        "The loop has a second kind of queue, for *microtasks*.",
        "Let them vote. This is the whole loop: one task, every microtask, perhaps a frame.",
        55,
    ),
    pictures.batched.slide(
        "batched",
        "How batching works",
        "Each update stores its value, and leaves the DOM to a *microtask*.",
        "The first call queues write_dom. The other two find the flag set, and only store a value. "
        "That is the whole secret of the race.",
        60,
    ),
    Slide(
        "setters",
        "The two ways, side by side",
        "A value that keeps its part of the page up to date is a *signal*.",
        "A value, a flag and one microtask: that is the only difference.",
        20,
        "signal/setters",
    ),
    pictures.no_flag.slide(
        "flag",
        "Is the microtask enough, without the flag?",
        "Now every call queues a DOM write.",
        "Three microtasks pile up, and each writes the same last value.",
        35,
    ),
    Slide(
        "build",
        "Build a signal in four steps",
        "",
        "Step 1: the new value does not show. Step 2: now it does. Step 3: time it. Step 4: a flag "
        "and one microtask. Edit as you like: Ctrl+Enter runs, and the clicker still works.",
        150,
        "signal/build",
        [workbench.Building()],
        handout=workbench.handout,
    ),
    Slide(
        "costs",
        "What is left to save?",
        "With the extra DOM writes gone, most of the time goes on calling a function.",
        "The library removes that call too, and gets close to a plain attribute.",
        30,
        "signal/costs",
        [Demo("Times all four", _costs)],
    ),
    pictures.listeners.slide(
        "listeners",
        "Do microtasks wait for the task to end?",
        "One message has two listeners. The browser calls both in one *task*.",
        "Most people say that they do. The rule is about the stack, not the task.",
        40,
    ),
    takeaway(
        "Run one *task*. Run every *microtask*. Paint a *frame* if one is due. Repeat.",
        "Say it twice. Everything that follows is this rule, applied.",
    ),
]
