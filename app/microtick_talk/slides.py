"""A slide, and its presses: what Page Down does there before it goes on to the next slide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from microtick import Signal

from .measuring.experiments import Runner, running

presented = Signal(False)  # whether the deck is shown, and not the essay
paths_in_the_deck: Signal[frozenset[str]] = Signal(frozenset())  # as "timers/zero"


class Press:
    rewinds_at_once = True  # if the speaker has only come back to its slide

    @property
    def count(self) -> int:
        """How many presses it takes."""
        return 1

    def upcoming(self) -> str | None:
        """What the next press does, or None when there is nothing more. A tracked read."""
        return None

    def forward(self) -> None:
        raise NotImplementedError

    def back(self) -> bool:
        """Undo the last press, if there is one that can be undone."""
        return False

    def arrive(self) -> None:
        """The deck has come to its slide."""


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
class Slide:
    name: str  # in its URL
    title: str
    lead: str  # a sentence or two under the title
    notes: str  # for the speaker
    seconds: int  # in the running order
    figure: str = ""  # the path of one of the essay's figures
    presses: Sequence[Press] = ()
    kind: str = "plain"  # a class for its layout
    handout: Callable[[], Sequence[object]] | None = None  # a page for each, in place of the figure


def takeaway(text: str, notes: str) -> Slide:
    return Slide("keep", "To remember", text, notes, 15, kind="takeaway")
