"""Resource: the result of an async function, fetched again when its sources change."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Generator
from functools import partial
from typing import Any, Generic, Protocol, TypeVar, overload

from ._context import run_in_context
from ._errors import describe, not_callable
from ._graph import Readable, with_dependencies
from ._signal import Signal
from ._state import render_queue, state
from ._tasks import start_task
from ._watcher import Watcher

T = TypeVar("T")
V = TypeVar("V")


class _Result(Signal[T]):
    """A resource's value. It links to the request's state, for resources that wait for this one."""

    __slots__ = ("error", "loading")

    error: Signal[Exception | None]
    loading: Signal[bool]


def _read_all(readers: list[Callable[[], object]]) -> list[object]:
    return [read() for read in readers]


def _when_ready(readers: list[Callable[[], object]]) -> list[object] | None:
    """The values, or None while a resource that they read is loading. One that failed raises."""
    try:
        values = _read_all(readers)
    except Exception:  # perhaps only because a value is not there yet
        if _is_waiting():
            return None
        raise
    return None if _is_waiting() else values


def _is_waiting() -> bool:
    sources = with_dependencies(state.reader._edges[: state.reader._cursor : 2])
    results = [source for source in sources if isinstance(source, _Result)]
    for result in results:
        if (error := result.error.value) is not None:
            raise error
    return any(result.loading.value for result in results)


class Resource(Watcher, Generic[T], queue="render"):
    """Calls `await fn(*values of the sources)`, now and after changes. The newest call wins."""

    # It runs before the holes that read it, so they never show a new source as already loaded.

    __slots__ = ("_abandoned", "_error", "_load", "_loading", "_request", "_result", "_task")

    @overload
    def __init__(
        self: Resource[V | None],
        fn: Callable[..., Awaitable[V]],
        *sources: Live[Any],
        wait: bool = False,
    ) -> None: ...

    @overload
    def __init__(
        self, fn: Callable[..., Awaitable[T]], *sources: Live[Any], initial: T, wait: bool = False
    ) -> None: ...

    def __init__(
        self,
        fn: Callable[..., Awaitable[Any]],
        *sources: Live[Any],
        initial: Any = None,
        wait: bool = False,
    ) -> None:
        if not callable(fn):
            raise not_callable("Resource", fn)
        readers = [getter_for(source, "A source of a Resource") for source in sources]
        if asyncio._get_running_loop() is None:
            raise RuntimeError(
                "A Resource runs on asyncio, and no loop is running. "
                "Make it in a browser, or inside asyncio.run()."
            )
        Watcher.__init__(self, state.owner, partial(_when_ready if wait else _read_all, readers))
        self._load = fn
        self._result: _Result[T] = _Result(initial)
        self._loading = self._result.loading = Signal(False)
        self._error = self._result.error = Signal(None)
        self._abandoned = False  # whether it was disposed while loading
        self._request = 0  # only the request with this number may write
        self._task: asyncio.Task[None] | None = None
        self._run()

    @property
    def value(self) -> T:
        """The last result, kept while loading and after an error. A tracked read."""
        return self._result.value

    @property
    def loading(self) -> bool:
        """Whether a request is under way. A tracked read."""
        return self._loading.value

    @property
    def error(self) -> Exception | None:
        """What the newest request raised, or None. A tracked read."""
        return self._error.value

    def reload(self) -> None:
        """Ask again now, with the sources' current values."""
        if not self._disposed:
            self._run()

    def set(self, value: T) -> None:
        """Take `value` as the result now, and drop the request that is under way."""
        self._cancel()
        self._result.value = value
        self._error.value = None
        self._loading.value = False

    def __await__(self) -> Generator[Any, None, T]:
        """The newest request's result, or its error. Disposing it cancels the waiter."""
        return self._outcome().__await__()

    async def _outcome(self) -> T:
        while True:
            if render_queue:  # a source may have been written just now
                await asyncio.sleep(0)
            if not self._loading.peek():
                break
            changed = asyncio.Event()
            stop = self._loading.subscribe(lambda *_, event=changed: event.set())
            try:
                await changed.wait()
            finally:
                stop()
        if self._abandoned:
            raise asyncio.CancelledError
        if (error := self.error) is not None:
            raise error
        return self.value

    def _run(self) -> None:
        self._cancel()
        self._dispose_children()
        try:
            values = self._read()
        except Exception as error:
            self._error.value = error
            self._loading.value = False
            return
        self._error.value = None
        self._loading.value = True
        if values is None:
            return
        request = self._request
        task = run_in_context(self, start_task, self._fetch(request, values))
        if request == self._request:
            self._task = task
        else:  # its own first step replaced or disposed it
            task.cancel()

    async def _fetch(self, request: int, values: list[object]) -> None:
        try:
            result = await self._load(*values)
        except Exception as error:
            if request == self._request:
                self._error.value = error
        except (asyncio.CancelledError, SystemExit) as cause:
            if request == self._request:  # so it was not this resource that cancelled it
                ended = RuntimeError(f"{self._describe()} ended with {type(cause).__name__}.")
                ended.__cause__ = cause
                self._error.value = ended
            raise
        else:
            if request == self._request:
                self._result.value = result
        finally:
            if request == self._request:
                self._loading.value = False

    def _cancel(self) -> None:
        self._request += 1
        if self._task is not None:
            self._task.cancel()
            self._task = None

    def _on_dispose(self) -> None:
        self._cancel()
        self._abandoned |= self._loading.peek()
        self._loading.value = False

    def _describe(self) -> str:
        return f"Resource({describe(self._load)})"


T_co = TypeVar("T_co", covariant=True)


class _ReadOnlyResource(Protocol[T_co]):
    """Resource itself is invariant, so one of lists would be no source of iterables."""

    @property
    def value(self) -> T_co: ...

    def reload(self) -> None: ...


Live = Readable[T] | _ReadOnlyResource[T] | Callable[[], T]


def getter_for(source: Live[T], what: str) -> Callable[[], T]:
    """A function that makes a tracked read of `source`."""
    if isinstance(source, (Readable, Resource)):
        return lambda: source.value
    if callable(source):
        return source
    raise TypeError(
        f"{what} must be a Signal, a Computed or a function, and got "
        f"{type(source).__name__} {source!r:.80}. Pass the signal itself, not its .value."
    )
