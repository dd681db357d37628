"""An event, a ref's element, and all that is reached from them: null is None, and JavaScript
still accepts each as itself.

JavaScript accepts only Pyodide's own proxy, and that proxy cannot be subclassed. But it can carry
a signature, which tells Pyodide how to convert each attribute, argument and result. This relies on
the internals of `_pyodide.jsbind`. Under a Pyodide without them, objects stay plain proxies.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import SimpleNamespace
from typing import Any

from ._js_modules import JsModule
from ._listeners import add_listener, remove_listener
from ._proxies import array_of, create_proxy, is_javascript

_LISTENER_METHODS = ("addEventListener", "removeEventListener")
# Pyodide's own methods that give JavaScript's values, and that no signature reaches.
_GIVE_VALUES = ("__getitem__", "__next__", "get", "pop", "to_py")

_pending_values: list[object] = []  # passed from the signature to Pyodide's next conversion
_binders: dict[type, Callable[[Any], object] | None] = {}  # what each type of value needs
_methods = JsModule(
    "microtick", lambda load: load("bridge/_methods")(create_proxy(_call_listener_method))
)


def from_javascript(value: Any) -> Any:
    """`value`, with null as None, here and in all that is reached through it."""
    kind = type(value)
    if kind not in _binders:
        _binders[kind] = _binder_for(value)
    bind = _binders[kind]
    return value if bind is None else bind(value)


def _binder_for(value: Any) -> Callable[[Any], object] | None:
    from pyodide.ffi import JsBuffer, JsDoubleProxy, JsProxy, jsnull

    if type(value) is list:  # from to_py()
        return lambda members: list(map(from_javascript, members))
    if type(value) is dict:
        return lambda members: {key: from_javascript(members[key]) for key in members}
    if not isinstance(value, JsProxy):
        return (lambda _: None) if value is jsnull else None
    kind: Any = type(value)
    special = (BaseException, JsBuffer, JsDoubleProxy)  # for these a signature means another thing
    if isinstance(value, special) or hasattr(kind, "__await__") or not _has_signatures():
        with suppress(TypeError):
            kind.js = property(_itself)
        return None
    if callable(value):
        kind.js = property(_itself)
        return lambda function: function.bind_sig(_function_signature())
    _extend(kind)
    return lambda proxy: proxy.bind_sig(_Signature(proxy))


@cache
def _has_signatures() -> bool:
    try:
        from pyodide.ffi import jsnull

        _function_signature()
        plain = array_of([jsnull])
        signed = plain.bind_sig(_Signature(plain))
        return signed.length == 1 and signed.at(0) is None and signed._sig.proxy is plain
    except Exception:
        return False


def _is_signed(proxy: Any) -> bool:
    return type(getattr(proxy, "_sig", None)) is _Signature


def _extend(kind: Any) -> None:
    """Give a type of proxy what a signature cannot. Its other proxies behave as before."""

    def converting(method: Any, convert: Callable[[Any], object]) -> Callable[..., object]:
        def converted(proxy: Any, *args: object, **kwargs: object) -> object:
            result = method(proxy, *args, **kwargs)
            return convert(result) if _is_signed(proxy) else result

        converted.__dict__["original"] = method
        return converted

    def replace(name: str, convert: Callable[[Any], object]) -> None:
        if (method := getattr(kind, name, None)) is not None:
            setattr(kind, name, converting(getattr(method, "original", method), convert))

    for name in _GIVE_VALUES:
        replace(name, from_javascript)
    replace("__iter__", lambda members: map(from_javascript, members))
    kind.js = property(_own_proxy)
    if kind.__hash__ is None:
        kind.__hash__ = _hash


def _hash(proxy: Any) -> int:
    if not _is_signed(proxy):
        raise TypeError(f"unhashable type: {type(proxy).__name__!r}")
    return hash(proxy.js_id)


def _is_python_function(value: object) -> bool:
    return callable(value) and not is_javascript(value)


def _as_argument(value: Any) -> Any:
    """Give a function a proxy that outlasts the call, until JavaScript collects it."""
    return create_proxy(value) if callable(value) and not is_javascript(value) else value


def _call_listener_method(target: Any, method: str, *args: Any) -> Any:
    if len(args) < 2 or not _is_python_function(args[1]):
        return getattr(target, method)(*map(_as_argument, args))
    if method == "addEventListener":
        return add_listener(from_javascript, target, *args)
    return remove_listener(target, *args)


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
        if name in _LISTENER_METHODS and callable(value):
            _pending_values.append(_methods.of(self.proxy, name))
        elif callable(value) and _methods.isInherited(self.proxy, name):
            self._method_cache[name] = _function_signature()
            return None
        else:
            _pending_values.append(from_javascript(value))
        return _converter()


@cache
def _function_signature() -> object:
    from _pyodide import jsbind

    def call(*args: object, **kwargs: object) -> None: ...

    argument = jsbind.Py2JsConverterMeta("Argument", (), {"pre_convert": _as_argument})
    result = jsbind.Js2PyConverterMeta(
        "Result",
        (),
        {"converter": jsbind.js2py_default_call_result, "post_convert": from_javascript},
    )
    call.__annotations__ = {"args": argument, "kwargs": argument, "return": result}
    return SimpleNamespace(_js_sig=jsbind.func_to_sig(call), _type_hints={})


@cache
def _converter() -> object:
    from _pyodide.jsbind import Js2PyConverterMeta

    return Js2PyConverterMeta("Answer", (), {"post_convert": lambda _: _pending_values.pop()})


def _own_proxy(proxy: Any) -> object:
    if not _is_signed(proxy):
        raise AttributeError("js")  # any other proxy goes on to look in JavaScript
    return proxy._sig.proxy


def _itself(proxy: Any) -> object:
    """The `.js` of a proxy that converts nothing, unless the object has one of its own."""
    if hasattr(proxy, "hasOwnProperty") and proxy.hasOwnProperty("js"):
        raise AttributeError("js")
    return proxy
