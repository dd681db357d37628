"""Where a Context or an error boundary is looked up from, and where errors go."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from ._errors import raise_all
from ._state import errors, state, take_errors

R = TypeVar("R")

# An event handler runs with no owner, so its position in the tree is kept here. Its tasks and
# timers inherit the variable.
handler_position: ContextVar[Any] = ContextVar("microtick owner", default=None)

error_handlers: dict[Any, Callable[[Exception], object]] = {}  # each handles its owner's subtree


def run_in_context(owner: Any, fn: Callable[..., R], *args: object) -> R:
    """Call `fn`, with lookups of contexts and boundaries starting at `owner`."""
    token = handler_position.set(owner)
    try:
        return fn(*args)
    finally:
        handler_position.reset(token)


def context_owner() -> Any:
    """The node from which the running code looks up contexts and boundaries, or None."""
    if state.owner is not None:
        return state.owner
    return handler_position.get() if state.reader is None else state.reader._created_in


def is_caught(error: BaseException, owner: Any) -> bool:
    """Give `error` to the nearest handler at or above `owner`. Return whether there was one."""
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
    """Give an error to the nearest handler, or keep it for the flush or mount to raise later."""
    if not is_caught(error, owner):
        errors.append(error)


class DeferredErrors:
    """The errors that are deferred after this object is created."""

    def __init__(self) -> None:
        self._since = len(errors)

    def raise_all(self, what: str) -> None:
        raise_all(take_errors(self._since), what)

    def report_all(self) -> None:
        for error in take_errors(self._since):
            state.report(error)
