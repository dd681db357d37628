"""The layout of a virtual list: which rows are in view, and how high the spacers are."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple

OVERSCAN_ROWS = 4  # on each side
_STEP = 3  # in heights of the view: a longer scroll is a jump


class Window(NamedTuple):
    rows: range
    above: float  # pixels
    below: float


class Layout:
    """Browsers limit an element's height, so a list is capped at `max_height`.

    The excess pixels are hidden, some above the viewport and the rest below it. A small scroll
    moves the rows by exactly that distance, so none is skipped. A jump also passes over a
    proportional share of the hidden pixels in its direction.
    """

    def __init__(self, row_height: float) -> None:
        self._row_height = row_height
        self._offset = 0.0
        self._hidden_above = 0.0  # the pixels that are left out above the view

    def window(self, count: int, offset: float, viewport: float, max_height: float) -> Window:
        """`offset` is how far the list's top has scrolled out of a view that is `viewport` high."""
        row_height = self._row_height
        height = min(count * row_height, max_height)
        offset = max(0, min(offset, height - viewport))
        self._move(offset, viewport, height, count * row_height - height)
        position = offset + self._hidden_above  # in the list at its whole height
        first = max(0, int(position // row_height) - OVERSCAN_ROWS)
        first -= first % 2  # so that :nth-child stripes stay on their rows
        stop = min(count, ceil((position + viewport) / row_height) + OVERSCAN_ROWS)
        above = offset - (position - first * row_height)
        below = max(0, height - above - (stop - first) * row_height)
        return Window(range(first, stop), above, below)

    def go_to(self, at: int, count: int, viewport: float, max_height: float) -> float:
        """The offset to scroll to, for the row `at` to be in the middle of the view."""
        whole = count * self._row_height
        position = max(0, min((at + 0.5) * self._row_height - viewport / 2, whole - viewport))
        self._hidden_above = 0
        if whole > max_height:
            end = self._end(viewport) + max_height / 100
            through = (position - end) / (whole - viewport - 2 * end)
            self._hidden_above = (whole - max_height) * max(0, min(1, through))
        self._offset = position - self._hidden_above
        return self._offset

    def _end(self, viewport: float) -> float:
        """The distance from each end in which no pixels are hidden, so the overscan rows fit."""
        return viewport + (OVERSCAN_ROWS + 2) * self._row_height

    def _move(self, offset: float, viewport: float, height: float, excess: float) -> None:
        was, self._offset = self._offset, offset
        hidden = min(self._hidden_above, excess)
        top = self._end(viewport)
        bottom = height - viewport - top
        # Near each end: jumps reveal pixels before it, small scrolls within it.
        margin = height / 100
        if offset <= top or offset >= bottom:
            self._hidden_above = 0 if offset <= top else excess
            return
        if abs(offset - was) > _STEP * viewport:
            top, bottom = top + margin, bottom - margin
        elif offset < was:
            bottom = top + margin
        else:
            top = bottom - margin
        was, offset = (max(top, min(at, bottom)) for at in (was, offset))
        if offset < was:
            hidden *= (offset - top) / (was - top)
        elif offset > was:
            hidden += (excess - hidden) * (offset - was) / (bottom - was)
        self._hidden_above = hidden
