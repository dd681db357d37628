"""A picture: a few lines of code, a guess about them, and the replay of how they really ran."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from microtick import Computed, Signal, View, html

from .. import recorded
from ..lab.recorder import Event, Moment, Replay
from ..measuring.experiments import explain, thread
from ..session_storage import kept
from ..slides import Press, Slide, presented
from ..widgets import button, choice, fold, prose
from ..widgets.code import highlighted
from .drawing import drawing, line_of
from .lanes import lanes
from .playback import Playback
from .player import story, transport
from .programs import LANGUAGES, Program, record
from .ring import parts_up_to
from .timeline import timeline
from .wording import narrate

language: Signal[str] = kept("language", "python")
PICTURES: dict[str, Picture] = {}  # by name, of the chapters that have been imported

_SIMPLIFIED = (
    "What the pictures simplify: the timeline is not to scale. The stack shows only the program’s "
    "own functions. We draw only those frames in which a number on the screen changes. Browsers do "
    "not report when a timer joins its queue, so we work that moment out from the clock."
)
_recording: set[asyncio.Task[None]] = set()  # asyncio holds its tasks only weakly


@dataclass(frozen=True)
class Guess:
    """`happened` reads the run's last moment, and gives one of `choices`, or some other text."""

    question: str
    choices: tuple[str, ...]
    happened: Callable[[Moment], str]

    @property
    def said(self) -> str:
        """The answer as a sentence that stands without its question, as on a handout."""
        return _ANSWERS.get(self.happened) or f"{self.question} The answer is *{{}}*."


def printed(moment: Moment) -> str:
    return ", ".join(moment.output)


def painted(moment: Moment) -> str:
    return ", ".join(moment.painted)


def dom_writes(moment: Moment) -> str:
    return str(len(moment.dom))


_ANSWERS: dict[Callable[[Moment], str], str] = {
    printed: "The answer is that it prints *{}*.",
    painted: "The answer is that the screen shows *{}*.",
    dom_writes: "The answer is *{}*: that is how often the DOM is written.",
}


