"""The element that a ref gets: it turns null into None, and JavaScript still accepts it.

JavaScript accepts only Pyodide's own proxy as the element, and that proxy cannot be subclassed. But
it can carry a signature, which tells Pyodide how to convert each attribute, argument and result.
This relies on the internals of `_pyodide.jsbind`; tests/bridge/browser_test_crossing.py fails if
they change.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

from ._js_modules import JsModule
from ._listeners import LISTENER_METHODS
from ._proxies import create_proxy
from ._values import as_argument, call_listener_method

_pending_values: list[object] = []  # passed from the signature to Pyodide's next conversion
_binders: dict[type, Callable[[Any], object] | None] = {}  # what each type of proxy needs
_methods = JsModule(
    "microtick", lambda load: load("bridge/_methods")(create_proxy(call_listener_method))
)


def as_element(value: Any) -> Any:
    kind = type(value)
    if kind not in _binders:
        _binders[kind] = _binder_for(value)
    bind = _binders[kind]
    return value if bind is None else bind(value)


def _binder_for(value: Any) -> Callable[[Any], object] | None:
    from pyodide.ffi import JsBuffer, JsDoubleProxy, JsProxy, jsnull

    if not isinstance(value, JsProxy):
        return (lambda _: None) if value is jsnull else None
    special = (BaseException, JsBuffer, JsDoubleProxy)
    if isinstance(value, special) or hasattr(type(value), "__await__"):
        return None  # for these a signature means something else
    if callable(value):
        return lambda function: function.bind_sig(_function_signature())
    type(value).js = _OWN_PROXY
    return lambda proxy: proxy.bind_sig(_Signature(proxy))


class _Signature:
    def __init__(self, proxy: Any) -> None:
        self.proxy = proxy
        # Pyodide looks here when `get` has no answer, and then calls without making a proxy.
        self._method_cache: dict[str, object] = {}

    @property
    def _type_hints(self) -> _Signature:
        return self

    def get(self, name: str, _: object = None) -> object:
        if name in self._method_cache:
            return None
        # Read again, because what Pyodide gives a converter is a method that has lost its `this`.
        value = getattr(self.proxy, name)
        if name in LISTENER_METHODS and callable(value):
            _pending_values.append(_methods.of(self.proxy, name))
        elif callable(value) and _methods.isInherited(self.proxy, name):
            self._method_cache[name] = _function_signature()
            return None
        else:
            _pending_values.append(as_element(value))
        return _converter()


@cache
def _function_signature() -> object:
    from _pyodide import jsbind

    def call(*args: object, **kwargs: object) -> None: ...

    argument = jsbind.Py2JsConverterMeta("Argument", (), {"pre_convert": as_argument})
    result = jsbind.Js2PyConverterMeta(
        "Result", (), {"converter": jsbind.js2py_default_call_result, "post_convert": as_element}
    )
    call.__annotations__ = {"args": argument, "kwargs": argument, "return": result}
    return SimpleNamespace(_js_sig=jsbind.func_to_sig(call), _type_hints={})


@cache
def _converter() -> object:
    from _pyodide.jsbind import Js2PyConverterMeta

    return Js2PyConverterMeta("Answer", (), {"post_convert": lambda _: _pending_values.pop()})


def _own_proxy(proxy: Any) -> object:
    signature = getattr(proxy, "_sig", None)
    if type(signature) is not _Signature:
        raise AttributeError("js")  # any other proxy goes on to look in JavaScript
    return signature.proxy


_OWN_PROXY = property(_own_proxy)
