"""Python functions that are given to `addEventListener`, which keeps them past the call."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import BuiltinMethodType, MethodType
from typing import Any

from ..reactive._internal import OnDispose, current_owner
from ._proxies import array_of, create_proxy, is_javascript, javascript_error

LISTENER_METHODS = ("addEventListener", "removeEventListener")


class _Listener:
    """One JavaScript listener for one Python function, so that it can be removed again."""

    def __init__(self, fn: Callable[..., object], call: Callable[..., None]) -> None:
        self.fn = fn
        self.uses = 0
        self.owners: dict[object, list[object]] = {}  # by target, event and capture flag
        self.proxy = create_proxy(partial(call, fn))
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


def _captures(options: Any = None, *_: object) -> bool:
    if isinstance(options, dict):
        return bool(options.get("capture"))
    return bool(getattr(options, "capture", False) if is_javascript(options) else options)


def add_listener(
    call: Callable[..., None], target: Any, event: str, fn: Callable[..., object], *options: object
) -> object:
    """Call `call(fn, event)` on each event, until every owner that added it is disposed."""
    listener = _listeners.get(_key(fn)) or _listeners.setdefault(_key(fn), _Listener(fn, call))
    listener.uses += 1
    if (owner := current_owner()) is not None:
        captures = _captures(*options)
        registration = (target.js_id, event, captures)
        owners = listener.owners.setdefault(registration, [])
        owners.append(owner)

        def end() -> None:
            owners.remove(owner)
            if not owners and listener.owners.get(registration) is owners:
                with suppress(AttributeError, javascript_error()):  # of a library's own target
                    remove_listener(target, event, fn, captures)
            listener.release()

        OnDispose(owner, end)
    return target.addEventListener(event, listener.object, *options)


def remove_listener(target: Any, event: str, fn: Callable[..., object], *options: object) -> object:
    if (listener := _listeners.get(_key(fn))) is None:
        return None
    listener.owners.pop((target.js_id, event, _captures(*options)), None)
    return target.removeEventListener(event, listener.object, *options)
