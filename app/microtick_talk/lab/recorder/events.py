"""What a recording is made of, and how large it may grow.

Each event has a `type`, and `t` in milliseconds since the start. By type, it also has:

schedule  `job` (a number), `kind`, `name`, `line`, `delay`, and `place`: microtask, task, timer,
          frame or promise
ready     `job`, whose promise is settled, so it is a microtask now. In JavaScript, `inferred`
skip      `rejected`: the running reaction does not call the function that it is named after, as
          with a `catch` on a promise that was fulfilled
start, end, cancel
          `job`, which is null for a call from the browser. If that call is a microtask, as when
          an async generator resumes, `start` has its `kind` and `name`
call      `name`, `line` and `resumed`
return    `suspended`
line      `line`, which is about to run
write     `name`, `value` (text) and `line`
fold, unfold
          the two ends of a folded stretch. `unfold` has the `stack`, as [name, line] pairs, and in
          Python the number of `writes`
print     `text`
error     `message`, `line`, and `limit` if it stopped the run. A killed run ends with this
notice    `message` and `line`: the run may differ from python3's or Node's
cut       nothing. The trace is full
done      nothing. The run is over
"""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import Any

Event = dict[str, Any]  # plain JSON, with a "type" and "t", the milliseconds since the start

FILENAME = "<program>"

MAX_EVENTS = 5_000  # then the program runs on, and only its output is kept
# A stretch of more steps than this, with no other event, is folded. Each fold halves the number,
# so that a program with many loops still fits in the trace.
LONGEST_STRETCH, SHORTEST_STRETCH = 200, 12
STEPS = ("line", "call", "return", "write")
MAX_CALLBACKS = 10_000
MAX_LINES = 1_000
MAX_CHARACTERS = 100_000
HEARTBEAT_MS = 100  # how often a waiting program reports that it is alive


class Log:
    """Gives events their time and passes them on, until the trace is full.

    While it is `folded`, the program runs unobserved, until an event that is no step.
    """

    def __init__(self, emit: Callable[[Event], object], *, tracing: bool) -> None:
        self._emit = emit
        self._count = 0
        self.began = perf_counter()
        self.tracing = tracing
        self.may_fold = True
        self.folded = False
        self.folded_writes = 0
        self.unfold: Callable[[], list[tuple[str, int]]] = list  # observes again; gives the stack
        self._stretch = 0
        self._longest_stretch = LONGEST_STRETCH

    def step(self, type: str, **fields: object) -> None:
        """An event of one of the types in `STEPS`."""
        if self.folded:
            return
        stretch = self._stretch + 1
        if self.may_fold and stretch > self._longest_stretch:
            self.trace("fold")
            self.folded, self.folded_writes = self.tracing, int(type == "write")
            self._longest_stretch = max(SHORTEST_STRETCH, self._longest_stretch // 2)
        else:
            self.trace(type, **fields)
            self._stretch = stretch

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
        if self.folded:
            self.folded = False
            stack = self.unfold()
            self._count += len(stack)
            self.always("unfold", stack=stack, writes=self.folded_writes)
        self._stretch = 0
        self._count += 1
        self._emit({"type": type, "t": round((perf_counter() - self.began) * 1000, 3), **fields})
