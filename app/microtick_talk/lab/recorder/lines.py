"""Follows the program's lines and calls. Only its own code is instrumented."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType

from .callbacks import Callbacks
from .events import FILENAME, Log
from .program import code_objects, current_frames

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
            if code.co_filename != FILENAME:
                return
            if not depth and callbacks.current is None:
                by_browser, log.may_fold = True, False  # only its return shows where it ends
                log.trace("start", job=None)
            line = max(sys._getframe(2).f_lineno or 1, 1)
            log.step("call", name=code.co_name, line=line, resumed=resumed)
            depth += 1

        return entered

    def leave(suspended: bool) -> Callable[..., object]:
        def left(code: CodeType, *_: object) -> None:
            nonlocal depth, by_browser
            if not depth or code.co_filename != FILENAME:
                return
            depth -= 1
            log.step("return", suspended=suspended)
            if by_browser and not depth:
                by_browser, log.may_fold = False, True
                log.trace("end", job=None)

        return left

    def reached(_: CodeType, line: int) -> None:
        log.step("line", line=line)

    def while_observed(callback: Callable[..., object], otherwise: object) -> Callable[..., object]:
        return lambda *about: callback(*about) if log.tracing and not log.folded else otherwise

    def unfold() -> list[tuple[str, int]]:
        nonlocal depth
        monitoring.restart_events()
        stack = [(frame.f_code.co_name, frame.f_lineno or 1) for frame in current_frames()]
        depth = len(stack)
        return stack[::-1]

    log.unfold = unfold
    local = {
        events.LINE: reached,
        events.PY_START: enter(False),
        events.PY_RESUME: enter(True),
        events.PY_RETURN: leave(False),
        events.PY_YIELD: leave(True),
    }
    # These two can only be had for all code at once.
    everywhere = {events.PY_THROW: enter(True), events.PY_UNWIND: leave(False)}
    monitoring.use_tool_id(_TOOL, "microtick_talk.lab.recorder")
    try:
        for event, callback in (local | everywhere).items():
            otherwise = monitoring.DISABLE if event in local else None  # for full speed
            monitoring.register_callback(_TOOL, event, while_observed(callback, otherwise))
        monitoring.set_events(_TOOL, sum(everywhere))
        for code in code_objects(program):
            monitoring.set_local_events(_TOOL, code, sum(local))
        yield
    finally:
        monitoring.free_tool_id(_TOOL)
