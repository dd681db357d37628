"""The tree of owners: what is disposed with what, and running code under a given owner.

Scopes, effects, resources, bindings, timers, mounts, views, holes, lists and rows are its nodes. A
node's children are always disposed before the node, the newest first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Self, TypeVar

from ._context import error_handlers
from ._errors import raise_all
from ._graph import prune
from ._state import begin_reading, bursts, end_bursts, errors, state, take_errors

R = TypeVar("R")


class Owner:
    """A node of the tree."""

    __slots__ = ("__weakref__", "_children", "_disposed", "_owner")

    _children: dict[Owner, None] | None  # an ordered set, made on first use
    _disposed: bool
    _owner: Owner | None

    _targets: Any = None  # True on a watcher whose edges are subscribed
    # An optional method, called after the children are disposed. It must not raise. It is called
    # again if the node is disposed again.
    _on_dispose: Any = None

    def __init__(self, owner: Owner | None) -> None:
        self._children = None
        self._disposed = False
        self._owner = owner
        if owner is not None:
            if owner._children is None:
                owner._children = {self: None}
            else:
                owner._children[self] = None

    def _move_to(self, owner: Owner | None) -> None:
        """Become the newest child of `owner`, or a root."""
        if self._owner is not None and self._owner._children:
            self._owner._children.pop(self, None)
        self._owner = owner
        if owner is not None:
            owner._children = owner._children or {}
            owner._children[self] = None

    def _replace(self, earlier: Owner) -> None:
        """Dispose `earlier`. If that would dispose this node too, move to `earlier`'s owner."""
        owner, outer = self._owner, earlier._owner
        self._move_to(None)
        earlier._dispose()
        self._move_to(outer if owner is not None and owner._disposed else owner)

    def _ancestors(self) -> Iterator[Owner]:
        """This node, then its owner, and so on up to the root."""
        node: Owner | None = self
        while node is not None:
            yield node
            node = node._owner

    def _catch_errors(self, handler: Callable[[Exception], object]) -> None:
        """Send `handler` the errors from below this node, until its children are disposed."""
        error_handlers[self] = handler
        OnDispose(self, partial(error_handlers.pop, self))

    def _only_child(self) -> Owner | None:
        children = self._children
        return next(iter(children)) if children and len(children) == 1 else None

    def _call(self, fn: Callable[[Any], R], argument: object) -> R:
        """`run_with_owner` at a third of the cost, for callers that are not tracking reads."""
        outer, state.owner = state.owner, self
        try:
            return fn(argument)
        finally:
            state.owner = outer

    def _run_inside(self, fn: Callable[..., R], *args: object) -> R:
        """As `run_with_owner`. If `fn` disposes this node, whatever it creates afterwards is
        disposed when it returns.
        """
        try:
            return run_with_owner(self, fn, *args)
        finally:
            if self._disposed:
                self.dispose()

    def _dispose_children(self) -> None:
        while (children := self._children) is not None:
            self._children = None
            dispose_all([*children])

    def _dispose(self) -> None:
        """As `dispose`, but errors of clean-ups are deferred, for a flush or a caller to raise."""
        dispose_all([self])

    @staticmethod
    def _dispose_all(nodes: list[Any]) -> None:
        """`_dispose` for many nodes, the last first, without a call for each."""
        dispose_all(nodes)

    def dispose(self) -> None:
        """Dispose this and all that it owns. Errors of clean-ups are raised after all have run."""
        since = len(errors)
        dispose_all([self])
        if len(errors) > since:
            raise_all(take_errors(since), "clean-ups")


def dispose_all(nodes: list[Any]) -> None:
    """Dispose `nodes` and their descendants, the last first.

    The list is used as the stack, because a tree can be deeper than the call stack.
    """
    while nodes:
        node = nodes.pop()
        node._disposed = True
        if node._targets is not None:  # on the way down, so that no clean-up below can wake it
            node._cursor = 0
            prune(node)
            node._targets = None
        if (children := node._children) is not None:
            node._children = None
            nodes.append(node)
            for child in children:
                # Most are holes with one edge to a signal, and nothing to run. Ending those here
                # saves a third of the time that disposing rows takes.
                if (
                    child._targets is None
                    or child._on_dispose is not None
                    or child._children is not None
                    or len(edges := child._edges) != 3
                    or (source := edges[0])._derived
                ):
                    nodes.append(child)
                    continue
                child._disposed = True
                child._targets = child._owner = None
                child._cursor = 0
                del edges[:2]
                if (targets := source._targets) is child or len(targets) == 1:
                    source._targets = None
                else:
                    del targets[child]
            if nodes[-1] is not node:
                continue
            nodes.pop()
        if (owner := node._owner) is not None:
            node._owner = None
            if owner._children:
                owner._children.pop(node, None)
        if (finish := node._on_dispose) is not None:
            finish()


class OnDispose(Owner):
    """A leaf that calls a function when its owner is disposed."""

    __slots__ = ("_fn",)

    def __init__(self, owner: Owner | None, fn: Callable[[], object]) -> None:
        super().__init__(owner)
        self._fn: Callable[[], object] | None = fn

    def _on_dispose(self) -> None:
        fn, self._fn = self._fn, None
        if fn is not None:
            fn()


class Scope(Owner):
    """Owns the effects, bindings, resources, timers and scopes made inside its `with` block."""

    __slots__ = ("_outer",)

    def __init__(self) -> None:
        super().__init__(state.owner)
        self._outer: list[Owner | None] = []

    def __enter__(self) -> Self:
        if self._disposed:
            raise RuntimeError("This Scope was disposed, and can own nothing more. Make a new one.")
        self._outer.append(state.owner)
        state.owner = self
        return self

    def __exit__(self, *_: object) -> None:
        state.owner = self._outer.pop()
        if self._disposed:  # disposed inside its own block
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
            begin_reading()


def current_owner() -> Owner | None:
    owner: Owner | None = state.owner
    return owner


def run_with_owner(owner: Owner | None, fn: Callable[..., R], *args: object) -> R:
    """Call `fn` untracked. `owner` owns whatever it creates."""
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
            state.last_read = state.clock
            if bursts:
                end_bursts()
