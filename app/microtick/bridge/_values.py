"""JavaScript's values on their way to Python, where null is None."""

from __future__ import annotations

from collections.abc import Iterator
from types import BuiltinMethodType
from typing import Any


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


def unwrapped(value: Any) -> Any:
    """Pyodide's own proxy in place of a JsView."""
    return value.js if type(value) is JsView else value


class JsView:
    """A JavaScript object. `.js` is Pyodide's own proxy, for handing to the `js` module."""

    __slots__ = ("js",)

    js: Any

    def __init__(self, proxy: object) -> None:
        object.__setattr__(self, "js", proxy)

    def __getattr__(self, name: str) -> Any:
        return from_javascript(getattr(self.js, name))

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self.js, name, unwrapped(value))

    def __call__(self, *args: object, **kwargs: object) -> Any:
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
