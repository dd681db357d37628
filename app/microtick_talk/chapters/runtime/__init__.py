"""One thread, and the tasks that wait for it."""

from functools import partial

from ...figure import Guess, Picture, Program, card, printed
from ...measuring.experiments import runner_of
from ...slides import Demo, Slide, takeaway
from ...widgets import measurement, method
from . import views
from .claims import CLAIMS
from .experiment import interruptions, order_of_queues, two_coroutines

__all__ = ["CLAIMS", "FIGURES", "SLIDES"]

_main, _windows = runner_of("runtime"), runner_of("windows")

_tasks = Picture(
    "runtime/tasks",
    Program(
        """
        def a():
            print("A")
        def b():
            print("B")

        queue_task(a)
        queue_task(b)
        print("C")
        """,
        """
        function a() { console.log("A"); }
        function b() { console.log("B"); }

        // A helper, built on MessageChannel
        queueTask(a);
        queueTask(b);
        console.log("C");
        """,
    ),
    Guess("In what order will the letters be printed?", ("A, B, C", "C, A, B", "C, B, A"), printed),
    "The running code ends first. Then the *tasks* run, oldest first.",
    moments=("schedule 3", "start 2"),
    up_to="task",
    is_new=True,
)

FIGURES = {
    "tasks": partial(card, _tasks),
    "interruptions": lambda: measurement(_main, views.interruptions, method=method(interruptions)),
    "order": lambda: measurement(_main, views.order, "-order", method=method(order_of_queues)),
    "together": lambda: measurement(
        _main, views.together, "-together", method=method(two_coroutines)
    ),
    "globals": lambda: measurement(_main, views.names, "-globals"),
    "windows": lambda: measurement(_windows, views.windows),
}
SLIDES = [
    _tasks.slide(
        "tasks",
        "Callbacks wait in the task queue",
        "A click, a message or `queue_task` adds one *task*.",
        "Let them vote on the order. Follow a round the ring: it is queued, it waits, and it runs "
        "only when the stack is empty. Your typing waited in the same queue.",
        45,
    ),
    Slide(
        "measure",
        "Can anything interrupt running code?",
        "Three callbacks are queued while the *stack* stays busy. A *worker* is a second thread.",
        "Nothing on this thread gets a turn. Only the worker, a real second thread, keeps going.",
        30,
        "runtime/interruptions",
        [Demo("Freezes the page briefly, beside a worker", _main)],
    ),
    Slide(
        "globals",
        "Who supplies the event loop?",
        "The *engine* runs the language. The *runtime* around it adds the loop and the DOM.",
        "The engine knows Promise. Whatever touches the world belongs to the runtime. Python is "
        "one more layer on top.",
        20,
        "runtime/globals",
        [Demo("Checks which names exist in a page and in a worker", _main)],
    ),
    Slide(
        "windows",
        "Does a frozen page freeze other tabs?",
        "Two embedded pages count the ticks of a clock while this page is frozen.",
        "Another site’s tab has its own process. Windows of one site may share a loop.",
        20,
        "runtime/windows",
        [Demo("Freezes the page beside two others", _windows)],
    ),
    takeaway(
        "The loop runs one *task* at a time, to its end. A *frame* can come between two tasks.",
        "Next, the best-known way to make a task: a timer.",
    ),
]
