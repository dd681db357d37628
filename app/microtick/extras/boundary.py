"""boundary: a fallback for the errors of all that is below it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..dom import View
from ..dom._internal import retry_triggers, view_of
from ..reactive import Effect, Signal
from ..reactive._internal import current_owner, not_callable, run_with_owner

Fallback = Callable[[Exception, Callable[[], None]], object]


def boundary(content: Callable[[], object], fallback: Fallback) -> View:
    """What `content` returns, or after an error below it, `fallback(error, retry)`."""
    for fn in (content, fallback):
        if not callable(fn):
            raise not_callable("boundary", fn)
    return view_of(lambda: view_of(_Boundary(content, fallback).show))


class _Boundary:
    def __init__(self, content: Callable[[], object], fallback: Fallback) -> None:
        self._content, self._fallback = content, fallback
        self._error: Exception | None = None
        self._attempt = Signal(0)

    def _catch(self, error: Exception) -> None:
        # Keep the first error. Others before the fallback is shown most likely follow from it.
        if self._error is None:
            self._error = error
            self._attempt.update(lambda attempt: attempt + 1)

    def _retry(self) -> None:
        self._error = None
        self._attempt.update(lambda attempt: attempt + 1)

    def _retry_on(self, read: Callable[[], object]) -> None:
        failed_at = read()
        Effect(lambda: None if read() == failed_at else self._retry())

    def show(self) -> View:
        hole: Any = current_owner()
        self._attempt.value
        if self._error is None:
            hole._catch_errors(self._catch)
            retry_triggers[hole] = set()
            try:
                return view_of(run_with_owner(hole, self._content))
            except Exception as error:
                self._error = error
                hole._dispose_children()
        for read in retry_triggers[hole]:
            run_with_owner(hole, self._retry_on, read)
        return view_of(run_with_owner(hole, self._fallback, self._error, self._retry))
