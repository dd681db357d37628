"""A keyed list in the page: applies the edits of _diff.py to rows. _lists.js makes the moves."""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import partial
from itertools import compress, count
from operator import attrgetter, is_not, not_
from typing import Any

from ...reactive._internal import (
    Item,
    MutableItems,
    Owner,
    Watcher,
    defer_error,
    describe,
    report_error,
)
from .._codes import CLEAR, MOVE, ORDER, REMOVE
from ..instances._instances import Instance
from ..patch._patch import emit, new_id
from ..templates._part import Part, report_in
from ..templates._views import Each
from ..values._collections import to_list
from ._contents import Contents, contents_of, contents_of_dicts
from ._diff import Edits, diff

_id_of = attrgetter("_id")
_item_of = attrgetter("_item")


class _Row(Instance):
    __slots__ = ("_item",)

    _item: Item


class ListSource(Watcher, queue="render"):
    """Reads the items and their keys for its owner, the list."""

    __slots__ = ()

    _owner: Any

    def _run(self) -> None:
        if self._children is not None:
            self._dispose_children()
        values, keys = self._read()
        if not self._disposed:
            self._owner._show(values, keys)

    def _describe(self) -> str:
        return f"each({describe(self._owner._make)})" if self._owner else "each"


def _values_and_keys(
    read: Callable[[], Any], key: Callable[[Any], object] | None, part: Part
) -> tuple[list[Any], list[Any]]:
    try:
        source = read()
        values = [] if source is None else to_list(source)
    except BaseException as error:
        report_in(part, error)
        values = []
    return values, values[:] if key is None else [key(value) for value in values]


class RowList(Owner):
    """Owns the watcher of its source, and then its rows."""

    __slots__ = (
        "_build",
        "_contents",
        "_equals",
        "_into",
        "_keys",
        "_make",
        "_mutable",
        "_parent",
        "_rows",
        "_values",
    )

    def __init__(
        self, owner: Owner, each: Each, parent: int, part: Part, build: Callable[..., None]
    ) -> None:
        super().__init__(owner)
        self._make = each.row
        self._equals = each.equals
        self._mutable = MutableItems() if each.equals is None else None
        self._contents: Contents | None = None  # of `_values`, when the list last changed
        self._parent = parent
        self._into = part.index
        self._build = build
        self._keys: list[Any] = []  # in the page's order
        self._rows: list[_Row] = []  # the same order
        # The items' values, in the same order. With this list a small edit need not touch other
        # rows.
        self._values: list[Any] = []
        ListSource(self, partial(_values_and_keys, each.read, each.key, part))

    def _start(self) -> None:
        source: Any = self._only_child()
        try:
            source._run()
        except Exception as error:
            defer_error(error, self)

    def _show(self, values: list[Any], keys: list[Any]) -> None:
        rows = self._rows
        edits = diff(self._keys, keys)
        changed = self._changed(edits, values)

        # Nothing above has changed anything, so a bad key or `equals` leaves the list as it was.
        in_place = self._changed_in_place(values, edits, is_same=not changed)
        if edits.removed:
            self._remove([rows[at] for at in edits.removed])
        edits.keep(rows)
        if edits.swapped:
            pairs = [[row._id for row in rows[at : at + 2]] for at, _ in reversed(edits.swapped)]
            emit((MOVE, self._parent, self._into, pairs))
        elif len(edits.kept) > 1 and edits.kept != sorted(edits.kept):
            kept = rows[edits.start : edits.start + len(edits.kept)]
            emit((ORDER, self._parent, self._into, [row._id for row in kept]))
        self._keys, self._values = keys, values
        Item._write_all([(rows[at]._item, value) for at, value in changed], self._mutable, in_place)
        if edits.added:
            self._add(edits, values)
        if self._disposed:  # by a row function or a clean-up
            self._dispose()

    def _changed(self, edits: Edits, values: list[Any]) -> list[tuple[int, Any]]:
        """The new values of kept rows, each with its position among those rows."""
        equals = self._equals
        held = self._values[:] if equals is None else Item._values_of(map(_item_of, self._rows))
        edits.keep(held)
        if edits.added:
            start, added = edits.start, set(edits.added) if edits.kept else ()
            end = start + len(edits.kept) + len(edits.added)
            kept = [values[at] for at in range(start, end) if at not in added] if added else []
            values = values[:start] + kept + values[end:]
        differs = (
            map(is_not, held, values) if equals is None else map(not_, map(equals, held, values))
        )
        return [(at, values[at]) for at in compress(count(), differs)]

    def _changed_in_place(
        self, values: list[Any], edits: Edits, *, is_same: bool
    ) -> list[Item] | None:
        """The items whose dicts were changed in place, or None if any item may have been."""
        earlier, self._contents = self._contents, None
        if self._mutable is None:
            return None
        if len(edits.removed) == len(self._rows):  # which of the new rows will track is not known
            self._contents = contents_of(values)
            return []
        if not self._mutable:
            return []
        now = contents_of_dicts(self._values) if earlier else None
        is_same = is_same and not (edits.removed or edits.kept or edits.added or edits.swapped)
        self._contents = now if now and is_same else contents_of(values)
        positions = now.rows_changed_since(earlier) if now and earlier else None
        return None if positions is None else [self._rows[at]._item for at in positions]

    def _remove(self, gone: list[_Row]) -> None:
        if len(gone) < len(self._rows):
            emit((REMOVE, self._parent, self._into, list(map(_id_of, gone))))
        else:
            emit((CLEAR, self._parent, self._into))
        if self._mutable:
            self._mutable.difference_update(map(_item_of, gone))
        gone.sort(key=_id_of)
        self._dispose_all(gone)

    def _add(self, edits: Edits, values: list[Any]) -> None:
        """Make a row at each added position, among the rows that were kept."""
        make, build, parent, into = self._make, self._build, self._parent, self._into
        rows, keys, mutable = self._rows, self._keys, self._mutable
        merged: list[_Row] = []
        failed: list[int] = []
        taken = edits.start  # the rows before this one are in place, or in `merged`
        # Rows make many objects and no cycles. One collection after them does the work of dozens.
        collecting = gc.isenabled()
        gc.disable()
        try:
            for earlier, position in enumerate(edits.added):
                following = position - earlier
                if following > taken:
                    merged += rows[taken:following]
                    taken = following
                row = _Row(self)
                row._id = new_id()
                row._item = item = Item(values[position], mutable)
                before = rows[following]._id if following < len(rows) else 0
                try:
                    build(row, row._call(make, item), parent, into, before)
                except BaseException as error:  # it shows nothing, and is tried at the next change
                    emit((REMOVE, parent, into, [row._id]))  # it may be half built
                    row._dispose()
                    if mutable:
                        mutable.discard(item)
                    failed.append(position)
                    report_error(error, self)
                else:
                    merged.append(row)
        finally:
            if collecting:
                gc.enable()
        rows[edits.start : taken] = merged
        for position in reversed(failed):
            del keys[position], values[position]
            self._contents = None

    def _on_dispose(self) -> None:
        self._keys, self._rows, self._values = [], [], []
        self._contents = None
        if self._mutable is not None:
            self._mutable.clear()
            self._mutable.read_later.clear()
