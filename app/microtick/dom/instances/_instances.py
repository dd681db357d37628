"""Instance: one rendering of a view, as a node of the tree of owners."""

from __future__ import annotations

from typing import Any

from ...bridge import call_handler, from_javascript, start_if_coroutine
from ...reactive._internal import Owner, report_error, run_in_context, run_with_owner
from .._codes import EVENT
from ..patch._patch import listeners, page
from ..templates._part import Part
from ..templates._templates import ParsedTemplate


class Instance(Owner):
    """Owns its holes, the views in them, and what its row function or its refs made."""

    __slots__ = ("_holes", "_id", "_template")

    # Set when it is built.
    _id: int
    _template: ParsedTemplate
    _holes: tuple[Any, ...]

    def _call_ref(self, ref: Part) -> None:
        if not self._disposed:
            element = from_javascript(page.node(self._id, ref.index))
            try:
                run_in_context(
                    self, start_if_coroutine, self._run_inside(self._holes[ref.hole].value, element)
                )
            except Exception as error:
                report_error(error, self)

    def _handle_event(self, index: int, payload: Any) -> None:
        part = self._template.parts[index]
        if part.kind != EVENT:
            children: list[Any] = list(self._children or ())
            for child in children:
                if getattr(child, "_part", None) is part:
                    run_with_owner(None, child._handle_event, payload)
        elif (fn := self._holes[part.hole].value) is not None:
            run_in_context(self, call_handler, fn, payload)

    def _on_dispose(self) -> None:
        listeners.pop(self._id, None)
