"""A question about a program, and how its recording answers it."""

from collections.abc import Callable
from dataclasses import dataclass

from microtick import Signal

from ..lab.recorder import Moment

# The figures whose end the reader has not yet scrolled to. The paragraph after a picture gives its
# answer, so until then the picture shows only its question.
ahead: Signal[frozenset[str]] = Signal(frozenset())


@dataclass(frozen=True)
class Guess:
    """`happened` reads the run's last moment, and gives one of `choices`, or some other text."""

    question: str
    choices: tuple[str, ...]
    happened: Callable[[Moment], str]
    seen_in: Callable[[Moment], str] | None = None  # for a yes or no: what shows the answer

    def said(self, end: Moment) -> str:
        """The answer as a sentence that stands without its question, as on a handout."""
        outcome = self.seen_in or self.happened
        return _ANSWERS[outcome].format(outcome(end) or "nothing")


def printed(moment: Moment) -> str:
    return ", ".join(moment.output)


def painted(moment: Moment) -> str:
    return ", ".join(moment.painted)


def written(moment: Moment) -> str:
    return ", ".join(moment.dom)


def dom_writes(moment: Moment) -> str:
    return str(len(moment.dom))


_ANSWERS: dict[Callable[[Moment], str], str] = {
    printed: "It prints *{}*.",
    painted: "The screen shows *{}*.",
    written: "The DOM gets *{}*.",
    dom_writes: "The number of DOM writes is *{}*.",
}
