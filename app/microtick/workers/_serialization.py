"""Serializes a message between threads: a pickle, and the JavaScript objects that it refers to."""

from __future__ import annotations

import io
import pickle
from contextlib import suppress
from typing import Any, cast

from ..bridge import array_of, bytes_from_javascript, bytes_to_javascript, is_javascript
from ..reactive import Readable
from ..reactive._internal import Owner, describe

# The functions and classes of main.py that a worker has been sent, by their id on the page.
Definitions = dict[int, Any]

# Those of the message that is being deserialized.
_js_objects: list[Any] = []
_definitions: list[Definitions] = []


def _js_object(index: int) -> Any:
    return _js_objects[index]


def defined(token: int) -> Any:
    return _definitions[-1][token]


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


class Pickler(pickle.Pickler):
    """For one value."""

    def __init__(self) -> None:
        self._file = io.BytesIO()
        super().__init__(self._file, pickle.HIGHEST_PROTOCOL)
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

    def dumps(self, value: object) -> bytes:
        self.dump(value)
        return self._file.getvalue()

    def obstacle(self, error: Exception) -> str:
        if callable(self.last) and "<" in getattr(self.last, "__qualname__", ""):
            return f"{describe(self.last)} is not defined at the top level of a module"
        return f"{type(self.last).__name__} {self.last!r:.80} is in the way: {error}"

    def dumps_or_refuse(self, value: object, what: str) -> bytes:
        try:
            return self.dumps(value)
        except Exception as error:
            why = self.obstacle(error)
            raise TypeError(f"{what} cannot be sent to another thread: {why}.") from None

    def message(self, data: bytes, main: bytes = b"") -> Any:
        """A JavaScript array: the pickle, what it needs of main.py, and then the objects."""
        return array_of([bytes_to_javascript(data), bytes_to_javascript(main), *self.objects])


class _ResultPickler(Pickler):
    def __init__(self, definitions: Definitions) -> None:
        super().__init__()
        self._tokens = {id(value): token for token, value in definitions.items()}

    def reducer_override(self, value: object) -> Any:
        if (token := self._tokens.get(id(value))) is not None:
            return defined, (token,)
        return super().reducer_override(value)


def serialize(value: object, what: str, definitions: Definitions | None = None) -> Any:
    pickler = _ResultPickler(definitions or {})
    return pickler.message(pickler.dumps_or_refuse(value, what))


def deserialize(message: Any, definitions: Definitions) -> Any:
    data, _, *_js_objects[:] = message
    _definitions.append(definitions)
    try:
        return pickle.loads(bytes_from_javascript(data))
    finally:
        _js_objects.clear()
        _definitions.pop()
