"""Gives each warning once, with the user's file and line."""

from __future__ import annotations

import linecache
import sys
from collections.abc import Callable
from types import FrameType
from typing import NamedTuple

from ..loop import set_timeout
from ..reactive._internal import run_with_owner
from .causes import LIBRARY

outputs: list[Callable[[str], object]] = []

_warned: set[tuple[SourceLocation, str]] = set()


class SourceLocation(NamedTuple):
    file: str
    line: int

    @property
    def source(self) -> str:
        return linecache.getline(self.file, self.line).strip()


def location_of(frame: FrameType) -> SourceLocation:
    return SourceLocation(frame.f_code.co_filename, frame.f_lineno)


def is_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(LIBRARY)


def is_user_code(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__")).partition(".")[0]
    return not is_library(frame) and (module == "__main__" or module not in sys.stdlib_module_names)


def user_frame() -> FrameType | None:
    """The frame that has called into the library, if it is the user's."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and is_library(frame):
        frame = frame.f_back
    return frame if frame is not None and is_user_code(frame) else None


def was_warned(location: SourceLocation, kind: str) -> bool:
    return (location, kind) in _warned


def warn(location: SourceLocation, kind: str, message: str) -> None:
    if not was_warned(location, kind):
        _warned.add((location, kind))
        shown = f"\n    {location.source}" if location.source else ""
        for output in outputs:
            output(f"{location.file}:{location.line}: Warning: {message}{shown}")


def later(check: Callable[[], None], ms: float = 0) -> None:
    """Run `check` after the flush, even if the current owner is disposed meanwhile."""
    run_with_owner(None, set_timeout, check, ms)
