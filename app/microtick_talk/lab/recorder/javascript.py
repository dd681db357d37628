"""Completes a recording by js/recorder.js, so that it has the same events as one of Python."""

from __future__ import annotations

from collections import defaultdict

from .events import Event


def with_ready(events: list[Event]) -> list[Event]:
    """Add an event where each of the engine's microtasks was queued, inferred from its start."""
    scheduled: dict[int, int] = {}
    queued: defaultdict[int, list[Event]] = defaultdict(list)
    for at, event in enumerate(events):
        after = min(event.pop("queued_after", None) or 0, at)
        if event["type"] == "schedule" and event["place"] == "promise":
            scheduled[event["job"]] = at
        elif event["type"] == "start" and event["job"] in scheduled:
            earliest = scheduled.pop(event["job"]) + 1
            # An await that empties the stack is queued just after its job has ended.
            at_once = after == earliest + 1 and events[earliest]["type"] == "end"
            ready = {"type": "ready", "job": event["job"], "inferred": True}
            queued[earliest if at_once else max(earliest, after)].append(ready)
        elif event.get("kind") == "adopt" and event["name"] is None:
            event["job"] = -at  # the recorder first saw it when it ran, so it has no number
            about = {"kind": "adopt", "place": "microtask", "line": None, "delay": None}
            queued[after].append({"type": "schedule", "job": -at, "name": None, **about})
    completed: list[Event] = []
    for at, event in enumerate(events):
        completed += [added | {"t": completed[-1]["t"]} for added in queued[at]]
        completed.append(event)
    return completed
