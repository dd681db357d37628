"""The items of a virtual list that have rows. _window.js asks for them, and sizes the spacers."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from numbers import Real
from typing import Any, NamedTuple, cast

from ...bridge import JsModule, create_proxy
from ...dom import View
from ...dom._internal import BareValue, ParsedTemplate, after_patch, to_list, view_of
from ...reactive import Computed, Effect, Signal
from ...reactive._internal import OnDispose, current_owner

_SEARCH_ROWS = 2000  # how far a row is looked for, each way, after it has moved
_LAST_INDEX = 2**52  # a larger int may reach JavaScript as a BigInt
_UNMEASURED = range(8)  # the rows of a list that has no layout yet, as when it is prerendered


def _start(load: Callable[[str], Any]) -> Any:
    window, viewport, spacers = (
        load(f"extras/windowed/_{name}") for name in ("window", "viewport", "spacers")
    )
    return window(viewport(), spacers)


_page = JsModule("windowed", _start)
_SPACER = (
    '<{} aria-hidden="true" data-spacer ref=|'
    ' style="height: 0; margin: 0; padding: 0; border: 0; flex: none; list-style: none"></{}>'
)
# A <template> may stand anywhere, so it holds the place until the parent is known.
_SPACERS = {
    tag: ParsedTemplate(tuple(_SPACER.format(tag, tag).split("|")), ["ref"], "windowed")
    for tag in ("template", "tr", "li", "div")
}


class Options(NamedTuple):
    key: Callable[[Any], object]
    height: float
    is_estimate: bool
    follow: bool
    position: Signal[int] | None


class _Shown(NamedTuple):
    items: dict[int, Any]  # by position. The focused one may stand outside `rows`
    rows: range
    total: int
    moved: int  # by how many places the rows in view have moved since the last render


class Rows:
    def __init__(self, read: Callable[[], Any], options: Options) -> None:
        self._options = options
        self._all = Computed(lambda: _indexable(read()))
        self._tag = Signal("template")
        self._window: Any = None
        self._asked = Signal(0)  # counts the changes of `_wanted`
        # The positions below are those of the last render.
        self._rendered = _Shown({}, range(0), 0, 0)
        self._wanted, self._in_view, self._focused = _UNMEASURED, range(0), -1
        self._is_following = False
        self._position: object = 0  # the last value of that signal which the page has heard of

    def view(self, rows: View) -> View:
        def spacer(ref: object) -> Callable[[], View]:
            return lambda: View(_SPACERS[self._tag.value], (BareValue(ref),))

        return view_of([spacer(self._attach), rows, spacer(None)])

    def items(self) -> list[Any]:
        """The source of the list's `each`."""
        items, _ = self._all.value, self._asked.value
        total, moved = len(items), self._distance_moved(items)
        start = max(0, self._wanted.start + moved)
        stop = min(total, start + len(self._wanted))
        has_changed = moved or total != self._rendered.total
        if start >= total or (self._is_following and has_changed):
            start, stop = max(0, total - len(self._wanted)), total
        wanted = range(start, stop)
        start -= start % 2  # so that :nth-child stripes stay on their rows
        focused = self._find(items, self._focused, self._focused + moved)
        if focused is not None and focused < start:  # one row more keeps the stripes in place
            start = max(0, start - (2 if focused == start - 1 else 1))
        rows = range(start, stop)
        positions = sorted({*rows} if focused is None else {*rows, focused})
        shown = _Shown({at: items[at] for at in positions}, rows, total, moved)
        if self._window is not None:
            self._window.willRender()
        after_patch(partial(self._on_rendered, shown, wanted, -1 if focused is None else focused))
        return list(shown.items.values())

    def _find(self, items: Sequence[Any], was: int, *guesses: int) -> int | None:
        """The position now of the row that was rendered at `was`."""
        if was not in self._rendered.items:
            return None
        key = self._options.key
        wanted = key(self._rendered.items[was])
        near = (was + sign * n for n in range(_SEARCH_ROWS) for sign in (1, -1))
        places = (at for at in chain(guesses, near) if 0 <= at < len(items))
        return next((at for at in places if key(items[at]) == wanted), None)

    def _distance_moved(self, items: Sequence[Any]) -> int:
        """How far the rows in view have moved together, or 0 if a sort or a filter parted them."""
        rendered, options = self._rendered, self._options
        seen = [at for at in rendered.rows if at in self._in_view] or rendered.rows
        added = len(items) - rendered.total
        if not seen:
            return 0
        is_at_the_top = seen[0] == 0
        if is_at_the_top and not (options.is_estimate or options.follow):
            return 0
        found = (
            seen[0] + added
            if is_at_the_top
            else self._find(items, seen[0], seen[0], seen[0] + added)
        )
        if found is None or not 0 <= found <= len(items) - len(seen):
            return 0
        now = (options.key(items[at]) for at in range(found, found + len(seen)))
        before = (options.key(rendered.items[at]) for at in seen)
        return found - seen[0] if list(now) == list(before) else 0

    def _on_rendered(self, shown: _Shown, wanted: range, focused: int) -> None:
        self._rendered, self._focused = shown, focused
        self._wanted = wanted or _UNMEASURED
        start, stop = self._in_view.start + shown.moved, self._in_view.stop + shown.moved
        self._in_view = range(start, stop) if shown.total else range(0)
        self._tell(shown.moved)

    def _tell(self, moved: int) -> None:
        if self._window is not None:
            items, rows, total, _ = self._rendered
            told = {"first": rows.start, "stop": rows.stop, "total": total, "moved": moved}
            self._window.rendered(json.dumps({"positions": list(items), **told}))

    def _on_measure(self, as_json: str) -> None:
        asked = json.loads(as_json)
        self._in_view, self._focused = range(*asked["inView"]), asked["focused"]
        self._is_following = asked["isFollowing"]
        if (wanted := range(*asked["wanted"])) != self._wanted:
            self._wanted = wanted
            self._asked.update(lambda count: count + 1)
        position = self._options.position
        # A write that has not yet reached the page comes first.
        if position is not None and asked["isSettled"] and position.peek() == self._position:
            position.value = self._position = self._in_view.start

    def _scroll_to(self, position: Signal[Any]) -> None:
        if (at := position.value) != self._position:
            self._position = at
            if isinstance(at, Real) and at == at:
                self._window.scrollTo(int(max(0, min(cast(float, at), _LAST_INDEX))))
            elif at is not None:  # as from a number field that is half typed
                raise TypeError(f"The position of windowed is a row's index, not {at!r:.80}")

    def _attach(self, element: Any) -> None:
        """`element` is the spacer above the rows."""
        if self._tag.peek() == "template":
            self._tag.value = _page.spacerFor(element)
            return
        _, height, is_estimate, follow, position = self._options
        self._window = _page.watch(
            element, create_proxy(self._on_measure), height, is_estimate, follow
        )
        OnDispose(current_owner(), self._detach)
        self._tell(0)
        if position is not None:
            Effect(partial(self._scroll_to, position))

    def _detach(self) -> None:
        self._window.stop()
        self._window = None


def _indexable(values: Any) -> Sequence[Any]:
    if (
        hasattr(values, "__getitem__")
        and hasattr(values, "__len__")
        and not hasattr(values, "keys")
    ):
        return values  # type: ignore[no-any-return]
    return () if values is None else to_list(values)
