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


class MutableItems(set["Item"]):
    """A list's tracked items whose values may change in place."""

    __slots__ = ("read_later", "written_at")

    def __init__(self) -> None:
        self.written_at = 0.0  # the clock when the list last changed
        # Their readers may have seen a change in place that was undone afterwards.
        self.read_later: set[Item] = set()


class Item(Readable[Any]):
    __slots__ = ("_mutable",)

    def __init__(self, value: object, mutable: MutableItems | None) -> None:
        """`mutable` is None if the list has `equals`."""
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
        if type(self._value) is dict:  # the commonest item, which needs no two stamps to tell
            self._stamp = object()
            self._mutable.add(self)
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
            if (mutable := self._mutable) is not None and mutable.written_at != state.clock:
                mutable.read_later.add(self)
            return _read(self)

    def __repr__(self) -> str:
        return f"<item {self._value!r}>"

    @staticmethod
    def _values_of(items: Iterable[Item]) -> list[Any]:
        """`peek()` of each item, without a Python call for each."""
        return list(map(_value_of, items))

    @staticmethod
    def _write_all(
        writes: Iterable[tuple[Item, object]],
        mutable: MutableItems | None,
        changed_in_place: Iterable[Item] | None,
    ) -> None:
        """Give items their new values. If `changed_in_place` is None, all of `mutable` count."""
        changed: list[Item] = []
        for item, value in writes:
            item._value = value
            if (before := item._stamp) is not None:
                item._take_stamp()
                if item._stamp != before:
                    changed.append(item)
        if mutable:
            stamp = object()
            suspects: set[Item] = mutable
            if changed_in_place is not None:
                suspects = mutable & mutable.read_later.union(changed_in_place)
            for item in suspects:
                item._stamp = stamp
            changed += suspects
        if changed:
            state.clock += 1.0
        if mutable is not None:
            mutable.written_at = state.clock
            mutable.read_later.clear()
        woken: dict[Any, int] = {}
        for item in changed:
            if type(targets := item._targets) is dict:
                woken |= targets
            elif targets is not None:
                woken[targets] = 1
        if woken:
            mark(woken)
