"""`{count.value}` in a component, where `count` is later written and nothing shows it."""

from __future__ import annotations

import ast
import weakref
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..dom._internal import FORM, ParsedTemplate, is_two_way, renders
from ..reactive import Computed, Readable, Resource, Signal
from ..reactive._debug import downstream_watchers, is_tracking, signals_of, upstream_signals
from ._warnings import SourceLocation, later, warn, was_warned

_TRACKED = ("value", "loading", "error")
_MAX_VIEWS = 20  # of one template at a time, so that a long list costs little


class _Read(NamedTuple):
    source: CodeType  # evaluates to what is read
    attribute: str
    location: SourceLocation
    message: str


class _Marker:
    """Lives as long as a view, or any rendering of it."""


class _Holes(tuple[Any, ...]):
    marker: _Marker


def _is_a_name(node: ast.expr) -> bool:
    """`row.label` or `cells[0]`: what can be evaluated again with no effect."""
    if isinstance(node, ast.Subscript):
        return isinstance(node.slice, ast.Constant | ast.Name) and _is_a_name(node.value)
    return isinstance(node, ast.Name) or (
        isinstance(node, ast.Attribute) and _is_a_name(node.value)
    )


def _reads(expression: ast.expr) -> Iterator[ast.Attribute]:
    work: list[ast.AST] = [expression]
    for node in work:
        if isinstance(node, ast.Attribute) and node.attr in _TRACKED and _is_a_name(node.value):
            yield node
        # What is in a function is read later, and a nested template is checked by itself.
        if not isinstance(node, ast.Lambda) and type(node).__name__ != "TemplateStr":
            work += ast.iter_child_nodes(node)


class StaleValues:
    """Watches the views of one template."""

    def __init__(
        self,
        template: ParsedTemplate,
        expressions: list[ast.expr | None],
        locations: list[SourceLocation],
    ) -> None:
        self._watched: weakref.WeakSet[_Marker] = weakref.WeakSet()
        self._reads: list[_Read] = []
        not_shown = {part.hole for part in template.parts if part.kind >= FORM}
        for hole, (expression, location) in enumerate(zip(expressions, locations, strict=True)):
            if expression is None or hole in not_shown:
                continue
            for read in _reads(expression):
                name, whole = ast.unparse(read.value), ast.unparse(expression)
                live = name if whole == f"{name}.value" else f"(lambda: {whole})"
                message = (
                    f"{{{whole}}} was written once, and {name} has changed since. Write {{{live}}} "
                    "to keep it live."
                )
                if read.attr == "value":
                    message += f" If once is what you want, write {name}.peek()."
                self._reads.append(
                    _Read(compile(name, "<hole>", "eval"), read.attr, location, message)
                )

    def watch(self, frame: FrameType, holes: tuple[Any, ...]) -> tuple[Any, ...]:
        # Inside a hole's function the read is tracked, and the view is made again.
        if not self._reads or is_tracking() or len(self._watched) >= _MAX_VIEWS:
            return holes
        marked = _Holes(holes)
        marked.marker = _Marker()
        self._watched.add(marked.marker)
        for read in self._reads:
            if (
                not was_warned(read.location, "stale")
                and (source := _source(read, frame)) is not None
            ):
                _watch(source, read, marked.marker)
        return marked


def _source(read: _Read, frame: FrameType) -> Readable[Any] | None:
    try:
        found = eval(read.source, frame.f_globals, frame.f_locals)
    except Exception:  # a name of a comprehension, or of a branch that was not taken
        return None
    if isinstance(found, Resource):
        return signals_of(found)[read.attribute]
    return found if isinstance(found, Signal | Computed) else None


def _watch(source: Readable[Any], read: _Read, marker: _Marker) -> None:
    try:
        shown = source.peek()
    except Exception:
        return
    alive = weakref.ref(marker)

    def check() -> None:
        is_shown = any(renders(w) and not is_two_way(w) for w in downstream_watchers(source))
        if (marker := alive()) is None or is_shown:
            return
        try:
            now = source.peek()
        except Exception:
            return
        if type(now) in (int, float, str, bool) and type(now) is type(shown) and now == shown:
            _watch(source, read, marker)
        else:
            warn(read.location, "stale", read.message)

    def written(*_: object) -> None:
        unsubscribe()  # at once, so that a burst is as fast as ever
        later(check)

    stops = [signal.subscribe(written) for signal in upstream_signals(source)]
    unsubscribe = weakref.finalize(marker, lambda: [stop() for stop in stops])
