"""Calls a user's handler, and shows it the event with Python's None for JavaScript's null."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Iterator
from types import BuiltinMethodType, CoroutineType
from typing import Any

from ..loop._callbacks import wants_argument
from ..reactive._owner import Owner, call_as
from ..reactive._state import state
from ..reactive._tasks import start_task


def call_handler(
    owner: Owner | None, fn: Callable[..., object], argument: object, *, is_event: bool = False
) -> None:
    if not is_event:
        result = call_as(owner, fn, argument)
    elif wants_argument(fn):
        result = call_as(owner, fn, JsView(argument))
    else:
        result = call_as(owner, fn)
    if type(result) is CoroutineType:
        start_task(_reporting(result))


async def _reporting(coroutine: Coroutine[Any, Any, object]) -> None:
    try:
        await coroutine
    except Exception as error:
        state.report(error)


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


def _to_javascript(value: Any) -> Any:
    return value.js if type(value) is JsView else value


class JsView:
    """A JavaScript object. `.js` is Pyodide's own proxy, for handing to the `js` module."""

    __slots__ = ("js",)

    js: Any

    def __init__(self, proxy: object) -> None:
        object.__setattr__(self, "js", proxy)

    _unwrap = _to_javascript

    def __getattr__(self, name: str) -> Any:
        return from_javascript(getattr(self.js, name))

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self.js, name, _to_javascript(value))

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return from_javascript(self.js(*map(_to_javascript, args), **kwargs))

    def __getitem__(self, key: object) -> Any:
        return from_javascript(self.js[key])

    def __iter__(self) -> Iterator[Any]:
        return map(from_javascript, self.js)

    def __len__(self) -> int:
        return len(self.js)

    def __bool__(self) -> bool:
        return bool(self.js)

    def __eq__(self, other: object) -> bool:
        return bool(self.js == _to_javascript(other))

    def __hash__(self) -> int:
        return hash(self.js.js_id)

    def __repr__(self) -> str:
        return repr(self.js)
