"""Puts each flush, with its cause, on a track in the browser's profiler."""

from __future__ import annotations

import json
from collections.abc import Callable
from time import perf_counter

from .causes import Causes


class Track(Causes):
    """`add` gets a flush's length, the time since it ended, both in ms, and its causes as JSON."""

    def __init__(self, add: Callable[[float, float, str], object]) -> None:
        super().__init__()
        self._add = add
        self._began = 0.0

    def flushing(self) -> None:
        self._began = perf_counter()

    def flushed(self) -> None:
        ended = perf_counter()
        causes = json.dumps(self.take())
        self._add((ended - self._began) * 1000, (perf_counter() - ended) * 1000, causes)
