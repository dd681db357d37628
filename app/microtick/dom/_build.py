"""Turns views into instances and live holes, which append to the patch."""

from __future__ import annotations

from collections.abc import Callable, Iterator, ValuesView
from functools import partial
from types import CoroutineType, FunctionType, GeneratorType
from typing import TYPE_CHECKING, Any

from ..reactive import Readable, Resource, Signal
from ..reactive._errors import describe, not_synchronous
from ..reactive._graph import FOREVER, Watcher, prune
from ..reactive._owner import Owned, Owner, call_as
from ..reactive._state import bursts, end_bursts, render_queue, state
from ._events import call_handler
from ._markup import CHILD, EVENT, FORM, REF, Part
from ._patch import CLEAR, CREATE, RAW, SET, listeners, new_id, ops, page, refs
from ._values import SMALL, Encoder, Raw, attribute, text
from ._views import Each, Plan, View, html, view_of

if TYPE_CHECKING:
    from ._forms import FormHole

_NO_STRING = object()
_CONVERSIONS: dict[str, Callable[[object], str]] = {"r": repr, "s": str, "a": ascii}


class Item(Readable[Any]):
    """The read-only signal that a row gets."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<item {self._value!r}>"


class Instance(Owner):
    """One rendering of a view. It owns its holes, and what its row function or refs made."""

    __slots__ = ("_holes", "_id", "_item", "_live", "_plan")

    _item: Item  # only a row has one

    def __init__(self) -> None:
        self._children = self._owner = None
        self._ended = False
        self._id = new_id()
        self._live: list[Owned] = []

    def _build(self, content: Any, parent: int, slot: int, before: int = 0) -> None:
        """Append the ops that put `content` in a hole of `parent`. Runs outside any reader."""
        me = self._id
        if type(content) is not View:
            if type(content) is Raw:
                ops.extend((RAW, content.markup, me, parent, slot, before))
                return
            content = html(content) if hasattr(content, "interpolations") else view_of(content)
        self._plan = plan = content._plan
        self._holes = holes = content._holes
        ops.extend((CREATE, plan.id or plan.define(), me, parent, slot, before))
        at = len(ops)
        ops.extend(plan.blanks)  # filled in below, while nested views append their own ops
        for index, part, encode in plan.written:
            hole = holes[part.hole]
            value = hole.value
            if part.pieces or hole.format_spec or hole.conversion:
                value = _spelled(part, holes)
            kind = type(value)
            if part.kind == CHILD:
                if kind is str or (kind is int and -SMALL < value < SMALL):
                    ops[at + index] = value
                    continue
                if kind is not FunctionType and not is_live(value):
                    ops[at + index] = _place(value, me, index, self._live, plan)
                    continue
                live: Hole = ChildHole(value, me, index, encode, plan)
            elif part.kind == FORM:
                from ._forms import FormHole

                live = FormHole(hole.value, me, index, encode, plan)
            elif kind is FunctionType or is_live(value):
                live = Hole(value, me, index, encode, plan)
            else:
                ops[at + index] = _encoded(value, encode, plan)
                continue
            self._live.append(live)
            ops[at + index] = live._written = live._render()
        if plan.listens:
            listeners[me] = self
            for part in plan.checked:
                if part.kind == REF and holes[part.hole].value is not None:
                    refs.append(partial(self._hand_over, plan.parts.index(part)))

    def _hand_over(self, index: int) -> None:
        if not self._ended:
            fn = self._holes[self._plan.parts[index].hole].value
            try:
                call_handler(self, fn, page.node(self._id, index))
            finally:
                if self._ended:  # by the ref, which may have made more since
                    self._end_children()

    def _hear(self, index: int, payload: Any) -> None:
        part = self._plan.parts[index]
        if part.kind == EVENT:
            fn = self._holes[part.hole].value
            if fn is not None:
                call_handler(None, fn, payload, is_event=True)
            return
        for live in self._live:
            if getattr(live, "_index", None) == index:
                form: FormHole = live  # type: ignore[assignment]
                call_as(None, form._take, payload)

    def _end(self) -> None:
        self._ended = True
        listeners.pop(self._id, None)
        for live in self._live:
            live._end()
        self._live.clear()
        if self._children is not None:
            self._end_children()


def is_live(value: object) -> bool:
    return isinstance(value, (Readable, Resource)) or (
        callable(value) and not isinstance(value, type)
    )


def current(value: Any) -> Any:
    """What a hole's content stands for at this moment."""
    if isinstance(value, (Readable, Resource)):
        return value.value
    return value() if is_live(value) else value


def report(error: Exception, plan: Plan) -> None:
    note = f"In the template at {plan.where}"
    if note not in getattr(error, "__notes__", ()):
        error.add_note(note)
    state.report(error)


def _spelled(part: Part, all_holes: tuple[Any, ...]) -> object:
    """A function for the text of a part with pieces, a format spec or a conversion."""
    pieces = part.pieces or ["", ""]
    holes = all_holes[part.hole : part.hole + len(pieces) - 1]

    def spell() -> str | None:
        spelled = pieces[0]
        for hole, piece in zip(holes, pieces[1:], strict=True):
            value = current(hole.value)
            kind = type(value)
            if kind is not str and kind is not int and kind is not float:
                value = _finished(value, hole.value)
            if hole.conversion:
                value = _CONVERSIONS[hole.conversion](value)
            if value is None and not part.pieces:
                return None
            if hole.format_spec and value is not None:
                value = format(value, hole.format_spec)
            spelled += text(value) + piece
        return spelled

    return spell


def _finished(result: Any, source: object) -> Any:
    """What a hole's function returned, with a signal read and a coroutine refused."""
    if isinstance(result, (Readable, Resource)):
        return result.value
    if type(result) is CoroutineType:
        result.close()
        raise not_synchronous("A hole", source)
    return result


