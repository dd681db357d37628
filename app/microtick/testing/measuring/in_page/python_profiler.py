"""Samples which Python runs. A timing test sends this file to a page that has microtick."""

from __future__ import annotations

import json
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

import js
import pyodide_js

from microtick.dom._internal import describe_watcher
from microtick.reactive._internal import Watcher

_APP = "/app/"


def _is_the_apps(frame: FrameType) -> bool:
    module = frame.f_globals.get("__name__") or ""
    return module.partition(".")[0] not in (
        "microtick",
        "pyodide",
        "_pyodide",
        *sys.stdlib_module_names,
    )


def _named(frame: FrameType, line: int | None) -> str:
    return f"{frame.f_code.co_qualname} at {frame.f_code.co_filename.removeprefix(_APP)}:{line}"


def _sample(frame: FrameType | None) -> tuple[str, str]:
    """The handler, effect or hole that is running, and the app's innermost line in it."""
    own: list[FrameType] = []
    while frame is not None:
        name = frame.f_code.co_name
        if _is_the_apps(frame):
            own.append(frame)
        elif name == "call_handler" and own:
            within = f"the handler {_named(own[-1], own[-1].f_code.co_firstlineno)}"
            break
        elif isinstance(watcher := frame.f_locals.get("self"), Watcher):
            within = describe_watcher(watcher).replace(_APP, "")
            break
        frame = frame.f_back
    else:
        within = _named(own[-1], own[-1].f_code.co_firstlineno) if own else "microtick itself"
    return within, _named(own[0], own[0].f_lineno) if own else ""


def start(make_buffer: Callable[[int], Any]) -> Callable[[], str]:
    """Pyodide polls the buffer. The returned function stops, and gives the samples as JSON."""
    samples: list[tuple[float, str, str]] = []
    now = js.performance.now

    def take_sample(_: int, frame: FrameType | None) -> None:
        with suppress(Exception):  # as of a hole that is half built. It would be raised in the app
            samples.append((now(), *_sample(frame)))

    before = signal.signal(signal.SIGUSR2, take_sample)
    module = pyodide_js._module
    old_buffer = getattr(module, "Py_EmscriptenSignalBuffer", None)
    pyodide_js.setInterruptBuffer(make_buffer(int(signal.SIGUSR2)))

    def stop() -> str:
        pyodide_js.setInterruptBuffer(old_buffer)
        signal.signal(signal.SIGUSR2, before)
        return json.dumps(samples)

    return stop
