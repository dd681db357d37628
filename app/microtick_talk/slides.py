"""A chapter is a list of steps. The scrolling page shows them all, and the deck one at a time.

A step's presses are what Page Down does there, in order, before it goes on to the next step.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from microtick import Signal

from .experiments import Runner, running

presented = Signal(False)  # whether the steps are shown as a deck


class Press:
    def upcoming(self) -> str | None:
        """What the next press does, or None when there is nothing more. A tracked read."""
        return None

    def forward(self) -> None:
        raise NotImplementedError

    def back(self) -> bool:
        """Undo the last press, if there is one that can be undone."""
        return False

    def arrive(self) -> None:
        """The deck has come to its step."""


class Demo(Press):
    """Starts an experiment, unless its result is there. One that fails is passed over."""

    def __init__(
        self,
        label: str,
        runner: Runner,
        start: Callable[[], object] | None = None,
        *,
        is_done: Callable[[], bool] | None = None,
    ) -> None:
        self._label = label
        self._runner = runner
        self._start = start or runner.start
        self._is_done = is_done or (lambda: runner.result.value is not None)
        self._tried = Signal(False)

    def upcoming(self) -> str | None:
        return None if self._tried.value or self._is_done() else self._label

    def forward(self) -> None:
        self._tried.value = True
        self._start()
        if running.peek() is self._runner:
            self._runner.hold_to_stage_limit()

    def arrive(self) -> None:
        self._tried.value = False


@dataclass(frozen=True)
class Step:
    name: str  # in its URL
    title: str
    notes: str  # for the speaker
    seconds: int  # in the running order
    lead: str = ""  # prose under the title
    body: Callable[[], object] = lambda: None
    presses: Sequence[Press] = ()
    kind: str = "plain"  # a class for its layout; "cover" is shown only in the deck


def sentence_to_keep(text: str, notes: str) -> Step:
    return Step("keep", "To keep", notes, 15, text, kind="keep")
