"""One run of a program, from its source to the moment when nothing more can happen."""

from __future__ import annotations

import asyncio
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from types import CoroutineType
from typing import Any, NoReturn

from .. import Computed, Effect, Resource, Scope, Signal, flush, loop, untracked
from ..loop._internal import foreign, jobs, new_id, queues
from ..reactive._internal import observing, reporting_to
from .callbacks import Callbacks
from .events import Event, Log
from .lines import following
from .observers import Output, Writes, replaced, watching_asyncio
from .program import code_objects, compile_program, describe, describe_text

_QUIET_MS = 1000  # what JavaScript's own APIs will call cannot be seen, so it is waited for
_POLL_MS = 20


def _no_input(*_: object) -> NoReturn:
    raise RuntimeError("input() has no keyboard here. Put the value in the program.")


def _block(seconds: float) -> None:
    """`time.sleep` as CPython has it. Pyodide's may let other callbacks run meanwhile."""
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        pass


def _at_hand() -> dict[str, object]:
    classes = (Computed, Effect, Resource, Scope, Signal, flush, untracked)
    return {
        "__name__": "__main__",
        "asyncio": asyncio,
        "input": _no_input,
        "loop": loop,
        **{thing.__name__: thing for thing in classes},
        **{name: getattr(loop, name) for name in loop.__all__},
    }


class Recording:
    """Runs `source` in a task of its own, and gives `emit` each event. The last is "done".

    It cannot interrupt a program: code that may never return belongs in a worker. `names` are
    further globals. A `held` recording does not end before `release()`. One runs at a time.
    """

    def __init__(
        self,
        source: str,
        emit: Callable[[Event], object],
        *,
        trace: bool = True,
        names: Mapping[str, object] | None = None,
        held: bool = False,
    ) -> None:
        self._log = log = Log(self._pass_on, tracing=trace)
        self._emit: Callable[[Event], object] | None = emit
        self._callbacks = callbacks = Callbacks(
            log, on_idle=self._check_soon, on_error=self._raised, on_limit=self.stop
        )
        self._output = Output(log, self.stop)
        self._observers = ExitStack()
        self._ended_tasks: list[asyncio.Future[Any]] = []
        self._held = held
        self._has_failed = False
        self._check: loop.Handle | None = None
        self._foreign = set(foreign)
        try:
            code = compile_program(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self._fail(*describe(error))
            self.stop()
            return
        imported = {name.split(".")[0] for part in code_objects(code) for name in part.co_names}
        self._patience_ms = _QUIET_MS if imported & {"js", "pyodide"} else 0

        for observer in (
            replaced(queues, "observer", callbacks),
            replaced(queues, "reportRejection", self._rejected),
            reporting_to(self._raised),
            replaced(sys, "stdout", self._output),
            replaced(sys, "stderr", self._output),
            replaced(time, "sleep", _block),
            watching_asyncio(callbacks, self._ended_tasks),
            *((observing(Writes(log)), following(code, log, callbacks)) if trace else ()),
        ):
            self._observers.enter_context(observer)

        def script(_: object) -> None:
            result = eval(code, _at_hand() | dict(names or {}))
            if type(result) is CoroutineType:  # it has an await at its top level
                loop.spawn(result)

        job = new_id()
        jobs[job] = script
        queues.task(job)
        log.began = time.perf_counter()
        callbacks.add(job, "script", None)

    def _pass_on(self, event: Event) -> None:
        if self._emit is not None:
            self._emit(event)

    def _fail(self, message: str, line: int | None) -> None:
        if message.startswith("SystemExit") and message.partition(": ")[2] in ("", "0"):
            return
        record = self._log.trace if self._has_failed else self._log.always
        self._has_failed = True
        line = line or self._callbacks.line()
        record("error", message=f"Line {line}: {message}" if line else message, line=line)

    def _raised(self, error: BaseException) -> None:
        self._fail(*describe(error))

    def _rejected(self, formatted: str) -> None:
        message, line = describe_text(formatted)
        self._fail(message if line else f"Unhandled rejection: {message}", line)

    def _check_soon(self) -> None:
        """Nothing of the program's is queued, so a task of ours can get in nobody's way."""
        if self._check is not None:
            self._check.cancel()
        if not self._callbacks.over:
            self._check = loop.queue_task(lambda: self._end_if_idle(self._patience_ms))

    def _end_if_idle(self, patience_ms: float) -> None:
        if self._callbacks.due or self._held:
            return
        if patience_ms > 0 or set(foreign) - self._foreign:
            again = patience_ms - _POLL_MS
            self._check = loop.set_timeout(lambda: self._end_if_idle(again), _POLL_MS)
            return
        for task in self._ended_tasks:
            if task._log_traceback and (error := task.exception()) is not None:
                self._raised(error)
        self.stop()

    def note(self, type: str, **fields: object) -> None:
        """Add an event of the caller's own, such as a paint."""
        self._log.trace(type, **fields)

    @property
    def is_idle(self) -> bool:
        return not self._callbacks.due

    def release(self) -> None:
        self._held = False
        self._check_soon()

    def stop(self, reason: str | None = None) -> None:
        """End now, with `reason` as an error, and drop what is still scheduled."""
        if self._callbacks.over:
            return
        self._callbacks.over = True
        self._output.finish()
        if reason is not None:
            self._log.always("error", message=reason, line=self._callbacks.line(), limit=True)
        self._log.always("done")
        self._emit = None
        self._log.tracing = False
        for job in self._callbacks.due:
            if jobs.pop(job, None) is not None:
                queues.cancel(job)
        if self._check is not None:
            self._check.cancel()
        if self._callbacks.in_program():  # what it still prints must go nowhere
            loop.queue_microtask(self._observers.close)
        else:
            self._observers.close()
