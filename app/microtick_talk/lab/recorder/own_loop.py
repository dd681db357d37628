"""CPython's own event loop, for a program that starts one, as `asyncio.run` does.

Such a loop blocks the thread until it ends, exactly as under `python3`, so the browser's queues
wait meanwhile. Only its `select` is replaced, since there are no sockets to wait on.
"""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NoReturn

from microtick.loop._internal import new_id

from .callbacks import Callbacks
from .observers import name_for_asyncio, patched
from .program import NEVER_ENDS, suspended_frame

Abort = Callable[[str, "int | None"], NoReturn]  # ends the run, with why and at which line

_NEEDS = {
    "a network": "create_connection create_server create_datagram_endpoint getaddrinfo",
    "other processes": "subprocess_exec subprocess_shell create_unix_connection create_unix_server",
    "the system's signals or pipes": "add_signal_handler add_reader add_writer connect_read_pipe",
    "threads": "run_in_executor",
}


def unsupported(what: str, abort: Abort) -> Callable[..., NoReturn]:
    return lambda *_, **__: abort(f"This needs {what}, which the lab does not support.", None)


@contextmanager
def own_loops(
    callbacks: Callbacks, abort: Abort, on_error: Callable[[BaseException], None]
) -> Iterator[None]:
    """Within it no loop is running, and each new one is CPython's."""
    jobs: dict[int, int] = {}  # by the id of their handles
    numbers = itertools.count(1)
    handle_type: Any = asyncio.Handle
    run, cancel = handle_type._run, handle_type.cancel
    events: Any = asyncio.events
    base: Any = asyncio.BaseEventLoop

    class Loop(base):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self._selector, self._latest, self._main = self, 0.0, None

        def select(self, timeout: float | None) -> None:
            if timeout is None:
                frame = suspended_frame(getattr(self._main, "get_coro", lambda: None)())
                abort(NEVER_ENDS, frame and frame.f_lineno)
            if callbacks.over:
                raise SystemExit
            callbacks.wait(timeout)

        def _process_events(self, _: object) -> None: ...

        def _write_to_self(self) -> None: ...

        def time(self) -> float:
            """Never twice the same, as a browser's clock can be: timers would lose their order."""
            self._latest = max(super().time(), self._latest + 1e-7)
            return self._latest

        def run_until_complete(self, future: Any) -> Any:
            self._check_closed()
            self._check_running()
            self._main = asyncio.ensure_future(future, loop=self)
            try:
                return super().run_until_complete(self._main)
            finally:
                self._main = None

        def create_task(self, coro: Any, *, name: str | None = None, **how: Any) -> Any:
            number = next(numbers) if name is None else None  # Python's count includes the lab's
            return super().create_task(coro, name=f"Task-{number}" if number else name, **how)

        def _call_soon(self, callback: Any, *rest: Any) -> Any:
            return watch(super()._call_soon(callback, *rest), "asyncio", callback)

        def call_at(self, when: float, callback: Any, *args: Any, context: Any = None) -> Any:
            handle = super().call_at(when, callback, *args, context=context)
            delay = max(0.0, round((when - self.time()) * 1000, 0))
            return watch(handle, "asyncio-timer", callback, delay)

        def default_exception_handler(self, context: dict[str, Any]) -> None:
            if "exception" in context:
                on_error(context["exception"])

    for what, names in _NEEDS.items():
        for name in names.split():
            setattr(Loop, name, unsupported(what, abort))

    class Policy(events._BaseDefaultEventLoopPolicy):  # type: ignore[misc]
        _loop_factory = Loop
        _was_set = False

        def set_event_loop(self, loop: Any) -> None:
            self._was_set = True
            super().set_event_loop(loop)

        def get_event_loop(self) -> Any:
            """It makes the first loop, as it did until Python 3.13, and as tutorials expect."""
            if not self._was_set:
                self.set_event_loop(Loop())
            return super().get_event_loop()

    def watch(handle: Any, kind: str, callback: object, delay: float | None = None) -> Any:
        jobs[id(handle)] = job = new_id()
        callbacks.add(job, kind, name_for_asyncio(callback), delay)
        return handle

    def watched_run(handle: Any) -> None:
        callbacks.running(jobs.pop(id(handle), -1), partial(run, handle), nested=True)

    def watched_cancel(handle: Any) -> None:
        cancel(handle)
        callbacks.cancelled(jobs.pop(id(handle), -1))

    outer = asyncio.get_running_loop()
    events._set_running_loop(None)
    try:
        with (
            patched(events, "_event_loop_policy", Policy()),
            patched(handle_type, "_run", watched_run),
            patched(handle_type, "cancel", watched_cancel),
        ):
            yield
    finally:
        events._set_running_loop(outer)
        for job in jobs.values():
            callbacks.cancelled(job)
