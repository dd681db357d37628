"""A Resource that failed, whose `error` nobody reads."""

from __future__ import annotations

import traceback
from contextlib import ExitStack
from typing import Any
from weakref import WeakSet

from ..reactive import Resource, Signal
from ..reactive._debug import Observer, is_watched, observing, signals_of
from ._warnings import SourceLocation, later, location_of, user_frame, warn

_GRACE_PERIOD_MS = 100  # for a coroutine that polls `loading`, and then reads `error`


class _Reads(Observer):
    """Whether anything reads one signal. Watching slows every read, so it is done only briefly."""

    def __init__(self, signal: Signal[Any]) -> None:
        self._signal = signal
        self.seen = False

    def reading(self, signal: Signal[Any]) -> None:
        self.seen |= signal is self._signal


class UnreadErrors(Observer):
    def __init__(self) -> None:
        self._known: WeakSet[Resource[Any]] = WeakSet()

    def requesting(self, resource: Resource[Any]) -> None:
        if resource not in self._known and (frame := user_frame()) is not None:
            self._known.add(resource)
            _watch(signals_of(resource)["error"], location_of(frame))


def _watch(signal: Signal[Exception | None], location: SourceLocation) -> None:
    def written(error: Exception | None, _: object) -> None:
        if error is None or is_watched(signal):
            return
        reads, stack = _Reads(signal), ExitStack()
        stack.enter_context(observing(reads))

        def check() -> None:
            stack.close()
            if not reads.seen and not is_watched(signal):
                cause = "".join(traceback.format_exception_only(error)).strip()
                warn(
                    location,
                    "unread",
                    f"This Resource failed with {cause:.200}, and nothing reads its error. "
                    "Show it, as in {(lambda: resource.error)}.",
                )

        later(check, _GRACE_PERIOD_MS)

    signal.subscribe(written)
