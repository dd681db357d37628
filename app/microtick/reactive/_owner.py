"""Lifetimes: who ends with whom, and running code outside the current reader."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol, Self, TypeVar

from ._errors import raise_all
from ._state import bursts, end_bursts, errors, look, state, take_errors

R = TypeVar("R")


class Owned(Protocol):
    def _end(self) -> None:
        """Stop for good. Never raises: errors go to the shared list."""


class Owner:
    """Something that other things end with."""

    __slots__ = ("__weakref__", "_children", "_ended", "_owner")

    _children: dict[Owned, None] | None  # an ordered set, made on first use
    _ended: bool
    _owner: Owner | None

    def __init__(self) -> None:
        self._children = None
        self._ended = False
        self._owner = owner = state.owner
        if owner is not None:
            owner._adopt(self)

    def _adopt(self, child: Owned) -> None:
        if self._children is None:
            self._children = {child: None}
        else:
            self._children[child] = None

    def _disown(self, child: Owned) -> None:
        if self._children:
            self._children.pop(child, None)

    def _end_children(self) -> None:
        while (children := self._children) is not None:
            self._children = None
            for child in reversed(children):
                child._end()

    def _end(self) -> None:
        self._ended = True
        if self._owner is not None:
            self._owner._disown(self)
            self._owner = None
        if self._children is not None:
            self._end_children()

    def dispose(self) -> None:
        """End this and all that it owns. Errors of clean-ups are raised after all have run."""
        since = len(errors)
        self._end()
        if len(errors) > since:
            raise_all(take_errors(since), "clean-ups")


class Scope(Owner):
    """Owns the effects, bindings, resources, timers and scopes made inside its `with` block."""

    __slots__ = ("_outer",)

    def __init__(self) -> None:
        super().__init__()
        self._outer: list[Owner | None] = []

    def __enter__(self) -> Self:
        if self._ended:
            raise RuntimeError("This Scope was disposed, and can own nothing more. Make a new one.")
        self._outer.append(state.owner)
        state.owner = self
        return self

    def __exit__(self, *_: object) -> None:
        state.owner = self._outer.pop()
        if self._ended:  # disposed inside its own block
            self.dispose()


class untracked:  # noqa: N801 - it reads as a function, like contextlib.suppress
    """Reads inside the `with` block subscribe to nothing."""

    __slots__ = ("_reader",)

    def __enter__(self) -> None:
        self._reader = reader = state.reader
        if reader is not None:
            state.reader = None
            state.busy += 1

    def __exit__(self, *_: object) -> None:
        if self._reader is not None:
            state.reader = self._reader
            state.busy -= 1
            look()


def call_as(owner: Owner | None, fn: Callable[..., R], *args: object) -> R:
    """Call `fn` untracked, with `owner` owning what it makes."""
    reader, outer = state.reader, state.owner
    state.owner = owner
    if reader is not None:
        state.reader = None
        state.busy += 1
    try:
        return fn(*args)
    finally:
        state.owner = outer
        if reader is not None:
            state.reader = reader
            state.busy -= 1
            state.looked = state.clock
            if bursts:
                end_bursts()
