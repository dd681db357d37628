"""A ref's element: null is None, as on an event, yet JavaScript takes it as the element.

Only Pyodide's own proxy passes for the element, and that cannot be subclassed. It can carry a
signature, though, which Pyodide asks how to convert each attribute. This leans on the inside of
`_pyodide.jsbind`; tests/bridge/browser_test_crossing.py fails if that changes.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from ._values import JsView

_answers: list[object] = []  # from the signature, for the converter that Pyodide calls next


def as_element(value: Any) -> Any:
    from pyodide.ffi import JsBuffer, JsProxy, jsnull

    if not isinstance(value, JsProxy):
        return None if value is jsnull else value
    if callable(value):
        return _Function(value)
    if isinstance(value, (BaseException, JsBuffer)) or hasattr(type(value), "__await__"):
        return value  # for these a signature means something else
    if "js" not in vars(type(value)):
        type(value).js = _OWN_PROXY
    return value.bind_sig(_Signature(value))


class _Function(JsView):
    __slots__ = ()

    _convert = staticmethod(as_element)


class _Signature:
    def __init__(self, proxy: Any) -> None:
        self.proxy = proxy

    @property
    def _type_hints(self) -> _Signature:
        return self

    def get(self, name: str, _: object = None) -> object:
        # Read again, because what Pyodide gives a converter is a method that has lost its `this`.
        value = as_element(getattr(self.proxy, name))
        _answers.append(_Function(value.js, name) if type(value) is _Function else value)
        return _converter()


@cache
def _converter() -> object:
    from _pyodide.jsbind import Js2PyConverterMeta

    return Js2PyConverterMeta("Answer", (), {"post_convert": lambda _: _answers.pop()})


def _own_proxy(proxy: Any) -> object:
    signature = getattr(proxy, "_sig", None)
    if type(signature) is not _Signature:
        raise AttributeError("js")  # any other proxy goes on to look in JavaScript
    return signature.proxy


_OWN_PROXY = property(_own_proxy)
