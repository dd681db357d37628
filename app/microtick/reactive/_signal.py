"""Signal, and its write path.

A write takes the cheapest of three paths:

1. The first write after a read of the graph compares, stores and marks the targets.
2. Later writes find the targets already marked, so they only compare and store.
3. After a few of those, the instance's class is switched to a fast-path subclass:
   - `_BurstSignal`, if it has no subscriber. Its `value` is the bare slot.
   - `_SingleSubscriberSignal`, which compares, stores and calls the one subscriber.
   Everything that tracks, checks or flushes switches the class back first (`begin_reading`).

In Pyodide a property's setter costs nine times a slot store. Switching there and back costs as
much as two writes, so the switch waits for a few writes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import eq, is_
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

from ._errors import not_callable, raise_all
from ._flush import run_sync_queue
from ._graph import FOREVER, Readable, mark
from ._owner import run_with_owner
from ._stamps import Compared, stamp_of
from ._state import begin_reading, bursts, state, sync_queue

T = TypeVar("T")

_WRITES_BEFORE_BURST = 6
_MUTATED = object()  # the stamp that makes the setter take any value for a change


class _Subscribers:
    """A signal's subscribers.

    Each is wrapped in a list that unsubscribing empties, because a write may be looping over them.
    """

    __slots__ = ("by_id", "in_order")

    def __init__(self) -> None:
        self.by_id: dict[int, list[Callable[[Any, Any], object]]] = {}
        self.in_order: tuple[list[Callable[[Any, Any], object]], ...] = ()  # made by the next write

    def call(self, value: object, old: object) -> None:
        """Call the subscribers, then the synchronous bindings, then raise any errors."""
        if not self.in_order:
            self.in_order = tuple(self.by_id.values())
        failures: tuple[Exception, ...] = ()
        for subscriber in self.in_order:
            try:
                if not subscriber:
                    continue
                if state.reader is None and state.owner is None:
                    subscriber[0](value, old)
                else:
                    run_with_owner(None, subscriber[0], value, old)
            except Exception as error:
                failures += (error,)
        if sync_queue:
            run_sync_queue()
        if failures:
            raise_all(failures, "subscribers")


class Signal(Readable[T]):
    """A value that can be written. What read it runs again in the next flush."""

    __slots__ = ("_equals", "_kind", "_name", "_repeats", "_subscriber", "_subscribers", "_written")

    # Set on a fast path: the type of the value, and the subscriber.
    _kind: type
    _subscriber: Any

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
        self._edge_at = 0
        self._name = name
        self._equals = equals
        self._written = 0.0  # the clock at the last change made outside a reader
        self._repeats = 0
        self._subscribers: _Subscribers | None = None
        if equals is None:
            kind = type(value)
            self._stamp = value if kind is int or kind is str else stamp_of(value)
        elif callable(equals):
            self._stamp = Compared(value, equals)
        else:
            raise not_callable("Signal(equals=...)", equals)

    def _write(self, value: T) -> None:
        """The setter. It is one function, because a call costs as much as all its comparisons."""
        old = self._value
        if self._stamp is _MUTATED:
            stamp = object() if self._equals is None else Compared(value, self._equals, object())
        elif self._equals is None:
            stamp = value if type(value) is int or type(value) is str else stamp_of(value)
            if stamp == self._stamp:
                if state.write_log is not None:
                    state.write_log[id(self)] = self
                return
        else:
            compared: Any = self._stamp
            if value is old and counts_as_changed_in_place(self):
                stamp = Compared(value, self._equals, object())
            elif run_with_owner(None, self._equals, old, value):
                if state.write_log is not None:
                    state.write_log[id(self)] = self
                return
            else:
                stamp = compared.successor(value)
        self._value = value
        self._stamp = stamp

        if self._written <= state.last_read:
            if state.write_log is not None:
                state.write_log[id(self)] = self
            self._repeats = 0
            state.clock = clock = state.clock + 1.0
            self._written = clock if state.reader is None else 0.0
            if self._targets is not None:
                mark(self._targets)
        else:
            self._repeats += 1
            if self._repeats == _WRITES_BEFORE_BURST:
                self._begin_burst()
            if self._subscribers is None:
                return

        if self._subscribers is not None:
            self._subscribers.call(value, old)
        elif sync_queue:
            run_sync_queue()

    if TYPE_CHECKING:

        @property
        def value(self) -> T: ...

        @value.setter
        def value(self, value: T) -> None: ...

    else:
        value = Readable.value.setter(_write)

    def _begin_burst(self) -> None:
        if type(self) is not Signal or self._equals is not None:
            return
        if self._subscribers is None:
            self.__class__ = _BurstSignal
        elif len(self._subscribers.by_id) == 1 and type(self._value) in (int, str, bool):
            [[self._subscriber]] = self._subscribers.by_id.values()
            self._kind = type(self._value)  # for which != is the whole rule
            self.__class__ = _SingleSubscriberSignal
        else:
            return
        bursts.append(self)
        if not state.scheduled:  # the flush ends the burst, if nothing else does
            state.scheduled = state.schedule()

    def _end_burst(self) -> None:
        self._stamp = stamp_of(self._value)
        self._subscriber = None
        self.__class__ = Signal

    def set(self, value: T) -> None:
        """A write that fits in a lambda."""
        self.value = value

    def update(self, fn: Callable[[T], T]) -> None:
        """Write `fn(current value)`, without subscribing."""
        self.value = fn(self.peek())

    @contextmanager
    def mutate(self) -> Iterator[T]:
        """Change the value in place. Leaving the block always counts as a change."""
        try:
            yield self._value
        finally:
            if type(self) in _FAST_PATH_CLASSES:
                begin_reading()
            self._stamp = _MUTATED
            self._write(self._value)

    def subscribe(self, fn: Callable[[T, T], object]) -> Callable[[], None]:
        """Call `fn(new, old)` during each write that changes the value. Returns a stop function."""
        if not callable(fn):
            raise not_callable("subscribe", fn)
        begin_reading()
        subscriber = [fn]
        self._subscribers = subscribers = self._subscribers or _Subscribers()
        subscribers.by_id[id(subscriber)] = subscriber
        subscribers.in_order = ()

        def stop() -> None:
            if subscriber:
                begin_reading()
                subscriber.clear()
                del subscribers.by_id[id(subscriber)]
                subscribers.in_order = ()
                if not subscribers.by_id:
                    self._subscribers = None

        return stop

    def __getstate__(self) -> object:
        """A copy is in no graph yet, and this one's clock means nothing where it arrives."""
        attributes, slots = super().__getstate__()  # type: ignore[misc]
        return attributes, slots | {"_targets": None, "_written": 0.0}  # type: ignore[has-type]

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        begin_reading()  # which takes it off any fast path
        return super().__reduce_ex__(protocol)

    def __repr__(self) -> str:
        name = "" if self._name is None else f", name={self._name!r}"
        return f"{type(self).__name__}({self._value!r}{name})"


