"""The browser's own event loop, from Python. A program runs in the order that JavaScript's does."""

from ._promise import Promise, spawn
from ._schedule import Handle, queue_microtask, queue_task, request_frame, set_interval, set_timeout
from ._yielding import next_task, painted, sliced

__all__ = [
    "Handle",
    "Promise",
    "next_task",
    "painted",
    "queue_microtask",
    "queue_task",
    "request_frame",
    "set_interval",
    "set_timeout",
    "sliced",
    "spawn",
]
