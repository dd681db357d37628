"""Lets a tool watch reads, writes and flushes.

While an observer overrides a hook, the method or property that causes the event is replaced by a
wrapper. At any other time the originals are in place, so the graph pays nothing for this module.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from . import _flush, _signal
from ._effect import Effect
from ._graph import targets_in
from ._items import Item
from ._resource import Resource
from ._signal import _FAST_PATH_CLASSES, Signal
from ._state import state


class Observer:
    """Override the hooks that you need. A hook must not write a signal: that changes the order."""

    def reading(self, signal: Signal[Any]) -> None:
        """Before a read that subscribes nobody. Those in the middle of a burst are left out."""

    def reading_item(self, item: Item) -> None:
        """Before a read of a row's item that subscribes nobody."""

    def writing(self, signal: Signal[Any], value: object) -> None:
        """Before each write, also one that changes nothing."""

    def waking(self, targets: Collection[Any]) -> None:
        """Before a write marks its signal's targets. Only the first write after a read does so."""

    def mutating(self, signal: Signal[Any]) -> None:
        """Before the block of `mutate()`."""

    def requesting(self, resource: Resource[Any]) -> None:
        """Before a resource starts a request."""

    def ignoring(self, signal: Signal[Any]) -> None:
        """A signal with `equals` was given the object that it holds, and sees no change in that."""

    def creating(self, effect: Effect) -> None:
        """Before an effect is made."""

    def flushing(self) -> None:
        """Before a flush."""

    def flushed(self) -> None:
        """After a flush, even one that was interrupted."""


_observers: list[Observer] = []
_originals: list[tuple[object, str, object]] = []


def _notify(event: str, *args: object) -> None:
    for observer in _observers[:]:
        getattr(observer, event)(*args)


def _getter(event: str) -> Callable[[Any], property]:
    def wrap(original: Any) -> property:
        get = original.fget

        def read(source: object) -> object:
            if state.reader is None:
                _notify(event, source)
            return get(source)

        return property(read, original.fset)

    return wrap


def _setter(original: Any) -> property:
    def write(signal: Signal[Any], value: object) -> None:
        _notify("writing", signal, value)
        original.__set__(signal, value)

    return property(original.__get__, write)


def _notifying(event: str) -> Callable[[Any], object]:
    def wrap(original: Any) -> object:
        def method(node: object, *args: object, **kwargs: object) -> object:
            _notify(event, node)
            return original(node, *args, **kwargs)

        return method

    return wrap


def _marking(original: Any) -> object:
    def mark(targets: object) -> None:
        _notify("waking", targets_in(targets))
        original(targets)

    return mark


def _unless_true(original: Any) -> object:
    def counts(signal: object) -> bool:
        return bool(original(signal) or _notify("ignoring", signal))  # type: ignore[func-returns-value]

    return counts


def _rounds(original: Any) -> object:
    def run_rounds() -> None:
        _notify("flushing")
        try:
            original()
        finally:
            _notify("flushed")

    return run_rounds


# Each entry: the hooks, the class or module to patch, the member's name, and its wrapper.
_WRAPPED: list[tuple[str, object, str, Callable[[Any], object]]] = [
    ("reading", Signal, "value", _getter("reading")),
    ("reading_item", Item, "value", _getter("reading_item")),
    ("writing", Signal, "value", _setter),
    *(("writing", fast_class, "value", _setter) for fast_class in _FAST_PATH_CLASSES),
    ("waking", _signal, "mark", _marking),
    ("mutating", Signal, "mutate", _notifying("mutating")),
    ("requesting", Resource, "_run", _notifying("requesting")),
    ("ignoring", _signal, "counts_as_changed_in_place", _unless_true),
    ("creating", Effect, "__init__", _notifying("creating")),
    ("flushing flushed", _flush, "_run_rounds", _rounds),
]


def _install_hooks() -> None:
    while _originals:
        setattr(*_originals.pop())
    kinds = [type(observer) for observer in _observers]
    for events, holder, name, wrap in _WRAPPED:
        if any(getattr(k, e) is not getattr(Observer, e) for k in kinds for e in events.split()):
            original = vars(holder)[name]
            _originals.append((holder, name, original))
            setattr(holder, name, wrap(original))


@contextmanager
def observing(observer: Observer) -> Iterator[None]:
    """Tell `observer` what happens during the block. Blocks may overlap in any way."""
    _observers.append(observer)
    _install_hooks()
    try:
        yield
    finally:
        _observers.remove(observer)
        _install_hooks()
