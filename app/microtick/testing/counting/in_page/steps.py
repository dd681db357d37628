"""Counts Python's calls, jumps and branches. `count_work` sends this file to the page."""

from __future__ import annotations

import gc
import json
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

_APP = "/app/"
_TOOL = 4  # Python names no tool of this number
_OWN_FILE = sys._getframe().f_code.co_filename
_EVENTS = sys.monitoring.events

# The code, its calls, and its jumps and branches. By id, since a code object is slow to hash.
_counts: dict[int, list[Any]] = {}


def _called(code: CodeType, _: int) -> None:
    _counts.setdefault(id(code), [code, 0, 0])[1] += 1


def _jumped(code: CodeType, _from: int, _to: int) -> None:
    try:
        _counts[id(code)][2] += 1
    except KeyError:  # a coroutine from before
        _counts[id(code)] = [code, 0, 1]


_CALLBACKS: dict[int, Callable[..., None]] = {
    _EVENTS.PY_START: _called,
    _EVENTS.JUMP: _jumped,
    _EVENTS.BRANCH_LEFT: _jumped,
    _EVENTS.BRANCH_RIGHT: _jumped,
}


def _site(code: CodeType, line: int) -> list[object]:
    """The fields of a Site."""
    file = code.co_filename
    short = file.removeprefix(_APP).rpartition(".zip/")[2].rpartition("site-packages/")[2]
    return [code.co_qualname, short, line, not file.startswith(_APP), len(code.co_code)]


def collect() -> None:
    gc.collect()


def start() -> None:
    gc.collect()  # so that the collector, and what it calls, runs at the same steps each time
    _counts.clear()
    sys.monitoring.use_tool_id(_TOOL, "microtick")
    for event, callback in _CALLBACKS.items():
        sys.monitoring.register_callback(_TOOL, event, callback)
    sys.monitoring.set_events(_TOOL, sum(_CALLBACKS))


def stop() -> str:
    """Python's version, and each function with its calls and its steps."""
    sys.monitoring.set_events(_TOOL, 0)
    sys.monitoring.free_tool_id(_TOOL)
    functions = [
        [_site(code, code.co_firstlineno), calls, calls + jumps]
        for code, calls, jumps in _counts.values()
        if code.co_filename != _OWN_FILE
    ]
    return json.dumps([sys.version.split()[0], functions])


def line() -> str:
    """The app's line that is running, as a Site's fields with bars between them."""
    frame: FrameType | None = sys._getframe()
    while frame is not None and not frame.f_code.co_filename.startswith(_APP):
        frame = frame.f_back
    if frame is None:
        return ""
    name, file, number, *_ = _site(frame.f_code, frame.f_lineno)
    return f"{name}|{file}|{number}"
