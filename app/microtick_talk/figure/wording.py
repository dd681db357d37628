"""What the figure calls each callback, and why each step happened."""

from collections.abc import Collection

from ..lab.recorder import Job, Moment
from ..lab.recorder.events import MAX_EVENTS
from ..measuring.numbers import count

_UNNAMED = {
    "script": "the program",
    "browser": "a listener",
    "flush": "the flush",
    "adopt": "adopt a promise",
    "follow": "pass it on",
    "finally": "pass it on",
    "all": "Promise.all",
    "await": "wake the task",
    "task": "next_task",
}
_FUNCTIONS = {
    "<module>": "the program",
    "<lambda>": "lambda",
    "<genexpr>": "generator",
    "arrow function": "() => …",
}
_ARRIVALS = {
    "microtask": "joins the *microtask queue*. It cannot run until the *stack* is empty",
    "task": "joins the *task queue*. It must wait there for its turn",
    "frame": "is handed to the *render step*, which will run it just before it paints",
    "promise": "is handed to a *promise*, and waits until that promise has its result",
}


def function(name: str) -> str:
    return _FUNCTIONS.get(name, name)


def label(job: Job) -> str:
    if job.name is None:
        return _UNNAMED.get(job.kind, job.kind)
    return f"rest of {function(job.name)}" if job.kind == "await" else function(job.name)


def colour(job: Job) -> str:
    """The class that gives a callback the colour of its queue."""
    return {"timer": "task", "promise": "microtask"}.get(job.place, job.place)


def _plain(text: object, longest: int) -> str:
    """A program's own text, which the sentence's marks must not be read into."""
    return f"{text:.{longest}}".replace("`", "ʼ").replace("*", "∗")


def _named(job: Job) -> str:
    if job.kind == "await" and job.name:
        return f"the rest of `{function(job.name)}`"
    if job.name in ("arrow function", "<lambda>") and job.line:
        return f"the function on line {job.line}"
    if job.name is None and job.kind in ("adopt", "follow", "finally", "await"):
        return f"the step “{label(job)}”"
    return f"`{_plain(label(job), 60)}`" if job.name else label(job)


def _of_scheduling(moment: Moment, job: Job) -> str:
    name = _named(job)
    match moment.event["type"]:
        case "schedule" if job.kind == "script":
            return "Nothing has run yet."
        case "schedule" if job.kind == "flush":
            return "The write queues one *microtask*, the flush, which will serve later writes too."
        case "schedule" if job.kind == "asyncio":
            return f"{name} joins asyncio’s ready callbacks, which are drawn among the *tasks*."
        case "schedule" if job.kind == "asyncio-timer":
            return f"asyncio starts a *timer* of {job.delay:g} ms for {name}."
        case "schedule" if job.place == "timer":
            return (
                f"The browser starts a *timer* of {job.delay:g} ms for {name}. The code continues."
            )
        case "schedule" if job.kind == "await":
            return (
                f"`await` takes the function off the *stack*. Now {name} waits for the *promise*."
            )
        case "schedule":
            return f"{name} {_ARRIVALS[job.place]}."
        case "ready" if moment.previous != "schedule":
            return f"The *promise* now has its result, so {name} joins the *microtask queue*."
        case "ready" if job.kind == "await":
            return (
                "`await` takes the function off the *stack*. The *promise* has its result already, "
                f"so {name} joins the *microtask queue*."
            )
        case "ready":
            return f"The *promise* has its result already, so {name} joins the *microtask queue*."
        case "due":
            return f"The *timer* is due, so {name} joins the *task queue*, to wait its turn."
    return f"Cancelled: {name}."


def _why_it_runs(job: Job, parts: Collection[str]) -> str:
    if job.place == "microtask":
        return f"The *stack* is empty, so the oldest *microtask* runs: {_named(job)}."
    if job.place == "frame":
        return f"A *frame* is due. Before it paints, the *render step* runs {_named(job)}."
    empty = "and the *microtask queue* are" if "microtask" in parts else "is"
    return f"The *stack* {empty} empty, so the loop takes one *task*: {_named(job)}."


