"""Where in the tree of owners code is running, and who catches an error from there."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, TypeVar

from ._state import state

R = TypeVar("R")

# For code that has no owner, as a handler has none. Its tasks and timers inherit this.
_place: ContextVar[Any] = ContextVar("microtick place", default=None)

catchers: dict[Any, Callable[[Exception], object]] = {}  # by owner, for all below it


def call_at(owner: Any, fn: Callable[..., R], *args: object) -> R:
    token = _place.set(owner)
    try:
        return fn(*args)
    finally:
        _place.reset(token)


def current_place() -> Any:
    if state.owner is not None:
        return state.owner
    return _place.get() if state.reader is None else state.reader._made_in


def upwards(owner: Any) -> Iterator[Any]:
    while owner is not None:
        yield owner
        owner = owner._owner


def is_caught(error: BaseException, owner: Any) -> bool:
    if catchers and isinstance(error, Exception):
        for above in upwards(owner):
            if above in catchers:
                catchers[above](error)
                return True
    return False


def report_at(owner: Any, error: BaseException) -> None:
    if not is_caught(error, owner):
        state.report(error)
