"""Turns a user's function into an event's listener."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..reactive._internal import as_entry_point
from ._callbacks import start_if_coroutine, wants_argument
from ._objects import from_javascript


def listener_for(fn: Callable[..., object], owner: object) -> tuple[Callable[..., None], bool]:
    """A function for JavaScript to call, and whether that needs a proxy of the event."""
    wants_event = wants_argument(fn)
    convert: Any = from_javascript if wants_event else None
    return as_entry_point(fn, owner, convert, start_if_coroutine), wants_event
