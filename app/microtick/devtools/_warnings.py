"""Gives each warning once, with the user's file and line."""

from __future__ import annotations

import linecache
import sys
from collections.abc import Callable
from types import FrameType
from typing import NamedTuple

from ..loop import set_timeout
from ..reactive._internal import call_as
from .causes import LIBRARY

outputs: list[Callable[[str], object]] = []

_given: set[tuple[Place, str]] = set()


class Place(NamedTuple):
    file: str
    line: int

    @property
    def source(self) -> str:
        return linecache.getline(self.file, self.line).strip()


def place_of(frame: FrameType) -> Place:
    return Place(frame.f_code.co_filename, frame.f_lineno)


def is_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(LIBRARY)


def is_users(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__")).partition(".")[0]
    return not is_library(frame) and (module == "__main__" or module not in sys.stdlib_module_names)


def users_frame() -> FrameType | None:
    """The frame that has called into the library, if it is the user's."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and is_library(frame):
        frame = frame.f_back
    return frame if frame is not None and is_users(frame) else None


def was_given(place: Place, kind: str) -> bool:
    return (place, kind) in _given


def warn(place: Place, kind: str, message: str) -> None:
    if not was_given(place, kind):
        _given.add((place, kind))
        shown = f"\n    {place.source}" if place.source else ""
        for output in outputs:
            output(f"{place.file}:{place.line}: Warning: {message}{shown}")


def later(check: Callable[[], None], ms: float = 0) -> None:
    """Run `check` once the flush is over, whatever ends meanwhile."""
    call_as(None, set_timeout, check, ms)
