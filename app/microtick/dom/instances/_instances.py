"""Instance: one rendering of a view, as a node of the tree of owners."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ...bridge import from_javascript, listener_for, start_if_coroutine
from ...reactive._internal import Owner, report_error, run_in_context, run_with_owner
from .._codes import EVENT
from ..patch._patch import listeners, page
from ..templates._part import Part
from ..templates._templates import ParsedTemplate

_Listener = tuple[Callable[[Any], object], bool]
_DEAF: _Listener = (lambda _: None, False)


class Instance(Owner):
    """Owns its holes, the views in them, and what its row function or its refs made."""

    __slots__ = ("_holes", "_id", "_listeners", "_template")

    # Set when it is built.
    _id: int
    _template: ParsedTemplate
    _holes: tuple[Any, ...]
    _listeners: dict[int, _Listener]  # by part, each made at its first event

    def _call_ref(self, ref: Part) -> None:
        if not self._disposed:
            element = from_javascript(page.node(self._id, ref.index))
            try:
                run_in_context(
                    self, start_if_coroutine, self._run_inside(self._holes[ref.hole].value, element)
                )
            except Exception as error:
                report_error(error, self)

    def _handle_event(self, index: int, payload: Any) -> bool:
        """Returns whether this part needs its payload."""
        try:
            handle, needs_payload = self._listeners[index]
        except (AttributeError, KeyError):
            self._listeners = getattr(self, "_listeners", {}) | {index: self._listener_for(index)}
            handle, needs_payload = self._listeners[index]
        handle(payload)
        return needs_payload

    def _listener_for(self, index: int) -> _Listener:
        part = self._template.parts[index]
        if part.kind != EVENT:
            holes: list[Any] = [
                c for c in self._children or () if getattr(c, "_part", None) is part
            ]
            return (partial(run_with_owner, None, holes[0]._handle_event), True) if holes else _DEAF
        fn = self._holes[part.hole].value
        return _DEAF if fn is None else listener_for(fn, self)

    def _on_dispose(self) -> None:
        if listeners.pop(self._id, None) is not None and hasattr(self, "_listeners"):
            del self._listeners  # which refer back to this
