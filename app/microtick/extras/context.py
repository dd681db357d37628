"""Context: a value that is handed down the tree of owners."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from ..dom import View
from ..dom._internal import view_of
from ..reactive._internal import (
    OnDispose,
    context_owner,
    current_owner,
    not_callable,
    run_with_owner,
)

T = TypeVar("T")


class Context(Generic[T]):
    """A value for all that is below `provide`. To let it change, provide a signal."""

    __slots__ = ("_default", "_values")

    def __init__(self, default: T) -> None:
        self._default = default
        self._values: dict[object, T] = {}  # by the hole that provides it

    def provide(self, value: T, content: Callable[[], object]) -> View:
        """A view of what `content` returns, in which `get` gives `value`."""
        if not callable(content):
            raise not_callable("Context.provide", content)

        def provided() -> View:
            hole = current_owner()
            self._values[hole] = value
            OnDispose(hole, partial(self._values.pop, hole))
            return view_of(run_with_owner(hole, content))

        return view_of(provided)

    def get(self) -> T:
        """The value of the nearest `provide` above, or the default."""
        start = context_owner()
        for owner in () if start is None else start._ancestors():
            if owner in self._values:
                return self._values[owner]
        return self._default

    def __repr__(self) -> str:
        return f"Context({self._default!r})"