def counts_as_changed_in_place(signal: Signal[Any]) -> bool:
    """For a signal with `equals` that is given the object which it holds, as by `+=` on a list.

    The old content is gone, so an `equals` that goes by content cannot tell, and the write counts.
    One that goes by identity, and so tells the object from its copy, has its way.
    """
    value, equals = signal._value, signal._equals
    if type(value).__hash__ is not None or equals is is_:
        return False
    if equals is eq:
        return True
    from copy import copy

    try:
        return bool(run_with_owner(None, equals, value, copy(value)))  # type: ignore[arg-type]
    except Exception:
        return False


class _BurstSignal(Signal[Any]):
    __slots__ = ()

    value = vars(Readable)["_value"]


def _write_and_notify(self: Any, value: object) -> None:
    if type(value) is not self._kind or state.owner is not None:
        begin_reading()
        self.value = value
    elif value != (old := self._value):
        self._value = value
        subscriber = self._subscriber
        subscriber(value, old)


class _SingleSubscriberSignal(Signal[Any]):
    __slots__ = ()

    value = property(Signal.peek, _write_and_notify)


_FAST_PATH_CLASSES = (_BurstSignal, _SingleSubscriberSignal)
for _class in _FAST_PATH_CLASSES:
    _class.__name__ = _class.__qualname__ = "Signal"


def mirror_to_attribute(
    signal: Any, target: object, name: str, encode: Callable[[Any], object]
) -> Callable[[], None] | None:
    """Set `target.name` now and during each write. Ints are set without `encode`.

    Returns a function that stops it. Does nothing and returns None if `signal` is not exactly a
    Signal, since a subclass may override `value`.
    """
    if type(signal) is not Signal and type(signal) not in _FAST_PATH_CLASSES:
        return None

    def mirror(_new: object = None, _old: object = None) -> None:
        value = signal._value  # an earlier subscriber may have written again
        setattr(target, name, value if type(value) is int else encode(value))

    mirror()
    stop: Callable[[], None] = signal.subscribe(mirror)
    return stop
