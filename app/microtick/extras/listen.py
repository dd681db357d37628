"""listen: events from outside a template."""

from __future__ import annotations

from collections.abc import Callable

from ..bridge import JsModule, create_proxy, is_javascript, listener_for, require_browser
from ..dom._internal import find
from ..reactive._internal import (
    OnDispose,
    context_owner,
    current_owner,
    not_callable,
)

_events = JsModule("listen", lambda load: load("extras/_listen")())


def listen(
    target: object,
    event: str,
    fn: Callable[..., object],
    *,
    capture: bool = False,
    passive: bool | None = None,
) -> Callable[[], None]:
    """Call `fn` for each event, until the owner is disposed or the returned function is called."""
    require_browser("listen")
    if not isinstance(event, str) or event.split() != [event]:
        raise TypeError(
            f'listen needs the name of an event, such as "keydown", and got {event!r:.80}'
        )
    if not callable(fn):
        raise not_callable("listen", fn)
    is_global = isinstance(target, str) and target in ("window", "document")
    if not is_global and not (is_javascript(target) and hasattr(target, "addEventListener")):
        target = find(target, "listen", every=True)
    listener, wants_event = listener_for(fn, context_owner())
    stop = _events.listen(target, event, create_proxy(listener), wants_event, capture, passive)
    return OnDispose(current_owner(), stop).dispose
