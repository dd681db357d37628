"""Formats a hole's value, and keeps a live hole up to date."""

from __future__ import annotations

from collections.abc import Callable
from types import CoroutineType, FunctionType
from typing import Any

from ...reactive import Readable, Resource
from ...reactive._internal import (
    Owner,
    ValueWatcher,
    describe,
    not_synchronous,
)
from .._codes import SET
from ..patch._patch import emit
from ..templates._part import Part, report_in
from ..values._encoders import text
from ..values._live import current
from ..values._styling import STRUCTURED

NO_STRING = object()
_CONVERSIONS: dict[str, Callable[[object], str]] = {"r": repr, "s": str, "a": ascii}


def text_formatter(part: Part, all_holes: tuple[Any, ...]) -> Callable[[], str | None]:
    """A function for the text of a part with pieces, a format spec or a conversion."""
    pieces = part.pieces or ["", ""]
    holes = all_holes[part.hole : part.hole + len(pieces) - 1]

    def format_text() -> str | None:
        result = pieces[0]
        for hole, piece in zip(holes, pieces[1:], strict=True):
            value = current(hole.value)
            kind = type(value)
            if kind is not str and kind is not int and kind is not float:
                value = _unwrap(value, hole.value)
                if part.format_structure and isinstance(value, STRUCTURED):
                    value = part.format_structure(value)
            if hole.conversion:
                value = _CONVERSIONS[hole.conversion](value)
            if value is None and not part.pieces:
                return None
            if hole.format_spec and value is not None:
                value = format(value, hole.format_spec)
            result += text(value) + piece
        return result

    return format_text


def _unwrap(result: Any, source: object) -> Any:
    """The result of a hole's function. A signal is read, and a coroutine raises."""
    if isinstance(result, (Readable, Resource)):
        return result.value
    if type(result) is CoroutineType:
        raise _async_error(result, source)
    return result


def _async_error(coroutine: CoroutineType[Any, Any, Any], source: object) -> TypeError:
    coroutine.close()
    return not_synchronous("A hole", source)


def encoded(value: object, part: Part, owner: Owner) -> object:
    try:
        return part.encode(value)
    except BaseException as error:
        report_in(part, error, owner)
        return part.encode(None)


class Hole(ValueWatcher, queue="render"):
    """A live attribute or property. Its owner is its instance."""

    __slots__ = ("_last_string", "_part", "_written")

    _owner: Any
    _part: Part
    _written: object  # as the patch carried it
    _last_string: object  # the last value if it is a string, which cannot have been mutated since

    def _start(self, part: Part) -> object:
        """The first value, as the patch carries it."""
        self._part = part
        try:
            value = self._read()
        except BaseException as error:
            value = self._on_error(error)
        self._last_string = value if type(value) is str else NO_STRING
        if self._last_string is not value or not part.takes_any_string:
            value = encoded(value, part, self)
        self._written = value
        return value

    def _run(self) -> None:
        self._dispose_children()
        try:
            value = self._read()
        except BaseException as error:
            value = self._on_error(error)
        self._apply(value)

    def _apply(self, value: object) -> None:
        if self._disposed:
            return
        self._last_string = value if type(value) is str else NO_STRING
        value = encoded(value, self._part, self)
        if value != self._written or (type(value) is not str and self._differs(value)):
            self._written = value
            emit((SET, self._owner._id, self._part.index, value))

    def _differs(self, equal: object) -> bool:
        return type(equal) is list or type(equal) is not type(self._written)

    def _on_error(self, error: BaseException) -> Any:
        """Report the error. The hole shows nothing."""
        report_in(self._part, error, self)
        return None

    def _resolve(self, value: Any) -> object:
        if isinstance(value, (Readable, Resource)):
            value = value.value
        elif type(value) is CoroutineType:
            raise _async_error(value, self._function())
        if self._part.format_structure and isinstance(value, STRUCTURED):
            return self._part.format_structure(value)
        return value

    def _instance_id(self) -> int:
        return int(self._owner._id)

    def _describe(self) -> str:
        fn = self._function()
        what = f" ({describe(fn)})" if type(fn) is FunctionType else ""
        return f"a hole{what} in the template at {self._part.where}"
