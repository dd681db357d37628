"""One run of a program, from its source to the moment when nothing more can happen."""

from __future__ import annotations

import asyncio
import atexit
import gc
import os
import sys
import threading
import time
import warnings
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext
from types import CoroutineType
from typing import Any, NoReturn

from microtick import Computed, Effect, Resource, Scope, Signal, flush, loop, untracked
from microtick.loop._internal import jobs, js_promises, new_id, queues
from microtick.reactive._debug import observing, reporting_to

from .callbacks import Callbacks
from .events import FILENAME, HEARTBEAT_MS, Event, Log
from .lines import tracing_lines
from .observers import Output, Writes, patched, watching_asyncio
from .own_loop import own_loops, unsupported
from .program import (
    NEVER_ENDS,
    RUN_MAIN,
    compile_program,
    describe,
    describe_text,
    suspended_frame,
)

_IDLE_TIMEOUT_MS = 1000  # callbacks of JavaScript's own APIs are invisible, so wait this long
_POLL_MS = 20
_TWO_LOOPS = (
    "This starts a loop of asyncio’s own, which would hold up the browser’s, and the program uses "
    "that too. Write asyncio.run(…) at the top level, or await it there."
)
_NO_LOOP = (
    "python3 would not run this, as nothing has started a loop. Here the browser’s loop is running."
)


def _no_input(*_: object) -> NoReturn:
    raise RuntimeError("input() has no keyboard here. Put the value in the program.")


async def _run_main(main: Any) -> object:
    """`asyncio.run` on the browser's loop. The tasks that it leaves are cancelled."""
    others = asyncio.all_tasks()
    try:
        return await asyncio.create_task(main)
    finally:
        left = [task for task in asyncio.all_tasks() - others if task.cancel()]
        if left:
            await asyncio.wait(left)


def _predefined_names() -> dict[str, object]:
    """The names of the browser's loop and of the library, which need no import."""
    classes = (Computed, Effect, Resource, Scope, Signal, flush, untracked)
    return {
        "loop": loop,
        **{thing.__name__: thing for thing in classes},
        **{name: getattr(loop, name) for name in loop.__all__},
    }


