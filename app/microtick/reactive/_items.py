"""Item: the read-only signal that a row gets. Its list writes many at once.

Most rows read their item once, and untracked. So an item has no stamp until its first tracked
read, and a change of the list looks only at items that hold another object, or that are both
tracked and mutable.
"""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from ._graph import FOREVER, Readable, mark
from ._stamps import stamp_of
from ._state import state

_value_of = attrgetter("_value")
_read = vars(Readable)["value"].fget


class Item(Readable[Any]):
    __slots__ = ("_mutable",)

    def __init__(self, value: object, mutable: set[Item] | None) -> None:
        """`mutable` is the list's set of tracked, mutable items, or None if it has `equals`."""
        self._value = value
        self._stamp = self._targets = None
        self._mutable = mutable

    def _track(self) -> None:
        self._valid = FOREVER
        self._edge_at = 0
        self._take_stamp()

    def _take_stamp(self) -> None:
        if self._mutable is None:
            self._stamp = object()
            return
        self._stamp = stamp = stamp_of(self._value)
        if stamp is not self._value and stamp != stamp_of(self._value):
            self._mutable.add(self)
        else:
            self._mutable.discard(self)

    if not TYPE_CHECKING:

        @property
        def value(self):
            if state.reader is None:
                return self._value
            if self._stamp is None:
                self._track()
            return _read(self)

    def __repr__(self) -> str:
        return f"<item {self._value!r}>"

    @staticmethod
    def _values_of(items: Iterable[Item]) -> list[Any]:
        """`peek()` of each item, without a Python call for each."""
        return list(map(_value_of, items))

    @staticmethod
    def _write_all(writes: Iterable[tuple[Item, object]], mutable: set[Item] | None) -> None:
        """Give items their new values. Those in `mutable` count as changed in any case."""
        changed: list[Item] = []
        for item, value in writes:
            item._value = value
            if (before := item._stamp) is not None:
                item._take_stamp()
                if item._stamp != before:
                    changed.append(item)
        if mutable:
            stamp = object()
            for item in mutable:
                item._stamp = stamp
            changed += mutable
        state.clock += 1.0
        woken: dict[Any, int] = {}
        for item in changed:
            if type(targets := item._targets) is dict:
                woken |= targets
            elif targets is not None:
                woken[targets] = 1
        if woken:
            mark(woken)
