"""selector: whether a key is the chosen one, at a cost that does not grow with the keys."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable
from typing import Any

from ._graph import FOREVER, Readable, mark
from ._resource import Live, getter_for
from ._state import state
from ._watcher import Watcher

_MIN_KEYS_TO_SWEEP = 64


class _Key(Readable[bool]):
    """What the readers of one key subscribe to. Its value is its stamp."""

    __slots__ = ()

    def __init__(self, chosen: bool) -> None:
        self._value = self._stamp = chosen
        self._targets = None
        self._valid = FOREVER
        self._edge_at = 0


class _Selector(Watcher, queue="sync"):
    """Runs during each write of its source, so that no reader of a key is ever out of date."""

    __slots__ = ("_chosen", "_keys", "_source", "_sweep_at")

    def __init__(self, read: Callable[[], Hashable]) -> None:
        Watcher.__init__(self, state.owner, read)
        self._source = read
        self._keys: dict[Hashable, _Key] = {}
        self._sweep_at = _MIN_KEYS_TO_SWEEP
        self._chosen: tuple[Hashable, ...] = ()  # empty while the source fails
        self._run()

    def _run(self) -> None:
        self._dispose_children()
        before, keys = self._chosen, self._keys
        try:
            hash(value := self._read())
            self._chosen = (value,)
        except Exception:  # each reader will get the error by reading the source itself
            self._chosen = ()
        if not self._chosen:
            self._invalidate_keys()
        elif before != self._chosen:
            self._write([keys[key] for key in before if key in keys], False)
            self._write([keys[key] for key in self._chosen if key in keys], True)

    def _write(self, nodes: list[_Key], stamp: object) -> None:
        for node in nodes:
            node._value = node._stamp = stamp
            state.clock += 1.0
            if node._targets is not None:
                mark(node._targets)

    def _invalidate_keys(self) -> None:
        """Have every reader run again, and read the source itself."""
        self._write(list(self._keys.values()), object())
        self._keys.clear()

    def _on_dispose(self) -> None:
        self._chosen = ()
        self._invalidate_keys()

    def is_chosen(self, key: Hashable) -> bool:
        if not self._chosen or self._valid != FOREVER:
            return bool(self._source() == key)
        if (node := self._keys.get(key)) is None:
            if state.reader is None:
                return key in self._chosen
            if len(self._keys) > self._sweep_at:
                self._sweep()
            node = self._keys[key] = _Key(key in self._chosen)
        return node.value

    def _sweep(self) -> None:
        """Drop the keys that nothing reads. Weak references would cost each row more."""
        counts = dict(zip(self._keys, map(sys.getrefcount, self._keys.values()), strict=True))
        [unreferenced] = map(sys.getrefcount, {0: object()}.values())
        self._keys = {key: node for key, node in self._keys.items() if counts[key] > unreferenced}
        self._sweep_at = max(_MIN_KEYS_TO_SWEEP, 2 * len(self._keys))

    def _describe(self) -> str:
        return "a selector"


def selector(source: Live[Any]) -> Callable[[Hashable], bool]:
    """A function that says whether its argument is the source's value, as a tracked read.

    A change of the source wakes only the readers of its old and its new value.
    """
    return _Selector(getter_for(source, "The source of selector")).is_chosen
