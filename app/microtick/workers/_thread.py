"""One worker, seen from the page: it is asked one thing at a time."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Callable
from typing import Any

from ..bridge import Half, from_loader, javascript_error, lend
from ..loop import set_timeout
from ..reactive._internal import call_as
from ._serialization import unpack

# How long a cancelled call has to stop, before its worker is ended. Python code is interrupted at
# once, so the longer time is for one call into C, such as a large sort.
_PATIENCE_MS, _PATIENCE_WITH_STATE_MS = 500, 10_000


def _start(load: Any) -> Any:
    loader = from_loader()
    if loader is None or not hasattr(loader.host, "startWorker"):
        raise RuntimeError(
            "Workers start from a page that `microtick serve` or `microtick build` has made, "
            "and not from another worker."
        )
    return load("workers/_thread")(loader.host)


threads = Half("microtick.workers", _start)


class WorkerTraceback(Exception):  # noqa: N818 - it is shown as the cause of the real error
    """Where an error was raised, in the worker."""


class Thread:
    def __init__(
        self, *, keeps_state: bool, when_free: Callable[[Thread], None] | None = None
    ) -> None:
        self._when_free = when_free
        self._keeps_state = keeps_state
        self._closed = False
        self._told: set[asyncio.Future[Any]] = set()
        self._worker: Any = None
        self._answer: asyncio.Future[Any] | None = None
        self._turn = asyncio.Lock()

    async def ask(self, parcel: Any, what: str) -> Any:
        await self._turn.acquire()
        self._answer = answer = asyncio.get_running_loop().create_future()
        answer.add_done_callback(self._next_turn)
        try:
            if self._closed:
                raise asyncio.CancelledError
            self._worker = self._worker or threads.open(lend(self._hear))
            self._worker.send(parcel)
        except BaseException as error:
            answer.cancel()
            if isinstance(error, javascript_error()):
                raise TypeError(
                    f"{what} cannot be sent to another thread: {error.message}"
                ) from None
            raise
        try:
            return _opened(await asyncio.shield(answer))
        except asyncio.CancelledError:
            if not answer.done():
                self._stop(answer, what)
            raise

    def _stop(self, answer: asyncio.Future[Any], what: str) -> None:
        def give_up() -> None:
            self.end(None)
            if self._keeps_state:
                print(
                    f"{what} did not stop when it was cancelled, so its Worker has lost its state.",
                    file=sys.stderr,
                )

        self._worker.send()
        patient = self._keeps_state and threads.canInterrupt
        timer = call_as(
            None, set_timeout, give_up, _PATIENCE_WITH_STATE_MS if patient else _PATIENCE_MS
        )
        answer.add_done_callback(lambda _: timer.cancel())

    def tell(self, parcel: Any) -> None:
        """Ask, if the worker is still there, and wait for no answer."""
        if self._worker is not None:
            self._told.add(task := asyncio.ensure_future(self.ask(parcel, "")))
            task.add_done_callback(self._told.discard)

    def close(self) -> None:
        self._closed = True
        self.end(None)

    def _next_turn(self, _: object) -> None:
        self._turn.release()
        if self._when_free is not None:
            self._when_free(self)

    def _hear(self, answer: Any) -> None:
        if isinstance(answer, str):
            self.end(answer)
        elif self._answer is not None and not self._answer.done():
            self._answer.set_result(answer)

    def end(self, why: str | None) -> None:
        """The call that runs fails with `why`, or without one is cancelled."""
        if self._worker is not None:
            self._worker.close()
            self._worker = None
        if self._answer is not None and not self._answer.done():
            self._answer.set_result(why)


def _opened(answer: Any) -> Any:
    if answer is None:
        raise asyncio.CancelledError
    if isinstance(answer, str):
        raise RuntimeError(f"The worker has ended: {answer}")
    succeeded, value, traceback = unpack(answer)
    if succeeded:
        return value
    raise value from WorkerTraceback(f"\n{traceback}")
