"""Signals that outlast a reload of the tab, and the reset that can be undone.

Each is in `sessionStorage`, as {"version": 1, "value": ...}. Where that is blocked, full or
damaged, it lasts until the reload.
"""

import json
from contextlib import suppress
from typing import Any

import js
from microtick import Signal
from pyodide.ffi import JsException

VERSION = 1
PREFIX = "microtick.talk."

_resettable: dict[str, tuple[Signal[Any], object]] = {}
# Those made before the page has started: their modules may come from an earlier visit's snapshot.
_unread: list[tuple[str, Signal[Any]]] | None = []


def _stored(name: str, default: Any) -> Any:
    with suppress(JsException, AttributeError, TypeError, ValueError):
        match json.loads(js.sessionStorage.getItem(PREFIX + name)):
            case {"version": version, "value": value} if version == VERSION:
                return value if default is None or type(value) is type(default) else default
    return default


def kept(name: str, default: Any, *, resets: bool = True) -> Signal[Any]:
    """A signal of a JSON value. Each name is asked for once."""
    signal = Signal(default if _unread is not None else _stored(name, default))
    if _unread is not None:
        _unread.append((name, signal))

    def save(value: object, _: object) -> None:
        with suppress(JsException, AttributeError):
            js.sessionStorage.removeItem(PREFIX + name)  # so that a full store keeps no old value
            if value != default:
                js.sessionStorage.setItem(
                    PREFIX + name, json.dumps({"version": VERSION, "value": value})
                )

    signal.subscribe(save)
    if resets:
        _resettable[name] = signal, default
    return signal


def read_all() -> None:
    global _unread
    for name, signal in _unread or ():
        signal.value = _stored(name, signal.peek())
    _unread = None


before_reset: Signal[dict[str, Any]] = kept("undo", {}, resets=False)


def reset_all() -> None:
    """A reset that finds nothing to forget leaves the one before it to be undone."""
    changed = {n: s.peek() for n, (s, default) in _resettable.items() if s.peek() != default}
    for signal, default in _resettable.values():
        signal.value = default
    if changed:
        before_reset.value = changed


def undo_reset() -> None:
    for name, value in before_reset.peek().items():
        if name in _resettable:
            _resettable[name][0].value = value
    before_reset.value = {}
