"""Where the gain comes from, and where there is none."""

from microtick import View, html
from microtick_bench.burst.schedules import burst, spread

from ...experiments import Result, runner_of
from ...figure import Guess, Picture, Program, printed
from ...measured import gap, time_of
from ...numbers import count
from ...steps import Demo, Step, sentence_to_keep
from ...verdicts import GAIN_RULE, Claim, Finding, verdict, verdict_on_gain
from ...widgets import Bar, bars, code, fold, measurement
from ..setters import BATCHED, joined
from .experiment import stale_read
from .plot import COLOURS, NAMES, plot

_compared = runner_of("schedulers")


def _the_microtask(result: Result) -> Finding:
    runs = result["burst"]["schedules"]
    gain = gap(
        runs["sync"]["until_right"], runs["microtask"]["until_right"], result["timer_resolution_ms"]
    )
    writes = ", ".join(f"{NAMES[name].lower()} {run['writes']:,}" for name, run in runs.items())
    return Finding(
        verdict_on_gain(gain, caveat=runs["task"]["writes"] == runs["microtask"]["writes"]),
        f"The gain is {gain}, and comes from fewer DOM writes: {writes}.",
    )


def _not_always(result: Result) -> Finding:
    runs, stale = result["spread"]["schedules"], result["stale_read"]["before"]
    blocked = result["burst"]["schedules"]["microtask"]["loop"]["median_ms"]
    return Finding(
        verdict(stale == "old" and runs["microtask"]["writes"] == runs["sync"]["writes"]),
        f"{result['spread']['updates']} updates in separate tasks made "
        f"{count(runs['microtask']['writes'], 'write')}. A read before the flush got “{stale}”. "
        f"The batched burst still blocked for {time_of(blocked)}.",
    )


CLAIMS = [
    Claim(
        "talk",
        "It is the microtask that makes the signal fast.",
        "schedulers",
        _the_microtask,
        f"{GAIN_RULE} With a caveat if a task saves as many writes.",
    ),
    Claim(
        "talk",
        "Batching is not always best.",
        "schedulers",
        _not_always,
        "Holds if a read is stale, and updates in separate tasks save no write.",
    ),
]


_stale = Picture(
    "stale",
    joined(
        BATCHED,
        Program(
            "set_value(1)\nprint(label.textContent)",
            "setValue(1);\nconsole.log(label.textContent);",
        ),
    ),
    Guess("What is printed?", ("0", "1"), printed),
    "Until the *microtask* has run, the DOM holds the old value. So read the signal, and not the "
    "DOM.",
    ("microtask", "frame", "screen"),
)
_apart = Picture(
    "apart",
    joined(
        BATCHED,
        Program(
            "set_value(1)\nset_timeout(lambda: set_value(2), 0)",
            "setValue(1);\nsetTimeout(() => setValue(2), 0);",
        ),
    ),
    Guess("How many times is the DOM written?", ("1", "2"), lambda end: str(len(end.dom))),
    "A *microtask* runs before the next *task*, so it gathers only the current task’s writes.",
    ("microtask", "task", "timer", "frame", "screen"),
)


def _draw(result: Result) -> View:
    def chart(name: str, how: str) -> View:
        rows = [
            Bar(
                NAMES[schedule],
                run["until_right"],
                COLOURS[schedule],
                count(run["writes"], "DOM write"),
            )
            for schedule, run in result[name]["schedules"].items()
        ]
        return bars(f"{result[name]['updates']:,} updates, {how}", rows)

    return html(t"""
        <div class="columns">{chart("burst", "all in one task")}
            {chart("spread", "each in its own task")}</div>""")


def _measure() -> list[View]:
    scaling = measurement(runner_of("scaling"), "Plot against size", plot, "From one update up.")
    return [
        measurement(_compared, "Compare the four", _draw, "Which will write the least?"),
        fold("How many updates does it take for batching to pay?", scaling),
        fold("The code that is measured", code(burst, spread, stale_read)),
    ]


STEPS = [
    _stale.step(
        "stale",
        "What does batching cost?",
        "The batched setter again. This time the program reads the DOM right after its write.",
        "The price of batching: the DOM is behind until the microtask has run.",
        25,
    ),
    _apart.step(
        "apart",
        "What if the writes come one at a time?",
        "One change: the second write comes in a *task* of its own, as a message from a server "
        "would.",
        "The flag is already down again when the second write comes, so nothing is saved.",
    ),
    Step(
        "measure",
        "Is it the microtask that is fast?",
        "On the left, any later moment writes once: the gain is the writes saved. On the right, a "
        "microtask saves none, and a frame nearly all.",
        40,
        "A signal can write to the DOM at four moments. Each bar is the time until the DOM is "
        "right.",
        _measure,
        [Demo("Compares the four", _compared)],
    ),
    sentence_to_keep(
        "It is skipping writes that is fast. A *microtask* gathers the writes of one *task*, "
        "and a *frame* gathers all that come before the next *paint*.",
        "So use a microtask by default, and a frame for a stream of small updates.",
    ),
]
