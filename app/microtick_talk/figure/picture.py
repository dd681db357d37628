"""A picture: a few lines of code, a guess about them, and the replay of how they really ran."""

from collections.abc import Mapping, Sequence

from microtick import Computed, Signal

from .. import recorded
from ..lab.recorder import Event, Job, Moment, Replay
from ..measuring.experiments import explain, thread
from ..session_storage import kept
from ..slides import Press, Slide, presented
from .guess import Guess, ahead
from .languages import language
from .playback import Playback
from .programs import Program, record
from .ring import parts_up_to
from .wording import narrate

PICTURES: dict[str, Picture] = {}  # by name, of the chapters that have been imported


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

        `moments` are the steps that a speaker talks about. Each
        names an event, and which one of its kind: "dom 3" is the third DOM write. The drawing has
        the parts `up_to` this one, which is pointed out if it `is_new`. `idle` is said of a call
        that moves nothing. Where timing decides the answer, `by_chance` has the one that the
        essay describes, and what to say of any other.
        """
        self._path, name = path, path.partition("/")[2]
        self.name, self.program, self.guess = name, program, guess
        self.parts = parts_up_to(up_to)
        self.by_chance = by_chance
        self.new = up_to if is_new else ""
        self._why, self._idle, self._named_moments = why, idle, moments
        self.guessed: Signal[str] = kept(f"guess.{name}", "")
        self.live: Signal[Mapping[str, list[Event]]] = Signal({})  # by language
        self.problem = Signal("")
        self.steps = Computed(self._every_step)
        self.stops = Computed(self._stops)
        self.playback = Playback(
            lambda: Replay(self.live.value.get(language.value) or self._recorded(), brief=True),
            kept(f"position.{name}", -1),
            at_rest=lambda: 0 if presented.value or self._is_unread() else len(self.steps.value),
        )
        self.is_asking = Computed(lambda: self._is_unread() and not self.playback.is_over.value)
        PICTURES[name] = self

    def _is_unread(self) -> bool:
        return self._path in ahead.value and not (self.guessed.value or presented.value)

    def visited(self, place: str) -> list[Job]:
        """The callbacks that waited in a place during the run."""
        return [job for now in self.steps.value for job in now.queue(place) if job.kind != "script"]

    def _recorded(self) -> list[Event]:
        events: list[Event] = recorded.result(f"pictures/{self.name}")[language.value]["events"]
        return events

    def _every_step(self) -> list[Moment]:
        replay = self.playback.replay.value
        return [replay.at(step) for step in range(len(replay))] if replay else []

    def _stops(self) -> list[int]:
        """The steps at which a press stops: the named moments that this run has, and its end."""
        kinds = [moment.event["type"] for moment in self.steps.value]
        names = [f"{kind} {kinds[: step + 1].count(kind)}" for step, kind in enumerate(kinds)]
        return [*(names.index(m) for m in self._named_moments if m in names), len(names) - 1]

    @property
    def answer(self) -> str:
        return self.guess.happened(self.steps.value[-1]) or "nothing"

    def verdict(self) -> str:
        """On the reader's guess, if there is one."""
        if self.guessed.value in ("", self.answer):
            return self.guessed.value and "That is right."
        return "That can happen, but not this time." if self.by_chance else "Not quite."

    async def run_here(self) -> None:
        """Record the program in this browser, and play that recording."""
        chosen = language.peek()
        self.problem.value = ""
        try:
            async with thread:
                events = await record(self.program, chosen)
        except TimeoutError:
            self.problem.value = "The run saw no frame. Was the tab hidden?"
        except Exception as error:
            self.problem.value = f"The run failed: {explain(error)}"
        else:
            self.live.update(lambda old: {**old, chosen: events})
            self.playback.seek(0)
            self.playback.toggle()

    # What the deck's Page Down and Page Up do.

    @property
    def count(self) -> int:
        return len(self.stops.value)

    def upcoming(self) -> str | None:
        step = self.playback.target.value
        if step == self.playback.last.value:
            return "Skips to the end of this move" if self.playback.is_moving.value else None
        following = min(stop for stop in self.stops.value if stop > step)
        sentence = self.sentence(self.steps.value[following])
        return f"Plays to: {sentence.replace('`', '').replace('*', '')}"

    def forward(self) -> None:
        """A speaker who presses during a move is in a hurry, but still gets to see the answer."""
        step = self.playback.target.peek()
        following = min((stop for stop in self.stops.peek() if stop > step), default=step)
        if self.playback.is_moving.peek():
            self.playback.seek(following)
        else:
            self.playback.glide_to(following)

    def back(self) -> bool:
        step = self.playback.target.peek()
        self.playback.seek(max((stop for stop in self.stops.peek() if stop < step), default=0))
        return step > 0

    def slide(self, name: str, title: str, lead: str, notes: str, seconds: int) -> Slide:
        return Slide(name, title, lead, notes, seconds, self._path, [self], "with-picture")

    def sentence(self, now: Moment) -> str:
        if now.event["type"] != "done":
            return self._idle if now.was_idle_call and self._idle else narrate(now, self.parts)
        usual, otherwise = self.by_chance or (self.answer, "")
        said = self.guess.said(now)
        return f"{said} {self._why if self.answer == usual else otherwise}"
