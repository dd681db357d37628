"""The page's handle on one worker, which takes one request at a time."""

from __future__ import annotations

import asyncio
import sys
import time
from collections.abc import Callable
from typing import Any

from ..bridge import JsModule, create_proxy, javascript_error, loader_exports
from ..loop import set_timeout
from ..reactive._internal import run_with_owner
from ._serialization import Definitions, deserialize

# How long a cancelled call has to stop before its worker is terminated. Python code is interrupted
# at once, so the longer timeout is for one long call into C, such as a large sort.
_CANCEL_TIMEOUT_MS, _STATEFUL_CANCEL_TIMEOUT_MS = 500, 10_000
_START_TIMEOUT_MS = 60_000
_STATE_IS_LOST = " This Worker has lost its state, and its next call starts a new Python."


def _start(load: Any) -> Any:
    loader = loader_exports()
    if loader is None or not hasattr(loader.host, "startWorker"):
        raise RuntimeError(
            "Workers start from a page that `microtick serve` or `microtick build` has made, "
            "and not from another worker."
        )
    return load("workers/_thread")(loader.host)


threads = JsModule("microtick.workers", _start)


class WorkerTraceback(Exception):  # noqa: N818 - it is shown as the cause of the real error
    """Where an error was raised, in the worker."""


class Thread:
    def __init__(
        self, *, keeps_state: bool, when_free: Callable[[Thread], None] | None = None
    ) -> None:
        self._when_free = when_free
        self._keeps_state = keeps_state
        self._closed = False
        self._background: set[asyncio.Future[Any]] = set()
        self._worker: Any = None
        self._response: asyncio.Future[Any] | None = None
        self._lock = asyncio.Lock()

    async def request(self, message: Any, what: str, sent: Definitions) -> Any:
        await self._lock.acquire()
        self._response = response = asyncio.get_running_loop().create_future()
        response.add_done_callback(self._release)
        try:
            if self._closed:
                raise asyncio.CancelledError
            self._worker = self._worker or threads.open(
                create_proxy(self._on_message), self._keeps_state
            )
            self._worker.send(message)
        except BaseException as error:
            response.cancel()
            if isinstance(error, javascript_error()):
                raise TypeError(
                    f"{what} cannot be sent to another thread: {error.message}"
                ) from None
            raise
        try:
            return _result_of(await asyncio.shield(response), sent)
        except asyncio.CancelledError:
            if not response.done():
                self._stop(response, what)
            raise

    def _stop(self, response: asyncio.Future[Any], what: str) -> None:
        waits_longer = self._keeps_state and threads.canInterrupt
        timeout_ms = _STATEFUL_CANCEL_TIMEOUT_MS if waits_longer else _CANCEL_TIMEOUT_MS
        cancelled_at = time.monotonic()

        def check() -> None:
            """Time to start does not count, or a new worker would be ended again and again."""
            if response.done():
                return
            waited_ms = 1000 * (time.monotonic() - cancelled_at)
            if (
                min(waited_ms, self._worker.ranForMs()) < timeout_ms
                and waited_ms < _START_TIMEOUT_MS
            ):
                run_with_owner(None, set_timeout, check, _CANCEL_TIMEOUT_MS / 5)
                return
            self.terminate(None)
            if self._keeps_state:
                print(
                    f"{what} did not stop when it was cancelled, so its Worker has lost its state.",
                    file=sys.stderr,
                )

        self._worker.send()
        check()

    def notify(self, message: Any) -> None:
        """Send a request, if the worker is still running, and do not wait for the response."""
        if self._worker is not None:
            self._background.add(task := asyncio.ensure_future(self.request(message, "", {})))
            task.add_done_callback(self._background.discard)

    def close(self) -> None:
        self._closed = True
        self.terminate(None)

    def _release(self, _: object) -> None:
        self._lock.release()
        if self._when_free is not None:
            self._when_free(self)

    def _on_message(self, response: Any) -> None:
        if isinstance(response, str):
            why = response.rstrip(".") + "." + _STATE_IS_LOST * self._keeps_state
            if self._keeps_state and (self._response is None or self._response.done()):
                print(f"The worker has ended: {why}", file=sys.stderr)  # no call will say so
            self.terminate(why)
        elif self._response is not None and not self._response.done():
            self._response.set_result(response)

    def terminate(self, why: str | None) -> None:
        """Terminate the worker. The running call fails with `why`, or is cancelled if None."""
        if self._worker is not None:
            self._worker.close()
            self._worker = None
        if self._response is not None and not self._response.done():
            self._response.set_result(why)


def _result_of(response: Any, sent: Definitions) -> Any:
    if response is None:
        raise asyncio.CancelledError
    if isinstance(response, str):
        raise RuntimeError(f"The worker has ended: {response}")
    succeeded, value, traceback = deserialize(response, sent)
    if succeeded:
        return value
    raise value from WorkerTraceback(f"\n{traceback}")
