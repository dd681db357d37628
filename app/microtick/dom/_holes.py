"""A hole's content: what is live, how it is spelled, and the watcher that keeps it up to date."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import CoroutineType, FunctionType, GeneratorType
from typing import Any

from ..reactive import Readable, Resource, Signal
from ..reactive._internal import Item, Watcher, describe, not_synchronous, render_queue, report
from ._codes import SET
from ._markup import Part
from ._patch import ops
from ._values import attribute, text

_NO_STRING = object()
_CONVERSIONS: dict[str, Callable[[object], str]] = {"r": repr, "s": str, "a": ascii}


def is_live(value: object) -> bool:
    return isinstance(value, (Readable, Resource)) or (
        callable(value) and not isinstance(value, type)
    )


def source_of(value: Any) -> Any:
    """What a watcher reads to follow `value`, or None if that is not live."""
    kind = type(value)
    if kind is FunctionType or kind is Signal or kind is Item:
        return value
    return partial(current, value) if is_live(value) else None


def current(value: Any) -> Any:
    """What a hole's content stands for at this moment."""
    if isinstance(value, (Readable, Resource)):
        return value.value
    return value() if is_live(value) else value


def report_in(part: Part, error: BaseException) -> None:
    note = f"In the template at {part.where}"
    if note not in getattr(error, "__notes__", ()):
        error.add_note(note)
    report(error)


def speller(part: Part, all_holes: tuple[Any, ...]) -> Callable[[], str | None]:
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


def encoded(value: object, part: Part) -> object:
    try:
        return part.encode(value)
    except Exception as error:
        report_in(part, error)
        return part.encode(None)


class Hole(Watcher):
    """A live attribute or property. Its owner is its instance."""

    __slots__ = ("_part", "_string", "_written")

    _queue = render_queue
    _owner: Any
    _part: Part
    _written: object  # as the patch carried it
    _string: object  # the value behind `_written` if it is a string, which cannot have changed

    def _start(self, part: Part) -> object:
        """The first value, as the patch carries it."""
        self._part = part
        try:
            value = self._read()
        except Exception as error:
            value = self._failed(error)
        self._string = value if type(value) is str else _NO_STRING
        if self._string is not value or part.encode is not attribute:
            value = encoded(value, part)
        self._written = value
        return value

    def _run(self) -> None:
        if self._children is not None:
            self._end_children()
        try:
            value = self._read()
        except Exception as error:
            value = self._failed(error)
        if value is self._string or self._ended:
            return
        self._string = value if type(value) is str else _NO_STRING
        value = encoded(value, self._part)
        if value != self._written or (type(value) is not str and self._differs(value)):
            self._written = value
            ops.extend((SET, self._owner._id, self._part.index, value))

    def _differs(self, equal: object) -> bool:
        return type(equal) is list or type(equal) is not type(self._written)

    def _failed(self, error: BaseException) -> Any:
        """What the hole shows in place of a value: nothing."""
        report_in(self._part, error)
        return None

    def _resolve(self, value: Any) -> object:
        kind = type(value)
        if kind is GeneratorType or kind is map or kind is filter:
            return list(value)
        return _finished(value, self._fn)

    def _describe(self) -> str:
        what = f" ({describe(self._fn)})" if type(self._fn) is FunctionType else ""
        return f"a hole{what} in the template at {self._part.where}"
