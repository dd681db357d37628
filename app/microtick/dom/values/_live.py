"""Which of a hole's values are live, and how to read them."""

from __future__ import annotations

from functools import partial
from types import FunctionType
from typing import Any

from ...reactive import Readable, Resource, Signal
from ...reactive._internal import Item


def is_live(value: object) -> bool:
    return isinstance(value, (Readable, Resource)) or (
        callable(value) and not isinstance(value, type)
    )


def source_of(value: Any) -> Any:
    """What a watcher reads to follow `value`, or None if that is not live."""
    kind = type(value)
    if kind is FunctionType or kind is Signal or kind is Item:
        return value
    return partial(current, value) if is_live(value) else None


def current(value: Any) -> Any:
    """The current value of a hole's content."""
    if isinstance(value, (Readable, Resource)):
        return value.value
    return value() if is_live(value) else value
