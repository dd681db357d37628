"""Python functions that are given to `addEventListener`, which keeps them past the call."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import BuiltinMethodType, MethodType

from ..reactive._internal import OnEnd, current_owner
from ._proxies import array_of, lend


class _Listener:
    """One JavaScript listener for one Python function, so that it can be removed again."""

    def __init__(self, fn: Callable[..., object], call: Callable[..., None]) -> None:
        self.fn = fn
        self.uses = 0
        self.proxy = lend(partial(call, fn))
        self.object = array_of([])  # any object with a handleEvent will do
        self.object.handleEvent = self.proxy

    def release(self) -> None:
        self.uses -= 1
        if not self.uses:
            import js

            del _listeners[_key(self.fn)]
            self.object.handleEvent = js.Function.prototype  # which does nothing
            self.proxy.destroy()


_listeners: dict[object, _Listener] = {}


def _key(fn: object) -> object:
    """A bound method is a new object each time, and equal. Other callables may be unhashable."""
    return fn if isinstance(fn, (MethodType, BuiltinMethodType)) else id(fn)


def listener_to_add(fn: Callable[..., object], call: Callable[..., None]) -> object:
    """A listener that does `call(fn, event)`. It ends with the owner, if there is one."""
    listener = _listeners.get(_key(fn)) or _listeners.setdefault(_key(fn), _Listener(fn, call))
    listener.uses += 1
    if (owner := current_owner()) is not None:
        OnEnd(owner, listener.release)
    return listener.object


def listener_to_remove(fn: Callable[..., object]) -> object:
    listener = _listeners.get(_key(fn))
    return listener and listener.object
