"""Promises and await: what each does, and then the article's race between them and callbacks."""

from functools import partial

from ...figure import card
from ...slides import Slide, takeaway
from . import pictures, ratios, views
from .claims import CLAIMS

__all__ = ["CLAIMS", "FIGURES", "SLIDES"]

FIGURES = {
    "await-timer": partial(card, pictures.await_timer),
    "await-promise": partial(card, pictures.await_promise),
    "threads": partial(card, pictures.threads),
    "calling": partial(card, pictures.calling),
    "executor": partial(card, pictures.executor),
    "chain": partial(card, pictures.chain),
    "answer": views.answer,
    "blocking": views.awaiting,
    "styles": views.styles,
    "controls": views.controls,
    "mistakes": views.mistakes,
    "node": views.node,
}
SLIDES = [
    pictures.await_timer.slide(
        "await-timer",
        "What does `await` wait for?",
        "`await` hands the rest of the function to a *promise*, as a callback.",
        "While the function is paused, the stack is empty and the page can paint. The timer’s task "
        "then gives the promise its result.",
        55,
    ),
    pictures.await_promise.slide(
        "await",
        "What if the promise already has its result?",
        "One line changes: the function awaits `Promise.resolve()`.",
        "This is the chain of promises again. What matters is whether the promise needs a task.",
        35,
    ),
    pictures.threads.slide(
        "threads",
        "Does `async` mean another thread?",
        "This program starts two async functions.",
        "Many expect the two to overlap. B is not even called until A has left the stack.",
        30,
    ),
    pictures.calling.slide(
        "calling",
        "Does calling an async function start it?",
        "Here the two languages differ.",
        "Click JavaScript to show the other answer.",
        25,
    ),
    pictures.executor.slide(
        "executor",
        "Does the code inside a new promise run later?",
        "The *executor* is the function that calls `resolve` with the result.",
        "The executor is on the stack, on top of the program. Nothing has been delayed yet.",
        30,
    ),
    pictures.chain.slide(
        "chain",
        "Does a chain of `then` calls run as one unit?",
        "Each `then` returns a new *promise*.",
        "a2 waits for a promise, not in the queue. By the time it joins, b1 is ahead of it.",
        35,
    ),
    Slide(
        "blocking",
        "Does awaiting a file block the page?",
        "First the page awaits many reads of a file. Then it runs a `while` loop.",
        "Have the room watch the ball: first through the reads, then through real blocking.",
        25,
        "callbacks/blocking",
        [views.AWAIT_DEMO],
    ),
    Slide(
        "reads",
        "Is `await` slower than callbacks?",
        f"An article found callbacks {ratios.ARTICLE_AWAIT} times faster at reading in Node.",
        "Tell the story while it runs. Compare the ratios across the columns, never the times.",
        40,
        "callbacks/styles",
        [views.READS_DEMO],
    ),
    Slide(
        "controls",
        "Was it `await`, or the module behind it?",
        "The article’s callbacks read through `fs`, and its `await` through `fs/promises`.",
        f"An article found callbacks {ratios.ARTICLE_AWAIT} times faster. The gap is real, but "
        "most of it goes when both styles use one module: fs/promises does more for each file.",
        55,
        "callbacks/answer",
    ),
    takeaway(
        "`await` pauses one function and frees the *stack*. If it is slow, look at what it awaits.",
        "Now they know enough to predict the order of any program.",
    ),
]
