"""Turns views into instances and live holes, which append to the patch.

Views nest, so `build`, which fills a view's holes, and `_render_child`, which builds a hole's
views, call each other.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cache, partial
from types import CoroutineType, FunctionType
from typing import Any
from weakref import ref

from ..reactive._internal import Owner, not_synchronous, run_with_owner
from ._codes import CHILD, CLEAR, CREATE, FORM, RAW, REF, SET
from ._depth import depth
from .forms._forms import FormHole, StateHole
from .forms._states import state_of
from .instances._holes import NO_STRING, Hole, encoded, text_formatter
from .instances._instances import Instance
from .lists._rows import RowList
from .patch._patch import emit, listeners, new_id, ops, page, refs
from .templates._part import Part, report_in
from .templates._templates import ParsedTemplate
from .templates._views import Each, View, html, is_view, view_of
from .values._collections import members_of, to_list
from .values._encoders import SMALL, Raw, boolean, objects
from .values._live import current, is_live, source_of
from .values._styling import STRUCTURED


def build(instance: Instance, content: Any, parent: int, into: int, before: int = 0) -> None:
    """Append the ops that put `content` in part `into` of `parent`. Runs outside any reader."""
    me = instance._id
    if type(content) is not View:
        if type(content) is Raw:
            emit((RAW, content.markup, me, parent, into, before))
            return
        if _is_node(content):
            objects.append(content)
            emit((RAW, [len(objects) - 1], me, parent, into, before))
            return
        content = html(content) if hasattr(content, "interpolations") else view_of(content)
    instance._template = template = content._template
    instance._holes = holes = content._holes
    emit((CREATE, template.id or _define(template), me, parent, into, before))
    at = len(ops)
    emit(template.blanks)  # filled in below, while nested views append their own ops
    for part in template.written:
        hole = holes[part.hole]
        value = hole.value
        if part.kind != FORM and (part.pieces or hole.format_spec or hole.conversion):
            value = text_formatter(part, holes)
        kind = type(value)
        if part.kind == CHILD:
            if kind is str or (kind is int and -SMALL < value < SMALL):
                ops[at] = value
            elif (source := source_of(value)) is not None:
                ops[at] = _ChildHole(instance, source)._start(part)
            else:
                ops[at] = _render_child(value, instance, me, part)
        elif (source := value if kind is FunctionType else _source_in(part, value)) is None:
            ops[at] = encoded(value, part, instance)
        else:
            hole_class = FormHole if part.kind == FORM else StateHole if part.state else Hole
            ops[at] = hole_class(instance, source)._start(part)
        at += 1
    if template.listens:
        listeners[me] = instance
        for part in template.checked:
            if part.kind == REF and holes[part.hole].value is not None:
                refs.append(partial(instance._call_ref, part))
    if instance._disposed:  # by something that it has just built
        instance._dispose()


def _is_node(value: object) -> bool:
    return type(value).__module__ == "pyodide.ffi" and page.isNode(value)


def _define(template: ParsedTemplate) -> int:
    """Have the browser parse the markup, and return the number that it is cloned by."""
    number = new_id()
    for part in template.parts:
        part.state = state_of(part.kind, part.tag, part.name)
        if part.takes_any_string and not part.pieces and _is_boolean(part.tag, part.name.lower()):
            part.encode, part.takes_any_string = boolean, False
    parts = [(part.kind, part.node, part.name, part.state) for part in template.parts]
    problem = page.define(json.dumps([number, template.markup, parts, template.where]))
    if problem:
        raise ValueError(f"In the template at {template.where}: {problem}.")
    template.id = number
    return number


@cache
def _is_boolean(tag: str, attribute: str) -> bool:
    if "-" in tag + attribute or attribute in ("class", "style", "id"):
        return False
    return bool(page.hasBooleanProperty(tag, attribute))


def _source_in(part: Part, value: object) -> Any:
    """The source to watch for an attribute or a property, or None if its value is fixed."""
    if not part.format_structure:
        return source_of(value)
    if isinstance(value, STRUCTURED):  # whose members may be live
        return partial(part.format_structure, value)
    return partial(current, value) if is_live(value) else None


def _render_child(value: Any, owner: Owner, parent: int, part: Part) -> object:
    """Render `value` between tags. Returns its text, or None if it gave `owner` views instead."""
    kind = type(value)
    if kind is int or kind is float or value is None:
        return encoded(value, part, owner)
    try:
        if kind is View or kind is Each or kind is Raw or is_live(value):
            members = [value]
        elif hasattr(kind, "interpolations"):
            members = [html(value)]
        elif kind is CoroutineType:  # of an async component or row function
            value.close()
            raise not_synchronous("A hole", value)
        elif kind is not str and _is_node(value):
            members = [value]
        elif kind is str or (found := run_with_owner(owner, members_of, value, is_view)) is None:
            return part.encode(value)
        else:
            members = [member for member in found if member is not None]
        if not members or not depth.enter(members):
            return ""
        try:
            if kind is Each:
                RowList(owner, value, parent, part, build)._start()
            else:
                for member in members:
                    instance = Instance(owner)
                    instance._id = new_id()
                    build(instance, member, parent, part.index)
        finally:
            depth.leave()
    except BaseException as error:
        report_in(part, error, owner)
    return None


class _ChildHole(Hole):
    """A live hole between tags. It holds text, or views, and then `_written` is None."""

    __slots__ = ("_view",)

    # A weak reference: once nothing else holds the view, the hole cannot get the same one again.
    _view: ref[View] | None

    def _start(self, part: Part) -> object:
        self._part = part
        try:
            value = self._read()
        except BaseException as error:
            value = self._on_error(error)
        if type(value) is str:
            self._last_string = self._written = value
        else:
            self._written = self._show(value)
        return self._written

    def _resolve(self, value: Any) -> object:
        if type(value) is int or type(value) is View:
            return value
        value = super()._resolve(value)
        return to_list(value) if isinstance(value, Iterator) else value

    def _show(self, value: object) -> object:
        self._last_string = NO_STRING
        if self._disposed:
            return ""
        self._view = ref(value) if isinstance(value, View) else None
        written = _render_child(value, self, self._owner._id, self._part)
        if self._disposed:  # by something that it has just built
            self._dispose()
        return written

    def _run(self) -> None:
        view = shown = None
        if self._children is not None:
            if self._written is None and self._view and (view := self._view()) is not None:
                shown = self._only_child()  # which stays, if the same view comes again
            if shown is None:
                self._dispose_children()
        try:
            value = self._read()
        except BaseException as error:
            value = self._on_error(error)
        if shown is not None:
            if value is view:
                return
            shown._dispose()
        self._apply(value)

    def _apply(self, value: object) -> None:
        if self._disposed:
            return
        instance, index = self._owner._id, self._part.index
        if self._written is None:
            emit((CLEAR, instance, index))
            self._written = ""
        written: object
        if type(value) is str:
            self._last_string = written = value
        elif (type(value) is int and -SMALL < value < SMALL) or type(value) is float:
            self._last_string, written = NO_STRING, f"{value}"
        else:
            written = self._show(value)
        if (written or "") != self._written:
            emit((SET, instance, index, written))
        self._written = written
