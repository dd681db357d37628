"""The observer of the event loop: which callbacks are the program's, and what becomes of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from time import perf_counter
from types import BuiltinFunctionType, CoroutineType, FunctionType, MethodType

from .events import HEARTBEAT_MS, MAX_CALLBACKS, Log
from .program import current_frame, suspended_frame

# Where each kind of callback waits at first. Any other is a reaction, and waits for its promise.
_PLACES = {
    "microtask": "microtask",
    "flush": "microtask",
    "adopt": "microtask",
    "script": "task",
    "task": "task",
    "painted": "task",
    "asyncio": "task",
    "timeout": "timer",
    "interval": "timer",
    "asyncio-timer": "timer",
    "frame": "frame",
}


@dataclass(slots=True)
class Callback:
    number: int  # counts from 0 in each recording, unlike the loop's ids
    kind: str
    line: int | None


def _name(fn: object) -> str | None:
    """A callback's name, found without running any of the program's code."""
    while type(fn) is partial:
        fn = fn.func
    if type(fn) is str:
        return fn
    if isinstance(fn, (FunctionType, MethodType, BuiltinFunctionType, CoroutineType)):
        return getattr(fn, "__name__", None)
    return None if fn is None else type(fn).__name__


class Callbacks:
    """Records the callbacks that the program scheduled, directly or through other callbacks.

    The page's other callbacks run unrecorded.
    """

    def __init__(
        self,
        log: Log,
        *,
        on_idle: Callable[[], None],
        on_error: Callable[[BaseException], None],
        on_limit: Callable[[str], None],
        heartbeat: Callable[[float], object],
    ) -> None:
        self._log = log
        self._on_idle, self._on_error, self._on_limit = on_idle, on_error, on_limit
        self._numbers = count()
        self._known: dict[int, Callback] = {}
        self.due: set[int] = set()  # those that will run without anything else happening
        self.current: Callback | None = None
        self.runs = 0
        self.over = False
        self._on_heartbeat = heartbeat
        self._computed = 0.0  # seconds, until `_since`
        self._since = self._last_heartbeat = 0.0

    def heartbeat(self) -> None:
        """Report the milliseconds spent computing so far. Call it while the program is idle."""
        self._on_heartbeat(1000 * self._computed)

    def wait(self, seconds: float) -> None:
        """Hold the thread, as CPython's `time.sleep` does. Pyodide's may let callbacks run."""
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        began = perf_counter()
        self._computed += began - self._since if self.current else 0
        while (now := perf_counter()) < began + seconds:
            if now - self._last_heartbeat > HEARTBEAT_MS / 1000:
                self._last_heartbeat = now
                self.heartbeat()
        self._since = now

    def in_program(self) -> bool:
        return self.current is not None or current_frame() is not None

    def line(self) -> int | None:
        """The line that is running, or else the one that scheduled what is running."""
        if (frame := current_frame()) is not None:
            return frame.f_lineno
        return None if self.current is None else self.current.line

    def add(self, job: int, kind: str, fn: object, delay: float | None = None) -> None:
        waiting = suspended_frame(fn) if type(fn) is CoroutineType else None
        unstarted = waiting is not None and waiting.f_lineno == waiting.f_code.co_firstlineno
        line = self.line() if waiting is None or unstarted else waiting.f_lineno
        self._known[job] = callback = Callback(next(self._numbers), kind, line)
        place = _PLACES.get(kind, "promise")
        if place != "promise":
            self.due.add(job)
        self._log.trace(
            "schedule",
            job=callback.number,
            kind=kind,
            place=place,
            name=_name(fn),
            line=line,
            delay=delay,
        )

    def scheduled(self, job: int, kind: str, fn: object, delay: float | None = None) -> None:
        if self.in_program():
            self.add(job, kind, fn, delay)

    def ready(self, job: int) -> None:
        if (callback := self._known.get(job)) is not None:
            self.due.add(job)
            self._log.trace("ready", job=callback.number)

    def skipping(self, *, rejected: bool) -> None:
        """The running job does not call the function that it is named after."""
        if self.current is not None:
            self._log.trace("skip", rejected=rejected)

    def cancelled(self, job: int) -> None:
        if (callback := self._known.pop(job, None)) is not None:
            self.due.discard(job)
            self._log.trace("cancel", job=callback.number)
            if not self.due and self.current is None:
                self._on_idle()

    def running(self, job: int, run: Callable[[], object], *, nested: bool = False) -> None:
        """Run a job. A `nested` job belongs to the program's own loop, which gets its errors."""
        callback = self._known.get(job)
        if callback is None:
            run()
            return
        if self.runs == MAX_CALLBACKS:
            self._on_limit(
                f"Stopped at the limit of {MAX_CALLBACKS:,} callbacks: line {callback.line} keeps "
                "scheduling more."
            )
        if self.over:
            return
        self.runs += 1
        if callback.kind != "interval":
            del self._known[job]
            self.due.discard(job)
        outer, self.current = self.current, callback
        self._since = self._since if outer else perf_counter()
        self._log.trace("start", job=callback.number)
        try:
            run()
        except BaseException as error:
            if nested:
                raise
            self._on_error(error)
        finally:
            self.current = outer
            self._log.trace("end", job=callback.number)
            if outer is None:
                self._computed += perf_counter() - self._since
            if not self.due and not nested:
                self._on_idle()
