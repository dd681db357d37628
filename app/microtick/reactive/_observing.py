"""Lets a tool watch writes, runs and flushes.

While there is an observer, the classes hold wrapped versions of their own members. At any other
time there is nothing to check, so the graph pays nothing for this module.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from . import _flush
from ._computed import Computed
from ._effect import Effect
from ._signal import Signal, _Bursting
from ._state import state
from ._watcher import Watcher


class Observer:
    """Override what is of interest. An observer must not write, or the order would change."""

    def writing(self, signal: Signal[Any], value: object) -> None:
        """Before each write, also one that changes nothing."""

    def mutating(self, signal: Signal[Any]) -> None:
        """Before the block of `mutate()`."""

    def running(self, node: Computed[Any] | Watcher) -> None:
        """Before a computed, an effect, a hole, a list, a binding or a resource runs."""

    def flushing(self) -> None:
        """Before a flush."""

    def flushed(self) -> None:
        """After a flush, even one that was interrupted."""


_observers: list[Observer] = []
_originals: list[tuple[object, str, object]] = []


def _tell(event: str, *args: object) -> None:
    for observer in _observers[:]:
        getattr(observer, event)(*args)


def _value(original: Any) -> property:
    def write(signal: Signal[Any], value: object) -> None:
        _tell("writing", signal, value)
        original.__set__(signal, value)

    return property(original.__get__, write)


def _announced(event: str) -> Callable[[Any], object]:
    def wrap(original: Any) -> object:
        def method(node: object) -> object:
            _tell(event, node)
            return original(node)

        return method

    return wrap


def _function(original: Any) -> property:
    """A computed's run is inline, so what is wrapped is its function, each time it is fetched."""

    def fetch(computed: object) -> object:
        fn = original.__get__(computed)

        @wraps(fn)
        def run() -> object:
            _tell("running", state.reader)
            return fn()

        return run

    return property(fetch, original.__set__, original.__delete__)


def _rounds(original: Any) -> object:
    def run_rounds() -> None:
        _tell("flushing")
        try:
            original()
        finally:
            _tell("flushed")

    return run_rounds


_WRAPPED: list[tuple[object, str, Callable[[Any], object]]] = [
    (Signal, "value", _value),
    (_Bursting, "value", _value),
    (Signal, "mutate", _announced("mutating")),
    (Watcher, "_read", _announced("running")),
    (Effect, "_run", _announced("running")),
    (Computed, "_fn", _function),
    (_flush, "_run_rounds", _rounds),
]


@contextmanager
def observing(observer: Observer) -> Iterator[None]:
    """Tell `observer` what happens during the block. Blocks may overlap in any way."""
    if not _observers:
        for holder, name, wrap in _WRAPPED:
            original = vars(holder)[name]
            _originals.append((holder, name, original))
            setattr(holder, name, wrap(original))
    _observers.append(observer)
    try:
        yield
    finally:
        _observers.remove(observer)
        while _originals and not _observers:
            setattr(*_originals.pop())
