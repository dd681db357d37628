"""A form's reset. Its signals take the controls' defaults, but for those written meanwhile."""

from __future__ import annotations

from contextlib import ExitStack
from typing import Any

from ...reactive import Signal
from ...reactive._internal import Observer, observing
from .._codes import RESET_BEGINS, RESET_READS, RESETS
from ..patch._patch import listeners


class _Resets(Observer):
    """Observes, because `onreset` may write a value that is no change."""

    def __init__(self) -> None:
        self._written: dict[int, Signal[Any]] = {}
        self._observing = ExitStack()
        self._under_way = 0  # one script may reset several forms
        self._reading = False

    def writing(self, signal: Signal[Any], value: object = None) -> None:
        if not self._reading:
            self._written[id(signal)] = signal

    mutating = writing

    def overrules(self, signal: object) -> bool:
        """Whether what a control now reports is a default that `signal` must not take."""
        return self._reading and id(signal) in self._written

    def _hear(self, step: int, _: object) -> None:
        self._reading = step == RESET_READS
        if step == RESET_BEGINS:
            self._under_way += 1
            if self._under_way == 1:
                self._observing.enter_context(observing(self))
        elif not self._reading:
            self._under_way -= 1
            if not self._under_way:
                self._observing.close()
                self._written.clear()


resets = listeners[RESETS] = _Resets()
