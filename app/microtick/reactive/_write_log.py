"""WriteLog: which signals were written during a span of time."""

from __future__ import annotations

from ._state import begin_reading, state


class WriteLog:
    """A write counts even if it changes nothing. Only one log records at a time."""

    __slots__ = ("_signals",)

    def __init__(self) -> None:
        self._signals: dict[int, object] = {}

    def start(self) -> None:
        # The setter logs only a signal's first change after a read, so that bursts pay nothing.
        begin_reading()
        state.write_log = self._signals

    def stop(self) -> None:
        state.write_log = None

    def clear(self) -> None:
        """Forget the writes. Call it only while the log is stopped."""
        self._signals.clear()

    def __contains__(self, signal: object) -> bool:
        return id(signal) in self._signals
