"""Where a replay stands, and the ways to move through it."""

from collections.abc import Callable
from typing import Any

from microtick import Computed, Signal, loop

from ..lab.recorder import Job, Moment, Replay

STEP_MS = 2400  # at a speed of 1: long enough to read the sentence
_PASSING_MS = 650  # for a step on the way to the next moment that a speaker talks about


class Playback:
    def __init__(
        self,
        replay: Callable[[], Replay | None],
        position: Signal[int],
        at_rest: Callable[[], int] = lambda: 0,
    ) -> None:
        """While `position` is negative, nobody has moved it, and the step `at_rest` is shown."""
        self.replay = Computed(replay)
        self._position = position  # may lie past the end of a shorter replay
        self._passing: Signal[int | None] = Signal(None)  # a step on the way to that position
        self.playing = Signal(False)
        self.speed = Signal(1.0)
        self.pointed: Signal[Job | None] = Signal(None)  # the callback under the pointer
        self.last = Computed(lambda: max(0, len(self.replay.value or ()) - 1))
        self.target = Computed(
            lambda: min(at_rest() if position.value < 0 else position.value, self.last.value)
        )
        self.step = Computed(lambda: self._passing.value or self.target.value)
        self.is_moving = Computed(lambda: self._passing.value is not None)
        self.moment = Computed(self._moment)
        self.is_over = Computed(
            lambda: bool(self.replay.value) and self.step.value == self.last.value
        )
        self._timer: loop.Handle | None = None

    def _moment(self) -> Moment | None:
        return self.replay.value.at(self.step.value) if self.replay.value else None

    def seek(self, step: int) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self.playing.value, self.pointed.value, self._passing.value = False, None, None
        self._position.value = max(0, step)

    def glide_to(self, target: int) -> None:
        """Seek, but show each step on the way for a moment."""

        def show(step: int) -> None:
            self._passing.value = step if step < target else None
            if step < target:
                self._timer = loop.set_timeout(lambda: show(step + 1), _PASSING_MS)

        first = self.target.peek() + 1
        self.seek(target)
        show(min(max(first, 2), target))  # every program starts in the same way

    @property
    def step_ms(self) -> float:
        """How long the present step is shown before the next."""
        return _PASSING_MS if self._passing.peek() else STEP_MS / self.speed.peek()

    def move(self, by: int) -> None:
        """Before there is a replay, the moves are counted for it."""
        if self.replay.peek() is None:
            self.seek(self._position.peek() + by)
        else:
            self.seek(min(self.step.peek() + by, self.last.peek()))

    def toggle(self) -> None:
        if self.playing.peek():
            self.move(0)
        else:
            self.seek(0) if self.is_over.peek() else self.move(1)
            self._play_on()

    def _play_on(self) -> None:
        def advance() -> None:
            self.move(1)
            self._play_on()

        if self.replay.peek() and not self.is_over.peek():
            self.playing.value = True
            self._timer = loop.set_timeout(advance, STEP_MS / self.speed.peek())

    def on_key(self, event: Any) -> None:
        """The replay's keys, wherever they mean nothing else."""
        if self.replay.peek() is None or event.ctrlKey or event.metaKey or event.altKey:
            return
        if event.defaultPrevented or event.target.closest(
            ".cm-editor, select, input:not([type=range])"
        ):
            return
        step, last = self.step.peek(), self.last.peek()
        targets = {"ArrowLeft": step - 1, "ArrowRight": min(step + 1, last), "Home": 0, "End": last}
        if event.key in targets:
            self.seek(targets[event.key])
        elif event.key == "k" or (event.key == " " and not event.target.closest("button, summary")):
            self.toggle()
        else:
            return
        event.preventDefault()
