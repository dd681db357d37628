"""Which rows of a long list are in view, and how much empty space stands for the others."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple

SPARE_ROWS = 4  # on each side
_STEP = 3  # in heights of the view: a longer scroll is a jump


class Window(NamedTuple):
    rows: range
    above: float  # pixels
    below: float


class Layout:
    """A list that would be higher than `tallest` is given that height, and the rest is folded away.

    A step of the wheel or a key moves the rows as far as it scrolls, so that none is skipped.
    A jump also takes its share of what is folded away on the side that it goes to.
    """

    def __init__(self, row_height: float) -> None:
        self._row_height = row_height
        self._offset = 0.0
        self._folded = 0.0  # the pixels that are left out above the view

    def window(self, count: int, offset: float, viewport: float, tallest: float) -> Window:
        """`offset` is how far the list's top has scrolled out of a view that is `viewport` high."""
        row_height = self._row_height
        height = min(count * row_height, tallest)
        offset = max(0, min(offset, height - viewport))
        self._move(offset, viewport, height, count * row_height - height)
        position = offset + self._folded  # in the list at its whole height
        first = max(0, int(position // row_height) - SPARE_ROWS)
        first -= first % 2  # so that :nth-child stripes stay on their rows
        stop = min(count, ceil((position + viewport) / row_height) + SPARE_ROWS)
        above = offset - (position - first * row_height)
        below = max(0, height - above - (stop - first) * row_height)
        return Window(range(first, stop), above, below)

    def go_to(self, at: int, count: int, viewport: float, tallest: float) -> float:
        """The offset to scroll to, for the row `at` to be in the middle of the view."""
        whole = count * self._row_height
        position = max(0, min((at + 0.5) * self._row_height - viewport / 2, whole - viewport))
        self._folded = 0
        if whole > tallest:
            end = self._end(viewport) + tallest / 100
            through = (position - end) / (whole - viewport - 2 * end)
            self._folded = (whole - tallest) * max(0, min(1, through))
        self._offset = position - self._folded
        return self._offset

    def _end(self, viewport: float) -> float:
        """The very ends fold nothing away, so that there is room for the rows beside the view."""
        return viewport + (SPARE_ROWS + 2) * self._row_height

    def _move(self, offset: float, viewport: float, height: float, excess: float) -> None:
        was, self._offset = self._offset, offset
        folded = min(self._folded, excess)
        top = self._end(viewport)
        bottom = height - viewport - top
        stretch = height / 100  # before each end: jumps unfold before it, and steps within it
        if offset <= top or offset >= bottom:
            self._folded = 0 if offset <= top else excess
            return
        if abs(offset - was) > _STEP * viewport:
            top, bottom = top + stretch, bottom - stretch
        elif offset < was:
            bottom = top + stretch
        else:
            top = bottom - stretch
        was, offset = (max(top, min(at, bottom)) for at in (was, offset))
        if offset < was:
            folded *= (offset - top) / (was - top)
        elif offset > was:
            folded += (excess - folded) * (offset - was) / (bottom - was)
        self._folded = folded
