"""What crosses between threads: a pickle, and beside it the JavaScript objects that it mentions."""

from __future__ import annotations

import io
import pickle
from typing import Any

from ..bridge import array_of, is_javascript, unwrapped
from ..reactive import Readable
from ..reactive._internal import Owner, describe

_arrived: list[Any] = []  # the JavaScript objects of the parcel that is being opened


def _beside(index: int) -> Any:
    return _arrived[index]


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.objects: list[object] = []
        self.last: object = None

    def reducer_override(self, value: object) -> Any:
        """Not called for the plain types, so they go at C's speed."""
        self.last = value
        if isinstance(value, (Readable, Owner)):
            raise TypeError("it belongs to its own thread. Send a signal's .value")
        if is_javascript(proxy := unwrapped(value)) and not isinstance(value, BaseException):
            self.objects.append(proxy)
            return _beside, (len(self.objects) - 1,)
        return NotImplemented


def pack(value: object, what: str) -> Any:
    """A JavaScript array: the bytes, then the objects."""
    file = io.BytesIO()
    packer = _Packer(file)
    try:
        packer.dump(value)
    except Exception as error:
        culprit = packer.last
        if callable(culprit) and "<" in getattr(culprit, "__qualname__", ""):
            why = f"{describe(culprit)} is not defined at the top level of a module"
        else:
            why = f"{type(culprit).__name__} {culprit!r:.80} is in the way: {error}"
        raise TypeError(f"{what} cannot be sent to another thread: {why}.") from None
    return array_of([file.getbuffer(), *packer.objects])


def unpack(parcel: Any) -> Any:
    data, *_arrived[:] = parcel
    try:
        return pickle.loads(data.to_bytes())
    finally:
        _arrived.clear()
