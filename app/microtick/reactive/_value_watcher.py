"""ValueWatcher: a watcher that reads one value and applies it. The base of effects and holes."""

from __future__ import annotations

from typing import Any

from ._graph import FOREVER, prune
from ._state import bursts, end_bursts, state
from ._watcher import Watcher


class ValueWatcher(Watcher):
    """Reads its source, and passes the result to `_apply`. Only a flush updates it."""

    __slots__ = ()

    _cleanup: Any = None  # what to call before the next run
    _on_error: Any = None  # optional method: takes an error, returns the result to use instead
    _last_string: Any = None  # if the function returns this very object, `_apply` is skipped

    def _apply(self, result: Any) -> None:
        raise NotImplementedError

    def _update(self) -> None:
        """Watcher's `_update` and `_read`, inlined, which saves a quarter of their time.

        `_run` is called only if the last run left children or a clean-up.
        """
        state.last_read = state.clock
        if bursts:
            end_bursts()
        self._valid = FOREVER
        edges = self._edges
        at = 0
        while (source := edges[at]) is not None:
            if source._valid < state.clock:
                source._refresh()
                if self._disposed:
                    return
            if source._stamp != edges[at + 1]:
                break
            at += 2
        else:
            return

        if self._children is not None or self._cleanup is not None:
            self._run()
        elif (fn := self._fn) is None:
            edges[1] = source._stamp
            self._apply(source._value)
        else:
            state.reader = state.owner = self
            self._cursor = 0
            try:
                try:
                    result = fn()
                    if result is not self._last_string and type(result) is not str:
                        result = self._resolve(result)
                finally:
                    state.reader = state.owner = None
                    if self._disposed:
                        self._dispose_again()
                    elif edges[self._cursor] is not None:
                        prune(self)
            except BaseException as error:
                if self._on_error is None:
                    raise
                result = self._on_error(error)
            if result is not self._last_string:
                self._apply(result)
