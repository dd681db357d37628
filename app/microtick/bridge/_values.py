"""Converts JavaScript values for Python, with null as None."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from types import BuiltinMethodType
from typing import Any

from ..reactive._internal import context_owner, report_error, run_with_owner
from ._callbacks import start_if_coroutine, wants_argument
from ._listeners import LISTENER_METHODS, add_listener, remove_listener
from ._proxies import Wrapper, create_proxy, is_javascript, unwrapped


def from_javascript(value: Any) -> Any:
    """`value`, with null as None, here and in all that is reached through it."""
    from pyodide.ffi import JsProxy, jsnull

    if value is jsnull:
        return None
    if isinstance(value, (JsProxy, BuiltinMethodType)) and not isinstance(value, BaseException):
        return JsView(value)
    if type(value) is list:  # from to_py()
        return [from_javascript(member) for member in value]
    if type(value) is dict:
        return {key: from_javascript(member) for key, member in value.items()}
    return value


def call_handler(fn: Callable[..., object], event: object) -> None:
    """Call an event's handler, with no owner, and report what it raises."""
    run_with_owner(None, _handle, fn, (JsView(event),) if wants_argument(fn) else ())


def _handle(fn: Callable[..., object], args: tuple[object, ...]) -> None:
    try:
        start_if_coroutine(fn(*args))
    except BaseException as error:
        report_error(error, context_owner())


def _call_listener(fn: Callable[..., object], event: object) -> None:
    """Unlike a template's handler, `print` or a function of `*args` gets the event too."""
    code = getattr(fn, "__code__", None)
    open_ended = code is None or code.co_flags & 0x04  # CO_VARARGS
    call_handler((lambda seen: fn(seen)) if open_ended else fn, event)


def as_argument(value: Any) -> Any:
    """Give a function a lasting proxy: Pyodide's own is freed when the call returns."""
    if not callable(value):  # which a JsView always is
        return value
    value = unwrapped(value)
    # The proxy lives until JavaScript collects it.
    return create_proxy(value) if _is_python_function(value) else value


def _is_python_function(value: object) -> bool:
    return callable(value) and not is_javascript(value)


def call_listener_method(target: Any, method: str, *given: object) -> Any:
    """Call `addEventListener` or `removeEventListener`."""
    args = [unwrapped(value) for value in given]
    if len(args) < 2 or not _is_python_function(args[1]):
        return getattr(target, method)(*map(as_argument, args))
    if method == "addEventListener":
        return add_listener(_call_listener, target, *args)
    return remove_listener(target, *args)


class JsView(Wrapper):
    """A JavaScript object. `.js` is Pyodide's own proxy, for handing to the `js` module."""

    __slots__ = ()

    def __init__(self, proxy: object) -> None:
        object.__setattr__(self, "js", proxy)

    def __getattr__(self, name: str) -> Any:
        value = from_javascript(getattr(self.js, name))
        if name in LISTENER_METHODS and isinstance(value, JsView):
            return _ListenerMethod(value.js, self.js, name)
        return value

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self.js, name, unwrapped(value))

    def __call__(self, *args: object, **kwargs: object) -> Any:
        if is_javascript(self.js):  # else it is one of Pyodide's own methods, such as to_py
            args = tuple(map(as_argument, args))
        return from_javascript(self.js(*map(unwrapped, args), **kwargs))

    def __getitem__(self, key: object) -> Any:
        return from_javascript(self.js[key])

    def __iter__(self) -> Iterator[Any]:
        return map(from_javascript, self.js)

    def __len__(self) -> int:
        return len(self.js)

    def __bool__(self) -> bool:
        return bool(self.js)

    def __eq__(self, other: object) -> bool:
        return bool(self.js == unwrapped(other))

    def __hash__(self) -> int:
        return hash(self.js.js_id)

    def __repr__(self) -> str:
        return repr(self.js)


class _ListenerMethod(JsView):
    """The `addEventListener` or `removeEventListener` of a target."""

    __slots__ = ("_method", "_target")

    def __init__(self, proxy: object, target: object, method: str) -> None:
        super().__init__(proxy)
        object.__setattr__(self, "_target", target)
        object.__setattr__(self, "_method", method)

    def __call__(self, *args: object, **kwargs: object) -> Any:
        options = [kwargs] if kwargs else []
        return from_javascript(call_listener_method(self._target, self._method, *args, *options))
