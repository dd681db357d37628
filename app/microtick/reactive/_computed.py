"""Computed: a cached value, brought up to date only when it is read."""

from __future__ import annotations

from collections.abc import Callable
from types import CoroutineType, TracebackType
from typing import Any, NoReturn, TypeVar

from ._errors import CycleError, describe, not_callable, not_synchronous
from ._free import free_iteratively
from ._graph import FOREVER, STALE, Readable, link, mark, prune
from ._stamps import Compared, stamp_of
from ._state import bursts, end_bursts, state

T_co = TypeVar("T_co", covariant=True)

_ASYNC_FLAGS = 0x80 | 0x200  # CO_COROUTINE, CO_ASYNC_GENERATOR
_TOP = object()  # the `_caller` of a computed that no other node is reading
_OVERFLOWED = object()  # one stamp for every RecursionError, so that a failed retry wakes nobody


class _Failure:
    """A cached exception. Raising extends a traceback, so the first one is kept to start from."""

    __slots__ = ("error", "traceback")

    def __init__(self, error: BaseException, traceback: TracebackType | None) -> None:
        self.error = error
        self.traceback = traceback


class Computed(Readable[T_co]):
    """The result of a function of other signals: lazy, cached, and never half up to date."""

    __slots__ = (
        "_began",
        "_caller",
        "_created_in",
        "_cursor",
        "_edges",
        "_equals",
        "_failure",
        "_fn",
        "_name",
    )

    _derived = True
    _queue = None
    _began: float  # the clock when its refresh began
    _cursor: int

    def __init__(
        self,
        fn: Callable[[], T_co],
        *,
        equals: Callable[[T_co, T_co], bool] | None = None,
        name: str | None = None,
    ) -> None:
        self._fn = fn
        self._edges: list[Any] = [None]
        self._value = self._targets = None
        self._stamp = None  # None makes it run, whatever its edges say
        self._valid = STALE
        self._edge_at = 0
        self._equals = equals
        self._name = name
        # Where a Context lookup starts. It is not disposed with that owner.
        self._created_in = state.owner
        self._failure: _Failure | None = None
        # During a refresh, the node that waits for this one. These links form the walk's stack.
        self._caller: Any = None
        try:
            if fn.__code__.co_flags & _ASYNC_FLAGS:
                raise not_synchronous("Computed", fn)
        except AttributeError:
            if not callable(fn):
                raise not_callable("Computed", fn) from None
        if equals is not None and not callable(equals):
            raise not_callable("Computed(equals=...)", equals)

    @property
    def value(self) -> T_co:
        """The up-to-date result, or the function's exception. A tracked read."""
        if self._failure is not None:
            self._retry_overflow()
        if self._valid < state.clock:
            if self._caller is not None:
                self._raise_cycle(tracked=True)
            self._refresh()
        reader = state.reader
        if reader is not None:  # as in Readable.value
            edges = reader._edges
            at = reader._cursor
            if edges[at] is self:
                edges[at + 1] = self._stamp
                reader._cursor = at + 2
                self._edge_at = at
            elif self._edge_at >= at or edges[self._edge_at] is not self:
                link(self, reader)
        if self._failure is not None:
            raise self._failure.error.with_traceback(self._failure.traceback)
        return self._value  # type: ignore[no-any-return]

    def peek(self) -> T_co:
        """The up-to-date result, without subscribing."""
        if self._failure is not None:
            self._retry_overflow()
        if self._valid < state.clock:
            if self._caller is not None:
                self._raise_cycle(tracked=False)
            self._refresh()
        if self._failure is not None:
            raise self._failure.error.with_traceback(self._failure.traceback)
        return self._value  # type: ignore[no-any-return]

    def _refresh(self) -> None:
        """Check the edges in order, refreshing stale sources first; run at the first change.

        This is the library's inner loop. It is one function because in Pyodide a call costs as
        much as five slot stores, and a loop because chains outgrow the stack.
        """
        if self._caller is not None:
            return
        reader, owner = state.reader, state.owner
        state.last_read = self._began = state.clock
        if bursts:
            end_bursts()
        state.owner = None
        self._caller = _TOP if reader is None else reader
        node: Any = self
        edges = self._edges
        at = 0
        try:
            while True:
                source = edges[at]
                if source is None:
                    changed = node._stamp is None
                elif source._valid >= state.clock:
                    if source._stamp == edges[at + 1]:
                        at += 2
                        continue
                    changed = True
                elif source._caller is None:
                    node._cursor = at
                    source._caller = node
                    source._began = state.clock
                    node = source
                    edges = node._edges
                    at = 0
                    continue
                else:
                    changed = True  # a cycle, which running will report

                while True:  # back up, for as long as each node's change makes its caller run
                    if changed:
                        state.reader = node
                        node._cursor = 0
                        try:
                            value = node._fn()
                            if (type(value) is int or type(value) is str) and node._equals is None:
                                node._value = node._stamp = value
                            else:
                                node._store(value)
                            node._failure = None
                        except RecursionError as error:
                            node._stamp = _OVERFLOWED
                            node._failure = _Failure(error, None)
                        except KeyboardInterrupt:
                            raise
                        except BaseException as error:
                            node._fail(error)
                        state.reader = reader
                        if edges[node._cursor] is not None:
                            prune(node)

                    if node._targets is None:
                        node._valid = node._began
                    elif node._began == state.clock:
                        node._valid = FOREVER
                    else:  # something was written meanwhile, perhaps a source already checked
                        mark(node._targets)

                    source, node = node, node._caller
                    source._caller = None
                    if source is self:
                        return
                    edges = node._edges
                    at = node._cursor
                    if source._stamp == edges[at + 1]:
                        at += 2
                        break
                    changed = True
        except BaseException:  # an interrupt or a stack overflow: rerun the whole path later
            state.reader = reader
            while self._caller is not None:
                source = node
                node = node._caller
                source._caller = source._stamp = None
            raise
        finally:
            state.owner = owner

    def _store(self, value: Any) -> None:
        if type(value) is CoroutineType:
            value.close()
            raise not_synchronous("Computed", self._fn)
        old = self._stamp
        if self._equals is None:
            self._stamp = stamp_of(value)
        elif not isinstance(old, Compared):
            self._stamp = Compared(value, self._equals)
        elif self._equals(self._value, value):
            return
        else:
            self._stamp = old.successor(value)
        self._value = value

    def _fail(self, error: BaseException) -> None:
        # An error passed down from a source shares that source's record. Otherwise its traceback
        # would grow with the chain, past what can be freed.
        last = self._edges[self._cursor - 1]
        passed_on = type(last) is _Failure and last.error is error
        self._stamp = self._failure = last if passed_on else _Failure(error, error.__traceback__)
        self._value = None

    def _retry_overflow(self) -> None:
        """A RecursionError depends on the caller's depth, so it is retried instead of cached."""
        if self._stamp is _OVERFLOWED and self._caller is None:
            self._stamp = None
            self._valid = STALE
            self._refresh()
            if self._stamp is not _OVERFLOWED:
                state.clock += 1.0
                if self._targets is not None:
                    mark(self._targets)

    def _raise_cycle(self, *, tracked: bool) -> NoReturn:
        reader = state.reader
        if tracked and reader is not None and reader is not self:
            link(self, reader)  # so that the reader recovers when the cycle is broken
            reader._edges[reader._cursor - 1] = None
        names = []
        node: object = reader
        while isinstance(node, Computed) and node is not self:
            names.append(node._describe())
            node = node._caller
        path = " -> ".join([self._describe(), *reversed(names), self._describe()])
        raise CycleError(f"A computed depends on itself: {path}")

    def _describe(self) -> str:
        return self._name or describe(self._fn)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._describe()}>"

    def __del__(self, free_iteratively: Callable[[list[object]], None] = free_iteratively) -> None:
        try:
            parts = self._edges
        except AttributeError:  # __init__ never ran
            return
        parts += (self._fn, self._value, self._targets)
        del self._fn, self._value, self._targets
        free_iteratively(parts)
