"""How the devtools and the recorder inspect and observe the graph. No other package may."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ._computed import Computed
from ._graph import FOREVER, Readable, targets_in, with_dependencies
from ._observing import Observer, observing
from ._resource import Resource
from ._signal import Signal
from ._state import state
from ._watcher import Watcher

__all__ = [
    "Observer",
    "downstream_watchers",
    "is_computing",
    "is_queued",
    "is_tracking",
    "is_watched",
    "last_stamp",
    "name_of",
    "observing",
    "reachable_watchers",
    "reporting_to",
    "signals_of",
    "upstream_signals",
]


def is_tracking() -> bool:
    return state.reader is not None


def is_computing() -> bool:
    """Whether a Computed's function is what runs."""
    return isinstance(state.reader, Computed)


def name_of(signal: Signal[Any]) -> str | None:
    return signal._name if type(signal._name) is str else None


def signals_of(resource: Resource[Any]) -> dict[str, Signal[Any]]:
    return {"value": resource._result, "loading": resource._loading, "error": resource._error}


def upstream_signals(source: Readable[Any]) -> list[Signal[Any]]:
    """`source` if it is a signal, or else the signals that it depends on, transitively."""
    return [node for node in with_dependencies([source]) if isinstance(node, Signal)]


def downstream_watchers(source: Readable[Any]) -> list[Watcher]:
    """The watchers that a change of `source` would wake, through any computeds."""
    return reachable_watchers(targets_in(source._targets))


def reachable_watchers(targets: Iterable[Any]) -> list[Watcher]:
    """The watchers among `targets`, and those downstream of the computeds among them."""
    found = dict.fromkeys(targets)
    work: list[Any] = [target for target in found if isinstance(target, Computed)]
    for node in work:
        below = [target for target in targets_in(node._targets) if target not in found]
        found |= dict.fromkeys(below)
        work += [target for target in below if isinstance(target, Computed)]
    return [node for node in found if isinstance(node, Watcher)]


def is_watched(source: Readable[Any]) -> bool:
    return source._targets is not None


def last_stamp(source: Readable[Any]) -> object:
    """The source's stamp, which is a different object after each change."""
    return source._stamp


def is_queued(watcher: Watcher) -> bool:
    return watcher._valid != FOREVER


@contextmanager
def reporting_to(handler: Callable[[BaseException], None]) -> Iterator[None]:
    before, state.report = state.report, handler
    try:
        yield
    finally:
        state.report = before
