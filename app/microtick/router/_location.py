"""Where the visitor is. _history.js is the browser's side."""

from __future__ import annotations

from collections.abc import Callable, Mapping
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


def on_navigation(fn: Callable[[], object]) -> Callable[[], None]:
    """Call `fn` during each change of the address. Returns a function that stops it."""
    return _address.subscribe(lambda *_: fn())


def _location() -> Location:
    path, _, query = address().partition("?")
    return Location(unquote(path), MappingProxyType(dict(parse_qsl(query, keep_blank_values=True))))


location: Readable[Location] = Computed(_location, name="location")


def navigate(to: str, *, replace: bool = False) -> None:
    """Go to a path, a query, or both. With `replace`, Back skips the present one."""
    if not isinstance(to, str) or not to.removeprefix("#").startswith(("/", "?")):
        raise ValueError(
            f'navigate needs a path that starts with "/", or a query such as "?tab=notes", and '
            f"got {to!r:.80}"
        )
    to = to.removeprefix("#")
    if to.startswith("?"):
        to = (str(history.address()).partition("?")[0] + to).removesuffix("?")
    history.go(to, replace)


def segments_of(path: str) -> list[str]:
    return [segment for segment in path.split("/") if segment]


def is_active(path: str) -> bool:
    """Whether the visitor is at `path`, or below it. A tracked read."""
    if not isinstance(path, str) or not path.removeprefix("#").startswith("/"):
        raise ValueError(f'is_active needs a path that starts with "/", and got {path!r:.80}')
    wanted, present = (
        [unquote(segment) for segment in segments_of(each.partition("?")[0])]
        for each in (path.removeprefix("#"), address())
    )
    return present[: len(wanted)] == wanted
