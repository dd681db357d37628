"""Follows the program's lines and calls. Only its own code is instrumented."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType

from .callbacks import Callbacks
from .events import FILENAME, Log
from .program import code_objects

_TOOL = 4  # an id that Python reserves for nothing


@contextmanager
def tracing_lines(program: CodeType, log: Log, callbacks: Callbacks) -> Iterator[None]:
    monitoring = sys.monitoring
    events = monitoring.events
    depth = 0
    by_browser = False

    def enter(resumed: bool) -> Callable[..., object]:
        def entered(code: CodeType, *_: object) -> None:
            nonlocal depth, by_browser
            if not log.tracing or code.co_filename != FILENAME:
                return
            if not depth and callbacks.current is None:
                by_browser = True
                log.trace("start", job=None)
            line = max(sys._getframe(1).f_lineno or 1, 1)
            log.trace("call", name=code.co_name, line=line, resumed=resumed)
            depth += 1

        return entered

    def leave(suspended: bool) -> Callable[..., object]:
        def left(code: CodeType, *_: object) -> None:
            nonlocal depth, by_browser
            if not log.tracing or not depth or code.co_filename != FILENAME:
                return
            depth -= 1
            log.trace("return", suspended=suspended)
            if by_browser and not depth:
                by_browser = False
                log.trace("end", job=None)

        return left

    def reached(_: CodeType, line: int) -> object:
        log.trace("line", line=line)
        return None if log.tracing else monitoring.DISABLE

    local = {
        events.LINE: reached,
        events.PY_START: enter(False),
        events.PY_RESUME: enter(True),
        events.PY_RETURN: leave(False),
        events.PY_YIELD: leave(True),
    }
    # These two can only be had for all code at once.
    everywhere = {events.PY_THROW: enter(True), events.PY_UNWIND: leave(False)}
    monitoring.use_tool_id(_TOOL, "microtick.trace")
    try:
        for event, callback in (local | everywhere).items():
            monitoring.register_callback(_TOOL, event, callback)
        monitoring.set_events(_TOOL, sum(everywhere))
        for code in code_objects(program):
            monitoring.set_local_events(_TOOL, code, sum(local))
        yield
    finally:
        monitoring.free_tool_id(_TOOL)