def _encoded(value: object, encode: Encoder, plan: Plan) -> object:
    try:
        return encode(value)
    except Exception as error:
        report(error, plan)
        return encode(None)


def _place(value: Any, parent: int, slot: int, into: list[Any], plan: Plan) -> object:
    """Render `value` in a child hole: return its text, or add its instances to `into`."""
    kind = type(value)
    if kind is int or kind is float or value is None:
        return _encoded(value, text, plan)
    try:
        if kind is Each:
            from ._each import Rows

            into.append(Rows(value, parent, slot, plan))
            return ""
        if kind is View or kind is Raw or is_live(value) or hasattr(kind, "interpolations"):
            members = [value]
        elif kind is list or kind is tuple or isinstance(value, (Iterator, ValuesView)):
            members = [member for member in value if member is not None]
        elif kind is CoroutineType:  # of an async component or row function
            value.close()
            raise not_synchronous("A hole", value)
        else:
            return text(value)
        for member in members:
            instance = Instance()
            into.append(instance)
            instance._build(member, parent, slot)
    except Exception as error:
        report(error, plan)
    return ""


class Hole(Watcher):
    """A live attribute or property. There are thousands, so it inlines Watcher's steps."""

    __slots__ = ("_encode", "_index", "_instance", "_plan", "_source", "_spelled", "_written")

    _queue = render_queue
    _written: object
    _spelled: object  # the value behind `_written`, if it is a string, which cannot have changed

    def __init__(self, source: Any, instance: int, index: int, encode: Encoder, plan: Plan) -> None:
        self._children = self._owner = None
        self._ended = False
        self._cursor = 0
        self._valid = FOREVER
        self._targets = True
        self._order = state.order = state.order - 1
        self._instance = instance
        self._index = index
        self._encode = encode
        self._plan = plan
        self._written = ""
        kind = type(source)
        if kind is Signal or kind is Item:  # its one edge never changes, so nothing is tracked
            self._source = None
            self._edges = [source, None, None]
            state.looked = state.clock
            if source._targets:
                source._targets[self] = 1
            else:
                source._targets = {self: 1}
        else:
            self._source = source if kind is FunctionType else partial(current, source)
            self._edges = [None]

    def _read(self) -> Any:
        """The source's value, or None after reporting its error."""
        if self._source is None:
            edges = self._edges
            edges[1] = edges[0]._stamp
            return edges[0]._value
        if self._children is not None:
            self._end_children()
        reader, owner = state.reader, state.owner
        state.looked = state.clock
        if bursts:
            end_bursts()
        state.reader = state.owner = self
        self._cursor = 0
        try:
            value = self._source()
            if type(value) is not str and type(value) is not int:
                value = self._settle(value)
            return value
        except Exception as error:
            report(error, self._plan)
            return None
        finally:
            state.reader = reader
            state.owner = owner
            if self._ended:
                self._end()
            elif self._edges[self._cursor] is not None:
                prune(self)

    def _settle(self, value: Any) -> object:
        """Finish what a function left lazy, while its reads are still tracked."""
        kind = type(value)
        if kind is View or value is None:
            return value
        if kind is GeneratorType or kind is map or kind is filter:
            return list(value)
        if isinstance(value, (Readable, Resource)):
            return value.value
        if kind is CoroutineType:
            value.close()
            raise not_synchronous("A hole", self._source)
        return value

    def _render(self) -> object:
        value = self._read()
        self._spelled = value if type(value) is str else _NO_STRING
        if self._spelled is value and self._encode is attribute:
            return value
        return _encoded(value, self._encode, self._plan)

    def _run(self) -> None:
        value = self._read()
        if value is self._spelled:
            return
        self._spelled = value if type(value) is str else _NO_STRING
        value = _encoded(value, self._encode, self._plan)
        if value != self._written or (type(value) is not str and self._differs(value)):
            self._written = value
            ops.extend((SET, self._instance, self._index, value))

    def _differs(self, equal: object) -> bool:
        return type(equal) is list or type(equal) is not type(self._written)

    def _end(self) -> None:
        self._ended = True
        if self._edges[0] is not None:
            self._cursor = 0
            prune(self)
        self._targets = False
        if self._children is not None:
            self._end_children()

    def _describe(self) -> str:
        what = f" ({describe(self._source)})" if type(self._source) is FunctionType else ""
        return f"a hole{what} in the template at {self._plan.where}"


class ChildHole(Hole):
    """A live hole between tags. It holds text, or the instances of views."""

    __slots__ = ("_members", "_view")

    _members: list[Owned]  # set only while `_written` is None
    _view: object

    def _render(self) -> object:
        value = self._read()
        if type(value) is str:
            return value
        return self._show(value)

    def _show(self, value: object) -> object:
        members: list[Owned] = []
        spelled = _place(value, self._instance, self._index, members, self._plan)
        if not members:
            return spelled
        self._members, self._view = members, value
        if self._ended:  # by something that it has just built
            self._drop_members()
        return None

    def _run(self) -> None:
        value = self._read()
        if self._written is None:
            if value is self._view and isinstance(value, View):
                return
            self._drop_members()
            ops.extend((CLEAR, self._instance, self._index))
            self._written = ""
        if self._ended:
            return
        spelled = value if type(value) is str else self._show(value)
        if (spelled or "") != self._written:
            ops.extend((SET, self._instance, self._index, spelled))
        self._written = spelled

    def _drop_members(self) -> None:
        for member in self._members:
            member._end()
        self._members.clear()
        self._view = None

    def _end(self) -> None:
        Hole._end(self)
        if self._written is None:
            self._drop_members()
