"""Where the outputs of a program in Python and in JavaScript first differ, and why."""

from .recorder import Event

_STRAIGHT, _MICROTASK = "straight from the program", "in a microtask"
_ASYNCIO = "in a turn of asyncio’s loop"
_PLACES = {
    "microtask": _MICROTASK,
    "promise": _MICROTASK,
    "task": "in a task",
    "frame": "in a frame",
}
_RULES = {
    (
        _ASYNCIO,
        _STRAIGHT,
    ): "A call starts an async function at once, and asyncio starts a task later.",
    (
        _ASYNCIO,
        _MICROTASK,
    ): "JavaScript’s await goes on in a microtask, and asyncio’s takes a turn.",
}
_QUEUES = "The running code ends first, then come all microtasks, and then one task."


def _printed(events: list[Event]) -> list[tuple[str, str | None]]:
    """Each line of output, and where it ran, if the trace went that far."""
    scheduled: dict[int | None, str] = {}
    running: list[str] = []
    lines = []
    for event in events:
        match event:
            case {"type": "schedule", "kind": "script"}:
                scheduled[event["job"]] = _STRAIGHT
            case {"type": "schedule", "kind": "asyncio" | "asyncio-timer"}:
                scheduled[event["job"]] = _ASYNCIO
            case {"type": "schedule"}:
                timer = f"from a timer of {event['delay'] or 0:g} ms"
                scheduled[event["job"]] = _PLACES.get(event["place"], timer)
            case {"type": "start", "kind": _}:
                running.append(_MICROTASK)
            case {"type": "start"}:
                running.append(scheduled.get(event["job"], "in a listener"))
            case {"type": "end"}:
                del running[-1:]
            case {"type": "cut"}:
                running.clear()
            case {"type": "print"}:
                lines.append((event["text"], running[-1] if running else None))
    return lines


def parting(python: list[Event], javascript: list[Event]) -> dict[str, object] | None:
    """The first `line` of output that differs, from 1, and `why`."""
    ours, theirs = _printed(python), _printed(javascript)
    texts = [[text for text, _ in side] for side in (ours, theirs)]
    if texts[0] == texts[1]:
        return None
    pairs = enumerate(zip(*texts, strict=False))
    at = next((i for i, (a, b) in pairs if a != b), min(map(len, texts)))
    in_python, in_twin = (dict(reversed(side[at:])) for side in (ours, theirs))
    firsts = [side[at] for side in texts if at < len(side)]
    for text in firsts:
        if text not in in_python or text not in in_twin:
            side = "Python" if text in in_python else "JavaScript"
            return {"line": at + 1, "why": f"Only {side} prints “{text:.40}” from there on."}
    for text in reversed(firsts):  # it is usually JavaScript's line that has come early
        here, there = in_python[text], in_twin[text]
        if here and there and here != there:
            ran = f"“{text:.40}” is printed {here} in Python, and {there} in JavaScript."
            return {"line": at + 1, "why": f"{ran} {_RULES.get((here, there), _QUEUES)}"}
    both = " and ".join(f"“{text:.40}”" for text in firsts)
    why = f"{both} waited in the same places in both languages, and got there in another order."
    return {"line": at + 1, "why": why}
