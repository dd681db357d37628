"""Where the visitor is. _history.js is the browser's side."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from ..bridge import JsModule, create_proxy
from ..reactive import Computed, Readable, Signal

_address = Signal("")  # empty until the visitor has moved
history = JsModule(
    "microtick.router", lambda load: load("router/_history")(create_proxy(_address.set))
)


class Location(NamedTuple):
    path: str
    query: Mapping[str, str]


def address() -> str:
    """The path and the query, still percent-encoded. A tracked read."""
    return _address.value or str(history.address())


def _location() -> Location:
    path, _, query = address().partition("?")
    return Location(unquote(path), MappingProxyType(dict(parse_qsl(query, keep_blank_values=True))))


location: Readable[Location] = Computed(_location, name="location")


def navigate(to: str, *, replace: bool = False) -> None:
    """Go to a path, with or without a query. With `replace`, Back skips the present one."""
    if not isinstance(to, str) or not to.removeprefix("#").startswith("/"):
        raise ValueError(f'navigate needs a path that starts with "/", and got {to!r:.80}')
    history.go(to.removeprefix("#"), replace)
