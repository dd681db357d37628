"""What a recording is made of, and how large it may grow."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import Any

Event = dict[str, Any]  # plain JSON, with a "type" and "t", the milliseconds since the start

FILENAME = "<program>"

MAX_EVENTS = 5_000  # then the program runs on, and only its output is kept
MAX_CALLBACKS = 10_000
MAX_LINES = 1_000
MAX_CHARACTERS = 100_000
HEARTBEAT_MS = 100  # how often a waiting program reports that it is alive


class Log:
    """Gives events their time and passes them on, until the trace is full."""

    def __init__(self, emit: Callable[[Event], object], *, tracing: bool) -> None:
        self._emit = emit
        self._count = 0
        self.began = perf_counter()
        self.tracing = tracing

    def trace(self, type: str, **fields: object) -> None:
        """An event that only the replay needs."""
        if not self.tracing:
            return
        if self._count < MAX_EVENTS:
            self.always(type, **fields)
        else:
            self.always("cut")
            self.tracing = False

    def always(self, type: str, **fields: object) -> None:
        self._count += 1
        self._emit({"type": type, "t": round((perf_counter() - self.began) * 1000, 3), **fields})
