"""Runs an event's handler apart from whatever Python is doing."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ._context import handler_position, report_error
from ._owner import run_with_owner
from ._state import state


def as_entry_point(
    fn: Callable[..., object],
    owner: Any,
    convert: Callable[[Any], object] | None,
    on_result: Callable[[object], object],
) -> Callable[..., None]:
    """`fn` as an event's handler: untracked, with no owner, in the context of `owner`.

    Its errors are reported. It gets `convert(event)`, or without `convert` nothing. This is one
    function because it runs for every event.
    """
    enter, leave = handler_position.set, handler_position.reset

    def call_handler(event: object = None) -> None:
        if state.owner is not None or state.reader is not None:  # Python has dispatched the event
            return run_with_owner(None, call_handler, event)
        token = enter(owner)
        try:
            result = fn() if convert is None else fn(convert(event))
            if result is not None:
                on_result(result)
        except BaseException as error:
            report_error(error, owner)
        finally:
            leave(token)

    return call_handler
