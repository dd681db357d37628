"""Python functions that are given to `addEventListener`, which keeps them past the call."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from types import BuiltinMethodType, MethodType
from typing import Any

from ..reactive._internal import OnDispose, as_entry_point, current_owner
from ._callbacks import start_if_coroutine, wants_argument
from ._js_modules import JsModule
from ._proxies import create_proxy, is_javascript, javascript_error

_CO_VARARGS = 0x04
_targets = JsModule("microtick", lambda load: load("bridge/_listeners")())

_Place = tuple[int, str, bool]  # a target's number, the event, and the capture flag


class _Listener:
    """One JavaScript listener for one Python function. It is freed when it is in no place."""

    def __init__(self, fn: Callable[..., object], convert: Callable[[object], object]) -> None:
        self._fn = fn
        self.places: dict[_Place, list[OnDispose]] = {}  # each with the owners that added it there
        self.once: set[_Place] = set()
        self._proxy = create_proxy(self._handle_event)
        self.object = _targets.listenerFor(self._proxy)
        # Unlike a template's handler, `print` or a function of `*args` gets the event too.
        code = getattr(fn, "__code__", None)
        wants_event = code is None or code.co_flags & _CO_VARARGS or wants_argument(fn)
        self._call = as_entry_point(fn, None, convert if wants_event else None, start_if_coroutine)

    def _handle_event(self, event: Any) -> None:
        if self.once:
            target = _targets.numberOf(event.currentTarget)
            phases = {1: [True], 3: [False]}.get(event.eventPhase, [True, False])
            places = [(target, event.type, captures) for captures in phases]
            if first := next((place for place in places if place in self.once), None):
                self.leave(first)
        self._call(event)

    def leave(self, place: _Place) -> None:
        if (owners := self.places.pop(place, None)) is None:
            return
        self.once.discard(place)
        for owner in owners[:]:
            owner.dispose()
        if not self.places:
            del _listeners[_key(self._fn)]
            self.object.stop()
            self._proxy.destroy()


_listeners: dict[object, _Listener] = {}


def _key(fn: object) -> object:
    """A bound method is a new object each time, and equal. Other callables may be unhashable."""
    return fn if isinstance(fn, (MethodType, BuiltinMethodType)) else id(fn)


def _option(name: str, options: Any = None, *_: object) -> Any:
    if isinstance(options, dict):
        return options.get(name)
    if is_javascript(options):
        return getattr(options, name, None)
    return options if name == "capture" else None


def _place(target: Any, event: str, *options: object) -> _Place:
    return _targets.numberOf(target), event, bool(_option("capture", *options))


def add_listener(
    convert: Callable[[object], object],
    target: Any,
    event: str,
    fn: Callable[..., object],
    *options: object,
) -> object:
    """Call `fn` on each event, until it is removed or every owner that added it is disposed."""
    from pyodide.ffi import create_once_callable

    listener = _listeners.get(_key(fn)) or _listeners.setdefault(_key(fn), _Listener(fn, convert))
    place = _place(target, event, *options)
    is_new, owners = place not in listener.places, listener.places.setdefault(place, [])
    result = target.addEventListener(event, listener.object, *options)

    def is_still_there() -> bool:
        return listener.places.get(place) is owners

    def end() -> None:
        owners.remove(node)
        if not owners and is_still_there():
            with suppress(AttributeError, javascript_error()):  # of a library's own target
                target.removeEventListener(event, listener.object, place[2])
            listener.leave(place)

    def aborted(_: object = None) -> None:
        if is_still_there():
            listener.leave(place)

    if (owner := current_owner()) is not None:
        owners.append(node := OnDispose(owner, end))
    if is_new and _option("once", *options):
        listener.once.add(place)
    if is_new and (signal := _option("signal", *options)):
        if signal.aborted:
            aborted()
        else:
            signal.addEventListener("abort", create_once_callable(aborted), once=True)
    return result


def remove_listener(target: Any, event: str, fn: Callable[..., object], *options: object) -> object:
    if (listener := _listeners.get(_key(fn))) is None:
        return None
    result = target.removeEventListener(event, listener.object, *options)
    listener.leave(_place(target, event, *options))
    return result
