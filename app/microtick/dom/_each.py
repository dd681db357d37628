"""A keyed list: which rows come, go, move or get a new item. _lists.js makes the moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import compress, filterfalse
from operator import attrgetter, not_
from typing import Any

from ..reactive._errors import describe
from ..reactive._graph import FOREVER, Watcher, mark
from ..reactive._stamps import stamp_of
from ..reactive._state import errors, render_queue, state
from ._instances import Instance, Item, report
from ._patch import CLEAR, ORDER, REMOVE, ops
from ._views import Each, Plan

_id_of = attrgetter("_id")
_value_of = attrgetter("_item._value")


class Rows(Watcher):
    __slots__ = ("_each", "_parent", "_plan", "_rows", "_slot")

    _queue = render_queue

    def __init__(self, each: Each, parent: int, slot: int, plan: Plan) -> None:
        Watcher.__init__(self, None)
        self._each = each
        self._parent = parent
        self._slot = slot
        self._plan = plan
        self._rows: dict[object, Instance] = {}  # in the page's order
        try:
            self._run()
        except Exception as error:
            errors.append(error)  # for the mount or the flush to raise

    def _read(self) -> tuple[list[Any], list[Any]]:
        try:
            source = self._each.read()
            items = [] if source is None else list(source)
        except Exception as error:
            report(error, self._plan)
            items = []
        return items, items if self._each.key is None else list(map(self._each.key, items))

    def _run(self) -> None:
        self._end_children()
        wanted = _by_key(*self._track(self._read))
        old = self._rows
        where = (self._parent, self._slot)

        # The steps over all rows are map() and filter(), which run at C's speed.
        kept_keys = list(filter(old.__contains__, wanted)) if old else []
        kept = list(map(old.__getitem__, kept_keys))
        changed = self._changed(kept, list(map(wanted.__getitem__, kept_keys)))
        if len(kept) < len(old):
            gone = list(map(old.pop, list(filterfalse(wanted.__contains__, old))))
            ops.extend((REMOVE, *where, list(map(_id_of, gone))) if kept else (CLEAR, *where))
            for row in gone:
                row._end()
        if kept != list(old.values()):
            ops.extend((ORDER, *where, list(map(_id_of, kept))))
            self._rows = dict(zip(kept_keys, kept, strict=True))
        self._replace_items(changed)
        if len(kept) < len(wanted):
            self._add(wanted, kept)

    def _changed(self, rows: list[Instance], values: list[Any]) -> list[tuple[Instance, Any]]:
        pairs: Iterable[tuple[Instance, Any]] = zip(rows, values, strict=True)
        if self._each.equals is not None:
            pairs = compress(pairs, map(not_, map(self._each.equals, map(_value_of, rows), values)))
        return list(pairs)

    def _replace_items(self, changed: list[tuple[Instance, Any]]) -> None:
        by_rule = self._each.equals is None
        woken: list[Any] = []
        for row, value in changed:
            item = row._item
            stamp = stamp_of(value) if by_rule else object()
            if stamp != item._stamp:
                item._value = value
                item._stamp = stamp
                if item._targets:
                    woken += item._targets
        if changed:
            state.clock += 1.0
            mark(woken)

    def _add(self, wanted: dict[object, Any], kept: list[Instance]) -> None:
        old, rows = self._rows, {}
        make: Callable[[Item], object] = self._each.row
        parent, slot = self._parent, self._slot
        following = map(_id_of, kept)
        before = next(following, 0)
        owner = state.owner
        try:
            for key, value in wanted.items():
                if before and key in old:
                    rows[key] = old[key]
                    before = next(following, 0)
                    continue
                rows[key] = state.owner = row = Instance()
                row._item = item = Item()
                item._value = value
                item._stamp = stamp_of(value)
                item._targets = None
                item._valid = FOREVER
                item._slot = 0
                try:
                    row._build(make(item), parent, slot, before)
                except Exception as error:  # it shows nothing, and is tried at the next change
                    rows.pop(key)._end()
                    ops.extend((REMOVE, parent, slot, [row._id]))  # it may be half built
                    state.report(error)
        finally:
            state.owner = owner
            self._rows = rows
            if self._ended:  # by a row function
                self._end()

    def _end(self) -> None:
        Watcher._end(self)
        rows, self._rows = self._rows, {}
        for row in rows.values():
            row._end()

    def _describe(self) -> str:
        return f"each({describe(self._each.row)})"


def _by_key(items: list[Any], keys: list[Any]) -> dict[object, Any]:
    try:
        wanted = dict(zip(keys, items, strict=True))
    except TypeError:
        wanted = {}
    if len(wanted) == len(keys):
        return wanted
    seen: dict[object, int] = {}
    for position, key in enumerate(keys):
        try:
            first = seen.setdefault(key, position)
        except TypeError:
            raise TypeError(
                f"each needs hashable keys, and item {position} has the key {key!r:.120}. "
                "Pass key=, a function from an item to its id."
            ) from None
        if first != position:
            raise ValueError(
                f"each got the duplicate key {key!r:.120}, for items {first} and {position}."
            )
    raise AssertionError("a key's hash or equality is not stable")
