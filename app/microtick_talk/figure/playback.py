"""Where a replay stands, and the ways to move through it."""

from collections.abc import Callable
from typing import Any

from microtick import Computed, Signal, loop
from microtick.trace import Job, Moment, Replay

STEP_MS = 1600  # at a speed of 1: long enough to read the sentence


class Playback:
    def __init__(self, replay: Callable[[], Replay | None], position: Signal[int]) -> None:
        self.replay = Computed(replay)
        self._position = position  # may lie past the end of a shorter replay
        self.playing = Signal(False)
        self.speed = Signal(1.0)
        self.pointed: Signal[Job | None] = Signal(None)  # the callback under the pointer
        self.last = Computed(lambda: max(0, len(self.replay.value or ()) - 1))
        self.step = Computed(lambda: min(position.value, self.last.value))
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
        self.playing.value, self.pointed.value = False, None
        self._position.value = max(0, step)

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
