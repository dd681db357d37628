"""query_param: a signal that is kept in the address."""

from __future__ import annotations

from contextlib import suppress
from math import isfinite
from typing import Any, TypeVar
from urllib.parse import quote, unquote_plus

from ..bridge import require_browser
from ..reactive import Signal
from ..reactive._internal import OnDispose, current_owner, plain
from ._location import history, location, navigate, on_navigation

T = TypeVar("T", bool, int, float, str)

_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}


def query_param(name: str, default: T) -> Signal[T]:
    """A signal of the query's `name`, with the type of `default`, which is also what junk gives."""
    require_browser("query_param")
    if not isinstance(name, str) or not name:
        raise TypeError(f"query_param needs a name first, and got {name!r:.80}")
    default = plain(default)
    if type(default) not in (bool, int, float, str):
        raise TypeError(
            f"The default of query_param({name!r}) gives it its type, so it must be a bool, an "
            f"int, a float or a str, and not {default!r:.80}"
        )
    synced = location.peek().query.get(name)  # the text that the signal's value stands for
    signal: Signal[T] = Signal(_parse(synced, default, junk=default), name=name)

    def read_address() -> None:
        nonlocal synced
        if (text := location.peek().query.get(name)) != synced:
            synced = text
            signal.value = _parse(text, default, junk=default)

    def write_address(*_: object) -> None:
        nonlocal synced
        written, before = signal.peek(), _parse(synced, default, junk=default)
        text = _spell(written)
        # A number field that is half typed writes None.
        value = default if written is None else _parse(text, default, junk=None)
        if value is None:
            signal.value = before
            raise ValueError(
                f"query_param({name!r}, {default!r}) holds the type of its default, "
                f"{type(default).__name__}, so it has refused {written!r:.80}"
            )
        if value != before:
            synced = None if value == default else text
            navigate(f"?{_query_with(name, synced)}", replace=True)
        if written is not None and type(written) is not type(default):
            signal.value = value

    for stop in (on_navigation(read_address), signal.subscribe(write_address)):
        OnDispose(current_owner(), stop)
    return signal


def _parse(text: str | None, default: Any, *, junk: Any) -> Any:
    """`text` as a value of the default's type, or else `junk`."""
    kind = type(default)
    if text is None or kind is str:
        return junk if text is None else text
    if kind is bool:
        return _BOOLEANS.get(text.strip().lower(), junk)
    with suppress(ValueError, OverflowError):
        if isfinite(number := kind(text)):
            return number
    return junk


def _spell(value: object) -> str | None:
    own = plain(value)
    if isinstance(own, bool):
        return str(own).lower()
    if isinstance(own, float):
        return str(value).removesuffix(".0")
    return None if own is None else str(value).encode(errors="replace").decode()


def _query_with(name: str, text: str | None) -> str:
    """The present query, with the other entries as they were written."""
    entries = [entry for entry in str(history.address()).partition("?")[2].split("&") if entry]
    is_own = [unquote_plus(entry.partition("=")[0]) == name for entry in entries]
    others = [entry for entry, own in zip(entries, is_own, strict=True) if not own]
    if text is not None:
        at = is_own.index(True) if any(is_own) else len(others)
        others.insert(at, f"{quote(name, safe='')}={quote(text, safe='')}")
    return "&".join(others)
