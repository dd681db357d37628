"""Converts Python values for JavaScript, and tracks the proxies that must be freed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..reactive._internal import plain
from ._js_modules import JsModule

_nulls = JsModule("microtick", lambda load: load("bridge/_nulls")())


def _copy(values: Sequence[object], proxies: Any) -> Any:
    """`values` as an array: dicts as objects, None in them as null, and the rest as proxies."""
    from pyodide.ffi import to_js

    def other(value: object, *_: object) -> object:
        proxy = create_proxy(value)  # type: ignore[arg-type]
        proxies.push(proxy)
        return proxy

    copy = to_js(
        values,
        pyproxies=proxies,
        dict_converter=_nulls.objectOf,
        default_converter=other,
        eager_converter=lambda value, convert, _: convert(plain(value)),
    )
    _nulls.fillIn(copy)
    return copy


def create_proxy(fn: Callable[..., object]) -> Any:
    """A function that JavaScript can call until its `destroy()`."""
    from pyodide import ffi

    return ffi.create_proxy(fn)


def array_of(values: Sequence[object]) -> Any:
    from pyodide.ffi import to_js

    return to_js(values)


def with_proxies(value: object) -> Any:
    """A JavaScript array: a copy of `value`, and the proxies in it, for JavaScript to free."""
    proxies = array_of([])
    return _copy([value, proxies], proxies)


class Arguments:
    """The arguments of one call into JavaScript. Their proxies live until `free()`."""

    def __init__(self, values: Sequence[object]) -> None:
        self._proxies = array_of([])
        self.array = _copy(values, self._proxies)

    def free(self) -> None:
        from pyodide.ffi import destroy_proxies

        destroy_proxies(self._proxies)


def is_javascript(value: object) -> bool:
    from pyodide.ffi import JsProxy

    return isinstance(value, JsProxy)


def javascript_error() -> type[Any]:
    """The exception that a JavaScript error is raised as."""
    from pyodide.ffi import JsException

    kind: type[Any] = JsException
    return kind
