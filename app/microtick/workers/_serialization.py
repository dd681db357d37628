"""Serializes a message between threads: a pickle, and the JavaScript objects that it refers to."""

from __future__ import annotations

import io
import pickle
from contextlib import suppress
from typing import Any, cast

from ..bridge import array_of, bytes_from_javascript, bytes_to_javascript, is_javascript
from ..reactive import Readable
from ..reactive._internal import Owner, describe

_js_objects: list[Any] = []  # those of the message that is being deserialized


def _js_object(index: int) -> Any:
    return _js_objects[index]


def _built_in(kind: type) -> Any:
    return next(
        base
        for base in kind.__mro__
        if base.__module__ == "builtins" and issubclass(base, BaseException)
    )


def _error(kind: type, args: tuple[object, ...]) -> Any:
    error = _built_in(kind).__new__(kind, *args)
    _built_in(kind).__init__(error, *args)
    return error


def _reduce_error(error: BaseException) -> Any:
    """Pickle calls the class with the message, which an `__init__` of its own may not expect."""
    kind, base = type(error), _built_in(type(error))
    if kind.__reduce__ is not base.__reduce__ or kind.__reduce_ex__ is not base.__reduce_ex__:
        return NotImplemented
    _, args, *state = cast(tuple[Any, ...], base.__reduce__(error))
    with suppress(Exception):
        if kind(*args).args == error.args:
            return NotImplemented
    return _error, (kind, args), *state


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.objects: list[object] = []
        self.last: object = None

    def reducer_override(self, value: object) -> Any:
        """Not called for the plain types, so they go at C's speed."""
        self.last = value
        if isinstance(value, (Readable, Owner)):
            raise TypeError("it belongs to its own thread. Send a signal's .value")
        if isinstance(value, BaseException):
            return _reduce_error(value)
        if is_javascript(value):
            self.objects.append(value)
            return _js_object, (len(self.objects) - 1,)
        return NotImplemented


def serialize(value: object, what: str) -> Any:
    """A JavaScript array: the bytes, then the objects."""
    file = io.BytesIO()
    pickler = _Pickler(file)
    try:
        pickler.dump(value)
    except Exception as error:
        failed_on = pickler.last
        if callable(failed_on) and "<" in getattr(failed_on, "__qualname__", ""):
            why = f"{describe(failed_on)} is not defined at the top level of a module"
        else:
            why = f"{type(failed_on).__name__} {failed_on!r:.80} is in the way: {error}"
        raise TypeError(f"{what} cannot be sent to another thread: {why}.") from None
    return array_of([bytes_to_javascript(file.getvalue()), *pickler.objects])


def deserialize(message: Any) -> Any:
    data, *_js_objects[:] = message
    try:
        return pickle.loads(bytes_from_javascript(data))
    finally:
        _js_objects.clear()
