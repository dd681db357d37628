"""Watcher: a leaf of the graph, which runs from a queue. The base of effects, bindings, holes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Literal

from ._graph import FOREVER, Readable, mark, prune, targets_in
from ._items import Item
from ._owner import Owner
from ._signal import Signal
from ._state import bursts, effect_queue, end_bursts, render_queue, state, sync_queue

_QUEUES = {"sync": sync_queue, "render": render_queue, "effect": effect_queue}


class Watcher(Owner):
    """Reads one function, Signal or Item, and is run when what it read has changed."""

    __slots__ = ("_cursor", "_edges", "_fn", "_order", "_targets", "_valid")

    _queue: ClassVar[list[Any]]
    _fn: Any  # None if it reads a Signal or an Item, whose one edge needs no tracking

    def __init_subclass__(
        cls, queue: Literal["sync", "render", "effect"] | None = None, **options: object
    ) -> None:
        """`queue` says when it runs: during the write, before the patch, or after the patch."""
        super().__init_subclass__(**options)
        if queue is not None:
            cls._queue = _QUEUES[queue]

    def __init__(self, owner: Owner | None, source: Callable[[], object] | Readable[Any]) -> None:
        # Owner.__init__, inline: a row makes several watchers, and the call is a fifth of each.
        self._children = None
        self._disposed = False
        self._owner = owner
        if owner is not None:
            if owner._children is None:
                owner._children = {self: None}
            else:
                owner._children[self] = None
        self._cursor = 0
        self._valid = FOREVER
        self._targets = True  # as with a computed, its edges are subscribed unless None
        self._order = state.order = state.order - 1
        if type(source) is Signal or type(source) is Item:
            if source._stamp is None:
                source._track()  # type: ignore[union-attr]
            self._fn = None
            self._edges: list[Any] = [source, None, None]
            state.last_read = state.clock
            targets = source._targets
            if targets is None:
                source._targets = self
            elif type(targets) is dict:
                targets[self] = 1
            else:
                source._targets = {targets: 1, self: 1}
        else:
            self._fn = source
            self._edges = [None]

    def _run(self) -> None:
        raise NotImplementedError

    def _describe(self) -> str:
        raise NotImplementedError

    def _function(self) -> object:
        """The function that it reads, or None if it reads a Signal or an Item."""
        return self._fn

    def _read(self) -> Any:
        """Read the source. Its reads become the edges, and what it creates the children."""
        if self._fn is None:
            edges = self._edges
            edges[1] = edges[0]._stamp
            return edges[0]._value
        reader, owner = state.reader, state.owner
        state.last_read = state.clock
        if bursts:
            end_bursts()
        state.reader = state.owner = self
        self._cursor = 0
        try:
            value = self._fn()
            if type(value) is str or value is None or type(value) is int:
                return value
            return self._resolve(value)
        finally:
            state.reader = reader
            state.owner = owner
            if self._disposed:  # by its own run
                self._dispose_again()
            elif self._edges[self._cursor] is not None:
                prune(self)

    def _resolve(self, value: Any) -> object:
        """Convert a result that is not a str, an int or None, while reads are still tracked."""
        return value

    def _dispose_again(self) -> None:
        """After a run that disposed its own watcher, drop what it went on to read or create."""
        self._edges[:] = (None,)
        self._dispose()

    def _update(self) -> None:
        """Run, if a source has really changed."""
        state.last_read = state.clock
        if bursts:
            end_bursts()
        self._valid = FOREVER
        edges = self._edges
        at = 0
        while (source := edges[at]) is not None:
            if source._valid < state.clock:
                source._refresh()
                if self._disposed:
                    return
            if source._stamp != edges[at + 1]:
                self._run()
                return
            at += 2

    def _run_again(self) -> None:
        """Run in the next flush, even if no source has changed."""
        if self._edges[0] is not None:
            self._edges[1] = None
            mark(self)

    @classmethod
    def _run_readers_again(cls, source: Readable[Any]) -> None:
        """`_run_again` for each watcher of this class that reads `source` directly."""
        for target in [*targets_in(source._targets)]:
            if type(target) is cls:
                target._run_again()

    def _skip_run(self) -> None:
        """Leave the queue without running, ready for the next change."""
        for source in self._edges[:-1:2]:
            if source._valid < state.clock:
                source._refresh()
        self._valid = FOREVER