def _of_running(moment: Moment, job: Job, parts: Collection[str]) -> str:
    if moment.event["type"] == "end":
        then = "asyncio’s loop has its turn" if moment.running else "the event loop can move on"
        if moment.has_paused:
            name = function(moment.returned)
            paused = name if moment.returned == "<module>" else f"`{name}`"
            return f"{paused} is paused, and will go on later. Meanwhile {then}."
        return f"{_named(job)} has left the *stack*, so {then}."
    if moment.beneath:
        return f"asyncio’s loop takes its oldest ready callback: {_named(job)}."
    if job.kind == "script":
        return "The program starts. While it is on the *stack*, nothing can interrupt it."
    if job.kind == "browser":
        return "The *stack* is empty, and the browser calls a listener."
    if job.kind == "flush":
        return f"The *stack* is empty, so one flush runs for {count(moment.write_count, 'write')}."
    if job.place == "microtask" and moment.is_unpainted:
        return (
            f"The screen is out of date, but *microtasks* run before a *frame*. So {_named(job)} "
            "is next."
        )
    if job.place != "microtask" and moment.queue("microtask"):
        why = "Pyodide runs asyncio’s callbacks in one go"
        return f"{why}, so *microtasks* still wait: {_named(job)}."
    return _why_it_runs(job, parts)


def narrate(moment: Moment, parts: Collection[str]) -> str:
    """A sentence or two for `prose`, which speak only of the `parts` that are drawn."""
    event = moment.event
    if moment.subject is not None:
        if event["type"] in ("start", "end"):
            sentence = _of_running(moment, moment.subject, parts)
        else:
            sentence = _of_scheduling(moment, moment.subject)
        return f"T{sentence[1:]}" if sentence.startswith("the ") else sentence
    match event["type"]:
        case "line":
            return f"Line {event['line']} is next."
        case "call":
            return f"{'Resuming' if event['resumed'] else 'Calling'} `{function(event['name'])}`."
        case "return" if event["suspended"]:
            return "The function pauses, and leaves the *stack*."
        case "return" if moment.was_idle_call:
            return f"`{function(moment.returned)}` has run and returned. It queued nothing."
        case "return":
            return "The function ends, and leaves the *stack*."
        case "skip" if moment.running is not None:
            outcome = "was rejected" if event["rejected"] else "was not rejected"
            return f"But {_named(moment.running)} is not called, because the *promise* {outcome}."
        case "print":
            return f"The code prints “{_plain(event['text'], 80)}”."
        case "busy":
            return f"This line computes for {event['ms']} ms. Everything else has to wait."
        case "fold":
            time = f" for {event['ms']:,.0f} ms" if event.get("ms", 0) >= 1 else ""
            return (
                f"The code runs on{time}, in too many steps to show. Everything else has to wait."
            )
        case "dom":
            shown = moment.painted[-1] if moment.painted else "0"
            return (
                f"The DOM now holds {event['text']}. The screen still shows {shown}, because no "
                "*frame* is painted while code runs."
            )
        case "paint":
            empty = "and the *microtask queue* are" if "microtask" in parts else "is"
            return (
                f"The *stack* {empty} empty, and a *frame* is due. The *render step* paints what "
                f"the DOM holds: {event['text']}."
            )
        case "write":
            queued = any(job.kind == "flush" for job in moment.waiting.values())
            note = " The flush is queued already." if queued else ""
            return (
                f"A signal is written: `{_plain(f'{event["name"]} = {event["value"]}', 80)}`.{note}"
            )
        case "error" | "notice":
            return _plain(event["message"], 140)
        case "cut":
            return f"The trace is full at {MAX_EVENTS:,} events. From here, only output was kept."
        case "done":
            return "Nothing is left to do."
    return ""
