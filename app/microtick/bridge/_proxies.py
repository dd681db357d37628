"""Python's values on their way to JavaScript, and the proxies that must be freed afterwards."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any


def lend(fn: Callable[..., object]) -> Any:
    """A function that JavaScript can call until its `destroy()`."""
    from pyodide.ffi import create_proxy

    return create_proxy(fn)


def array_of(values: Sequence[object]) -> Any:
    from pyodide.ffi import to_js

    return to_js(values)


def with_proxies(value: object) -> Any:
    """A JavaScript array: a copy of `value`, and the proxies in it, for the far side to free."""
    from pyodide.ffi import to_js

    proxies = to_js([])
    return to_js([value, proxies], pyproxies=proxies)


class Arguments:
    """The arguments of one call into JavaScript. Their proxies live until `free()`."""

    def __init__(self, values: Sequence[object]) -> None:
        from pyodide.ffi import to_js

        self._proxies = to_js([])
        self.array = to_js(values, pyproxies=self._proxies)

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
