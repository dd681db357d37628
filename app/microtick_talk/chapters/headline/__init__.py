"""Blocking against batched: the race, and then why it went that way."""

import math

import js
from microtick import Signal, View, html

from ...figure import LANGUAGES, Guess, Picture, Program, guessing, language, painted
from ...kept import kept
from ...steps import Step, sentence_to_keep
from ...widgets import button, choice, code
from ..setters import BATCHED, BLOCKING, THREE_WRITES, joined
from . import race
from .claims import CLAIMS

__all__ = ["CLAIMS", "STEPS"]

_GUESSES = {"the same": 1, "5×": 5, "100×": 100}
_guessed: Signal[str] = kept("guess.race", "")


def _how_the_guess_went(ratio: float) -> str:
    nearest = min(_GUESSES, key=lambda name: abs(math.log(ratio / _GUESSES[name])))
    if not _guessed.value:
        return ""
    return (
        "Your guess was the nearest."
        if _guessed.value == nearest
        else f"You guessed {_guessed.value}."
    )


def _setters() -> View:
    def listing(title: str, tone: str, says: str, program: Program) -> View:
        return html(t"""
            <figure><figcaption><b class={tone}>{title}</b> {says}</figcaption>
                {(lambda: code(program.source(language.value), label=title))}</figure>""")

    def start() -> None:
        js.document.getElementById("step-headline-race").scrollIntoView()
        js.document.getElementById("run-blocking").focus(preventScroll=True)
        race.run_both()

    run = button("Run both, and freeze this page", start, id="run-both")
    return html(t"""
        <div class="columns setters">
            {listing("Blocking", "stack", "writes the DOM’s textContent every time.", BLOCKING)}
            {listing("Batched", "microtask", "writes once, after the running code ends.", BATCHED)}
            <div class="flow">
                {choice("Language", "setters-language", language, LANGUAGES)}
                {guessing("How fast is batched, against blocking?", _GUESSES, _guessed)}
                <div class="page-only">{run}</div>
            </div>
        </div>""")


_blocking = Picture(
    "blocking",
    joined(BLOCKING, THREE_WRITES),
    Guess("Which numbers reach the screen?", ("1, 2, 3", "3", "1"), painted),
    "A DOM write does not paint. Two of the three writes were work that nobody saw.",
    ("frame", "screen"),
)
_batched = Picture(
    "batched",
    joined(BATCHED, THREE_WRITES),
    Guess("How many times is the DOM written?", ("0", "1", "3"), lambda end: str(len(end.dom))),
    "The write had to wait for the *stack* to empty. By then, only the last value was left.",
    ("microtask", "frame", "screen"),
    idle="This call only stored its number. The `queued` flag is set, so it queued nothing.",
)

STEPS = [
    Step(
        "title",
        "The event loop, live from Python",
        "Say that everything here runs in this tab, with no network, and that each figure is "
        "measured as they watch. Ask who has heard of a microtask.",
        15,
        "Why one small change makes a page many times faster, and what `await` really waits for.",
        kind="cover",
    ),
    Step(
        "setters",
        "Two ways to put a value on a page",
        "Read the left setter, then the right. Do not explain the microtask yet. Take a show of "
        "hands.",
        40,
        "This is a live lesson on the *event loop*: the rule by which a browser picks what to run "
        "next. Python runs in this tab. The *DOM* is the browser’s model of the page, and a "
        "*signal* is a value that keeps its piece of the DOM up to date. Here are two ways to set "
        "one.",
        _setters,
    ),
    Step(
        "race",
        "The race",
        "Ask the room to watch the ball, and type while it is frozen: the letters come afterwards. "
        "Then batched: the same loop, and three DOM writes. Leave the why open.",
        50,
        "Three signals of microtick, this page’s library, count up. Watch the ball, and type while "
        "they run.",
        lambda: race.in_python(_how_the_guess_went),
        [
            race.demo("Runs blocking: the page freezes", "python", "blocking"),
            race.demo("Runs batched", "python", "batched"),
        ],
    ),
    _blocking.step(
        "blocking",
        "Does a DOM write show on the screen?",
        "The *stack* holds the functions that are running. About 60 times a second, the browser "
        "wants a *frame*: its *render step* then *paints* the DOM on the screen.",
        "Point at the two boxes at the bottom. The DOM changes three times, and the screen waits.",
    ),
    _batched.step(
        "batched",
        "Where did the other writes go?",
        "A *microtask* is a function that is put off until the *stack* is empty. Until then, it "
        "waits in the *microtask queue*.",
        "The first call queues write_dom. The other two find the flag set, and only store a value.",
    ),
    Step(
        "javascript",
        "Is that only because Python is slow?",
        "It is not: this is the original talk’s race, in its own language.",
        25,
        "One change: the same race in JavaScript.",
        race.in_javascript,
        [race.demo("Runs the race in JavaScript", "javascript", "both")],
    ),
    sentence_to_keep(
        "Batching won by doing less. Nothing is *painted* while code runs, so only the last DOM "
        "write is ever seen. So write once, in a *microtask*.",
        "That is the answer in short. The rest of the talk is the machine behind it.",
    ),
]
