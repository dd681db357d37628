"""windowed: a virtual list, which renders only the rows in view. _windowed.js measures it."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from itertools import chain
from math import inf
from typing import Any, NamedTuple, TypeVar

from ..bridge import JsModule, create_proxy
from ..dom import View, each
from ..dom._internal import BareValue, ParsedTemplate, to_list, view_of
from ..reactive import Computed, Effect, Readable, Signal
from ..reactive._internal import (
    Live,
    OnDispose,
    current_owner,
    getter_for,
    not_callable,
    run_with_owner,
)
from .window_layout import Layout, Window

T = TypeVar("T")

_FOCUS_SEARCH_ROWS = 2000  # how far the focused row is looked for, each way, after it has moved
_views = JsModule("windowed", lambda load: load("extras/_windowed")())
_SPACER = (
    '<{} aria-hidden="true" data-spacer ref=|'
    ' style="height: |px; margin: 0; padding: 0; border: 0; flex: none; list-style: none"></{}>'
)
# A <template> may stand anywhere, so it holds the place until the parent is known.
_SPACERS = {
    tag: ParsedTemplate(tuple(_SPACER.format(tag, tag).split("|")), ["ref", "height"], "windowed")
    for tag in ("template", "tr", "li", "div")
}


def windowed(
    source: Live[Sequence[T] | None] | list[T] | tuple[T, ...] | range,
    row: Callable[[Readable[T]], object],
    *,
    key: Callable[[T], object] | None = None,
    equals: Callable[[T, T], bool] | None = None,
    row_height: float = 28,
) -> View:
    """As `each`, inside the nearest scrolling ancestor. Each row is `row_height` pixels high."""
    for what, fn in (("row", row), ("key", key), ("equals", equals)):
        if not callable(fn) and (fn is not None or what == "row"):
            raise not_callable(f"windowed({what}=...)", fn)
    if (
        isinstance(row_height, bool)
        or not isinstance(row_height, (int, float))
        or not 1 <= row_height < inf
    ):
        raise ValueError(f"row_height must be a number of pixels from 1 up, not {row_height!r}")
    fixed = isinstance(source, (list, tuple, range))
    read = (lambda: source) if fixed else getter_for(source, "The source of windowed")  # type: ignore[arg-type]

    def show() -> View:
        rows = _Rows(read, key or (lambda item: item), row_height)
        return rows.view(each(lambda: rows.shown.value.items, row, key=key, equals=equals))

    return view_of(lambda: run_with_owner(current_owner(), show))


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
        self._view = Signal((0.0, 0.0, inf))  # offset, viewport, max_height
        self._tag = Signal("template")
        self._focused: tuple[int, object] | None = None  # its position and its key
        self._rendered: _Shown | None = None
        self._layout = layout = Layout(height)
        self._window = Computed(lambda: layout.window(len(self._all.value), *self._view.value))
        self.shown = Computed(self._choose)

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

    def _find_focused(self, items: Sequence[Any]) -> int | None:
        if self._focused is None:
            return None
        was, key = self._focused
        after = range(was, min(len(items), was + _FOCUS_SEARCH_ROWS))
        before = range(min(len(items), was) - 1, max(-1, was - _FOCUS_SEARCH_ROWS), -1)
        found = next((at for at in chain(after, before) if self._key(items[at]) == key), None)
        self._focused = None if found is None else (found, key)
        return found

    def _on_measure(self, offset: float, viewport: float, max_height: float, focused: int) -> None:
        rendered = self._rendered
        if rendered is not None and 0 <= focused < len(rendered.items):
            self._focused = rendered.positions[focused], self._key(rendered.items[focused])
        else:
            self._focused = None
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

    def _attach(self, element: Any) -> None:
        """`element` is the spacer above the rows."""
        if self._tag.peek() == "template":
            self._tag.value = _views.spacerFor(element)
            return
        watcher = _views.watch(
            element, create_proxy(self._on_measure), create_proxy(self._offset_of_focused_row)
        )
        OnDispose(current_owner(), watcher.stop)

        @Effect
        def tell_screen_readers() -> None:
            self._rendered = shown = self.shown.value
            watcher.number(json.dumps(shown.positions), shown.total)

    def _spacer(self, ref: object, side: str) -> Callable[[], View]:
        def height() -> str:
            return f"{getattr(self.shown.value.window, side):.2f}"

        return lambda: View(_SPACERS[self._tag.value], (BareValue(ref), BareValue(height)))

    def view(self, rows: View) -> View:
        return view_of([self._spacer(self._attach, "above"), rows, self._spacer(None, "below")])


def _indexable(values: Any) -> Sequence[Any]:
    if (
        hasattr(values, "__getitem__")
        and hasattr(values, "__len__")
        and not hasattr(values, "keys")
    ):
        return values  # type: ignore[no-any-return]
    return () if values is None else to_list(values)
