"""What the figure calls each callback, and why each step happened."""

from collections.abc import Collection

from microtick.trace import Job, Moment
from microtick.trace.events import MAX_EVENTS

from ..numbers import count

_UNNAMED = {
    "script": "the program",
    "browser": "a listener",
    "flush": "the flush",
    "adopt": "adopt a promise",
    "follow": "pass it on",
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
    "microtask": "joins the *microtask queue*. It cannot run yet, because the *stack* is in use",
    "task": "joins a *task queue*. It waits for the *stack* to empty, and for all *microtasks*",
    "frame": "waits for the *render step*, which comes before the next *paint*",
    "promise": "is handed to a *promise*, and waits until that has its result",
}
_TURNS = {
    "microtask": "The *stack* is empty, so the oldest *microtask* runs",
    "task": "The *stack* and the *microtask queue* are empty, so the loop takes one *task*",
    "frame": "A *frame* is due, so the *render step* first runs its callbacks",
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
    return f"`{_plain(label(job), 60)}`" if job.name else label(job)


def _of_scheduling(moment: Moment, job: Job) -> str:
    name = _named(job)
    match moment.event["type"]:
        case "schedule" if job.kind == "script":
            return "Nothing has run yet. Step forward to start the program."
        case "schedule" if job.kind == "flush":
            return "The write queues one *microtask*, the flush. Later writes can share it."
        case "schedule" if job.kind == "asyncio":
            return f"Now {name} joins asyncio’s ready callbacks, which are drawn among the *tasks*."
        case "schedule" if job.kind == "asyncio-timer":
            return f"asyncio starts a *timer* of {job.delay:g} ms for {name}."
        case "schedule" if job.place == "timer":
            return f"The browser starts a *timer* of {job.delay:g} ms for {name}. The code goes on."
        case "schedule" if job.kind == "await":
            return (
                f"`await` takes the function off the *stack*, and {name} waits for the *promise*."
            )
        case "schedule":
            return f"Now {name} {_ARRIVALS[job.place]}."
        case "ready" if moment.previous != "schedule":
            return f"Its *promise* now has a result, so {name} joins the *microtask queue*."
        case "ready" if job.kind == "await":
            return (
                "`await` takes the function off the *stack*. The *promise* has its result already, "
                f"so {name} joins the *microtask queue*."
            )
        case "ready":
            return f"The *promise* has its result already, so {name} joins the *microtask queue*."
        case "due":
            return (
                f"The time is up, so {name} moves to a *task queue*. It must still wait its turn."
            )
    return f"Cancelled: {name}."


def _of_running(moment: Moment, job: Job) -> str:
    if moment.event["type"] == "end" and moment.running is not None:
        return f"That was the end of {_named(job)}, so asyncio’s loop has its turn."
    if moment.beneath:
        return f"asyncio’s loop takes its oldest ready callback: {_named(job)}."
    if moment.event["type"] == "end":
        return f"That was the end of {_named(job)}. The *stack* is empty: the event loop’s turn."
    if job.kind == "script":
        return "The program goes on the *stack*. Nothing can interrupt it until it leaves."
    if job.kind == "browser":
        return "The *stack* is empty, and the browser calls a listener."
    if job.kind == "flush":
        return f"One flush runs, for {count(len(moment.writes), 'write')}: the *stack* is empty."
    if job.place == "microtask" and moment.is_unpainted:
        return f"A *paint* is waiting, but every *microtask* goes first: {_named(job)}."
    if job.place != "microtask" and moment.queue("microtask"):
        why = "Pyodide runs asyncio’s" if job.place == "task" else "A worker runs a frame’s"
        return f"{why} callbacks in one go, so *microtasks* still wait: {_named(job)}."
    return f"{_TURNS.get(job.place, 'It runs')}: {_named(job)}."


def narrate(moment: Moment, parts: Collection[str]) -> str:
    """A sentence or two for `prose`, which speak only of the `parts` that are drawn."""
    event = moment.event
    if moment.subject is not None:
        tell = _of_running if event["type"] in ("start", "end") else _of_scheduling
        return tell(moment, moment.subject)
    match event["type"]:
        case "line":
            return f"Line {event['line']} is next."
        case "call":
            return f"{'Resuming' if event['resumed'] else 'Calling'} `{function(event['name'])}`."
        case "return" if event["suspended"]:
            return "The function pauses, and leaves the *stack*."
        case "return" if moment.was_idle_call:
            return f"`{function(moment.returned)}` has run and returned. It queued nothing more."
        case "return":
            return "The function ends, and leaves the *stack*."
        case "print":
            return f"Printed: {_plain(event['text'], 80)}"
        case "busy":
            return f"This line holds the *stack* for {event['ms']} ms, and all else must wait."
        case "dom":
            waits = ", or a *microtask* waits" * ("microtask" in parts)
            shown = moment.painted[-1] if moment.painted else "0"
            return (
                f"The DOM now holds {event['text']}. The screen still shows {shown}: nothing is "
                f"*painted* while code runs{waits}."
            )
        case "paint":
            empty = "and the *microtask queue* are" if "microtask" in parts else "is"
            return (
                f"The *stack* {empty} empty, and a *frame* is due. So the browser *paints* what "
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
            return "The run is over: nothing is left to do."
    return ""
