"""What the replay calls each callback, and says of each step."""

from ....trace import Job, Moment
from ....trace.events import MAX_EVENTS

_UNNAMED = {
    "script": "the script",
    "browser": "a call from the browser",
    "flush": "the flush",
    "adopt": "adopt a promise",
    "follow": "pass its result on",
    "all": "Promise.all",
    "await": "wake the task",
    "task": "next_task",
}
_FUNCTIONS = {"<module>": "script", "<lambda>": "lambda", "<genexpr>": "generator"}
_ARRIVALS = {
    "microtask": "joins the microtask queue",
    "task": "is queued as a task",
    "frame": "waits for the next frame",
    "promise": "waits for its promise",
}
_TURNS = {
    "microtask": "The stack is empty, so a microtask runs",
    "task": "No microtask is left, so a task runs",
    "frame": "A frame is about to be drawn",
}


def function(name: str) -> str:
    return _FUNCTIONS.get(name, name)


def label(job: Job) -> str:
    if job.name is None:
        return _UNNAMED.get(job.kind, job.kind)
    return f"resume {function(job.name)}" if job.kind == "await" else function(job.name)


def tone(job: Job) -> str:
    """The class that gives a callback the colour of its queue."""
    return {"timer": "task", "promise": "microtask"}.get(job.place, job.place)


def _of_callback(moment: Moment, job: Job) -> str:
    name = label(job) + (f" (line {job.line})" if job.line else "")
    match moment.event["type"]:
        case "schedule" | "start" if job.kind == "script":
            return "The script is a task." if moment.running is None else "The script starts."
        case "schedule" if job.kind == "flush":
            return "The write queues the flush. Until that has run, no other write needs to."
        case "schedule" if job.place == "timer":
            return f"A timer of {job.delay:g} ms is set for {name}. It is in no queue yet."
        case "schedule":
            return f"Scheduled: {name} {_ARRIVALS[job.place]}."
        case "ready":
            return f"Its promise is settled, so {name} joins the microtask queue."
        case "due":
            return f"Inferred from the clock: the time of {name} is up, so it is queued."
        case "cancel":
            return f"Cancelled: {name}."
        case "start" if job.kind == "browser":
            return "The browser calls in. That this is a task is inferred."
        case "start" if job.kind == "flush":
            count = len(moment.writes)
            return f"One flush runs, for {count:,} write{'s' * (count != 1)}."
        case "start" if job.place != "microtask" and moment.queue("microtask"):
            why = "Pyodide runs asyncio’s" if job.place == "task" else "A worker runs a frame’s"
            return f"{why} callbacks in one go, so microtasks still wait: {name}."
        case "start":
            return f"{_TURNS.get(job.place, 'It runs')}: {name}."
    return f"Finished: {label(job)}. The stack is empty."


def narrate(moment: Moment) -> str:
    event = moment.event
    if moment.subject is not None:
        return _of_callback(moment, moment.subject)
    match event["type"]:
        case "line":
            return f"Line {event['line']} is next."
        case "call":
            return f"{'Resuming' if event['resumed'] else 'Calling'} {function(event['name'])}."
        case "return" if event["suspended"]:
            return "The function pauses, and leaves the stack."
        case "return":
            return "The function ends, and leaves the stack."
        case "print":
            return f"Printed: {event['text']:.80}"
        case "write":
            queued = any(job.kind == "flush" for job in moment.waiting.values())
            note = " The flush is queued already." if queued else ""
            return f"Signal write: {event['name']} = {event['value']}.{note}"
        case "error":
            return f"{event['message']:.140}"
        case "cut":
            return f"The trace is full at {MAX_EVENTS:,} events. From here, only output was kept."
        case "done":
            return f"The run is over, after {event['t']:,.1f} ms. Play it, or step through it."
    return ""
