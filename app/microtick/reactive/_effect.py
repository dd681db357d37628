"""Effect: a function that runs now, and again in each flush after a source has changed."""

from __future__ import annotations

from collections.abc import Callable
from types import AsyncGeneratorType, CoroutineType

from ._errors import describe, not_callable, not_synchronous
from ._graph import prune
from ._owner import call_as
from ._state import begin_reading, effect_queue, errors, state
from ._watcher import Watcher


class Effect(Watcher):
    """Runs `fn` now and after changes. A callable that `fn` returns is its clean-up."""

    __slots__ = ("_cleanup",)

    _queue = effect_queue

    def __init__(self, fn: Callable[[], object]) -> None:
        if not callable(fn):
            raise not_callable("Effect", fn)
        Watcher.__init__(self, state.owner, fn)
        self._cleanup: Callable[[], object] | None = None
        try:
            result = self._read()
            if result is not None:
                self._keep(result)
        except BaseException:
            self.dispose()
            raise

    def _run(self) -> None:
        if self._children is not None or self._cleanup is not None:
            self._end_children()
            if not self._clean_up():
                self._end()
            if self._ended:
                return
            begin_reading()  # a clean-up may have written
        # _read(), inline: it is a tenth of an effect's cost. A flush has no reader and no owner.
        state.reader = state.owner = self
        self._cursor = 0
        try:
            result = self._fn()
        finally:
            state.reader = state.owner = None
            if self._ended:
                self._end_again()
            elif self._edges[self._cursor] is not None:
                prune(self)
        if result is not None:
            self._keep(result)

    def _keep(self, result: object) -> None:
        if callable(result):
            self._cleanup = result
            if self._ended:
                self._clean_up()
        elif isinstance(result, (CoroutineType, AsyncGeneratorType)):
            if isinstance(result, CoroutineType):
                result.close()
            raise not_synchronous("Effect", self._fn)

    def _clean_up(self) -> bool:
        """Run the clean-up, if there is one, and say whether it went well."""
        cleanup, self._cleanup = self._cleanup, None
        if cleanup is not None:
            try:
                call_as(None, cleanup)
            except BaseException as error:
                errors.append(error)
                return False
        return True

    _finish = _clean_up

    def _describe(self) -> str:
        return describe(self._fn)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._describe()}>"
