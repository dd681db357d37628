"""The table of waiting callbacks, which _queues.js calls by number."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from itertools import count
from typing import Any, Protocol

from ..bridge import IN_BROWSER, JsModule, create_proxy
from ..reactive._internal import connect, report_error, scheduled_flush

Job = Callable[[Any], object]  # gets a frame's timestamp, else None

jobs: dict[int, Job] = {}
new_id = count(1).__next__

# Pending promises of JavaScript APIs: id -> the callback that takes the outcome.
js_promises: dict[int, Callable[[bool, object], None]] = {}


class Observer(Protocol):
    """Notified about each job. It must not schedule anything, or the order would change."""

    def scheduled(self, job: int, kind: str, fn: object, delay: float | None = None) -> None: ...
    def ready(self, job: int) -> None: ...
    def cancelled(self, job: int) -> None: ...
    def skipping(self, *, rejected: bool) -> None: ...
    def running(self, job: int, run: Callable[[], object]) -> None: ...


class Queues(JsModule):
    """The functions of _queues.js."""

    observer: Observer | None = None


queues = Queues(
    "microtick.loop",
    lambda load: load("loop/_queues")(
        create_proxy(_run), create_proxy(_settled), create_proxy(scheduled_flush)
    ),
)


def _run(job: int, argument: object = None) -> None:
    fn = jobs.pop(job, None)
    if fn is None:
        return  # cancelled
    try:
        if queues.observer is None:
            fn(argument)
        else:
            queues.observer.running(job, lambda: fn(argument))
    except BaseException as error:
        report_error(error)


def _settled(promise: int, ok: bool, value: object) -> None:
    js_promises.pop(promise)(ok, value)


def format_error(error: object) -> str:
    if isinstance(error, BaseException):
        return "".join(traceback.format_exception(error))
    return repr(error)


def _schedule_flush() -> bool:
    if queues.observer is None:
        queues.flush()
    else:
        job = new_id()
        queues.microtask(job)
        jobs[job] = lambda _: scheduled_flush()
        queues.observer.scheduled(job, "flush", None)
    return True


if IN_BROWSER:
    connect(schedule=_schedule_flush, report=lambda error: queues.report(format_error(error)))
