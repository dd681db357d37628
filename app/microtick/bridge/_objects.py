"""An event, a ref's element, and all that is reached from them: null is None, and JavaScript
still accepts each as itself.

JavaScript accepts only Pyodide's own proxy, and that proxy cannot be subclassed. But it can carry
a signature, which tells Pyodide how to convert each attribute, argument and result. This relies on
the internals of `_pyodide.jsbind`. Under a Pyodide without them, objects stay plain proxies.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from ..reactive._internal import plain as plain_number
from ._js_modules import JsModule
from ._listeners import add_listener, remove_listener
from ._proxies import array_of, create_proxy, is_javascript

_LISTENER_METHODS = ("addEventListener", "removeEventListener")
# Pyodide's own methods that give JavaScript's values, and that no signature reaches.
_GIVE_VALUES = ("__getitem__", "__next__", "get", "pop", "to_py")
_PRIMITIVES = frozenset({str, int, float, bool, type(None)})
_PROXY = 0  # its key in a signature, which no attribute can have

_signed_types: set[type] = set()  # of the proxies that take a signature
_binders: dict[type, Callable[[Any], object] | None] = {}  # what other types need
_methods = JsModule(
    "microtick", lambda load: load("bridge/_methods")(create_proxy(_call_listener_method))
)


def from_javascript(value: Any) -> Any:
    """`value`, with null as None, here and in all that is reached through it."""
    if (kind := type(value)) in _signed_types:
        return value.bind_sig(_Signature({_PROXY: value}))
    if kind in _PRIMITIVES:
        return value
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
    _signed_types.add(kind)
    return from_javascript


@cache
def _has_signatures() -> bool:
    try:
        from pyodide.ffi import jsnull

        _answer_for_our_signatures()
        plain = array_of([jsnull])
        signed = plain.bind_sig(_Signature({_PROXY: plain}))
        return signed.length == 1 and signed.at(0) is None and signed._sig[_PROXY] is plain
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
    if type(value) in _PRIMITIVES:
        return value
    return create_proxy(value) if _is_python_function(value) else plain_number(value)


def _call_listener_method(target: Any, method: str, *args: Any) -> Any:
    if len(args) < 2 or not _is_python_function(args[1]):
        return getattr(target, method)(*map(_as_argument, args))
    if method == "addEventListener":
        return add_listener(from_javascript, target, *args)
    return remove_listener(target, *args)


class _Signature(dict[object, Any]):
    """The plain proxy, and the names of inherited methods, which Pyodide calls without a proxy.

    It is a dict because that is made without running any Python.
    """

    __slots__ = ()


def _answer_for_our_signatures() -> None:
    """Pyodide asks `jsbind` about each read and each call, and that takes a dozen Python calls."""
    from _pyodide import jsbind

    ask_pyodide = jsbind.get_attr_sig
    is_a_method = False, _function_signature()
    signature: Any = None  # of the read that is under way
    name = ""

    def get_attr_sig(asked: Any, attribute: str) -> object:
        nonlocal signature, name
        if type(asked) is not _Signature:
            return ask_pyodide(asked, attribute)
        if attribute in asked:
            return is_a_method
        signature = asked
        name = attribute
        return is_converted

    def convert(value: Any) -> object:
        nonlocal signature
        if type(value) in _PRIMITIVES:
            signature = None
            return value
        asked, signature = signature, None
        return _function_of(asked, name) if callable(value) else from_javascript(value)

    is_converted = True, jsbind.Js2PyConverterMeta("Attribute", (), {"post_convert": convert})
    jsbind.get_attr_sig = get_attr_sig
    jsbind.func_to_sig = lru_cache(jsbind.func_to_sig)


def _function_of(signature: _Signature, name: str) -> object:
    """Read again, because what Pyodide gives a converter is a method that has lost its `this`."""
    if name in _LISTENER_METHODS:
        return _methods.of(signature[_PROXY], name)
    function = getattr(signature[_PROXY], name)
    if not _methods.isInherited(signature[_PROXY], name):
        return from_javascript(function)
    signature[name] = True
    return function.bind_sig(_function_signature())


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
    call.__dict__["_type_hints"] = {}
    return call


def _own_proxy(proxy: Any) -> object:
    if not _is_signed(proxy):
        raise AttributeError("js")  # any other proxy goes on to look in JavaScript
    return proxy._sig[_PROXY]


def _itself(proxy: Any) -> object:
    """The `.js` of a proxy that converts nothing, unless the object has one of its own."""
    if hasattr(proxy, "hasOwnProperty") and proxy.hasOwnProperty("js"):
        raise AttributeError("js")
    return proxy
