"""Callbacks, promises and await: what each does, and then the article's race between them."""

from ...steps import Step, sentence_to_keep
from . import figures, pictures, reads
from .claims import CLAIMS

__all__ = ["CLAIMS", "STEPS"]

STEPS = [
    pictures.executor.step(
        "executor",
        "Does a promise’s code run later?",
        "A *promise* is made from an *executor*: a function that calls `resolve` with the result.",
        "The executor is on the stack, on top of the program. Nothing has been put off yet.",
        25,
    ),
    pictures.chain.step(
        "chain",
        "Does a chain of `then` run as one unit?",
        "Each `then` makes a new *promise*, which gets its result when the callback has run.",
        "a2 waits for a promise, not in the queue. By the time it joins, b1 is ahead of it.",
        30,
    ),
    pictures.calling.step(
        "calling",
        "Does calling an async function start it?",
        "Here the two languages differ. Try both.",
        "The one place where Python and JavaScript part. Click JavaScript to show the other "
        "answer.",
        20,
    ),
    pictures.await_promise.step(
        "await",
        "Does `await` let the page paint?",
        "`await` takes a function off the *stack*, and makes the rest of it a *promise*’s "
        "callback. So it is in JavaScript and under `spawn`. Under asyncio, going on also takes a "
        "*task*.",
        "This is the promise loop again, in other clothes.",
    ),
    pictures.await_timer.step(
        "await-timer",
        "And if it awaits a timer?",
        "One line changes. `sleep(80)` is a *promise* that gets its result from a *timer* of 80 "
        "ms.",
        "What matters is what is awaited. Click through quickly once the pattern is clear.",
        45,
    ),
    Step(
        "blocking",
        "Does awaiting a file block the page?",
        "Have the room watch the ball: first through the reads, then through real blocking.",
        25,
        "At full size: many reads of a file, each awaited. Each answer comes back in a *task*. "
        "Then, to compare, a while loop.",
        reads.awaiting,
        [reads.AWAIT_DEMO],
    ),
    Step(
        "reads",
        "Are callbacks faster than `await`?",
        "Tell the story while it runs. Compare the ratios across the cards, never the times.",
        40,
        "An article’s benchmark read one small file 10,000 times in Node, which is JavaScript "
        f"outside a browser. With `await`, it took {figures.ARTICLE_AWAIT} times as long as with "
        "callbacks.",
        reads.results,
        [reads.READS_DEMO],
    ),
    Step(
        "controls",
        "Was it `await`, or the read behind it?",
        "The article changes the style and the API at once. Its author also withdrew a first "
        "result in public, which deserves credit.",
        40,
        "The article’s callbacks use one file API, and its promises another. Now all three use "
        "one.",
        reads.controls,
        [reads.READS_DEMO],
    ),
    sentence_to_keep(
        "`await` waits for a *promise*, and goes on in a *microtask*. The page gets a turn only if "
        "a *task* is needed on the way.",
        "Now they know enough to predict an order. On to the lab.",
    ),
]
