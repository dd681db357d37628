"""A Resource that failed, whose `error` nobody reads."""

from __future__ import annotations

import traceback
from typing import Any
from weakref import WeakSet

from ..reactive import Resource, Signal
from ..reactive._internal import Observer, is_watched, signals_of
from ._warnings import Place, later, place_of, users_frame, warn

_PATIENCE_MS = 100  # for a coroutine that polls `loading`, and then reads `error`


class UnreadErrors(Observer):
    def __init__(self) -> None:
        self._known: WeakSet[Resource[Any]] = WeakSet()
        self._unread: dict[int, bool] = {}  # by the id of a failed resource's error signal

    def requesting(self, resource: Resource[Any]) -> None:
        if resource not in self._known and (frame := users_frame()) is not None:
            self._known.add(resource)
            self._watch(signals_of(resource)["error"], place_of(frame))

    def reading(self, signal: Signal[Any]) -> None:
        if id(signal) in self._unread:
            self._unread[id(signal)] = False

    def _watch(self, signal: Signal[Exception | None], place: Place) -> None:
        def check(error: Exception) -> None:
            if self._unread.pop(id(signal), False) and not is_watched(signal):
                cause = "".join(traceback.format_exception_only(error)).strip()
                warn(
                    place,
                    "unread",
                    f"This Resource failed with {cause:.200}, and nothing reads its error. "
                    "Show it, as in {(lambda: resource.error)}.",
                )

        def written(error: Exception | None, _: object) -> None:
            if error is not None:
                self._unread[id(signal)] = not is_watched(signal)
                later(lambda: check(error), _PATIENCE_MS)

        signal.subscribe(written)
