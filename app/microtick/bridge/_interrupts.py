"""Lets a worker receive messages while its Python is busy, without shared memory.

Pyodide polls its interrupt buffer. Our buffer is an object that raises a signal at intervals, and
the signal's handler suspends the stack for one task. That needs stack switching (JSPI).
"""

from __future__ import annotations

from collections.abc import Callable

from ._js_modules import JsModule

_clock = JsModule("microtick", lambda load: load("bridge/_interrupts")())


def interrupt_periodically(handler: Callable[[], None]) -> None:
    import signal

    import pyodide_js

    if _clock.canSuspend:
        signal.signal(signal.SIGUSR1, lambda *_: handler())
        pyodide_js.setInterruptBuffer(_clock.bufferFor(int(signal.SIGUSR1)))


def process_messages() -> None:
    from pyodide.ffi import can_run_sync, run_sync

    if can_run_sync():
        run_sync(_clock.nextTask())
