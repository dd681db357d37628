"""What the rest of the page could do while a contestant ran."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import pairwise
from typing import Any

from microtick import loop

from .page import script


class PageActivity:
    """Times in milliseconds since it began. The lists are filled when it ends."""

    def __init__(self, recorder: Any) -> None:
        self.since = recorder.since
        self.frames: list[float] = []
        self.timers: list[float] = []  # ticks of a 10 ms interval
        # When each key or click was made, and when it was handled.
        self.inputs: list[list[float]] = []
        self.end = 0.0

    @property
    def longest_gap(self) -> float:
        """The longest wait for a frame."""
        return max(after - before for before, after in pairwise([0, *self.frames, self.end]))


@asynccontextmanager
async def page_activity() -> AsyncIterator[PageActivity]:
    """Records from a frame before the block to a frame after it."""
    recorder = (await script("responsiveness")).record()
    made = PageActivity(recorder)
    try:
        await loop.painted()
        yield made
        await loop.painted()
    finally:
        vars(made).update(json.loads(recorder.stop()))
