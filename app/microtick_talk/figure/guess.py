"""A question about a program, and the buttons with which a reader answers it."""

from collections.abc import Callable
from dataclasses import dataclass

from microtick import Signal, View, html

from ..lab.recorder import Moment
from ..widgets import prose

# The figures whose end the reader has not yet scrolled to. The paragraph after a picture gives its
# answer, so until then the picture shows only its question.
ahead: Signal[frozenset[str]] = Signal(frozenset())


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
    printed: "It prints *{}*.",
    painted: "The screen shows *{}*.",
    dom_writes: "The number of DOM writes is *{}*.",
}


def verdict(guessed: str, answer: str) -> str:
    return "" if not guessed else "That is right." if guessed == answer else "Not quite."


def question(
    guess: Guess,
    guessed: Signal[str],
    known: Callable[[], str | None],
    choose: Callable[[str], object],
) -> View:
    """`known` gives the answer once the reader may see it. After that, a press is no guess."""

    def option(text: str) -> View:
        return html(t"""
            <button aria-pressed={(lambda: guessed.value == text)}
                aria-disabled={(lambda: known() is not None)} data-right={(lambda: known() == text)}
                onclick={(lambda: known() is None and choose(text))}>{text}</button>""")

    def outcome() -> str:
        answer = known()
        return "" if answer is None else f"{verdict(guessed.value, answer)} The answer is {answer}."

    return html(t"""
        <div class="guess" role="group" aria-label="Your guess">
            <p>{prose(guess.question)}</p>
            <div class="row">{[option(text) for text in guess.choices]}</div>
            <p class="guessed" role="status">{outcome}</p></div>""")
