"""The freeze, and why it happens: a DOM write does not paint."""

from functools import partial

from ...figure import Guess, Picture, card, painted
from ...slides import Slide, takeaway
from ..setters import BLOCKING, THREE_WRITES, joined
from . import race
from .claims import CLAIMS

__all__ = ["CLAIMS", "FIGURES", "SLIDES"]

_blocking = Picture(
    "headline/blocking",
    joined(BLOCKING, THREE_WRITES),
    Guess("Which numbers will appear on the screen?", ("1, 2, 3", "3", "1"), painted),
    "A DOM write does not paint, so nobody saw the first two numbers.",
    moments=("dom 2", "end 1", "paint 1"),
)

FIGURES = {
    "race": race.in_python,
    "blocking": partial(card, _blocking),
    "javascript": race.in_javascript,
}
SLIDES = [
    Slide(
        "title",
        "Why pages freeze",
        "The event loop, live from Python",
        "Say that everything runs in this tab, with no network. Ask who has heard of a microtask.",
        15,
        kind="cover",
    ),
    Slide(
        "race",
        "Two ways to count",
        "The same loop, and the same number at the end. Watch the ball.",
        "Ask the room to watch the ball, and type while it is frozen: the letters come afterwards. "
        "Then run batched. Do not explain the difference yet.",
        50,
        "headline/race",
        [
            race.demo("Runs the blocking count: the page freezes", "python", "blocking"),
            race.demo("Runs the batched count", "python", "batched"),
        ],
    ),
    Slide(
        "javascript",
        "Is that just Python being slow?",
        "Here is the same count in JavaScript.",
        "It is not. This is the race from Michael Di Prisco’s talk, in its own language.",
        25,
        "headline/javascript",
        [race.demo("Runs both counts in JavaScript", "javascript", "both")],
    ),
    _blocking.slide(
        "blocking",
        "Writing the DOM does not paint",
        "Your code and the *render step* share one thread.",
        "The stack holds the running functions. Point at the DOM and the screen: the DOM changes "
        "three times, and the screen waits for the stack to empty.",
        55,
    ),
    takeaway(
        "No *frame* is painted while code is on the *stack*. Only the last DOM write is ever seen.",
        "That explains the freeze. To skip the other writes, we need a way to say “later”.",
    ),
]
