"""run and Worker."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterable
from functools import cache
from itertools import count
from typing import Any, ParamSpec, TypeVar, overload

from ..bridge import require_browser
from ..reactive._internal import Owner, current_owner, describe, not_callable
from ._globals import serialize_call
from ._serialization import Definitions, serialize
from ._thread import Thread, threads

P = ParamSpec("P")
T = TypeVar("T")

_stream_numbers = count()


@cache
def _idle() -> asyncio.LifoQueue[Thread]:
    """The shared threads that are free. The last one used comes first, since it has started."""
    idle: asyncio.LifoQueue[Thread] = asyncio.LifoQueue()
    for _ in range(threads.poolSize):
        idle.put_nowait(Thread(keeps_state=False, when_free=idle.put_nowait))
    return idle


def _call(
    what: str, sent: Definitions, fn: Callable[..., object], *request: object
) -> tuple[Any, str]:
    require_browser("microtick.workers")
    if not callable(fn):
        raise not_callable(what, fn)
    what = f"The call of {describe(fn)}"
    return serialize_call(request, what, sent), what


@overload
async def run(fn: Callable[P, Awaitable[T]], /, *args: P.args, **kwargs: P.kwargs) -> T: ...
@overload
async def run(fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T: ...
async def run(fn: Callable[..., Any], /, *args: object, **kwargs: object) -> Any:
    """The result of `fn(*args, **kwargs)`, from one of a few workers that all callers share."""
    sent: Definitions = {}
    call = _call("workers.run", sent, fn, "call", fn, args, kwargs)
    thread = await _idle().get()
    return await thread.request(*call, sent)


class Worker(Owner):
    """A worker of one's own, whose globals keep their state between calls."""

    __slots__ = ("_sent", "_thread")

    def __init__(self) -> None:
        require_browser("microtick.workers")
        super().__init__(current_owner())
        self._thread = Thread(keeps_state=True)
        self._sent: Definitions = {}

    async def _send(self, message: Any, what: str) -> Any:
        if self._disposed:
            raise RuntimeError("This Worker was disposed, or its owner has ended. Make a new one.")
        return await self._thread.request(message, what, self._sent)

    @overload
    async def run(
        self, fn: Callable[P, Awaitable[T]], /, *args: P.args, **kwargs: P.kwargs
    ) -> T: ...
    @overload
    async def run(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T: ...
    async def run(self, fn: Callable[..., Any], /, *args: object, **kwargs: object) -> Any:
        """The result of `fn(*args, **kwargs)`. Calls take turns, in the order of their awaits."""
        return await self._send(*_call("Worker.run", self._sent, fn, "call", fn, args, kwargs))

    async def stream(
        self, fn: Callable[P, Iterable[T] | AsyncIterable[T]], /, *args: P.args, **kwargs: P.kwargs
    ) -> AsyncIterator[T]:
        """The items of the generator `fn(*args, **kwargs)`, as they come."""
        number = next(_stream_numbers)
        message, what = _call("Worker.stream", self._sent, fn, "open", number, fn, args, kwargs)
        next_message = serialize(("next", number), what)
        try:
            await self._send(message, what)
            while items := await self._send(next_message, what):
                yield items[0]
        finally:
            self._thread.notify(serialize(("close", number), what))

    def _on_dispose(self) -> None:
        self._thread.close()
