"""A step that asks a question about a few lines, takes a guess, and replays those lines."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from microtick import Computed, Effect, Signal, View, html, import_js
from microtick.trace import Moment, Replay
from pyodide.ffi import create_proxy

from ..experiments import explain, running, thread
from ..kept import kept
from ..steps import Press, Step
from ..widgets import choice, fold, prose
from ..widgets.code import highlighted
from .drawing import figure, line_of
from .playback import Playback
from .programs import LANGUAGES, Program, record

language: Signal[str] = kept("language", "python")

_SIMPLIFIED = (
    "The code was run once, at full speed, in this tab, and this is its recording. The stack shows "
    "only the program’s own functions. A browser has several task queues, drawn here as one. No "
    "browser tells when a timer joins a queue: that is worked out from the clock, and drawn "
    "dashed. So is a promise’s callback in JavaScript. A paint is shown only when it changes the "
    "label. `label` is a real element, `work(ms)` computes for that long, and `sleep(ms)` is a "
    "promise that a timer fulfils."
)


@dataclass(frozen=True)
class Guess:
    """`happened` reads the run's last moment, and gives one of `choices`, or some other text."""

    question: str
    choices: tuple[str, ...]
    happened: Callable[[Moment], str]


def printed(moment: Moment) -> str:
    return ", ".join(moment.output)


def painted(moment: Moment) -> str:
    return ", ".join(moment.painted)


class Picture(Press):
    def __init__(
        self,
        name: str,
        program: Program,
        guess: Guess,
        why: str,
        parts: Collection[str],
        *,
        idle: str = "",
    ) -> None:
        """`why` explains the answer, at the end. `idle` is said of a call that moves nothing."""
        self._idle = idle
        self._id = f"picture-{name}"
        self._program, self._guess, self._why, self._parts = program, guess, why, parts
        self._guessed: Signal[str] = kept(f"guess.{name}", "")
        self._position: Signal[int] = kept(f"position.{name}", 0)
        self._replays: Signal[Mapping[str, Replay | str]] = Signal({})  # or why there is none
        self._asked: set[str] = set()
        self._problem = Computed(self._find_problem)
        self.playback = Playback(self._replay, self._position)

    def _replay(self) -> Replay | None:
        found = self._replays.value.get(language.value)
        return found if isinstance(found, Replay) else None

    def _find_problem(self) -> str | None:
        found = self._replays.value.get(language.value)
        return found if isinstance(found, str) else None

    async def recorded(self) -> None:
        """Make the recording in the chosen language, unless that was asked for before."""
        chosen = language.peek()
        if chosen in self._asked:
            return
        self._asked.add(chosen)
        found: Replay | str
        try:
            async with thread:
                found = Replay(await record(self._program, chosen), brief=True)
        except TimeoutError:
            found = "The run saw no frame. Was the tab hidden? Step forward to try again."
        except Exception as error:
            found = f"The run failed: {explain(error)}"
        if isinstance(found, str):
            self._asked.discard(chosen)
        self._replays.update(lambda old: {**old, chosen: found})

    def arrive(self) -> None:
        task = asyncio.create_task(self.recorded())
        _recording.add(task)
        task.add_done_callback(_recording.discard)

    def upcoming(self) -> str | None:
        if self.playback.is_over.value or self._problem.value:
            return None
        return (
            "Starts the program in the picture"
            if not self._position.value
            else "The picture’s next step"
        )

    def forward(self) -> None:
        self.playback.move(1)

    def back(self) -> bool:
        could = self.playback.step.peek() > 0
        self.playback.move(-1)
        return could

    def finish(self) -> Callable[[], None]:
        """Go to the end, for the handout. Returns what goes back."""
        before = self._position.peek()
        self.playback.seek(self.playback.last.peek())
        return lambda: self.playback.seek(before)

    def _instead(self) -> str | None:
        now = self.playback.moment.value
        if now is None:
            waiting = (
                "Waiting for the measurement that is running."
                if running.value
                else "Waiting for its recording."
            )
            return self._problem.value or waiting
        if not self.playback.is_over.value:
            return self._idle if now.was_idle_call else None
        happened, guessed = self._guess.happened(now), self._guessed.value
        verdict = (
            "You had it right"
            if guessed == happened
            else "Not as you guessed"
            if guessed
            else "The answer"
        )
        return f"{verdict}: *{happened or 'nothing'}*. {self._why}"

    def _listing(self) -> View:
        def line(number: int, text: str) -> View:
            def current() -> bool:
                now = self.playback.moment.value
                return now is not None and line_of(now) == number

            def origin() -> bool:
                job = self.playback.pointed.value
                return job is not None and job.line == number

            classes = ["line", {"current": current, "origin": origin}]
            return html(t"<span class={classes}>{highlighted(text)}\n</span>")

        def lines() -> list[View]:
            source = self._program.source(language.value)
            return [line(*numbered) for numbered in enumerate(source.split("\n"), 1)]

        def fit() -> float:
            """How much larger than the least the deck can set it."""
            rows = self._program.source(language.value).split("\n")
            return max(1, min(1.35, 41 / max(map(len, rows)), 14 / len(rows)))

        return html(t"""
            {choice("Language", f"{self._id}-language", language, LANGUAGES)}
            <pre class="code" style="--fit: {fit:.2f}" tabindex="0" role="group"
                aria-label="The program">{lines}</pre>""")

    def view(self) -> View:
        near = Signal(False)

        def watch(element: Any) -> None:
            seen = create_proxy(lambda: near.update(lambda _: True))  # for the life of the page
            import_js("./js/page.js").then(lambda page: page.whenNear(element, seen))

        @Effect
        def record_when_needed() -> None:
            language.value, self._position.value
            if near.value:
                self.arrive()

        drawn = figure(
            self._id,
            self.playback,
            self._listing(),
            parts=self._parts,
            printed="print(" in self._program.python,
            instead=self._instead,
            beside=guessing(self._guess.question, self._guess.choices, self._guessed),
        )
        notes = fold("Where this picture simplifies", html(t"<p>{prose(_SIMPLIFIED)}</p>"))
        return html(t'<div class="picture grows" ref={watch}>{drawn}</div>{notes}')

    def step(self, name: str, title: str, lead: str, notes: str, seconds: int = 35) -> Step:
        return Step(name, title, notes, seconds, lead, self.view, [self], "with-picture")


_recording: set[asyncio.Task[None]] = set()  # asyncio holds its tasks only weakly


def guessing(question: str, choices: Collection[str], guessed: Signal[str]) -> View:
    def option(text: str) -> View:
        return html(t"""
            <button class="small" aria-pressed={(lambda: guessed.value == text)}
                onclick={(lambda: guessed.update(lambda _: text))}>{text}</button>""")

    return html(t"""
        <div class="guess row" role="group" aria-label="Your guess">
            <span><b>Guess first.</b>
                {prose(question)}</span>{[option(text) for text in choices]}</div>""")
