"""Instance: one rendering of a view, as a node of the tree of owners."""

from __future__ import annotations

from typing import Any

from ...bridge import as_element, call_handler, carry_on
from ...reactive._internal import Owner, call_as, call_at, report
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

    def _hand_over(self, ref: Part) -> None:
        if not self._ended:
            element = as_element(page.node(self._id, ref.index))
            try:
                call_at(self, carry_on, self._run_inside(self._holes[ref.hole].value, element))
            except Exception as error:
                report(error, self)

    def _hear(self, index: int, payload: Any) -> None:
        part = self._template.parts[index]
        if part.kind != EVENT:
            children: list[Any] = list(self._children or ())
            for child in children:
                if getattr(child, "_part", None) is part:
                    call_as(None, child._hear, payload)
        elif (fn := self._holes[part.hole].value) is not None:
            call_at(self, call_handler, fn, payload)

    def _finish(self) -> None:
        listeners.pop(self._id, None)
