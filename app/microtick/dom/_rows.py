"""A keyed list: which rows come, go, move or get a new item. _lists.js makes the moves."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Iterator
from itertools import compress, count, filterfalse
from operator import attrgetter, is_, is_not, not_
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
_has_ended = attrgetter("_ended")


class Rows(Watcher):
    """Each step over all rows is a slice, a map() or a filter(), which run at C's speed."""

    __slots__ = ("_by_key", "_each", "_keys", "_parent", "_plan", "_rows", "_slot")

    _queue = render_queue

    def __init__(self, each: Each, parent: int, slot: int, plan: Plan) -> None:
        Watcher.__init__(self, None)
        self._each = each
        self._parent = parent
        self._slot = slot
        self._plan = plan
        self._keys: list[Any] = []  # in the page's order
        self._rows: list[Instance] = []  # the same order
        self._by_key: dict[object, Instance] = {}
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
        items, keys = self._track(self._read)
        old_keys, rows = self._keys, self._rows

        # Most edits leave both ends of a list alone, and only what is between them needs work.
        shorter = min(len(keys), len(old_keys))
        head = next(_differences(keys, old_keys), shorter)
        tail = min(next(_differences(reversed(keys), reversed(old_keys)), shorter), shorter - head)
        old, new = slice(head, len(old_keys) - tail), slice(head, len(keys) - tail)
        swapped = _has_ends_swapped(keys[new], old_keys[old])
        if swapped:
            kept, kept_items, leaving = rows[old], items[new], []
            kept[0], kept[-1] = kept[-1], kept[0]
        else:
            wanted = self._checked(keys, items, new, old_keys[old])
            kept_keys = list(filter(self._by_key.__contains__, wanted)) if rows else []
            kept = list(map(self._by_key.__getitem__, kept_keys))
            kept_items = list(map(wanted.__getitem__, kept_keys))
            leaving = list(filterfalse(wanted.__contains__, old_keys[old]))

        changed: list[tuple[Instance, Any]] = []
        by_identity = keys is items and self._each.equals is is_  # so the ends are unchanged
        if not by_identity:
            changed += self._changed(
                rows[:head] + rows[old.stop :], items[:head] + items[new.stop :]
            )
        if not (by_identity and swapped):
            changed += self._changed(kept, kept_items)

        # Nothing above has changed anything, so a bad key or `equals` leaves the list as it was.
        staying = rows[old]
        if leaving:
            staying = self._remove(leaving, staying)
        if kept != staying:
            ops.extend((ORDER, self._parent, self._slot, list(map(_id_of, kept))))
        rows[old] = kept
        self._keys = keys
        self._replace_items(changed)
        if len(kept) < new.stop - head:
            self._add(wanted, slice(head, head + len(kept)))
        if self._ended:  # by a row function or a clean-up
            self._end()

    def _checked(
        self, keys: list[Any], items: list[Any], new: slice, replaced: list[Any]
    ) -> dict[object, Any]:
        """The items in `new` by their keys, none of which may be a duplicate."""
        try:
            wanted = dict(zip(keys[new], items[new], strict=True))
        except TypeError:
            raise _bad_key(keys) from None
        if len(wanted) < new.stop - new.start:
            raise _bad_key(keys)
        if len(wanted) < len(keys):  # a key that has a row may only come from the replaced part
            fresh = filterfalse(set(replaced).__contains__, wanted)
            if any(map(self._by_key.__contains__, fresh)):
                raise _bad_key(keys)
        return wanted

    def _changed(self, rows: list[Instance], values: list[Any]) -> Iterable[tuple[Instance, Any]]:
        pairs = zip(rows, values, strict=True)
        if self._each.equals is None:
            return pairs
        return compress(pairs, map(not_, map(self._each.equals, map(_value_of, rows), values)))

    def _remove(self, keys: list[Any], among: list[Instance]) -> list[Instance]:
        """End the rows of `keys`, and return those of `among` that are left."""
        gone = list(map(self._by_key.pop, keys))
        if self._by_key:
            ops.extend((REMOVE, self._parent, self._slot, list(map(_id_of, gone))))
        else:
            ops.extend((CLEAR, self._parent, self._slot))
        for row in gone:
            row._end()
        return list(filterfalse(_has_ended, among))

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

    def _add(self, wanted: dict[object, Any], kept: slice) -> None:
        """Make a row for each wanted key that has none, among the rows in `kept`."""
        by_key, rows = self._by_key, []
        make: Callable[[Item], object] = self._each.row
        parent, slot = self._parent, self._slot
        by_rule = self._each.equals is None
        following = map(_id_of, self._rows[kept.start : kept.stop + 1])
        before = next(following, 0)
        owner = state.owner
        # Rows make many objects and no cycles. One collection after them does the work of dozens.
        collecting = gc.isenabled()
        gc.disable()
        try:
            for key, value in wanted.items():
                if before and key in by_key:
                    rows.append(by_key[key])
                    before = next(following, 0)
                    continue
                state.owner = row = Instance()
                row._item = item = Item()
                item._value = value
                item._stamp = stamp_of(value) if by_rule else 0
                item._targets = None
                item._valid = FOREVER
                item._slot = 0
                try:
                    row._build(make(item), parent, slot, before)
                except BaseException as error:  # it shows nothing, and is tried at the next change
                    ops.extend((REMOVE, parent, slot, [row._id]))  # it may be half built
                    row._end()
                    state.report(error)
                else:
                    by_key[key] = row
                    rows.append(row)
        finally:
            state.owner = owner
            if collecting:
                gc.enable()
        self._rows[kept] = rows
        if len(rows) < len(wanted):
            self._keys = list(filter(by_key.__contains__, self._keys))

    def _end(self) -> None:
        Watcher._end(self)
        rows = list(self._by_key.values())
        self._keys, self._rows = [], []
        self._by_key.clear()
        for row in rows:
            row._end()

    def _describe(self) -> str:
        return f"each({describe(self._each.row)})"


def _differences(these: Iterable[object], those: Iterable[object]) -> Iterator[int]:
    """The positions whose objects differ. Keys that are only equal are matched later, by hash."""
    return compress(count(), map(is_not, these, those))


def _has_ends_swapped(new: list[Any], old: list[Any]) -> bool:
    return (
        len(new) == len(old) > 1
        and new[0] is old[-1]
        and new[-1] is old[0]
        and all(map(is_, new[1:-1], old[1:-1]))
    )


def _bad_key(keys: list[Any]) -> Exception:
    seen: dict[object, int] = {}
    for position, key in enumerate(keys):
        try:
            first = seen.setdefault(key, position)
        except TypeError:
            return TypeError(
                f"each needs hashable keys, and item {position} has the key {key!r:.120}. "
                "Pass key=, a function from an item to its id."
            )
        if first != position:
            return ValueError(
                f"each got the duplicate key {key!r:.120}, for items {first} and {position}."
            )
    return ValueError("each got a key whose hash or equality changes.")
