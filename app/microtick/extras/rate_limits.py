"""throttled and debounced: a source that follows another, but less often."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from ..bridge import require_browser
from ..loop import Handle, request_frame, set_timeout
from ..loop._internal import check_duration, queues
from ..reactive import Computed, Readable, Signal
from ..reactive._internal import Live, Watcher, current_owner, getter_for, run_with_owner

T = TypeVar("T")

_WITHOUT_FRAMES_MS = 1000  # a hidden tab draws none


def throttled(source: Live[T], ms: float | None = None) -> Readable[T]:
    """Follows `source` at most once a frame, or once in `ms`. It always ends on the last value."""
    if ms is None:
        return _EachFrame("throttled", source, _WITHOUT_FRAMES_MS).result
    return _EachPeriod("throttled", source, ms).result


def debounced(source: Live[T], ms: float = 300) -> Readable[T]:
    """Follows `source` once that has not changed for `ms`."""
    return _AfterAPause("debounced", source, ms).result


def _read_quietly(read: Callable[[], object]) -> None:
    with suppress(Exception):  # the computed keeps it, for its own readers
        read()


class _Follower(Watcher, queue="render"):
    """While its update is put off it stays stale, so further writes to the source wake nothing."""

    __slots__ = ("_ms", "_name", "_published", "_timers", "result")

    def __init__(self, name: str, source: Live[Any], ms: float) -> None:
        require_browser(name)
        latest = Computed(getter_for(source, f"The source of {name}"))
        self._name, self._ms = name, check_duration(f"{name}(ms=...)", ms)
        self._timers: list[Handle] = []
        self._published = published = Signal(0)
        self.result = Computed(lambda: (published.value, latest.peek())[1], name=name)
        super().__init__(current_owner(), partial(_read_quietly, lambda: latest.value))
        self._read()
        _read_quietly(self.result.peek)

    def _publish(self) -> None:
        self._published.update(lambda count: count + 1)
        _read_quietly(self.result.peek)  # now, since the source may move on before anyone reads

    def _run(self) -> None:
        self._read()
        self._publish()

    def _start_timer(self, fn: Callable[[], None]) -> None:
        self._timers.append(run_with_owner(None, set_timeout, fn, self._ms))

    def _cancel_timers(self) -> None:
        while self._timers:
            self._timers.pop().cancel()

    _on_dispose = _cancel_timers

    def _describe(self) -> str:
        return self._name


class _EachFrame(_Follower):
    __slots__ = ()

    def _update(self) -> None:
        if not self._disposed:
            self._start_timer(self._catch_up)
            if queues.hasFrames:
                self._timers.append(run_with_owner(None, request_frame, self._catch_up))

    def _catch_up(self) -> None:
        self._cancel_timers()
        super()._update()


class _EachPeriod(_Follower):
    """A change passes at once, and starts a period in which the others wait."""

    __slots__ = ()

    def _update(self) -> None:
        if not self._timers:
            super()._update()

    def _run(self) -> None:
        self._start_timer(self._end_period)
        super()._run()

    def _end_period(self) -> None:
        self._cancel_timers()
        super()._update()


class _AfterAPause(_Follower):
    __slots__ = ()

    def _run(self) -> None:
        self._read()
        self._cancel_timers()
        self._start_timer(self._publish)
