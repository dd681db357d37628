"""The table of waiting callbacks, and the bridge that calls them by number."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from itertools import count
from typing import Any, Protocol

from ..reactive._flush import scheduled_flush
from ..reactive._state import state
from ._javascript import IN_BROWSER, load, need_browser

Job = Callable[[Any], object]  # gets a frame's timestamp, else None

jobs: dict[int, Job] = {}
new_id = count(1).__next__

# Promises of JavaScript APIs that are still pending: id -> what takes their outcome.
foreign: dict[int, Callable[[bool, object], None]] = {}


class Observer(Protocol):
    """Told what happens to each job. It must schedule nothing, so the order stays as it is."""

    def scheduled(self, job: int, kind: str, fn: object, delay: float | None = None) -> None: ...
    def ready(self, job: int) -> None: ...
    def cancelled(self, job: int) -> None: ...
    def running(self, job: int, run: Callable[[], object]) -> None: ...


class Bridge:
    """The functions of _bridge.js, each looked up once."""

    observer: Observer | None = None

    def __getattr__(self, name: str) -> Any:
        need_browser("microtick.loop")
        if name == "exports":
            from pyodide.ffi import create_proxy

            found = load("loop", "_bridge")(create_proxy(_run), create_proxy(_settled))
        else:
            found = getattr(self.exports, name)
        setattr(self, name, found)
        return found


bridge = Bridge()


def _run(job: int, argument: object = None) -> None:
    fn = jobs.pop(job, None)
    if fn is None:
        return  # cancelled
    try:
        if bridge.observer is None:
            fn(argument)
        else:
            bridge.observer.running(job, lambda: fn(argument))
    except BaseException as error:
        state.report(error)


def _settled(promise: int, ok: bool, value: object) -> None:
    foreign.pop(promise)(ok, value)


def format_error(error: object) -> str:
    if isinstance(error, BaseException):
        return "".join(traceback.format_exception(error))
    return repr(error)


def _schedule_flush() -> None:
    job = new_id()
    bridge.microtask(job)
    jobs[job] = _flush
    state.scheduled = True
    if bridge.observer is not None:
        bridge.observer.scheduled(job, "flush", None)


def _flush(_: object) -> None:
    scheduled_flush()


if IN_BROWSER:
    state.schedule = _schedule_flush
    state.report = lambda error: bridge.report(format_error(error))
