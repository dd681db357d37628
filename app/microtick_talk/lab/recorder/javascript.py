"""Completes a recording by js/recorder.js, so that it has the same events as one of Python."""

from __future__ import annotations

from collections import defaultdict

from .events import Event


def with_ready(events: list[Event]) -> list[Event]:
    """Add a `ready` event where each promise's callback was queued, inferred from its start."""
    scheduled: dict[int, int] = {}
    ready: defaultdict[int, list[int]] = defaultdict(list)
    for at, event in enumerate(events):
        after = event.pop("queued_after", None)
        if event["type"] == "schedule" and event["place"] == "promise":
            scheduled[event["job"]] = at
        elif event["type"] == "start" and event["job"] in scheduled:
            earliest = scheduled.pop(event["job"]) + 1
            # An await that empties the stack is queued just after its job has ended.
            at_once = after == earliest + 1 and events[earliest]["type"] == "end"
            ready[earliest if at_once else max(earliest, min(after or 0, at))].append(event["job"])
    completed: list[Event] = []
    for at, event in enumerate(events):
        for job in ready[at]:
            completed.append(
                {"type": "ready", "t": completed[-1]["t"], "job": job, "inferred": True}
            )
        completed.append(event)
    return completed