class Picture(Press):
    def __init__(
        self,
        path: str,
        program: Program,
        guess: Guess,
        why: str,
        *,
        moments: Sequence[str],
        up_to: str = "",
        is_new: bool = False,
        idle: str = "",
        by_chance: tuple[str, str] | None = None,
    ) -> None:
        """`path` is that of its figure. `why` explains the answer.

        `moments` are the steps that a speaker talks about, and the essay rests on the first. Each
        names an event, and which one of its kind: "dom 3" is the third DOM write. The drawing has
        the parts `up_to` this one, which is pointed out if it `is_new`. `idle` is said of a call
        that moves nothing. Where timing decides the answer, `by_chance` has the one that the
        essay describes, and what to say of any other.
        """
        self._path, name = path, path.partition("/")[2]
        self.name, self.program, self.guess = name, program, guess
        self.parts = parts_up_to(up_to)
        self.by_chance = by_chance
        self._id, self._new = f"picture-{name}", up_to if is_new else ""
        self._why, self._idle, self._named_moments = why, idle, moments
        self._guessed: Signal[str] = kept(f"guess.{name}", "")
        self._live: Signal[Mapping[str, list[Event]]] = Signal({})  # by language
        self._problem = Signal("")
        self._steps = Computed(self._every_step)
        self.stops = Computed(self._stops)
        self.playback = Playback(
            lambda: Replay(self._live.value.get(language.value) or self._recorded(), brief=True),
            kept(f"position.{name}", -1),
            at_rest=lambda: 0 if presented.value else self.stops.value[0],
        )
        PICTURES[name] = self

    def _recorded(self) -> list[Event]:
        events: list[Event] = recorded.result(f"pictures/{self.name}")[language.value]["events"]
        return events

    def _every_step(self) -> list[Moment]:
        replay = self.playback.replay.value
        return [replay.at(step) for step in range(len(replay))] if replay else []

    def _stops(self) -> list[int]:
        """The steps at which a press stops: the named moments that this run has, and its end."""
        kinds = [moment.event["type"] for moment in self._steps.value]
        names = [f"{kind} {kinds[: step + 1].count(kind)}" for step, kind in enumerate(kinds)]
        return [*(names.index(m) for m in self._named_moments if m in names), len(names) - 1]

    @property
    def answer(self) -> str:
        return self.guess.happened(self._steps.value[-1]) or "nothing"

    async def run_here(self) -> None:
        """Record the program in this browser, and play that recording."""
        chosen = language.peek()
        self._problem.value = ""
        try:
            async with thread:
                events = await record(self.program, chosen)
        except TimeoutError:
            self._problem.value = "The run saw no frame. Was the tab hidden?"
        except Exception as error:
            self._problem.value = f"The run failed: {explain(error)}"
        else:
            self._live.update(lambda old: {**old, chosen: events})
            self.playback.seek(0)
            self.playback.toggle()

    # What the deck's Page Down and Page Up do.

    def upcoming(self) -> str | None:
        step = self.playback.target.value
        if self.playback.is_moving.value:
            return "Skips to the end of this move"
        if step == self.playback.last.value:
            return None
        following = min(stop for stop in self.stops.value if stop > step)
        sentence = self._sentence(self._steps.value[following])
        return f"Plays to: {sentence.replace('`', '').replace('*', '')}"

    def forward(self) -> None:
        step = self.playback.target.peek()
        if self.playback.is_moving.peek():  # so that a quick press never hides a stop
            self.playback.seek(step)
        else:
            self.playback.glide_to(min(stop for stop in self.stops.peek() if stop > step))

    def back(self) -> bool:
        step = self.playback.target.peek()
        self.playback.seek(max((stop for stop in self.stops.peek() if stop < step), default=0))
        return step > 0

    def slide(self, name: str, title: str, lead: str, notes: str, seconds: int) -> Slide:
        return Slide(name, title, lead, notes, seconds, self._path, [self], "with-picture")

    # The view.

    def _sentence(self, now: Moment) -> str:
        if now.event["type"] != "done":
            return self._idle if now.was_idle_call and self._idle else narrate(now, self.parts)
        usual, otherwise = self.by_chance or (self.answer, "")
        said = self.guess.said.format(self.answer)
        return f"{said} {self._why if self.answer == usual else otherwise}"

    def _question(self) -> View:
        def option(text: str) -> View:
            return html(t"""
                <button aria-pressed={(lambda: self._guessed.value == text)}
                    data-right={(lambda: bool(self._guessed.value) and self.answer == text)}
                    onclick={(lambda: self._guessed.set(text))}>{text}</button>""")

        def verdict() -> str:
            if not (guessed := self._guessed.value):
                return ""
            if guessed == self.answer:
                return "That is right."
            return f"Not quite. The answer is “{self.answer}”."

        return html(t"""
            <div class="guess" role="group" aria-label="Your guess">
                <p><b>Guess<span class="page-only"> before you look below</span>:</b>
                    {prose(self.guess.question)}</p>
                <div class="row">{[option(text) for text in self.guess.choices]}</div>
                <p class="guessed" role="status">{verdict}</p></div>""")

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

        def rows() -> list[str]:
            return self.program.source(language.value).split("\n")

        def fit() -> float:
            """How much larger than the least a slide can set it."""
            return max(1, min(1.4, 41 / max(map(len, rows())), 14 / len(rows())))

        def lines() -> list[View]:
            return [line(*numbered) for numbered in enumerate(rows(), 1)]

        return html(t"""
            <div class="source">{choice("Language", f"{self._id}-language", language, LANGUAGES)}
                <pre class="code" style="--fit: {fit:.2f}" tabindex="0" role="group"
                    aria-label="The program">{lines}</pre>
            </div>""")

    def _foot(self) -> View:
        def start() -> None:
            task = asyncio.create_task(self.run_here())
            _recording.add(task)
            task.add_done_callback(_recording.discard)

        def source() -> View:
            if self._problem.value:
                return html(t'<p class="provenance warning" role="alert">{self._problem}</p>')
            if language.value in self._live.value:
                return html(t'<p class="provenance live">Recorded just now, in your browser.</p>')
            return html(t'<p class="provenance">{recorded.label(f"pictures/{self.name}")}</p>')

        def sentences() -> list[View]:
            return [html(t"<li>{prose(self._sentence(now))}</li>") for now in self._steps.value]

        run = button("Record it again here", start, id=f"{self._id}-run", tone="quiet")
        in_words = html(t'<ol class="in-words">{sentences}</ol><p>{prose(_SIMPLIFIED)}</p>')
        return html(t"""
            <div class="run-row">{run}{source}</div>{fold("Every step in words", in_words)}""")

    def view(self) -> View:
        id, playback = self._id, self.playback

        def sentence() -> str | None:
            return None if playback.moment.value is None else self._sentence(playback.moment.value)

        def current_line() -> object:
            now, rows = playback.moment.value, self.program.source(language.value).split("\n")
            number = None if now is None else line_of(now)
            return highlighted(rows[number - 1].strip()) if number else "No code is running."

        has_screen = "label" in self.program.python
        return html(t"""
            <div class="card picture" onkeydown={playback.on_key}
                data-moving={playback.is_moving}
                data-at-start={(lambda: playback.step.value == 0)}>
                {self._question()}{self._listing()}
                {drawing(id, playback, self.parts, screen=has_screen, new=self._new)}
                <p class="code current-line" aria-hidden="true">{current_line}</p>
                {story(id, playback, self.parts, sentence)}
                {timeline(id, playback, lambda: lanes(self._steps.value, self.parts))}
                {transport(id, playback)}{self._foot()}
            </div>""")
