"""listen: events from outside a template."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..bridge import Half, call_handler, is_javascript, lend, need_browser, unwrapped
from ..dom._internal import find
from ..reactive._internal import OnEnd, call_at, current_owner, current_place, not_callable

_events = Half("listen", lambda load: load("extras/_listen")())


def listen(
    target: object,
    event: str,
    fn: Callable[..., object],
    *,
    capture: bool = False,
    passive: bool | None = None,
) -> Callable[[], None]:
    """Call `fn` for each event, until the owner ends. Returns a function that stops it sooner."""
    need_browser("listen")
    if not isinstance(event, str) or event.split() != [event]:
        raise TypeError(
            f'listen needs the name of an event, such as "keydown", and got {event!r:.80}'
        )
    if not callable(fn):
        raise not_callable("listen", fn)
    target = unwrapped(target)
    is_global = isinstance(target, str) and target in ("window", "document")
    if not is_global and not (is_javascript(target) and hasattr(target, "addEventListener")):
        target = find(target, "listen", every=True)
    place = current_place()

    def hear(heard: Any) -> None:
        call_at(place, call_handler, fn, heard)

    stop = _events.listen(target, event, lend(hear), capture, passive)
    return OnEnd(current_owner(), stop).dispose
