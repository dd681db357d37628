"""Calls a user's event handler."""

from __future__ import annotations

from collections.abc import Callable

from ..reactive._internal import run_with_owner
from ._callbacks import call_and_report, wants_argument
from ._objects import from_javascript


def call_handler(fn: Callable[..., object], event: object) -> None:
    """Call an event's handler, with no owner, and report what it raises."""
    args = (from_javascript(event),) if wants_argument(fn) else ()
    run_with_owner(None, call_and_report, fn, args)
