"""Which rows of a virtual list exist. _viewport.js tells what is in view."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from math import inf
from typing import Any, NamedTuple

from ...bridge import JsModule, create_proxy
from ...dom import View
from ...dom._internal import BareValue, ParsedTemplate, to_list, view_of
from ...reactive import Computed, Effect, Signal
from ...reactive._internal import OnDispose, current_owner
from ._layout import Layout, Window

_SEARCH_ROWS = 2000  # how far a row is looked for, each way, after it has moved
_JS = "extras/windowed/"
_viewports = JsModule("windowed", lambda load: load(_JS + "_viewport")())
_fixed = JsModule("windowed", lambda load: load(_JS + "_fixed_height")(load(_JS + "_viewport")()))
_measured = JsModule(
    "windowed", lambda load: load(_JS + "_measured_height")(load(_JS + "_viewport")())
)
_SPACER = (
    '<{} aria-hidden="true" data-spacer ref=|'
    ' style="height: |px; margin: 0; padding: 0; border: 0; flex: none; list-style: none"></{}>'
)
# A <template> may stand anywhere, so it holds the place until the parent is known.
_SPACERS = {
    tag: ParsedTemplate(tuple(_SPACER.format(tag, tag).split("|")), ["ref", "height"], "windowed")
    for tag in ("template", "tr", "li", "div")
}


class _Shown(NamedTuple):
    items: list[Any]
    positions: list[int]
    total: int
    window: Window


class _Rows:
    def __init__(
        self, read: Callable[[], Any], key: Callable[[Any], object], height: float
    ) -> None:
        self._key, self._height = key, height
        self._all = Computed(lambda: _indexable(read()))
        self._tag = Signal("template")
        self._focused: tuple[int, object] | None = None  # its position and its key
        self._rendered: _Shown | None = None
        self.shown = Computed(self._choose)

    def _choose(self) -> _Shown:
        raise NotImplementedError

    def _watch(self, spacer: Any) -> Any:
        raise NotImplementedError

    def _tell(self, watcher: Any, shown: _Shown) -> None:
        raise NotImplementedError

    def _find(self, items: Sequence[Any], key: object, was: int) -> int | None:
        after = range(max(0, was), min(len(items), was + _SEARCH_ROWS))
        before = range(min(len(items), was) - 1, max(-1, was - _SEARCH_ROWS), -1)
        return next((at for at in chain(after, before) if self._key(items[at]) == key), None)

    def _find_focused(self, items: Sequence[Any]) -> int | None:
        if self._focused is None:
            return None
        was, key = self._focused
        found = self._find(items, key, was)
        self._focused = None if found is None else (found, key)
        return found

    def _note_focus(self, focused: int) -> None:
        rendered = self._rendered
        if rendered is not None and 0 <= focused < len(rendered.items):
            self._focused = rendered.positions[focused], self._key(rendered.items[focused])
        else:
            self._focused = None

    def _attach(self, element: Any) -> None:
        """`element` is the spacer above the rows."""
        if self._tag.peek() == "template":
            self._tag.value = _viewports.spacerFor(element)
            return
        watcher = self._watch(element)
        OnDispose(current_owner(), watcher.stop)

        @Effect
        def after_render() -> None:
            shown = self.shown.value
            self._tell(watcher, shown)
            self._rendered = shown

    def _spacer(self, ref: object, side: str) -> Callable[[], View]:
        def height() -> str:
            return f"{getattr(self.shown.value.window, side):.2f}"

        return lambda: View(_SPACERS[self._tag.value], (BareValue(ref), BareValue(height)))

    def view(self, rows: View) -> View:
        return view_of([self._spacer(self._attach, "above"), rows, self._spacer(None, "below")])


class FixedRows(_Rows):
    """Rows of one height, so that each position follows from the scroll offset."""

    def __init__(
        self, read: Callable[[], Any], key: Callable[[Any], object], height: float
    ) -> None:
        super().__init__(read, key, height)
        self._view = Signal((0.0, 0.0, inf))  # offset, viewport, max_height
        self._layout = layout = Layout(height)
        self._window = Computed(lambda: layout.window(len(self._all.value), *self._view.value))

    def _choose(self) -> _Shown:
        items, (rows, above, below) = self._all.value, self._window.value
        positions = list(rows)
        kept = self._find_focused(items)
        if kept is not None and kept not in rows:  # beside the others, just out of view
            if kept < rows.start:
                rows = rows[1:]  # it replaces an overscan row, so the stripes stay
                positions = [kept, *rows]
            else:
                positions, below = [*rows, kept], max(0, below - self._height)
        return _Shown(
            [items[at] for at in positions], positions, len(items), Window(rows, above, below)
        )

    def _on_measure(self, offset: float, viewport: float, max_height: float, focused: int) -> None:
        self._note_focus(focused)
        self._view.value = float(offset), float(viewport), float(max_height)

    def _offset_of_focused_row(self) -> float | None:
        """The offset to scroll to, if the focused row or a neighbour of it is out of view."""
        if self._focused is None or self._rendered is None:
            return None
        at, total, rows = self._focused[0], self._rendered.total, self._rendered.window.rows
        if max(0, at - 1) in rows and min(total - 1, at + 1) in rows:
            return None
        _, viewport, max_height = self._view.peek()
        return self._layout.go_to(at, total, viewport, max_height)

    def _watch(self, spacer: Any) -> Any:
        return _fixed.watch(
            spacer, create_proxy(self._on_measure), create_proxy(self._offset_of_focused_row)
        )

    def _tell(self, watcher: Any, shown: _Shown) -> None:
        watcher.rendered(json.dumps(shown.positions), shown.total)


class MeasuredRows(_Rows):
    """Rows of any height. _measured.js asks for a range of them, and sizes the spacers."""

    def __init__(
        self, read: Callable[[], Any], key: Callable[[Any], object], height: float
    ) -> None:
        super().__init__(read, key, height)
        self._wanted = range(2)
        self._asked = Signal(0)  # counts the changes of that
        self._anchor = 0  # the position of the row that must not move
        self._moved = 0  # by how many places that has moved since the last render

    def _follow_anchor(self, items: Sequence[Any]) -> int:
        """By how many places the rows in view have moved. A sort parts neighbours, and gives 0."""
        rendered, anchor = self._rendered, self._anchor - self._moved
        if rendered is None or anchor not in rendered.window.rows:
            return 0
        keys = dict(zip(rendered.positions, map(self._key, rendered.items), strict=True))
        nearby = range(anchor, min(anchor + 4, rendered.window.rows.stop + 1))
        for at, following in pairwise(nearby):
            for guess in (at, at + len(items) - rendered.total):
                found = self._find(items, keys[at], guess)
                if found is not None and (
                    following not in keys
                    or (found + 1 < len(items) and self._key(items[found + 1]) == keys[following])
                ):
                    return found - at - self._moved
        return 0

    def _choose(self) -> _Shown:
        items, _ = self._all.value, self._asked.value
        by = self._follow_anchor(items)
        by = max(0, min(len(items) - 1, self._anchor + by)) - self._anchor
        self._anchor, self._moved = self._anchor + by, self._moved + by
        self._wanted = wanted = range(
            max(0, self._wanted.start + by), max(1, self._wanted.stop + by)
        )
        rows = range(wanted.start, min(wanted.stop, len(items)))
        kept = self._find_focused(items)
        positions = sorted({*rows} if kept is None else {*rows, kept})
        return _Shown([items[at] for at in positions], positions, len(items), Window(rows, 0, 0))

    def _on_measure(self, first: int, stop: int, anchor: int, focused: int) -> None:
        self._note_focus(focused)
        self._anchor = anchor + self._moved
        if (wanted := range(max(0, first + self._moved), stop + self._moved)) != self._wanted:
            self._wanted = wanted
            self._asked.update(lambda count: count + 1)

    def _watch(self, spacer: Any) -> Any:
        return _measured.watch(spacer, create_proxy(self._on_measure), self._height)

    def _tell(self, watcher: Any, shown: _Shown) -> None:
        rows, moved, self._moved = shown.window.rows, self._moved, 0
        watcher.rendered(json.dumps([shown.positions, rows.start, rows.stop, shown.total, moved]))


def _indexable(values: Any) -> Sequence[Any]:
    if (
        hasattr(values, "__getitem__")
        and hasattr(values, "__len__")
        and not hasattr(values, "keys")
    ):
        return values  # type: ignore[no-any-return]
    return () if values is None else to_list(values)