class Recording:
    """Runs `source` in a task of its own, and gives `emit` each event. The last is "done".

    It cannot interrupt a program: code that may never return belongs in a worker. `names` are
    further globals. A `held` recording does not end before `release()`. One runs at a time.
    While the program only waits, `pulse` keeps getting the milliseconds that it has computed for.
    """

    def __init__(
        self,
        source: str,
        emit: Callable[[Event], object],
        *,
        trace: bool = True,
        names: Mapping[str, object] | None = None,
        held: bool = False,
        pulse: Callable[[float], object] | None = None,
    ) -> None:
        self._log = log = Log(self._forward, tracing=trace)
        self._emit: Callable[[Event], object] | None = emit
        self._callbacks = callbacks = Callbacks(
            log,
            on_idle=self._check_soon,
            on_error=self._raised,
            on_limit=self.stop,
            heartbeat=pulse or (lambda _: None),
        )
        self._output = Output(log, self.stop)
        self._observers = ExitStack()
        self._ended_tasks: list[asyncio.Future[Any]] = []
        self._held = held
        self._has_failed = False
        self._check: loop.Handle | None = None
        self._earlier_js_promises = set(js_promises)
        self._top_level: object = None  # its coroutine, if it awaits
        try:
            self._program = program = compile_program(
                source, _predefined_names() | dict(names or {})
            )
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self._fail(*describe(error))
            self.stop()
            return
        self._idle_timeout_ms = _IDLE_TIMEOUT_MS if program.mentions & {"js", "pyodide"} else 0
        self._globals: dict[str, object] = {
            "__name__": "__main__",
            "__file__": os.path.abspath("program.py"),
            "asyncio": asyncio,
            "input": _no_input,
        }
        self._globals |= {RUN_MAIN: _run_main} | _predefined_names() | dict(names or {})
        if pulse is not None:
            self._observers.callback(loop.set_interval(callbacks.heartbeat, HEARTBEAT_MS).cancel)

        self._observers.enter_context(warnings.catch_warnings())
        for observer in (
            patched(queues, "observer", callbacks),
            patched(queues, "reportRejection", self._rejected),
            reporting_to(self._raised),
            patched(sys, "stdout", self._output),
            patched(sys, "stderr", self._output),
            patched(time, "sleep", callbacks.wait),
            patched(threading.Thread, "start", unsupported("threads", self._abort)),
            patched(warnings, "showwarning", self._warned),
            *(() if program.has_own_loop else self._on_browser_loop()),
            *(
                (observing(Writes(log)), tracing_lines(program.code, log, callbacks))
                if trace
                else ()
            ),
        ):
            self._observers.enter_context(observer)

        def script(_: object) -> None:
            own = program.has_own_loop
            with own_loops(callbacks, self._abort, self._raised) if own else nullcontext():
                result = eval(program.code, self._globals)
            if type(result) is CoroutineType:
                self._top_level = result
                reporting: Any = self._reporting(result)
                reporting.__name__ = result.__name__
                loop.spawn(reporting)
            elif program.is_plain and "asyncio" in program.mentions and callbacks.due:
                log.always("notice", message=_NO_LOOP, line=None)

        job = new_id()
        jobs[job] = script
        queues.task(job)
        log.began = time.perf_counter()
        callbacks.add(job, "script", None)

    async def _reporting(self, top_level: Awaitable[object]) -> None:
        """Reports an error at once. As a rejection, it would come after the microtasks."""
        try:
            await top_level
        except Exception as error:
            self._raised(error)

    def _on_browser_loop(self) -> list[AbstractContextManager[None]]:
        running = asyncio.get_running_loop()

        def two_loops(*_: object, **__: object) -> NoReturn:
            self._abort(_TWO_LOOPS, None)

        return [
            watching_asyncio(self._callbacks, self._ended_tasks),
            patched(running, "run_in_executor", unsupported("threads", self._abort)),
            patched(asyncio, "run", two_loops),
            patched(type(running), "run_until_complete", two_loops),
            patched(type(running), "run_forever", two_loops),
        ]

    def _abort(self, why: str, line: int | None) -> NoReturn:
        """The run ends here, whatever the program catches."""
        line = line or self._callbacks.line()
        self.stop(f"Line {line}: {why}", line)
        raise SystemExit

    def _warned(self, warning: object, kind: type, file: str, line: int, *_: object) -> None:
        where = f"Line {line}: " * (file == FILENAME)
        message = f"{where}{kind.__name__}: {warning}"[:300]
        self._log.trace("notice", message=message, line=line if where else None)

    def _exit(self) -> None:
        """What `python3` does as it ends."""
        if "atexit" in self._program.mentions:
            atexit._run_exitfuncs()
        if self._program.has_own_loop or "__del__" in self._program.mentions:
            self._globals = {}
            gc.collect()

    def _forward(self, event: Event) -> None:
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
        """Check in a new task whether the program is done. It has nothing queued to disturb."""
        if self._check is not None:
            self._check.cancel()
        if not self._callbacks.over:
            self._check = loop.queue_task(lambda: self._end_if_idle(self._idle_timeout_ms))

    def _end_if_idle(self, timeout_ms: float) -> None:
        if self._callbacks.due or self._held:
            return
        if timeout_ms > 0 or set(js_promises) - self._earlier_js_promises:
            again = timeout_ms - _POLL_MS
            self._check = loop.set_timeout(lambda: self._end_if_idle(again), _POLL_MS)
            return
        for task in self._ended_tasks:
            if task._log_traceback and (error := task.exception()) is not None:
                self._raised(error)
        if (frame := suspended_frame(self._top_level)) is not None:
            self._fail(NEVER_ENDS, frame.f_lineno)
        self._exit()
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

    def stop(self, reason: str | None = None, line: int | None = None) -> None:
        """End now, with `reason` as an error, and drop what is still scheduled."""
        if self._callbacks.over:
            return
        self._callbacks.over = True
        self._output.finish()
        if reason is not None:
            line = line or self._callbacks.line()
            self._log.always("error", message=reason, line=line, limit=True)
        self._log.always("done")
        self._emit = None
        self._log.tracing = False
        for job in self._callbacks.due:
            if jobs.pop(job, None) is not None:
                queues.cancel(job)
        if self._check is not None:
            self._check.cancel()
        if self._callbacks.in_program():  # what it still prints must go nowhere
            with patched(queues, "observer", None):  # or it would be dropped as the program's
                loop.queue_microtask(self._observers.close)
        else:
            self._observers.close()
