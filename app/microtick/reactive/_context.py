"""Where in the tree of owners code is running, and who catches an error from there."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from ._errors import raise_all
from ._state import errors, state, take_errors

R = TypeVar("R")

# For code that has no owner, as a handler has none. Its tasks and timers inherit this.
_context_owner: ContextVar[Any] = ContextVar("microtick owner", default=None)

error_handlers: dict[Any, Callable[[Exception], object]] = {}  # by owner, for all below it


def run_in_context(owner: Any, fn: Callable[..., R], *args: object) -> R:
    token = _context_owner.set(owner)
    try:
        return fn(*args)
    finally:
        _context_owner.reset(token)


def context_owner() -> Any:
    if state.owner is not None:
        return state.owner
    return _context_owner.get() if state.reader is None else state.reader._created_in


def is_caught(error: BaseException, owner: Any) -> bool:
    if error_handlers and owner is not None and isinstance(error, Exception):
        for above in owner._ancestors():
            if above in error_handlers:
                error_handlers[above](error)
                return True
    return False


def report_error(error: BaseException, owner: Any = None) -> None:
    """Give an error that has no caller to the nearest handler above `owner`, or else show it."""
    if not is_caught(error, owner):
        state.report(error)


def defer_error(error: BaseException, owner: Any = None) -> None:
    """As `report_error`, but the current flush or mount raises an uncaught error when it is done."""
    if not is_caught(error, owner):
        errors.append(error)


class DeferredErrors:
    """The errors that are held from now on."""

    def __init__(self) -> None:
        self._since = len(errors)

    def raise_all(self, what: str) -> None:
        raise_all(take_errors(self._since), what)

    def report_all(self) -> None:
        for error in take_errors(self._since):
            state.report(error)
