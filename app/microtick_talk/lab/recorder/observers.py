"""What a recording observes beside the loop's callbacks: asyncio, signals and printing."""

from __future__ import annotations

import asyncio
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from microtick.loop._internal import new_id, spawned_coroutine
from microtick.reactive import Signal
from microtick.reactive._debug import Observer, name_of

from .callbacks import Callbacks
from .events import MAX_CHARACTERS, MAX_LINES, Log
from .program import current_frame, suspended_frame

_SOON_MS = 2  # up to this delay, Pyodide posts a message and sets no timer
_ASYNCIO_NAMES = {
    "_set_result_unless_cancelled": "end of sleep",
    "_done_callback": "gather",
    "_run_until_complete_cb": "stop the loop",
    "_on_timeout": "timeout",
}


def name_for_asyncio(fn: object) -> object:
    """What one of asyncio's callbacks is shown as: a task's coroutine, or a plainer name."""
    if isinstance(task := getattr(fn, "__self__", None), asyncio.Task):
        return task.get_coro()
    return _ASYNCIO_NAMES.get(getattr(fn, "__name__", ""), fn)


@contextmanager
def patched(owner: object, name: str, value: object) -> Iterator[None]:
    own = not hasattr(owner, "__dict__") or name in vars(owner)
    before = getattr(owner, name) if own else None
    setattr(owner, name, value)
    try:
        yield
    finally:
        if own:
            setattr(owner, name, before)
        else:
            delattr(owner, name)


@contextmanager
def watching_asyncio(callbacks: Callbacks, ended: list[asyncio.Future[Any]]) -> Iterator[None]:
    """All of Pyodide's asyncio goes through `call_later`. Finished tasks are put in `ended`."""
    loop: Any = asyncio.get_running_loop()
    call_later, cancel = loop.call_later, asyncio.Handle.cancel
    jobs: dict[asyncio.Handle, int] = {}

    def watched_call_later(delay: float, fn: Any, *args: Any, context: Any = None) -> Any:
        task = getattr(fn, "__self__", None)
        coroutine = task.get_coro() if isinstance(task, asyncio.Task) else spawned_coroutine(fn)
        if not callbacks.in_program() and suspended_frame(coroutine) is None:
            return call_later(delay, fn, *args, context=context)
        if task is loop and fn.__name__ == "_decrement_in_progress":
            # Pyodide's bookkeeping, which would report an error that is yet to be awaited.
            ended.extend(args)
            return call_later(delay, fn, context=context)
        job = new_id()

        def run() -> None:
            jobs.pop(handle, None)
            callbacks.running(job, lambda: fn(*args))

        handle = call_later(delay, run, context=context)
        if delay != float("inf"):
            jobs[handle] = job
            shown = coroutine or name_for_asyncio(fn)
            if delay * 1000 > _SOON_MS:
                callbacks.add(job, "asyncio-timer", shown, round(delay * 1000, 1))
            else:
                callbacks.add(job, "asyncio", shown)
        return handle

    def watched_cancel(handle: asyncio.Handle) -> None:
        cancel(handle)
        if handle in jobs:
            callbacks.cancelled(jobs.pop(handle))

    with (
        patched(loop, "call_later", watched_call_later),
        patched(asyncio.Handle, "cancel", watched_cancel),
    ):
        yield


def _preview(value: Any, depth: int = 2) -> str:
    """A short text for a value. The program's own `__repr__` is never called: it might print."""
    kind = type(value)
    if kind is str:
        return repr(value[:30]) + "…" * (len(value) > 30)
    if value is None or kind in (bool, float) or (kind is int and value.bit_length() < 100):
        return repr(value)
    if kind in (list, tuple) and depth:
        items = ", ".join(
            [_preview(item, depth - 1) for item in value[:5]] + ["…"] * (len(value) > 5)
        )
        return f"[{items}]" if kind is list else f"({items})"
    return f"<{kind.__name__}>"


class Writes(Observer):
    """Makes an event of each write by the program."""

    def __init__(self, log: Log) -> None:
        self._log = log

    def writing(self, signal: Signal[Any], value: object) -> None:
        if self._log.folded:
            self._log.folded_writes += 1
        elif self._log.tracing:
            self._record(signal, _preview(value))

    def mutating(self, signal: Signal[Any]) -> None:
        if self._log.folded:
            self._log.folded_writes += 1
        else:
            self._record(signal, "(changed in place)")

    def _record(self, signal: Signal[Any], value: str) -> None:
        if (frame := current_frame()) is not None:
            scopes = (frame.f_locals, frame.f_globals)
            names = (name for scope in scopes for name, held in scope.items() if held is signal)
            name = name_of(signal) or next(names, "a signal")
            self._log.step("write", name=name, value=value, line=frame.f_lineno)


class Output(io.TextIOBase):
    """Replaces stdout, and makes an event of each line."""

    def __init__(self, log: Log, on_limit: Callable[[str], None]) -> None:
        self._log, self._on_limit = log, on_limit
        self._unfinished = ""
        self._lines = 0
        self._room = MAX_CHARACTERS

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if self._room < 0:
            return len(text)
        *lines, self._unfinished = (self._unfinished + text[: self._room]).split("\n")
        self._room -= len(text)
        for line in lines[: MAX_LINES - self._lines]:
            self._log.always("print", text=line)
        self._lines += len(lines)
        if self._lines > MAX_LINES:
            self._room, self._unfinished = -1, ""
            self._on_limit(f"Stopped at the limit of {MAX_LINES:,} lines of output.")
        elif self._room < 0:
            self._on_limit(f"Stopped at the limit of {MAX_CHARACTERS:,} characters of output.")
        return len(text)

    def finish(self) -> None:
        if self._unfinished:
            self._log.always("print", text=self._unfinished)
        self._room, self._unfinished = -1, ""
