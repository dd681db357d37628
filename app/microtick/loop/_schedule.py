"""Microtasks, tasks, timers and frames, for plain Python callables."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextvars import copy_context
from numbers import Real
from types import CoroutineType

from ..bridge import wants_argument
from ..reactive._internal import OnDispose, Owner, current_owner, not_callable
from ._jobs import jobs, new_id, queues
from ._promise import spawn

MAX_DELAY_MS = 2**31 - 1  # past it, a browser's timer fires at once
_OWNED = frozenset({"timeout", "interval", "frame"})


class Handle:
    """A scheduled callback."""

    __slots__ = ("__weakref__", "_context", "_fn", "_job", "_kind", "_node", "_owner")

    def __init__(self, kind: str, fn: Callable[..., object], ms: float | None = None) -> None:
        self._job = job = new_id()
        if ms is None:
            getattr(queues, kind)(job)
        else:
            getattr(queues, kind)(job, ms)
        jobs[job] = self._fire
        self._kind = kind
        self._fn: Callable[..., object] | None = fn
        self._context = copy_context()
        self._node: OnDispose | None = None  # its place in the tree of owners
        self._owner: Owner | None = current_owner() if kind in _OWNED else None
        if self._owner is not None:
            self._node = OnDispose(self._owner, self.cancel)
        if queues.observer is not None:
            queues.observer.scheduled(job, kind, fn, ms)

    def _fire(self, timestamp: object) -> None:
        fn, owner = self._fn, self._owner
        assert fn is not None
        if self._kind == "interval":
            jobs[self._job] = self._fire
        else:
            self._forget()
        args = (timestamp,) if self._kind == "frame" and wants_argument(fn) else ()
        if owner is None:
            result = self._context.run(fn, *args)
        else:  # under its owner, so that a timer that sets itself again is disposed with the scope
            result = self._context.run(owner._run_inside, fn, *args)
        if type(result) is CoroutineType:
            self._context.run(spawn, result)

    def _forget(self) -> None:
        self._fn = None
        if self._node is not None:
            self._node._move_to(None)
            self._node = self._owner = None

    def cancel(self) -> None:
        """Make sure that the callback does not run (again). Harmless when it is over."""
        if jobs.pop(self._job, None) is not None:
            self._forget()
            queues.cancel(self._job)
            if queues.observer is not None:
                queues.observer.cancelled(self._job)


def check_duration(what: str, ms: float) -> float:
    if isinstance(ms, bool) or not isinstance(ms, (int, float, Real)):
        raise TypeError(f"{what} must be a number of milliseconds, not {type(ms).__name__} {ms!r}")
    if not (-math.inf < ms <= MAX_DELAY_MS):
        raise ValueError(f"{what} must be finite and at most {MAX_DELAY_MS:,} ms, not {ms!r}")
    return float(max(ms, 0))


def queue_microtask(fn: Callable[[], object]) -> Handle:
    """Call `fn` as soon as the stack is empty, before any task or frame."""
    if not callable(fn):
        raise not_callable("queue_microtask", fn)
    return Handle("microtask", fn)


def queue_task(fn: Callable[[], object]) -> Handle:
    """Call `fn` in a task of its own, with none of a timer's delay."""
    if not callable(fn):
        raise not_callable("queue_task", fn)
    return Handle("task", fn)


def request_frame(fn: Callable[[], object] | Callable[[float], object]) -> Handle:
    """Call `fn` before the next frame is drawn, with the frame's time if it takes an argument."""
    if not callable(fn):
        raise not_callable("request_frame", fn)
    if not queues.hasFrames:
        raise RuntimeError("request_frame needs frames, and this runtime draws none. Use a timer.")
    return Handle("frame", fn)


def set_timeout(fn: Callable[[], object], ms: float = 0) -> Handle:
    """Call `fn` once, no sooner than `ms` milliseconds from now."""
    if not callable(fn):
        raise not_callable("set_timeout", fn)
    return Handle("timeout", fn, check_duration("The delay of set_timeout", ms))


def set_interval(fn: Callable[[], object], ms: float) -> Handle:
    """Call `fn` every `ms` milliseconds, until the handle is cancelled."""
    if not callable(fn):
        raise not_callable("set_interval", fn)
    return Handle("interval", fn, check_duration("The delay of set_interval", ms))
