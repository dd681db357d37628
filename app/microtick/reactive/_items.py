"""Item: the read-only signal that a row gets. Its list writes many at once."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from ._graph import FOREVER, Readable, mark
from ._stamps import stamp_of
from ._state import state


class Item(Readable[Any]):
    __slots__ = ()

    if not TYPE_CHECKING:
        value = Readable.value  # its own, for `observing` to wrap

    def __init__(self, value: object, stamped: bool) -> None:
        """`stamped`: whether stamps tell a change. If not, the list has an `equals` of its own."""
        self._value = value
        self._stamp = stamp_of(value) if stamped else 0
        self._targets = None
        self._valid = FOREVER
        self._edge_at = 0

    def __repr__(self) -> str:
        return f"<item {self._value!r}>"


value_of = attrgetter("_value")  # an untracked read, at C's speed


def write_items(writes: Iterable[tuple[Item, object]], stamped: bool) -> None:
    woken: list[Any] = []
    changed = False
    for item, value in writes:
        stamp = stamp_of(value) if stamped else object()
        if stamp != item._stamp:
            changed = True
            item._value = value
            item._stamp = stamp
            if item._targets:
                woken += item._targets
    if changed:
        state.clock += 1.0
        mark(woken)
