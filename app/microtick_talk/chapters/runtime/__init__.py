"""One thread, fed from several queues."""

from microtick import View, html

from ...experiments import Result, runner_of
from ...figure import Guess, Picture, Program, printed
from ...numbers import count, duration
from ...steps import Demo, Step, sentence_to_keep
from ...widgets import Bar, bars, code, fold, measurement, table
from ...widgets.charts import sequence
from .claims import CLAIMS
from .experiment import interruptions, order_of_queues, two_coroutines

__all__ = ["CLAIMS", "STEPS"]

_main, _windows = runner_of("runtime"), runner_of("windows")

_turns = Picture(
    "turns",
    Program(
        """
        def a():
            print("A")
        def b():
            print("B")

        set_timeout(a, 0)  # after 0 ms
        queue_microtask(b)
        print("C")
        """,
        """
        function a() { console.log("A"); }
        function b() { console.log("B"); }

        setTimeout(a, 0); // after 0 ms
        queueMicrotask(b);
        console.log("C");
        """,
    ),
    Guess("In what order is it printed?", ("A, B, C", "C, A, B", "C, B, A"), printed),
    "First the running code ends. Then every *microtask* runs. Only then comes the next *task*.",
    ("microtask", "task", "timer"),
)
_threads = Picture(
    "threads",
    Program(
        """
        async def job(name):
            print(f"{name} starts")
            work(50)  # computes for 50 ms
            print(f"{name} ends")

        spawn(job("A"))  # starts it
        spawn(job("B"))
        """,
        """
        async function job(name) {
          console.log(name + " starts");
          work(50); // computes for 50 ms
          console.log(name + " ends");
        }

        job("A");
        job("B");
        """,
    ),
    Guess(
        "Does B start before A ends?",
        ("Yes", "No"),
        lambda end: "Yes" if end.output.index("B starts") < end.output.index("A ends") else "No",
    ),
    "There is one *stack*. `async` lets a function pause at an `await`, and adds no thread.",
    ("microtask", "task", "timer"),
)


def _draw_turns(result: Result) -> list[View]:
    runs = sum(entry["runs"] for entry in result["orders"])
    usual = result["orders"][0]
    caption = f"Queued in a mix, they ran in this order in {usual['runs']} of {runs} runs"
    together = [
        Bar("One async function", result["coroutine_ms"], note="the work that each was given"),
        Bar("Two, started together", result["two_coroutines_ms"]),
    ]
    return [
        sequence(caption, usual["order"]),
        bars("With two threads, both bars would be equal", together),
        html(t"""
            <p>While the page worked for {duration(result["blocked_ms"])},
                <b>{count(result["interruptions"], "queued callback")}</b> got a turn. A worker,
                    which
                is a real second thread, ticked
                    <b>{count(result["worker_ticks"], "time")}</b>.</p>"""),
    ]


def _draw_globals(result: Result) -> View:
    def mark(present: bool) -> View:
        return html(t"<b>yes</b>") if present else html(t"no")

    rows = [
        (html(t"<code>{g['name']}</code>"), g["from"], mark(g["page"]), mark(g["worker"]))
        for g in result["globals"]
        if g["name"] not in ("WebAssembly", "importScripts", "require")  # they need their own story
    ]
    caption = "What exists where, probed just now"
    return table(caption, ["Name", "Comes from", "On the page", "In a worker"], rows)


def _draw_windows(result: Result) -> View:
    names = {
        "same_site": "An embedded page on this thread",
        "sandboxed": "One in its own process",
    }
    return bars(
        "Ticks of a neighbour’s 10 ms timer, while this page was frozen for "
        f"{result['blocked_ms']} ms",
        [
            Bar(names[name], ticks, "task", "it went on" if ticks else "it froze too", str(ticks))
            for name, ticks in result["ticks"].items()
        ],
    )


STEPS = [
    _turns.step(
        "turns",
        "Who goes first?",
        "A *callback* is a function that is handed over, to be called later. A *timer*, a click or "
        "a message puts its callback in a *task queue*, as one *task*. (That is no asyncio Task.)",
        "This is the whole loop: empty the stack, run all microtasks, take one task. Let them "
        "vote.",
    ),
    _threads.step(
        "threads",
        "Does `async` mean another thread?",
        "`spawn` starts an async function at once, as a call does in JavaScript. Here it starts "
        "two.",
        "Many expect the two to overlap. Point at the stack: B is not even called until A has "
        "left.",
        30,
    ),
    Step(
        "measure",
        "The same two questions, at full size",
        "Microtasks come first. Each source of tasks keeps its order, and the browser picks among "
        "them.",
        30,
        "A timer’s callback is a *task*. So is a message, such as one from another thread.",
        lambda: [
            measurement(_main, "Measure it", _draw_turns, "Can anything interrupt running code?"),
            fold("The code that is measured", code(order_of_queues, interruptions, two_coroutines)),
        ],
        [Demo("Measures the order, with two short freezes", _main)],
    ),
    Step(
        "globals",
        "Who owns the loop?",
        "The engine knows Promise. Whatever touches the world is the runtime’s. Python is one more "
        "layer.",
        20,
        "The *engine* runs the language. The *runtime* around it, here the browser, adds the loop, "
        "timers and the DOM. Python shares them with JavaScript. A *worker* is a second thread.",
        lambda: measurement(_main, "Look", _draw_globals, "Does a worker have a DOM?", "-globals"),
        [Demo("Looks at what exists where", _main)],
    ),
    Step(
        "windows",
        "Does a frozen page freeze its neighbours?",
        "Another site’s tab has its own process. Windows of one site may share a loop.",
        20,
        "One change: the timer belongs to another window.",
        lambda: measurement(
            _windows, "Freeze this page", _draw_windows, "Two windows will tick meanwhile."
        ),
        [Demo("Freezes the page beside two windows", _windows)],
    ),
    sentence_to_keep(
        "There is one *stack*. When it is empty, the loop runs every *microtask*, perhaps draws a "
        "*frame*, and then takes one *task*.",
        "Say it twice. Everything that follows is this sentence, applied.",
    ),
]
