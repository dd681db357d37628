"""The dependency graph: a write pushes marks down, a read pulls values up.

A *source* is read (a signal or a computed). A *target* reads (a computed or a watcher).

- A target lists its edges in reading order, flat: `[source, stamp, source, stamp, None]`. A run
  that reads what the last one read only moves a cursor along them, and allocates nothing.
- A source knows only its *watched* targets: those that lead to a live watcher. So nothing holds
  an unwatched computed, which checks its edges instead whenever the clock has moved.
- A node is current if `_valid >= state.clock`. A watched one is valid for ever, until marked.
- If a watched computed is stale, its targets are stale too. Marking stops at the first.
- No walk recurses, since chains are longer than the browser's stack.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, ClassVar, Generic, TypeVar

from ._state import effect_queue, render_queue, state, sync_queue

T_co = TypeVar("T_co", covariant=True)

FOREVER = float("inf")
STALE = 0.0


class Readable(Generic[T_co]):
    """A value that can be tracked: a Signal, a Computed, or the item of a row."""

    __slots__ = ("__weakref__", "_edge_at", "_stamp", "_targets", "_valid", "_value")

    _derived: ClassVar[bool] = False  # whether it has edges of its own

    _value: Any
    _stamp: object
    _valid: float
    # None; or its one target, if that has one edge to it; or a dict of targets with their numbers
    # of edges. Most have one, and a dict for it would make the graph a third larger.
    _targets: Any
    _edge_at: int  # its index in its last reader's edges, to detect a repeated read cheaply

    @property
    def value(self) -> T_co:
        """The value. Reading it in a computed, an effect or a hole subscribes to it."""
        reader = state.reader
        if reader is not None:
            edges = reader._edges
            at = reader._cursor
            if edges[at] is self:
                edges[at + 1] = self._stamp
                reader._cursor = at + 2
                self._edge_at = at
            elif self._edge_at >= at or edges[self._edge_at] is not self:
                link(self, reader)
        return self._value  # type: ignore[no-any-return]

    def peek(self) -> T_co:
        """The value, without subscribing."""
        return self._value  # type: ignore[no-any-return]


def targets_in(targets: Any) -> Collection[Any]:
    """The targets in a source's `_targets`, in any of its three forms."""
    return () if targets is None else targets if type(targets) is dict else (targets,)


def link(source: Readable[Any], target: Any) -> None:
    """Add an edge at the target's cursor. The edge that was there moves to the end."""
    edges = target._edges
    at = target._cursor
    if edges[at] is not None:
        edges[-1] = edges[at]
    edges += (None, None)
    edges[at] = source
    edges[at + 1] = source._stamp
    target._cursor = at + 2
    source._edge_at = at
    if target._targets is None:
        return
    targets = source._targets
    if targets is not None:
        if type(targets) is not dict:
            targets = source._targets = {targets: 1}
        targets[target] = targets.get(target, 0) + 1
    else:
        source._targets = target
        if source._valid != FOREVER:
            # A computed got its first watcher, and so may all that it reads. This is inline
            # because a RecursionError between the steps would leave an edge half made.
            work: list[Any] = [source]
            for node in work:
                if node._valid >= state.clock:
                    node._valid = FOREVER
                edges = node._edges
                at = 0
                while (above := edges[at]) is not None:
                    at += 2
                    targets = above._targets
                    if targets is not None:
                        if type(targets) is not dict:
                            targets = above._targets = {targets: 1}
                        targets[node] = targets.get(node, 0) + 1
                    else:
                        above._targets = node
                        if above._valid != FOREVER:
                            work.append(above)
    if source._valid != FOREVER:  # it wrote a signal as it ran, so it must be checked again
        mark(target)


def prune(target: Any) -> None:
    """Drop the edges from the cursor on: those that the last run did not read."""
    own = edges = target._edges
    end = at = target._cursor
    source = edges[at]
    edges[at] = None  # at once, since a cycle may lead back here
    if target._targets is not None:
        unwatched = []
        while True:
            while source is not None:
                targets = source._targets
                if targets is not target and (count := targets.pop(target)) > 1:
                    targets[target] = count - 1
                elif targets is target or not targets:
                    source._targets = None
                    if source._derived:
                        if source._valid == FOREVER:
                            source._valid = state.clock
                        unwatched.append(source)
                at += 2
                source = edges[at]
            if not unwatched:
                break
            target = unwatched.pop()
            edges = target._edges
            at = 0
            source = edges[0]
    del own[end:-1]


def with_dependencies(sources: list[Any]) -> list[Any]:
    """`sources`, and everything that the computeds among them depend on, transitively."""
    found = {id(source): source for source in sources}
    work = list(found.values())
    for node in work:
        if node._derived:
            above = {id(edge): edge for edge in node._edges[:-1:2] if id(edge) not in found}
            found |= above
            work += above.values()
    return work


def mark(targets: Any) -> None:
    """Mark a target, or a dict of targets, and all downstream as stale. Queue the watchers."""
    forks = []
    while True:
        for target in targets if type(targets) is dict else (targets,):
            while target._valid == FOREVER:
                target._valid = STALE
                queue = target._queue
                if queue is not None:
                    queue.append(target)
                    break
                target = target._targets
                if type(target) is dict:
                    forks.append(target)
                    break
        if not forks:
            break
        targets = forks.pop()
    if not state.scheduled and (render_queue or effect_queue or sync_queue):
        state.scheduled = state.schedule()
