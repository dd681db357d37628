"""Effect: a function that runs now, and again in each flush after a source has changed."""

from __future__ import annotations

from collections.abc import Callable
from types import AsyncGeneratorType, CoroutineType

from ._errors import describe, not_callable, not_synchronous
from ._owner import run_with_owner
from ._state import errors, state
from ._value_watcher import ValueWatcher
from ._watcher import Watcher


class Effect(ValueWatcher, queue="effect"):
    """Runs `fn` now and after changes. A callable that `fn` returns is its clean-up."""

    __slots__ = ("_cleanup",)

    def __init__(self, fn: Callable[[], object]) -> None:
        if not callable(fn):
            raise not_callable("Effect", fn)
        Watcher.__init__(self, state.owner, fn)
        self._cleanup: Callable[[], object] | None = None
        try:
            result = self._read()
            if result is not None:
                self._apply(result)
        except BaseException:
            self.dispose()
            raise

    def _run(self) -> None:
        self._dispose_children()
        if not self._clean_up():
            self._dispose()
        if not self._disposed:
            self._apply(self._read())

    def _apply(self, result: object) -> None:
        if callable(result):
            self._cleanup = result
            if self._disposed:
                self._clean_up()
        elif isinstance(result, (CoroutineType, AsyncGeneratorType)):
            if isinstance(result, CoroutineType):
                result.close()
            raise not_synchronous("Effect", self._fn)

    def _clean_up(self) -> bool:
        """Run the clean-up, if there is one. Return False if it raised."""
        cleanup, self._cleanup = self._cleanup, None
        if cleanup is not None:
            try:
                run_with_owner(None, cleanup)
            except BaseException as error:
                errors.append(error)
                return False
        return True

    _on_dispose = _clean_up

    def _describe(self) -> str:
        return describe(self._fn)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._describe()}>"
