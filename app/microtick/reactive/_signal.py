"""Signal, and its write path.

A write goes the cheapest of three ways:

1. The first since anything read the graph compares, stores and marks the targets.
2. Further ones have nobody left to tell, so they compare and store.
3. After a few of those the instance becomes a `_Bursting`, whose `value` is the bare slot.
   Everything that tracks, checks or flushes turns it back first (`look`).

In Pyodide a property's setter costs nine times a slot store. Switching there and back costs as
much as two writes, which is why it waits for a few.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from ._errors import not_callable, raise_all
from ._flush import run_sync_queue
from ._graph import FOREVER, Readable, mark
from ._owner import call_as
from ._stamps import Compared, stamp_of
from ._state import bursts, look, state, sync_queue

T = TypeVar("T")

_WRITES_BEFORE_BURST = 6


class Signal(Readable[T]):
    """A value that can be written. What read it runs again in the next flush."""

    __slots__ = ("_equals", "_listeners", "_name", "_repeats", "_written")

    def __init__(
        self,
        value: T,
        *,
        equals: Callable[[T, T], bool] | None = None,
        name: str | None = None,
    ) -> None:
        self._value = value
        self._targets = None
        self._valid = FOREVER
        self._slot = 0
        self._name = name
        self._equals = equals
        self._written = 0.0  # the clock at the last change made outside a reader
        self._repeats = 0
        # None on the plain write path. Keyed by a token, so one function may subscribe twice.
        self._listeners: dict[object, Callable[[T, T], object]] | None = None
        if equals is None:
            kind = type(value)
            self._stamp = value if kind is int or kind is str else stamp_of(value)
        elif callable(equals):
            self._stamp = Compared(value, equals)
            self._listeners = {}
        else:
            raise not_callable("Signal(equals=...)", equals)

    def _write(self, value: T) -> None:
        if self._listeners is not None:
            self._write_heard(value)
            return
        kind = type(value)
        stamp = value if kind is int or kind is str else stamp_of(value)
        if stamp == self._stamp:
            return
        self._value = value
        self._stamp = stamp
        if self._written > state.looked:
            self._repeats += 1
            if self._repeats == _WRITES_BEFORE_BURST and type(self) is Signal:
                self._begin_burst()
            return
        # _changed(), inline
        self._repeats = 0
        state.clock = clock = state.clock + 1.0
        self._written = clock if state.reader is None else 0.0
        if self._targets:
            mark(self._targets)
            if sync_queue:
                run_sync_queue()

    if TYPE_CHECKING:

        @property
        def value(self) -> T: ...

        @value.setter
        def value(self, value: T) -> None: ...

    else:
        value = Readable.value.setter(_write)

    def _write_heard(self, value: T) -> None:
        """The write path of a signal with subscribers or its own `equals`."""
        old = self._value
        stamp: Any = self._stamp
        if self._equals is None:
            kind = type(value)
            stamp = value if kind is int or kind is str else stamp_of(value)
            if stamp == self._stamp:
                return
        elif call_as(None, self._equals, old, value):
            return
        else:
            stamp = stamp.successor(value)
        self._value = value
        self._stamp = stamp
        self._changed(old)

    def _changed(self, old: T) -> None:
        value = self._value
        if self._written <= state.looked:
            state.clock = clock = state.clock + 1.0
            self._written = clock if state.reader is None else 0.0
            if self._targets:
                mark(self._targets)
        listeners = self._listeners
        failures: tuple[Exception, ...] = ()
        if listeners:
            plain = state.reader is None and state.owner is None
            for token in listeners:
                if listeners is not self._listeners and token not in (self._listeners or ()):
                    continue  # an earlier subscriber stopped this one
                try:
                    if plain:
                        listeners[token](value, old)
                    else:
                        call_as(None, listeners[token], value, old)
                except Exception as error:
                    failures += (error,)
        if sync_queue:
            run_sync_queue()
        if failures:
            raise_all(failures, "subscribers")

    def _begin_burst(self) -> None:
        bursts.append(self)
        self.__class__ = _Bursting
        if not state.scheduled:  # the flush lets go of it, if nothing else does
            state.schedule()

    def _end_burst(self) -> None:
        self._stamp = stamp_of(self._value)
        self.__class__ = Signal

    def update(self, fn: Callable[[T], T]) -> None:
        """Write `fn(current value)`, without subscribing."""
        self.value = fn(self.peek())

    @contextmanager
    def mutate(self) -> Iterator[T]:
        """Change the value in place. Leaving the block always counts as a change."""
        try:
            yield self._value
        finally:
            if type(self) is _Bursting:
                look()
            value, equals = self._value, self._equals
            self._stamp = object() if equals is None else Compared(value, equals, object())
            self._changed(value)

    def subscribe(self, fn: Callable[[T, T], object]) -> Callable[[], None]:
        """Call `fn(new, old)` during each write that changes the value. Returns a stop function."""
        if not callable(fn):
            raise not_callable("subscribe", fn)
        look()
        token = object()
        self._listeners = {**(self._listeners or {}), token: fn}  # a copy: a write may be looping

        def stop() -> None:
            rest = {key: f for key, f in (self._listeners or {}).items() if key is not token}
            self._listeners = rest if rest or self._equals is not None else None

        return stop

    def __repr__(self) -> str:
        name = "" if self._name is None else f", name={self._name!r}"
        return f"{type(self).__name__}({self._value!r}{name})"


class _Bursting(Signal[Any]):
    __slots__ = ()

    value = vars(Readable)["_value"]


_Bursting.__name__ = _Bursting.__qualname__ = "Signal"
